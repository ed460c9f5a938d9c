//! Playing one base, and counting the U-turns made on the way.

use sim_cli::scenario::Scenario;
use sim_cli::siege::{Siege, number};

/// A unit has walked in a second if it has covered this share of its speed.
const WALKING: f32 = 1.0 / 3.0;

/// The cosine of 120°.
const REVERSED: f32 = -0.5;

/// Where a unit was a second ago, and the way that it had walked until then.
type Trail = ([f32; 2], Option<[f32; 2]>);

/// The seconds until half have arrived, or the time limit if they never do.
pub(super) fn until_half(scenario: &Scenario) -> sim_cli::Result<f64> {
    let mut siege = Siege::new(scenario)?;
    let (half, mut arrived) = (scenario.attackers().div_ceil(2), 0);
    while arrived < half && siege.outcome().is_none() {
        siege.tick()?;
        arrived = siege.arrived();
    }
    Ok(siege.time())
}

/// The same from a whole run, and its U-turns for each unit: seconds of walking that are followed
/// by one more than 120° away. All count, whether or not a wall has just fallen.
pub(super) fn with_u_turns(scenario: &Scenario) -> sim_cli::Result<(f64, f64)> {
    let mut siege = Siege::new(scenario)?;
    let mut trails: Vec<Option<Trail>> = Vec::new();
    let mut u_turns = 0;
    while siege.outcome().is_none() {
        siege.tick()?;
        if siege.ticks() % u64::from(scenario.tick_rate) != 0 {
            continue;
        }
        for unit in siege.horde().units() {
            let (number, [x, y]) = (number(unit) as usize, unit.position());
            trails.resize(trails.len().max(number + 1), None);
            let walked = trails[number].and_then(|([from_x, from_y], _)| {
                let (dx, dy) = (x - from_x, y - from_y);
                let length = (dx * dx + dy * dy).sqrt();
                let least = WALKING * siege.profile(unit.profile()).stats.speed;
                (length >= least).then(|| [dx / length, dy / length])
            });
            if let Some((a, b)) = trails[number].and_then(|(_, before)| before.zip(walked)) {
                u_turns += u32::from(a[0] * b[0] + a[1] * b[1] < REVERSED);
            }
            trails[number] = Some(([x, y], walked));
        }
    }
    let half = siege.summary().arrivals.half.unwrap_or(siege.time());
    Ok((half, f64::from(u_turns) / f64::from(scenario.attackers())))
}
