//! A cost field against plain Dijkstra, under any prices, edits and slices.

use breachwork_fields::{CostField, Goal, IMPASSABLE, Walking};
use breachwork_nav::{Bounds, Cell, Grid, Mover, StepMap};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::reference::{Table, assert_exact, assert_no_cycle, picture, seeded};

/// A cell, and the price of entering it straight and diagonally.
type Edit = ([i32; 2], [u32; 2]);

fn edit() -> impl Strategy<Value = Edit> {
    let prices = prop_oneof![
        Just([IMPASSABLE; 2]),
        Just([408, 577]),
        Just([0, 0]),
        Just([1 << 31, IMPASSABLE]),
        Just([u32::MAX - 1; 2]),
        [0..5000u32, 0..5000u32],
        [0..1u32 << 29, 0..100_000u32],
    ];
    ([0..24, 0..24], prices)
}

fn apply(table: &mut Table, edits: &[Edit]) -> Vec<Bounds> {
    let apply = |&([x, y], prices): &Edit| {
        let cell = Cell::new(x % table.grid.width() as i32, y % table.grid.height() as i32);
        table.set_entry(cell, |direction| prices[direction.index() % 2]);
        Bounds::from(cell)
    };
    edits.iter().map(apply).collect()
}

fn goals() -> impl Strategy<Value = Vec<Goal>> {
    let cost = prop_oneof![4 => Just(0), 2 => 0..9000u32, 1 => u32::MAX - 3000..=u32::MAX];
    vec(([-1..12, -1..12], cost).prop_map(|(cell, cost)| Goal::new(cell, cost)), 0..5)
}

#[derive(Clone, Debug)]
struct Ground {
    size: [u32; 2],
    least: u32,
    edits: Vec<Edit>,
}

fn ground() -> impl Strategy<Value = Ground> {
    let least = prop_oneof![4 => Just(408), 1 => Just(0), 1 => Just(3000), 1 => Just(u32::MAX)];
    ([1..24u32, 1..24u32], least, vec(edit(), 0..300)).prop_map(|(size, least, edits)| Ground {
        size,
        least,
        edits,
    })
}

impl Ground {
    fn built(&self, goals: &[Goal]) -> (Table, CostField, Bounds) {
        let mut table = Table { least: self.least, ..Table::plain(self.size[0], self.size[1]) };
        apply(&mut table, &self.edits);
        let mut field = CostField::new(&table.grid);
        field.rebuild(&table, goals.iter().copied());
        let map = table.grid.bounds();
        (table, field, map)
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_build_on_plain_floor_is_exact(
        (size, width) in ([1..70u32, 1..70u32], 1..4u32),
        rocks in vec(([0..70, 0..70], [0..12, 0..2], any::<bool>()), 0..120),
        goals in goals(),
    ) {
        let mut grid = Grid::new(size[0], size[1]).unwrap();
        let map = grid.bounds();
        for ([x, y], [long, thick], upright) in rocks {
            let far = if upright { [x + thick, y + long] } else { [x + long, y + thick] };
            let wall = Bounds::new([x, y], far).intersection(map);
            wall.cells().for_each(|cell| grid.set_rock(cell, true).unwrap());
        }
        let steps = StepMap::new(&grid, Mover::new(width).unwrap());
        let (walking, mut field) = (Walking::new(&grid, &steps), CostField::new(&grid));
        field.rebuild(&walking, goals.iter().copied());
        assert_exact(&field, map, &walking, &goals);
    }

    #[test]
    fn a_repair_is_exact_or_changes_nothing(
        ground in ground(),
        goals in goals(),
        batches in vec((vec(edit(), 0..4), prop_oneof![0..200u32, Just(u32::MAX)]), 1..12),
    ) {
        let (mut table, mut field, map) = ground.built(&goals);
        assert_exact(&field, map, &table, &goals);
        for (edits, given) in batches {
            let changed = apply(&mut table, &edits);
            let (before, settled) = (picture(&field, map), field.counters().settled);
            let mut budget = given;
            let repaired = field.repair(&table, &changed, &mut budget);
            prop_assert_eq!(u64::from(given - budget), field.counters().settled - settled);
            prop_assert_eq!(field.is_exact(), repaired);
            if !repaired {
                prop_assert_eq!(picture(&field, map), before);
                let mut unlimited = u32::MAX;
                prop_assert!(field.repair(&table, &changed, &mut unlimited));
            }
            assert_exact(&field, map, &table, &goals);
            assert_no_cycle(&field, map);
            if !repaired {
                field.rebuild(&table, goals.iter().copied());
            }
        }
    }

    #[test]
    fn a_sliced_rebuild_ends_however_edits_keep_coming(
        ground in ground(),
        (old_goals, goals) in (goals(), goals()),
        edits in vec(edit(), 1..60),
        (slice, endless, repair_budget) in (1..80u32, any::<bool>(), 0..100u32),
    ) {
        let (mut table, mut field, map) = ground.built(&old_goals);
        field.begin_rebuild(goals.iter().copied());
        let mut edits = edits.iter().cycle().take(if endless { usize::MAX } else { 3 });
        let mut spent = 0;
        loop {
            let before = picture(&field, map);
            if field.advance(&table, &mut { slice }) {
                break;
            }
            prop_assert_eq!(picture(&field, map), before);
            spent += slice as usize;
            prop_assert!(spent < 4 * map.cells().count() + 800);
            if let Some(&edit) = edits.next() {
                let changed = apply(&mut table, &[edit]);
                field.repair(&table, &changed, &mut { repair_budget });
            }
        }
        prop_assert!(!field.is_rebuilding());
        assert_no_cycle(&field, map);
        if !field.is_exact() {
            let mut unlimited = u32::MAX;
            prop_assert!(field.repair(&table, &[], &mut unlimited) && field.is_exact());
        }
        assert_exact(&field, map, &table, &goals);
    }
}
