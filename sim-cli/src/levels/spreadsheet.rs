//! CSV as a spreadsheet saves it: one field a cell.

use std::collections::HashMap;
use std::path::Path;

use breachwork_nav::{Cell, Grid};
use csv::{Reader, ReaderBuilder, StringRecord};

use super::drawing::Drawing;
use super::names::{Brush, Found, MAX_VALUES, Palette, narrow};
use crate::legend::Kind;
use crate::{Error, Result, input, suggest};

/// The last wins a tie: where a comma is the decimal mark, it turns up inside fields.
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// The first rows are enough to tell which delimiter a file has.
const SAMPLED_ROWS: usize = 8;

/// Tiled's export keeps a tile's flips in the top four bits of its id.
const ID_BITS: u32 = 28;

/// No tileset has this many tiles, so a larger number is no id: it may be a colour.
const MOST_TILES: u32 = 1 << 20;

pub(super) fn read(path: &Path, palette: &mut Palette) -> Result<Drawing> {
    let text = input::read_text(path)?;
    let drawing = refuse_long_rows(&text).and_then(|()| Sheet::new(&text).draw(palette));
    drawing.map_err(|error| error.in_text(path, &text))
}

/// The reader keeps a word for each field, so a line of millions is refused unread.
fn refuse_long_rows(text: &str) -> Result<()> {
    let fields = |line: &str| line.bytes().filter(|byte| DELIMITERS.contains(byte)).count();
    if text.split(['\n', '\r']).any(|line| fields(line) > MAX_VALUES) {
        return Err(Error::new(format!(
            "a row is longer than the limit of {} cells",
            Grid::MAX_SIDE
        )));
    }
    Ok(())
}

/// A title, a total or a formula's error cannot be told from a value that is meant to be floor, but
/// unlike floor it turns up only once. Digits of another script may be meant as a named number, and
/// so may the id of a flipped tile that a spreadsheet has rounded or grouped.
pub(super) fn stray_warning(names: &[Found]) -> Option<String> {
    let is_word = |name: &str| name.chars().count() > 1 && name.chars().any(char::is_alphabetic);
    let is_foreign = |name: &str| name.chars().any(|c| c.is_numeric() && !c.is_ascii());
    let is_stray = |Found { name, cells, .. }: &&Found| {
        (*cells == 1 && is_word(name)) || is_foreign(name) || is_restyled_id(name)
    };
    let strays = names.iter().filter(|it| it.unnamed > 0).filter(is_stray);
    let strays: Vec<&str> = strays.map(|it| it.name.as_str()).collect();
    (!strays.is_empty()).then(|| {
        format!(
            "read as floor, though it may be a title, a note or a slip: {}",
            suggest::list(strays)
        )
    })
}

/// Whether a value is as large as a flipped tile's id, and is not written as a plain whole number.
fn is_restyled_id(value: &str) -> bool {
    let digits: String = value.chars().filter(char::is_ascii_digit).collect();
    let number = if value.contains(char::is_alphabetic) { value.replace(',', ".") } else { digits };
    let is_large = number.parse().is_ok_and(|it: f64| it.abs() >= f64::from(1 << ID_BITS));
    // A colour such as `00e900` reads as a number too, but has no signed exponent.
    let is_styled = value.contains('+') || !value.contains(char::is_alphabetic);
    is_large && is_styled && value.parse::<i64>().is_err()
}

struct Sheet<'a> {
    text: &'a str,
    /// Where the rows start: after Excel's line `sep=;`, if there is one.
    start: usize,
    delimiter: u8,
}

impl<'a> Sheet<'a> {
    fn new(text: &'a str) -> Self {
        if let [b's', b'e', b'p', b'=', delimiter, b'\r' | b'\n', ..] = *text.as_bytes() {
            return Self { text, start: "sep=;".len(), delimiter };
        }
        let with = |delimiter| Self { text, start: 0, delimiter };
        let rows_split = |sheet: &Self| {
            let rows = sheet.reader().into_records().flatten().filter(|row| !is_blank(row));
            rows.take(SAMPLED_ROWS).filter(|row| row.len() > 1).count()
        };
        DELIMITERS.map(with).into_iter().max_by_key(rows_split).unwrap_or(with(b','))
    }

    fn reader(&self) -> Reader<&'a [u8]> {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.delimiter);
        builder.from_reader(&self.text.as_bytes()[self.start..])
    }

    fn each_row(&self, mut visit: impl FnMut(&StringRecord) -> Result<()>) -> Result<()> {
        let (mut reader, mut row) = (self.reader(), StringRecord::new());
        while reader.read_record(&mut row).map_err(Error::new)? {
            if !is_blank(&row) {
                visit(&row).map_err(|error| error.at(self.line_of(&row), 0))?;
            }
        }
        Ok(())
    }

    fn line_of(&self, row: &StringRecord) -> usize {
        let at = self.start + row.position().map_or(0, |position| position.byte() as usize);
        let rest = self.text.get(at..).unwrap_or_default().trim_start_matches(['\r', '\n']);
        self.text[..self.text.len() - rest.len()].matches('\n').count()
    }

    /// Rows may differ in length only by empty fields at their ends. Those are floor, unless every
    /// cell before them has a value: then the rows merely end in a delimiter.
    fn size(&self) -> Result<(usize, usize)> {
        let (mut shortest, mut filled, mut height) = (usize::MAX, 0, 0);
        let mut values = 0;
        self.each_row(|row| {
            values += row.iter().filter(|it| !it.trim().is_empty()).count();
            let used = row.len() - row.iter().rev().take_while(|it| it.trim().is_empty()).count();
            if used > shortest || row.len() < filled {
                let above = if used > shortest { shortest } else { filled };
                let cause =
                    format!("this row has {} cells, and one above it has {above}", row.len());
                return Err(Error::new(cause)
                    .help("the sheet must hold the map alone, with no title or notes"));
            }
            (shortest, filled, height) = (shortest.min(row.len()), filled.max(used), height + 1);
            Ok(())
        })?;
        Ok((if values > 0 && values == filled * height { filled } else { shortest }, height))
    }

    fn draw(&self, palette: &mut Palette) -> Result<Drawing> {
        let (width, height) = self.size()?;
        let mut drawing = Drawing::new(width as u64, height as u64)?;
        let (mut brushes, mut y) = (HashMap::new(), 0);
        self.each_row(|row| {
            for (x, value) in (0..).zip(row).filter(|(_, value)| !value.trim().is_empty()) {
                let brush = brush_for(value.trim(), &mut brushes, palette)?;
                drawing.set(Cell::new(x, y), palette.stroke(brush).unwrap_or(Kind::FLOOR));
            }
            y += 1;
            Ok(())
        })?;
        Ok(drawing)
    }
}

/// A line of nothing but spaces. One of nothing but delimiters is a row of floor.
fn is_blank(row: &StringRecord) -> bool {
    row.len() == 1 && row[0].trim().is_empty()
}

fn brush_for(
    value: &str,
    brushes: &mut HashMap<String, Brush>,
    palette: &mut Palette,
) -> Result<Brush> {
    if let Some(&brush) = brushes.get(value) {
        return Ok(brush);
    }
    if brushes.len() == MAX_VALUES {
        return Err(Error::new(format!("the limit is {MAX_VALUES} different values")));
    }
    let name = if palette.spells(value) { value.to_owned() } else { plain(value, palette) };
    // With nothing named, the sheet is taken to be filled in with the legend's own symbols.
    let find = |text: &str| text.parse().ok().and_then(|symbol| palette.legend.find(symbol));
    let own = find(value).or_else(|| find(&name));
    let brush = palette.brush_or(&name, own.filter(|_| palette.is_empty()));
    brushes.insert(value.to_owned(), brush);
    Ok(brush)
}

/// A value in ordinary characters and, if it is the id of a flipped tile that the scenario does not
/// name as such, without its flips.
fn plain(value: &str, palette: &Palette) -> String {
    let value = narrow(value);
    // Programs that keep every number as a float write 16 as `16.0`.
    let whole = value.strip_suffix(".0").unwrap_or(&value);
    let bits = whole.parse().or_else(|_| whole.parse().map(i32::cast_unsigned)).ok();
    let id = bits.filter(|bits| bits >> ID_BITS != 0).map(|bits| bits % (1 << ID_BITS));
    id.filter(|&id| id < MOST_TILES && palette.look_up(&value).is_none())
        .map_or(value, |id| id.to_string())
}
