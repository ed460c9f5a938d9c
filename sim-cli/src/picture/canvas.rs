//! The map as pixels, and marks on it that are placed in cells.

use breachwork_agents::{Bounds, Cell, Horde, Link};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, StrokeDash, Transform,
};

use super::digits;
use super::palette::{self, Colour};
use crate::scenario::{Build, Kind, Level};
use crate::siege::{Siege, is_guard};
use crate::{Error, Result};

/// A tiny map is not blown up past this many pixels a cell.
const LARGEST_CELL: u32 = 48;

/// Below this many pixels a cell there is no room for gaps between structures, or marks on them.
const DETAILED_CELL: f32 = 6.0;

/// A map of one row still leaves room for a label.
const LEAST_PIXELS: u32 = 96;

/// Pixels for each unit of a letter's grid.
const LETTER_SCALE: f32 = 1.4;

#[derive(Clone, Debug)]
pub(super) struct Canvas {
    pub(super) pixmap: Pixmap,
    /// Pixels a cell.
    pub(super) scale: f32,
    pub(super) symbols: Vec<Colour>,
    /// The side, in cells, of the smallest square that is drawn.
    step: u32,
    bounds: Bounds,
}

impl Canvas {
    /// The level's bare ground, at no more than `side` pixels each way.
    pub(super) fn new(level: &Level, side: u32) -> Result<Self> {
        let cells = level.width().max(level.height());
        let step = cells.div_ceil(side);
        let scale = (side / cells).clamp(1, LARGEST_CELL) as f32 / step as f32;
        let pixels = |cells: u32| ((cells as f32 * scale).ceil() as u32).max(LEAST_PIXELS);
        let pixmap = Pixmap::new(pixels(level.width()), pixels(level.height()));
        let pixmap = pixmap.ok_or_else(|| Error::new("the picture would be too large"))?;
        let symbols = palette::of_legend(&level.legend);
        let mut canvas = Self { pixmap, scale, symbols, step, bounds: level.bounds() };
        let [red, green, blue] = palette::ROCK;
        canvas.pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX));
        for cell in canvas.squares() {
            let colour = match level.kind(cell) {
                kind if level.legend.build(kind).is_some() => {
                    palette::of_ground(&level.legend[kind])
                }
                kind => canvas.symbols[usize::from(kind.0)],
            };
            canvas.fill_square(cell, colour);
        }
        Ok(canvas)
    }

    /// The top left cell of each square that is drawn.
    pub(super) fn squares(&self) -> impl Iterator<Item = Cell> + use<> {
        let (step, last) = (self.step as usize, self.bounds.max);
        (0..=last.y)
            .step_by(step)
            .flat_map(move |y| (0..=last.x).step_by(step).map(move |x| Cell::new(x, y)))
    }

    pub(super) fn square_of(&self, cell: Cell) -> Cell {
        Cell::new(cell.x - cell.x % self.step as i32, cell.y - cell.y % self.step as i32)
    }

    pub(super) fn fill_square(&mut self, cell: Cell, colour: Colour) {
        let side = self.step as f32 * self.scale;
        self.fill([cell.x as f32 * self.scale, cell.y as f32 * self.scale, side, side], colour);
    }

    /// Fills the whole pixels of a rectangle, given by its left, top, width and height.
    pub(super) fn fill(&mut self, [x, y, width, height]: [f32; 4], [red, green, blue]: Colour) {
        let (columns, rows) = (self.pixmap.width() as usize, self.pixmap.height() as usize);
        let span = |from: f32, length: f32, most: usize| {
            (from.round() as usize).min(most)..((from + length).round() as usize).min(most)
        };
        let (pixels, _) = self.pixmap.data_mut().as_chunks_mut::<4>();
        for row in span(y, height, rows) {
            pixels[row * columns..][span(x, width, columns)].fill([red, green, blue, u8::MAX]);
        }
    }

    /// The structures as they stand, reddened by damage, and over them the links.
    pub(super) fn structures(&mut self, horde: &Horde, level: &Level) {
        self.pieces(horde, level);
        horde.grid().links().for_each(|(_, link)| self.link(link));
    }

    /// A dashed line, with a ring at each end that can be entered and a dot at one that cannot.
    pub(super) fn link(&mut self, link: &Link) {
        let ends = [link.from, link.to]
            .map(|end| end.centre().map(|it| it + (link.width - 1) as f32 / 2.0));
        let (width, radius) = ((self.scale / 12.0).clamp(1.2, 3.0), (3.0 / self.scale).max(0.36));
        self.line(&ends, 2.2 * width, palette::PAPER, false);
        self.line(&ends, width, palette::INK, true);
        for (end, is_entered) in ends.into_iter().zip([true, !link.one_way]) {
            self.disc(end, if is_entered { radius } else { radius / 2.0 }, palette::INK);
            if is_entered {
                self.disc(end, radius * 0.7, palette::PAPER);
            }
        }
    }

    fn pieces(&mut self, horde: &Horde, level: &Level) {
        for standing in horde.planner().structures() {
            let kind = Kind(standing.tag as u8);
            let Some(build) = level.legend.build(kind) else { continue };
            let is_hurt = standing.health < build.health && kind != Kind::CORE;
            let damage = if is_hurt { 1.0 - 0.7 * standing.health / build.health } else { 0.0 };
            let colour =
                palette::mix(self.symbols[usize::from(kind.0)], palette::VERMILION, damage);
            let Some(obstacle) = horde.grid().obstacle(standing.id.obstacle()) else { continue };
            let colour =
                palette::mix(colour, palette::FLOOR, if obstacle.is_open() { 0.75 } else { 0.0 });
            for &cell in obstacle.cells() {
                let at = |next| horde.planner().structure_at(horde.grid(), next);
                self.piece(cell, &build, colour, |next| {
                    at(next).is_some_and(|it| it.id == standing.id)
                });
            }
        }
    }

    /// One cell of a structure, with a gap on its right and below unless the structure `has` that cell.
    pub(super) fn piece(
        &mut self,
        cell: Cell,
        build: &Build,
        colour: Colour,
        has: impl Fn(Cell) -> bool,
    ) {
        let is_detailed = self.scale >= DETAILED_CELL;
        let side = |next| self.scale.max(1.0) - if is_detailed && !has(next) { 1.0 } else { 0.0 };
        let [width, height] = [cell.offset(1, 0), cell.offset(0, 1)].map(side);
        self.fill([cell.x as f32 * self.scale, cell.y as f32 * self.scale, width, height], colour);
        let ([x, y], stroke) = (cell.centre(), self.scale / 6.0);
        if is_detailed && build.tower.is_some() {
            self.disc([x, y], 0.25, palette::PAPER);
        } else if is_detailed && build.doors.0 != 0 {
            self.line(&[[x, y - 0.25], [x, y + 0.2]], stroke, palette::PAPER, false);
        } else if is_detailed && build.low {
            self.line(&[[x - 0.25, y], [x + 0.2, y]], stroke, palette::PAPER, false);
        }
    }

    /// A cross on each cell whose structure is gone.
    pub(super) fn rubble(&mut self, siege: &Siege) {
        for fallen in siege.scenario.level.standing() {
            for &cell in fallen.cells.iter().filter(|&&cell| siege.kind_at(cell) == Kind::FLOOR) {
                let colour =
                    if fallen.kind == Kind::CORE { palette::GREEN } else { palette::VERMILION };
                self.cross(cell, colour);
            }
        }
    }

    fn cross(&mut self, cell: Cell, colour: Colour) {
        if self.scale < DETAILED_CELL {
            return self
                .fill_square(self.square_of(cell), palette::mix(palette::FLOOR, colour, 0.5));
        }
        let [x, y] = cell.centre();
        for lean in [-0.22, 0.22] {
            self.line(
                &[[x - 0.22, y - lean], [x + 0.22, y + lean]],
                self.scale / 9.0,
                colour,
                false,
            );
        }
    }

    /// Attackers as discs and guards as squares, coloured by order.
    pub(super) fn units(&mut self, siege: &Siege) {
        for unit in siege.horde().units() {
            let radius =
                siege.profile(unit.profile()).stats.radius / siege.scenario.level.cell_size;
            let (colour, half) = (palette::of_order(unit.order()), (radius * self.scale).max(0.5));
            let [x, y] = unit.point().map(|cells| cells * self.scale - half);
            if is_guard(unit) {
                self.fill([x - 1.0, y - 1.0, 2.0 * half + 2.0, 2.0 * half + 2.0], palette::INK);
            }
            if is_guard(unit) || half < 1.5 {
                self.fill([x, y, 2.0 * half, 2.0 * half], colour);
            } else {
                self.disc(unit.point(), radius, colour);
            }
        }
    }

    pub(super) fn disc(&mut self, [x, y]: [f32; 2], radius: f32, colour: Colour) {
        if let Some(path) =
            PathBuilder::from_circle(x * self.scale, y * self.scale, radius * self.scale)
        {
            self.pixmap.fill_path(
                &path,
                &paint(colour),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }

    /// The rim of a disc.
    pub(super) fn circle(&mut self, [x, y]: [f32; 2], radius: f32, colour: Colour) {
        let [x, y, radius] = [x, y, radius].map(|cells| cells * self.scale);
        if let Some(path) = PathBuilder::from_circle(x, y, radius) {
            let stroke = Stroke { width: radius / 3.0, ..Stroke::default() };
            self.pixmap.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    /// A line through points in cells, of a width in pixels.
    pub(super) fn line(
        &mut self,
        points: &[[f32; 2]],
        width: f32,
        colour: Colour,
        is_dashed: bool,
    ) {
        let mut path = PathBuilder::new();
        for (index, [x, y]) in
            points.iter().map(|it| it.map(|cells| cells * self.scale)).enumerate()
        {
            if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        let dash = StrokeDash::new(vec![2.0 * width; 2], 0.0).filter(|_| is_dashed);
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, dash, ..Stroke::default() };
        if let Some(path) = path.finish() {
            self.pixmap.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    /// The box, in pixels, of a label that is as near a point as the picture's edges allow.
    pub(super) fn label_box(&self, text: &str, point: [f32; 2]) -> Option<Rect> {
        let size = [digits::lines(text).1, digits::HEIGHT].map(|it| (it + 8.0) * LETTER_SCALE);
        let room = [self.pixmap.width(), self.pixmap.height()].map(|it| it as f32);
        let [x, y] = [0, 1].map(|it| {
            (point[it] * self.scale - size[it] / 2.0).min(room[it] - size[it]).max(0.0).round()
        });
        Rect::from_xywh(x, y, size[0], size[1])
    }

    pub(super) fn label(&mut self, text: &str, area: Rect, colour: Colour) {
        self.fill([area.x(), area.y(), area.width(), area.height()], colour);
        for line in digits::lines(text).0 {
            let place = |from: f32, grid: f32| (from + (grid + 4.0) * LETTER_SCALE) / self.scale;
            let points: Vec<_> =
                line.iter().map(|&[x, y]| [place(area.x(), x), place(area.y(), y)]).collect();
            self.line(&points, 1.7, palette::PAPER, false);
        }
    }

    /// The siege's time, in the top left corner.
    pub(super) fn clock(&mut self, siege: &Siege) {
        let text = format!("{:.0} s", siege.time());
        if let Some(area) = self.label_box(&text, [0.0; 2]) {
            self.label(&text, area, palette::INK);
        }
    }

    pub(super) fn png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.pixmap.width(), self.pixmap.height());
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header().map_err(Error::new)?;
        writer
            .write_image_data(self.pixmap.data())
            .and_then(|()| writer.finish())
            .map_err(Error::new)?;
        Ok(bytes)
    }
}

fn paint([red, green, blue]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}
