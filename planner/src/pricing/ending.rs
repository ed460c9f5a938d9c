//! Where a plan may end: the squares from which a prize can be struck.

use breachwork_fields::{Goal, IMPASSABLE};
use breachwork_nav::{Bounds, Cell, Direction, ObstacleId, Occupant};

use super::capacity::face_toward;
use super::siege_cost::SiegeCost;
use crate::Prize;
use crate::base::geometry::nearest_cell;
use crate::base::goal::Mark;
use crate::base::line_of_fire::{Crossed, Line, Marksman};
use crate::base::prizes::Prizes;

/// Striking one prize from one square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ending {
    pub(crate) mark: Mark,
    cell: Cell,
    /// `None` where the square touches the prize.
    line: Option<Line>,
    /// For the fire taken while striking the prize, and for a prize that is kept in repair.
    pub(crate) toll: u32,
}

impl Ending {
    pub(crate) fn cost(&self) -> u32 {
        let line = self.line.map_or(0, |line| line.cost);
        self.mark.handicap.saturating_add(line).saturating_add(self.toll).min(IMPASSABLE - 1)
    }
}

impl Mark {
    fn obstacle(&self) -> Option<ObstacleId> {
        match self.prize {
            Prize::Structure(id) => Some(id.0),
            Prize::Quarry(_) | Prize::Place(_) | Prize::InReachOf(_) => None,
        }
    }
}

impl SiegeCost<'_> {
    /// Holds every square from which the mark might be struck, and all on their lines of fire.
    pub(crate) fn ground_of(&self, mark: &Mark) -> Bounds {
        mark.bounds.grown(self.attacker.ground_cells())
    }

    /// Each ending on the map, at the price of opening its line of fire.
    pub(crate) fn goals(&self, prizes: Prizes) -> impl Iterator<Item = Goal> {
        prizes.near(self.grid.bounds()).flat_map(move |mark| {
            let cells = self.ground_of(&mark).intersection(self.grid.bounds()).cells();
            cells.filter_map(move |cell| {
                let ending = self.tolled_ending(&mark, prizes, cell, &Crossed::default())?;
                Some(Goal::new(cell, ending.cost()))
            })
        })
    }

    /// The cheapest ending at this square.
    pub(crate) fn ending(&self, prizes: Prizes, cell: Cell) -> Option<Ending> {
        let mut best: Option<Ending> = None;
        for mark in prizes.near(cell.into()) {
            if best.is_none_or(|best| best.cost() > mark.handicap) {
                let ending = self.tolled_ending(&mark, prizes, cell, &Crossed::default());
                best = best.into_iter().chain(ending).min_by_key(Ending::cost);
            }
        }
        best
    }

    /// Calls `blocker` with each obstacle on the ending's line of fire, nearest first.
    pub(crate) fn blockers(&self, ending: &Ending, blocker: impl FnMut(ObstacleId, Cell)) {
        if let Some(line) = ending.line {
            self.marksman(&ending.mark, ending.cell).blockers(line, blocker);
        }
    }

    /// The nearest of them.
    pub(crate) fn first_blocker(&self, ending: &Ending) -> Option<ObstacleId> {
        let mut first = None;
        self.blockers(ending, |id, _| first = first.or(Some(id)));
        first
    }

    pub(super) fn tolled_ending(
        &self,
        mark: &Mark,
        all: Prizes,
        cell: Cell,
        crossed: &Crossed,
    ) -> Option<Ending> {
        let ending = self.ending_on(mark, cell, crossed)?;
        let Some(id) = mark.obstacle() else { return Some(ending) };
        let face = face_toward(nearest_cell(mark.bounds, cell), self.attacker.mover.centre(cell));
        // With no other prize to turn to, futility would only make every plan look longer.
        let futility = if all.marks.len() > 1 { self.prices.stay(id.index()).futility } else { 0 };
        Some(Ending { toll: self.standing_toll(cell, id, face) + futility, ..ending })
    }

    fn ending_on(&self, mark: &Mark, cell: Cell, crossed: &Crossed) -> Option<Ending> {
        let (grid, mover) = (self.grid, self.attacker.mover);
        let target = mark.obstacle().map(Occupant::Obstacle);
        let is_prize =
            |cell| target.map_or(mark.bounds.contains(cell), |it| grid.occupant(cell) == it);
        let barred = |cell| grid.bars(mover, cell) || target.is_some() && is_prize(cell);
        if !self.attacker.profile.flying && mover.square(cell).cells().any(barred) {
            return None;
        }
        let touches = |&side: &Direction| mover.swept(cell, side).any(is_prize);
        if Direction::STRAIGHT.iter().any(touches) || mover.square(cell).cells().any(is_prize) {
            return Some(Ending { mark: *mark, cell, line: None, toll: 0 });
        }
        if self.attacker.is_melee() || matches!(mark.prize, Prize::Place(_)) {
            return None;
        }
        let marksman = Marksman { crossed: Some(crossed), ..self.marksman(mark, cell) };
        let line = marksman.best_line(mark.bounds, self.attacker.reach)?;
        marksman.can_open(line).then_some(Ending { mark: *mark, cell, line: Some(line), toll: 0 })
    }

    /// The first obstacle on the cheapest line to the ending's prize from a point of another square.
    pub(crate) fn first_blocker_from(
        &self,
        ending: &Ending,
        cell: Cell,
        point: [f32; 2],
    ) -> Option<ObstacleId> {
        let marksman = Marksman { from: point, ..self.marksman(&ending.mark, cell) };
        let mut first = None;
        let line = marksman.best_line(ending.mark.bounds, self.attacker.reach)?;
        marksman.blockers(line, |id, _| first = first.or(Some(id)));
        first
    }

    fn marksman(&self, mark: &Mark, cell: Cell) -> Marksman<'_, impl Fn(ObstacleId, Cell) -> u32> {
        let (grid, mover) = (self.grid, self.attacker.mover);
        // What the square overlaps was broken on the way in. All else costs at least something,
        // so that even a unit with no reluctance knows that it is in the way.
        let price = move |id: ObstacleId, met: Cell| {
            let broken =
                mover.square(cell).cells().any(|it| grid.occupant(it) == Occupant::Obstacle(id));
            let face = face_toward(met, mover.centre(cell));
            if broken {
                0
            } else {
                self.prices.of(id.index())[face]
                    .saturating_add(self.standing_toll(cell, id, face))
                    .max(1)
            }
        };
        Marksman {
            grid,
            attacker: self.attacker,
            from: mover.centre(cell),
            target: mark.obstacle(),
            price,
            crossed: None,
        }
    }
}
