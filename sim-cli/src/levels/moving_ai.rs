//! The `.map` format of the Moving AI pathfinding benchmarks.

use std::path::Path;

use breachwork_nav::{Cell, Grid};

use super::drawing::{Drawing, check_size};
use super::names::Palette;
use crate::legend::Kind;
use crate::{Error, Result, input};

/// Ground, ground and swamp.
const OPEN: &str = ".GS";

/// Out of bounds, out of bounds, trees and water.
const BLOCKED: &str = "@OTW";

/// A Moving AI map: a letter for each cell.
#[derive(Clone, Debug)]
pub struct Map {
    width: u32,
    height: u32,
    letters: Vec<u8>,
}

impl Map {
    /// Reads the file at `path`.
    pub fn load(path: &Path) -> Result<Self> {
        let text = input::read_text(path)?;
        Self::parse(&text).map_err(|error| error.in_text(path, &text))
    }

    /// Reads a map's text. An error has its line noted, for [`Error::in_text`].
    pub fn parse(text: &str) -> Result<Self> {
        let mut lines =
            text.lines().map(str::trim).enumerate().filter(|(_, line)| !line.is_empty());
        let (width, height) = read_header(&mut lines)?;
        let mut letters = Vec::with_capacity(width * height);
        for (y, (number, row)) in lines.enumerate() {
            if y == height {
                return Err(Error::new(format!("there are more rows than the height of {height}"))
                    .at(number, 0));
            }
            check_row(row, width).map_err(|(error, column)| error.at(number, column))?;
            letters.extend(row.bytes());
        }
        if letters.len() < width * height {
            let cause =
                format!("the map ends after {} of its {height} rows", letters.len() / width);
            return Err(Error::new(cause).at(text.trim_end().lines().count() - 1, 0));
        }
        Ok(Self { width: width as u32, height: height as u32, letters })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The cell's letter. Off the map it is `@`.
    pub fn letter(&self, cell: Cell) -> char {
        let (x, y) = (cell.x as u32, cell.y as u32);
        let inside = x < self.width && y < self.height;
        if inside { char::from(self.letters[(y * self.width + x) as usize]) } else { '@' }
    }

    /// Whether the cell can be walked on.
    pub fn is_open(&self, cell: Cell) -> bool {
        OPEN.contains(self.letter(cell))
    }

    /// The map as a grid, with rock wherever it is not open.
    pub fn grid(&self) -> Result<Grid> {
        let mut grid = Grid::new(self.width, self.height)?;
        for cell in grid.bounds().cells().filter(|&cell| !self.is_open(cell)) {
            grid.set_rock(cell, true)?;
        }
        Ok(grid)
    }
}

/// Reads a map as a level. Its letters are names, so that trees can be made walls.
pub(super) fn read(path: &Path, palette: &mut Palette) -> Result<Drawing> {
    let map = Map::load(path)?;
    let mut drawing = Drawing::new(map.width.into(), map.height.into())?;
    let mut brushes = [None; 256];
    for (cell, &letter) in drawing.bounds().cells().zip(&map.letters) {
        let brush = *brushes[usize::from(letter)].get_or_insert_with(|| {
            let own = if map.is_open(cell) { Kind::FLOOR } else { Kind::ROCK };
            let name = char::from(letter).to_string();
            palette.brush_or(&name, palette.look_up(&name).or(Some(own)))
        });
        drawing.set(cell, palette.stroke(brush).unwrap_or(Kind::FLOOR));
    }
    Ok(drawing)
}

/// Reads up to the line `map`, and gives the width and the height.
fn read_header<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<(usize, usize)> {
    let (mut width, mut height) = (None, None);
    let malformed = || {
        Error::new("this is not the header of a Moving AI map")
            .help("it has the lines `type octile`, `height N`, `width N` and `map`; for bare rows, name the file .txt")
    };
    for (number, line) in lines {
        let (word, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let side = || value.trim().parse::<u64>().map_err(|_| malformed().at(number, 0));
        match (word.to_ascii_lowercase().as_str(), width, height) {
            ("type", ..) => {}
            ("width", ..) => width = Some(side()?),
            ("height", ..) => height = Some(side()?),
            ("map", Some(width), Some(height)) => {
                check_size(width, height).map_err(|error| error.at(number - 1, 0))?;
                return Ok((width as usize, height as usize));
            }
            _ => return Err(malformed().at(number, 0)),
        }
    }
    Err(malformed())
}

fn check_row(row: &str, width: usize) -> Result<(), (Error, usize)> {
    if let Some((column, letter)) =
        row.char_indices().find(|&(_, c)| !OPEN.contains(c) && !BLOCKED.contains(c))
    {
        let error = Error::new(format!("`{letter}` is not a letter of a Moving AI map"));
        return Err((
            error.help(format!("open cells are {OPEN} and blocked ones {BLOCKED}")),
            column,
        ));
    }
    if row.len() != width {
        let cause = format!("this row has {} cells, and the width is {width}", row.len());
        return Err((Error::new(cause), row.len().min(width)));
    }
    Ok(())
}
