//! A map drawn as text: one line a row, one character a cell.

use std::collections::BTreeMap;
use std::path::Path;

use breachwork_nav::Cell;

use super::drawing::{Drawing, check_size};
use super::names::Palette;
use crate::legend::{Kind, Legend};
use crate::{Error, Result, input};

/// Reads rows of the legend's symbols.
pub(crate) fn read_rows(text: &str, legend: &Legend) -> Result<Drawing> {
    read_with(text, |symbol| legend.find(symbol).ok_or_else(|| legend.missing(symbol)))
}

/// Reads a file of rows. A character that is neither named nor in the legend is floor.
pub(super) fn read_file(path: &Path, palette: &mut Palette) -> Result<Drawing> {
    let text = input::read_text(path)?;
    let mut brushes = BTreeMap::new();
    let drawing = read_with(&text, |symbol| {
        if symbol == '\t' {
            let help = "if this is a spreadsheet, end its name with .tsv";
            return Err(Error::new("a row has a tab in it").help(help));
        }
        if symbol.is_whitespace() || crate::phrases::steers(symbol) {
            return Err(palette.legend.missing(symbol));
        }
        let new = || palette.brush_or(&symbol.to_string(), palette.legend.find(symbol));
        let brush = *brushes.entry(symbol).or_insert_with(new);
        match palette.stroke(brush) {
            // With nothing named, the file is in the legend's symbols, and a stranger is a slip.
            None if palette.is_empty() && !palette.surveying => Err(palette.legend.missing(symbol)),
            kind => Ok(kind.unwrap_or(Kind::FLOOR)),
        }
    });
    drawing.map_err(|error| error.in_text(path, &text))
}

/// Reads rows, without the blank lines before and after them or the spaces round each.
fn read_with(text: &str, mut kind_of: impl FnMut(char) -> Result<Kind>) -> Result<Drawing> {
    let lines =
        || text.trim_end().lines().enumerate().skip_while(|(_, line)| line.trim().is_empty());
    let length = |line: &str| line.trim().chars().count();
    let (first, width) = lines().next().map_or((0, 0), |(number, line)| (number, length(line)));
    let height = lines().count();
    check_size(width as u64, height as u64).map_err(|error| error.at(first, 0))?;
    let mut drawing = Drawing::new(width as u64, height as u64)?;
    for (y, (number, line)) in lines().enumerate() {
        let indent = line.chars().take_while(|c| c.is_whitespace()).count();
        let cells = length(line);
        if cells != width {
            let cause = format!("row {y} has {cells} cells, and the first row has {width}");
            let error = Error::new(cause).help("every row must be as long as the others");
            return Err(error.at(number, indent + cells.min(width)));
        }
        for (x, symbol) in line.trim().chars().enumerate() {
            let kind = kind_of(symbol).map_err(|error| error.at(number, indent + x))?;
            drawing.set(Cell::new(x as i32, y as i32), kind);
        }
    }
    Ok(drawing)
}
