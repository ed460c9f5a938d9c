//! A folder listing should tell the story.

use super::CRATES;

/// What the top level holds besides the crates and dot files.
const TOP_LEVEL: [&str; 6] =
    ["Cargo.toml", "Cargo.lock", "README.md", "docs", "LICENSE-APACHE", "LICENSE-MIT"];

/// Names that do not say what a file or folder is for.
const VAGUE: [&str; 7] = ["utils", "util", "helpers", "misc", "common", "manager", "types"];

pub(super) fn check(path: &str) -> Option<String> {
    let top = path.split('/').next()?;
    if !(top.starts_with('.') || CRATES.contains(&top) || TOP_LEVEL.contains(&top)) {
        return Some(format!("{top} does not belong at the top level"));
    }
    let mut stems = path.split('/').filter_map(|name| name.split('.').next());
    let vague = stems.find(|stem| VAGUE.contains(stem))?;
    Some(format!("{path}: `{vague}` does not say what it is for"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strays_and_vague_names_are_faults() {
        for path in ["notes.txt", "scripts/run", "nav/src/utils.rs", "nav/tests/common/mod.rs"] {
            assert!(check(path).is_some(), "{path}");
        }
        for path in ["README.md", ".ci/run", "docs/fields.md", "nav/src/prototypes.rs"] {
            assert_eq!(check(path), None);
        }
    }
}
