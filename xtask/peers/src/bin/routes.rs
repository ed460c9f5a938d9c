//! `routes FILE`: the seconds that a horde's queue takes over routes and edits. This same file is
//! built against 0.1.0 too, so it may use only what that release has.
//!
//! The JSON in the file has the map's `rows`, and `trips` of three cells: a start, a goal, and an open
//! cell to build on.

use std::error::Error;
use std::time::Instant;

use breachwork_nav::{Doors, Grid, NavError, Query, QueueConfig, RouteQueue};
use serde_json::{Value, json};

type Trip = [[i32; 2]; 3];

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).ok_or("usage: routes FILE")?;
    let mut work: Value = serde_json::from_slice(&std::fs::read(file)?)?;
    let rows: Vec<String> = serde_json::from_value(work["rows"].take())?;
    let trips: Vec<Trip> = serde_json::from_value(work["trips"].take())?;
    let queue = RouteQueue::new(QueueConfig::default().with_cached_routes(0));
    let mut game = Game { grid: Grid::from_rows(&rows)?, queue };
    let (count, ends) = (trips.len(), |&[start, goal, _]: &Trip| [start, goal]);
    let measured = json!({
        "route": timed(count, || Ok(game.answer(trips.iter().map(ends))))?,
        "edit": timed(2 * count, || game.edit(&trips, |&[start, ..]| [start, start]))?,
        "edit and route": timed(2 * count, || game.edit(&trips, ends))?,
    });
    println!("{measured}");
    Ok(())
}

/// Does the work once to warm up, and then against the clock.
fn timed(count: usize, mut work: impl FnMut() -> Result<u64, NavError>) -> Result<Value, NavError> {
    work()?;
    let start = Instant::now();
    let cost = work()?;
    Ok(json!({ "seconds": start.elapsed().as_secs_f64() / count as f64, "cost": cost }))
}

struct Game {
    grid: Grid,
    queue: RouteQueue,
}

impl Game {
    /// The sum of the routes' costs.
    fn answer(&mut self, ends: impl IntoIterator<Item = [[i32; 2]; 2]>) -> u64 {
        for (requester, [start, goal]) in (0..).zip(ends) {
            self.queue.submit(requester, Query::new(start, goal).with_partial(true));
        }
        let mut cost = 0;
        while self.queue.pending() > 0 {
            self.queue.advance(&self.grid);
            cost += self.queue.finished().map(|(_, route)| route.cost()).sum::<u64>();
        }
        cost
    }

    /// Builds each trip's wall and removes it again, with a route after both.
    fn edit(
        &mut self,
        trips: &[Trip],
        ends: impl Fn(&Trip) -> [[i32; 2]; 2],
    ) -> Result<u64, NavError> {
        let mut cost = 0;
        for trip @ &[.., site] in trips {
            let wall = self.grid.add_obstacle([site], Doors::NONE)?;
            cost += self.answer([ends(trip)]);
            self.grid.remove_obstacle(wall)?;
            cost += self.answer([ends(trip)]);
        }
        Ok(cost)
    }
}
