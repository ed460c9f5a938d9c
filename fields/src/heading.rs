//! Headings at any angle, from a field that knows only eight.
//!
//! On open ground the cheapest way is so many straight steps and so many diagonal ones, in any
//! order. Each kind stays as good as the other until it is used up, so the two counts can be read
//! off the costs, and their sum points at the end of the way.

use breachwork_nav::{Cell, Direction};

use crate::solver::layer::Layer;
use crate::solver::tile::{UNREACHED, through};
use crate::{IMPASSABLE, StepCost};

/// A step this many times the cheapest one nearby is no plain walk. It may well break a wall.
const DEAR: u32 = 3;

/// A flank draws nobody once it wastes this share of a step. Just under √2 − 1, the least that a
/// flank wastes on open ground when the direction itself points at the goal.
const MOST_WASTE: f32 = 0.4;

/// Each probe along a line reaches this many times further than the last.
const GALLOP: u32 = 4;

/// Halvings after the gallop. They leave a run within a tenth, and the heading within 2°.
const BISECTIONS: u32 = 5;

/// A first step, and the cost of the whole way that begins with it.
#[derive(Clone, Copy)]
struct Choice {
    direction: Direction,
    step: u32,
    total: u32,
}

impl Layer {
    /// As [`CostField::heading`](crate::CostField::heading).
    pub fn heading(&self, costs: &impl StepCost, cell: Cell) -> Option<[f32; 2]> {
        at(self, costs, cell)
    }
}

fn at(layer: &Layer, costs: &impl StepCost, cell: Cell) -> Option<[f32; 2]> {
    let direction = layer.direction(cell)?;
    let here = layer.raw_cost(cell);
    let choice = |direction| match layer.raw_cost(cell.step(direction)) {
        onward if onward < here => {
            let step = costs.step(cell, direction);
            Choice { direction, step, total: through(onward, step) }
        }
        _ => Choice { direction, step: IMPASSABLE, total: UNREACHED },
    };
    let [main, left, right] =
        [choice(direction), choice(direction.turned(-1)), choice(direction.turned(1))];
    let flank = if right.total < left.total { right } else { left };
    let [along, aside] = weights(layer, costs, cell, main, flank).unwrap_or([1.0, 0.0]);
    let (a, b) = (direction.offset(), flank.direction.offset());
    Some(unit([0, 1].map(|axis| along * a[axis] as f32 + aside * b[axis] as f32)))
}

/// The same direction at length 1, for a vector that is not zero.
pub(crate) fn unit([x, y]: [f32; 2]) -> [f32; 2] {
    let length = (x * x + y * y).sqrt();
    [x / length, y / length]
}

/// How much of each step goes into the heading, unless the flank is of no use.
fn weights(
    layer: &Layer,
    costs: &impl StepCost,
    cell: Cell,
    main: Choice,
    flank: Choice,
) -> Option<[f32; 2]> {
    let (cheaper, dearer) = (main.step.min(flank.step), main.step.max(flank.step));
    let waste = flank.total.saturating_sub(main.total);
    let tolerated = MOST_WASTE * cheaper as f32;
    if dearer == IMPASSABLE || waste as f32 >= tolerated {
        return None;
    }
    let plain = layer.steps_into(costs, cell).into_iter().fold(cheaper, u32::min);
    if dearer / DEAR >= plain {
        return None;
    }
    Some(match waste {
        0 => [main, flank].map(|choice| run(layer, cell, choice) as f32),
        _ => [1.0, 1.0 - waste as f32 / tolerated],
    })
}

/// About how many such steps in a row each bring the goal nearer by their whole cost.
fn run(layer: &Layer, cell: Cell, choice: Choice) -> u32 {
    let [dx, dy] = choice.direction.offset();
    let holds = |steps: u32| {
        let onward = layer.raw_cost(cell.offset(dx * steps as i32, dy * steps as i32));
        u64::from(onward) + u64::from(steps) * u64::from(choice.step) == u64::from(choice.total)
    };
    let (mut good, mut bad) = (1, GALLOP);
    // Off the map a cell is unreached, which ends the gallop.
    while holds(bad) {
        (good, bad) = (bad, bad * GALLOP);
    }
    for _ in 0..BISECTIONS {
        match good.midpoint(bad) {
            middle if middle == good => break,
            middle if holds(middle) => good = middle,
            middle => bad = middle,
        }
    }
    good
}
