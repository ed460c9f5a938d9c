//! A game that tells its faults apart itself, and keeps them in a ledger.

use breachwork_agents::bot::{Finding, FindingKind, Ledger};

fn main() {
    let sealed = |row| (Finding::new(FindingKind::Unreachable, [0, row], "sealed in"), 4);
    let mut ledger = Ledger::default();
    ledger.record_apart("harbour", [sealed(0), sealed(2)]);
    let counts: Vec<u64> = ledger.entries("harbour").iter().map(|it| it.count).collect();
    assert_eq!(counts, [4, 4]);
}
