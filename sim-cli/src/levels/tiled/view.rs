//! Where Tiled draws things, in cells.
//!
//! An object's position and size are in the map's pixels, which on an isometric map run along its
//! slanting axes. Offsets, rotations and the pictures of tiles are in pixels on the screen.

use std::num::NonZeroU32;

use super::library::Object;
use super::shape::{Shape, or_else};
use super::syntax::Element;
use super::tileset::Tile;
use crate::levels::outline::{Outline, Point};
use crate::{Error, Result};

/// No layer is moved further than this many cells, so that sums of coordinates fit 32 bits.
const MAX_SHIFT: f64 = 1e8;

/// Places are rounded to this part of a cell, so that one on a cell's edge stays exactly there.
const GRAIN: f64 = 1.0 / (1 << 20) as f64;

#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    /// The size of a cell on the screen.
    cell: Point,
    is_isometric: bool,
}

fn sum(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

impl View {
    pub(super) fn of(map: &Element) -> Result<Self> {
        let is_isometric = match map.string("orientation") {
            "" | "orthogonal" | "oblique" => false,
            "isometric" => true,
            other => {
                let cause =
                    format!("a {other} map cannot be read: cells must lie in a square grid");
                let help = "use the orientation Orthogonal or Isometric";
                return Err(map.blame(Error::new(cause).help(help)));
            }
        };
        let cell: [NonZeroU32; 2] = [map.required("tilewidth")?, map.required("tileheight")?];
        Ok(Self { cell: cell.map(|side| side.get().into()), is_isometric })
    }

    /// From the map's pixels to the screen's.
    pub(super) fn screen(self, [x, y]: Point) -> Point {
        let [width, height] = self.cell;
        if self.is_isometric { [(x - y) * width / height / 2.0, (x + y) / 2.0] } else { [x, y] }
    }

    /// From the screen's pixels to cells.
    fn cells(self, [x, y]: Point) -> Point {
        let [x, y] = [x / self.cell[0], y / self.cell[1]];
        let cells = if self.is_isometric { [y + x, y - x] } else { [x, y] };
        cells.map(|it| (it / GRAIN).round() * GRAIN)
    }

    /// From pixels on the screen that are measured from a shape's position, before it is turned.
    fn placing(self, shape: &Shape, offset: Point) -> impl Fn(Point) -> Point {
        let (at, turn) = (sum(self.screen(shape.at), offset), shape.turning());
        move |point| self.cells(sum(at, turn(point)))
    }

    /// The outline of an object whose layer is moved by `offset`.
    pub(super) fn outline(self, object: &Object, offset: Point) -> Option<Outline> {
        let place = self.placing(&object.shape, offset);
        let Some(tile) = &object.tile else {
            let cell = if self.is_isometric { [self.cell[1]; 2] } else { self.cell };
            return Some(object.shape.outline(cell)?.moved(|point| place(self.screen(point))));
        };
        let ([x, y], [width, height]) = self.picture(&object.shape, tile);
        if !self.is_isometric {
            return Some(Outline::rectangle([x, y], [width, height]).moved(place));
        }
        // The picture stands upright, with its bottom on the front corner of one cell. Tilesets often
        // lower it by half a cell, and then it still stands on the cell behind.
        let foot = place([x + width / 2.0, y + height - self.cell[1] / 2.0]);
        let is_lowered = tile.tileset.offset[1] > 0.0;
        Some(Outline::point(foot.map(|it| if is_lowered { it - GRAIN } else { it })))
    }

    /// The top left and the size of a tile object's picture, from the object's position.
    fn picture(self, shape: &Shape, tile: &Tile) -> (Point, Point) {
        let (own, tileset) = (tile.size(self.cell), &tile.tileset);
        let size = or_else(shape.size, own);
        let pivot = tileset.alignment.unwrap_or([if self.is_isometric { 0.5 } else { 0.0 }, 1.0]);
        ([0, 1].map(|it| (tileset.offset[it] / own[it] - pivot[it]) * size[it]), size)
    }

    /// The collision shapes of a tile object. On an isometric map they do not lie on the ground.
    pub(super) fn object_collision(self, object: &Object, offset: Point) -> Option<Vec<Outline>> {
        let tile = object.tile.as_ref().filter(|_| !self.is_isometric)?;
        let (corner, size) = self.picture(&object.shape, tile);
        Some(self.collision(tile, corner, size, self.placing(&object.shape, offset)))
    }

    /// Those of a tile in the cell `[0, 0]` of a layer, if its picture is larger than a cell.
    pub(super) fn tile_collision(self, tile: &Tile, offset: Point) -> Option<Vec<Outline>> {
        let (corner, size) = self.picture_in_layer(tile);
        let is_large = !self.is_isometric && (size[0] > self.cell[0] || size[1] > self.cell[1]);
        is_large.then(|| self.collision(tile, corner, size, |it| self.cells(sum(it, offset))))
    }

    fn collision(
        self,
        tile: &Tile,
        corner: Point,
        size: Point,
        place: impl Fn(Point) -> Point,
    ) -> Vec<Outline> {
        let own = tile.size(self.cell);
        let outline = |shape: &Shape| {
            let turn = shape.turning();
            Some(shape.outline(self.cell)?.moved(|point| {
                let [x, y] = sum(shape.at, turn(point));
                let [x, y] = tile.flip([x / own[0], y / own[1]]);
                place(sum(corner, [x * size[0], y * size[1]]))
            }))
        };
        tile.details().collision.iter().filter_map(outline).collect()
    }

    /// The top left and the size of a tile's picture, from the top left of the box round its cell.
    fn picture_in_layer(self, tile: &Tile) -> (Point, Point) {
        let own = tile.size(self.cell);
        let mut size = if tile.tileset.fits_grid { self.cell } else { own };
        let [x, y] = [0, 1].map(|it| tile.tileset.offset[it] * size[it] / own[it]);
        if tile.is_flipped_diagonally() {
            size.reverse();
        }
        ([x, y + self.cell[1] - size[1]], size)
    }

    /// How many cells a tile is moved by its layer's offset and its tileset's. The latter mostly
    /// fits a large picture to its cell, and counts only if it takes the picture off that cell.
    pub(super) fn shift(self, tile: Option<&Tile>, offset: Point) -> [i32; 2] {
        let own = tile.filter(|tile| tile.tileset.offset != [0.0; 2]).map_or([0.0; 2], |tile| {
            let (corner, size) = self.picture_in_layer(tile);
            let ends = [0, 1].map(|it| [corner[it], corner[it] + size[it] - self.cell[it]]);
            let half = self.cell.map(|side| side / 2.0);
            let stays = [0, 1].iter().all(|&it| ends[it][0] < half[it] && ends[it][1] > -half[it]);
            let nearest = |[a, b]: [f64; 2]| 0_f64.max(a.min(b)).min(a.max(b));
            if stays { [0.0; 2] } else { self.cells(ends.map(nearest)) }
        });
        let layer = self.cells(offset);
        [0, 1].map(|it| {
            // Half a cell is not enough: tilesets that are drawn on the corners of cells have that.
            let own = (own[it] * (1.0 - GRAIN)).round();
            (layer[it].round() + own).clamp(-MAX_SHIFT, MAX_SHIFT) as i32
        })
    }
}
