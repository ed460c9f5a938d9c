//! A map drawn in the terminal, with marks on it.

use std::collections::BTreeMap;
use std::fmt::Write;

use breachwork_nav::{Bounds, Cell};

use crate::scenario::{Kind, Level, Role};
use crate::terminal;

/// The room that is assumed when stdout is no terminal.
const PIPED_COLUMNS: u32 = 160;

/// A taller map is scaled down: nobody takes in more than two screens.
const MOST_LINES: u32 = 120;

/// A scaled map should be seen whole.
const SCALED_LINES: u32 = 60;

/// The cells that are shown round the action, for the eye to find its place by.
const FOCUS_MARGIN: i32 = 6;

/// The columns and rows that are shown each side of the action's middle, however small it is.
const FOCUS_REACH: [i32; 2] = [32, 12];

/// The colour of a character, from the terminal's own palette so that it suits any background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Ink {
    Plain,
    Faint,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

impl Ink {
    /// The text in this colour, if stdout takes colour.
    pub fn paint(self, text: &str) -> String {
        if terminal::wants_colour(&std::io::stdout()) {
            format!("{}{text}{}", self.code(), Self::Plain.code())
        } else {
            text.to_owned()
        }
    }

    fn code(self) -> &'static str {
        match self {
            Self::Plain => "\x1b[0m",
            Self::Faint => "\x1b[0;2m",
            Self::Red => "\x1b[0;1;31m",
            Self::Green => "\x1b[0;1;32m",
            Self::Yellow => "\x1b[0;33m",
            Self::Blue => "\x1b[0;34m",
            Self::Magenta => "\x1b[0;1;35m",
            Self::Cyan => "\x1b[0;36m",
        }
    }
}

/// A level to be drawn. One that does not fit is scaled down, and marks, cores, spawns and
/// structures all stay visible.
#[derive(Debug)]
pub struct MapView<'a> {
    level: &'a Level,
    crop: Bounds,
    columns: u32,
    colour: bool,
    marks: Vec<(Cell, char, Ink)>,
}

impl<'a> MapView<'a> {
    /// The whole level, without colour, for a screen of this many columns.
    pub fn new(level: &'a Level, columns: u32) -> Self {
        Self {
            level,
            crop: level.bounds(),
            columns: columns.max(1),
            colour: false,
            marks: Vec::new(),
        }
    }

    /// The whole level as suits stdout: as wide as the terminal, and in colour only on one.
    pub fn for_stdout(level: &'a Level) -> Self {
        let stdout = std::io::stdout();
        let size = terminal_size::terminal_size_of(&stdout);
        let columns = size.map_or(PIPED_COLUMNS, |(width, _)| width.0.into());
        Self { colour: terminal::wants_colour(&stdout), ..Self::new(level, columns) }
    }

    /// Draws `symbol` in a cell. A later mark hides an earlier one.
    pub fn mark(&mut self, cell: Cell, symbol: char, ink: Ink) {
        self.marks.push((cell, symbol, ink));
    }

    /// Shows only these cells, if any of them is on the map.
    pub fn crop(&mut self, bounds: Bounds) {
        let bounds = bounds.intersection(self.level.bounds());
        self.crop = if bounds.is_empty() { self.level.bounds() } else { bounds };
    }

    /// Crops a map that does not fit to these cells and a margin. One that fits stays whole.
    pub fn focus(&mut self, cells: impl IntoIterator<Item = Cell>) {
        if let Some(bounds) = Bounds::around(cells).filter(|_| self.scale() != [1, 1]) {
            let middle =
                Cell::new(bounds.min.x.midpoint(bounds.max.x), bounds.min.y.midpoint(bounds.max.y));
            let [across, down] = FOCUS_REACH;
            let least = Bounds::new(middle.offset(-across, -down), middle.offset(across, down));
            self.crop(bounds.grown(FOCUS_MARGIN).union(least));
        }
    }

    /// The first of these symbols that the legend does not use, so that a mark is not mistaken.
    pub fn spare_symbol(&self, choices: &str) -> char {
        choices.chars().find(|&symbol| self.level.legend.find(symbol).is_none()).unwrap_or('?')
    }

    /// The map, and under it a line that says what its marks mean.
    pub fn render_with_key(&self, keys: impl IntoIterator<Item = String>) -> String {
        let keys: Vec<String> = keys.into_iter().collect();
        if keys.is_empty() { self.render() } else { self.render() + &keys.join("   ") + "\n" }
    }

    /// The columns and rows that one character stands for.
    pub fn scale(&self) -> [u32; 2] {
        let Bounds { min, max } = self.crop;
        let (width, height) = (min.x.abs_diff(max.x) + 1, min.y.abs_diff(max.y) + 1);
        if width <= self.columns && height <= MOST_LINES {
            return [1, 1];
        }
        // A character is about twice as tall as it is wide.
        let across = width.div_ceil(self.columns).max(height.div_ceil(2 * SCALED_LINES));
        [across, 2 * across]
    }

    /// The lines of the map, and under a cropped or scaled one, a line that says so.
    pub fn render(&self) -> String {
        let [across, down] = self.scale().map(|cells| cells as i32);
        let Bounds { min, max } = self.crop;
        let block = |cell: Cell| ((cell.x - min.x) / across, (cell.y - min.y) / down);
        let marks = self.marks.iter().filter(|mark| self.crop.contains(mark.0));
        let marks: BTreeMap<_, _> =
            marks.map(|&(cell, symbol, ink)| (block(cell), (symbol, ink))).collect();
        let mut text = String::new();
        for y in (min.y..=max.y).step_by(down as usize) {
            let mut current = Ink::Plain;
            for corner in (min.x..=max.x).step_by(across as usize).map(|x| Cell::new(x, y)) {
                let cells = Bounds::new(corner, corner.offset(across - 1, down - 1));
                let (symbol, ink) =
                    marks.get(&block(corner)).copied().unwrap_or_else(|| self.look(cells));
                self.change_ink(&mut text, &mut current, ink);
                text.push(symbol);
            }
            self.change_ink(&mut text, &mut current, Ink::Plain);
            text.push('\n');
        }
        if self.crop != self.level.bounds() || down > 1 {
            let each = if down > 1 {
                format!(", {across} × {down} to a character")
            } else {
                String::new()
            };
            let _ = writeln!(text, "(cells {min} to {max}{each})");
        }
        text
    }

    fn change_ink(&self, text: &mut String, current: &mut Ink, ink: Ink) {
        if self.colour && std::mem::replace(current, ink) != ink {
            text.push_str(ink.code());
        }
    }

    /// The most important symbol in a block, and among equals the most common.
    fn look(&self, block: Bounds) -> (char, Ink) {
        let mut counts = [0_u32; 256];
        for cell in block.intersection(self.crop).cells() {
            counts[usize::from(self.level.kind(cell).0)] += 1;
        }
        let present =
            self.level.legend.entries().filter(|(kind, _)| counts[usize::from(kind.0)] > 0);
        let looks = present.map(|(kind, entry)| {
            let (rank, ink) = match (kind, entry.role) {
                (Kind::CORE, _) => (3, Ink::Magenta),
                (Kind::SPAWN, _) => (2, Ink::Green),
                (_, Role::Structure(build)) if build.tower.is_some() || build.doors.0 != 0 => {
                    (1, Ink::Cyan)
                }
                (_, Role::Structure(_)) => (1, Ink::Yellow),
                (Kind::FLOOR, _) => (0, Ink::Faint),
                (_, Role::Floor) => (0, Ink::Blue),
                (_, Role::Rock | Role::Hidden) => (0, Ink::Plain),
            };
            ((rank, counts[usize::from(kind.0)]), (entry.symbol, ink))
        });
        looks.max_by_key(|&(importance, _)| importance).map_or((' ', Ink::Plain), |(_, look)| look)
    }
}
