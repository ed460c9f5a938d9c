//! What a stuck unit tries, one thing after another.

use breachwork_nav::{Bounds, Cell, Grid, Mover};
use breachwork_planner::Planner;
use glam::Vec2;

use crate::contract::order::Recovery;
use crate::contract::report::Event;
use crate::units::columns::Units;
use crate::units::journey::Snag;
use crate::units::state::Mind;
use crate::world::World;

/// How many sidesteps are tried: to one side, to the other, then further to the first.
const SIDESTEPS: u8 = 3;

/// The route that keeps to easy ground rejoins the plan this many steps on.
const REJOIN_STEPS: usize = 12;

/// No attempt lasts longer than this many times what it should take on open ground.
const PATIENCE: f32 = 2.0;

/// Sets a unit whose clocks have run out on the next thing to try, and returns the event for it.
pub(super) fn try_next(world: &mut World, units: &mut Units, row: usize) -> Event {
    let (body, mind) = (units.bodies[row], units.minds[row]);
    let (point, ahead) = (Vec2::from(body.position), Vec2::from(units.gaits[row].heading));
    let mover = world.breeds[mind.profile].attacker.mover();
    let front = point + ahead * (body.radius + 0.5);
    let old = units.errand(row).journey.snag;
    let recovery = if is_beside_known_snag(&world.planner, mover, Cell::containing(front)) {
        Recovery::AvoidSpot
    } else {
        old.map_or(Recovery::CentreLane, after)
    };
    let tried = old.filter(|_| recovery != Recovery::CentreLane).map_or(0, |snag| snag.sidesteps);
    let sidesteps = tried + u8::from(recovery == Recovery::Sidestep);
    let detour = match recovery {
        Recovery::CentreLane => Some(mover.centre(mover.cell_at(point)).into()),
        Recovery::Sidestep => {
            let side = if sidesteps % 2 == 1 { ahead.perp() } else { -ahead.perp() };
            let widths = side * f32::from(sidesteps.div_ceil(2)) - ahead / 4.0;
            Some(point + widths * mover.width() as f32)
        }
        Recovery::EasyGround if world.plans(&mind, &units.records[row]) => {
            rejoining_point(world, &mind, mover, point)
        }
        _ => None,
    };
    if recovery == Recovery::AvoidSpot {
        avoid_more(&mut world.planner, &world.grid, front, ahead);
    }
    let speed = body.speed
        / world.grid.terrain_for(mover, Cell::containing(point)).min(*Grid::TERRAIN_RANGE.end());
    let detour = detour.map(|to| (to.into(), PATIENCE * point.distance(to) / speed.max(1e-3)));
    units.errand(row).journey.snag =
        Some(Snag { point: body.position, recovery, sidesteps, detour });
    if recovery != Recovery::Sidestep {
        let (mut unit, errand) = units.with_errand(row);
        unit.forget_route(errand);
    }
    Event::Stuck { unit: units.records[row].id, position: world.grid.to_world(point), recovery }
}

fn after(snag: Snag) -> Recovery {
    match snag.recovery {
        Recovery::CentreLane => Recovery::Sidestep,
        Recovery::Sidestep if snag.sidesteps < SIDESTEPS => Recovery::Sidestep,
        Recovery::Sidestep => Recovery::Repath,
        Recovery::Repath => Recovery::AvoidSpot,
        Recovery::AvoidSpot => Recovery::EasyGround,
        Recovery::EasyGround => Recovery::GiveUp,
        Recovery::GiveUp => Recovery::CentreLane,
    }
}

/// Whether the cell is new and beside a known snag, and so most likely more of the same obstacle.
fn is_beside_known_snag(planner: &Planner, mover: Mover, cell: Cell) -> bool {
    let around = Bounds::from(cell).grown(2 * mover.width() as i32 - 1);
    planner.avoided().any(|known| around.contains(known))
        && planner.avoided().all(|known| known != cell)
}

/// A point a little way along the unit's plan, short of any link and anything that it must break.
fn rejoining_point(world: &World, mind: &Mind, mover: Mover, from: Vec2) -> Option<Vec2> {
    let plan = world.planner.plan_walker(&world.grid, &mind.walker(from.into()))?;
    let is_step = |a: &Cell, b: &Cell| Bounds::from(*a).grown(1).contains(*b);
    let walk = plan.cells.chunk_by(is_step).next()?;
    let open = walk.iter().take_while(|&&cell| world.grid.fits(mover, cell));
    open.take(REJOIN_STEPS).last().map(|&cell| mover.centre(cell).into())
}

/// Marks the cell at `front` or, if knowing of that has not helped, one beside or behind it.
fn avoid_more(planner: &mut Planner, grid: &Grid, front: Vec2, ahead: Vec2) {
    let near = [Vec2::ZERO, ahead.perp(), -ahead.perp(), ahead];
    let mut cells = near.into_iter().map(|offset| Cell::containing(front + offset));
    if let Some(cell) = cells.find(|&cell| planner.avoided().all(|known| known != cell)) {
        // Off the map there is nothing to avoid.
        let _ = planner.avoid(grid, cell);
    }
}
