//! The Unity package. Unity cannot be run without a licence, so its tests are run by .NET and Mono.

use std::path::{Path, PathBuf};
use std::process::Command;

use xshell::{Cmd, cmd};

use super::binding::{Binding, Result, Site, run};
use super::bundle;
use super::native::{Native, VERSION};
use crate::tools;

pub(super) const BINDING: Binding = Binding { name: "csharp", player, check, package };

const PAGE: &str = "unity.md";
const DOTNET: &str = "dotnet-sdk=10";
const PROJECTS: [&str; 2] = ["unity/Tests~/Library", "unity/Tests~/Program"];

/// Each platform, with what Unity calls its players, its editor's system and its processor.
const PLATFORMS: [[&str; 4]; 4] = [
    ["linux-x86_64", "Linux64", "Linux", "x86_64"],
    ["windows-x86_64", "Win64", "Windows", "x86_64"],
    ["macos-aarch64", "OSXUniversal", "OSX", "ARM64"],
    ["macos-x86_64", "OSXUniversal", "OSX", "x86_64"],
];

fn player(site: &Site) -> Result<Command> {
    Ok(dotnet(site)?.arg(build(site, "release")?).into())
}

/// The compiler runs the analysers and the rules of style, which leaves `dotnet format` the layout alone.
pub(super) fn lint(site: &Site) -> Result {
    compile(site)?;
    let flags = "format whitespace unity --folder --verify-no-changes";
    run(dotnet(site)?.args(flags.split(' ')))
}

fn check(site: &Site) -> Result {
    let program = build(site, "dev")?;
    run(dotnet(site)?.arg(&program).arg("test"))?;
    on_mono(site, &program)?;
    for project in PROJECTS {
        run(dotnet(site)?.args(["format", "--verify-no-changes", "--no-restore", project]))?;
    }
    Ok(())
}

fn dotnet(site: &Site) -> Result<Cmd<'_>> {
    let home = tools::install(&site.shell, DOTNET)?.join("lib/dotnet");
    let quiet =
        ["DOTNET_CLI_TELEMETRY_OPTOUT", "DOTNET_NOLOGO", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"];
    Ok(cmd!(site.shell, "{home}/dotnet").env("DOTNET_ROOT", &home).envs(quiet.map(|it| (it, "1"))))
}

/// The program of the tests and the games, with the library beside it.
fn build(site: &Site, profile: &str) -> Result<PathBuf> {
    let (native, built) = (Native::build(site, profile)?, compile(site)?);
    bundle::put(site, &native.shared.ok_or("there is no shared library")?, &built)?;
    Ok(built.join("Program.dll"))
}

/// The package, its sample, its tests and the page's code. Returns the folder of the program.
fn compile(site: &Site) -> Result<PathBuf> {
    let artifacts = site.target.join("dotnet");
    site.shell
        .write_file(artifacts.join("page/Keep.cs"), bundle::code(site, PAGE, "csharp")?.concat())?;
    run(dotnet(site)?.args(["build", "-c", "Release", "--disable-build-servers", PROJECTS[1]]))?;
    Ok(artifacts.join("bin/Program/release"))
}

/// Unity's runtime and class library descend from Mono's, which marshals and collects in its own way.
fn on_mono(site: &Site, program: &Path) -> Result {
    let mono = tools::install(&site.shell, "mono=6.12")?;
    let sdks = site.shell.read_dir(tools::install(&site.shell, DOTNET)?.join("lib/dotnet/sdk"))?;
    let compiler = sdks.last().ok_or("no SDK was installed")?.join("Roslyn/bincore/csc.dll");
    let mut sources = vec![site.target.join("dotnet/page/Keep.cs")];
    for folder in PROJECTS.iter().chain(&["unity/Runtime", "unity/Samples~/Siege"]) {
        let files = site.shell.read_dir(folder)?.into_iter();
        sources.extend(files.filter(|file| file.extension().is_some_and(|it| it == "cs")));
    }
    let built = program.with_file_name("OnMono.exe");
    let references = ["mscorlib", "System", "System.Core"];
    let references = references.map(|it| format!("-r:{}/lib/mono/4.5/{it}.dll", mono.display()));
    let flags = "-nologo -nostdlib -langversion:9 -unsafe -warnaserror -define:UNITY_5_3_OR_NEWER";
    let compile = dotnet(site)?.arg(compiler).args(flags.split(' ')).args(references);
    run(compile.arg(format!("-out:{}", built.display())).args(sources))?;
    run(cmd!(site.shell, "{mono}/bin/mono {built} test"))?;
    let on_dotnet = dotnet(site)?.arg(program).arg("siege").read()?;
    match cmd!(site.shell, "{mono}/bin/mono {built} siege").read()? == on_dotnet {
        true => Ok(()),
        false => Err("the siege comes to another hash on Mono than on .NET".into()),
    }
}

/// It holds this machine's library, and any of others that were put in `target/engines/plugins`.
fn package(site: &Site, into: &Path) -> Result {
    let (native, plugins) = (Native::build(site, "release")?, site.target.join("plugins"));
    let shared = native.shared.ok_or("there is no shared library")?;
    bundle::put(site, &shared, &plugins.join(native.platform))?;

    let staging = site.shell.create_temp_dir()?;
    let folder = staging.path().join("package");
    for part in ["Runtime", "Samples~"] {
        bundle::copy(site, &format!("unity/{part}"), &folder.join(part))?;
    }
    let manifest: serde_json::Value =
        serde_json::from_str(&site.shell.read_file("unity/package.json")?)?;
    let name = manifest["name"].as_str().filter(|_| manifest["version"] == VERSION);
    let name =
        name.ok_or(format!("unity/package.json must have a name, and the version {VERSION}"))?;
    bundle::put(site, Path::new("unity/package.json"), &folder)?;
    bundle::add_papers(site, PAGE, &folder)?;
    for [platform, ..] in PLATFORMS.iter().filter(|it| plugins.join(it[0]).exists()) {
        for library in site.shell.read_dir(plugins.join(platform))? {
            bundle::put(site, &library, &folder.join("Plugins").join(platform))?;
        }
    }
    if !folder.join("Plugins").exists() {
        return Err("Unity has no editor for this platform".into());
    }
    add_metas(site, &folder, "")?;
    bundle::pack(site, staging.path(), "package", &into.join(format!("{name}-{VERSION}.tgz")))
}

/// Unity ignores whatever in a package has no `.meta` file, and all in a folder that ends in `~`.
fn add_metas(site: &Site, root: &Path, folder: &str) -> Result {
    for path in site.shell.read_dir(root.join(folder))? {
        let name = format!("{folder}{}", path.file_name().unwrap_or_default().display());
        if !name.ends_with('~') {
            site.shell.write_file(root.join(format!("{name}.meta")), meta(&name, path.is_dir()))?;
            if path.is_dir() {
                add_metas(site, root, &format!("{name}/"))?;
            }
        }
    }
    Ok(())
}

fn meta(path: &str, is_folder: bool) -> String {
    let head = format!("fileFormatVersion: 2\nguid: {:032x}\n", guid(path));
    match PLATFORMS.iter().find(|it| path.starts_with(&format!("Plugins/{}/", it[0]))) {
        _ if is_folder => head + "folderAsset: yes\n",
        None => head,
        Some([_, player, system, processor]) => format!(
            "{head}PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: {processor}
        DefaultValueInitialized: true
        OS: {system}
  - first:
      Standalone: {player}
    second:
      enabled: 1
      settings:
        CPU: {processor}
"
        ),
    }
}

/// Projects refer to a file by this, so it must be the same in every release. It is FNV-1a.
fn guid(path: &str) -> u128 {
    let mix = |hash: u128, byte| (hash ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b);
    "breachwork/".bytes().chain(path.bytes()).fold(0x6c62272e07bb014262b821756295c58d, mix)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_is_enabled_for_its_own_platform_alone() {
        let windows = meta("Plugins/windows-x86_64/breachwork.dll", false);
        assert!(windows.contains("Standalone: Win64") && !windows.contains("Linux"), "{windows}");
        assert!(!meta("Plugins/windows-x86_64", true).contains("PluginImporter"));
        assert_ne!(meta("Runtime/Ids.cs", false), meta("Runtime/Native.cs", false));
    }
}
