//! Getting one unit to one point: straight if it can, and by a route from the queue if not.

use breachwork_nav::{Bounds, Cell, Grid, Lane, Query, Revision, Status};
use breachwork_tactics::{Body, slide};
use glam::Vec2;

use crate::{Horde, Recovery};

/// A point this near and in plain view is walked at with no route.
const PLAIN_VIEW_CELLS: f32 = 12.0;

/// On rough ground, where the straight line may not be the quickest, only one this near.
const ROUGH_VIEW_CELLS: f32 = 2.0;

/// A route is kept until its goal has moved by this share of the distance to it, and a cell.
const DRIFT: f32 = 0.25;

/// A search goes this many cells out of its way to keep off a snag.
const SNAG_DETOUR_CELLS: u8 = u8::MAX;

/// How a unit is getting to its destination.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Way {
    Unplanned,
    /// The way from the first cell to the second was clear, as of this block.
    Straight(Cell, Cell, Revision),
    /// It has asked for a route to this cell, and keeps to its old one meanwhile.
    Asked(Cell),
    Routed(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Travel {
    /// With so many cells to go.
    Going(f32),
    Waiting,
    Arrived,
    NoRoute,
}

/// Whether a body can walk the straight line between two points.
pub(crate) fn is_in_plain_view(grid: &Grid, body: &Body, from: Vec2, to: Vec2) -> bool {
    const TOLERANCE: f32 = 0.002;
    body.flying || to.abs_diff_eq(slide(grid, from, to, body.radius, body.doors).into(), TOLERANCE)
}

/// As many rectangles as a query takes, over all of these cells and few others.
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

impl Horde {
    /// Works on the queue, and hands out the routes that it has finished.
    pub(crate) fn advance_routes(&mut self) {
        self.routes.advance(&self.grid);
        for (requester, route) in self.routes.finished() {
            if let Some(errand) = self.errands.by_bits(requester)
                && errand.way == Way::Asked(route.query().goal())
            {
                let lane = if errand.snag.is_some() {
                    Lane::CENTRE
                } else {
                    Lane::of(errand.unit.index() as u64)
                };
                errand.follower.follow(route, lane);
                errand.way = Way::Routed(route.query().goal());
            }
        }
    }

    pub(crate) fn forget_route(&mut self, row: usize) {
        // The way to a slot is walked blind, so it holds only from where it was checked.
        self.units.gaits[row].has_slot = false;
        if self.units.minds[row].on_errand {
            let errand = self.errand(row);
            errand.way = Way::Unplanned;
            errand.follower.clear();
        }
    }

    /// Drops a route whose next gate is behind a wall, as when the unit has been shoved off it.
    pub(crate) fn mend_route(&mut self, row: usize) {
        let body = self.units.bodies[row];
        let next = self.errand(row).follower.steer(body.position, body.radius);
        if next.is_some_and(|it| {
            !is_in_plain_view(&self.grid, &body, body.position.into(), it.target.into())
        }) {
            self.forget_route(row);
        }
    }

    /// Takes one step toward `end`.
    pub(crate) fn travel(&mut self, row: usize, end: Vec2, dt: f32) -> Travel {
        self.find_way(row, end);
        let body = self.units.bodies[row];
        let errand = self.errands.get(self.units.records[row].id);
        let (point, cells) = if let Way::Straight(..) = errand.way {
            (end, end.distance(body.position.into()))
        } else {
            let answered = matches!(errand.way, Way::Routed(_));
            match errand.follower.steer(body.position, body.radius) {
                Some(progress) if !progress.arrived => {
                    (progress.target.into(), progress.distance_left)
                }
                _ if !answered => return Travel::Waiting,
                Some(_) if errand.follower.status() == Status::Complete => return Travel::Arrived,
                _ => return Travel::NoRoute,
            }
        };
        if cells < 1e-3 {
            return Travel::Arrived;
        }
        let (executor, units) = self.executor(dt);
        executor.walk_to(&mut units.at(row), point);
        Travel::Going(cells)
    }

    /// Keeps the way that it is on while that is still good, and otherwise plans another.
    fn find_way(&mut self, row: usize, end: Vec2) {
        let (grid, body, unit) = (&self.grid, &self.units.bodies[row], self.units.records[row].id);
        let attacker = &self.breeds[self.units.minds[row].profile.index()].attacker;
        let (from, errand) = (Vec2::from(body.position), self.errands.get(unit));
        let (here, there) = (Cell::containing(from), Cell::containing(end));
        let goal = attacker.footing(grid, end.into()).unwrap_or(attacker.mover().cell_at(end));
        let serves = |old: Cell| {
            Vec2::from(old.centre()).distance(goal.centre().into()) <= DRIFT * from.distance(end)
        };
        let straight = Way::Straight(here, there, grid.blocked_revision());
        let holds = match errand.way {
            Way::Unplanned => false,
            Way::Straight(..) => errand.way == straight,
            Way::Asked(old) => serves(old),
            Way::Routed(old) => {
                serves(old)
                    && !errand.follower.is_blocked(grid)
                    && !errand.follower.is_worth_retrying(grid)
            }
        };
        // A route ends in the middle of a square, which is not quite where the unit is going.
        let is_last_leg =
            errand.follower.gates().len() == 1 && from.distance(end) <= ROUGH_VIEW_CELLS;
        if holds && !is_last_leg {
            return;
        }
        let view = if grid.is_uniform() { PLAIN_VIEW_CELLS } else { ROUGH_VIEW_CELLS };
        let span = Bounds::from(here).union(there.into());
        let swept = span.grown(attacker.mover().width() as i32 / 2);
        let near = from.distance(end) <= view
            && !self.planner.avoided().any(|spot| swept.contains(spot))
            && errand.snag.is_none_or(|it| it.recovery < Recovery::Repath);
        if body.flying || near && is_in_plain_view(grid, body, from, end) {
            errand.way = straight;
            errand.follower.clear();
            self.routes.cancel(unit.to_bits());
            return;
        }
        if holds {
            return;
        }
        let start = attacker.footing(grid, from.into()).unwrap_or(here);
        let wary = errand.snag.is_some_and(|snag| snag.recovery >= Recovery::EasyGround);
        let mut query = Query::new(start, goal)
            .with_mover(attacker.mover())
            .with_partial(true)
            .with_easy_ground_only(wary);
        // A query has room for only a few spots, so only those near its ends or between them go in.
        let ground = span.grown(PLAIN_VIEW_CELLS as i32);
        let snags = self.planner.avoided().filter(|&spot| ground.contains(spot));
        for spot in cover(snags).into_iter().flatten() {
            query = query.avoiding(spot, SNAG_DETOUR_CELLS).unwrap_or(query);
        }
        self.routes.submit(unit.to_bits(), query);
        errand.way = Way::Asked(goal);
    }
}
