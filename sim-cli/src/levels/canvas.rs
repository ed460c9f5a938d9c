//! Draws the tiles, objects and entities of an editor's level.

use breachwork_nav::{Bounds, Cell};

use super::drawing::{Drawing, Object};
use super::names::{Brush, Palette};
use super::outline::Outline;
use super::ties::Tie;
use super::tracer::{Tracer, nearest};
use crate::Result;
use crate::legend::Kind;

/// A brush, and the structure whose cells it draws if that differs from its legend entry.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    pub brush: Brush,
    object: Option<u32>,
}

impl From<Brush> for Pen {
    fn from(brush: Brush) -> Self {
        Self { brush, object: None }
    }
}

/// Cells are given in the editor's coordinates, which need not start at zero.
pub(super) struct Canvas<'a, 'p> {
    pub palette: &'a mut Palette<'p>,
    pub tracer: Tracer,
    drawing: Drawing,
    corner: Cell,
    /// The first thing with a symbol that covered no cell, and how many there were.
    lost: Option<(String, u64)>,
}

impl<'a, 'p> Canvas<'a, 'p> {
    /// A canvas of floor, with its top left at `corner`.
    pub(super) fn new(
        corner: Cell,
        [width, height]: [u64; 2],
        palette: &'a mut Palette<'p>,
    ) -> Result<Self> {
        let drawing = Drawing::new(width, height)?;
        let last = drawing.bounds().max;
        let tracer = Tracer::new(Bounds::new(corner, corner.offset(last.x, last.y)));
        Ok(Self { palette, tracer, drawing, corner, lost: None })
    }

    /// `own` is asked only of a structure: a game's other things have a `health` too.
    pub(super) fn pen(
        &mut self,
        brush: Brush,
        own: impl FnOnce() -> Result<Object>,
    ) -> Result<Pen> {
        if brush.kind.is_none_or(|kind| self.palette.legend.build(kind).is_none()) {
            return Ok(brush.into());
        }
        Ok(Pen { brush, object: self.drawing.add(own()?) })
    }

    pub(super) fn dab(&mut self, cell: Cell, pen: Pen) {
        dab(&mut self.drawing, self.palette, cell.offset(-self.corner.x, -self.corner.y), pen);
    }

    /// Draws a shape, and tells whether it covered any cell.
    pub(super) fn fill(&mut self, outline: &Outline, pen: Pen) -> Result<bool> {
        let Self { palette, tracer, drawing, corner, .. } = self;
        tracer.trace(outline, |cell| dab(drawing, palette, cell.offset(-corner.x, -corner.y), pen))
    }

    /// Draws the shapes of one thing. If it has a symbol and covers nothing, that is warned of.
    pub(super) fn place(
        &mut self,
        outlines: &[Outline],
        pen: Pen,
        place: impl FnOnce() -> String,
    ) -> Result<()> {
        let mut covers = false;
        for outline in outlines {
            covers |= self.fill(outline, pen)?;
            if let Some(ends) = self.tracer.ends(outline) {
                let on_map = |end: Cell| {
                    nearest(self.drawing.bounds(), end.offset(-self.corner.x, -self.corner.y))
                };
                self.palette.note_ends(pen.brush, ends.map(on_map));
            }
        }
        if !covers && pen.brush.kind.is_some_and(|kind| kind != Kind::FLOOR) {
            self.lost.get_or_insert_with(|| (place(), 0)).1 += 1;
        }
        Ok(())
    }

    pub(super) fn tie(&mut self, mut tie: Tie) {
        tie.ends = tie.ends.map(|end| end.offset(-self.corner.x, -self.corner.y));
        self.drawing.ties.push(tie);
    }

    pub(super) fn finish(mut self) -> Drawing {
        self.drawing.warnings.extend(self.lost.map(|(first, count)| match count - 1 {
            0 => format!("{first} covers no cell: it lies off the map, or nearly so"),
            more => {
                format!("{first} and {more} more cover no cell: they lie off the map, or nearly so")
            }
        }));
        self.drawing
    }
}

fn dab(drawing: &mut Drawing, palette: &mut Palette, cell: Cell, pen: Pen) {
    if let Some(kind) = palette.stroke(pen.brush) {
        drawing.set_part(cell, kind, pen.object);
    }
}
