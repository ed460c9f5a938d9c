//! Which cells of a map an outline covers. One that reaches the map is not lost between its cells.

use breachwork_nav::{Bounds, Cell, Grid};

use super::outline::{self, Outline, Point, cell_at};
use crate::{Error, Result};

/// Sixteen times the largest map. Past it, drawing a file's shapes would look like a hang.
const MAX_WORK: u64 = 16 * (Grid::MAX_SIDE as u64).pow(2);

/// A part of a polygon is an arm, and not a mere corner, if the way round its end is this many times
/// its width. A corner of 45 degrees stays just under it.
const ARM: f64 = 2.5;

/// The same between two edges that meet in a tip: one that is blunter than 14 degrees is a corner.
const SPIKE: f64 = 8.0;

/// Where a polygon's edge crosses a line through the centres of a row or a column.
#[derive(Clone, Copy)]
struct Crossing {
    /// How far along that line.
    at: f64,
    /// How far round the polygon.
    round: f64,
    /// The edge's place in the polygon.
    edge: usize,
}

/// Finds the cells of shapes on one map, within a limit on the work for all of them.
pub(super) struct Tracer {
    map: Bounds,
    work: u64,
}

impl Tracer {
    pub(super) fn new(map: Bounds) -> Self {
        Self { map, work: 0 }
    }

    /// The cells of a line's first and last points.
    pub(super) fn ends(&self, outline: &Outline) -> Option<[Cell; 2]> {
        let Outline::Line(points) = outline else { return None };
        Some([self.cell_of(*points.first()?), self.cell_of(*points.last()?)])
    }

    /// Where a link ends that is tied to this: at its top left cell.
    pub(super) fn anchor(&self, outline: &Outline) -> Option<Cell> {
        let Outline::Closed(points) = outline else { return Some(self.ends(outline)?[0]) };
        let corner = outline.bounds()?.min;
        Some(if self.is_reached_by(points) { nearest(self.map, corner) } else { corner })
    }

    /// Visits the cells of the map that the outline covers, and tells whether there were any.
    pub(super) fn trace(&mut self, outline: &Outline, mut visit: impl FnMut(Cell)) -> Result<bool> {
        let points = match outline {
            Outline::Closed(points) => points,
            Outline::Line(points) => return self.follow(points, &mut visit),
        };
        self.spend(points.len() as u64)?;
        if let Some(wide) = outline::widened(points) {
            if self.fill(&wide, self.map, &mut visit)? {
                return Ok(true);
            }
            // It lies along an edge of the map, with its middle outside.
            let map = self.map;
            let mut inside = |cell| visit(nearest(map, cell));
            return Ok(self.is_reached_by(points)
                && (self.fill(&wide, map.grown(1), &mut inside)? || self.dot(points, &mut visit)));
        }
        let mut covers = self.fill(points, self.map, &mut visit)?;
        if !covers || !outline::is_convex(points) {
            covers |= self.arms(points, &mut visit)?;
        }
        Ok(covers || self.dot(points, &mut visit))
    }

    /// A point on the map's right or bottom edge belongs to the one cell that it touches.
    fn cell_of(&self, point: Point) -> Cell {
        let last: [i32; 2] = self.map.max.into();
        let on_edge = |axis: usize| point[axis] == f64::from(last[axis]) + 1.0;
        cell_at(point).offset(-i32::from(on_edge(0)), -i32::from(on_edge(1)))
    }

    /// Whether the box round the points overlaps the map or, having no width, lies on its edge.
    fn is_reached_by(&self, points: &[Point]) -> bool {
        let Bounds { min, max } = self.map;
        [([1.0, 0.0], min.x, max.x), ([0.0, 1.0], min.y, max.y)].iter().all(|&(axis, min, max)| {
            let ([from, to], start, end) =
                (outline::reach(points, axis), f64::from(min), f64::from(max) + 1.0);
            (from < end && to > start) || (from == to && (start..=end).contains(&from))
        })
    }

    fn spend(&mut self, work: u64) -> Result<()> {
        self.work += work;
        if self.work > MAX_WORK {
            return Err(Error::new(format!(
                "the shapes cover more than the limit of {MAX_WORK} cells in all"
            )));
        }
        Ok(())
    }

    /// Visits the cell under the middle of a shape, if that is on the map.
    fn dot(&self, points: &[Point], visit: &mut impl FnMut(Cell)) -> bool {
        let cell = outline::middle(points).map(|middle| self.cell_of(middle));
        cell.filter(|&cell| self.map.contains(cell)).map(visit).is_some()
    }

    /// Visits the cells of `area` whose centres are inside a polygon.
    fn fill(
        &mut self,
        points: &[Point],
        area: Bounds,
        visit: &mut impl FnMut(Cell),
    ) -> Result<bool> {
        let Some(bounds) = outline::centres_round(points) else { return Ok(false) };
        let (rows, mut covers) = (bounds.intersection(area), false);
        for middle in (rows.min.y..=rows.max.y).map(|y| f64::from(y) + 0.5) {
            for [from, to] in self.spans(points, middle)? {
                let run =
                    Bounds::new(cell_at([from.at + 0.5, middle]), cell_at([to.at - 0.5, middle]));
                let run = run.intersection(area);
                self.spend((run.max.x - run.min.x).max(0) as u64)?;
                covers |= !run.is_empty();
                run.cells().for_each(&mut *visit);
            }
        }
        Ok(covers)
    }

    /// Visits the cells in which an arm of a polygon passes between two centres.
    fn arms(&mut self, points: &[Point], visit: &mut impl FnMut(Cell)) -> Result<bool> {
        let perimeter: f64 = outline::edges(points).map(outline::length).sum();
        let mirrored: Vec<Point> = points.iter().map(|&[x, y]| [y, x]).collect();
        let Bounds { min, max } = self.map;
        let mut covers = false;
        for (points, lines, is_mirrored) in
            [(points, [min.y, max.y], false), (&mirrored[..], [min.x, max.x], true)]
        {
            let [first, last] = outline::reach(points, [0.0, 1.0]).map(|it| cell_at([0.0, it]).y);
            for middle in (first.max(lines[0])..=last.min(lines[1])).map(|it| f64::from(it) + 0.5) {
                for [from, to] in self.spans(points, middle)? {
                    let apart = (to.round - from.round).abs();
                    let is_tip = [1, points.len() - 1].contains(&from.edge.abs_diff(to.edge));
                    let least = if is_tip { SPIKE } else { ARM };
                    let is_arm = apart.min(perimeter - apart) > least * (to.at - from.at);
                    let is_missed = (from.at + 0.5).floor() > (to.at - 0.5).floor();
                    let at = (from.at + to.at) / 2.0;
                    let cell = self.cell_of(if is_mirrored { [middle, at] } else { [at, middle] });
                    if is_arm && is_missed && self.map.contains(cell) {
                        covers = true;
                        visit(cell);
                    }
                }
            }
        }
        Ok(covers)
    }

    /// The stretches of a level line that are inside a polygon.
    fn spans(&mut self, points: &[Point], y: f64) -> Result<Vec<[Crossing; 2]>> {
        self.spend(points.len() as u64)?;
        let (mut crossings, mut round) = (Vec::new(), 0.0);
        for (edge, (from, to)) in outline::edges(points).enumerate() {
            let length = outline::length((from, to));
            if (from[1] < y) != (to[1] < y) {
                let (rise, height) = (y - from[1], to[1] - from[1]);
                let at = from[0] + (to[0] - from[0]) * rise / height;
                crossings.push(Crossing { at, round: round + length * rise / height, edge });
            }
            round += length;
        }
        crossings.sort_by(|a, b| a.at.total_cmp(&b.at));
        Ok(crossings.as_chunks().0.to_vec())
    }

    fn follow(&mut self, points: &[Point], visit: &mut impl FnMut(Cell)) -> Result<bool> {
        let mut covers = false;
        let lone = points.first().filter(|_| points.len() == 1);
        for (&from, &to) in points.iter().zip(points.iter().skip(1).chain(lone)) {
            self.spend(1)?;
            for run in chain(self.cell_of(from), self.cell_of(to), self.map) {
                self.spend(1 + (run.max.y - run.min.y).max(0) as u64)?;
                covers |= !run.is_empty();
                run.cells().for_each(&mut *visit);
            }
        }
        Ok(covers)
    }
}

pub(super) fn nearest(map: Bounds, cell: Cell) -> Cell {
    Cell::new(cell.x.clamp(map.min.x, map.max.x), cell.y.clamp(map.min.y, map.max.y))
}

/// The cells from one to another, each sharing an edge with the next, as a run in each column of the map.
fn chain(from: Cell, to: Cell, map: Bounds) -> impl Iterator<Item = Bounds> {
    let apart = |a: i32, b: i32| u64::from(a.abs_diff(b));
    let (across, down) = (apart(from.x, to.x), apart(from.y, to.y));
    // The row in which it has come so many columns.
    let row = move |columns: u64| {
        let rows = match columns {
            0 => 0,
            _ if columns > across => down,
            _ => ((2 * columns - 1) * down / across).div_ceil(2),
        };
        from.y + (to.y - from.y).signum() * rows as i32
    };
    (from.x.min(to.x).max(map.min.x)..=from.x.max(to.x).min(map.max.x)).map(move |x| {
        let [enters, leaves] = [0, 1].map(|more| row(apart(from.x, x) + more));
        Bounds::new([x, enters.min(leaves)], [x, enters.max(leaves)]).intersection(map)
    })
}
