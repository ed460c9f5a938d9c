//! A PNG: one pixel a cell, named by its colour.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;

use png::{Decoder, DecodingError, Transformations};

use super::drawing::Drawing;
use super::names::{MAX_VALUES, Palette};
use crate::legend::Kind;
use crate::{Error, Result, input};

/// Paint programs leave any colour under a clear pixel, so those all go by this name.
const TRANSPARENT: &str = "transparent";

/// A colour as `#rrggbb`, whether it was written so, without the `#`, as `#rgb` or as `#rrggbbff`.
pub(super) fn fold(name: &str) -> String {
    let name = name.trim().to_lowercase();
    let digits = name.trim_start_matches('#');
    match digits.len() {
        _ if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => name,
        3 => std::iter::once('#').chain(digits.chars().flat_map(|digit| [digit; 2])).collect(),
        8 if digits.ends_with("ff") => format!("#{}", &digits[..6]),
        _ => format!("#{digits}"),
    }
}

pub(super) fn read(path: &Path, palette: &mut Palette) -> Result<Drawing> {
    draw(&input::read_bytes(path)?, palette).map_err(|error| error.in_file(path))
}

fn draw(bytes: &[u8], palette: &mut Palette) -> Result<Drawing> {
    let broken =
        |cause: DecodingError| Error::new(format!("this cannot be read as a PNG: {cause}"));
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(broken)?.size();
    let mut drawing = Drawing::new(width.into(), height.into())?;
    let mut reader = decoder.read_info().map_err(broken)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let samples = reader.next_frame(&mut pixels).map_err(broken)?.color_type.samples();

    let (mut brushes, mut last) = (HashMap::new(), None);
    for (cell, pixel) in drawing.bounds().cells().zip(pixels.chunks_exact(samples)) {
        let colour = colour_of(pixel);
        let brush = match last {
            Some((before, brush)) if before == colour => brush,
            _ => *brushes.entry(colour).or_insert_with(|| palette.brush_or(&name_of(colour), None)),
        };
        if brushes.len() > MAX_VALUES {
            return Err(Error::new(format!("the limit is {MAX_VALUES} colours"))
                .help("draw the level in flat colours, one pixel to a cell"));
        }
        last = Some((colour, brush));
        drawing.set(cell, palette.stroke(brush).unwrap_or(Kind::FLOOR));
    }
    Ok(drawing)
}

fn colour_of(pixel: &[u8]) -> Option<[u8; 3]> {
    match *pixel {
        [] | [_, 0] | [_, _, _, 0] => None,
        [grey] | [grey, _] => Some([grey; 3]),
        [red, green, blue, ..] => Some([red, green, blue]),
    }
}

fn name_of(colour: Option<[u8; 3]>) -> String {
    colour.map_or(TRANSPARENT.to_owned(), |[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}"))
}
