//! How near the horde comes to the best set of breaches, found by trying every one.

use std::path::Path;

use sim_cli::scenario::{Outcome, Scenario};
use sim_cli::siege::Siege;

use super::bases::Base;

const CORE: &str = "health = 500";

/// The horde's time to bring the core down, over the best time with its breaches forced.
///
/// A set is forced by making every other door unbreakable. It is played both as the horde sees
/// fit and with no reluctance at all, which sends it through those doors whatever they cost.
pub(super) fn over_best(seed: u64) -> sim_cli::Result<f64> {
    let base = Base::new(seed, '#');
    let all = (1 << base.doors.len()) - 1;
    let own = until_fallen(&base.scenario(all, CORE), f64::INFINITY)?;
    let mut best = own;
    for set in 0..=all {
        for profile in ["", "[profiles.grunt]\nreluctance = 0\n"] {
            best = best.min(until_fallen(&(base.scenario(set, CORE) + profile), best)?);
        }
    }
    Ok(own / best)
}

/// Infinite if the core still stands at `patience` seconds.
fn until_fallen(text: &str, patience: f64) -> sim_cli::Result<f64> {
    let scenario = Scenario::from_text(text, Path::new("generated.toml"), &[])?;
    let mut siege = Siege::new(&scenario)?;
    while siege.outcome().is_none() && siege.time() < patience {
        siege.tick()?;
        if siege.ticks() == 1 && siege.horde().units().all(|unit| unit.plan().is_none()) {
            break;
        }
    }
    Ok(if siege.outcome() == Some(Outcome::CoreFell) { siege.time() } else { f64::INFINITY })
}
