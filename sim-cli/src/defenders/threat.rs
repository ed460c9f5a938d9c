//! The attacker that a player would watch.

use breachwork_agents::{Action, Cell, Plan, Question, Unit};

use super::Player;
use super::player::cells_between;
use crate::siege::is_guard;

/// How many attackers' plans are read at one look.
const WATCHED: usize = 16;

/// The watched attacker that will reach a core first.
#[derive(Clone, Debug)]
pub(super) struct Threat {
    pub(super) plan: Plan,
    pub(super) cell: Cell,
    pub(super) is_striking: bool,
    /// Its way, for asking what a move would do to it.
    pub(super) question: Question,
}

impl Threat {
    /// The squares that it will walk before it has to break anything.
    pub(super) fn open_stretch(&self) -> &[Cell] {
        let Plan { legs, cells, .. } = &self.plan;
        let end = match legs.first() {
            Some(leg) if leg.action == Action::Walk => cells.iter().position(|&it| it == leg.cell),
            _ => None,
        };
        &cells[..end.map_or(0, |end| end + 1)]
    }
}

impl Player<'_> {
    pub(super) fn threat(&mut self) -> Option<Threat> {
        let siege = self.siege();
        let stride = (siege.attackers() as usize).div_ceil(WATCHED).max(1);
        let plans = self.walkers().step_by(stride).filter_map(|unit| Some((unit, unit.plan()?)));
        let (unit, plan) = plans.min_by(|a, b| a.1.eta.total_cmp(&b.1.eta))?;
        let cell = *plan.cells.first()?;
        let has_crews = siege.horde().config().planner.teamwork.crews;
        let question = (siege.stage.question(siege.profile(unit.profile()), cell, None))
            .with_goal(unit.goal())
            .with_crew(if has_crews { siege.attackers().max(1) } else { 1 });
        let is_striking = unit.striking().is_some();
        self.charge((plan.cells.len() * WATCHED.min(siege.attackers() as usize)) as u64 / 4);
        Some(Threat { plan, cell, is_striking, question })
    }

    /// The least time in which an attacker could come too near to a cell for it to be built on.
    pub(super) fn seconds_to_spare(&self, cell: Cell) -> f32 {
        let (siege, cell_size) = (self.siege(), self.grid().cell_size());
        let seconds = self.walkers().map(|unit| {
            let stats = &siege.profile(unit.profile()).stats;
            let cells = cells_between(unit, cell) - self.limits().clearance;
            (cells * cell_size - stats.radius) / stats.speed
        });
        seconds.fold(f32::INFINITY, f32::min)
    }

    /// Up to `count` of the pieces, evenly spread from the nearest to `cell` to the farthest.
    pub(super) fn pieces_spread_from(&mut self, cell: Cell, count: usize) -> Vec<Cell> {
        let mut pieces: Vec<Cell> = self.pieces().collect();
        self.charge(pieces.len() as u64);
        pieces.sort_unstable_by_key(|&piece| (distance_squared(piece, cell), piece));
        spread(&pieces, count)
    }

    /// The attackers that walls stop.
    pub(super) fn walkers(&self) -> impl Iterator<Item = Unit<'_>> {
        let walks = |unit: Unit| !self.siege().profile(unit.profile()).stats.flying;
        self.siege().horde().units().filter(move |&unit| !is_guard(unit) && walks(unit))
    }
}

pub(super) fn distance_squared(a: Cell, b: Cell) -> i32 {
    (a.x - b.x).pow(2) + (a.y - b.y).pow(2)
}

/// Up to `count` of the cells at even steps, with the first and the last.
pub(super) fn spread(cells: &[Cell], count: usize) -> Vec<Cell> {
    let count = count.min(cells.len());
    (0..count).map(|rank| cells[rank * (cells.len() - 1) / (count - 1).max(1)]).collect()
}
