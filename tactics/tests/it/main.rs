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
mod priorities;
#[cfg(feature = "serde")]
mod saving;
mod spatial;
mod trial;
mod walls;

use proptest::test_runner::{Config, RngSeed};

/// A fixed seed and this many cases. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` override them.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
