//! A game on breachwork-nav 0.1.

use breachwork_nav::{
    Bounds, Cell, Change, ChangeKind, Components, Corners, Counters, DIAGONAL_COST, Direction,
    Directions, Doors, Follower, Gate, Grid, Guarantee, Lane, Mover, NavError, Obstacle,
    ObstacleId, Occupant, Pathfinder, Progress, Query, QueueConfig, Revision, Route, RouteQueue,
    STRAIGHT_COST, Status, StepMap,
};

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    geometry();
    placing()?;
    editing()?;
    bodies()?;
    routes()?;
    following()?;
    queueing()?;
    storable::<(Grid, Route, Follower, RouteQueue, Query, Mover, ObstacleId, Revision)>();
    Ok(())
}

fn storable<T: serde::Serialize + serde::de::DeserializeOwned + Clone + Send + Sync>() {}

fn yard() -> Result<Grid, NavError> {
    Grid::from_rows(&["........", "...#....", "...#....", "...#....", "........"])
}

fn geometry() {
    use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
    assert_eq!(
        Direction::ALL,
        [East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast]
    );
    assert!(Direction::STRAIGHT.iter().all(|way| !way.is_diagonal()));
    assert_eq!(
        (East.index(), East.offset(), East.turned(2), East.opposite()),
        (0, [1, 0], South, West)
    );
    let cell = Cell::containing([1.2, 2.7]);
    assert_eq!((cell.x, cell.y, cell.centre()), (1, 2, [1.5, 2.5]));
    assert_eq!(cell.nearest_point([9.0, 2.5]), [2.0, 2.5]);
    assert_eq!(<[i32; 2]>::from(cell.offset(1, 0).step(South)), [2, 3]);
    let (small, large) = (Bounds::from(cell), Bounds::new([0, 1], [2, 3]));
    assert_eq!(small.grown(1), large);
    assert_eq!(Bounds::around([large.min, large.max]), Some(large.union(small)));
    assert!(large.contains(cell) && large.overlaps(small) && !small.is_empty());
    assert_eq!(large.intersection(small).cells().count(), 1);
}

fn placing() -> Result<(), NavError> {
    let grid = Grid::new(4, 3)?.with_origin([10.0, 0.0])?.with_cell_size(2.0)?;
    assert_eq!(
        (grid.width(), grid.height(), grid.origin(), grid.cell_size()),
        (4, 3, [10.0, 0.0], 2.0)
    );
    assert_eq!(grid.to_world(grid.to_cells([13.0, 1.0])), [13.0, 1.0]);
    assert!(grid.index(grid.bounds().max).is_some());
    assert_eq!(grid.corners(), Corners::BothSidesOpen);
    assert_eq!(grid.with_corners(Corners::OneSideOpen).corners(), Corners::OneSideOpen);
    assert!(matches!(Grid::new(0, Grid::MAX_SIDE), Err(NavError::Size(0, _))));
    assert!(matches!(yard()?.with_cell_size(0.0), Err(NavError::CellSize(_))));
    assert!(matches!(yard()?.with_origin([f32::NAN, 0.0]), Err(NavError::Origin([_, _]))));
    Ok(())
}

fn editing() -> Result<(), NavError> {
    let (mut grid, cell) = (yard()?, Cell::new(3, 0));
    let before: Revision = grid.revision();
    assert_eq!(grid.check_footprint(&[cell])?, Bounds::from(cell));
    let id: ObstacleId = grid.add_obstacle([cell], Doors(1))?;
    assert_eq!(grid.occupant(cell), Occupant::Obstacle(id));
    assert!(grid.is_open(cell, Doors(1)) && !grid.is_open(cell, Doors::NONE));
    assert!(grid.obstacle(id).is_some_and(|door| door.doors().admit(Doors(1))));
    assert!(grid.obstacles().map(|(id, _)| id.index()).eq([id.index()]));
    assert!(matches!(grid.add_obstacle([cell], Doors::NONE), Err(NavError::Occupied(_))));
    assert!(matches!(grid.check_footprint(&[]), Err(NavError::EmptyFootprint)));
    let ids: Vec<_> = [id].into_iter().chain(grid.spare_ids()).collect();
    assert_eq!(yard()?.with_spare_ids(&ids)?.add_obstacle([cell], Doors(1))?, id);
    assert!(matches!(yard()?.with_spare_ids(&[id, id]), Err(NavError::Ids)));
    let door: Obstacle = grid.remove_obstacle(id)?;
    assert_eq!((door.cells(), door.bounds()), (&[cell][..], cell.into()));
    assert!(matches!(grid.remove_obstacle(id), Err(NavError::StaleObstacle)));
    assert!(grid.blocked_revision() != before && grid.opened_revision() != before);
    grid.set_terrain(cell, 2.0)?;
    assert!(Grid::TERRAIN_RANGE.contains(&grid.terrain(cell)) && !grid.is_uniform());
    assert!(matches!(grid.set_terrain(cell, -1.0), Err(NavError::Terrain(_))));
    let changes: Vec<Change> = grid.changes_since(before).into_iter().flatten().collect();
    for kind in [ChangeKind::Blocked, ChangeKind::Opened, ChangeKind::Terrain] {
        assert!(changes.iter().any(|change| change.kind == kind && change.bounds.contains(cell)));
    }
    assert_eq!(grid.occupant(cell), Occupant::Open);
    grid.set_rock(cell, true)?;
    assert_eq!(grid.occupant(cell), Occupant::Rock);
    assert!(matches!(grid.set_rock([-1, 0], true), Err(NavError::OffMap(_))));
    Ok(())
}

fn bodies() -> Result<(), NavError> {
    let (grid, corner) = (yard()?, Cell::new(0, 0));
    let wide = Mover::for_radius(1.0)?.with_doors(Doors(2));
    assert_eq!((wide.width(), wide.doors().0), (2, 2));
    assert!(matches!(Mover::new(Mover::MAX_WIDTH + 1), Err(NavError::Width(_))));
    assert_eq!(wide.cell_at(wide.centre(corner)), wide.square(corner).min);
    assert_eq!(wide.swept(corner, Direction::East).count(), 2);
    assert!(grid.fits(wide, corner) && grid.can_step(wide, corner, Direction::South));
    assert_eq!(grid.step_cost(wide, corner, Direction::SouthEast), DIAGONAL_COST);
    assert_eq!(grid.least_step_cost(), STRAIGHT_COST);
    let mut steps = StepMap::new(&grid, wide);
    steps.update(&grid);
    assert_eq!((steps.mover(), steps.steps(corner)), (wide, 0b111));
    let mut areas = Components::new(&grid, wide);
    areas.update(&grid);
    assert!(!areas.can_reach(corner, [5, 0]) && areas.component(corner).is_some());
    assert_eq!((areas.mover(), areas.nearest(corner, [5, 0])), (wide, Some(Cell::new(1, 0))));
    assert!(areas.heap_bytes() > 0);
    Ok(())
}

fn routes() -> Result<(), NavError> {
    let (grid, mut finder, mut route) = (yard()?, Pathfinder::new(), Route::default());
    let query =
        Query::new([0, 2], [7, 2]).with_mover(Mover::default()).with_easy_ground_only(false);
    for guarantee in
        [Guarantee::NearlyShortest, Guarantee::ShortestNearby { margin: 4 }, Guarantee::Shortest]
    {
        let asked = query.clone().with_guarantee(guarantee).with_directions(Directions::Eight);
        assert_eq!(finder.find(&grid, &asked, &mut route), Status::Complete);
    }
    let four = query.clone().with_directions(Directions::Four);
    while finder.find_within(&grid, &four, 2, &mut route) == Status::Pending {}
    assert_eq!((route.length(), route.cost()), (11.0, 11 * u64::from(STRAIGHT_COST)));
    assert_eq!(
        (route.cells().next(), route.turns().last()),
        (Some(query.start()), Some(&query.goal()))
    );
    assert!(route.status().has_route() && route.revision() == grid.revision());
    assert!(!route.is_blocked(&grid) && !route.is_worth_retrying(&grid));
    assert!(finder.can_reach(&grid, route.query().mover(), [0, 0], [7, 4]));
    let wide = Query::new([0, 0], [5, 0]).with_mover(Mover::new(2)?);
    assert_eq!(
        finder.find(&grid, &wide.clone().with_partial(false), &mut route),
        Status::Unreachable
    );
    assert_eq!(finder.find(&grid, &wide.with_partial(true), &mut route), Status::Partial);
    assert_eq!(finder.find(&grid, &Query::new([3, 1], [0, 0]), &mut route), Status::StartBlocked);
    let wary =
        (0..=Query::MAX_SPOTS).try_fold(query, |it, x| it.avoiding(Cell::new(x as i32, 0), 2));
    assert!(matches!(wary, Err(NavError::TooManySpots)));
    assert!(finder.counters().nodes > 0 && finder.heap_bytes() > 0);
    Ok(())
}

fn following() -> Result<(), NavError> {
    let (grid, mut route, mut follower) = (yard()?, Route::default(), Follower::default());
    Pathfinder::new().find(&grid, &Query::new([0, 2], [7, 2]), &mut route);
    route.smooth(&grid);
    follower.follow(&route, Lane::of(7));
    let gate: &Gate = follower.gates().last().expect("a gate");
    let _: [[f32; 2]; 4] =
        [gate.centre(), gate.direction(), gate.room(), gate.point(Lane::CENTRE, 0.3)];
    assert!(gate.width() >= 0.0 && gate.distance_left() < route.gates()[0].distance_left());
    let Progress { target, distance_left, arrived, .. } =
        follower.steer([0.5, 2.5], 0.3).expect("a way");
    assert!(target[0] > 0.5 && distance_left > 6.0 && !arrived);
    assert!(!follower.is_blocked(&grid) && !follower.is_worth_retrying(&grid));
    assert_eq!((follower.status(), follower.query().goal()), (Status::Complete, Cell::new(7, 2)));
    follower.clear();
    assert!(follower.steer([0.5, 2.5], 0.3).is_none());
    Ok(())
}

fn queueing() -> Result<(), NavError> {
    let config = QueueConfig::default().with_repaths(4).with_nodes(1_000_000).with_cached_routes(8);
    assert_eq!((config.repaths(), config.nodes(), config.cached_routes()), (4, 1_000_000, 8));
    let mut queue = RouteQueue::new(config);
    queue.submit(1, Query::new([0, 2], [7, 2]));
    queue.submit(2, Query::new([0, 0], [7, 2]));
    assert!(queue.cancel(2) && queue.is_pending(1) && queue.pending() == 1);
    queue.advance(&yard()?);
    assert!(queue.finished().map(|(who, route)| (who, route.status())).eq([(1, Status::Complete)]));
    let Counters { requests, queue_operations, cache_hits, merged, repairs, rebuilds, .. } =
        queue.counters();
    let _: [u64; 5] = [queue_operations, cache_hits, merged, repairs, rebuilds];
    assert!(requests > 0);
    Ok(())
}
