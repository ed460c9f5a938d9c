//! Asks why a unit goes the way it does, and what one more wall would change.

use breachwork_planner::{Faction, Grid, Planner, PlannerConfig};
use breachwork_planner::{Profile, Question, Scratch, Structure};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut grid = Grid::from_rows(&[".......", "...#...", "...#...", "...#...", "......."])?;
    let mut planner = Planner::new(&grid, PlannerConfig::default())?;
    planner.add_core(&mut grid, [[6, 0]], Faction::DEFENDERS)?;
    planner.add_structure(&mut grid, Structure::new([[3, 0]], 100.0))?;

    let mut scratch = Scratch::default();
    let alone = Question::new(Profile::default().with_speed(1.0), [0, 0]);
    for crew in [1, 10] {
        let answer = planner.explain(&grid, &alone.with_crew(crew), &mut scratch)?;
        println!("A crew of {crew} takes the first of these, since {}:", answer.rule);
        for plan in answer.plan.iter().chain(&answer.rivals) {
            println!("  {:.1} s {}", plan.eta, if plan.is_open() { "round" } else { "through" });
        }
    }

    let wall = Structure::new([[3, 4]], 100.0);
    let preview = planner.preview(&grid, &alone, &wall, &mut scratch)?;
    if let (Some(before), Some(after)) = (preview.before, preview.after) {
        println!("A wall at [3, 4] takes one unit from {:.1} s to {:.1} s.", before.eta, after.eta);
    }
    println!("An open way is left: {}", preview.open_after);
    Ok(())
}
