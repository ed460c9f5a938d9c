//! `cargo xtask`: is the workspace fit to release, and how fast is it?

mod abi;
mod bench;
mod cross;
mod engines;
mod examples;
mod picture;
mod release;
mod soak;
mod tidy;
mod tools;

use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  release [--list | --only PART,PART]  Check that the workspace is fit to release
  tools                                Install the programs that those checks need
  freeze                               Record new files of xtask/frozen, never to be edited
  tidy                                 Check the layout, the order of crates and the library rules
  cross [--pin]                        Check one game's hash on every target, or pin it anew
  abi                                  Write the headers and the C# anew from the C ABI's source
  engines [--json] [--only A,B]        Play one game through every binding, and compare the hashes
          [--check | --overhead]       Or run their linters and tests, or time them beside Rust
          [--lint]                     Or run only the linters that build no Rust
  package [--only A,B] [--target T]    Write what a user of each engine downloads
  demo [--out FOLDER] [--serve]        Write the browser game as static files, and serve them
  examples                             Run every example, those on other engines too
  soak [--seed N] [NAME]               Run the long property tests, and an hour of game time
  picture                              Redraw docs/siege.gif, which the README shows
  bench [GROUP] [--json] [--write]     Measure beside other libraries";

type Outcome = Result<ExitCode, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let root = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = match arguments.split_first().map(|(command, rest)| (command.to_str(), rest)) {
        Some((Some("release"), rest)) => release::run(root, rest),
        Some((Some("tools"), [])) => tools::run(),
        Some((Some("freeze"), [])) => release::frozen::freeze(root),
        Some((Some("tidy"), [])) => tidy::run(root),
        Some((Some("abi"), [])) => abi::write(root),
        Some((Some("engines"), rest)) => engines::run(root, rest),
        Some((Some("package"), rest)) => engines::package(root, rest),
        Some((Some("demo"), rest)) => engines::demo::run(root, rest),
        Some((Some("examples"), [])) => examples::run(root),
        Some((Some("soak"), rest)) => soak::run(root, rest),
        Some((Some("picture"), [])) => picture::run(root),
        Some((Some("cross"), [])) => cross::check(root),
        Some((Some("cross"), [flag])) if flag == "--pin" => cross::pin(root),
        Some((Some("bench"), rest)) => bench::run(root, rest),
        Some((Some("help" | "--help" | "-h"), _)) => {
            println!("{USAGE}");
            Ok(ExitCode::SUCCESS)
        }
        _ => Err(format!("no such command\n\n{USAGE}").into()),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}
