use std::collections::BTreeSet;

use breachwork_nav::{Components, Direction, Grid, Mover};
use proptest::prelude::*;

use crate::world::{World, cases};

fn check_against_flood_fill(grid: &Grid, components: &Components) {
    let mover = components.mover();
    let (mut flooded, mut numbers) = (vec![false; grid.bounds().cells().count()], BTreeSet::new());
    for seed in grid.bounds().grown(1).cells() {
        let number = components.component(seed);
        assert_eq!(number.is_some(), grid.fits(mover, seed));
        if number.is_none() || flooded[grid.index(seed).unwrap()] {
            continue;
        }
        assert!(numbers.insert(number), "two floods share a component");
        let mut open = vec![seed];
        while let Some(cell) = open.pop() {
            if !std::mem::replace(&mut flooded[grid.index(cell).unwrap()], true) {
                assert!(components.can_reach(seed, cell));
                let legal = Direction::ALL.into_iter().filter(|&it| grid.can_step(mover, cell, it));
                open.extend(legal.map(|it| cell.step(it)));
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn components_equal_a_flood_fill_under_edits(seed: u64, which in 0..2_usize) {
        let mut world = World::new(seed);
        let mut components = Components::new(&world.grid, world.movers[which]);
        for _ in 0..5 {
            check_against_flood_fill(&world.grid, &components);
            (0..4).for_each(|_| world.edits());
            components.update(&world.grid);
        }
    }
}

#[test]
fn a_long_wall_splits_the_map_at_its_last_piece_and_not_before() {
    let mut grid = Grid::new(200, 200).unwrap();
    let mut components = Components::new(&grid, Mover::default());
    for i in 0..200 {
        assert!(components.can_reach([199, 0], [0, 199]));
        grid.set_rock([i, i], true).unwrap();
        components.update(&grid);
    }
    assert!(!components.can_reach([199, 0], [0, 199]));
    grid.set_rock([64, 64], false).unwrap();
    components.update(&grid);
    assert!(components.can_reach([199, 0], [0, 199]));
}
