//! 10,000 units march on a wall and press against it. A frame is a step, and then reading every
//! position into an array of the engine's own. Blows are reported, but not applied.

use std::hint::black_box;
use std::time::{Duration, Instant};

use breachwork_agents::{Config, Faction, Grid, Horde, Profile, Report, Structure};

use crate::Result;

const UNITS: usize = 10_000;
const SECONDS: f32 = 1.0 / 64.0;

/// These are not timed: the first builds the field, and a runtime may still be compiling.
const WARM_FRAMES: u32 = 32;
const FRAMES: u32 = 480;

/// Plays it on one thread, and returns the last hash and the time of the frames.
pub(crate) fn play() -> Result<(u64, Duration)> {
    let mut horde = Horde::new(Grid::new(160, 100)?, Config::default())?;
    horde.add_core([[150, 50]], Faction::DEFENDERS)?;
    for y in 0..100 {
        horde.add_structure(Structure::new([[112, y]], 1000.0))?;
    }
    let grunt = horde.add_profile(Profile::default())?;
    for n in 0..UNITS {
        horde.spawn(grunt, [0.5 + (n / 100) as f32, 0.5 + (n % 100) as f32])?;
    }

    let (mut report, mut positions) = (Report::default(), Vec::with_capacity(UNITS));
    let mut start = Instant::now();
    for frame in 0..WARM_FRAMES + FRAMES {
        if frame == WARM_FRAMES {
            start = Instant::now();
        }
        horde.step(SECONDS, &mut report)?;
        positions.clear();
        positions.extend(horde.units().map(|unit| unit.position()));
        black_box(&positions);
    }
    Ok((horde.state_hash(), start.elapsed()))
}
