//! The published figures are those of the libraries as they now are.

use xshell::cmd;

use super::workspace::short_name;
use super::{Result, Workspace, none_of};

const PAGE: &str = "docs/performance.md";

pub(super) fn check(workspace: &Workspace) -> Result {
    let page = workspace.shell.read_file(PAGE)?;
    let groups: Vec<_> = groups(&page).collect();
    if groups.is_empty() {
        return Err(format!("{PAGE} has no figures of `cargo xtask bench`").into());
    }
    let faults = groups.into_iter().filter_map(|(group, figures)| {
        let fault = check_group(workspace, figures).err()?;
        Some(format!("{PAGE}, group `{group}`: {fault}"))
    });
    none_of(faults)
}

/// Each group's name, and what lies between its markers.
fn groups(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("<!-- bench ").skip(1).filter_map(|part| part.split_once(": begin -->"))
}

fn check_group(workspace: &Workspace, figures: &str) -> Result {
    let shell = &workspace.shell;
    let named = figures.split_once("at commit `").and_then(|(_, rest)| rest.split_once("`:"));
    let commit = named.map(|(commit, _)| commit).filter(|it| u128::from_str_radix(it, 16).is_ok());
    let commit = commit.ok_or("it names no commit, or was measured with uncommitted changes")?;
    // A commit that a rebase has left behind is in this clone alone.
    let in_history = cmd!(shell, "git merge-base --is-ancestor {commit} HEAD");
    let in_history = in_history.quiet().ignore_stderr().run();
    in_history.map_err(|_| format!("{commit} is not in the history of this checkout"))?;

    let of_library = |name| [format!("{name}/src"), format!("{name}/Cargo.toml")];
    let sources: &Vec<_> = &workspace.libraries().map(short_name).flat_map(of_library).collect();
    let edited = cmd!(shell, "git diff --name-only {commit} -- {sources...}").read()?;
    let added = cmd!(shell, "git ls-files --others --exclude-standard -- {sources...}").read()?;
    let mut changed = edited.lines().chain(added.lines());
    let Some(first) = changed.next() else { return Ok(()) };
    let more = match changed.count() {
        0 => String::new(),
        count => format!(", with {count} more"),
    };
    Err(format!("{first} has changed since {commit}{more}").into())
}

#[cfg(test)]
mod tests {
    use super::super::workspace::toy;
    use super::*;

    fn commit(workspace: &Workspace) -> String {
        let shell = &workspace.shell;
        cmd!(shell, "git add .").run().unwrap();
        let git = cmd!(shell, "git -c user.name=toy -c user.email=toy -c commit.gpgsign=false");
        git.args(["commit", "--quiet", "--no-verify", "--message=toy"]).run().unwrap();
        cmd!(shell, "git rev-parse --short=10 HEAD").read().unwrap()
    }

    fn publish(workspace: &Workspace, groups: &[(&str, &str)]) {
        let group = |&(name, at): &(&str, &str)| {
            format!("<!-- bench {name}: begin -->\nOn a toy, {at}:\n<!-- bench {name}: end -->\n")
        };
        workspace.shell.write_file(PAGE, groups.iter().map(group).collect::<String>()).unwrap();
    }

    fn fault(workspace: &Workspace) -> String {
        check(workspace).unwrap_err().to_string()
    }

    #[test]
    fn figures_go_stale_when_a_library_changes_and_not_when_its_tests_do() {
        for changed in ["nav/src/lib.rs", "nav/src/new.rs", "nav/Cargo.toml"] {
            let (_folder, workspace) = toy("");
            let first = format!("at commit `{}`", commit(&workspace));
            publish(&workspace, &[("paths", &first)]);
            workspace.shell.write_file("nav/tests/it.rs", "").unwrap();
            commit(&workspace);
            check(&workspace).unwrap();
            workspace.shell.write_file(changed, "changed").unwrap();
            assert!(fault(&workspace).contains(changed));
            let second = format!("at commit `{}`", commit(&workspace));
            publish(&workspace, &[("paths", &first), ("crowd", &second)]);
            let fault = fault(&workspace);
            assert!(fault.contains("`paths`") && !fault.contains("`crowd`"), "{fault}");
        }
    }

    #[test]
    fn every_group_must_name_a_commit_of_this_history() {
        let (_folder, workspace) = toy("");
        let at = format!("at commit `{}`", commit(&workspace));
        for (bad, words) in [
            ("today", "names no commit"),
            (&format!("{at} with uncommitted changes"), "uncommitted"),
            ("at commit `0123456789`", "not in the history"),
        ] {
            publish(&workspace, &[("crowd", bad), ("paths", &at)]);
            assert!(fault(&workspace).contains(words));
        }
        publish(&workspace, &[]);
        assert!(fault(&workspace).contains("no figures"));
    }
}
