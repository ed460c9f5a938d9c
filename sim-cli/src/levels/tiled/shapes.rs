//! Where a Tiled object lies, in cells.

use tiled::{Map, Object, ObjectAlignment, ObjectShape, Orientation};

use crate::levels::outline::{Outline, Point};

/// An ellipse is drawn as a polygon with this many corners.
const ROUND_CORNERS: u32 = 64;

/// The pixels to a cell, across and down. An isometric map measures both in its tiles' height.
pub(super) fn cell_size(map: &Map) -> Point {
    let across =
        if map.orientation == Orientation::Isometric { map.tile_height } else { map.tile_width };
    [across, map.tile_height].map(f64::from)
}

/// The object's outline, with its layer moved by `offset` pixels. A text is a note, and has none.
pub(super) fn outline(object: &Object, offset: Point) -> Option<Outline> {
    let [across, down] = cell_size(object.map());
    let cells = |x: f32, y: f32| [f64::from(x) / across, f64::from(y) / down];
    let path = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| cells(x, y)).collect();
    let local = match object.shape {
        ObjectShape::Rect { width, height } => boxed(object, cells(width, height)),
        ObjectShape::Ellipse { width, height } => rounded(cells(width, height), false),
        ObjectShape::Capsule { width, height } => rounded(cells(width, height), true),
        ObjectShape::Point(..) => Outline::rectangle([0.0; 2], [0.0; 2]),
        ObjectShape::Polygon { ref points } => Outline::Closed(path(points)),
        ObjectShape::Polyline { ref points } => Outline::Line(path(points)),
        ObjectShape::Text { .. } => return None,
    };
    let (sin, cos) = turn(f64::from(object.rotation));
    let at = [f64::from(object.x) + offset[0], f64::from(object.y) + offset[1]];
    Some(local.moved(|[x, y]| {
        let (x, y) = (x * across, y * down);
        [(at[0] + x * cos - y * sin) / across, (at[1] + x * sin + y * cos) / down]
    }))
}

/// Sine and cosine, exact for quarter turns so that a turned wall keeps to its cells.
fn turn(degrees: f64) -> (f64, f64) {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) }
}

/// A rectangle hangs from its top left corner, and a tile from wherever its tileset says.
fn boxed(object: &Object, size: Point) -> Outline {
    let Some(tile) = object.get_tile() else { return Outline::rectangle([0.0; 2], size) };
    if object.map().orientation == Orientation::Isometric {
        // Its size is that of a picture which stands upright on the corner of one cell.
        return Outline::rectangle([-1.0; 2], [1.0; 2]);
    }
    let [x, y] = match tile.get_tileset().object_alignment {
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    };
    let size = if size == [0.0; 2] { [1.0; 2] } else { size };
    Outline::rectangle([-x * size[0], -y * size[1]], size)
}

fn rounded(size: Point, capsule: bool) -> Outline {
    // A smaller one could lie between the centres of cells, and vanish.
    if size[0].min(size[1]) < std::f64::consts::SQRT_2 {
        return Outline::rectangle([0.0; 2], size);
    }
    let half = size.map(|side| side / 2.0);
    let radii = if capsule { [half[0].min(half[1]); 2] } else { half };
    let corners = (0..ROUND_CORNERS).map(|corner| {
        let (sin, cos) = turn((f64::from(corner) + 0.5) * 360.0 / f64::from(ROUND_CORNERS));
        let along = |axis: usize, unit: f64| {
            half[axis] + (half[axis] - radii[axis]) * unit.signum() + radii[axis] * unit
        };
        [along(0, cos), along(1, sin)]
    });
    Outline::Closed(corners.collect())
}
