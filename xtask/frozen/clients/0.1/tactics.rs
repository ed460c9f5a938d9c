//! A game on breachwork-tactics 0.1.

use breachwork_tactics::{
    Anchors, Body, Cell, Doors, Grid, NavError, Neighbour, Slots, SpatialIndex, Steering,
    SteeringConfig, SteeringCounters, TacticsError, TargetCache, nearest_open_ground, slide,
};

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let grid = yard()?;
    neighbours()?;
    places(&grid)?;
    crowd(&grid);
    targets();
    storable::<(Body, Steering, Slots, Anchors, SteeringConfig, TargetCache<u32>)>();
    Ok(())
}

fn storable<T: serde::Serialize + serde::de::DeserializeOwned + Clone + Send + Sync>() {}

fn yard() -> Result<Grid, NavError> {
    Grid::from_rows(&[".......", ".......", "...#...", ".......", "......."])
}

fn neighbours() -> Result<(), TacticsError> {
    let mut index = SpatialIndex::new();
    index.rebuild([([0.0, 0.0], 0), ([3.0, 0.0], 1), ([9.0, 0.0], 1)])?;
    assert!(index.len() == 3 && !index.is_empty());
    let enemy = index.nearest([0.0, 0.0], f32::INFINITY, 0b10);
    assert_eq!(enemy.map(|it| (it.index, it.distance_squared)), Some((1, 9.0)));
    let mut found = 0;
    index.for_each_within([0.0, 0.0], 4.0, 0b11, |_| found += 1);
    assert_eq!(index.k_nearest([0.0, 0.0], 4.0, 0b11, &mut [Neighbour::default(); 4]).len(), found);
    let refused = index.rebuild([([0.0, 0.0], 99)]);
    assert!(matches!(refused, Err(TacticsError::Faction { index: 0, faction: 99, .. })));
    Ok(())
}

fn places(grid: &Grid) -> Result<(), TacticsError> {
    let round =
        |cells: &[Cell], radius| Anchors::new(grid, cells.iter().copied(), radius, Doors::NONE);
    let rock = [Cell::new(3, 2)];
    assert!(matches!(round(&rock, f32::NAN), Err(TacticsError::Radius(_))));
    assert!(matches!(round(&[], 0.35), Err(TacticsError::EmptyOutline)));
    assert!(matches!(round(&[Cell::new(-1, 0)], 0.35), Err(TacticsError::OffMap(_))));
    let mut anchors = round(&rock, 0.35)?;
    assert!(
        !anchors.update(grid) && !anchors.is_empty() && anchors.points().count() == anchors.len()
    );
    assert!(anchors.pick([0.5, 2.5]).is_some_and(|[x, _]| x < 3.0));
    let mut slots = Slots::new(anchors);
    assert_eq!(slots.claim(1, [0.5, 2.5]), slots.position(1));
    assert!(slots.claim_where(2, [0.5, 2.5], |[x, _]| x > 4.0).is_some_and(|[x, _]| x > 4.0));
    assert!(slots.release(1) && slots.holders().eq([2]));
    assert!(!slots.update(grid) && !slots.is_full() && slots.anchors().len() > 1);
    assert!(slide(grid, [0.5, 2.5], [6.5, 2.5], 0.35, Doors::NONE)[0] < 3.0);
    let freed = nearest_open_ground(grid, [3.5, 2.5], 0.35, Doors::NONE);
    assert!(freed.is_some_and(|point| Cell::containing(point) != rock[0]));
    Ok(())
}

fn crowd(grid: &Grid) {
    let mut body = Body::new([0.5, 0.5], 0.35_f32.clamp(Body::MIN_RADIUS, Body::MAX_RADIUS), 3.0);
    (body.doors, body.flying, body.planted) = (Doors::NONE, false, false);
    (body.desired, body.alignment, body.cohesion) = ([body.speed, 0.0], 0.0, 0.0);
    let config =
        SteeringConfig::default().with_flock_range(4.0).with_max_substeps(2).with_simd(true);
    assert_eq!((config.flock_range(), config.max_substeps(), config.simd()), (4.0, 2, true));
    let (mut steering, mut bodies) = (Steering::new(config), [body]);
    steering.steer(grid, &mut bodies, 0.02, 1);
    assert!(bodies[0].position == body.position && bodies[0].velocity[0] > 0.0);
    steering.step(grid, &mut bodies, 0.02, 2);
    assert!(bodies[0].position[0] > 0.5 && bodies[0].pace > 0.0 && bodies[0].radius == 0.35);
    let SteeringCounters { pairs_tested, substeps, .. } = steering.counters();
    let _: (u64, u32) = (pairs_tested, substeps);
    assert!(steering.bin_order().eq([0]));
}

fn targets() {
    let mut cache = TargetCache::<char, 2>::new();
    assert!(cache.needs_scan(1.0));
    cache.scan([('a', 9.0), ('b', 1.0), ('c', 4.0)]);
    cache.refresh(0.1, |id| (id != 'b').then_some(4.0));
    assert_eq!((cache.nearest(), cache.targets().count()), (Some(('c', 4.0)), 1));
}
