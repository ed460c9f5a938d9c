//! Reading a level: rows of text, or a file from an editor.

mod canvas;
mod drawing;
mod format;
mod json;
mod ldtk;
pub mod moving_ai;
mod names;
mod outline;
mod picture;
mod rows;
mod spreadsheet;
mod ties;
mod tiled;
mod tracer;

use std::collections::BTreeMap;
use std::path::Path;

pub(crate) use drawing::Drawing;
pub(crate) use format::Format;
pub(crate) use ldtk::level_names;
pub(crate) use names::{Form, Group, Name, Survey, fold};
pub use names::{Found, Sort};
pub(crate) use rows::read_rows;
pub(crate) use ties::Tie;

use crate::error::Under;
use crate::legend::Legend;
use crate::{Error, Result};
use names::Palette;

/// What a scenario's `[map]` says of a level's file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request<'a> {
    pub file: &'a Path,
    /// Which level of an LDtk project.
    pub level: Option<&'a str>,
    /// The Tiled project that has the defaults of custom classes.
    pub project: Option<&'a Path>,
    /// Without these, no name is refused.
    pub symbols: Option<&'a BTreeMap<String, String>>,
    /// The names of the things that are links.
    pub links: &'a [&'a str],
}

/// Reads a level's file, and lists what is in it. Errors lie under the keys of `[map]`.
pub(crate) fn read(request: Request, legend: &Legend) -> Result<(Drawing, Survey)> {
    let Request { file, level, project, symbols, links } = request;
    let format = Format::of(file).under("file")?;
    if level.is_some() && format != Format::Ldtk {
        return Err(Error::new("only an LDtk project has levels to choose from").under("level"));
    }
    if project.is_some() && format != Format::Tiled {
        return Err(Error::new("only a Tiled map has a project file").under("project"));
    }
    if !links.is_empty() && !matches!(format, Format::Tiled | Format::Ldtk) {
        let error = Error::new("only a Tiled or LDtk level can have links drawn in it");
        return Err(error.help("list them under [[links]]").under("links"));
    }
    let fold = if format == Format::Picture { picture::fold } else { names::fold };
    let mut palette = Palette::new(symbols, legend, fold).under("symbols")?;
    palette.links = links;
    let mut drawing = match format {
        Format::MovingAi => moving_ai::read(file, &mut palette).under("file"),
        Format::Tiled => tiled::read(file, project, &mut palette),
        Format::Ldtk => ldtk::read(file, level, &mut palette),
        Format::Spreadsheet => spreadsheet::read(file, &mut palette).under("file"),
        Format::Picture => picture::read(file, &mut palette).under("file"),
        Format::Text => rows::read_file(file, &mut palette).under("file"),
    }?;
    let survey = palette.finish().under("symbols")?;
    if format == Format::Spreadsheet {
        drawing.warnings.extend(spreadsheet::stray_warning(&survey.names));
    }
    Ok((drawing, survey))
}
