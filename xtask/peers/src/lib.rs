//! Benchmarks of breachwork beside other libraries. `cargo xtask bench` runs them.
//!
//! A group is a module with a `run` function, and a line in [`GROUPS`].

#![forbid(unsafe_code)]

pub mod commit;
pub mod course;
pub mod generated;
pub mod maps;
pub mod race;
pub mod report;
pub mod row;

mod apart;
mod battle;
mod crowd;
mod decisions;
mod fields;
mod graph;
mod paths;
mod releases;
mod replay;
mod scale;
mod spatial;
mod steering;

/// Measures one group. It fails if ours and a peer disagree on an answer.
pub type Group = fn(&maps::Maps) -> anyhow::Result<Vec<row::Row>>;

/// Every group by name, in the order of the report.
#[rustfmt::skip]
pub const GROUPS: &[(&str, Group)] = &[
    ("paths", paths::run),
    ("fields", fields::run),
    ("spatial", spatial::run),
    ("crowd", crowd::run),
    ("scale", scale::run),
    ("battle", battle::run),
    ("replay", replay::run),
    ("decisions", decisions::run),
];
