//! Files that stand for our users' code and data. They are added to, and never edited.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::ExitCode;

use xshell::cmd;

use super::{FROZEN, Result, Workspace, command_lines, none_of};
use crate::Outcome;

/// A line for each file: its git hash, two spaces and its path.
const CHECKSUMS: &str = "xtask/frozen/checksums";

/// Hashes by path.
type Sums = BTreeMap<String, String>;

pub(super) fn check(workspace: &Workspace) -> Result {
    let (present, recorded) = (present(workspace)?, recorded(workspace)?);
    let unrecorded = present.keys().filter(|path| !recorded.contains_key(*path));
    let unrecorded = unrecorded.map(|path| format!("{path} is not recorded"));
    none_of(broken(&recorded, &present).chain(unrecorded))
}

/// `cargo xtask freeze`.
pub(crate) fn freeze(root: &Path) -> Outcome {
    record(&Workspace::at(root)?)?.iter().for_each(|path| println!("Froze {path}"));
    Ok(ExitCode::SUCCESS)
}

fn record(workspace: &Workspace) -> Result<Vec<String>> {
    let (present, recorded) = (present(workspace)?, recorded(workspace)?);
    none_of(broken(&recorded, &present))?;
    let lines: String = present.iter().map(|(path, hash)| format!("{hash}  {path}\n")).collect();
    workspace.shell.write_file(CHECKSUMS, lines)?;
    Ok(present.into_keys().filter(|path| !recorded.contains_key(path)).collect())
}

fn broken<'a>(recorded: &'a Sums, present: &'a Sums) -> impl Iterator<Item = String> + 'a {
    recorded.iter().filter_map(|(path, hash)| match present.get(path) {
        None => Some(format!("{path} is frozen, and was removed")),
        Some(now) => (now != hash).then(|| format!("{path} is frozen, and was edited")),
    })
}

/// The folder's files, and those elsewhere that its command lines read.
fn present(workspace: &Workspace) -> Result<Sums> {
    let mut paths = BTreeSet::from_iter(workspace.files(FROZEN)?);
    paths.extend(command_lines::inputs(workspace)?);
    paths.retain(|path| path != CHECKSUMS && workspace.shell.path_exists(path));
    let listed = &paths;
    let hashes = cmd!(workspace.shell, "git hash-object -- {listed...}").read()?;
    Ok(paths.into_iter().zip(hashes.lines().map(String::from)).collect())
}

/// What the last release recorded has the last word, so editing the list hides nothing.
fn recorded(workspace: &Workspace) -> Result<Sums> {
    let shell = &workspace.shell;
    let mut text =
        if shell.path_exists(CHECKSUMS) { shell.read_file(CHECKSUMS)? } else { String::new() };
    if let Some(tag) = workspace.last_release()? {
        text = text + "\n" + &cmd!(shell, "git show {tag}:{CHECKSUMS}").read()?;
    }
    let lines = text.lines().filter_map(|line| line.split_once("  "));
    Ok(lines.map(|(hash, path)| (path.to_owned(), hash.to_owned())).collect())
}

#[cfg(test)]
mod tests {
    use super::super::workspace::toy;
    use super::*;

    const FILE: &str = "xtask/frozen/clients/0.1/nav.rs";

    fn fault(workspace: &Workspace) -> String {
        check(workspace).unwrap_err().to_string()
    }

    #[test]
    fn a_frozen_file_cannot_be_edited_removed_or_frozen_again() {
        let (_folder, workspace) = toy("");
        workspace.shell.write_file(FILE, "one").unwrap();
        assert!(fault(&workspace).contains("not recorded"));
        assert_eq!(record(&workspace).unwrap(), [FILE]);
        check(&workspace).unwrap();
        workspace.shell.write_file(FILE, "two").unwrap();
        assert!(record(&workspace).is_err() && fault(&workspace).contains("edited"));
        workspace.shell.remove_path(FILE).unwrap();
        assert!(record(&workspace).is_err() && fault(&workspace).contains("removed"));
    }

    #[test]
    fn emptying_the_list_does_not_thaw_what_was_released() {
        let (_folder, workspace) = toy("");
        let shell = &workspace.shell;
        shell.write_file(FILE, "one").unwrap();
        record(&workspace).unwrap();
        cmd!(shell, "git add .").run().unwrap();
        let tree = cmd!(shell, "git write-tree").read().unwrap();
        cmd!(shell, "git update-ref refs/tags/v0.1.0 {tree}").run().unwrap();
        shell.write_file(FILE, "two").unwrap();
        shell.write_file(CHECKSUMS, "").unwrap();
        assert!(record(&workspace).is_err() && fault(&workspace).contains("edited"));
    }
}
