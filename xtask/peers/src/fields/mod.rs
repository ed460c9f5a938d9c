//! A field beside `pathfinding`'s `dijkstra_all`, and a repair beside a rebuild.

mod siege;

use anyhow::{Result, ensure};
use breachwork_fields::{CostField, Walking};
use breachwork_nav::{Cell, Grid, Mover, StepMap};
use fastrand::Rng;
use pathfinding::prelude::dijkstra_all;

use crate::generated;
use crate::graph::{self, node};
use crate::maps::{Map, Maps};
use crate::race::{Times, median, race, seconds};
use crate::row::Row;

const PEER: &str = "pathfinding";
const ROUNDS: usize = 3;
const SLICE: u32 = 1000;
const EDITS_A_ROUND: usize = 40;

const SLICED_NOTE: &str = "a slice is 1,000 cells. `dijkstra_all` reads the \
    same table of legal steps, through an iterator that allocates nothing, with four-byte nodes. It \
    returns a new map each time, as it must; our field reuses its memory. Every cost is compared.";
const REPAIR_NOTE: &str = "an edit blocks a random reachable cell, or opens it again. The time \
    includes updating the table of steps, and the result is compared with a rebuild in one go.";

pub(crate) fn run(maps: &Maps) -> Result<Vec<Row>> {
    let (mut rows, mut all) = (Vec::new(), Vec::new());
    for map in &maps.all {
        let (grid, goal) = (&map.grid, goal(map));
        let sliced = build(grid, goal, SLICE)?;
        rows.push(Row::ratio(format!("field in slices on {}", map.name), PEER, sliced));
        let [siege_build, siege_repair] = siege::build_and_repair(map, goal)?;
        let (at_once, repair) = (build(grid, goal, u32::MAX)?, repair(grid.clone(), goal)?);
        all.push([sliced, siege_build, at_once, siege_repair, repair]);
    }
    let mean = |column: usize, work: &str, peer: &str| {
        let times: Vec<Times> = all.iter().map(|of_map| of_map[column]).collect();
        Row::ratio(format!("{work}, geometric mean"), peer, Times::geometric_mean(&times))
    };
    rows.extend([
        mean(0, "field in slices", PEER).at_least(12.0).with_note(SLICED_NOTE),
        mean(1, "the planner's field", PEER).at_least(12.0).with_note(siege::BUILD_NOTE),
        mean(2, "field in one go", PEER),
        mean(3, "the planner's median repair", "its rebuild")
            .at_least(100.0)
            .with_note(siege::REPAIR_NOTE),
        mean(4, "median repair on plain floor", "our rebuild").with_note(REPAIR_NOTE),
    ]);
    if let Some(map) = maps.all.iter().min_by_key(|map| map.grid.width().abs_diff(512)) {
        let times = build(&generated::weighted(&map.grid)?, goal(map), SLICE)?;
        let work = format!("field in slices on {} with terrain", map.name);
        rows.push(Row::ratio(work, PEER, times).at_least(12.0));
    }
    Ok(rows)
}

fn goal(map: &Map) -> Cell {
    map.queries[map.queries.len() / 2].goal
}

fn build(grid: &Grid, goal: Cell, slice: u32) -> Result<Times> {
    let steps = &StepMap::new(grid, Mover::default());
    let successors = |&from: &u32| graph::successors(grid, steps, from);
    let mut field = CostField::new(grid);
    let peer = || dijkstra_all(&node(goal), successors);
    let ours = || {
        field.begin_rebuild([goal]);
        while !field.advance(&Walking::new(grid, steps), &mut { slice }) {}
    };
    let times = race(ROUNDS, ours, peer);
    let theirs = peer();
    for cell in grid.bounds().cells().filter(|&cell| cell != goal) {
        let expected = theirs.get(&node(cell)).map(|&(_, cost)| cost);
        ensure!(field.cost(cell) == expected, "the peer disagrees at {cell}");
    }
    Ok(times)
}

fn repair(mut grid: Grid, goal: Cell) -> Result<Times> {
    let mut steps = StepMap::new(&grid, Mover::default());
    let mut field = CostField::new(&grid);
    field.rebuild(&Walking::new(&grid, &steps), [goal]);
    let mut rebuilt = field.clone();
    let open: Vec<_> = grid.bounds().cells().filter(|&it| field.direction(it).is_some()).collect();
    let mut rng = Rng::with_seed(1);
    let (mut repairs, mut rebuilds) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let cells = rng.choose_multiple(open.iter().copied(), EDITS_A_ROUND / 2);
        for rock in [true, false] {
            for &cell in &cells {
                grid.set_rock(cell, rock)?;
                repairs.push(seconds(|| {
                    steps.update(&grid);
                    field.repair(&Walking::new(&grid, &steps), &[cell.into()], &mut { u32::MAX })
                }));
            }
            rebuilds.push(seconds(|| rebuilt.rebuild(&Walking::new(&grid, &steps), [goal])));
            let same = open.iter().all(|&cell| field.cost(cell) == rebuilt.cost(cell));
            ensure!(same, "a repaired field differs from a rebuilt one");
        }
    }
    Ok(Times { ours: median(repairs), peer: median(rebuilds) })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_fields_group_runs_on_a_generated_map() {
        let mut maps = crate::generated::maps().unwrap();
        assert!(maps.all.iter().all(|map| map.queries.len() > 900));
        maps.all.truncate(1);
        assert!(super::run(&maps).unwrap().iter().all(|row| row.value().is_finite()));
    }
}
