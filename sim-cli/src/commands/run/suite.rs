//! Several scenarios, reported as a test runner would.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Played, Run};
use crate::map_view::Ink;
use crate::phrases::{counted, printable};
use crate::siege::ending;
use crate::terminal;
use crate::{Error, Exit, Result};

#[derive(Serialize)]
struct Suite {
    passed: usize,
    failed: usize,
    refused: usize,
    scenarios: Vec<Case>,
}

#[derive(Serialize)]
struct Case {
    path: String,
    status: Status,
    #[serde(flatten)]
    played: Option<Played>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Passed,
    Failed,
    Refused,
}

impl Run {
    pub(super) fn run_suite(&self) -> Result<Exit> {
        let mut paths = Vec::new();
        for path in &self.paths {
            paths.extend(scenarios_at(path)?);
        }
        let scenarios = paths.iter().map(|path| self.case(path)).collect::<Result<Vec<_>>>()?;
        let count = |status| scenarios.iter().filter(|case| case.status == status).count();
        let [passed, failed, refused] =
            [Status::Passed, Status::Failed, Status::Refused].map(count);
        self.output.print(&Suite { passed, failed, refused, scenarios }, || {
            let all = counted(paths.len() as u64, "scenario");
            format!("\n{all}: {passed} passed, {failed} failed, {refused} refused")
        })?;
        Ok(match (failed, refused) {
            (0, 0) => Exit::Fine,
            (_, 0) => Exit::Failed,
            _ => Exit::BadInput,
        })
    }

    /// Plays one scenario, and says at once how it went.
    fn case(&self, path: &Path) -> Result<Case> {
        let result = self.overrides.load(path).and_then(|scenario| Ok(self.play(&scenario)?.1));
        let status = match &result {
            Ok(played) if played.failures().next().is_none() => Status::Passed,
            Ok(_) => Status::Failed,
            Err(_) => Status::Refused,
        };
        let error = result.as_ref().err().cloned();
        let case = Case {
            path: path.display().to_string(),
            status,
            played: result.ok(),
            error: error.as_ref().map(Error::to_string),
        };
        if !self.output.json {
            terminal::print(&case.for_people())?;
        }
        error.iter().for_each(terminal::report);
        Ok(case)
    }
}

impl Case {
    fn for_people(&self) -> String {
        let word = match self.status {
            Status::Passed => Ink::Green.paint("ok     "),
            Status::Failed => Ink::Red.paint("FAIL   "),
            Status::Refused => Ink::Red.paint("REFUSED"),
        };
        let head = format!("{word} {}", printable(&self.path));
        let Some(played) = &self.played else { return head };
        let held = match played.expect.len() {
            0 => "nothing is expected".to_owned(),
            all => format!("{} of {all} as expected", all - played.failures().count()),
        };
        let warnings = played.warnings.iter().map(|warning| format!("warning: {warning}"));
        let details = played.failures().map(str::to_owned).chain(warnings);
        let details: String = details.map(|it| format!("\n          {}", printable(&it))).collect();
        format!("{head}: {}; {held}{details}", ending(&played.summary))
    }
}

/// The file itself, or the `.toml` files in a folder and those under it, in order of name.
fn scenarios_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let (mut folders, mut found) = (vec![path.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        let unreadable = |cause| Error::new(format!("cannot read {}: {cause}", folder.display()));
        for entry in folder.read_dir().map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            // This follows no link, so a loop of them cannot hang it.
            if entry.file_type().map_err(unreadable)?.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
                found.push(path);
            }
        }
    }
    if found.is_empty() {
        return Err(Error::new("this folder has no .toml file").in_file(path));
    }
    found.sort();
    Ok(found)
}
