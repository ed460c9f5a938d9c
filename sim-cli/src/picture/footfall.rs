//! A whole siege in one picture: where the attackers trod, what fell, and who is left.

use breachwork_agents::Cell;

use super::canvas::Canvas;
use super::palette;
use crate::Result;
use crate::siege::{Siege, is_guard};

/// The longer side of a still picture, at most.
pub(super) const STILL_PIXELS: u32 = 1200;

/// Often enough that a unit of ordinary speed marks every cell that it crosses.
const SAMPLES_A_SECOND: u32 = 10;

#[derive(Debug)]
pub(crate) struct Footfall {
    /// For each cell, how often an attacker was seen in it.
    visits: Vec<u32>,
}

impl Footfall {
    pub(crate) fn new(siege: &Siege) -> Self {
        let level = &siege.scenario.level;
        Self { visits: vec![0; (level.width() * level.height()) as usize] }
    }

    pub(crate) fn add(&mut self, siege: &Siege) {
        if !siege.ticks().is_multiple_of(siege.scenario.tick_rate.div_ceil(SAMPLES_A_SECOND).into())
        {
            return;
        }
        let attackers =
            siege.horde().units().filter(|&unit| !is_guard(unit) && unit.passage().is_none());
        let grid = siege.horde().grid();
        for index in attackers.filter_map(|unit| grid.index(Cell::containing(unit.point()))) {
            self.visits[index] = self.visits[index].saturating_add(1);
        }
    }

    pub(crate) fn png(&self, siege: &Siege) -> Result<Vec<u8>> {
        let level = &siege.scenario.level;
        let mut canvas = Canvas::new(level, STILL_PIXELS)?;
        // By roots, or the queue at a wall would make every road look empty.
        let weight = |visits: u32| libm::cbrtf(visits as f32);
        let most = weight(self.visits.iter().copied().max().unwrap_or(0));
        for (cell, &visits) in level.bounds().cells().zip(&self.visits).filter(|it| *it.1 > 0) {
            let colour =
                palette::mix(palette::FLOOR, palette::SKY, 0.05 + 0.7 * weight(visits) / most);
            canvas.fill_square(canvas.square_of(cell), colour);
        }
        canvas.structures(siege.horde(), level);
        canvas.units(siege);
        canvas.rubble(siege);
        canvas.clock(siege);
        canvas.png()
    }
}
