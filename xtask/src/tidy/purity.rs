//! Library crates forbid `unsafe`, do no I/O, read no clock and print nothing.

use super::LIBRARIES;

const FORBID: &str = "#![forbid(unsafe_code)]";

/// The modules of `std` that reach outside the process's memory.
const MODULES: [&str; 7] = ["env", "fs", "io", "net", "os", "process", "time"];

const MACROS: [&str; 5] = ["print", "println", "eprint", "eprintln", "dbg"];

pub(super) fn applies_to(path: &str) -> bool {
    let in_library = path.split_once("/src/").is_some_and(|(top, _)| LIBRARIES.contains(&top));
    in_library && path.ends_with(".rs")
}

pub(super) fn check(path: &str, source: &str) -> Vec<String> {
    let mut faults = Vec::new();
    if path.ends_with("/src/lib.rs") && !source.lines().any(|line| line.trim() == FORBID) {
        faults.push(format!("{path} lacks {FORBID}"));
    }
    let mut in_std_list = false;
    for (number, line) in (1..).zip(source.lines()) {
        let code = line.split("//").next().unwrap_or(line);
        in_std_list |= code.contains("std::{");
        for word in code.split(|c: char| !c.is_alphanumeric() && c != '_') {
            let module = || in_std_list || code.contains(&format!("std::{word}"));
            let call = || code.contains(&format!("{word}!"));
            if (MODULES.contains(&word) && module()) || (MACROS.contains(&word) && call()) {
                faults.push(format!("{path}:{number}: a library crate may not use `{word}`"));
            }
        }
        in_std_list &= !code.contains(';');
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_must_forbid_unsafe() {
        assert_eq!(check("nav/src/lib.rs", &format!("// {FORBID}")).len(), 1);
        assert_eq!(check("nav/src/lib.rs", FORBID), [""; 0]);
    }

    #[test]
    fn io_clocks_and_printing_are_faults() {
        for code in ["std::fs::read(path)", "use std::{\n  mem,\n  time::Instant,\n};", "dbg!(x)"] {
            assert_eq!(check("nav/src/grid.rs", code).len(), 1, "{code}");
        }
        let innocent = "use std::{fmt, mem};\nlet time = print; /// println!(\"{cost}\");";
        assert_eq!(check("nav/src/grid.rs", innocent), [""; 0]);
    }

    #[test]
    fn tools_tests_and_examples_may_print() {
        assert!(applies_to("planner/src/fronts/crew.rs"));
        assert!(!["sim-cli/src/main.rs", "nav/examples/route.rs"].into_iter().any(applies_to));
    }
}
