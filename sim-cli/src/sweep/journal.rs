//! A sweep's record: its design on the first line, then a line for each run as it ends.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::design::VERSION;
use super::{Design, Row, Shard};
use crate::input::{self, MAX_FILE_BYTES};
use crate::replace::file_in;
use crate::{Error, Result};

/// A journal that is being written. No other process may have it open.
#[derive(Debug)]
pub struct Journal {
    /// Where it lies.
    pub path: PathBuf,
    /// The runs in it, by number.
    pub rows: BTreeMap<usize, Row>,
    file: File,
}

impl Journal {
    /// Goes on with this sweep's journal in a folder, or starts one. `restart` empties it first.
    pub fn open(
        folder: &Path,
        shard: Option<Shard>,
        design: &Design,
        restart: bool,
    ) -> Result<Self> {
        let path = file_in(folder, &shard.map_or("journal.jsonl".to_owned(), Shard::file_name))?;
        let failed = |cause| unusable(&path, cause);
        let file =
            File::options().read(true).append(true).create(true).open(&path).map_err(failed)?;
        // Some network drives cannot lock, and a sweep is still of use there.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Error::new("another sweep is writing this journal").in_file(&path));
        }
        let mut bytes = Vec::new();
        (&file).take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(failed)?;
        let (mut kept, mut rows) = (0, BTreeMap::new());
        let first_line = line_of(design)?;
        if !restart && !first_line.as_bytes().starts_with(&bytes) {
            // A line with no end was cut off by a kill. Its run is played again.
            kept = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            let advice = "choose another --out, or pass --restart to discard this journal";
            read(&path, &bytes[..kept], &mut Some(design.clone()), &mut rows)
                .map_err(|error| error.help(advice))?;
        }
        let writable = File::options().write(true).open(&path);
        writable.and_then(|it| it.set_len(kept as u64)).map_err(failed)?;
        if kept == 0 {
            (&file).write_all(first_line.as_bytes()).map_err(failed)?;
        }
        Ok(Self { path, rows, file })
    }

    /// Adds a run. Once this returns, it outlives a kill.
    pub fn add(&mut self, row: Row) -> Result<()> {
        let line = line_of(&row)?;
        self.file.write_all(line.as_bytes()).map_err(|cause| unusable(&self.path, cause))?;
        self.rows.insert(row.run, row);
        Ok(())
    }
}

/// The whole sweep, from its journals or the folders that they are in.
pub fn merge(sources: &[PathBuf]) -> Result<(Design, Vec<Row>)> {
    let (mut design, mut rows) = (None, BTreeMap::new());
    for source in sources {
        for path in journals_at(source).map_err(|cause| unusable(source, cause))? {
            read(&path, &input::read_bytes(&path)?, &mut design, &mut rows)?;
        }
    }
    let design = design.ok_or_else(|| Error::new("there is no .jsonl journal to merge"))?;
    if let Some(first) = (0..design.runs()).find(|run| !rows.contains_key(run)) {
        let (missing, all) = (design.runs() - rows.len(), design.runs());
        return Err(Error::new(format!(
            "{missing} of {all} runs are missing, from run {first} on"
        ))
        .help("name every shard's journal; run a shard again to finish it"));
    }
    Ok((design, rows.into_values().collect()))
}

fn journals_at(source: &Path) -> io::Result<Vec<PathBuf>> {
    if !source.is_dir() {
        return Ok(vec![source.to_owned()]);
    }
    let entries = fs::read_dir(source)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|it| it == "jsonl"));
    paths.sort();
    Ok(paths)
}

/// Adds a journal's runs to `rows`. It must be of `design`, which it sets if there is none.
fn read(
    path: &Path,
    bytes: &[u8],
    design: &mut Option<Design>,
    rows: &mut BTreeMap<usize, Row>,
) -> Result<()> {
    let text = encoding_rs::UTF_8.decode_with_bom_removal(bytes).0;
    let mut lines = text.split_inclusive('\n').enumerate().filter(|(_, it)| !it.trim().is_empty());
    let own = design_in(lines.next().map_or("", |it| it.1)).map_err(|it| it.in_file(path))?;
    let design = design.get_or_insert_with(|| own.clone());
    if let Some(difference) = design.difference(&own) {
        return Err(
            Error::new(format!("this is another sweep's journal: {difference}")).in_file(path)
        );
    }
    for (number, line) in lines {
        let fault = |cause: &str| Error::new(cause).at(number, 0).in_text(path, &text);
        let row = match serde_json::from_str::<Row>(line) {
            Ok(row) if row.run < design.runs() && row.result.is_some() != row.error.is_some() => {
                row
            }
            Err(_) if !line.ends_with('\n') => break,
            _ => return Err(fault("this line is damaged; delete it, and its run is played again")),
        };
        if rows.entry(row.run).or_insert_with(|| row.clone()).result != row.result {
            return Err(fault("this run has come out two ways; was sim-cli rebuilt in between?"));
        }
    }
    Ok(())
}

fn design_in(line: &str) -> Result<Design> {
    let foreign = || Error::new("this is not a journal as `sim-cli sweep` writes it");
    let value: serde_json::Value = serde_json::from_str(line).map_err(|_| foreign())?;
    if let Some(version) = value["breachwork_sweep"].as_u64().filter(|&it| it != VERSION) {
        let cause = format!("this journal is of version {version}; this release reads {VERSION}");
        return Err(Error::new(cause));
    }
    let design: Design = serde_json::from_value(value).map_err(|_| foreign())?;
    design.check().map(|()| design)
}

fn line_of(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value).map_err(Error::new)? + "\n")
}

fn unusable(path: &Path, cause: io::Error) -> Error {
    Error::new(format!("cannot use {}: {cause}", path.display()))
}
