//! A map drawn as text: one line a row, one character a cell.

use breachwork_nav::Cell;

use super::drawing::{Drawing, check_size};
use crate::scenario::{Kind, Legend};
use crate::{Error, Result};

/// Reads rows of the legend's symbols.
pub(crate) fn read_rows(text: &str, legend: &Legend) -> Result<Drawing> {
    read_with(text, |symbol| legend.find(symbol).ok_or_else(|| legend.missing(symbol)))
}

/// Reads rows, without the blank lines before and after them or the spaces round each.
pub(super) fn read_with(
    text: &str,
    mut kind_of: impl FnMut(char) -> Result<Kind>,
) -> Result<Drawing> {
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
