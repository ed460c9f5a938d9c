//! Reading a level: rows of text, or a file from an editor.

mod drawing;
mod ldtk;
pub mod moving_ai;
mod outline;
mod palette;
mod picture;
mod rows;
mod spreadsheet;
mod ties;
mod tiled;

use std::collections::BTreeMap;
use std::path::Path;

pub(crate) use drawing::Drawing;
pub(crate) use ldtk::level_names;
pub use palette::Found;
pub(crate) use rows::read_rows;
pub(crate) use spreadsheet::stray_warning;
pub(crate) use ties::Tie;

use crate::error::Under;
use crate::legend::Legend;
use crate::{Error, Result};
use palette::Palette;

/// The kinds of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    MovingAi,
    Tiled,
    Ldtk,
    Spreadsheet,
    Picture,
    Text,
}

impl Format {
    /// Goes by the end of the file's name.
    pub(crate) fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let help = match extension.as_str() {
            "map" => return Ok(Self::MovingAi),
            "tmx" => return Ok(Self::Tiled),
            "ldtk" => return Ok(Self::Ldtk),
            "csv" | "tsv" => return Ok(Self::Spreadsheet),
            "png" => return Ok(Self::Picture),
            "txt" | "text" | "rows" | "" => return Ok(Self::Text),
            "tmj" | "json" => "save it as .tmx from Tiled, or as .ldtk from LDtk",
            "ldtkl" => "name the project's .ldtk file, and choose this level with `level`",
            "xlsx" | "xls" | "ods" | "numbers" => "save the sheet as CSV",
            _ => "a level is a .tmx, .ldtk, .csv, .tsv, .png, .txt or Moving AI .map file",
        };
        Err(Error::new(format!("{} is not a kind of level that can be read", path.display()))
            .help(help))
    }
}

/// Reads the file that a `[map]` names, and lists the names in it. Errors lie under that table's
/// keys. Without `symbols`, no name is refused. `links` are the names of the things that are links.
pub(crate) fn read(
    path: &Path,
    level: Option<&str>,
    symbols: Option<&BTreeMap<String, String>>,
    links: &[&str],
    legend: &Legend,
) -> Result<(Drawing, Vec<Found>)> {
    let format = Format::of(path).under("file")?;
    if level.is_some() && format != Format::Ldtk {
        return Err(Error::new("only an LDtk project has levels to choose from").under("level"));
    }
    if !links.is_empty() && !matches!(format, Format::Tiled | Format::Ldtk) {
        let error = Error::new("only a Tiled or LDtk level can have links drawn in it");
        return Err(error.help("list them under [[links]]").under("links"));
    }
    let fold = if format == Format::Picture { picture::fold } else { palette::fold };
    let mut palette = Palette::new(symbols, legend, fold).under("symbols")?;
    palette.links = links;
    let drawing = match format {
        Format::MovingAi => moving_ai::read(path, &mut palette).under("file"),
        Format::Tiled => tiled::read(path, &mut palette).under("file"),
        Format::Ldtk => ldtk::read(path, level, &mut palette),
        Format::Spreadsheet => spreadsheet::read(path, &mut palette).under("file"),
        Format::Picture => picture::read(path, &mut palette).under("file"),
        Format::Text => rows::read_file(path, &mut palette).under("file"),
    }?;
    Ok((drawing, palette.finish().under("symbols")?))
}
