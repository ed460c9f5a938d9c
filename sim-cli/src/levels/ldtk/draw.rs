//! Draws a level's layers, from the bottom up.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use breachwork_nav::Cell;

use super::naming;
use super::project::{Definitions, Entity, EntityDefinition, Layer, Level, Pointer};
use crate::levels::canvas::Canvas;
use crate::levels::drawing::{Drawing, Object};
use crate::levels::names::{Form, MAX_VALUES, Name, Palette, Sort};
use crate::levels::outline::{Outline, Point};
use crate::levels::ties::Tie;
use crate::{Error, Result};

const INT_GRID: &str = "IntGrid";

pub(super) fn draw(
    level: &Level,
    definitions: &Definitions,
    palette: &mut Palette,
) -> Result<Drawing> {
    let layers = level.layer_instances.as_deref().unwrap_or_default();
    // The finest IntGrid sets the cell; tile art and entities often have grids of their own.
    let finest = layers.iter().map(|layer| (layer.sort != INT_GRID, layer.grid_size.get())).min();
    let (_, cell) = finest.ok_or_else(|| Error::new("the level has no layers"))?;
    let size = [level.px_wid, level.px_hei].map(|pixels| pixels.div_ceil(cell).into());
    let mut canvas = Canvas::new(Cell::new(0, 0), size, palette)?;
    let stage = Stage::new(definitions, cell.into(), canvas.palette)?;
    let mut anchors = BTreeMap::new();
    for layer in layers.iter().filter(|_| !canvas.palette.links.is_empty()) {
        for entity in &layer.entity_instances {
            let anchor = canvas.tracer.anchor(&stage.outline_of(layer, entity));
            anchors.extend(anchor.map(|cell| (entity.iid.as_str(), cell)));
        }
    }
    for layer in layers.iter().rev() {
        canvas.palette.offer(vec![Name::new(Sort::Layer, &layer.identifier)])?;
        if layer.sort == INT_GRID {
            stage.int_grid(layer, &mut canvas)?;
        }
        stage.tiles(layer, &mut canvas)?;
        layer
            .entity_instances
            .iter()
            .try_for_each(|it| stage.entity(layer, it, &anchors, &mut canvas))?;
    }
    Ok(canvas.finish())
}

/// What the project defines, ready to be looked up.
struct Stage<'a> {
    /// Pixels to a cell.
    cell: f64,
    definitions: &'a Definitions,
    entities: BTreeMap<&'a str, &'a EntityDefinition>,
    /// By uid, a tileset's name and those of its tiles.
    tilesets: BTreeMap<i64, (&'a str, BTreeMap<u32, Vec<Name>>)>,
}

impl<'a> Stage<'a> {
    /// What the project defines may be named, even if this level has none of it.
    fn new(definitions: &'a Definitions, cell: f64, palette: &mut Palette) -> Result<Self> {
        let (mut entities, mut tilesets) = (BTreeMap::new(), BTreeMap::new());
        for entity in &definitions.entities {
            let names = [&entity.identifier].into_iter().chain(&entity.tags);
            palette.offer(names.map(|it| Name::new(Sort::Own, it)).collect())?;
            entities.insert(entity.identifier.as_str(), entity);
        }
        for tileset in &definitions.tilesets {
            let count = tileset.columns.zip(tileset.rows).map(|(a, b)| a.saturating_mul(b));
            palette.offer_tiles(
                &tileset.identifier,
                count.map_or(u32::MAX, |it| it.saturating_sub(1)),
            );
            let tiles = naming::of_tiles(tileset, definitions);
            let mut all = naming::of_tags(tileset, definitions).chain(tiles.values().cloned());
            all.try_for_each(|names| palette.offer(names))?;
            tilesets.insert(tileset.uid, (tileset.identifier.as_str(), tiles));
        }
        Ok(Self { cell, definitions, entities, tilesets })
    }

    /// A box that is measured in the layer's pixels.
    fn outline(&self, layer: &Layer, [x, y]: Point, size: Point) -> Outline {
        let [corner, size] =
            [[x + layer.offset_x, y + layer.offset_y], size].map(|it| it.map(|px| px / self.cell));
        Outline::rectangle(corner, size)
    }

    /// A square of the layer's grid, by its top left in pixels.
    fn square(&self, layer: &Layer, corner: Point) -> Outline {
        self.outline(layer, corner, [layer.grid_size.get().into(); 2])
    }

    fn outline_of(&self, layer: &Layer, entity: &Entity) -> Outline {
        let usual = self.entities.get(entity.identifier.as_str());
        let [width, height] = usual.map_or([0.0; 2], |it| [it.width, it.height]);
        let size = [entity.width.unwrap_or(width), entity.height.unwrap_or(height)];
        let pivot = entity.pivot.or(usual.map(|it| [it.pivot_x, it.pivot_y])).unwrap_or_default();
        self.outline(layer, [0, 1].map(|it| entity.px[it] - pivot[it] * size[it]), size)
    }

    fn int_grid(&self, layer: &Layer, canvas: &mut Canvas) -> Result<()> {
        let name = &layer.identifier;
        let mut brushes = BTreeMap::new();
        let defined = self.definitions.layers.iter().filter(|it| it.identifier == *name);
        for (value, names) in defined.flat_map(naming::of_values) {
            brushes.insert(value, canvas.palette.brush(names, Form::Values)?);
        }
        let (columns, side) = (layer.columns.max(1), f64::from(layer.grid_size.get()));
        for (index, value) in values(layer)? {
            if brushes.len() > MAX_VALUES {
                return Err(Error::new(format!(
                    "layer `{name}` is past the limit of {MAX_VALUES} values"
                )));
            }
            let brush = match brushes.entry(value) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let names = naming::of_value(name, value, [None; 2]);
                    *new.insert(canvas.palette.brush(names, Form::Values)?)
                }
            };
            let corner = [index % columns, index / columns].map(|cells| f64::from(cells) * side);
            canvas.fill(&self.square(layer, corner), brush.into())?;
        }
        Ok(())
    }

    fn tiles(&self, layer: &Layer, canvas: &mut Canvas) -> Result<()> {
        let tileset = layer.tileset.and_then(|uid| self.tilesets.get(&uid));
        // The name of an IntGrid layer stands for its values. Its tiles may be floors or shadows.
        let whole = (layer.sort != INT_GRID).then(|| Name::new(Sort::Layer, &layer.identifier));
        let names_of = |id: Option<u32>| {
            let own = tileset.zip(id).into_iter().flat_map(|((tileset, tiles), id)| {
                let given = tiles.get(&id).into_iter().flatten().cloned();
                [Name::tile(tileset, id)].into_iter().chain(given)
            });
            own.chain(whole.clone()).collect()
        };
        let mut brushes = BTreeMap::new();
        for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
            let brush = match brushes.entry(tile.id) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    *new.insert(canvas.palette.brush(names_of(tile.id), Form::Tiles)?)
                }
            };
            canvas.fill(&self.square(layer, tile.px), brush.into())?;
        }
        Ok(())
    }

    /// `anchors` has, by an entity's `iid`, where a link that refers to it ends.
    fn entity(
        &self,
        layer: &Layer,
        entity: &Entity,
        anchors: &BTreeMap<&str, Cell>,
        canvas: &mut Canvas,
    ) -> Result<()> {
        let Entity { identifier, px: [x, y], .. } = entity;
        let place = || format!("the `{identifier}` at pixel ({x}, {y})");
        let (names, outline) =
            (naming::of_entity(entity, &layer.identifier), self.outline_of(layer, entity));
        let link = canvas.palette.link_among(&names);
        let brush = canvas.palette.brush(names, Form::Object)?;
        let Some(link) = link else {
            let [health, material] = ["health", "material"].map(|key| entity.field(key));
            let pen =
                canvas.pen(brush, || Object::new(true, health.as_deref(), material.as_deref()));
            let pen = pen.map_err(|error| Error::new(format!("{}: {error}", place())))?;
            return canvas.place(&[outline], pen, place);
        };
        let far = match entity.pointer() {
            // It is only a far end.
            None => return Ok(()),
            Some(Pointer::Entity(iid)) => anchors.get(iid).copied(),
            Some(Pointer::Point(at)) => {
                let corner = at.map(|it| it * f64::from(layer.grid_size.get()));
                canvas.tracer.anchor(&self.square(layer, corner))
            }
        };
        let elsewhere =
            || Error::new(format!("{}: what it refers to is not in this level", place()));
        let ends = canvas.tracer.anchor(&outline).zip(far).ok_or_else(elsewhere)?;
        canvas.tie(Tie::new(link, place(), ends.into(), |key| entity.field(key)));
        Ok(())
    }
}

/// The cells of an IntGrid that have a value, each by its place in reading order.
fn values(layer: &Layer) -> Result<impl Iterator<Item = (u32, i32)>> {
    let Layer { identifier: name, columns, rows, int_grid_csv, int_grid, .. } = layer;
    let old = int_grid.as_deref().filter(|_| int_grid_csv.is_none());
    let new = int_grid_csv.as_deref().unwrap_or_default();
    if old.is_none() && new.len() as u64 != u64::from(*columns) * u64::from(*rows) {
        let count = new.len();
        return Err(Error::new(format!(
            "layer `{name}` has {count} values for {columns} × {rows} cells"
        )));
    }
    let old = old.into_iter().flatten().map(|it| (it.coord_id, it.v.saturating_add(1)));
    Ok((0..).zip(new.iter().copied()).chain(old).filter(|&(_, value)| value != 0))
}
