//! Draws a flow field, builds a wall across it, and draws it again.

use breachwork_fields::{Cell, Doors, FlowField, Grid, Mover, NavError};

fn main() -> Result<(), NavError> {
    let mut grid = Grid::new(16, 6)?;
    let mut field = FlowField::new(&grid, Mover::default());
    field.set_goals([[14, 1]]);
    show(&grid, &mut field);
    grid.add_obstacle((0..5).map(|y| [8, y]), Doors::NONE)?;
    show(&grid, &mut field);
    Ok(())
}

fn show(grid: &Grid, field: &mut FlowField) {
    // A game would call this once a tick, and go on reading the old field meanwhile.
    while !field.update(grid, &mut 50) {}
    let symbol = |cell| match field.cost_field().direction(cell) {
        Some(way) => ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'][way.index()],
        None if field.cost_field().cost(cell).is_some() => '*',
        None => '#',
    };
    for y in 0..grid.height() as i32 {
        let row: String = (0..grid.width() as i32).map(|x| symbol(Cell::new(x, y))).collect();
        println!("{row}");
    }
    let unit = [0.5, 0.5];
    if let (Some(distance), Some(heading)) = (field.distance(unit), field.heading(grid, unit)) {
        println!("From the top left: {distance:.1} cells, heading {heading:.2?}\n");
    }
}
