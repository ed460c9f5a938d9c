//! The least that a crowd can cost: sort into bins, push apart, and move east.

#![allow(clippy::disallowed_methods, reason = "a yardstick need not agree between targets")]

use wide::f32x4;

use crate::course::{Course, DT, NEIGHBOUR_RANGE, Runner, SPEED};

const LANES: usize = 4;

/// The speed of a push, for each cell that a neighbour is inside the range.
const STIFFNESS: f32 = 10.0;

/// Keeps a body's push on itself at zero, with no branch.
const TINY: f32 = 1e-12;

/// A window on this keeps the lanes that are still inside a row of bins.
const KEPT: [f32; 2 * LANES] = [1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0];

pub(super) struct Crowd {
    size: [f32; 2],
    /// Bins in a row, with an empty one at each end.
    columns: usize,
    /// Left in bin order by each tick, so that the next sort reads and writes in order.
    positions: Vec<[f32; 2]>,
    bins: Vec<u32>,
    /// Where each bin begins in `xs` and `ys`.
    starts: Vec<u32>,
    xs: Vec<f32>,
    ys: Vec<f32>,
}

impl Crowd {
    pub(super) fn new(course: &Course) -> Self {
        let size = [course.grid.width(), course.grid.height()].map(|side| side as f32);
        let [columns, rows] = size.map(|side| (side / NEIGHBOUR_RANGE) as usize + 4);
        let count = course.starts.len();
        Self {
            size,
            columns,
            positions: course.starts.clone(),
            bins: vec![0; count],
            starts: vec![0; columns * rows],
            xs: vec![0.0; count + LANES],
            ys: vec![0.0; count + LANES],
        }
    }

    fn sort(&mut self) {
        self.starts.fill(0);
        for (bin, &position) in self.bins.iter_mut().zip(&self.positions) {
            *bin = bin_of(position, self.columns);
            self.starts[*bin as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for (&bin, &[x, y]) in self.bins.iter().zip(&self.positions).rev() {
            let start = &mut self.starts[bin as usize];
            *start -= 1;
            (self.xs[*start as usize], self.ys[*start as usize]) = (x, y);
        }
    }

    #[inline]
    fn push_on(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let load = |from: &[f32], at: usize| {
            f32x4::from_array(from[at..at + LANES].try_into().expect("it is four long"))
        };
        let bin = bin_of([x, y], self.columns) as usize;
        let mut push = [f32x4::ZERO; 2];
        for middle in [bin - self.columns, bin, bin + self.columns] {
            let (mut at, end) =
                (self.starts[middle - 1] as usize, self.starts[middle + 2] as usize);
            // A row nearly always fits one pass, so the branch at its end is foreseen.
            loop {
                let dx = f32x4::splat(x) - load(&self.xs, at);
                let dy = f32x4::splat(y) - load(&self.ys, at);
                let inverse = (dx * dx + dy * dy + f32x4::splat(TINY)).recip_sqrt();
                let depth =
                    (f32x4::splat(NEIGHBOUR_RANGE) * inverse - f32x4::ONE).fast_max(f32x4::ZERO);
                let weight = depth * load(&KEPT, LANES.saturating_sub(end - at));
                push = [push[0] + dx * weight, push[1] + dy * weight];
                at += LANES;
                if at >= end {
                    break;
                }
            }
        }
        push.map(|lanes| lanes.reduce_add() * STIFFNESS)
    }
}

#[inline]
fn bin_of(position: [f32; 2], columns: usize) -> u32 {
    let [column, row] = position.map(|along| (along * (1.0 / NEIGHBOUR_RANGE)) as u32 + 1);
    row * columns as u32 + column
}

impl Runner for Crowd {
    fn tick(&mut self) {
        self.sort();
        for i in 0..self.positions.len() {
            let [x, y] = [self.xs[i], self.ys[i]];
            let push = self.push_on([x, y]);
            self.positions[i] = [
                (x + (SPEED + push[0]) * DT).clamp(0.0, self.size[0]),
                (y + push[1] * DT).clamp(0.0, self.size[1]),
            ];
        }
    }

    fn positions(&mut self) -> Vec<[f32; 2]> {
        self.positions.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pushes_are_those_of_testing_every_pair() {
        let mut course = Course::new(900).unwrap();
        course.starts.iter_mut().for_each(|start| start[0] *= 0.3);
        let mut crowd = Crowd::new(&course);
        crowd.sort();
        for &[x, y] in &course.starts {
            let plain = course.starts.iter().fold([0.0; 2], |[px, py], other| {
                let [dx, dy] = [x - other[0], y - other[1]];
                let distance = (dx * dx + dy * dy + TINY).sqrt();
                let weight = STIFFNESS * (NEIGHBOUR_RANGE / distance - 1.0).max(0.0);
                [px + dx * weight, py + dy * weight]
            });
            let fast = crowd.push_on([x, y]);
            assert!((0..2).all(|i| (fast[i] - plain[i]).abs() < 0.05), "{fast:?}, {plain:?}");
        }
    }
}
