//! Whether C has all that Rust has. `agents/engines/c/coverage.txt` says how names are matched.

use std::collections::BTreeSet;

use super::model::snake;

/// One line of that file.
struct Entry<'a> {
    rust: Vec<String>,
    /// What stands for them in C. There is nothing if they are left out.
    c: Vec<&'a str>,
}

/// Each Rust name that is not accounted for, and each entry that is out of date.
pub(super) fn faults(rust: &BTreeSet<String>, c: &BTreeSet<&str>, table: &str) -> Vec<String> {
    let entries = Vec::from_iter(table.lines().filter_map(entry));
    let mut faults = Vec::new();
    for entry in &entries {
        let gone = entry.rust.iter().filter(|it| !rust.contains(it.trim_end_matches("::*")));
        faults.extend(gone.map(|name| format!("coverage.txt lists {name}, which Rust lacks")));
        let gone = entry.c.iter().filter(|it| !it.contains('*') && !c.contains(*it));
        faults.extend(gone.map(|name| format!("coverage.txt lists {name}, which C lacks")));
    }
    let lacking = rust.iter().filter(|name| !is_accounted_for(name, c, &entries));
    faults.extend(lacking.map(|name| format!("{name} is not in C, and not listed as left out")));
    faults
}

fn entry(line: &str) -> Option<Entry<'_>> {
    let line = Some(line).filter(|line| !line.starts_with('#'))?;
    let (rust, c) =
        line.split_once(" = ").or(line.split_once(" ! ").map(|(rust, _)| (rust, "")))?;
    let names = |word: &str| match word.rsplit_once("::") {
        Some((owner, members)) => members.split(',').map(|it| format!("{owner}::{it}")).collect(),
        None => vec![word.to_owned()],
    };
    Some(Entry {
        rust: rust.split_whitespace().flat_map(names).collect(),
        c: c.split_whitespace().collect(),
    })
}

fn is_accounted_for(name: &str, c: &BTreeSet<&str>, entries: &[Entry]) -> bool {
    let listing = |name: &str| {
        Vec::from_iter(entries.iter().filter(|entry| entry.rust.iter().any(|it| it == name)))
    };
    let owner = name.split("::").next().unwrap_or(name);
    if !listing(name).is_empty() || !listing(&format!("{owner}::*")).is_empty() {
        return true;
    }
    let Some((_, member)) = name.rsplit_once("::") else {
        return c.contains(&*format!("Bw{name}"));
    };
    let usual = [format!("Bw{owner}.*"), format!("BW_{}_*", snake(owner).to_uppercase())];
    let listed = listing(owner).into_iter().flat_map(|entry| entry.c.iter().copied());
    let mut patterns = listed.chain(usual.iter().map(String::as_str)).filter(|it| it.contains('*'));
    // A variant or a constant is matched by a constant, and all else by a field or a function.
    let is_constant = member.starts_with(char::is_uppercase);
    let member = if is_constant { snake(member).to_uppercase() } else { member.to_owned() };
    patterns
        .any(|it| it.starts_with("BW_") == is_constant && c.contains(&*it.replace('*', &member)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const C: [&str; 5] = ["BwHorde", "bw_step", "BwUnit", "BwUnit.speed", "BW_EVENT_STUCK"];

    fn faults_with(gained: &[&str], table: &str) -> Vec<String> {
        let rust = ["Horde", "Horde::step", "Unit", "Unit::speed", "Event", "Event::Stuck"];
        let rust = rust.iter().chain(gained).map(|it| it.to_string()).collect();
        faults(&rust, &C.into(), &format!("Horde = bw_*\nEvent = BW_EVENT_*\n{table}"))
    }

    #[test]
    fn what_rust_gains_is_a_fault_until_it_is_matched_or_left_out() {
        assert_eq!(faults_with(&[], ""), [""; 0]);
        for gained in ["Horde::speed", "Unit::step", "Event::Fell", "Event::Stuck::at", "Hit"] {
            assert_eq!(faults_with(&[gained], "").len(), 1, "{gained}");
            assert_eq!(faults_with(&[gained], &format!("{gained} ! No game needs it")), [""; 0]);
            assert_eq!(faults_with(&[gained], &format!("{gained} = bw_step")), [""; 0]);
        }
    }

    #[test]
    fn an_entry_that_is_out_of_date_is_a_fault() {
        assert_eq!(faults_with(&[], "Horde::fly ! No game needs it").len(), 1);
        assert_eq!(faults_with(&["Horde::fly"], "Horde::fly = bw_fly").len(), 1);
    }
}
