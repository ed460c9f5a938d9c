//! Where a unit goes when it is built upon.

use breachwork_nav::{Cell, Grid, Mover};
use breachwork_tactics::{Body, Hull};
use glam::Vec2;

/// A unit has come wholly from one side of a wall if this share of its heading points away from it.
/// One that walks along the wall has come from neither.
const SQUARELY: f32 = 0.5;

/// The way back is checked for older walls at points this many cells apart.
const STRIDE_CELLS: f32 = 0.25;

/// The place for a body that may be in a wall: its own if it is not, and `None` if it fits nowhere.
///
/// It goes to the side that is nearest its back, so a wall that is built on a unit keeps it out
/// until the whole of it is past the middle. `is_new` says whether a cell has only just been blocked.
pub(super) fn way_out(
    grid: &Grid,
    body: &Body,
    mover: Mover,
    heading: Option<[f32; 2]>,
    is_new: impl Fn(Cell) -> bool,
) -> Option<[f32; 2]> {
    let Body { position, radius, .. } = *body;
    let hull = Hull::of_checked_radius(radius, mover);
    let nearest = hull.nearest_open_ground(grid, position)?;
    let Some(heading) = heading.filter(|_| nearest != position) else { return Some(nearest) };
    let from = Vec2::from(position);
    let back = from - (Vec2::from(heading) / SQUARELY).clamp(Vec2::NEG_ONE, Vec2::ONE) * radius;
    let behind = hull
        .nearest_open_ground(grid, back)
        .map(|open| Vec2::from(hull.slide(grid, open, position)))
        .and_then(|close| hull.nearest_open_ground(grid, close));
    let is_fair = |&place: &[f32; 2]| {
        let (place, cells) = (Vec2::from(place), from.distance(place.into()));
        let strides = 0..(cells / STRIDE_CELLS) as u32;
        let mut way = strides.map(|it| from.move_towards(place, it as f32 * STRIDE_CELLS));
        cells <= from.distance(nearest.into()) + 2.0 * radius + STRIDE_CELLS
            && way
                .all(|it| grid.admits(mover, Cell::containing(it)) || is_new(Cell::containing(it)))
    };
    Some(behind.filter(is_fair).unwrap_or(nearest))
}
