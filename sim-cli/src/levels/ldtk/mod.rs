//! A level of an LDtk project.

mod project;

use std::collections::BTreeMap;
use std::path::Path;

use breachwork_nav::Cell;

use super::drawing::{Drawing, Object};
use super::outline::{Outline, Point, Tracer};
use super::palette::{Brush, Palette, fold};
use super::ties::Tie;
use crate::error::Under;
use crate::{Error, Result, suggest};
use project::{Definitions, Entity, Layer, Level, Pointer, Project, load};

const INT_GRID: &str = "IntGrid";

/// The names of a project's levels.
pub(crate) fn level_names(path: &Path) -> Result<Vec<String>> {
    Ok(load::<Project>(path)?.levels().map(|level| level.identifier.clone()).collect())
}

pub(super) fn read(path: &Path, level: Option<&str>, palette: &mut Palette) -> Result<Drawing> {
    let project: Project = load(path).under("file")?;
    let level = choose(&project, level)?;
    let drawing = match (&level.layer_instances, &level.external_rel_path) {
        (None, Some(file)) => {
            let path = path.with_file_name(file);
            draw(&load(&path).under("file")?, &project.defs, palette).map_err(|e| e.in_file(&path))
        }
        _ => draw(level, &project.defs, palette),
    };
    drawing.map_err(|error| error.in_file(path))
}

fn choose<'a>(project: &'a Project, wanted: Option<&str>) -> Result<&'a Level> {
    let levels: Vec<&Level> = project.levels().collect();
    let names = || levels.iter().map(|level| level.identifier.as_str());
    match (wanted, levels.as_slice()) {
        (None, [only]) => Ok(only),
        (None, _) => Err(Error::new(format!("the project has {} levels", levels.len()))
            .help(format!("choose one with `level`; the file has: {}", suggest::list(names())))
            .under("file")),
        (Some(wanted), _) => {
            let found = levels.iter().find(|level| fold(&level.identifier) == fold(wanted));
            found
                .copied()
                .ok_or_else(|| suggest::unmatched("level", wanted, names()).under("level"))
        }
    }
}

fn draw(level: &Level, definitions: &Definitions, palette: &mut Palette) -> Result<Drawing> {
    let layers = level.layer_instances.as_deref().unwrap_or_default();
    // The finest IntGrid sets the cell; tile art and entities often have grids of their own.
    let finest = layers.iter().map(|layer| (layer.sort != INT_GRID, layer.grid_size.get())).min();
    let (_, cell) = finest.ok_or_else(|| Error::new("the level has no layers"))?;
    let drawing =
        Drawing::new(level.px_wid.div_ceil(cell).into(), level.px_hei.div_ceil(cell).into())?;
    let tracer = Tracer::new(drawing.bounds());
    let mut canvas =
        Canvas { drawing, tracer, palette, cell: cell.into(), anchors: BTreeMap::new() };
    for layer in layers.iter().filter(|_| !canvas.palette.links.is_empty()) {
        for entity in &layer.entity_instances {
            let anchor =
                canvas.outline(layer, entity.corner(), [entity.width, entity.height]).anchor();
            canvas.anchors.extend(anchor.map(|cell| (entity.iid.clone(), cell)));
        }
    }
    // What the project defines may be named, even if this level has none of it.
    for entity in &definitions.entities {
        canvas.palette.brush([entity.identifier.as_str()]);
    }
    for layer in layers.iter().rev() {
        canvas.layer(layer, definitions)?;
    }
    Ok(canvas.drawing)
}

struct Canvas<'a, 'p> {
    drawing: Drawing,
    tracer: Tracer,
    palette: &'a mut Palette<'p>,
    /// Pixels to a cell.
    cell: f64,
    /// By an entity's `iid`, where a link that refers to it ends.
    anchors: BTreeMap<String, Cell>,
}

impl Canvas<'_, '_> {
    fn layer(&mut self, layer: &Layer, definitions: &Definitions) -> Result<()> {
        let brush = self.palette.brush([layer.identifier.as_str()]);
        if layer.sort == INT_GRID {
            return self.int_grid(layer, definitions);
        }
        let side = f64::from(layer.grid_size.get());
        for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
            self.fill(layer, tile.px, [side; 2], brush, None)?;
        }
        layer.entity_instances.iter().try_for_each(|entity| self.entity(layer, entity))
    }

    fn int_grid(&mut self, layer: &Layer, definitions: &Definitions) -> Result<()> {
        let Layer { identifier: name, columns, rows, int_grid_csv: values, .. } = layer;
        if values.len() as u64 != u64::from(*columns) * u64::from(*rows) {
            let count = values.len();
            return Err(Error::new(format!(
                "layer `{name}` has {count} values for {columns} × {rows} cells"
            )));
        }
        let mut brushes = BTreeMap::new();
        let defined = definitions.layers.iter().filter(|it| it.identifier == *name);
        for it in defined.flat_map(|it| &it.int_grid_values) {
            brushes.insert(it.value, self.value_brush(name, it.value, it.identifier.as_deref()));
        }
        let side = f64::from(layer.grid_size.get());
        for (index, &value) in (0..).zip(values).filter(|&(_, &value)| value != 0) {
            let brush =
                *brushes.entry(value).or_insert_with(|| self.value_brush(name, value, None));
            let corner =
                [index % columns, index / columns].map(|cells: u32| f64::from(cells) * side);
            self.fill(layer, corner, [side; 2], brush, None)?;
        }
        Ok(())
    }

    fn value_brush(&mut self, layer: &str, value: i32, name: Option<&str>) -> Brush {
        self.palette.brush([name.unwrap_or_default(), &value.to_string(), layer])
    }

    fn entity(&mut self, layer: &Layer, entity: &Entity) -> Result<()> {
        let Entity { identifier: name, px: [x, y], width, height, .. } = entity;
        let brush = self.palette.brush([name.as_str(), &layer.identifier]);
        if let Some(link) = self.palette.link_among([name.as_str(), &layer.identifier]) {
            return self.link(layer, entity, link);
        }
        let mut object = None;
        if brush.kind.is_some_and(|kind| self.palette.legend.build(kind).is_some()) {
            let own = Object::new(
                true,
                entity.field("health").as_deref(),
                entity.field("material").as_deref(),
            );
            let blame = |error| Error::new(format!("the `{name}` at pixel ({x}, {y}): {error}"));
            object = self.drawing.add(own.map_err(blame)?);
        }
        self.fill(layer, entity.corner(), [*width, *height], brush, object)
    }

    /// An entity that points at nothing is only a far end.
    fn link(&mut self, layer: &Layer, entity: &Entity, name: &str) -> Result<()> {
        let Entity { identifier, px: [x, y], width, height, .. } = entity;
        let (place, side) =
            (format!("the `{identifier}` at pixel ({x}, {y})"), f64::from(layer.grid_size.get()));
        let far = match entity.pointer() {
            None => return Ok(()),
            Some(Pointer::Entity(iid)) => self.anchors.get(iid).copied(),
            Some(Pointer::Point(at)) => {
                self.outline(layer, at.map(|it| it * side), [side; 2]).anchor()
            }
        };
        let ends = self.outline(layer, entity.corner(), [*width, *height]).anchor().zip(far);
        let ends = ends.ok_or_else(|| {
            Error::new(format!("{place}: what it refers to is not in this level"))
        })?;
        self.drawing.ties.push(Tie::new(name, place, ends.into(), |key| entity.field(key)));
        Ok(())
    }

    /// A box that is measured in the layer's pixels.
    fn outline(&self, layer: &Layer, [x, y]: Point, size: Point) -> Outline {
        let [corner, size] =
            [[x + layer.offset_x, y + layer.offset_y], size].map(|it| it.map(|px| px / self.cell));
        Outline::rectangle(corner, size)
    }

    /// Draws a box that is measured in the layer's pixels.
    fn fill(
        &mut self,
        layer: &Layer,
        corner: Point,
        size: Point,
        brush: Brush,
        object: Option<u32>,
    ) -> Result<()> {
        let outline = self.outline(layer, corner, size);
        self.tracer.trace(&outline, |cell| {
            if let Some(kind) = self.palette.stroke(brush) {
                self.drawing.set_part(cell, kind, object);
            }
        })
    }
}
