//! How much work things take, by the counters.

use breachwork_fields::CostField;
use breachwork_nav::{Cell, Grid};

use crate::flow::toward;
use crate::reference::{Table, assert_exact};

#[test]
fn a_build_settles_each_cell_once() {
    let counters = toward(&Grid::new(100, 100).unwrap(), [30, 60]).cost_field().counters();
    assert_eq!((counters.settled, counters.rebuilds), (10_000, 1));
    assert!(counters.queue_operations < 2000, "plain floor should skip the queue: {counters:?}");

    let table = Table::plain(512, 20);
    let mut field = CostField::new(&table.grid);
    field.rebuild(&table, [[30, 9]]);
    assert_exact(&field, table.grid.bounds(), &table, &[[30, 9].into()]);
    assert_eq!(field.counters().settled, 10_240);
    assert!(field.counters().queue_operations < 25_000, "{:?}", field.counters());
}

#[test]
fn the_same_goals_on_the_same_grid_cost_nothing() {
    let grid = Grid::new(30, 30).unwrap();
    let mut field = toward(&grid, [3, 6]);
    field.set_goals([[3, 6], [3, 6]]);
    let mut budget = 100;
    assert!(field.is_current() && field.update(&grid, &mut budget));
    assert_eq!(budget, 100);
}

#[test]
fn a_pillar_on_open_ground_is_repaired_where_it_stands() {
    let mut grid = Grid::new(200, 200).unwrap();
    let mut field = toward(&grid, [0, 0]);
    for rock in [true, false] {
        grid.set_rock([40, 15], rock).unwrap();
        assert!(field.update(&grid, &mut 40));
    }
    let counters = field.cost_field().counters();
    assert_eq!((counters.repairs, counters.rebuilds), (2, 1));
}

#[test]
fn a_goal_that_never_rests_is_followed_under_endless_edits() {
    let mut grid = Grid::new(64, 64).unwrap();
    let mut field = toward(&grid, [0, 0]);
    for tick in 0..256 {
        field.set_goals([[tick / 4, 0]]);
        grid.set_rock([tick * 7 % 64, 5 + tick * 13 % 59], true).unwrap();
        field.update(&grid, &mut 1000);
    }
    let goal = (0..64).find(|&x| field.cost_field().cost(Cell::new(x, 0)) == Some(0));
    assert!(goal >= Some(54), "{goal:?}");
}
