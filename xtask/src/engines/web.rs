//! The npm package.

use std::path::{Path, PathBuf};
use std::process::Command;

use xshell::{Cmd, cmd};

use super::binding::{Binding, Result, Site, run};
use crate::tools::{self, install_oldest_rust};

pub(super) const BINDING: Binding = Binding { name: "web", player, check, package };

const WASM: &str = "wasm32-unknown-unknown";

/// The package that has `wasm-opt`.
const BINARYEN: &str = "binaryen=121";

/// What the module uses beyond WebAssembly's first version.
const FEATURES: [&str; 6] = [
    "simd",
    "bulk-memory",
    "nontrapping-float-to-int",
    "sign-ext",
    "reference-types",
    "multivalue",
];

/// npm is a batch file on Windows, and those are not found by their bare name.
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn player(site: &Site) -> Result<Command> {
    build(site)?;
    let mut node = Command::new("node");
    node.arg(folder(site).join("test/play.js"));
    Ok(node)
}

fn check(site: &Site) -> Result {
    build(site)?;
    let _inside = site.shell.push_dir(folder(site));
    run(site.cargo("fmt --check --package breachwork-web --package glue"))?;
    run(site
        .cargo("clippy --locked --workspace -- -Dwarnings")
        .env("CARGO_TARGET_DIR", target(site)))?;
    // The tests run what the game exports.
    let (manifest, built) = (site.root.join("sim-cli/Cargo.toml"), site.root.join("target"));
    run(site
        .cargo("build --locked --manifest-path")
        .arg(manifest)
        .env("CARGO_TARGET_DIR", &built))?;
    let _sim_cli = site.shell.push_env("SIM_CLI", built.join("debug/sim-cli"));
    install(site)?;
    ["run lint", "run check", "test"].into_iter().try_for_each(|words| run(npm(site, words)))
}

fn package(site: &Site, packages: &Path) -> Result {
    build(site)?;
    let _inside = site.shell.push_dir(folder(site));
    run(npm(site, "pack --silent --pack-destination").arg(packages))
}

/// Writes the WebAssembly, and the script that calls it, into the package's `lib`.
pub(super) fn build(site: &Site) -> Result {
    let (tools, target) = (install_oldest_rust(&site.shell, &[WASM])?, target(site));
    let _inside = site.shell.push_dir(folder(site));
    let _target = site.shell.push_env("CARGO_TARGET_DIR", &target);
    let cargo = site.shell.cmd(tools.join("cargo")).env("RUSTC", tools.join("rustc"));
    let cargo = cargo.env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128");
    run(cargo.args(["build", "--locked", "--release", "--target", WASM]))?;
    let module = target.join(WASM).join("release/breachwork_web.wasm");
    run(site.cargo("run --locked --quiet --package glue --").arg(module).arg("lib"))?;
    optimise(site, Path::new("lib/breachwork.wasm"))
}

/// `wasm-opt` takes about a tenth off a step. It runs for a minute, so its last result is kept, beside
/// all that the result depends on: the tool's version, its flags and the module.
fn optimise(site: &Site, module: &Path) -> Result {
    let [kept_key, output] =
        ["optimised.key", "optimised.wasm"].map(|name| target(site).join(name));
    let features = FEATURES.map(|feature| format!("--enable-{feature}"));
    let flags = [&["-O3".to_owned()], &features[..]].concat();
    let mut key = format!("{BINARYEN} {}\n", flags.join(" ")).into_bytes();
    key.extend(site.shell.read_binary_file(module)?);
    if !site.shell.read_binary_file(&kept_key).is_ok_and(|last| last == key) {
        site.shell.remove_path(&kept_key)?;
        let program = tools::install(&site.shell, BINARYEN)?.join("bin/wasm-opt");
        run(cmd!(site.shell, "{program} {flags...} {module} -o {output}"))?;
        site.shell.write_file(kept_key, key)?;
    }
    Ok(site.shell.copy_file(output, module)?)
}

/// Installs the bundler and the linters. The shell must be in the package's folder.
pub(super) fn install(site: &Site) -> Result {
    run(npm(site, "ci --no-audit --no-fund --ignore-scripts"))
}

pub(super) fn npm<'a>(site: &'a Site, words: &str) -> Cmd<'a> {
    site.shell.cmd(NPM).args(words.split_whitespace())
}

pub(super) fn folder(site: &Site) -> PathBuf {
    site.root.join("agents/engines/web")
}

/// Its own, since another compiler builds there.
fn target(site: &Site) -> PathBuf {
    site.target.join("web")
}
