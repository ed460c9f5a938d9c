//! The public API against that of the last release.

use xshell::cmd;

use super::{Result, Workspace};
use crate::tools;

/// Until there is a tag, the last release is the commit that this file names.
const BASELINE: &str = "xtask/api-baseline";

pub(super) fn check(workspace: &Workspace) -> Result {
    let (shell, tool) = (&workspace.shell, tools::cargo_semver_checks()?);
    let baseline = match workspace.last_release()? {
        Some(tag) => tag,
        None => shell.read_file(BASELINE)?.trim().to_owned(),
    };
    if cmd!(shell, "git rev-parse --is-shallow-repository").read()? == "true" {
        return Err("this clone is shallow: run `git fetch --unshallow`".into());
    }
    let libraries = workspace.library_flags();
    // The API is promised for ever, so a new version number does not excuse a break.
    let check = cmd!(shell, "{tool} semver-checks --release-type minor --all-features");
    Ok(check.args(["--baseline-rev", &baseline]).args(libraries).run()?)
}
