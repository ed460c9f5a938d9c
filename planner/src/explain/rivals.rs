//! The plans that lost: the open way, and the next best fronts.

use std::collections::BTreeMap;

use breachwork_fields::{CostField, IMPASSABLE, StepCost};
use breachwork_nav::{Bounds, Cell, Direction};

use super::setback::has_own_setback;
use crate::pricing::backward::Backward;
use crate::pricing::prices::Prices;
use crate::pricing::siege_cost::SiegeCost;
use crate::pricing::survey::Survey;
use crate::{Plan, Prize, Standing, StructureId};

const MOST_FRONTS: usize = 3;

/// How many cells a rival is pushed straight into a wall, in search of the far side.
const MOST_DEPTH: usize = 16;

/// The best way that begins by breaking one structure.
#[derive(Clone, Copy)]
struct Entry {
    cost: u64,
    from: Cell,
    /// The straight steps that it takes before it follows the field. `None` if it opens a line
    /// of fire from where it stands.
    push: Option<(Direction, usize)>,
}

/// Every way to begin from one square: a field of open ground that leads back to it.
pub(crate) struct Openings<'a> {
    survey: Survey<'a>,
    way_back: &'a CostField,
    entries: BTreeMap<StructureId, Entry>,
}

impl<'a> Openings<'a> {
    pub(crate) fn new(survey: Survey<'a>, start: Cell, way_back: &'a mut CostField) -> Self {
        way_back
            .rebuild(&Backward(SiegeCost { prices: &Prices::default(), ..survey.costs }), [start]);
        let mut openings = Self { survey, way_back, entries: BTreeMap::new() };
        survey.pricer.base.iter().for_each(|standing| openings.find_entries(standing));
        openings.find_lines_of_fire();
        openings
    }

    /// The open way and the best few fronts, other than `chosen`, quickest first.
    pub(crate) fn rivals(&self, chosen: &Plan) -> Vec<Plan> {
        let taken = chosen.breaks().next();
        let mut fronts: Vec<_> = self.entries.iter().map(|(&id, entry)| (entry.cost, id)).collect();
        // A front that was given up for what happened there is the one that a designer asks about.
        let is_given_up = |id| Some(id) != taken && has_own_setback(&self.survey, id);
        fronts.retain(|&rank| {
            is_given_up(rank.1)
                || self.same_front(rank.1).all(|other| {
                    Some(other) != taken
                        && self.entries.get(&other).is_none_or(|it| rank <= (it.cost, other))
                })
        });
        fronts.sort_by_cached_key(|&(cost, id)| (!is_given_up(id), cost, id));
        let plans = fronts.iter().filter_map(|&(_, id)| self.through(id));
        // Nobody can break through the prize itself, to a place from which to strike it.
        let plans = plans.filter(|plan| plan.breaks().all(|id| plan.prize != Prize::Structure(id)));
        let mut rivals: Vec<Plan> = plans.take(MOST_FRONTS).collect();
        rivals.extend(taken.and_then(|_| self.open_way()));
        rivals.sort_by(|a, b| a.eta.total_cmp(&b.eta));
        rivals
    }

    /// The best plan that breaks this structure first.
    pub(crate) fn through(&self, id: StructureId) -> Option<Plan> {
        let Entry { from, push, .. } = *self.entries.get(&id)?;
        let mut cells = self.way_to(from);
        if let Some((direction, depth)) = push {
            cells.extend(straight(from, direction).skip(1).take(depth - 1));
            let inside = straight(from, direction).nth(depth)?;
            cells.extend(self.survey.field.cells_from(self.survey.costs, inside));
        }
        self.survey.plan_along(cells)
    }

    pub(crate) fn open_way(&self) -> Option<Plan> {
        let costs = SiegeCost { prices: &Prices::default(), ..self.survey.costs };
        let ends = costs.goals(self.survey.prizes);
        let reached =
            ends.filter_map(|end| Some((self.walk_to(end.cell)? + u64::from(end.cost), end.cell)));
        self.survey.plan_along(self.way_to(reached.min()?.1))
    }

    fn way_to(&self, cell: Cell) -> Vec<Cell> {
        let costs = SiegeCost { prices: &Prices::default(), ..self.survey.costs };
        let mut cells: Vec<Cell> =
            self.way_back.layer().cells_from(Backward(costs), cell).collect();
        cells.reverse();
        cells
    }

    fn walk_to(&self, cell: Cell) -> Option<u64> {
        let cost = self.way_back.cost(cell)?;
        self.survey.costs.attacker.fits(self.survey.costs.grid, cell).then_some(u64::from(cost))
    }

    /// The structure, and those that touch it and are just as strong.
    fn same_front(&self, id: StructureId) -> impl Iterator<Item = StructureId> {
        let (grid, base) = (self.survey.costs.grid, self.survey.pricer.base);
        let health = base.get(id).map(|standing| standing.health);
        let cells = grid.obstacle(id.0).map_or(&[][..], |obstacle| obstacle.cells());
        let around = cells.iter().flat_map(|&cell| Bounds::from(cell).grown(1).cells());
        let touching = around.filter_map(move |cell| base.at(grid, cell));
        touching.filter(move |other| Some(other.health) == health).map(|other| other.id)
    }

    fn find_entries(&mut self, standing: &Standing) {
        let costs = self.survey.costs;
        let width = costs.attacker.mover.width() as i32;
        let cells = costs.grid.obstacle(standing.id.0).map_or(&[][..], |obstacle| obstacle.cells());
        for from in cells.iter().flat_map(|&cell| Bounds::from(cell).grown(width).cells()) {
            for direction in Direction::STRAIGHT {
                if costs.first_break(from, direction) == Some(standing.id.0)
                    && let Some(entry) = self.entry(from, direction)
                {
                    self.offer(standing.id, entry);
                }
            }
        }
    }

    fn find_lines_of_fire(&mut self) {
        let Survey { costs, prizes, .. } = self.survey;
        for end in costs.goals(prizes) {
            let Some(walked) = self.walk_to(end.cell) else { continue };
            if let Some(id) = costs.ending(prizes, end.cell).and_then(|it| costs.first_blocker(&it))
            {
                let entry =
                    Entry { cost: walked + u64::from(end.cost), from: end.cell, push: None };
                self.offer(StructureId(id), entry);
            }
        }
    }

    fn offer(&mut self, id: StructureId, entry: Entry) {
        if self.entries.get(&id).is_none_or(|best| entry.cost < best.cost) {
            self.entries.insert(id, entry);
        }
    }

    /// The way that breaks in here. Inside a thick wall the field may lead straight back out, so
    /// the way is pushed on until it gains something by having broken in.
    fn entry(&self, from: Cell, direction: Direction) -> Option<Entry> {
        let Survey { field, costs, .. } = self.survey;
        let has_arrived = field.cost(from) == Some(0);
        let mut walked = self.walk_to(from).filter(|_| !has_arrived)?;
        let mut cost = walked;
        for (depth, cell) in (1..=MOST_DEPTH).zip(straight(from, direction)) {
            let inside = cell.step(direction);
            let behind = field.cost(inside)?;
            cost += u64::from(Some(costs.step(cell, direction)).filter(|&it| it != IMPASSABLE)?);
            walked += u64::from(costs.travel(cell, direction));
            if self.gains(inside, walked) {
                let push = Some((direction, depth));
                return Some(Entry { cost: cost + u64::from(behind), from, push });
            }
            if self.walk_to(inside).is_some() {
                break;
            }
        }
        None
    }

    /// False if the field leads from `inside` to where walking would have been as quick.
    fn gains(&self, inside: Cell, mut walked: u64) -> bool {
        let Survey { field, costs, .. } = self.survey;
        for cell in field.cells_from(costs, inside) {
            if let Some(round) = self.walk_to(cell) {
                return walked < round;
            }
            let link = || Some(field.crossing(&costs, cell)?.cost(costs.attacker.speed));
            let step = field.direction(cell).map(|onward| costs.travel(cell, onward));
            walked += step.or_else(link).map_or(0, u64::from);
        }
        true
    }
}

fn straight(from: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(from), move |cell| Some(cell.step(direction)))
}
