//! Within a crate, dependencies between sibling modules run one way, at every level of the tree.
//!
//! A module depends on another if it or anything inside it names what the other defines. A parent
//! and its children may use each other. A method call names no module, and so is not seen.

mod modules;

use std::collections::{BTreeMap, VecDeque};

use modules::{ModulePath, Modules, Read};

/// For each module, the siblings that it uses, each with the first place where it does.
type Uses = BTreeMap<ModulePath, BTreeMap<ModulePath, String>>;

/// The rings in the crate whose root is this file, shortest first.
pub(super) fn check(root: &str, read: Read) -> Result<Vec<String>, String> {
    let uses = uses(&Modules::read(root, read)?);
    let mut rings: Vec<_> = uses.keys().filter_map(|start| shortest_ring(&uses, start)).collect();
    rings.sort_by_key(|ring| (ring.len(), ring.clone()));
    rings.dedup();
    Ok(rings.iter().map(|ring| describe(root, ring, &uses)).collect())
}

fn uses(modules: &Modules) -> Uses {
    let mut uses = Uses::new();
    for (user, module) in &modules.0 {
        for mention in &module.mentions {
            let Some(home) = modules.home(user, &mention.path) else { continue };
            let Some(fork) = user.iter().zip(&home).position(|(a, b)| a != b) else { continue };
            let used = uses.entry(user[..=fork].to_vec()).or_default();
            used.entry(home[..=fork].to_vec()).or_insert_with(|| {
                format!("{}:{} uses {}", module.file, mention.line, mention.path.join("::"))
            });
        }
    }
    uses
}

/// It begins with its first name in the alphabet, so that each ring has one form.
fn shortest_ring<'a>(uses: &'a Uses, start: &'a ModulePath) -> Option<Vec<&'a ModulePath>> {
    let (mut ways, mut seen) = (VecDeque::from([vec![start]]), vec![start]);
    while let Some(mut way) = ways.pop_front() {
        for next in uses.get(way[way.len() - 1]).into_iter().flat_map(BTreeMap::keys) {
            if next == start {
                let first = (0..way.len()).min_by_key(|&at| way[at])?;
                way.rotate_left(first);
                return Some(way);
            }
            if !seen.contains(&next) {
                seen.push(next);
                ways.push_back([&way[..], &[next]].concat());
            }
        }
    }
    None
}

fn describe(root: &str, ring: &[&ModulePath], uses: &Uses) -> String {
    let closed = [ring, &ring[..1]].concat();
    let names: Vec<_> = closed.iter().map(|module| module.join("::")).collect();
    let places = closed.windows(2).map(|pair| format!("\n    {}", uses[pair[0]][pair[1]]));
    format!("{root}: a ring of modules, {}{}", names.join(" -> "), places.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rings(files: &[(&str, &str)]) -> Vec<String> {
        let read = |path: &str| {
            let file = files.iter().find(|(name, _)| format!("src/{name}") == path);
            file.map(|(_, text)| text.to_string())
        };
        check("src/lib.rs", &read).unwrap()
    }

    /// `a` uses `b`, and `b` has this text besides its own type.
    fn rings_when_b_has(text: &str) -> Vec<String> {
        rings(&[
            ("lib.rs", "mod a; mod b; pub use a::A; pub use a::A as Other; pub struct Root;"),
            ("a.rs", "use crate::b::B;\nsettings! { pub struct A; }"),
            ("b.rs", &format!("pub struct B;\n{text}")),
        ])
    }

    #[test]
    fn a_ring_is_named_with_the_imports_that_make_it() {
        let expected = "src/lib.rs: a ring of modules, a -> b -> a
    src/a.rs:1 uses crate::b::B
    src/b.rs:2 uses crate::A";
        assert_eq!(rings_when_b_has("use crate::{A, Root};"), [expected]);
    }

    #[test]
    fn every_way_of_naming_a_sibling_counts() {
        for text in [
            "use super::a::{self};",
            "use crate::Other as _;",
            "fn f(_:&crate::A) {}",
            "fn f() { use crate::{Root, a::A}; }",
            "fn f() { format!(\"{}\", super::A::NAME); }",
            "use super::*; fn f(_: A) {}",
            "mod inner { use super::super::A; }",
        ] {
            assert_eq!(rings_when_b_has(text).len(), 1, "{text}");
        }
    }

    #[test]
    fn parents_docs_tests_and_other_crates_do_not_count() {
        for text in [
            "use crate::Root;",
            "/// See [`crate::A`].\nfn f() {}",
            "#[cfg(test)] mod tests { use crate::A; }",
            "use other::a::A; pub(crate) fn f() { other::a::g() }",
            "use super::*; fn f(root: Root) { root.a }",
        ] {
            assert_eq!(rings_when_b_has(text), [""; 0], "{text}");
        }
    }

    #[test]
    fn folders_make_a_ring_though_no_files_do() {
        let found = rings(&[
            ("lib.rs", "mod a; mod b;"),
            ("a/mod.rs", "pub mod high; pub mod low;"),
            ("a/high.rs", "use crate::b::B;"),
            ("a/low.rs", "pub struct Low;"),
            ("b.rs", "use crate::a::low::Low; pub struct B;"),
        ]);
        assert!(found[0].contains("a -> b -> a\n    src/a/high.rs:1"), "{found:?}");
    }

    #[test]
    fn a_long_ring_deep_in_the_tree_is_named_once() {
        let found = rings(&[
            ("lib.rs", "mod top;"),
            ("top.rs", "mod a; mod b; mod c; use c::C;"),
            ("top/a.rs", "use super::b;"),
            ("top/b.rs", "use super::C;"),
            ("top/c.rs", "use super::a; pub struct C;"),
        ]);
        assert_eq!(found.len(), 1);
        assert!(found[0].contains("top::a -> top::b -> top::c -> top::a"), "{found:?}");
    }

    #[test]
    fn a_file_that_cannot_be_read_is_named() {
        let read = |path: &str| (path == "src/lib.rs").then(|| "mod gone;".to_owned());
        assert_eq!(check("src/lib.rs", &read), Err("src/gone.rs is missing".to_owned()));
    }
}
