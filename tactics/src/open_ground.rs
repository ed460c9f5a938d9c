//! The way out for a body that finds itself in a wall.

use breachwork_nav::{Bounds, Cell, Doors, Grid};
use glam::Vec2;

use crate::body::usable_radius;
use crate::walls::Disc;

/// An overlap this small is rounding: an `f32` near 4,096 has steps of half of it.
pub(crate) const TOUCHING: f32 = 1e-3;

/// The nearest place where this disc overlaps no blocked cell: `position` itself if it is free.
///
/// It is for spawns in walls and for units that are built upon. The search spreads over the whole
/// map if it has to. `None` means that the disc fits nowhere, or that `position` is not finite.
pub fn nearest_open_ground(
    grid: &Grid,
    position: impl Into<[f32; 2]>,
    radius: f32,
    doors: Doors,
) -> Option<[f32; 2]> {
    let position = Vec2::from(position.into());
    if !position.is_finite() {
        return None;
    }
    let origin = position.clamp(Vec2::ZERO, Vec2::new(grid.width() as f32, grid.height() as f32));
    let disc = Disc::new(grid, radius, doors);
    if disc.depth(origin) <= TOUCHING {
        return Some(origin.into());
    }
    let mut search =
        Search { grid, doors, disc, radius: usable_radius(radius), origin, best: None };
    let centre = Cell::containing(origin);
    for distance in 0..=grid.width().max(grid.height()) as i32 {
        if search.best.is_some_and(|(least, _)| least <= (distance - 1) as f32) {
            break;
        }
        ring(centre, distance, grid.bounds()).for_each(|cell| search.try_cell(cell));
    }
    search.best.map(|(_, place)| place.into())
}

/// The cells of `within` that are exactly `distance` king's moves from `centre`.
pub(crate) fn ring(centre: Cell, distance: i32, within: Bounds) -> impl Iterator<Item = Cell> {
    let Bounds { min, max } = Bounds::from(centre).grown(distance);
    let sides = [
        Bounds::new(min, [max.x, min.y]),
        Bounds::new([min.x, min.y + 1], [min.x, max.y]),
        Bounds::new([max.x, min.y + 1], max),
        Bounds::new([min.x + 1, max.y], [max.x - 1, max.y]),
    ];
    let sides = sides.into_iter().map(move |side| side.intersection(within));
    sides.filter(|side| !side.is_empty()).flat_map(Bounds::cells)
}

struct Search<'a> {
    grid: &'a Grid,
    doors: Doors,
    disc: Disc<'a>,
    radius: f32,
    origin: Vec2,
    best: Option<(f32, Vec2)>,
}

impl Search<'_> {
    /// The nearest free place touches a wall. Along each axis it is therefore level with the
    /// origin or one radius from a grid line, unless it touches a corner.
    fn try_cell(&mut self, cell: Cell) {
        let open = |cell| self.grid.is_open(cell, self.doors);
        let core = Bounds::from(cell).grown((self.radius * std::f32::consts::FRAC_1_SQRT_2) as i32);
        if !open(cell) || ![core.min, core.max].into_iter().all(open) {
            return;
        }
        let low = Vec2::new(cell.x as f32, cell.y as f32);
        let level = Vec2::from(cell.nearest_point(self.origin));
        let inset = self.radius.fract();
        for y in [level.y, low.y + inset, low.y + 1.0 - inset] {
            for x in [level.x, low.x + inset, low.x + 1.0 - inset] {
                self.try_place(Vec2::new(x, y));
            }
        }
        for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|offset| low + offset) {
            if let Some(away) = (self.origin - corner).try_normalize() {
                self.try_place(corner + away * self.radius);
            }
        }
    }

    fn try_place(&mut self, place: Vec2) {
        let distance = place.distance(self.origin);
        if self.best.is_none_or(|(least, _)| distance < least) && self.disc.depth(place) <= TOUCHING
        {
            self.best = Some((distance, place));
        }
    }
}
