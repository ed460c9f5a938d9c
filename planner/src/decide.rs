//! One unit's decision, read from its class's field in constant time.

use breachwork_fields::IMPASSABLE;
use breachwork_nav::{Bounds, Cell, Direction, Grid, STRAIGHT_COST};

use crate::attacker::distance_squared;
use crate::capacity::face_toward;
use crate::class::CROWD;
use crate::plan::{Survey, descend};
use crate::prices::nearest_cell;
use crate::refresh::Situation;
use crate::siege_cost::SiegeCost;
use crate::{ClassId, Planner, Prize, StructureId};

/// A unit joins a crew when its structure is this many steps beyond its reach.
const LOOK_AHEAD_STEPS: usize = 2;

/// A unit that asks what to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    pub(crate) class: ClassId,
    pub(crate) point: [f32; 2],
    lane: u32,
    pub(crate) commitment: Option<StructureId>,
}

impl Walker {
    /// A unit of this class, whose centre is at `point`, in cells.
    #[inline]
    pub fn new(class: ClassId, point: impl Into<[f32; 2]>) -> Self {
        Self { class, point: point.into(), lane: 0, commitment: None }
    }

    /// A number that stays with the unit, such as its id. It picks its front when a wave is spread.
    #[inline]
    #[must_use]
    pub fn with_lane(self, lane: u32) -> Self {
        Self { lane, ..self }
    }

    /// The structure that it has begun to break, which hysteresis holds it to.
    #[inline]
    #[must_use]
    pub fn with_commitment(self, commitment: Option<StructureId>) -> Self {
        Self { commitment, ..self }
    }
}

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
    /// Wait a moment: its field is still being worked out.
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

    /// What is in a ranged unit's own line of fire, when it has come to the one that the field chose
    /// and others want that too. A line may be open from a single point, which they cannot share.
    fn own_line(&self, view: &View, walker: &Walker, chosen: StructureId) -> Option<StructureId> {
        let Survey { field, costs, marks, .. } = view.survey;
        let can_strike = |id| costs.attacker.aim(costs.grid, walker.point, id, 0.0).is_some();
        if costs.attacker.is_melee() || self.crews.on(chosen).assigned < 2 || can_strike(chosen) {
            return None;
        }
        let near = LOOK_AHEAD_STEPS + costs.attacker.mover.width() as usize;
        let end =
            descend(field, view.cell).take(near).find(|&cell| field.direction(cell).is_none())?;
        let blocker =
            costs.first_blocker_from(&costs.ending(marks, end)?, view.cell, walker.point)?;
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

    #[inline]
    pub(crate) fn view<'a>(&'a self, grid: &'a Grid, walker: &Walker) -> Option<View<'a>> {
        self.check_grid(grid).ok()?;
        let class = self.classes.get(walker.class).ok()?;
        let under =
            Some(Cell::containing(walker.point)).filter(|&cell| grid.index(cell).is_some())?;
        let index = class.field_for(grid, under, walker.lane, &self.config.teamwork)?;
        let (attacker, field) = (&class.attacker, &class.fields[index]);
        let cell = attacker.footing(grid, walker.point)?;
        let Self { config, base, crews, queues, grudges, snags, clock, .. } = self;
        let now = Situation { grid, base, config, crews, queues, grudges, snags, clock: *clock };
        let survey = Survey {
            field: &field.field,
            costs: SiegeCost { grid, attacker, steps: class.steps.as_ref(), prices: &field.live },
            pricer: now
                .pricer(attacker, class.help(index, &config.teamwork).given(walker.commitment)),
            marks: &class.marks,
        };
        Some(View { survey, cell, is_flank: index > CROWD, is_settled: field.is_settled() })
    }
}

/// A unit's square, and the field that it reads there.
pub(crate) struct View<'a> {
    pub(crate) survey: Survey<'a>,
    pub(crate) cell: Cell,
    pub(crate) is_flank: bool,
    is_settled: bool,
}

impl View<'_> {
    fn look_ahead(&self) -> Decision {
        let Survey { field, costs, marks, .. } = self.survey;
        if marks.is_empty() {
            return Decision::NoGoal;
        }
        if field.cost(self.cell).is_none() {
            return if self.is_settled { Decision::NoWay } else { Decision::Wait };
        }
        let range = (costs.attacker.reach - costs.attacker.radius) as usize;
        for (steps, cell) in
            descend(field, self.cell).take(LOOK_AHEAD_STEPS + range + 1).enumerate()
        {
            let decision = match field.direction(cell) {
                Some(onward) if costs.is_free(cell, onward) => continue,
                Some(onward) => self.breach(cell, onward),
                None => self.ending(cell),
            };
            // The field is out of date here. It may well be mended before the unit gets this far.
            return decision.unwrap_or(if steps == 0 { Decision::Wait } else { Decision::Walk });
        }
        Decision::Walk
    }

    fn breach(&self, cell: Cell, onward: Direction) -> Option<Decision> {
        self.breakable(StructureId(self.survey.costs.first_break(cell, onward)?))
    }

    fn ending(&self, cell: Cell) -> Option<Decision> {
        let ending = self.survey.costs.ending(self.survey.marks, cell)?;
        let first = self.survey.costs.first_blocker(&ending).map(StructureId);
        first.map_or(Some(Decision::Strike(ending.mark.prize)), |id| self.breakable(id))
    }

    fn breakable(&self, id: StructureId) -> Option<Decision> {
        let Survey { costs, pricer, .. } = self.survey;
        let priced = costs.prices.least(id.index()) != IMPASSABLE;
        pricer
            .base
            .get(id)
            .filter(|it| priced && it.health.is_finite())
            .map(|_| Decision::Break(id))
    }

    /// The rest of a break, as things stand now, and the field behind it.
    fn cost_through(&self, id: StructureId, point: [f32; 2]) -> Option<u32> {
        let Survey { field, costs, pricer, .. } = self.survey;
        pricer.base.get(id)?;
        let struck = costs.attacker.aim(costs.grid, point, id, LOOK_AHEAD_STEPS as f32)?;
        let price = pricer.prices(id.index())[face_toward(struck, point)];
        let inside = self.square_over(struck);
        let cells = distance_squared(self.cell.centre(), inside.centre()).sqrt();
        let walk = (cells * STRAIGHT_COST as f32) as u32;
        // A break that would bring the unit no nearer is invalid, however little of it is left.
        let behind = field.cost(inside).filter(|&behind| Some(behind) < field.cost(self.cell))?;
        (price != IMPASSABLE).then_some(price.saturating_add(walk).saturating_add(behind))
    }

    /// The nearest square that covers a cell.
    pub(crate) fn square_over(&self, cell: Cell) -> Cell {
        let rest = self.survey.costs.attacker.mover.width() as i32 - 1;
        nearest_cell(Bounds::new(cell.offset(-rest, -rest), cell), self.cell)
    }
}
