//! What the units mean to do, and why, at as many moments as there is room and time for.
//!
//! A unit's own plan costs only its length, so every unit gets it. Its rivals cost a search of the
//! map, so in a large siege they are worked out for one unit of each cluster.

use std::collections::BTreeMap;

use breachwork_agents::{Action, Cell, Plan, Reasons, Scratch, Unit};

use super::budget::{Budget, MIND_BYTES};
use super::clusters::{Member, representatives};
use super::reel::{Record, Reel};
use crate::Result;
use crate::scenario::Kind;
use crate::siege::{Siege, number};

/// Moments are as close as lets every unit be explained, within these gaps.
const MOMENT_SECONDS: [f64; 2] = [0.1, 0.5];

/// Timing a step of a plan costs about as much as searching this many cells, and so does looking
/// for a way in at a structure.
const STEP_WORK: f64 = 2.0;
const STRUCTURE_WORK: f64 = 40.0;

/// The steps of all the plans of one moment. Past it, some units go without.
const MOST_STEPS: usize = 4_000_000;

/// A panel has room for only the weightiest few of what has been learnt.
const MOST_SETBACKS: usize = 3;

/// A unit that loses less of its speed than this is jostled, not held up.
const JOSTLE: f32 = 0.25;

#[derive(Debug)]
pub(super) struct Minds {
    pub(super) reel: Reel,
    /// The wording of each rule that has decided something.
    pub(super) rules: Vec<String>,
    /// The fewest and the most units that were explained in a moment at which some were not.
    pub(super) speakers: Option<[usize; 2]>,
    pub(super) lacks_plans: bool,
    gap: u64,
    search_work: f64,
    searched: f64,
    planned: f64,
    scratch: Scratch,
}

impl Minds {
    pub(super) fn new(siege: &Siege, budget: &Budget) -> Self {
        let ground = siege.scenario.level.cells().filter(|&(_, kind)| kind != Kind::ROCK).count();
        let structures = siege.horde().planner().structures().count();
        let search_work = ground as f64 + structures as f64 * STRUCTURE_WORK;
        let moments = 0.7 * budget.work / (search_work * budget.mean_shown.max(1.0));
        let [closest, widest] = MOMENT_SECONDS.map(|it| it * f64::from(siege.scenario.tick_rate));
        Self {
            reel: Reel::new(MIND_BYTES),
            rules: Vec::new(),
            speakers: None,
            lacks_plans: false,
            gap: ((budget.last - budget.first) as f64 / moments).clamp(closest, widest) as u64,
            search_work,
            searched: 0.0,
            planned: 0.0,
            scratch: Scratch::default(),
        }
    }

    pub(super) fn record(&mut self, siege: &Siege, units: &[Unit], budget: &Budget) -> Result<()> {
        let (tick, share) = (siege.ticks(), budget.share(siege.ticks()));
        let is_due = self.reel.is_due(self.gap, tick) && self.planned <= budget.work * share;
        let has_anything = |unit: &Unit| unit.is_commanded() || unit.plan().is_some();
        // Before the first field is ready, a moment would use up the opening and say nothing.
        let is_early = || tick - budget.first < self.gap && !units.iter().any(has_anything);
        if !is_due || !self.reel.is_within(share) || is_early() {
            return Ok(());
        }
        let mut record = Record::default();
        congestion(siege, &mut record);
        let (planners, members) = self.plans(units, &mut record);
        let most = ((budget.work * share - self.searched) / self.search_work).ceil() as usize;
        let chosen = representatives(&members, most);
        if chosen.len() < members.len() {
            let [fewest, most] = self.speakers.unwrap_or([usize::MAX, 0]);
            self.speakers = Some([fewest.min(chosen.len()), most.max(chosen.len())]);
        }
        record.count(chosen.len());
        chosen.into_iter().for_each(|place| self.explain(siege, planners[place], &mut record));
        self.reel.push(tick, &record.0)
    }

    /// Writes each unit's own route and plan, and returns those who plan for themselves.
    fn plans<'a>(
        &mut self,
        units: &[Unit<'a>],
        record: &mut Record,
    ) -> (Vec<Unit<'a>>, Vec<Member>) {
        let sample = units.iter().step_by(units.len().div_ceil(8).max(1));
        let steps: usize = sample.filter_map(|unit| unit.plan()).map(|it| it.cells.len()).sum();
        let one_in = (steps * units.len().div_ceil(8)).div_ceil(MOST_STEPS).max(1);
        self.lacks_plans |= one_in > 1;
        let (mut planners, mut members, mut previous) = (Vec::new(), Vec::new(), 0);
        record.count(units.len().div_ceil(one_in));
        for &unit in units.iter().step_by(one_in) {
            record.number(number(unit) - std::mem::replace(&mut previous, number(unit)));
            record.route(unit);
            let plan = unit.plan();
            record.count(plan.iter().len());
            if let Some(plan) = plan {
                record.plan(&plan);
                self.planned += plan.cells.len() as f64 * STEP_WORK;
                let (profile, first_break) = (unit.profile().index(), first_break(&plan));
                members.push(Member { profile, cell: plan.cells[0], first_break });
                planners.push(unit);
            }
        }
        (planners, members)
    }

    /// Writes the rule, whom the unit makes way for (from 1) and what has been learnt. Then the plan
    /// that it is on, and the rivals.
    fn explain(&mut self, siege: &Siege, unit: Unit, record: &mut Record) {
        self.searched += self.search_work;
        let Reasons { explanation, making_way_for, .. } = unit.why(&mut self.scratch);
        let rule = explanation.as_ref().map_or(String::new(), |it| it.rule.to_string());
        let known = self.rules.iter().position(|known| *known == rule);
        record.number(number(unit));
        record.count(unit.profile().index());
        record.count(known.unwrap_or(self.rules.len()));
        self.rules.extend(known.is_none().then_some(rule));
        let friend = making_way_for.and_then(|id| siege.horde().unit(id));
        record.number(friend.map_or(0, |it| number(it) + 1));
        let setbacks = || explanation.iter().flat_map(|it| &it.setbacks).take(MOST_SETBACKS);
        record.count(setbacks().count());
        for text in setbacks().map(ToString::to_string) {
            record.count(text.len());
            record.0.extend(text.bytes());
        }
        let plans = || explanation.iter().flat_map(|it| it.plan.iter().chain(&it.rivals));
        record.count(plans().count());
        plans().for_each(|plan| record.plan(plan));
    }
}

fn first_break(plan: &Plan) -> Option<Cell> {
    plan.legs.iter().find(|leg| matches!(leg.action, Action::Break { .. })).map(|leg| leg.cell)
}

/// Writes the side of a square, then each square in which units are held up, with the quarters of
/// a unit's speed that are being lost in each of its cells.
fn congestion(siege: &Siege, record: &mut Record) {
    let side = 1 + siege.horde().units().len().isqrt() as i32 / 80;
    let columns = siege.scenario.level.width() as i32;
    let mut lost: BTreeMap<i32, f32> = BTreeMap::new();
    let walking = siege.horde().units().filter(|unit| unit.striking().is_none());
    for unit in walking.filter(|unit| 1.0 - unit.pace() > JOSTLE) {
        let cell = Cell::containing(unit.point());
        *lost.entry(cell.y / side * columns + cell.x / side).or_default() += 1.0 - unit.pace();
    }
    record.number(side as u64);
    record.count(lost.len());
    let mut previous = 0;
    for (square, lost) in lost {
        record.signed((square - std::mem::replace(&mut previous, square)).into());
        record.number((lost * 4.0 / (side * side) as f32).ceil() as u64);
    }
}
