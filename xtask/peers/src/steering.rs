//! Steering alone: its vector kernels beside their scalar twins, and its time for each body.

use anyhow::{Result, ensure};
use breachwork_nav::Grid;
use breachwork_tactics::{Body, Steering, SteeringConfig};
use fastrand::Rng;

use crate::race::{median, race, seconds};
use crate::row::Row;

const ROUNDS: usize = 9;
const DT: f32 = 1.0 / 60.0;

/// Cells between bodies of radius 0.35: in a march, and in a jam.
const LOOSE: f32 = 1.0;
const TIGHT: f32 = 0.62;

pub(crate) fn rows() -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (name, spacing) in [("marching", LOOSE), ("jammed", TIGHT)] {
        let mut vector = Crowd::new(100_000, spacing, 3.0, true)?;
        let mut scalar = Crowd::new(100_000, spacing, 3.0, false)?;
        let times = race(ROUNDS, || vector.step(), || scalar.step());
        ensure!(vector.bodies == scalar.bodies, "the scalar twin disagrees");
        let work = format!("steering step, 100,000 {name}, for each body");
        rows.push(Row::ratio(work, "our scalar twin", times.per(100_000)));
    }
    for (name, count, spacing, speed) in [
        ("10,000 jammed", 10_000, TIGHT, 3.0),
        ("1,000,000 jammed", 1_000_000, TIGHT, 3.0),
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

    fn step(&mut self) {
        self.steering.step(&self.grid, &mut self.bodies, DT, 1);
    }
}
