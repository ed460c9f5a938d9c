//! Three ways over a river: a walker takes the rope, a swimmer swims, and a dog goes by the bridge.

use breachwork_nav::{
    Grid, Ground, Link, Locomotion, Mover, NavError, Pathfinder, Query, Route, STRAIGHT_COST,
};

fn main() -> Result<(), NavError> {
    let (mut grid, water) = (Grid::new(12, 16)?, Ground::new(1).expect("there are 16"));
    for y in 0..15 {
        grid.set_ground([6, y], water, f32::INFINITY)?;
    }
    grid.add_link(Link::new([5, 3], [7, 3], 2.0))?;

    let (mut pathfinder, mut route, speed) = (Pathfinder::new(), Route::default(), 3.0);
    let kinds = [
        ("walker", Locomotion::default()),
        ("swimmer", Locomotion::default().with_terrain(water, 2.0)),
        ("dog", Locomotion::default().with_links([])),
    ];
    for (name, locomotion) in kinds {
        let mover = Mover::default().with_locomotion(grid.add_locomotion(locomotion)?);
        let query = Query::new([0, 0], [11, 0]).with_mover(mover).with_speed(speed)?;
        pathfinder.find(&grid, &query, &mut route);
        let seconds = route.cost() as f32 / STRAIGHT_COST as f32 / speed;
        println!("{name}: {seconds:.1} s, by {} links", route.crossings().len());
    }
    Ok(())
}
