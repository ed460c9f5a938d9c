//! One unit's decision, read from its class's field in constant time.

use breachwork_fields::IMPASSABLE;
use breachwork_nav::{Cell, Direction, Grid, STRAIGHT_COST};

use super::view::View;
use crate::base::geometry::distance_squared;
use crate::pricing::capacity::face_toward;
use crate::pricing::survey::{Survey, descend};
use crate::{Planner, Prize, StructureId, Walker};

/// A unit joins a crew when its structure is this many steps beyond its reach.
const LOOK_AHEAD_STEPS: usize = 2;

/// What a unit should do now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// Follow its [`Course`](crate::Course).
    Walk,
    /// Break this structure, which is in reach or nearly.
    Break(StructureId),
    /// Strike its prize, which is in reach or nearly.
    Strike(Prize),
    /// Wait a moment: its field is still being worked out, or a block is likely to be lifted.
    Wait,
    /// There is no way, even by breaking.
    NoWay,
    /// There is nothing left to go for.
    NoGoal,
}

impl Planner {
    /// What the unit should do now.
    pub fn decide(&self, grid: &Grid, walker: &Walker) -> Decision {
        let Some(view) = self.view(grid, walker) else {
            let class = self.classes.get(walker.class).ok();
            let has_room = class.and_then(|it| it.attacker.footing(grid, walker.point)).is_some();
            return if has_room { Decision::Wait } else { Decision::NoWay };
        };
        match self.weigh_commitment(&view, walker) {
            Decision::Break(id) => {
                let own_line = self.own_line(&view, walker, id);
                Decision::Break(own_line.unwrap_or_else(|| self.pooled(&view, walker, id)))
            }
            decision => decision,
        }
    }

    /// For a ranged unit that cannot strike the field's choice because comrades have the spot to
    /// fire at it from: the first structure on its own line to the prize.
    fn own_line(&self, view: &View, walker: &Walker, chosen: StructureId) -> Option<StructureId> {
        let Survey { field, costs, prizes, .. } = view.survey;
        let can_strike = |id| costs.attacker.aim(costs.grid, walker.point, id, 0.0).is_some();
        if costs.attacker.is_melee() || self.crews.on(chosen).assigned < 2 || can_strike(chosen) {
            return None;
        }
        let near = LOOK_AHEAD_STEPS + costs.attacker.mover.width() as usize;
        let end =
            descend(field, view.cell).take(near).find(|&cell| field.direction(cell).is_none())?;
        let blocker =
            costs.first_blocker_from(&costs.ending(prizes, end)?, view.cell, walker.point)?;
        Some(StructureId(blocker)).filter(|&id| can_strike(id))
    }

    /// What the field says, unless that is not enough better than the break already begun.
    fn weigh_commitment(&self, view: &View, walker: &Walker) -> Decision {
        let fresh = view.look_ahead();
        let Some(id) = walker.commitment.filter(|&id| fresh != Decision::Break(id)) else {
            return fresh;
        };
        let seconds = |cost: u32| view.survey.costs.attacker.seconds(cost);
        // Where ways keep being shut, another is likely to cost as much again as they have so far.
        let distrust =
            self.base.get(id).map_or(0.0, |standing| view.survey.pricer.grudge(standing));
        let challenger = view.survey.field.cost(view.cell).map(|cost| seconds(cost) + distrust);
        match challenger.zip(view.cost_through(id, walker.point).map(seconds)) {
            Some((challenger, current)) if !self.config.hysteresis.favours(challenger, current) => {
                Decision::Break(id)
            }
            _ => fresh,
        }
    }

    /// What the unit's field makes of the rest of its way, in seconds. Unlike an ETA, this has
    /// reluctance, grudges and queues in it.
    pub fn cost_seconds(&self, grid: &Grid, walker: &Walker) -> Option<f32> {
        let View { survey, cell, .. } = self.view(grid, walker)?;
        Some(survey.costs.attacker.seconds(survey.field.cost(cell)?))
    }
}

impl View<'_> {
    fn look_ahead(&self) -> Decision {
        let Survey { field, costs, prizes, .. } = self.survey;
        if prizes.marks.len() == 0 {
            return Decision::NoGoal;
        }
        if field.cost(self.cell).is_none() {
            return if self.field.rules_out(self.cell) { Decision::NoWay } else { Decision::Wait };
        }
        let range = (costs.attacker.reach - costs.attacker.radius) as usize;
        for (steps, cell) in
            descend(field, self.cell).take(LOOK_AHEAD_STEPS + range + 1).enumerate()
        {
            let decision = match field.direction(cell) {
                Some(onward) if costs.is_free(cell, onward) => continue,
                Some(onward) => self.breach(cell, onward),
                None if field.crossing(&costs, cell).is_some() => break,
                None => self.ending(cell),
            };
            // A unit strikes as soon as it is in reach, which may be short of a safer spot.
            let is_exposed = |earlier| costs.prices.fire(earlier) > costs.prices.fire(cell);
            if costs.prices.fears_fire() && descend(field, self.cell).take(steps).any(is_exposed) {
                return Decision::Walk;
            }
            // The field is out of date here, or leads through a block that should soon be lifted.
            // Either may have changed before the unit gets this far.
            return decision.unwrap_or(if steps == 0 { Decision::Wait } else { Decision::Walk });
        }
        Decision::Walk
    }

    fn breach(&self, cell: Cell, onward: Direction) -> Option<Decision> {
        self.breakable(StructureId(self.survey.costs.first_break(cell, onward)?))
    }

    fn ending(&self, cell: Cell) -> Option<Decision> {
        let ending = self.survey.costs.ending(self.survey.prizes, cell)?;
        let first = self.survey.costs.first_blocker(&ending).map(StructureId);
        first.map_or(Some(Decision::Strike(ending.mark.prize)), |id| self.breakable(id))
    }

    fn breakable(&self, id: StructureId) -> Option<Decision> {
        let Survey { costs, pricer, .. } = self.survey;
        let priced = !self.is_rough && costs.prices.least(id.index()) != IMPASSABLE;
        pricer
            .base
            .get(id)
            .filter(|it| priced && it.health.is_finite())
            .map(|_| Decision::Break(id))
    }

    /// The rest of a break, as things stand now, and the field behind it.
    fn cost_through(&self, id: StructureId, point: [f32; 2]) -> Option<u32> {
        let Survey { field, costs, pricer, .. } = self.survey;
        pricer.base.get(id).filter(|it| it.health.is_finite())?;
        let struck = costs.attacker.aim(costs.grid, point, id, LOOK_AHEAD_STEPS as f32)?;
        if costs.grid.is_open(struck, costs.attacker.mover.doors()) {
            return None;
        }
        let face = face_toward(struck, point);
        let price = pricer.prices(id.index())[face]
            .saturating_add(costs.standing_toll(self.cell, id.0, face));
        let inside = self.square_over(struck);
        let cells = distance_squared(self.cell.centre(), inside.centre()).sqrt();
        let walk = (cells * STRAIGHT_COST as f32) as u32;
        // Drop a break that would bring the unit no nearer, however little of it is left.
        let behind = field.cost(inside).filter(|&behind| Some(behind) < field.cost(self.cell))?;
        (price != IMPASSABLE).then_some(price.saturating_add(walk).saturating_add(behind))
    }
}
