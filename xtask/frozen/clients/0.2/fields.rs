//! A game on what breachwork-fields 0.2 adds: fields that take links.

use breachwork_fields::{
    Cell, CostField, Crossing, Direction, FlowField, Grid, IMPASSABLE, Links, Mover, NavError,
    STRAIGHT_COST, StepCost, StepMap, Walking,
};
use breachwork_nav::Link;

const SPEED: f32 = 3.0;

/// A cost of the game's own that takes the grid's links.
struct Climbing<'a> {
    grid: &'a Grid,
    links: Option<Links<'a>>,
}

impl StepCost for Climbing<'_> {
    fn step(&self, from: Cell, direction: Direction) -> u32 {
        if self.grid.can_step(Mover::default(), from, direction) {
            STRAIGHT_COST
        } else {
            IMPASSABLE
        }
    }

    fn links(&self) -> Option<Links<'_>> {
        self.links
    }
}

fn main() -> Result<(), NavError> {
    let (mut grid, mover, foot) = (Grid::from_rows(&["..#.."])?, Mover::default(), Cell::new(1, 0));
    assert!(Links::new(&grid, mover).is_none());
    let ladder = grid.add_link(Link::new(foot, [3, 0], 2.0))?;

    let (steps, mut field) = (StepMap::new(&grid, mover), CostField::new(&grid));
    let walking = Walking::new(&grid, &steps).with_speed(SPEED)?;
    field.rebuild(&walking, [[4, 0]]);
    let crossing: Option<Crossing> = field.crossing(&walking, foot);
    assert_eq!(crossing.map(|it| it.link), Some(ladder));
    assert_eq!(field.cost(foot), Some(7 * STRAIGHT_COST));

    let links = Links::new(&grid, mover).map(|it| it.with_speed(SPEED)).transpose()?;
    let climbing = Climbing { grid: &grid, links };
    field.rebuild(&climbing, [[4, 0]]);
    assert_eq!(field.crossing(&climbing, foot), crossing);
    assert_eq!(field.cost(foot), Some(7 * STRAIGHT_COST));

    let mut flow = FlowField::new(&grid, mover).with_speed(SPEED)?;
    flow.set_goals([[4, 0]]);
    while !flow.update(&grid, &mut 100) {}
    assert_eq!(flow.crossing(&grid, [1.5, 0.5]), crossing);
    assert_eq!(flow.crossing(&grid, [4.5, 0.5]), None);
    assert!(matches!(flow.with_speed(f32::NAN), Err(NavError::Speed(_))));
    Ok(())
}
