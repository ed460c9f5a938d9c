//! A way to the goal, timed leg by leg.

use breachwork_fields::{IMPASSABLE, StepCost};
use breachwork_nav::{Cell, Crossing, Direction, LinkId, ObstacleId};

use crate::base::geometry::nearest_cell;
use crate::base::goal::AFTER_RAIDS;
use crate::pricing::capacity::{face_against, face_toward};
use crate::pricing::survey::Survey;
use crate::{Prize, Standing, StructureId};

/// What a leg is spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Walking, or flying.
    Walk,
    /// Breaking one structure.
    #[non_exhaustive]
    Break {
        /// Which.
        structure: StructureId,
        /// How many are counted on to strike it.
        crew: u32,
        /// How many fit.
        capacity: u32,
    },
    /// Waiting for the player to lift an unbreakable block, as has happened there before.
    Wait,
    /// Going over a link.
    Link(LinkId),
}

/// One part of a plan.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// What it is spent on.
    pub action: Action,
    /// Where a walk or a link ends, or the cell that a break strikes.
    pub cell: Cell,
    /// Its true time.
    pub seconds: f32,
}

/// A way to the goal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The seconds until the prize is in reach: the sum of the legs, with repair as far as it is
    /// known. Reluctance, grudges, queues and caution steer the choice of a plan, but are not in here.
    pub eta: f32,
    /// The walks and breaks, in order.
    pub legs: Vec<Leg>,
    /// Every square that the body stands on, from the first to the last. Each is beside the one
    /// before, unless a link joins them.
    pub cells: Vec<Cell>,
    /// What it ends with striking.
    pub prize: Prize,
    /// The seconds that queues, towers' fire, ways that get shut and spreading out weigh against it.
    pub toll_seconds: f32,
}

impl Plan {
    /// The structures that it breaks, in order.
    pub fn breaks(&self) -> impl Iterator<Item = StructureId> {
        self.legs.iter().filter_map(|leg| match leg.action {
            Action::Break { structure, .. } => Some(structure),
            Action::Walk | Action::Wait | Action::Link(_) => None,
        })
    }

    /// Whether it breaks nothing.
    pub fn is_open(&self) -> bool {
        self.breaks().next().is_none()
    }
}

impl Survey<'_> {
    pub(crate) fn plan_from(&self, start: Cell) -> Option<Plan> {
        self.plan_along(self.field.cells_from(self.costs, start).collect())
    }

    /// Times a way afresh, with health as it is now and each structure counted once.
    pub(crate) fn plan_along(&self, cells: Vec<Cell>) -> Option<Plan> {
        self.plan_after(None, cells)
    }

    /// The same for a unit that first breaks a structure from where it stands.
    pub(crate) fn plan_after(&self, first: Option<&Standing>, cells: Vec<Cell>) -> Option<Plan> {
        let end = *cells.last()?;
        let ending = self.costs.ending(self.prizes, end)?;
        let mut tally = Tally { survey: self, legs: Vec::new(), walked: 0, tolls: 0, valid: true };
        if let Some(standing) = first {
            let faces = self.pricer.breaking(standing)?;
            let face = (0..4).min_by(|&a, &b| faces[a].seconds.total_cmp(&faces[b].seconds))?;
            tally.strike(cells[0], standing.id.0, nearest_cell(standing.bounds, cells[0]), face);
        }
        for pair in cells.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let direction = Direction::ALL.into_iter().find(|&it| from.step(it) == to);
            if let Some(crossing) = self.link_between(from, to, direction) {
                tally.cross(crossing);
                continue;
            }
            let direction = direction?;
            if !self.costs.is_free(from, direction) {
                let body = self.costs.attacker.mover.square(from);
                let strike = |id, cell| tally.strike(from, id, cell, face_against(cell, body));
                let possible = self.costs.breaks(from, direction, strike);
                tally.valid &= possible;
            }
            tally.walked += u64::from(self.costs.travel(from, direction));
            tally.tolls += u64::from(self.costs.tolls(to)[usize::from(direction.is_diagonal())]);
        }
        let centre = self.costs.attacker.mover.centre(end);
        self.costs
            .blockers(&ending, |id, cell| tally.strike(end, id, cell, face_toward(cell, centre)));
        tally.end_walk(end);
        tally.valid.then(|| Plan {
            eta: tally.legs.iter().fold(0.0, |sum, leg| sum + leg.seconds).min(f32::MAX),
            legs: tally.legs,
            cells,
            prize: ending.mark.prize,
            toll_seconds: (tally.tolls + u64::from(ending.toll % AFTER_RAIDS)) as f32
                / self.costs.attacker.cost_per_second(),
        })
    }

    /// The best link from one square to another, unless the step in this direction is as good.
    fn link_between(&self, from: Cell, to: Cell, step: Option<Direction>) -> Option<Crossing> {
        let (crossing, cost) = self.costs.links()?.best_between(from, to)?;
        (cost < step.map_or(IMPASSABLE, |it| self.costs.step(from, it))).then_some(crossing)
    }
}

struct Tally<'a> {
    survey: &'a Survey<'a>,
    legs: Vec<Leg>,
    walked: u64,
    tolls: u64,
    valid: bool,
}

impl Tally<'_> {
    fn end_walk(&mut self, cell: Cell) {
        if self.walked > 0 {
            let seconds = self.walked as f32 / self.survey.costs.attacker.cost_per_second();
            self.legs.push(Leg { action: Action::Walk, cell, seconds });
            self.walked = 0;
        }
    }

    fn cross(&mut self, Crossing { link, from, to, seconds, .. }: Crossing) {
        self.end_walk(from);
        self.tolls += self.survey.costs.links().map_or(0, |links| u64::from(links.toll(link)));
        self.legs.push(Leg { action: Action::Link(link), cell: to, seconds });
    }

    fn strike(&mut self, from: Cell, id: ObstacleId, cell: Cell, face: usize) {
        let (id, pricer) = (StructureId(id), &self.survey.pricer);
        let breaks_it =
            |leg: &Leg| matches!(leg.action, Action::Break { structure, .. } if structure == id);
        if self.legs.iter().any(breaks_it) {
            return;
        }
        let standing = pricer.base.get(id);
        if let Some(seconds) = standing.and_then(|it| pricer.wait_seconds(it)) {
            self.end_walk(from);
            return self.legs.push(Leg { action: Action::Wait, cell, seconds });
        }
        let faces = standing.and_then(|standing| pricer.breaking(standing));
        let Some(faces) = faces.filter(|faces| faces[face].seconds.is_finite()) else {
            self.valid = false;
            return;
        };
        self.end_walk(from);
        self.tolls += u64::from(self.survey.costs.standing_toll(from, id.0, face));
        let action =
            Action::Break { structure: id, crew: faces[face].crew, capacity: faces[face].slots };
        self.legs.push(Leg { action, cell, seconds: faces[face].seconds });
    }
}
