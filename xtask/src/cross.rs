//! `cargo xtask cross`: one game, one hash, on every target.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use xshell::{Cmd, Shell, cmd};

use crate::Outcome;

/// The oldest Rust that the library crates build on.
const RUST: &str = "1.94";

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
        need(&shell, tool, &format!("apt-get install {package}"))?;
    }
    let (tools, pinned) = (toolchain(&shell)?, shell.read_file(PINNED)?);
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

fn need(shell: &Shell, tool: &str, remedy: &str) -> Result<(), String> {
    let found = cmd!(shell, "{tool} --version").quiet().ignore_stdout().run();
    found.map_err(|_| format!("`{tool}` is needed: {remedy}"))
}

/// The folder of the toolchain's programs. It is installed in the user's cache on first use.
fn toolchain(shell: &Shell) -> Result<PathBuf, Box<dyn Error>> {
    let cache = shell.var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let cache = cache.or_else(|| Some(std::env::home_dir()?.join(".cache")));
    let prefix = cache.ok_or("set XDG_CACHE_HOME")?.join(format!("breachwork/rust-{RUST}"));
    if ![AARCH64, WASM].iter().all(|target| prefix.join("lib/rustlib").join(target).exists()) {
        need(shell, "micromamba", "see https://mamba.readthedocs.io")?;
        let packages = [AARCH64, WASM].map(|target| format!("rust-std-{target}={RUST}"));
        cmd!(shell, "micromamba create -y -q -p {prefix} -c conda-forge rust={RUST} {packages...}")
            .run()?;
    }
    Ok(prefix.join("bin"))
}

fn build(shell: &Shell, tools: &Path, flags: &[&str]) -> xshell::Result<()> {
    cmd!(shell, "{tools}/cargo build --quiet -p cross --target-dir target/cross {flags...}")
        .env("RUSTC", tools.join("rustc"))
        .env("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .quiet()
        .run()
}
