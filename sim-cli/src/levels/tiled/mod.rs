//! A Tiled map, in XML or JSON.

mod draw;
mod library;
mod map;
mod properties;
mod shape;
mod syntax;
mod terrain;
mod tile_data;
mod tileset;
mod traits;
mod view;

use std::path::Path;

use super::drawing::Drawing;
use super::names::Palette;
use crate::Result;
use crate::error::Under;
use library::Library;
use map::Map;
use properties::Classes;
use syntax::Source;

pub(super) fn read(path: &Path, project: Option<&Path>, palette: &mut Palette) -> Result<Drawing> {
    let classes = project.map(Classes::read).transpose().under("project")?.unwrap_or_default();
    let source = Source::read(path).under("file")?;
    let root = source.root(&["map"])?;
    let map = Map::read(&root, Library::new(classes), palette);
    map.and_then(|map| draw::draw(&map, palette)).map_err(|error| error.in_file(path))
}
