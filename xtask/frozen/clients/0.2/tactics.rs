//! A game on what breachwork-tactics 0.2 adds: hulls, sides and making way.

use breachwork_nav::{Ground, Locomotion};
use breachwork_tactics::{
    Anchors, Body, Cell, Grid, Holdup, Hull, LocomotionId, Mover, Priority, Steering,
    SteeringCounters, TacticsError,
};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const DT: f32 = 1.0 / 60.0;

fn main() -> Result {
    let (grid, swimming) = river()?;
    hulls(&grid, swimming)?;
    swimmers(&grid, swimming);
    allies_make_way()?;
    enemies_hold_up()?;
    storable::<Priority>();
    Ok(())
}

fn storable<T: serde::Serialize + serde::de::DeserializeOwned + Copy + Ord + Send + Sync>() {}

/// Column 4 is water.
fn river() -> Result<(Grid, LocomotionId)> {
    let (mut grid, water) = (Grid::new(9, 5)?, Ground::new(1).expect("a ground"));
    (0..5).try_for_each(|y| grid.set_ground([4, y], water, f32::INFINITY))?;
    let swimming = grid.add_locomotion(Locomotion::default().with_terrain(water, 1.0))?;
    Ok((grid, swimming))
}

fn hulls(grid: &Grid, swimming: LocomotionId) -> Result {
    let walker = Hull::new(0.35, Mover::default())?;
    let swimmer = Hull::new(0.35, Mover::default().with_locomotion(swimming))?;
    assert!(matches!(Hull::new(f32::NAN, Mover::default()), Err(TacticsError::Radius(_))));
    let across = |hull: Hull| hull.slide(grid, [1.5, 2.5], [7.5, 2.5])[0];
    assert!(across(walker) < 4.0 && across(swimmer) > 5.0);
    let wet = [4.5, 2.5];
    assert_eq!(swimmer.nearest_open_ground(grid, wet), Some(wet));
    assert!(walker.nearest_open_ground(grid, wet).is_some_and(|it| Cell::containing(it).x != 4));
    let places = |hull| Anchors::for_hull(grid, [[3, 2]], hull).map(|it| it.len());
    assert!(places(walker)? < places(swimmer)?);
    Ok(())
}

fn walking(position: [f32; 2]) -> Body {
    let mut body = Body::new(position, 0.45, 3.0);
    body.desired = [body.speed, 0.0];
    body
}

fn swimmers(grid: &Grid, swimming: LocomotionId) {
    let (mut steering, mut bodies) = (Steering::default(), [[2.5, 1.5], [2.5, 3.5]].map(walking));
    steering.steer_with(grid, &mut bodies, &[swimming], DT, 1);
    assert!(bodies[0].position == [2.5, 1.5] && bodies[0].velocity[0] > 0.0);
    (0..120).for_each(|_| steering.step_with(grid, &mut bodies, &[swimming], DT, 1));
    assert!(bodies[0].position[0] > 5.0 && bodies[1].position[0] < 4.0);
    let SteeringCounters { bodies_moved, jam_pairs_tested, jam_wall_tests, .. } =
        steering.counters();
    let _: [u64; 3] = [bodies_moved, jam_pairs_tested, jam_wall_tests];
}

/// A walker, and a body of side 1 that stands in its way, in a lane that opens on a yard.
fn lane(priority: Priority) -> Result<(Grid, [Body; 2])> {
    let grid = Grid::from_rows(&["######......", "............", "######......"])?;
    let mut stander = Body::new([4.5, 1.5], 0.45, 3.0);
    assert_eq!((stander.priority(), stander.side()), (Priority::Normal, 0));
    stander.planted = true;
    stander.set_priority(priority);
    stander.set_side(1)?;
    assert_eq!((stander.set_side(32), stander.side()), (Err(TacticsError::Side(32)), 1));
    Ok((grid, [walking([1.5, 1.5]), stander]))
}

fn allies_make_way() -> Result {
    use Priority::{Busy, Fixed, Idle, Normal, Vital};
    assert!([Idle, Busy, Normal, Vital, Fixed].is_sorted() && Priority::default() == Normal);
    let ((grid, mut bodies), mut steering) = (lane(Idle)?, Steering::default());
    steering.set_allied(0, 1, true)?;
    assert_eq!(steering.set_allied(0, 32, true), Err(TacticsError::Side(32)));
    let has_yielded = (0..1800).any(|_| {
        steering.step(&grid, &mut bodies, DT, 1);
        bodies[1].is_making_way() && bodies[1].is_making_way_for(&bodies[0])
    });
    assert!(has_yielded);
    Ok(())
}

fn enemies_hold_up() -> Result {
    let ((grid, mut bodies), mut steering) = (lane(Priority::Fixed)?, Steering::default());
    let holdup = (0..1800).find_map(|_| {
        steering.step(&grid, &mut bodies, DT, 1);
        steering.holdups().first().copied()
    });
    let Holdup { body, by, seconds, .. } = holdup.expect("a holdup");
    assert!((body, by) == (0, 1) && seconds > 0.0 && bodies[1].position == [4.5, 1.5]);
    Ok(())
}
