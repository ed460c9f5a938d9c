//! Asking the route queue for routes, and handing out its answers.

use breachwork_nav::{Bounds, Cell, Grid, Lane, Query, RouteQueue};

use crate::contract::ids::UnitId;
use crate::contract::order::Recovery;
use crate::units::columns::Units;
use crate::units::journey::{Journey, Way};
use crate::units::rows::Row;
use crate::world::World;

/// A search goes this many cells out of its way to keep off a snag.
const SNAG_DETOUR_CELLS: u8 = u8::MAX;

/// A query has room for only a few spots to avoid, so it is told only of the snags within this many
/// cells of the box round its ends.
const SNAG_MARGIN_CELLS: i32 = 12;

/// Asks for the route that the unit is waiting for. If there is none, withdraws any old request.
pub(super) fn request(world: &World, unit: &Row, journey: &mut Journey, queue: &mut RouteQueue) {
    let (requester, point) = (unit.record.id.to_bits(), unit.body.position);
    journey.is_in_line = matches!(journey.way, Way::Asked(_));
    let Way::Asked(goal) = journey.way else {
        queue.cancel(requester);
        return;
    };
    let (attacker, here) = (&world.breeds[unit.mind.profile].attacker, Cell::containing(point));
    let wary = journey.snag.is_some_and(|snag| snag.recovery >= Recovery::EasyGround);
    let mut query = Query::new(attacker.footing(&world.grid, point).unwrap_or(here), goal)
        .with_mover(attacker.mover())
        .with_partial(true)
        .with_easy_ground_only(wary);
    // Elsewhere it would only keep units of different speeds from sharing routes.
    if world.grid.has_links() {
        query = query.with_speed(attacker.speed()).unwrap_or(query);
    }
    let ground = Bounds::from(here).union(goal.into()).grown(SNAG_MARGIN_CELLS);
    let snags = world.planner.avoided().filter(|&spot| ground.contains(spot));
    for spot in cover(snags).into_iter().flatten() {
        query = query.avoiding(spot, SNAG_DETOUR_CELLS).unwrap_or(query);
    }
    queue.submit(requester, query);
}

/// Works on the queue, and hands out the routes that it has finished.
pub(crate) fn advance(grid: &Grid, queue: &mut RouteQueue, units: &mut Units) {
    queue.advance(grid);
    for (requester, route) in queue.finished() {
        let (unit, goal) = (UnitId::from_bits(requester), route.query().goal());
        let errand = units.row(unit).ok().and_then(|row| units.errands.get_mut(row));
        let Some(journey) = errand.map(|errand| &mut errand.journey) else { continue };
        journey.is_in_line = false;
        if journey.way == Way::Asked(goal) {
            let own_lane = Lane::of(unit.index() as u64);
            let lane = if journey.snag.is_some() { Lane::CENTRE } else { own_lane };
            journey.follower.follow(route, lane);
            journey.way = Way::Routed(goal);
        }
    }
}

/// Covers these cells, and few others, with no more rectangles than a query takes.
fn cover(cells: impl Iterator<Item = Cell>) -> [Option<Bounds>; Query::MAX_SPOTS] {
    let area = |it: Bounds| (it.max.x - it.min.x + 1) * (it.max.y - it.min.y + 1);
    let mut spots = [None::<Bounds>; Query::MAX_SPOTS];
    for cell in cells {
        let with_cell = |spot: Option<Bounds>| spot.map_or(cell.into(), |it| it.union(cell.into()));
        let growth = |spot: Option<Bounds>| area(with_cell(spot)) - spot.map_or(0, area);
        if let Some(spot) = spots.iter_mut().min_by_key(|spot| growth(**spot)) {
            *spot = Some(with_cell(*spot));
        }
    }
    spots
}
