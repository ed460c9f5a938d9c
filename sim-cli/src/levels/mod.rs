//! Reading a level: rows of text, or a file from an editor.

mod drawing;
pub mod moving_ai;
mod rows;

use std::collections::BTreeMap;
use std::path::Path;

pub(crate) use drawing::Drawing;
pub(crate) use rows::read_rows;

use crate::error::Under;
use crate::scenario::{Kind, Legend};
use crate::{Error, Result};

/// Reads the file that a `[map]` names. Errors lie under that table's keys.
pub(crate) fn read(
    path: &Path,
    level: Option<&str>,
    symbols: &BTreeMap<String, String>,
    _legend: &Legend,
) -> Result<Drawing> {
    if level.is_some() || !symbols.is_empty() {
        return Err(Error::new("a Moving AI map has no levels or names").under("file"));
    }
    let map = moving_ai::Map::load(path).under("file")?;
    let mut drawing = Drawing::new(map.width().into(), map.height().into())?;
    for cell in drawing.bounds().cells().filter(|&cell| !map.is_open(cell)) {
        drawing.set(cell, Kind::ROCK);
    }
    Ok(drawing)
}
