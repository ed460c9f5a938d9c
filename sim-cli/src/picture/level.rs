//! A level as it is understood, before anything moves.

use std::collections::BTreeSet;
use std::path::Path;

use breachwork_nav::Cell;

use super::Format;
use super::canvas::Canvas;
use super::footfall::STILL_PIXELS;
use super::palette::{self, Colour};
use crate::replace::replace_file;
use crate::scenario::Level;
use crate::{Error, Result};

/// The radius of the mark on a core or a spawn whose cells are smaller, in a picture of the usual size.
const MARK_PIXELS: f32 = 7.0;

/// Writes a PNG in which each cell has at least one pixel.
pub(crate) fn write_level(path: &Path, level: &Level) -> Result<()> {
    if Format::of(path)? != Format::Png {
        return Err(Error::new("a map is a still picture").help("end the name with .png"));
    }
    let side = level.width().max(level.height()).max(STILL_PIXELS);
    let mut canvas = Canvas::new(level, side)?;
    let radius = MARK_PIXELS * side as f32 / STILL_PIXELS as f32 / canvas.scale;
    for structure in level.standing() {
        let colour = canvas.symbols[usize::from(structure.kind.0)];
        let has = |cell: Cell| {
            structure.cells.binary_search_by_key(&(cell.y, cell.x), |it| (it.y, it.x)).is_ok()
        };
        structure.cells.iter().for_each(|&cell| canvas.piece(cell, &structure.build, colour, has));
    }
    level.spawns().iter().for_each(|&cell| canvas.fill_square(cell, palette::SKY));
    level.links.iter().for_each(|link| canvas.link(link));
    if radius > 1.0 {
        ring(&mut canvas, level.spawns().iter().copied(), radius, palette::BLUE);
        ring(&mut canvas, level.cores().map(|core| core.cells[0]), radius, palette::GREEN);
    }
    replace_file(path, canvas.png()?)
}

/// Rings cells, so that the eye finds them. Those that lie close together share a ring.
fn ring(canvas: &mut Canvas, cells: impl Iterator<Item = Cell>, radius: f32, colour: Colour) {
    let (mut ringed, apart) = (BTreeSet::new(), (4.0 * radius) as i32);
    for cell in cells.filter(|cell| ringed.insert([cell.x / apart, cell.y / apart])) {
        canvas.circle(cell.centre(), radius, colour);
    }
}
