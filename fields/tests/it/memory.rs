//! A field stays within its memory, and stops allocating once warm.

use allocation_counter::measure;
use breachwork_fields::{CostField, FlowField};
use breachwork_nav::{Bounds, Grid, Mover};

use crate::reference::Table;

const SIDE: i32 = 256;

/// Small repairs, repairs too large to finish, and rebuilds that have to catch up with both.
fn churn(grid: &mut Grid, field: &mut FlowField) {
    for tick in 0..120 {
        field.set_goals([[tick / 30 * 60, 9]]);
        let shut = tick % 12 < 6;
        grid.set_rock([SIDE / 2, [0, SIDE - 1][(tick / 12 % 2) as usize]], shut).unwrap();
        grid.set_rock([20 + tick / 2, 10 + tick / 2 * 4], tick % 2 == 0).unwrap();
        field.set_avoided([Bounds::new([tick / 10 * 9, 20], [tick / 10 * 9 + 4, 60])]);
        field.update(grid, &mut if tick % 20 == 19 { u32::MAX } else { 30_000 });
        field.heading(grid, [200.5, 100.5]);
    }
}

/// A wall with a gap at each end, on a grid whose own history has stopped growing.
fn divided() -> Grid {
    let mut grid = Grid::new(SIDE as u32, SIDE as u32).unwrap();
    (0..5000).for_each(|edit| grid.set_rock([0, 0], edit % 2 == 0).unwrap());
    (1..SIDE - 1).for_each(|y| grid.set_rock([SIDE / 2, y], true).unwrap());
    grid
}

#[test]
fn a_field_takes_at_most_16_bytes_a_cell() {
    let mut grid = divided();
    let used = measure(|| {
        let mut field = FlowField::new(&grid, Mover::default());
        churn(&mut grid, &mut field);
    });
    let per_cell = used.bytes_max as f32 / (SIDE * SIDE) as f32;
    assert!((10.0..=16.0).contains(&per_cell), "{per_cell}");
}

#[test]
fn so_does_one_with_a_tenth_of_its_cells_to_break() {
    let mut table = Table::plain(SIDE as u32, SIDE as u32);
    for cell in table.grid.bounds().cells().filter(|cell| (7 * cell.x + 3 * cell.y) % 10 == 0) {
        table.set_entry(cell, |_| 1 << 24);
    }
    let used = measure(|| {
        let mut field = CostField::new(&table.grid);
        field.rebuild(&table, [[99, 99]]);
        field.begin_rebuild([[9, 99]]);
        while !field.advance(&table, &mut 5000) {}
    });
    assert!(used.bytes_max <= 16 * (SIDE * SIDE) as u64, "{used:?}");
}

#[test]
fn a_warm_field_allocates_nothing() {
    let mut grid = divided();
    let mut field = FlowField::new(&grid, Mover::default());
    (0..2).for_each(|_| churn(&mut grid, &mut field));
    let before = field.cost_field().counters();
    assert_eq!(measure(|| churn(&mut grid, &mut field)).count_total, 0);
    let after = field.cost_field().counters();
    assert!(after.repairs > before.repairs && after.rebuilds > before.rebuilds);
}
