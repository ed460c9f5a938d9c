//! A flow field over links, against plain Dijkstra.

use std::collections::{BTreeMap, BTreeSet};

use breachwork_fields::{FlowField, Links, Walking};
use breachwork_nav::{Cell, Direction, Grid, Link, Mover, NavError, StepMap};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::reference::seeded;

const SIDE: i32 = 36;
const SPEED: f32 = 2.0;

fn exact(grid: &Grid, mover: Mover, goal: Cell) -> BTreeMap<Cell, u32> {
    let (mut costs, mut queue) = (BTreeMap::new(), BTreeSet::from([(0, goal)]));
    let open: Vec<_> = grid.crossings(mover).filter(|it| grid.can_cross(mover, it)).collect();
    while let Some((cost, cell)) = queue.pop_first() {
        if costs.contains_key(&cell) {
            continue;
        }
        costs.insert(cell, cost);
        for side in Direction::ALL.into_iter().filter(|&side| grid.can_step(mover, cell, side)) {
            queue.insert((cost + grid.step_cost(mover, cell, side), cell.step(side)));
        }
        queue.extend(
            open.iter().filter(|it| it.to == cell).map(|it| (cost + it.cost(SPEED), it.from)),
        );
    }
    costs
}

fn cell() -> impl Strategy<Value = Cell> {
    [0..SIDE, 0..SIDE].prop_map(Cell::from)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, ..seeded() })]

    #[test]
    fn a_field_stays_exact_as_links_come_go_and_close(
        goal in cell(), width in 1..=2_u32, cliff in 0..SIDE,
        edits in vec((0..7, cell(), cell(), prop_oneof![0.0..1f32, 0.0..20f32], 0..4_usize), 20),
        budget in prop_oneof![Just(u32::MAX), 50..900_u32],
    ) {
        let (mut grid, mover) = (Grid::new(SIDE as u32, SIDE as u32).unwrap(), Mover::new(width).unwrap());
        (0..SIDE).for_each(|y| grid.set_rock([cliff, y], true).unwrap());
        let mut field = FlowField::new(&grid, mover).with_speed(SPEED).unwrap();
        field.set_goals([goal]);
        for (sort, from, to, seconds, index) in edits {
            let some = grid.links().nth(index).map(|(id, link)| (id, *link));
            match (sort, some) {
                (3, Some((id, _))) => _ = grid.remove_link(id),
                (4 | 5, Some((_, link))) => {
                    let end = if sort == 4 { link.from } else { link.to };
                    _ = grid.set_rock(end, grid.fits(Mover::default(), end));
                }
                (6, _) => _ = grid.set_rock(from, true),
                _ => _ = grid.add_link(Link::new(from, to, seconds).with_one_way(sort == 0).with_width(2)),
            }
            while !field.update(&grid, &mut { budget }) {}
            let costs = exact(&grid, mover, goal);
            for cell in grid.bounds().cells() {
                prop_assert_eq!(field.cost_field().cost(cell), costs.get(&cell).copied(), "{}", cell);
                let goes_on = field.cost_field().direction(cell).is_some()
                    || field.crossing(&grid, mover.centre(cell)).is_some();
                prop_assert_eq!(goes_on, cell != goal && costs.contains_key(&cell), "{}", cell);
            }
        }
    }
}

#[test]
fn a_speed_that_is_not_finite_and_above_0_is_refused() {
    let (mut grid, mover) = (Grid::new(3, 1).unwrap(), Mover::default());
    grid.add_link(Link::new([0, 0], [2, 0], 1.0)).unwrap();
    let steps = StepMap::new(&grid, mover);
    for speed in [0.0, -1.0, f32::INFINITY, f32::NAN] {
        let errors = [
            FlowField::new(&grid, mover).with_speed(speed).err(),
            Walking::new(&grid, &steps).with_speed(speed).err(),
            Links::new(&grid, mover).unwrap().with_speed(speed).err(),
        ];
        assert!(errors.iter().all(|it| matches!(it, Some(NavError::Speed(_)))), "{errors:?}");
    }
}
