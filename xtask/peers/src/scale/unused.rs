//! What is not in use should cost next to nothing.

use anyhow::Result;
use breachwork_agents::{Config, Grid, Horde, Planner, Profile};

use crate::course::{Course, Ours, Runner, SPEED, TICKS_PER_ROUND};
use crate::race::{median, race, seconds};
use crate::row::Row;

const ROUNDS: usize = 9;

/// Units with nothing to go for, spread evenly over the map.
pub(super) fn idle(units: usize, side: u32) -> Result<Row> {
    let mut horde = Horde::new(Grid::new(side, side)?, Config::default())?;
    let (grunt, mut rng) = (horde.add_profile(Profile::default())?, fastrand::Rng::with_seed(1));
    for _ in 0..units {
        horde.spawn(grunt, [rng.f32(), rng.f32()].map(|share| share * (side - 1) as f32))?;
    }
    let mut ours = Ours::of(horde);
    ours.round();
    let round = median((0..ROUNDS).map(|_| seconds(|| ours.round())).collect());
    let work = format!("a tick of {units} idle units on {side}²");
    Ok(Row::figure(work, round * 1e6 / TICKS_PER_ROUND as f64, "µs"))
}

/// Every other class that there can be has had a unit and its fields, and now has no unit.
pub(super) fn classes(units: usize) -> Result<Row> {
    let course = Course::new(units)?;
    let (mut plain, mut crowded) = (Ours::new(&course)?, Ours::new(&course)?);
    let mut passing = Vec::new();
    for class in 1..Planner::MAX_CLASSES {
        let profile = crowded
            .horde
            .add_profile(Profile::default().with_speed(SPEED + class as f32 / 64.0))?;
        passing.push(crowded.horde.spawn(profile, course.starts[class % units])?);
    }
    plain.tick();
    crowded.tick();
    passing.iter().try_for_each(|&unit| crowded.horde.despawn(unit))?;
    let times = race(ROUNDS, || plain.round(), || crowded.round());
    let work =
        format!("a tick of {units} units, with {} empty classes over without", passing.len());
    Ok(Row::figure(work, times.ratio(), "×"))
}
