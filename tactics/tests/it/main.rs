//! The crate, tested through its public API.

mod allocation;
mod crowds;
mod determinism;
mod flow;
mod lone_body;
mod neighbours;
mod no_deadlock;
mod pairs;
mod places;
#[cfg(feature = "serde")]
mod saving;
mod spatial;
mod trial;
mod walls;

use proptest::test_runner::{Config, RngSeed};

/// A fixed seed and this many cases, unless `PROPTEST_CASES` asks for another number.
fn seeded(cases: u32) -> Config {
    let default = Config::default();
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { default.cases } else { cases };
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..default }
}
