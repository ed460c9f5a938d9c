//! Which cells a shape covers. Everything here is measured in cells.

use breachwork_nav::{Bounds, Cell, Grid};

use crate::{Error, Result};

/// Sixteen times the largest map. Past it, drawing a file's shapes would look like a hang.
const MAX_WORK: u64 = 16 * (Grid::MAX_SIDE as u64).pow(2);

/// No map reaches this far, and sums of such coordinates still fit 32 bits.
const FAR: f64 = 1e8;

pub(super) type Point = [f64; 2];

#[derive(Clone, Debug)]
pub(super) enum Outline {
    /// Covers the cells whose centres lie inside.
    Closed(Vec<Point>),
    /// Covers a chain of cells that share edges, so that nothing slips through it.
    Line(Vec<Point>),
}

/// Corner and size of a box, with any side under a cell widened to one, so that it is never lost.
fn at_least_a_cell([x, y]: Point, [width, height]: Point) -> (Point, Point) {
    let [wide, high] = [width.max(1.0), height.max(1.0)];
    ([x - (wide - width) / 2.0, y - (high - height) / 2.0], [wide, high])
}

impl Outline {
    pub(super) fn rectangle(corner: Point, size: Point) -> Self {
        let ([x, y], [width, height]) = at_least_a_cell(corner, size);
        Self::Closed(vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]])
    }

    pub(super) fn moved(mut self, to: impl Fn(Point) -> Point) -> Self {
        let (Self::Closed(points) | Self::Line(points)) = &mut self;
        points.iter_mut().for_each(|point| *point = to(*point));
        self
    }

    /// The cells of a line's first and last points.
    pub(super) fn ends(&self) -> Option<[Cell; 2]> {
        let Self::Line(points) = self else { return None };
        Some([cell_at(*points.first()?), cell_at(*points.last()?)])
    }

    /// Where a link ends that is tied to this: at its top left cell.
    pub(super) fn anchor(&self) -> Option<Cell> {
        self.ends().map(|[first, _]| first).or(self.bounds().map(|bounds| bounds.min))
    }

    /// The cells that it could cover.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        let (Self::Closed(points) | Self::Line(points)) = self;
        let edge = if matches!(self, Self::Closed(_)) { 0.5 } else { 0.0 };
        let around = |shift: f64| {
            Bounds::around(points.iter().map(|&[x, y]| cell_at([x + shift, y + shift])))
        };
        Some(Bounds::new(around(edge)?.min, around(-edge)?.max)).filter(|bounds| !bounds.is_empty())
    }
}

fn cell_at(point: Point) -> Cell {
    point.map(|value| value.clamp(-FAR, FAR).floor() as i32).into()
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

    /// Visits the cells of the map that the outline covers.
    pub(super) fn trace(&mut self, outline: &Outline, mut visit: impl FnMut(Cell)) -> Result<()> {
        match outline {
            Outline::Closed(points) => {
                let Some(bounds) = outline.bounds() else { return Ok(()) };
                let bounds = bounds.intersection(self.map);
                (bounds.min.y..=bounds.max.y).try_for_each(|y| self.fill_row(points, y, &mut visit))
            }
            Outline::Line(points) => points
                .windows(2)
                .try_for_each(|ends| self.join(cell_at(ends[0]), cell_at(ends[1]), &mut visit)),
        }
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

    fn fill_row(&mut self, points: &[Point], y: i32, visit: &mut impl FnMut(Cell)) -> Result<()> {
        self.spend(points.len() as u64)?;
        let middle = f64::from(y) + 0.5;
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        let mut crossings: Vec<f64> = edges
            .filter(|(from, to)| (from[1] < middle) != (to[1] < middle))
            .map(|(from, to)| from[0] + (to[0] - from[0]) * (middle - from[1]) / (to[1] - from[1]))
            .collect();
        crossings.sort_by(f64::total_cmp);
        for pair in crossings.chunks_exact(2) {
            let run =
                Bounds::new(cell_at([pair[0] + 0.5, middle]), cell_at([pair[1] - 0.5, middle]));
            let run = run.intersection(self.map);
            self.spend((run.max.x - run.min.x).max(0) as u64)?;
            run.cells().for_each(&mut *visit);
        }
        Ok(())
    }

    fn join(&mut self, from: Cell, to: Cell, visit: &mut impl FnMut(Cell)) -> Result<()> {
        let (across, down) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        self.spend(across + down)?;
        let (mut cell, mut x, mut y) = (from, 0, 0);
        loop {
            if self.map.contains(cell) {
                visit(cell);
            }
            if cell == to {
                return Ok(());
            } else if (2 * x + 1) * down < (2 * y + 1) * across {
                (cell, x) = (cell.offset((to.x - from.x).signum(), 0), x + 1);
            } else {
                (cell, y) = (cell.offset(0, (to.y - from.y).signum()), y + 1);
            }
        }
    }
}
