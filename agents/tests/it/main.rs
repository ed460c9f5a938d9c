//! The horde, as a game uses it.

mod allocation;
mod armies;
mod bait;
#[cfg(feature = "bot")]
mod bot;
mod brain;
mod changes;
mod commands;
mod embedding;
mod executor;
mod game;
mod grounds;
mod insight;
mod journeys;
mod large;
mod links;
#[cfg(feature = "machines")]
mod machines;
mod making_way;
mod mishaps;
mod misuse;
mod orders;
mod plain;
mod recovery;
#[cfg(all(feature = "machines", feature = "serde"))]
mod saves;
mod sight;
mod soak;
mod stuck;
mod targets;
mod threads;
mod work;

use proptest::test_runner::{Config, RngSeed};

/// A fixed seed and this many cases. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` override them.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}
