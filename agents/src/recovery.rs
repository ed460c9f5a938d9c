//! What a stuck unit tries, one thing after another.

use breachwork_nav::{Bounds, Cell};
use glam::Vec2;

use crate::routing::Travel;
use crate::{Event, Horde, Order, Report};

/// How many sidesteps are tried: to one side, to the other, then further to the first.
const SIDESTEPS: u8 = 3;

/// A unit that has got this many cells, beyond its own size, from a snag has put it behind it.
pub(crate) const CLEAR_CELLS: f32 = 4.0;

/// The route that keeps to easy ground rejoins the plan this many steps on.
const REJOIN_STEPS: usize = 12;

/// No attempt lasts longer than this many times what it should take on open ground.
const PATIENCE: f32 = 2.0;

/// What a stuck unit tries, in the order in which it tries them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Recovery {
    /// Going back to the middle of its way.
    CentreLane,
    /// Stepping aside.
    Sidestep,
    /// Asking for its way afresh.
    Repath,
    /// Having routes and fields avoid the spot.
    AvoidSpot,
    /// Taking a route that keeps off all rough ground and doors.
    EasyGround,
    /// It has tried everything, and will start over unless the host moves it.
    GiveUp,
}

/// A place where a unit is stuck, and how far it has got with it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Snag {
    point: [f32; 2],
    pub(crate) recovery: Recovery,
    sidesteps: u8,
    /// A point that it makes for instead of following its order, and for how many more seconds.
    detour: Option<([f32; 2], f32)>,
}

impl Snag {
    fn next(&self) -> Recovery {
        match self.recovery {
            Recovery::CentreLane => Recovery::Sidestep,
            Recovery::Sidestep if self.sidesteps < SIDESTEPS => Recovery::Sidestep,
            Recovery::Sidestep => Recovery::Repath,
            Recovery::Repath => Recovery::AvoidSpot,
            Recovery::AvoidSpot => Recovery::EasyGround,
            Recovery::EasyGround => Recovery::GiveUp,
            Recovery::GiveUp => Recovery::CentreLane,
        }
    }
}

impl Horde {
    /// Tries the next thing for a unit whose clocks have run out.
    pub(crate) fn recover(&mut self, row: usize, report: &mut Report) {
        let (body, mind) = (self.units.bodies[row], self.units.minds[row]);
        let (point, ahead) = (Vec2::from(body.position), Vec2::from(self.units.gaits[row].heading));
        let mover = self.breeds[mind.profile.index()].attacker.mover();
        let in_the_way = Cell::containing(point + ahead * (body.radius + 0.5));
        let old = self.errand(row).snag;
        let mut recovery = old.map_or(Recovery::CentreLane, |snag| snag.next());
        // Beside a known snag, a new cell is most likely more of the same thing.
        let around = Bounds::from(in_the_way).grown(2 * mover.width() as i32 - 1);
        let beside = |known: Cell| around.contains(known);
        if self.planner.avoided().any(beside)
            && self.planner.avoided().all(|known| known != in_the_way)
        {
            recovery = Recovery::AvoidSpot;
        }
        let tried =
            old.filter(|_| recovery != Recovery::CentreLane).map_or(0, |snag| snag.sidesteps);
        let sidesteps = tried + u8::from(recovery == Recovery::Sidestep);
        let detour = match recovery {
            Recovery::CentreLane => Some(mover.centre(mover.cell_at(point)).into()),
            Recovery::Sidestep => {
                let side = if sidesteps % 2 == 1 { ahead.perp() } else { -ahead.perp() };
                Some(
                    point
                        + (side * f32::from(sidesteps.div_ceil(2)) - ahead / 4.0)
                            * mover.width() as f32,
                )
            }
            Recovery::EasyGround if !mind.commanded => {
                let plan = self.planner.plan_walker(&self.grid, &mind.walker(body.position));
                let open = plan
                    .iter()
                    .flat_map(|plan| &plan.cells)
                    .take_while(|&&it| self.grid.fits(mover, it));
                open.take(REJOIN_STEPS).last().map(|&cell| mover.centre(cell).into())
            }
            _ => None,
        };
        if recovery == Recovery::AvoidSpot {
            self.avoid_more(point + ahead * (body.radius + 0.5), ahead);
        }
        let speed = body.speed / self.grid.terrain(Cell::containing(point));
        let seconds = |to: Vec2| PATIENCE * point.distance(to) / speed.max(1e-3);
        let detour = detour.map(|to| (to.into(), seconds(to)));
        self.errand(row).snag = Some(Snag { point: body.position, recovery, sidesteps, detour });
        if recovery != Recovery::Sidestep {
            self.forget_route(row);
        }
        self.counters.stuck += 1;
        let (unit, position) = (self.units.records[row].id, self.grid.to_world(point));
        report.events.push(Event::Stuck { unit, position, recovery });
    }

    /// Marks the cell at `front` or, if knowing of that has not helped, one beside or behind it.
    fn avoid_more(&mut self, front: Vec2, ahead: Vec2) {
        let near = [Vec2::ZERO, ahead.perp(), -ahead.perp(), ahead];
        let mut cells = near.into_iter().map(|offset| Cell::containing(front + offset));
        if let Some(cell) = cells.find(|&cell| self.planner.avoided().all(|known| known != cell)) {
            // Off the map there is nothing to avoid.
            let _ = self.planner.avoid(&self.grid, cell);
        }
    }

    /// Goes on with a detour, and says whether that took the place of the unit's order.
    pub(crate) fn shake_loose(&mut self, row: usize, dt: f32) -> bool {
        let body = self.units.bodies[row];
        let rests = matches!(self.units.minds[row].order, Order::Idle | Order::Hold(_));
        let (point, errand) = (Vec2::from(body.position), self.errand(row));
        errand.snag.take_if(|_| rests);
        let Some(snag) = &mut errand.snag else { return false };
        let Some((to, seconds)) = &mut snag.detour else {
            if body.planted || point.distance(snag.point.into()) > CLEAR_CELLS + 2.0 * body.radius {
                errand.snag = None;
            }
            return false;
        };
        *seconds -= dt;
        let (to, routed) = (Vec2::from(*to), snag.recovery == Recovery::EasyGround);
        let mut going = *seconds > 0.0 && !point.abs_diff_eq(to, 0.02);
        if going && routed {
            going = matches!(self.travel(row, to, dt), Travel::Going(_) | Travel::Waiting);
        } else if going {
            let (executor, units) = self.executor(dt);
            executor.walk_to(&mut units.at(row), to);
        }
        if !going {
            self.errand(row).snag.iter_mut().for_each(|snag| snag.detour = None);
        }
        going
    }
}
