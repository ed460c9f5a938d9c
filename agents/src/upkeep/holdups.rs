//! Making way where steering cannot. It is local, and knows nothing of lay-bys or targets.

use breachwork_planner::Attacker;
use breachwork_tactics::{Holdup, Priority};

use super::budget::Budget;
use super::lay_bys;
use super::places::{self, Places};
use crate::contract::counters::Counters;
use crate::contract::order::Order;
use crate::contract::report::{Event, Report};
use crate::units::aside::{Aside, Stage};
use crate::units::columns::Units;
use crate::world::World;
use crate::world::breeds::Breed;
use crate::world::room::is_hemmed_in;

/// Steering has this long to clear the way by itself.
const STEERING_SECONDS: f32 = 1.0;

/// A unit that has not got by for this long says so.
const BLOCKED_SECONDS: f32 = 3.0;

/// For this long a unit seeks another place at every look, and after that only now and then, so
/// that those who have none leave the budget to others.
const EAGER_SECONDS: f32 = 6.0;
const RETRY_SECONDS: f32 = 2.0;

/// Changing places at a wall costs seconds, so it is for one who breaks it this many times as fast.
const SAPPER_RATIO: f32 = 2.0;

/// With this many cells to spare across its lane, a unit can walk round those who strike.
const LANE_CELLS: u32 = 4;

/// Answers this step's holdups. They name rows, so no row may have moved since.
pub(crate) fn answer(
    world: &World,
    units: &mut Units,
    holdups: &[Holdup],
    budget: &mut Budget,
    report: &mut Report,
    counters: &mut Counters,
) {
    counters.holdups += holdups.len() as u64;
    // Those who were held up together go on looking in the same step, so they take turns to be first.
    let (later, first) = holdups.split_at((budget.step / 7 % holdups.len().max(1) as u64) as usize);
    for holdup in first.iter().chain(later) {
        tell(units, holdup, report);
        let [own, theirs] =
            [holdup.body, holdup.by].map(|it| world.breeds[units.minds[it].profile].faction());
        if !is_aside(units, holdup.body) && !world.planner.is_hostile(own, theirs) {
            mend(world, units, holdup, budget, counters);
        }
    }
}

/// Steering's clock starts again with each new claim, so the unit remembers that it has spoken.
fn tell(units: &mut Units, &Holdup { body: row, by, seconds, .. }: &Holdup, report: &mut Report) {
    if seconds == BLOCKED_SECONDS
        && units.bodies[row].priority() != Priority::Idle
        && !std::mem::replace(&mut units.gaits[row].is_blocked, true)
    {
        report
            .events
            .push(Event::Blocked { unit: units.records[row].id, by: units.records[by].id });
    }
}

/// Does what can be done for a unit that a friend holds up.
fn mend(
    world: &World,
    units: &mut Units,
    holdup: &Holdup,
    budget: &mut Budget,
    counters: &mut Counters,
) {
    let &Holdup { body: row, by, seconds, .. } = holdup;
    let is_needed = || is_needed_beyond(world, units, row, by);
    let is_at_work = units.bodies[by].planted && units.bodies[by].priority() >= Priority::Normal;
    if units.bodies[row].priority() == Priority::Vital && is_at_work && !is_needed() {
        return units.bodies[row].set_priority(Priority::Normal);
    }
    if seconds < STEERING_SECONDS {
        return;
    }
    if units.minds[by].order.is_rest() {
        let (width, unit) = (attacker(world, units, row).mover().width(), units.records[row].id);
        if budget.has_squares(counters) {
            lay_bys::leave(world, units, by, width, Some(unit), counters);
        }
    } else if is_needed() {
        units.bodies[row].set_priority(Priority::Vital);
    } else if is_worth_a_search(units, holdup) && budget.take_search() {
        match places::look(world, units, row, counters) {
            Places::Free(stage) => pass(units, row, stage),
            Places::Beyond if is_outranged_in_lane(world, units, row, by) => {
                units.bodies[row].set_priority(Priority::Vital);
            }
            Places::Beyond | Places::Taken => {}
        }
    }
}

/// Whether the friend in the way is there to stay, and it is time to look for another place.
fn is_worth_a_search(units: &Units, holdup: &Holdup) -> bool {
    let &Holdup { body: row, by, seconds, .. } = holdup;
    let (own, theirs) = (&units.bodies[row], &units.bodies[by]);
    // One who breaks a wall will soon have moved on, and a larger walker may only be slow.
    let stays = match units.minds[by].order {
        Order::BreakBlocker(_) => theirs.priority() == Priority::Busy,
        _ => theirs.planted || theirs.radius > own.radius && seconds >= BLOCKED_SECONDS,
    };
    stays && (seconds < EAGER_SECONDS || seconds % RETRY_SECONDS == 0.0)
}

/// Whether a unit is in a lane behind a shooter that could fire from further back than it can.
fn is_outranged_in_lane(world: &World, units: &Units, row: usize, by: usize) -> bool {
    let [own, theirs] = [row, by].map(|it| places::range(attacker(world, units, it)));
    units.bodies[by].priority() == Priority::Busy && own < theirs && is_in_lane(world, units, row)
}

/// Answers a unit that would like another place, and that no slot will help.
pub(super) fn find_room(
    world: &World,
    units: &mut Units,
    row: usize,
    budget: &mut Budget,
    counters: &mut Counters,
) {
    if units.minds[row].order.is_rest() {
        return lay_bys::stand_aside(world, units, row, budget, counters);
    }
    let own = attacker(world, units, row);
    let is_other_kind =
        |it: &Breed| it.living > 0 && it.faction() == own.profile().faction && it.attacker != *own;
    if !is_aside(units, row)
        && !units.minds[row].order.chases_a_body()
        && budget.may_search()
        && (units.gaits[row].has_slot || world.breeds.iter().any(is_other_kind))
        && places::is_prize_struck(world, units, row)
        && budget.take_search()
        && let Places::Free(stage) = places::look(world, units, row, counters)
    {
        pass(units, row, stage);
    }
}

fn pass(units: &mut Units, row: usize, stage: Stage) {
    *lay_bys::aside(units, row) = Aside { stage, ..Aside::default() };
}

fn is_aside(units: &Units, row: usize) -> bool {
    units.errands.get(row).is_some_and(|it| it.journey.aside.is_some())
}

fn attacker<'a>(world: &'a World, units: &Units, row: usize) -> &'a Attacker {
    &world.breeds[units.minds[row].profile].attacker
}

/// Whether a unit in a lane would do more good beyond the one that strikes before it: it has been
/// sent past a shooter, or it breaks that wall much faster.
fn is_needed_beyond(world: &World, units: &Units, row: usize, by: usize) -> bool {
    let [own, theirs] = [row, by].map(|it| attacker(world, units, it).profile());
    let is_sapper =
        |material| own.dps_against(material) >= SAPPER_RATIO * theirs.dps_against(material);
    let is_needed = match (units.minds[row].order, units.minds[by].order) {
        (Order::Move(_), _) => units.bodies[by].priority() == Priority::Busy,
        (_, Order::BreakBlocker(id)) if !units.minds[by].idling => {
            world.planner.structure(id).is_some_and(|it| is_sapper(it.material))
        }
        _ => false,
    };
    is_needed && units.bodies[by].planted && is_in_lane(world, units, row)
}

fn is_in_lane(world: &World, units: &Units, row: usize) -> bool {
    let mover = attacker(world, units, row).mover();
    is_hemmed_in(&world.grid, mover, mover.cell_at(units.bodies[row].position), LANE_CELLS)
}
