//! `cargo xtask cross`: one game, one hash, on every target.

use std::path::Path;
use std::process::ExitCode;

use xshell::{Cmd, Shell, cmd};

use crate::Outcome;
use crate::tools::{Missing, install_oldest_rust};

const AARCH64: &str = "aarch64-unknown-linux-gnu";
const WASM: &str = "wasm32-unknown-unknown";
const PINNED: &str = "xtask/cross/hash.txt";
const LAYOUT: &str = "agents/src/save/layout.txt";

/// Each with the Debian package that has it.
const TOOLS: [(&str, &str); 3] = [
    ("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu"),
    ("qemu-aarch64", "qemu-user"),
    ("node", "nodejs"),
];

pub(crate) fn check(root: &Path) -> Outcome {
    let shell = shell(root)?;
    for (tool, package) in TOOLS {
        let found = cmd!(shell, "{tool} --version").quiet().ignore_stdout().run();
        found.map_err(|_| Missing::from_debian(tool, package))?;
    }
    let (tools, pinned) =
        (install_oldest_rust(&shell, &[AARCH64, WASM])?, shell.read_file(PINNED)?);
    let (host, mut all_agree) = (std::env::consts::ARCH, true);
    let mut judge = |name: String, run: Cmd| {
        let hash = run.read()?;
        let agrees = hash == pinned.trim();
        println!("{}  {hash}  {name}", if agrees { "ok  " } else { "FAIL" });
        all_agree &= agrees;
        Ok::<_, xshell::Error>(())
    };
    for (profile, folder) in [("release", "release"), ("dev", "debug")] {
        build(&shell, &tools, &["--bin", "play", "--profile", profile])?;
        for threads in ["1", "2"] {
            let run = cmd!(shell, "target/cross/{folder}/play {threads}");
            judge(format!("{host}, {folder}, threads: {threads}"), run)?;
        }
    }
    build(&shell, &tools, &["--lib", "--release", "--target", WASM])?;
    let run = cmd!(shell, "node xtask/cross/play.mjs target/cross/{WASM}/release/cross.wasm");
    judge("wasm32, release, threads: 1".to_owned(), run)?;
    build(&shell, &tools, &["--bin", "play", "--release", "--target", AARCH64])?;
    for threads in ["1", "2"] {
        let run = cmd!(shell, "qemu-aarch64 -L /usr/aarch64-linux-gnu");
        let run = run.arg(format!("target/cross/{AARCH64}/release/play")).arg(threads);
        judge(format!("aarch64, release, threads: {threads}"), run)?;
    }
    if all_agree {
        return Ok(ExitCode::SUCCESS);
    }
    println!("The pinned hash is {}.", pinned.trim());
    println!("If all agree on another, behaviour has changed: run `cargo xtask cross --pin`.");
    Ok(ExitCode::FAILURE)
}

/// The layout comes first, because the game's hash covers a save, and so its tag.
pub(crate) fn pin(root: &Path) -> Outcome {
    let (shell, cargo) = (shell(root)?, env!("CARGO"));
    let test = cmd!(shell, "{cargo} test -p breachwork-agents --all-features --lib save::layout");
    if let Some((_, rest)) = test.ignore_status().read()?.split_once("the layout is now ") {
        shell.write_file(LAYOUT, format!("{}\n", rest.split(':').next().unwrap_or(rest)))?;
    }
    let hash = cmd!(shell, "{cargo} run --quiet -p cross").read()?;
    shell.write_file(PINNED, format!("{hash}\n"))?;
    println!("pinned {hash}, with the layout {}", shell.read_file(LAYOUT)?.trim());
    Ok(ExitCode::SUCCESS)
}

fn shell(root: &Path) -> xshell::Result<Shell> {
    Shell::new().inspect(|shell| shell.change_dir(root))
}

fn build(shell: &Shell, tools: &Path, flags: &[&str]) -> xshell::Result<()> {
    let libraries = ["nav", "fields", "tactics", "planner", "agents"];
    let plain =
        libraries.map(|it| format!("--config=profile.dev.package.breachwork-{it}.opt-level=0"));
    cmd!(shell, "{tools}/cargo build --quiet -p cross --target-dir target/cross {flags...}")
        .args(plain)
        .env("RUSTC", tools.join("rustc"))
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .quiet()
        .run()
}
