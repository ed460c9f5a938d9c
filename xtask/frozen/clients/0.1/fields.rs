//! A game on breachwork-fields 0.1.

use breachwork_fields::{
    Bounds, Cell, CostField, Direction, Doors, FieldCounters, FlowField, Goal, Grid, IMPASSABLE,
    Mover, NavError, STRAIGHT_COST, StepCost, StepMap, Walking,
};

/// A cost of the game's own, with only the method that is required.
struct EastOnly(Bounds);

impl StepCost for EastOnly {
    fn step(&self, from: Cell, direction: Direction) -> u32 {
        if direction == Direction::East && self.0.contains(from) {
            STRAIGHT_COST
        } else {
            IMPASSABLE
        }
    }
}

fn main() -> Result<(), NavError> {
    own_costs()?;
    repairs()?;
    flow()?;
    storable::<(CostField, FlowField, Goal, FieldCounters)>();
    Ok(())
}

fn storable<T: serde::Serialize + serde::de::DeserializeOwned + Clone + Send + Sync>() {}

fn own_costs() -> Result<(), NavError> {
    let grid = Grid::new(5, 1)?;
    let (costs, mut field, goal) =
        (EastOnly(grid.bounds()), CostField::new(&grid), Goal::new([3, 0], 5));
    assert!(
        costs.steps_into(goal.cell).contains(&costs.least_step()) && costs.as_walking().is_none()
    );
    field.begin_rebuild([goal]);
    while field.is_rebuilding() {
        let _: bool = field.advance(&costs, &mut 100);
    }
    assert_eq!(field.cost(Cell::new(0, 0)), Some(3 * STRAIGHT_COST + goal.cost));
    assert_eq!(field.cost(Cell::new(4, 0)), None);
    Ok(())
}

fn repairs() -> Result<(), NavError> {
    let (mut grid, corner) = (Grid::new(30, 30)?, Cell::new(0, 0));
    let (mut steps, mut field) = (StepMap::new(&grid, Mover::default()), CostField::new(&grid));
    field.rebuild(&Walking::new(&grid, &steps), [[2, 0]]);
    assert_eq!(field.direction(corner), Some(Direction::East));
    grid.add_obstacle([[1, 0]], Doors::NONE)?;
    steps.update(&grid);
    let (costs, mut budget) = (Walking::new(&grid, &steps), u32::MAX);
    assert!(field.repair(&costs, &[Bounds::new([0, 0], [2, 1])], &mut budget) && field.is_exact());
    assert!(field.heading(&costs, corner).is_some_and(|[_, y]| y > 0.0));
    let FieldCounters { settled, queue_operations, repairs, rebuilds, .. } = field.counters();
    assert!(settled > 0 && queue_operations > 0 && repairs + rebuilds > 1);
    Ok(())
}

fn flow() -> Result<(), NavError> {
    let grid = Grid::new(8, 8)?;
    let mut flow = FlowField::new(&grid, Mover::default());
    flow.set_goals([[4, 0]]);
    flow.set_avoided([Cell::new(7, 7)]);
    while !flow.update(&grid, &mut 100) {}
    assert!(flow.is_current() && flow.mover() == Mover::default());
    assert!(flow.distance([0.5, 0.5]).is_some_and(|cells| (cells - 4.0).abs() < 0.1));
    assert!(flow.heading(&grid, [0.5, 0.5]).is_some_and(|[x, _]| x > 0.9));
    assert_eq!(flow.cost_field().cost(Cell::new(4, 0)), Some(0));
    Ok(())
}
