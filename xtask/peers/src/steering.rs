//! Steering alone: its vector kernels beside their scalar twins, and its time for each body.

use anyhow::{Result, ensure};
use breachwork_nav::Grid;
use breachwork_tactics::{Body, Steering, SteeringConfig};
use fastrand::Rng;

use crate::course::TICKS_PER_ROUND;
use crate::race::{median, race, seconds};
use crate::row::Row;

const ROUNDS: usize = 9;
const DT: f32 = 1.0 / 60.0;

/// Cells between bodies of radius 0.35: in a march, and packed so that they overlap.
const LOOSE: f32 = 1.0;
const TIGHT: f32 = 0.62;

/// Long enough for every body to be held up, and for what breaks jams to be at work.
const PRESSING_STEPS: usize = 600;

pub(crate) fn rows() -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (name, spacing) in [("marching", LOOSE), ("packed", TIGHT)] {
        let mut vector = Crowd::new(100_000, spacing, 3.0, true)?;
        let mut scalar = Crowd::new(100_000, spacing, 3.0, false)?;
        let times = race(ROUNDS, || vector.step(), || scalar.step());
        ensure!(vector.bodies == scalar.bodies, "the scalar twin disagrees");
        let work = format!("steering step, 100,000 {name}, for each body");
        rows.push(Row::ratio(work, "our scalar twin", times.per(100_000)));
    }
    rows.push(pressed(10_000)?);
    for (name, count, spacing, speed) in [
        ("10,000 packed", 10_000, TIGHT, 3.0),
        ("1,000,000 packed", 1_000_000, TIGHT, 3.0),
        ("100,000 at rest", 100_000, LOOSE, 0.0),
    ] {
        let mut crowd = Crowd::new(count, spacing, speed, true)?;
        let time = median((0..ROUNDS).map(|_| seconds(|| crowd.step())).collect());
        rows.push(Row::figure(
            format!("steering step, {name}"),
            time * 1e9 / count as f64,
            "ns a body",
        ));
    }
    Ok(rows)
}

/// A crowd in a room that just holds it, after it has pressed at the east wall for a while.
fn pressed(count: usize) -> Result<Row> {
    let side = (count.isqrt() as f32 * LOOSE) as u32 + 3;
    let crowd = |simd| -> Result<Crowd> {
        let mut crowd =
            Crowd { grid: Grid::new(side, side)?, ..Crowd::new(count, LOOSE, 3.0, simd)? };
        (0..PRESSING_STEPS).for_each(|_| crowd.step());
        Ok(crowd)
    };
    let (mut vector, mut scalar) = (crowd(true)?, crowd(false)?);
    let times = race(ROUNDS, || vector.round(), || scalar.round());
    ensure!(vector.bodies == scalar.bodies, "the scalar twin disagrees");
    let work = format!("steering step, {count} pressed at a wall, for each body");
    Ok(Row::ratio(work, "our scalar twin", times.per(count * TICKS_PER_ROUND)).with_note(
        "timed after ten seconds of pressing, as in a siege. The packed bodies overlap but all \
         walk on, so none of them is held up.",
    ))
}

/// A square of bodies, each a little out of line, that want to go east.
struct Crowd {
    grid: Grid,
    bodies: Vec<Body>,
    steering: Steering,
}

impl Crowd {
    fn new(count: usize, spacing: f32, speed: f32, simd: bool) -> Result<Self> {
        let (mut rng, columns) = (Rng::with_seed(1), count.isqrt());
        let body = |i: usize| {
            let place =
                [i % columns, i / columns].map(|it| 1.0 + (it as f32 + 0.25 * rng.f32()) * spacing);
            let mut body = Body::new(place, 0.35, 3.0);
            body.desired = [speed, 0.0];
            body
        };
        Ok(Self {
            grid: Grid::new(1024, 1024)?,
            bodies: (0..count).map(body).collect(),
            steering: Steering::new(SteeringConfig::default().with_simd(simd)),
        })
    }

    fn round(&mut self) {
        (0..TICKS_PER_ROUND).for_each(|_| self.step());
    }

    fn step(&mut self) {
        self.steering.step(&self.grid, &mut self.bodies, DT, 1);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_twins_agree_on_a_pressed_crowd() {
        assert!(super::pressed(100).unwrap().value() > 0.0);
    }
}
