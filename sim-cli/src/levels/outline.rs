//! The shape of an object or an entity. Everything here is measured in cells.

use breachwork_nav::{Bounds, Cell};

/// No map reaches this far, and sums of such coordinates still fit 32 bits.
const FAR: f64 = 1e8;

/// A shape that is less wide than this is thin. It is a cell, less what turning may round away.
const THIN: f64 = 0.9999;

pub(super) type Point = [f64; 2];

#[derive(Clone, Debug)]
pub(super) enum Outline {
    /// Covers the cells whose centres lie inside.
    Closed(Vec<Point>),
    /// Covers a chain of cells that share edges, so that nothing slips through it.
    Line(Vec<Point>),
}

impl Outline {
    pub(super) fn rectangle([x, y]: Point, [width, height]: Point) -> Self {
        Self::Closed(vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]])
    }

    pub(super) fn point(at: Point) -> Self {
        Self::Closed(vec![at])
    }

    pub(super) fn moved(mut self, to: impl Fn(Point) -> Point) -> Self {
        let (Self::Closed(points) | Self::Line(points)) = &mut self;
        points.iter_mut().for_each(|point| *point = to(*point));
        self
    }

    /// The cells that it could cover, on a map with no edges.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        match self {
            Self::Line(points) => Bounds::around(points.iter().copied().map(cell_at)),
            Self::Closed(points) => {
                let centres = centres_round(widened(points).as_ref().unwrap_or(points));
                centres.or_else(|| Some(cell_at(middle(points)?).into()))
            }
        }
    }
}

pub(super) fn cell_at(point: Point) -> Cell {
    point.map(|value| value.clamp(-FAR, FAR).floor() as i32).into()
}

/// Each corner of a polygon with the next.
pub(super) fn edges(points: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

pub(super) fn length((from, to): (Point, Point)) -> f64 {
    libm::hypot(to[0] - from[0], to[1] - from[1])
}

/// How far the points reach along a direction of length 1: the least and the most.
pub(super) fn reach(points: &[Point], [x, y]: Point) -> [f64; 2] {
    let along = points.iter().map(|point| point[0] * x + point[1] * y);
    along.fold([f64::INFINITY, f64::NEG_INFINITY], |[min, max], it| [min.min(it), max.max(it)])
}

/// The middle of the box round some points.
pub(super) fn middle(points: &[Point]) -> Option<Point> {
    let halfway = |axis| reach(points, axis).iter().sum::<f64>() / 2.0;
    (!points.is_empty()).then(|| [[1.0, 0.0], [0.0, 1.0]].map(halfway))
}

/// The cells whose centres are in the box round some points, if there are any.
pub(super) fn centres_round(points: &[Point]) -> Option<Bounds> {
    let around =
        |shift: f64| Bounds::around(points.iter().map(|&[x, y]| cell_at([x + shift, y + shift])));
    Some(Bounds::new(around(0.5)?.min, around(-0.5)?.max)).filter(|bounds| !bounds.is_empty())
}

/// What a polygon that is thinner than a cell is drawn as: the box round it, made one cell wide.
pub(super) fn widened(points: &[Point]) -> Option<Vec<Point>> {
    let (from, to) = edges(points).max_by(|&a, &b| length(a).total_cmp(&length(b)))?;
    let longest = length((from, to));
    let [x, y] =
        if longest > 0.0 { [0, 1].map(|it| (to[it] - from[it]) / longest) } else { [1.0, 0.0] };
    let reaches = [[x, y], [-y, x]].map(|axis| reach(points, axis));
    let [long, wide] = reaches.map(|[min, max]| max - min);
    if long.min(wide) >= THIN {
        return None;
    }
    let [along, across] = reaches.map(|[min, max]| (min + max) / 2.0);
    let centre = [along * x - across * y, along * y + across * x];
    // A square that is turned may hold two centres or none, so what is small each way is not turned.
    let [x, y] = if long.max(wide) < THIN { [1.0, 0.0] } else { [x, y] };
    let corner = |[along, across]: Point| {
        let (along, across) = (along * long.max(1.0), across * wide.max(1.0));
        [centre[0] + along * x - across * y, centre[1] + along * y + across * x]
    };
    Some([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(corner).into())
}

/// Whether a polygon turns the same way at every corner.
pub(super) fn is_convex(points: &[Point]) -> bool {
    let sides = edges(points).map(|(from, to)| [to[0] - from[0], to[1] - from[1]]);
    let sides: Vec<Point> = sides.filter(|&side| side != [0.0; 2]).collect();
    let mut turns = edges(&sides).map(|(one, next)| one[0] * next[1] - one[1] * next[0]);
    turns.clone().all(|turn| turn >= 0.0) || turns.all(|turn| turn <= 0.0)
}
