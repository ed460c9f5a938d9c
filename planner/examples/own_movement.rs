//! A game that moves its own unit, and asks the planner only what to do.

use breachwork_planner::{Attacker, Decision, Faction, Goal, Grid, Planner, Profile};
use breachwork_planner::{Sighting, Structure, Walker};

const TICK: f32 = 1.0 / 60.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut grid = Grid::from_rows(&["....#....", ".........", "....#...."])?;
    let mut planner = Planner::new(&grid, Default::default())?;
    let core = planner.add_core(&mut grid, [[8, 0]], Faction::DEFENDERS)?;
    planner.add_structure(&mut grid, Structure::new([[4, 1]], 30.0))?;
    let grunt = Attacker::new(&grid, Profile::default())?;
    let class = planner.add_class(&grid, *grunt.profile(), Goal::AnyCore)?;

    let (mut point, mut seconds) = ([0.5, 2.5], 0.0);
    while grunt.aim(&grid, point, core, 0.0).is_none() {
        planner.observe(&grid, TICK, [Sighting::new(class, point)])?;
        planner.advance(&grid, TICK, 10_000)?;
        let walker = Walker::new(class, point);
        if let Decision::Break(wall) = planner.decide(&grid, &walker)
            && grunt.aim(&grid, point, wall, 0.0).is_some()
        {
            let health = planner.structure(wall).map_or(0.0, |standing| standing.health);
            planner.set_health(&mut grid, wall, health - grunt.profile().dps * TICK)?;
        } else if let Some(course) = planner.course(&grid, &walker) {
            point = [0, 1].map(|axis| point[axis] + course.heading[axis] * grunt.speed() * TICK);
        }
        seconds += TICK;
    }
    println!("At the core after {seconds:.1} s.");
    Ok(())
}
