//! What a stranger does first, done outside the checkout.

use std::path::Path;

use xshell::cmd;

use super::workspace::short_name;
use super::{Result, Workspace, none_of, packages};

const TOOL: &str = "breachwork-sim-cli";

pub(super) fn install_packaged(workspace: &Workspace) -> Result {
    let scratch = workspace.shell.create_temp_dir()?;
    let unpacked = packages::unpack(workspace, scratch.path())?;
    let (tool, libraries): (Vec<_>, Vec<_>) = unpacked.iter().partition(|it| it.0.name == TOOL);
    let (_, tool) = tool.first().ok_or("sim-cli is not published")?;
    let patch = |(package, folder): &&(&cargo_metadata::Package, std::path::PathBuf)| {
        format!("--config=patch.crates-io.{}.path='{}'", package.name, folder.display())
    };
    let patches: Vec<_> = libraries.iter().map(patch).collect();
    // Points the lock file at the unpacked libraries, and changes nothing else in it.
    let update = workspace.cargo("update --quiet --workspace --manifest-path");
    update.arg(tool.join("Cargo.toml")).args(&patches).run()?;
    let source = [format!("--path={}", tool.display())];
    install_and_run(workspace, scratch.path(), &[&source[..], &patches].concat())
}

pub(super) fn install_git(workspace: &Workspace) -> Result {
    let scratch = workspace.shell.create_temp_dir()?;
    let [url, commit] = git_source(workspace)?;
    // In our own target folder, Cargo would take the checkout's builds for these, and compile nothing.
    let target = format!("--target-dir={}", scratch.path().join("target").display());
    let source = [format!("--git={url}"), format!("--rev={commit}"), target, TOOL.to_owned()];
    install_and_run(workspace, scratch.path(), &source)
}

fn install_and_run(workspace: &Workspace, scratch: &Path, source: &[String]) -> Result {
    let shell = &workspace.shell;
    let _outside = shell.push_dir(shell.create_dir(scratch.join("game"))?);
    let install = workspace.cargo_outside("install --quiet --locked --debug --root");

    install.arg(scratch).args(source).run()?;
    let tool = scratch.join("bin/sim-cli");
    cmd!(shell, "{tool} init").run()?;
    Ok(cmd!(shell, "{tool} run scenario.toml").run()?)
}

pub(super) fn adopt(workspace: &Workspace) -> Result {
    let (shell, [url, commit]) = (&workspace.shell, git_source(workspace)?);
    let scratch = shell.create_temp_dir()?;
    let mut faults = Vec::new();
    for library in workspace.libraries() {
        let (name, project) = (&library.name, format!("game-on-{}", short_name(library)));
        let _outside = shell.push_dir(shell.create_dir(scratch.path().join(&project))?);
        let manifest = format!(
            "package = {{ name = '{project}', edition = '2024' }}\n\
             dependencies.{name} = {{ git = '{url}', rev = '{commit}' }}\n[workspace]\n"
        );
        shell.write_file("Cargo.toml", manifest)?;
        let examples = library.targets.iter().filter(|target| target.is_example());
        let examples: Vec<_> = examples.filter(|it| it.required_features.is_empty()).collect();
        faults.extend(examples.is_empty().then(|| format!("{name} has no example")));
        for example in examples {
            shell.write_file("src/main.rs", shell.read_file(&example.src_path)?)?;
            let ran = workspace.cargo_outside("run --quiet").ignore_stdout().run();
            faults.extend(ran.err().map(|_| format!("{} fails on {name} alone", example.name)));
        }
    }
    none_of(faults)
}

/// The URL of this checkout, and its commit.
fn git_source(workspace: &Workspace) -> Result<[String; 2]> {
    let commit = cmd!(workspace.shell, "git rev-parse HEAD").read()?;
    Ok([format!("file://{}", workspace.root.display()), commit])
}
