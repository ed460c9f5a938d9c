//! Making way where steering cannot. It is local, and knows nothing of lay-bys or targets.

use breachwork_tactics::{Holdup, Priority};

use super::budget::Budget;
use super::lay_bys;
use super::places::{self, Places};
use crate::contract::counters::Counters;
use crate::contract::order::{HoldReason, Order};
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
    for &Holdup { body: row, by, seconds, .. } in first.iter().chain(later) {
        let [priority, rank] = [row, by].map(|it| units.bodies[it].priority());
        let [own, theirs] = [row, by].map(|it| &world.breeds[units.minds[it].profile].attacker);
        let unit = units.records[row].id;
        if seconds == BLOCKED_SECONDS && priority != Priority::Idle {
            report.events.push(Event::Blocked { unit, by: units.records[by].id });
        }
        let is_aside = units.errands.get(row).is_some_and(|it| it.journey.aside.is_some());
        if is_aside || world.planner.is_hostile(own.profile().faction, theirs.profile().faction) {
            continue;
        }
        // One who breaks a wall will soon have moved on, and a larger walker may only be slow.
        let stays = match units.minds[by].order {
            Order::BreakBlocker(_) => rank == Priority::Busy,
            _ => {
                units.bodies[by].planted
                    || theirs.radius() > own.radius() && seconds >= BLOCKED_SECONDS
            }
        };
        let is_needed = || is_needed_beyond(world, units, row, by);
        if priority == Priority::Vital
            && rank >= Priority::Normal
            && units.bodies[by].planted
            && !is_needed()
        {
            units.bodies[row].set_priority(Priority::Normal);
        } else if seconds < STEERING_SECONDS {
            continue;
        } else if rests(units.minds[by].order) {
            if budget.has_squares(counters) {
                lay_bys::leave(world, units, by, own.mover().width(), Some(unit), counters);
            }
        } else if is_needed() {
            units.bodies[row].set_priority(Priority::Vital);
        } else if stays
            && (seconds < 2.0 * BLOCKED_SECONDS || seconds % 2.0 == 0.0)
            && budget.take_search()
        {
            match places::look(world, units, row, counters) {
                Places::Free(stage) => pass(units, row, stage),
                Places::Beyond
                    if rank == Priority::Busy
                        && places::range(own) < places::range(theirs)
                        && is_in_lane(world, units, row) =>
                {
                    units.bodies[row].set_priority(Priority::Vital);
                }
                Places::Beyond | Places::Taken => {}
            }
        }
    }
}

/// Answers a unit that would like another place, and that is not a melee unit after a slot.
pub(super) fn find_room(
    world: &World,
    units: &mut Units,
    row: usize,
    budget: &mut Budget,
    counters: &mut Counters,
) {
    if rests(units.minds[row].order) {
        return lay_bys::stand_aside(world, units, row, budget, counters);
    }
    let own = &world.breeds[units.minds[row].profile].attacker;
    let is_other_kind =
        |it: &Breed| it.living > 0 && it.faction() == own.profile().faction && it.attacker != *own;
    if units.errands.get(row).is_none_or(|it| it.journey.aside.is_none())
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

fn rests(order: Order) -> bool {
    matches!(order, Order::Idle | Order::Hold(HoldReason::NoWay | HoldReason::Commanded))
}

/// Whether a unit in a lane would do more good beyond the one that strikes before it: it has been
/// sent past a shooter, or it breaks that wall at least twice as fast.
fn is_needed_beyond(world: &World, units: &Units, row: usize, by: usize) -> bool {
    let [own, theirs] =
        [row, by].map(|it| world.breeds[units.minds[it].profile].attacker.profile());
    let is_sapper = |material| own.dps_against(material) >= 2.0 * theirs.dps_against(material);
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
    let mover = world.breeds[units.minds[row].profile].attacker.mover();
    is_hemmed_in(&world.grid, mover, mover.cell_at(units.bodies[row].position), LANE_CELLS)
}
