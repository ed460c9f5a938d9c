//! Getting a unit that is at rest out of the way, and noting the post that it is to go back to.

use breachwork_tactics::Priority;

use super::budget::Budget;
use crate::contract::counters::Counters;
use crate::contract::ids::UnitId;
use crate::contract::order::Order;
use crate::units::aside::{Aside, Stage};
use crate::units::columns::Units;
use crate::world::World;
use crate::world::room::{is_hemmed_in, lay_by};

/// For a unit at rest that has asked. If steering has begun to move it, it notes its post. If it waits
/// for a way to open, and plugs a lane meanwhile, it leaves before a friend of another kind comes.
pub(super) fn stand_aside(
    world: &World,
    units: &mut Units,
    row: usize,
    budget: &Budget,
    counters: &mut Counters,
) {
    let own = units.minds[row].profile;
    if has_post(units, row) {
        aside(units, row);
    } else if budget.has_squares(counters) {
        let friends = world.breeds.iter().enumerate().filter(|&(index, breed)| {
            let walks = breed.living > 0 && !breed.attacker.profile().flying;
            index != own.index()
                && walks
                && !world.planner.is_hostile(world.breeds[own].faction(), breed.faction())
        });
        let widest = friends.map(|(_, breed)| breed.attacker.mover().width()).max();
        let mover = world.breeds[own].attacker.mover();
        let square = mover.cell_at(units.bodies[row].position);
        if let Some(width) = widest.filter(|&it| is_hemmed_in(&world.grid, mover, square, it)) {
            leave(world, units, row, width, None, counters);
        }
    }
}

/// Sends a unit at rest to where a body `width` cells wide can get round it with room to spare.
pub(super) fn leave(
    world: &World,
    units: &mut Units,
    row: usize,
    width: u32,
    whom: Option<UnitId>,
    counters: &mut Counters,
) {
    let (body, attacker) = (&units.bodies[row], &world.breeds[units.minds[row].profile].attacker);
    let is_free = body.priority() == Priority::Idle && body.speed > 0.0 && !body.flying;
    let Some(from) = attacker.footing(&world.grid, body.position).filter(|_| is_free) else {
        return;
    };
    if let Some(square) =
        lay_by(&world.grid, attacker.mover(), from, width + 1, &mut counters.places_tried)
    {
        let aside = aside(units, row);
        aside.begin(Stage::Leaving(attacker.mover().centre(square)));
        aside.whom = whom;
    }
}

/// What the unit remembers of being out of its place, which begins here if it has nothing.
pub(super) fn aside(units: &mut Units, row: usize) -> &mut Aside {
    let (has_post, here) = (has_post(units, row), units.bodies[row].position);
    let (order, errand) = (units.minds[row].order, units.errand(row));
    errand.take_on(order);
    let post = has_post.then(|| errand.journey.place.unwrap_or(here));
    errand.journey.aside.get_or_insert(Aside { post, ..Aside::default() })
}

/// One that waits for a way stands where it happens to, and has no reason to go back there.
fn has_post(units: &Units, row: usize) -> bool {
    units.minds[row].commanded || units.minds[row].order == Order::Idle
}
