//! Finds the places that ring a set of cells, by casting at it from outside.

use breachwork_nav::{Bounds, Cell};
use glam::Vec2;

/// Between a standing body and the outline, in cells. It leaves room to be jostled.
const STANDOFF: f32 = 0.05;

/// Casts for each body's width of outline, and for each cell if that is more. Places end up at
/// most this share of a width further apart than they have to be.
const CASTS_PER_WIDTH: f32 = 8.0;

/// Neighbouring places are at least this many radii apart, which is how a crowd packs.
const SPACING: f32 = 1.9;

/// Smaller bodies are spaced as if they were of this radius, which bounds the number of places.
const LEAST_SPACED_RADIUS: f32 = 0.05;

/// Places where a disc stands just clear of `cells`, no two overlapping by more than a crowd does.
///
/// A disc comes in from each of the four sides along closely set lines, and stops at the first
/// cell that it meets. So it gets into any bay that is open to one side, but not into a courtyard.
pub(crate) fn ring_places(cells: &[Cell], bounds: Bounds, radius: f32) -> Vec<Vec2> {
    let spacing = SPACING * radius.max(LEAST_SPACED_RADIUS);
    let stride = spacing.min(1.0) / CASTS_PER_WIDTH;
    let mut kept = Spaced::new(spacing);
    // Clockwise: the directions that the casts come from.
    for outward in [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X] {
        let side = Side::new(cells, bounds, outward);
        let reach = radius + STANDOFF;
        // Each side takes its half of the two corners.
        let overhang = reach * std::f32::consts::FRAC_1_SQRT_2;
        let casts = ((side.heights.len() as f32 + 2.0 * overhang) / stride) as usize;
        for cast in 0..=casts {
            if let Some(place) = side.cast(cast as f32 * stride - overhang, reach) {
                kept.offer(place);
            }
        }
    }
    kept.places
}

/// The outline as it is seen from one direction.
struct Side {
    outward: Vec2,
    /// Where the first line of cells begins, across the direction.
    start: f32,
    /// For each line of cells, how far out its outermost face is.
    heights: Vec<Option<f32>>,
}

impl Side {
    fn new(cells: &[Cell], bounds: Bounds, outward: Vec2) -> Self {
        let across = |cell: Cell| outward.perp_dot(cell.centre().into());
        let (a, b) = (across(bounds.min), across(bounds.max));
        let mut heights = vec![None; (a - b).abs() as usize + 1];
        for &cell in cells {
            let face = outward.dot(cell.centre().into()) + 0.5;
            let height = &mut heights[(across(cell) - a.min(b)) as usize];
            if height.is_none_or(|height| face > height) {
                *height = Some(face);
            }
        }
        Self { outward, start: a.min(b) - 0.5, heights }
    }

    /// Where a disc of radius `reach` stops that comes in `offset` from the start.
    fn cast(&self, offset: f32, reach: f32) -> Option<Vec2> {
        let lines =
            (offset - reach) as usize..((offset + reach) as usize + 1).min(self.heights.len());
        let stops = lines.filter_map(|line| {
            let aside = offset - offset.clamp(line as f32, line as f32 + 1.0);
            let rise = reach * reach - aside * aside;
            self.heights[line].filter(|_| rise > 0.0).map(|height| height + rise.sqrt())
        });
        Some(self.outward * stops.reduce(f32::max)? + self.outward.perp() * (self.start + offset))
    }
}

/// Keeps the places that are far enough from those kept before.
struct Spaced {
    spacing: f32,
    places: Vec<Vec2>,
    /// The square of side `spacing` that each place lies in, and its index.
    squares: std::collections::BTreeSet<(Cell, usize)>,
}

impl Spaced {
    fn new(spacing: f32) -> Self {
        Self { spacing, places: Vec::new(), squares: Default::default() }
    }

    fn offer(&mut self, place: Vec2) {
        let crowds = |other: &Vec2| other.distance_squared(place) < self.spacing * self.spacing;
        if self.places.last().is_some_and(crowds) {
            return;
        }
        let square = Cell::containing(place / self.spacing);
        let column = |dx| self.squares.range((square.offset(dx, -1), 0)..(square.offset(dx, 2), 0));
        if !(-1..=1).flat_map(column).any(|&(_, index)| crowds(&self.places[index])) {
            self.squares.insert((square, self.places.len()));
            self.places.push(place);
        }
    }
}
