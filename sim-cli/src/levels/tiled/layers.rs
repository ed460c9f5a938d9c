//! Draws a Tiled map's layers, from the bottom up.

use std::collections::HashMap;

use breachwork_nav::{Bounds, Cell};
use tiled::{
    ChunkData, LayerTile, LayerType, Map, ObjectShape, Properties, PropertyValue, Tile, TileLayer,
};

use super::shapes;
use crate::levels::drawing::{Drawing, Object};
use crate::levels::outline::{Outline, Point, Tracer};
use crate::levels::palette::{Brush, Palette};
use crate::levels::ties::Tie;
use crate::{Error, Result};

/// No layer is moved further than this many cells, so that sums of coordinates fit 32 bits.
const MAX_SHIFT: f64 = 1e8;

/// What a thing is called and made of. It inherits from its tile, its layer and their groups.
#[derive(Clone, Default)]
struct Traits {
    /// The most particular first.
    names: Vec<String>,
    health: Option<String>,
    material: Option<String>,
}

impl Traits {
    fn refined(&self, names: &[&String], properties: &Properties) -> Self {
        Self {
            names: names.iter().copied().chain(&self.names).cloned().collect(),
            health: property(properties, "health").or_else(|| self.health.clone()),
            material: property(properties, "material").or_else(|| self.material.clone()),
        }
    }

    fn with_tile(&self, tile: Option<Tile>) -> Self {
        tile.map_or_else(|| self.clone(), |tile| self.refined(&[&tile.user_type], &tile.properties))
    }
}

fn property(properties: &Properties, wanted: &str) -> Option<String> {
    let matching = properties.iter().filter(|(name, _)| name.trim().eq_ignore_ascii_case(wanted));
    Some(match matching.max_by_key(|&(name, _)| name)?.1 {
        PropertyValue::StringValue(text) => text.clone(),
        PropertyValue::IntValue(number) => number.to_string(),
        PropertyValue::FloatValue(number) => number.to_string(),
        PropertyValue::BoolValue(value) => value.to_string(),
        _ => return None,
    })
}

/// A layer, with what its groups add to it.
struct Sheet<'m> {
    layer: tiled::Layer<'m>,
    traits: Traits,
    /// In pixels.
    offset: Point,
}

fn flatten<'m>(
    layer: tiled::Layer<'m>,
    traits: &Traits,
    [x, y]: Point,
    sheets: &mut Vec<Sheet<'m>>,
) {
    let traits = traits.refined(&[&layer.name, &layer.user_type], &layer.properties);
    let offset = [x + f64::from(layer.offset_x), y + f64::from(layer.offset_y)];
    if let LayerType::Group(group) = layer.layer_type() {
        group.layers().for_each(|inner| flatten(inner, &traits, offset, sheets));
    }
    sheets.push(Sheet { layer, traits, offset });
}

impl<'m> Sheet<'m> {
    /// Visits every tile, in an order that does not vary.
    fn each_tile(&self, mut visit: impl FnMut(Cell, LayerTile<'m>) -> Result<()>) -> Result<()> {
        let Some(tiles) = self.layer.as_tile_layer() else { return Ok(()) };
        let area = |x: i32, y: i32, width: u32, height: u32| {
            Bounds::new([x, y], [x + width as i32 - 1, y + height as i32 - 1])
        };
        let mut areas: Vec<Bounds> = match &tiles {
            TileLayer::Finite(layer) => vec![area(0, 0, layer.width(), layer.height())],
            TileLayer::Infinite(layer) => {
                let (width, height) = (ChunkData::WIDTH, ChunkData::HEIGHT);
                let chunks = layer.chunks().map(|(at, _)| at);
                chunks
                    .map(|(x, y)| area(x * width as i32, y * height as i32, width, height))
                    .collect()
            }
        };
        areas.sort_by_key(|area| area.min);
        let size = shapes::cell_size(self.layer.map());
        let [dx, dy] = [0, 1].map(|axis| {
            (self.offset[axis] / size[axis]).round().clamp(-MAX_SHIFT, MAX_SHIFT) as i32
        });
        let cells = areas.into_iter().flat_map(Bounds::cells);
        let mut tiles = cells.filter_map(|cell| Some((cell, tiles.get_tile(cell.x, cell.y)?)));
        tiles.try_for_each(|(cell, tile)| visit(cell.offset(dx, dy), tile))
    }

    fn objects(&self) -> impl Iterator<Item = tiled::Object<'m>> {
        self.layer.as_object_layer().into_iter().flat_map(|layer| layer.objects())
    }
}

pub(super) fn draw(map: &Map, palette: &mut Palette) -> Result<Drawing> {
    let mut sheets = Vec::new();
    map.layers().for_each(|layer| flatten(layer, &Traits::default(), [0.0; 2], &mut sheets));
    let area = match map.infinite() {
        true => extent(&sheets)?.ok_or_else(|| Error::new("the map is empty"))?,
        false => Bounds::new([0, 0], [map.width as i32 - 1, map.height as i32 - 1]),
    };
    let side = |min: i32, max: i32| u64::from(min.abs_diff(max)) + 1;
    let drawing = Drawing::new(side(area.min.x, area.max.x), side(area.min.y, area.max.y))?;
    // A class may be named even if this map has no tile of it: one tileset serves many maps.
    for (_, tile) in map.tilesets().iter().flat_map(|tileset| tileset.tiles()) {
        palette.brush([tile.user_type.as_str()]);
    }
    let mut anchors = HashMap::new();
    for sheet in sheets.iter().filter(|_| !palette.links.is_empty()) {
        let anchor =
            |it: tiled::Object| Some((it.id(), shapes::outline(&it, sheet.offset)?.anchor()?));
        anchors.extend(sheet.objects().filter_map(anchor));
    }
    let mut canvas =
        Canvas { drawing, palette, tracer: Tracer::new(area), corner: area.min, anchors };
    for sheet in &sheets {
        canvas.palette.brush(sheet.traits.names.iter().map(String::as_str));
        canvas.tiles(sheet)?;
        sheet.objects().try_for_each(|object| canvas.object(sheet, &object))?;
    }
    Ok(canvas.drawing)
}

/// An infinite map is cut down to all that is on it, named or not.
fn extent(sheets: &[Sheet]) -> Result<Option<Bounds>> {
    let mut all: Option<Bounds> = None;
    let mut include = |bounds: Bounds| all = Some(all.map_or(bounds, |all| all.union(bounds)));
    for sheet in sheets {
        sheet.each_tile(|cell, _| {
            include(cell.into());
            Ok(())
        })?;
        let outlines = sheet.objects().filter_map(|object| shapes::outline(&object, sheet.offset));
        outlines.filter_map(|outline| outline.bounds()).for_each(&mut include);
    }
    Ok(all)
}

struct Canvas<'a, 'p> {
    drawing: Drawing,
    palette: &'a mut Palette<'p>,
    tracer: Tracer,
    /// Tiled's coordinates of the drawing's top left cell.
    corner: Cell,
    /// By object id, where a link that refers to it ends. Only ever looked up.
    anchors: HashMap<u32, Cell>,
}

impl Canvas<'_, '_> {
    /// Properties are read only from structures: a game's other things have a `health` too.
    fn prepare(&mut self, traits: &Traits, whole: bool) -> Result<(Brush, Option<u32>)> {
        let brush = self.palette.brush(traits.names.iter().map(String::as_str));
        if brush.kind.is_none_or(|kind| self.palette.legend.build(kind).is_none()) {
            return Ok((brush, None));
        }
        let object = Object::new(whole, traits.health.as_deref(), traits.material.as_deref())?;
        Ok((brush, self.drawing.add(object)))
    }

    fn tiles(&mut self, sheet: &Sheet) -> Result<()> {
        let mut prepared = HashMap::new();
        sheet.each_tile(|cell, tile| {
            let key = (tile.tileset_index(), tile.id());
            let (brush, object) = match prepared.get(&key) {
                Some(&known) => known,
                None => {
                    let blame = |error| {
                        Error::new(format!("the tile at {cell} in `{}`: {error}", sheet.layer.name))
                    };
                    let new = self
                        .prepare(&sheet.traits.with_tile(tile.get_tile()), false)
                        .map_err(blame)?;
                    *prepared.entry(key).or_insert(new)
                }
            };
            if let Some(kind) = self.palette.stroke(brush) {
                self.drawing.set_part(cell.offset(-self.corner.x, -self.corner.y), kind, object);
            }
            Ok(())
        })
    }

    /// Those of a line, or of an object and the one that it refers to. One that is neither is only
    /// a far end.
    fn link_ends(&self, object: &tiled::Object, outline: &Outline) -> Result<Option<[Cell; 2]>> {
        let referred = object.properties.iter().filter_map(|(name, value)| match *value {
            PropertyValue::ObjectValue(id @ 1..) => {
                Some((!name.eq_ignore_ascii_case("to"), name, id))
            }
            _ => None,
        });
        let Some((.., id)) = referred.min().filter(|_| outline.ends().is_none()) else {
            return Ok(outline.ends());
        };
        let missing = || Error::new(format!("it refers to object {id}, which is not on the map"));
        let far = *self.anchors.get(&id).ok_or_else(missing)?;
        Ok(outline.anchor().map(|near| [near, far]))
    }

    fn object(&mut self, sheet: &Sheet, object: &tiled::Object) -> Result<()> {
        let Some(outline) = shapes::outline(object, sheet.offset) else { return Ok(()) };
        let traits = sheet.traits.with_tile(object.get_tile().and_then(|tile| tile.get_tile()));
        let traits = traits.refined(&[&object.user_type, &object.name], &object.properties);
        let whole = !matches!(object.shape, ObjectShape::Polyline { .. });
        let blame = |error| {
            Error::new(format!("object {} in `{}`: {error}", object.id(), sheet.layer.name))
        };
        let (brush, number) = self.prepare(&traits, whole).map_err(blame)?;
        if let Some(name) = self.palette.link_among(traits.names.iter().map(String::as_str)) {
            if let Some(ends) = self.link_ends(object, &outline).map_err(blame)? {
                let ends = ends.map(|end| end.offset(-self.corner.x, -self.corner.y));
                let place = format!("object {} in `{}`", object.id(), sheet.layer.name);
                self.drawing
                    .ties
                    .push(Tie::new(name, place, ends, |key| property(&object.properties, key)));
            }
            return Ok(());
        }
        self.tracer.trace(&outline, |cell| {
            if let Some(kind) = self.palette.stroke(brush) {
                self.drawing.set_part(cell.offset(-self.corner.x, -self.corner.y), kind, number);
            }
        })
    }
}
