//! Walks one unit round a wall, and finds it another way when that one is shut.

use breachwork_nav::{Doors, Follower, Grid, Lane, NavError, Query, RouteQueue};

fn main() -> Result<(), NavError> {
    let mut grid = Grid::from_rows(&["........", "...##...", "...##...", "........"])?;
    let (mut queue, mut follower) = (RouteQueue::default(), Follower::default());
    let (unit, goal, radius, speed) = (7, [7, 1], 0.4, 0.25);
    let mut at = [0.5, 1.5];
    queue.submit(unit, Query::new([0, 1], goal));

    for tick in 0.. {
        if tick == 3 {
            grid.add_obstacle([[4, 0]], Doors::NONE)?;
        }
        if follower.is_blocked(&grid) {
            println!("tick {tick}: blocked at {at:.1?}");
            queue.submit(unit, Query::new(follower.query().mover().cell_at(at), goal));
        }
        queue.advance(&grid);
        for (unit, route) in queue.finished() {
            println!("tick {tick}: a route of {:.1} cells", route.length());
            follower.follow(route, Lane::of(unit));
        }
        let Some(progress) = follower.steer(at, radius).filter(|it| !it.arrived) else { break };
        let [dx, dy] = [0, 1].map(|axis| progress.target[axis] - at[axis]);
        let share = (speed / (dx * dx + dy * dy).sqrt()).min(1.0);
        at = [at[0] + dx * share, at[1] + dy * share];
    }
    println!("stopped at {at:.1?}");
    Ok(())
}
