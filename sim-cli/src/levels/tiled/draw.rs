//! Draws a map's layers, from the bottom up.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use breachwork_nav::Cell;

use super::library::{MAX_TILESET_TILES, Object};
use super::map::{Layer, Map};
use super::properties::Use;
use crate::levels::canvas::{Canvas, Pen};
use crate::levels::drawing::Drawing;
use crate::levels::names::{Form, Palette, Sort};
use crate::levels::outline::Outline;
use crate::levels::ties::Tie;
use crate::{Error, Result};

pub(super) fn draw(map: &Map, palette: &mut Palette) -> Result<Drawing> {
    let (corner, size) = map.extent()?;
    for tileset in &map.library.tilesets {
        palette.offer_tiles(&tileset.name, tileset.highest_id());
        for details in tileset.details.values() {
            let defaults = map.library.classes.defaults(&details.class);
            palette.offer(details.names().chain(defaults.names()).collect())?;
        }
    }
    let mut canvas = Canvas::new(corner, size, palette)?;
    for layer in &map.layers {
        tiles(map, layer, &mut canvas)?;
        objects(map, layer, &mut canvas)?;
    }
    if !canvas.palette.links.is_empty() {
        links(map, &mut canvas)?;
    }
    Ok(canvas.finish())
}

/// How one tile is drawn, wherever it is in a layer.
struct Stamp {
    pen: Pen,
    shift: [i32; 2],
    /// What it covers from the cell `[0, 0]`, if that is not one cell.
    outlines: Option<Vec<Outline>>,
}

fn tiles(map: &Map, layer: &Layer, canvas: &mut Canvas) -> Result<()> {
    let mut stamps = HashMap::new();
    for block in &layer.blocks {
        for (cell, gid) in block.tiles()? {
            let blame =
                |error| Error::new(format!("the tile at {cell} in `{}`: {error}", layer.name()));
            let Stamp { pen, shift, outlines } = match stamps.entry(gid) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(stamp(map, layer, gid, canvas).map_err(blame)?),
            };
            let Some(outlines) = outlines else {
                canvas.dab(cell.offset(shift[0], shift[1]), *pen);
                continue;
            };
            for outline in outlines {
                let here = |[x, y]: [f64; 2]| [x + f64::from(cell.x), y + f64::from(cell.y)];
                canvas.fill(&outline.clone().moved(here), *pen)?;
            }
        }
    }
    Ok(())
}

fn stamp(map: &Map, layer: &Layer, gid: u32, canvas: &mut Canvas) -> Result<Stamp> {
    let tile = map.tilesets.tile(gid);
    let traits = match &tile {
        Some(tile) if tile.id >= MAX_TILESET_TILES => {
            let cause =
                format!("its id, {}, is past the limit of {MAX_TILESET_TILES} tiles", tile.id);
            return Err(Error::new(cause));
        }
        Some(tile) => layer.traits.of_tile(tile, &map.library.classes),
        None => layer.traits.clone(),
    };
    let brush = canvas.palette.brush(traits.names.clone(), Form::Tiles)?;
    let collider = tile.as_ref().filter(|_| brush.named_by == Some(Sort::Collision));
    Ok(Stamp {
        pen: canvas.pen(brush, || traits.structure(false))?,
        shift: map.view.shift(tile.as_ref(), layer.offset),
        outlines: collider.and_then(|tile| map.view.tile_collision(tile, layer.offset)),
    })
}

fn objects(map: &Map, layer: &Layer, canvas: &mut Canvas) -> Result<()> {
    let mut objects: Vec<&Object> = layer.objects.iter().collect();
    if layer.element.string("draworder") != "index" {
        // Adding 0 makes -0 equal to 0.
        let height = |object: &Object| map.view.screen(object.shape.at)[1] + 0.0;
        objects.sort_by(|a, b| height(a).total_cmp(&height(b)));
    }
    for object in objects {
        let Some(outline) = map.view.outline(object, layer.offset) else { continue };
        let traits = layer.traits.of_object(object, &map.library.classes);
        let is_line = object.tile.is_none() && object.shape.is_line();
        let form = if is_line { Form::Line } else { Form::Object };
        let brush = canvas.palette.brush(traits.names.clone(), form)?;
        if canvas.palette.link_among(&traits.names).is_some() {
            continue;
        }
        let blame = |error| Error::new(format!("{}: {error}", layer.place_of(object)));
        let pen = canvas.pen(brush, || traits.structure(!is_line)).map_err(blame)?;
        let collider = Some(object).filter(|_| brush.named_by == Some(Sort::Collision));
        let outlines = collider.and_then(|object| map.view.object_collision(object, layer.offset));
        canvas.place(&outlines.unwrap_or_else(|| vec![outline]), pen, || layer.place_of(object))?;
    }
    Ok(())
}

/// A line is a link, and so is an object that refers to another. Any other is only a far end.
fn links(map: &Map, canvas: &mut Canvas) -> Result<()> {
    let all = map.layers.iter().flat_map(|layer| layer.objects.iter().map(move |it| (layer, it)));
    let all = all.filter_map(|(layer, it)| Some((layer, it, map.view.outline(it, layer.offset)?)));
    let anchors =
        all.clone().filter_map(|(_, it, outline)| Some((it.id, canvas.tracer.anchor(&outline)?)));
    let anchors: HashMap<u32, Cell> = anchors.collect();
    for (layer, object, outline) in all {
        let classes = &map.library.classes;
        let names = layer.traits.of_object(object, classes).names;
        let Some(name) = canvas.palette.link_among(&names) else { continue };
        let properties = object.properties.over(classes.defaults(object.class_or_tiles()));
        let references = properties.all(Use::Reference).filter_map(|(key, id)| {
            Some((!key.eq_ignore_ascii_case("to"), key, id.parse().ok().filter(|&id| id != 0)?))
        });
        let place = layer.place_of(object);
        let ends = match (canvas.tracer.ends(&outline), references.min()) {
            (None, Some((.., id))) => {
                let cause =
                    || format!("{place}: it refers to object {id}, which is not on the map");
                let far = *anchors.get(&id).ok_or_else(|| Error::new(cause()))?;
                canvas.tracer.anchor(&outline).map(|near| [near, far])
            }
            (ends, _) => ends,
        };
        if let Some(ends) = ends {
            canvas.tie(Tie::new(name, place, ends, |key| properties.setting(key)));
        }
    }
    Ok(())
}
