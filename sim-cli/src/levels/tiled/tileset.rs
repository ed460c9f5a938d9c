//! Tilesets, and the tile that a global id stands for.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::properties::{Classes, Properties};
use super::shape::{Figure, Shape, or_else};
use super::syntax::{Element, whole};
use super::terrain;
use crate::Result;
use crate::levels::names::{COLLISION_SHAPES, Name, Sort};
use crate::levels::outline::Point;

/// The top four bits of a global id say how the tile is flipped or turned.
const FLAG_BITS: u32 = 0xf000_0000;

/// What a tileset says of one tile.
#[derive(Debug, Default)]
pub(super) struct Details {
    pub class: String,
    pub properties: Properties,
    /// In the pixels of its picture.
    pub collision: Vec<Shape>,
    /// That of its picture, if it has one of its own.
    size: Point,
    terrains: Vec<Name>,
}

#[derive(Debug, Default)]
pub(super) struct Tileset {
    pub name: String,
    /// The file name of its picture.
    pub image: String,
    pub count: Option<u32>,
    /// How far each picture is drawn from its place, in pixels.
    pub offset: Point,
    /// Where a tile object's position lies in its picture, from 0 to 1 each way.
    pub alignment: Option<Point>,
    /// Whether its tiles are scaled to the map's cells in a tile layer.
    pub fits_grid: bool,
    pub details: BTreeMap<u32, Details>,
    tile_size: Point,
    /// Those of a tile that it says nothing of.
    plain: Details,
}

impl Tileset {
    pub(super) fn read(element: &Element, classes: &Classes) -> Result<Self> {
        let mut details: BTreeMap<u32, Details> = BTreeMap::new();
        for tile in element.all("tile") {
            details.entry(tile.required("id")?).or_default().learn(tile, classes)?;
        }
        for (id, terrain) in terrain::of_tiles(element) {
            details.entry(id).or_default().terrains.push(Name::property("terrain", terrain));
        }
        let offset = element.child("tileoffset").map(|it| it.pair(["x", "y"])).transpose()?;
        let image =
            element.child("image").map_or(element.string("image"), |it| it.string("source"));
        Ok(Self {
            name: element.string("name").trim().to_owned(),
            image: image.rsplit(['/', '\\']).next().unwrap_or_default().to_owned(),
            count: element.whole("tilecount")?,
            offset: offset.unwrap_or_default(),
            alignment: alignment(element.string("objectalignment")),
            fits_grid: element.string("tilerendersize") == "grid",
            details,
            tile_size: element.pair(["tilewidth", "tileheight"])?,
            plain: Details::default(),
        })
    }

    pub(super) fn called(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// A collection of pictures has gaps among its ids, and an old tileset does not count its tiles.
    pub(super) fn highest_id(&self) -> u32 {
        let listed = self.details.keys().next_back().copied().unwrap_or(0);
        self.count.map_or(u32::MAX, |count| listed.max(count.saturating_sub(1)))
    }
}

fn alignment(word: &str) -> Option<Point> {
    let words = [
        "topleft",
        "top",
        "topright",
        "left",
        "center",
        "right",
        "bottomleft",
        "bottom",
        "bottomright",
    ];
    let index = words.iter().position(|&it| it == word)?;
    Some([index % 3, index / 3].map(|halves| halves as f64 / 2.0))
}

impl Details {
    /// An old JSON tileset tells of a tile in two places.
    fn learn(&mut self, tile: &Element, classes: &Classes) -> Result<()> {
        self.class = tile.class().unwrap_or(&self.class).to_owned();
        self.properties = classes.properties_of(tile)?.over(&self.properties);
        let image = match tile.child("image") {
            Some(image) => image.pair(["width", "height"])?,
            None => tile.pair(["imagewidth", "imageheight"])?,
        };
        self.size = or_else(tile.pair(["width", "height"])?, or_else(image, self.size));
        for object in tile.all("objectgroup").flat_map(|group| group.all("object")) {
            let shape = Shape::read(object, &Shape::default())?;
            // A point or a text marks a place, and a click in the editor leaves an empty rectangle.
            let is_solid = match shape.figure {
                Figure::Path(_) => true,
                Figure::Point | Figure::Text => false,
                _ => shape.size != [0.0; 2],
            };
            self.collision.extend(is_solid.then_some(shape));
        }
        Ok(())
    }

    /// Its names but for its id, the most particular first.
    pub(super) fn names(&self) -> impl Iterator<Item = Name> {
        let collision =
            (!self.collision.is_empty()).then(|| Name::new(Sort::Collision, COLLISION_SHAPES));
        let class = std::iter::once(Name::new(Sort::Own, &self.class));
        class.chain(self.properties.names()).chain(collision).chain(self.terrains.iter().cloned())
    }
}

/// The tilesets of a map or a template, by the global id of their first tiles.
#[derive(Debug, Default)]
pub(super) struct Tilesets(pub BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    pub(super) fn tile(&self, gid: u32) -> Option<Tile> {
        let (first, tileset) = self.0.range(..=bare(gid)).next_back().filter(|_| bare(gid) != 0)?;
        Some(Tile { tileset: tileset.clone(), id: bare(gid) - first, flags: gid & FLAG_BITS })
    }
}

/// A global id without its flags. It is 0 where there is no tile.
pub(super) fn bare(gid: u32) -> u32 {
    gid & !FLAG_BITS
}

/// Reads a global id. Some programs write those with the top bit set as negative numbers.
pub(super) fn gid(text: &str) -> Option<u32> {
    whole(text).or_else(|| whole(text).map(i32::cast_unsigned))
}

#[derive(Clone, Debug)]
pub(super) struct Tile {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    flags: u32,
}

impl Tile {
    pub(super) fn details(&self) -> &Details {
        self.tileset.details.get(&self.id).unwrap_or(&self.tileset.plain)
    }

    /// That of its picture, in pixels. `cell` stands in where the tileset does not say.
    pub(super) fn size(&self, cell: Point) -> Point {
        or_else(self.details().size, or_else(self.tileset.tile_size, cell))
    }

    pub(super) fn is_flipped_diagonally(&self) -> bool {
        self.flags & 1 << 29 != 0
    }

    /// Where a point of its picture is drawn. Both are from 0 to 1 each way.
    pub(super) fn flip(&self, [x, y]: Point) -> Point {
        let [x, y] = if self.is_flipped_diagonally() { [y, x] } else { [x, y] };
        let mirror = |at: f64, bit: u32| if self.flags & 1 << bit == 0 { at } else { 1.0 - at };
        [mirror(x, 31), mirror(y, 30)]
    }
}
