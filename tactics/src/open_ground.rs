//! The way out for a body that finds itself in a wall.

use breachwork_nav::{Bounds, Cell, Doors, Grid, Mover};
use glam::Vec2;

use crate::body::usable_radius;
use crate::hull::Hull;
use crate::walls::Disc;

/// An overlap this small is rounding: an `f32` near 4,096 has steps of half of it.
const TOUCHING: f32 = 1e-3;

/// The nearest place where this disc overlaps no blocked cell: `position` itself if it is free.
///
/// It is for spawns in walls and for units that are built upon. The search spreads over the whole
/// map if it has to. `None` means that the disc fits nowhere, or that `position` is not finite.
///
/// The radius is taken to lie between [`Body::MIN_RADIUS`](crate::Body::MIN_RADIUS) and
/// [`Body::MAX_RADIUS`](crate::Body::MAX_RADIUS).
pub fn nearest_open_ground(
    grid: &Grid,
    position: impl Into<[f32; 2]>,
    radius: f32,
    doors: Doors,
) -> Option<[f32; 2]> {
    nearest(grid, position.into().into(), radius, Mover::default().with_doors(doors))
}

impl Hull {
    /// [`nearest_open_ground`] for this hull.
    pub fn nearest_open_ground(
        &self,
        grid: &Grid,
        position: impl Into<[f32; 2]>,
    ) -> Option<[f32; 2]> {
        nearest(grid, position.into().into(), self.radius, self.ways)
    }
}

fn nearest(grid: &Grid, position: Vec2, radius: f32, ways: Mover) -> Option<[f32; 2]> {
    if !position.is_finite() {
        return None;
    }
    let origin = position.clamp(Vec2::ZERO, Vec2::new(grid.width() as f32, grid.height() as f32));
    let disc = Disc::new(grid, radius, ways);
    if disc.depth(origin) <= TOUCHING {
        return Some(origin.into());
    }
    let mut search = Search { disc, radius: usable_radius(radius), origin, best: None };
    let centre = Cell::containing(origin);
    for distance in 0..=grid.width().max(grid.height()) as i32 {
        if search.best.is_some_and(|(least, _)| least + search.radius <= (distance - 1) as f32) {
            break;
        }
        for cell in ring(centre, distance, grid.bounds()) {
            search.try_faces(cell);
            search.try_corner(cell);
        }
    }
    search.best.map(|(_, place)| place.into())
}

/// The cells of `within` that are exactly `distance` king's moves from `centre`.
fn ring(centre: Cell, distance: i32, within: Bounds) -> impl Iterator<Item = Cell> {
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
    disc: Disc<'a>,
    radius: f32,
    origin: Vec2,
    best: Option<(f32, Vec2)>,
}

/// The nearest free place touches one wall or two, and each of them at a face or at a corner.
impl Search<'_> {
    /// Places that touch only faces: along each axis, level with the origin or one radius from a
    /// grid line.
    fn try_faces(&mut self, cell: Cell) {
        if !self.disc.is_open(cell) {
            return;
        }
        let (low, level) = (vertex(cell), Vec2::from(cell.nearest_point(self.origin)));
        let inset = self.radius.fract();
        for y in [level.y, low.y + inset, low.y + 1.0 - inset] {
            for x in [level.x, low.x + inset, low.x + 1.0 - inset] {
                self.try_place(Vec2::new(x, y));
            }
        }
    }

    /// Places that touch the cell's top left vertex: alone, with a face, or with another corner.
    fn try_corner(&mut self, cell: Cell) {
        if !self.juts_out(cell) {
            return;
        }
        let (corner, radius) = (vertex(cell), self.radius);
        self.try_place(corner + (self.origin - corner).normalize_or_zero() * radius);
        let width = (2.0 * radius) as i32;
        for line in 0..=width {
            let across = line as f32 - radius;
            let along = (radius * radius - across * across).max(0.0).sqrt();
            for offset in [Vec2::new(across, along), Vec2::new(across, -along)] {
                for turned in [offset, offset.perp(), -offset, -offset.perp()] {
                    self.try_place(corner + turned);
                }
            }
        }
        for other in Bounds::from(cell).grown(width).cells() {
            let half = (vertex(other) - corner) / 2.0;
            let rise = radius * radius - half.length_squared();
            if other != cell && rise >= 0.0 && self.juts_out(other) {
                self.try_place(corner + half + half.perp().normalize() * rise.sqrt());
            }
        }
    }

    /// Whether just one of the four cells round this one's top left vertex is blocked.
    fn juts_out(&self, cell: Cell) -> bool {
        let around = [cell, cell.offset(-1, 0), cell.offset(0, -1), cell.offset(-1, -1)];
        around.into_iter().filter(|&it| !self.disc.is_open(it)).count() == 1
    }

    fn try_place(&mut self, place: Vec2) {
        let distance = place.distance(self.origin);
        if self.best.is_none_or(|(least, _)| distance < least) && self.disc.depth(place) <= TOUCHING
        {
            self.best = Some((distance, place));
        }
    }
}

fn vertex(cell: Cell) -> Vec2 {
    Vec2::new(cell.x as f32, cell.y as f32)
}
