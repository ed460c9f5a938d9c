//! A small game: a walled base under siege, whose player keeps building.

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use breachwork_agents::{
    Bounds, Cell, Config, Faction, Horde, Profile, Report, Structure, StructureId,
};
use fastrand::Rng;

use crate::course::DT;
use crate::generated;
use crate::race::seconds;
use crate::row::Row;

/// A minute of play, which covers the march, the breach and the fight at the core.
const TICKS: usize = 3600;
const RUNS: usize = 3;

/// A wall goes up and another comes down this often: ten edits a second.
const TICKS_PER_WALL: usize = 12;
const WALLS_KEPT: usize = 10;
const WALL_HEALTH: f32 = 150.0;

pub(super) fn rows(units: usize, side: u32) -> Result<[Row; 3]> {
    let mut least = vec![f64::INFINITY; TICKS];
    for _ in 0..RUNS {
        let mut game = Game::new(units, side)?;
        for (tick, least) in least.iter_mut().enumerate() {
            let mut outcome = Ok(());
            *least = least.min(seconds(|| outcome = game.tick(tick)));
            outcome?;
        }
        ensure!(game.horde.counters().strikes > 0, "nobody reached the base");
    }
    least.sort_by(f64::total_cmp);
    let mean = least.iter().sum::<f64>() / TICKS as f64;
    let p99 = least[TICKS * 99 / 100];
    let row = |what: &str, value, unit: &str| {
        Row::figure(format!("{units} units on {side}², ten edits a second, {what}"), value, unit)
    };
    Ok([
        row("mean tick", mean * 1e6, "µs"),
        row("p99 tick", p99 * 1e6, "µs"),
        row("p99 over mean", p99 / mean, "×").at_most(4.0),
    ])
}

struct Game {
    horde: Horde,
    report: Report,
    /// The base and the ground just round it.
    plot: Bounds,
    built: VecDeque<StructureId>,
    rng: Rng,
}

impl Game {
    fn new(units: usize, side: u32) -> Result<Self> {
        let middle = Cell::new(side as i32 / 2, side as i32 / 2);
        let square =
            |half: i32| Bounds::new(middle.offset(-half, -half), middle.offset(half, half));
        let (half, mut rng) = (side as i32 / 8, Rng::with_seed(1));
        let (mut grid, plot) = (generated::noise(side, 0.03)?, square(half + 4));
        plot.cells().try_for_each(|cell| grid.set_rock(cell, false))?;
        let mut horde = Horde::new(grid, Config::default())?;
        horde.add_core(square(1).cells(), Faction::DEFENDERS)?;
        for cell in square(half).cells().filter(|&cell| !square(half - 1).contains(cell)) {
            horde.add_structure(Structure::new([cell], WALL_HEALTH))?;
        }
        let grunt = horde.add_profile(Profile::default())?;
        for _ in 0..units {
            horde.spawn(grunt, [8.0 * rng.f32(), (side - 1) as f32 * rng.f32()])?;
        }
        horde.step(DT, &mut Report::default())?;
        Ok(Self { horde, report: Report::default(), plot, built: VecDeque::new(), rng })
    }

    fn tick(&mut self, tick: usize) -> Result<()> {
        if tick.is_multiple_of(TICKS_PER_WALL) {
            self.move_a_wall();
        }
        self.horde.step(DT, &mut self.report)?;
        for strike in self.report.strikes() {
            let health = self.horde.health(strike.target())?;
            self.horde.set_health(strike.target(), health - strike.damage())?;
        }
        Ok(())
    }

    fn move_a_wall(&mut self) {
        let Bounds { min, max } = self.plot;
        loop {
            let cell = Cell::new(self.rng.i32(min.x..=max.x), self.rng.i32(min.y..=max.y));
            if let Ok(wall) = self.horde.add_structure(Structure::new([cell], WALL_HEALTH)) {
                self.built.push_front(wall);
                break;
            }
        }
        for oldest in self.built.drain(WALLS_KEPT.min(self.built.len())..) {
            // The horde may have broken it already.
            self.horde.remove_structure(oldest).ok();
        }
    }
}
