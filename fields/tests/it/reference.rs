//! The slow, obvious twin of a field, and a table of prices to try it on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use breachwork_fields::{CostField, Goal, IMPASSABLE, StepCost};
use breachwork_nav::{Bounds, Cell, Direction, Grid};
use proptest::test_runner::{Config, RngSeed};

pub(crate) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Any price for any step. It fails a field that asks about a cell off the map.
pub(crate) struct Table {
    pub(crate) grid: Grid,
    pub(crate) prices: Vec<[u32; 8]>,
    pub(crate) least: u32,
}

impl Table {
    pub(crate) fn plain(width: u32, height: u32) -> Self {
        let prices = vec![[408, 577, 408, 577, 408, 577, 408, 577]; (width * height) as usize];
        Self { grid: Grid::new(width, height).unwrap(), prices, least: 408 }
    }

    /// Prices every step into `cell`.
    pub(crate) fn set_entry(&mut self, cell: Cell, price: impl Fn(Direction) -> u32) {
        for direction in Direction::ALL {
            if let Some(index) = self.grid.index(cell.step(direction.opposite())) {
                self.prices[index][direction.index()] = price(direction);
            }
        }
    }
}

impl StepCost for Table {
    fn step(&self, from: Cell, direction: Direction) -> u32 {
        assert!(self.grid.index(from.step(direction)).is_some(), "a step off the map");
        self.prices[self.grid.index(from).expect("a step onto the map")][direction.index()]
    }

    fn least_step(&self) -> u32 {
        self.least
    }
}

fn sum(onward: u32, step: u32) -> u32 {
    onward.saturating_add(step).min(u32::MAX - 1)
}

pub(crate) fn dijkstra(map: Bounds, costs: &impl StepCost, goals: &[Goal]) -> BTreeMap<Cell, u32> {
    let usable = goals.iter().filter(|goal| map.contains(goal.cell) && goal.cost != IMPASSABLE);
    let mut heap: BinaryHeap<_> = usable.map(|goal| Reverse((goal.cost, goal.cell))).collect();
    let mut settled = BTreeMap::new();
    while let Some(Reverse((cost, cell))) = heap.pop() {
        if settled.contains_key(&cell) {
            continue;
        }
        settled.insert(cell, cost);
        for side in Direction::ALL.into_iter().filter(|&side| map.contains(cell.step(side))) {
            let step = costs.step(cell.step(side), side.opposite());
            if step != IMPASSABLE {
                heap.push(Reverse((sum(cost, step), cell.step(side))));
            }
        }
    }
    settled
}

/// Every cost is the least, and every direction bears it out.
pub(crate) fn assert_exact(field: &CostField, map: Bounds, costs: &impl StepCost, goals: &[Goal]) {
    let expected = dijkstra(map, costs, goals);
    for cell in map.grown(1).cells() {
        assert_eq!(field.cost(cell), expected.get(&cell).copied(), "cost at {cell}");
        match (field.cost(cell), field.direction(cell)) {
            (Some(cost), Some(way)) => {
                assert_ne!(costs.step(cell, way), IMPASSABLE);
                assert_eq!(cost, sum(expected[&cell.step(way)], costs.step(cell, way)));
            }
            (Some(cost), None) => assert!(goals.contains(&Goal::new(cell, cost))),
            (None, way) => assert_eq!(way, None),
        }
    }
}

/// From every reachable cell the directions end, and at a reachable cell.
pub(crate) fn assert_no_cycle(field: &CostField, map: Bounds) {
    let cells = map.cells().count();
    for start in map.cells().filter(|&cell| field.cost(cell).is_some()) {
        let next = |&cell: &Cell| field.direction(cell).map(|way| cell.step(way));
        let end = std::iter::successors(Some(start), next).take(cells + 1).last().unwrap();
        assert!(field.direction(end).is_none() && field.cost(end).is_some(), "from {start}");
    }
}

pub(crate) fn picture(field: &CostField, map: Bounds) -> Vec<(Option<u32>, Option<Direction>)> {
    map.cells().map(|cell| (field.cost(cell), field.direction(cell))).collect()
}
