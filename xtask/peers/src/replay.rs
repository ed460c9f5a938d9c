//! What `--replay` adds to a whole `sim-cli run`, from the start of the process to its end.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::maps::Maps;
use crate::race::{median, seconds};
use crate::releases::{Release, output};
use crate::row::Row;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../sim-cli/scenarios");
const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/cases");

const ROUNDS: usize = 3;

pub(crate) fn run(_: &Maps) -> Result<Vec<Row>> {
    let program = Release::today().build("sim-cli")?;
    let example = |name| vec![format!("{EXAMPLES}/{name}.toml")];
    let works = [
        ("guarded-keep", example("guarded-keep")),
        ("keep", example("keep")),
        ("8 bases", (1..=8).map(|number| format!("{CASES}/bases/base-{number}.toml")).collect()),
        ("siege-10k", vec![format!("{CASES}/real/siege-10k.toml")]),
    ];
    let mut rows = Vec::new();
    for (name, files) in works {
        if files.iter().all(|file| Path::new(file).exists()) {
            rows.push(row(&program, name, &files)?);
        } else {
            eprintln!("Leaving out {name}, which is not in {CASES}");
        }
    }
    Ok(rows)
}

fn row(program: &Path, name: &str, files: &[String]) -> Result<Row> {
    let page = program.with_file_name("bench-replay.html");
    let (mut plain, mut recorded, mut bytes) = (0.0, 0.0, 0);
    for file in files {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            let (without, with) = (play(program, file, None)?, play(program, file, Some(&page))?);
            ensure!(without.1 == with.1, "{file}: recording changed the result");
            times[0].push(without.0);
            times[1].push(with.0);
        }
        let [without, with] = times.map(median);
        (plain, recorded, bytes) =
            (plain + without, recorded + with, bytes + page.metadata()?.len());
        fs::remove_file(&page)?;
    }
    let note = format!(
        "{recorded:.3} s against {plain:.3} s, and it writes {:.1} MB.",
        bytes as f64 / 1e6
    );
    let work = format!("{name}, recorded over plain");
    Ok(Row::figure(work, recorded / plain, "×").at_most(2.0).with_note(note))
}

/// The seconds of a run, and the result that it prints.
fn play(program: &Path, file: &str, page: Option<&Path>) -> Result<(f64, Vec<u8>)> {
    let mut command = Command::new(program);
    command.args(["run", file, "--json"]);
    if let Some(page) = page {
        command.arg("--replay").arg(page);
    }
    let mut printed = Ok(Vec::new());
    let seconds = seconds(|| printed = output(&mut command));
    Ok((seconds, printed?))
}
