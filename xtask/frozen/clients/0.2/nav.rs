//! A game on what breachwork-nav 0.2 adds: ground, links, floors and sight.

use breachwork_nav::{
    Cell, ChangeKind, Components, Crossing, Doors, Floors, Follower, Grid, Ground, Lane, Link,
    LinkId, LinkKind, Locomotion, LocomotionId, Mover, NavError, Pathfinder, Progress, Query,
    Route, Status,
};

fn main() -> Result<(), NavError> {
    ground()?;
    links()?;
    refused_links()?;
    crossing()?;
    floors()?;
    sight()?;
    storable::<(Ground, Locomotion, LocomotionId, Link, LinkId, LinkKind, Crossing)>();
    Ok(())
}

fn storable<T: serde::Serialize + serde::de::DeserializeOwned + Copy + PartialEq + Send + Sync>() {}

fn ground() -> Result<(), NavError> {
    let (mut grid, ford) = (Grid::new(3, 1)?, Cell::new(1, 0));
    let water = Ground::new(1).expect("a ground");
    assert!(Ground::new(Ground::COUNT).is_none() && water.index() == 1);
    assert_eq!((grid.ground(ford), Ground::default()), (Ground::FLOOR, Ground::FLOOR));
    grid.set_ground(ford, water, f32::INFINITY)?;
    let swimming = Locomotion::default().with_terrain(water, 2.0);
    assert_eq!((swimming.terrain(water), swimming.terrain(Ground::FLOOR)), (Some(2.0), None));
    let id: LocomotionId = grid.add_locomotion(swimming)?;
    assert_eq!((id.index(), grid.add_locomotion(swimming)?), (1, id));
    assert!(grid.locomotions().eq([Default::default(), (id, swimming)]));
    let (walker, swimmer) = (Mover::default(), Mover::default().with_locomotion(id));
    assert_eq!((walker.locomotion(), swimmer.locomotion()), (LocomotionId::default(), id));
    assert!(grid.bars(walker, ford) && !grid.admits(walker, ford) && grid.admits(swimmer, ford));
    assert_eq!((grid.ground(ford), grid.terrain_for(swimmer, ford)), (water, 2.0));
    let refused = grid.add_locomotion(swimming.with_terrain(water, f32::NAN));
    assert!(matches!(refused, Err(NavError::Terrain(_))) && Grid::MAX_LOCOMOTIONS >= 255);
    let others = [NavError::TooManyLocomotions, NavError::UnknownLocomotion];
    assert!(others.iter().all(|error| !error.to_string().is_empty()));
    Ok(())
}

fn links() -> Result<(), NavError> {
    let (mut grid, rope) = (Grid::from_rows(&["..#.."])?, LinkKind::new(3).expect("a kind"));
    assert!(LinkKind::new(LinkKind::COUNT).is_none() && rope.index() == 3 && !grid.has_links());
    let link = Link::new([1, 0], [3, 0], 2.0).with_one_way(true).with_kind(rope);
    let link = link.with_width(2).with_interval(0.5);
    let Link { from, to, seconds, one_way, kind, width, interval, .. } = link;
    assert_eq!((seconds, one_way, kind, width, interval), (2.0, true, rope, 2, 0.5));
    let id: LinkId = grid.add_link(link)?;
    let bits: u32 = id.to_bits();
    assert_eq!((id.number(), LinkId::from_bits(bits), grid.link(id)), (0, id, Some(&link)));
    assert!(grid.has_links() && grid.links().len() == 1 && grid.links().eq([(id, &link)]));
    let (climber, grounded) = (Mover::default(), Locomotion::default().with_links([]));
    let dog = climber.with_locomotion(grid.add_locomotion(grounded)?);
    assert!(Locomotion::default().takes(rope) && !grounded.takes(rope));
    let ways: Vec<Crossing> = grid.crossings(climber).collect();
    let [way] = ways[..] else { panic!("a one-way link has one crossing") };
    assert_eq!((way.link, way.from, way.to, way.seconds), (id, from, to, seconds));
    assert!(grid.crossings_at(climber, to).eq([way]) && grid.crossings(dog).next().is_none());
    assert!(grid.can_cross(climber, &way) && !grid.can_cross(dog, &way));
    assert_eq!((grid.remove_link(id)?, grid.remove_link(id)), (link, Err(NavError::StaleLink)));
    Ok(())
}

fn refused_links() -> Result<(), NavError> {
    let (mut grid, link) = (Grid::from_rows(&["..#.."])?, Link::new([1, 0], [3, 0], 2.0));
    for (link, error) in [
        (Link::new([1, 0], [2, 0], 2.0), NavError::LinkInRock(Cell::new(2, 0))),
        (Link::new([1, 0], [1, 0], 2.0), NavError::LinkToItself(Cell::new(1, 0))),
        (Link::new([1, 0], [3, 0], -1.0), NavError::LinkSeconds(-1.0)),
        (link.with_interval(-1.0), NavError::LinkInterval(-1.0)),
        (link.with_width(0), NavError::LinkWidth(0)),
    ] {
        assert_eq!(grid.add_link(link), Err(error));
    }
    assert!(!grid.has_links() && Grid::MAX_LINKS >= 4096);
    assert!(!NavError::TooManyLinks.to_string().is_empty());
    Ok(())
}

fn crossing() -> Result<(), NavError> {
    let (mut grid, mut route) = (Grid::from_rows(&["..#..."])?, Route::default());
    let id = grid.add_link(Link::new([1, 0], [3, 0], 2.0))?;
    let query = Query::new([0, 0], [5, 0]).with_speed(3.0)?;
    assert_eq!(query.with_speed(0.0), Err(NavError::Speed(0.0)));
    assert_eq!(Pathfinder::new().find(&grid, &query, &mut route), Status::Complete);
    assert!(route.crossings().len() == 1 && route.crossings().all(|it| it.link == id));
    route.smooth(&grid);
    let mut follower = Follower::default();
    follower.follow(&route, Lane::CENTRE);
    let Progress { crossing, arrived, .. } = follower.steer([1.5, 0.5], 0.3).expect("a route");
    assert!(crossing.is_some() && crossing == follower.crossings().next() && !arrived);
    follower.cross();
    assert_eq!(follower.crossings().len(), 0);
    assert!(follower.steer([5.5, 0.5], 0.3).is_some_and(|it| it.arrived));
    Ok(())
}

fn floors() -> Result<(), NavError> {
    let floors = Floors::new(2, [4, 3], 2)?;
    assert_eq!(Floors::new(2, [4, 3], 0), Err(NavError::FloorGap(0)));
    let (mut grid, head) = (floors.grid()?, Cell::new(7, 1));
    assert_eq!((floors.cell(1, [1, 1]), floors.cell(2, [1, 1])), (Some(head), None));
    assert_eq!((floors.locate(head), floors.locate([4, 0])), (Some((1, Cell::new(1, 1))), None));
    assert_eq!(floors.point(1, [1.5, 1.5]), Some([7.5, 1.5]));
    assert_eq!(floors.locate_point([7.5, 1.5]), Some((1, [1.5, 1.5])));
    assert!(!Components::new(&grid, Mover::default()).can_reach([0, 0], head));
    grid.add_link(Link::new([1, 1], head, 1.0))?;
    assert!(Components::new(&grid, Mover::default()).can_reach([0, 0], head));
    Ok(())
}

fn sight() -> Result<(), NavError> {
    let (mut grid, [west, east]) = (Grid::new(5, 1)?, [[0.5, 0.5], [4.5, 0.5]]);
    let fence = grid.add_obstacle([[2, 0]], Doors::NONE)?;
    let before = grid.revision();
    assert!(!grid.sees(west, east));
    grid.set_low(fence, true)?;
    let changes = grid.changes_since(before);
    assert!(changes.is_some_and(|mut all| all.any(|it| it.kind == ChangeKind::Altered)));
    assert!(grid.sees(west, east) && !grid.fits(Mover::default(), Cell::new(2, 0)));
    grid.set_open(fence, true)?;
    assert!(grid.obstacle(fence).is_some_and(|it| it.is_low() && it.is_open()));
    assert!(grid.fits(Mover::default(), Cell::new(2, 0)));
    Ok(())
}
