//! A plain flow field, for test crowds to follow.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use breachwork_nav::{Bounds, Cell, Direction, Grid, Mover};
use glam::Vec2;

pub(crate) struct Flow {
    mover: Mover,
    costs: Vec<u32>,
}

impl Flow {
    pub(crate) fn new(grid: &Grid, radius: f32, goal: Bounds) -> Self {
        let mover = Mover::for_radius(radius).unwrap();
        let mut costs = vec![u32::MAX; (grid.width() * grid.height()) as usize];
        let seeds = goal.cells().filter(|&cell| grid.fits(mover, cell));
        let mut open: BinaryHeap<_> = seeds.map(|cell| Reverse((0, cell))).collect();
        while let Some(Reverse((cost, cell))) = open.pop() {
            let best = &mut costs[grid.index(cell).unwrap()];
            if cost < *best {
                *best = cost;
                for way in Direction::ALL.into_iter().filter(|&it| grid.can_step(mover, cell, it)) {
                    open.push(Reverse((cost + grid.step_cost(mover, cell, way), cell.step(way))));
                }
            }
        }
        Self { mover, costs }
    }

    pub(crate) fn has_arrived(&self, grid: &Grid, position: [f32; 2]) -> bool {
        self.cost(grid, self.mover.cell_at(position)) == 0
    }

    pub(crate) fn reaches(&self, grid: &Grid, cell: Cell) -> bool {
        self.cost(grid, cell) < u32::MAX
    }

    /// The direction of the best step, or the way to the nearest square where the body fits.
    pub(crate) fn heading(&self, grid: &Grid, position: [f32; 2]) -> Vec2 {
        let here = self.mover.cell_at(position);
        if !grid.fits(self.mover, here) {
            let near = Bounds::from(here).grown(1).cells().filter(|&it| grid.fits(self.mover, it));
            let ways = near.map(|cell| Vec2::from(self.mover.centre(cell)) - Vec2::from(position));
            let nearest = ways.min_by(|a, b| a.length().total_cmp(&b.length()));
            return nearest.unwrap_or_default().normalize_or_zero();
        }
        let legal = Direction::ALL.into_iter().filter(|&it| grid.can_step(self.mover, here, it));
        let total = |&way: &Direction| {
            self.cost(grid, here.step(way)).saturating_add(grid.step_cost(self.mover, here, way))
        };
        let best = legal.min_by_key(total).map_or([0; 2], Direction::offset);
        Vec2::from(best.map(|it| it as f32)).normalize_or_zero()
    }

    fn cost(&self, grid: &Grid, cell: Cell) -> u32 {
        grid.index(cell).map_or(u32::MAX, |index| self.costs[index])
    }
}
