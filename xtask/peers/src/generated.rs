//! Seeded maps, for when there is no folder of real ones.

use anyhow::Result;
use breachwork_nav::{Bounds, Cell, Grid};
use fastrand::Rng;

use crate::maps::{Kind, Map, Maps, random_queries};

const SEED: u64 = 1;

pub fn maps() -> Result<Maps> {
    let grids = [
        ("blocks256", Kind::Game, blocks(256)?),
        ("blocks512", Kind::Game, blocks(512)?),
        ("blocks1024", Kind::Game, blocks(1024)?),
        ("noise512", Kind::Noise, noise(512, 0.2)?),
        ("rooms512", Kind::Maze, rooms(512, 16)?),
    ];
    let map = |(name, kind, grid): (&str, _, _)| Map {
        name: name.to_owned(),
        kind,
        queries: random_queries(&grid),
        grid,
    };
    Ok(Maps { source: "generated maps", all: grids.map(map).into() })
}

/// Rectangles of rock, over about a quarter of the map.
pub fn blocks(side: u32) -> Result<Grid> {
    let mut grid = Grid::new(side, side)?;
    for area in rectangles(&grid, 120, side as i32 / 10, SEED) {
        area.cells().try_for_each(|cell| grid.set_rock(cell, true))?;
    }
    Ok(grid)
}

/// Each cell is rock with the chance `share`.
pub fn noise(side: u32, share: f32) -> Result<Grid> {
    let (mut grid, mut rng) = (Grid::new(side, side)?, Rng::with_seed(SEED));
    grid.bounds().cells().try_for_each(|cell| grid.set_rock(cell, rng.f32() < share))?;
    Ok(grid)
}

/// Square rooms, with a gap in each wall.
pub fn rooms(side: u32, room: i32) -> Result<Grid> {
    let (mut grid, mut rng) = (Grid::new(side, side)?, Rng::with_seed(SEED));
    let map = grid.bounds();
    for corner in map.cells().filter(|cell| cell.x % room == 0 && cell.y % room == 0) {
        for [dx, dy] in [[1, 0], [0, 1]] {
            let gap = rng.i32(1..room);
            let wall = (0..room).filter(|&i| i != gap).map(|i| corner.offset(dx * i, dy * i));
            wall.filter(|&cell| map.contains(cell))
                .try_for_each(|cell| grid.set_rock(cell, true))?;
        }
    }
    Ok(grid)
}

/// The same map under patches of terrain from 1 to 5.
pub fn weighted(grid: &Grid) -> Result<Grid> {
    let (mut grid, mut rng) = (grid.clone(), Rng::with_seed(SEED));
    for area in rectangles(&grid, 800, grid.width() as i32 / 16, SEED + 1) {
        let terrain = f32::from(rng.u8(2..=10)) / 2.0;
        area.cells().try_for_each(|cell| grid.set_terrain(cell, terrain))?;
    }
    Ok(grid)
}

fn rectangles(grid: &Grid, count: usize, longest: i32, seed: u64) -> Vec<Bounds> {
    let (map, mut rng) = (grid.bounds(), Rng::with_seed(seed));
    let rectangle = |_| {
        let min = Cell::new(rng.i32(0..=map.max.x), rng.i32(0..=map.max.y));
        Bounds::new(min, min.offset(rng.i32(0..=longest), rng.i32(0..=longest))).intersection(map)
    };
    (0..count).map(rectangle).collect()
}
