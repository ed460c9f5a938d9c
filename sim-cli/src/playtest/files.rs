//! The ledger and the timings, as JSON files.

use std::fs::File;
use std::path::Path;

use breachwork_agents::bot::{Finding, Ledger, Timings};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::replace::replace_file;
use crate::{Error, Result, input};

/// The ledger at `path`, or a new one if there is no such file.
pub fn read_ledger(path: &Path) -> Result<Ledger> {
    if path.try_exists().is_ok_and(|exists| !exists) {
        return Ok(Ledger::default());
    }
    read(path, "a ledger")
}

/// Adds a run's findings, each with how often it was seen, to the ledger at `path`.
pub fn add_run(path: &Path, level: &str, findings: &[(Finding, u64)]) -> Result<Ledger> {
    // Playtests of several levels may end together. The file is replaced, so it cannot hold a lock
    // itself; its folder can, where the system allows it.
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let _turn = File::open(folder).and_then(|folder| folder.lock().map(|()| folder));
    let mut ledger = read_ledger(path)?;
    ledger.record_apart(level, findings.iter().cloned());
    write(path, &ledger)?;
    Ok(ledger)
}

/// The timings that an earlier run saved.
pub fn read_timings(path: &Path) -> Result<Timings> {
    read(path, "timings")
}

/// Replaces the file, whole or not at all.
pub fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    replace_file(path, serde_json::to_string_pretty(value).map_err(Error::new)? + "\n")
}

fn read<T: DeserializeOwned>(path: &Path, what: &str) -> Result<T> {
    let text = input::read_text(path)?;
    serde_json::from_str(&text).map_err(|cause| {
        let why =
            if cause.is_eof() { "the file is cut short".to_owned() } else { cause.to_string() };
        let error = Error::new(format!("this cannot be read as {what}: {why}"))
            .help("the file has been left as it is; name another to start afresh");
        match cause.line() {
            0 => error.in_file(path),
            line => error.at(line - 1, cause.column().saturating_sub(1)).in_text(path, &text),
        }
    })
}
