//! A benchmark as read: a map, and the edits and queries to run on it.

use std::path::{Path, PathBuf};
use std::time::Instant;

use breachwork_nav::{Bounds, Cell, Grid, Pathfinder, Query, Route};

use super::line::{Line, lines};
use super::outcome::Outcome;
use super::{dynamic, fixed};
use crate::levels::moving_ai::Map;
use crate::{Error, Result, input};

#[derive(Clone, Copy, Debug)]
pub(super) struct Question {
    /// From 1.
    pub(super) line: usize,
    pub(super) start: Cell,
    pub(super) goal: Cell,
    /// `None` if there should be no route.
    pub(super) length: Option<f64>,
}

impl Question {
    /// Reads the last five words of a line that has them.
    pub(super) fn read(line: &Line, grid: &Grid) -> Result<Self> {
        let first = line.words.len() - 5;
        let (start, goal) = (line.cell(first, "start", grid)?, line.cell(first + 2, "goal", grid)?);
        let length = line.length()?.filter(|&length| length > 0.0 || start == goal);
        Ok(Self { line: line.number + 1, start, goal, length })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Command {
    Ask(Question),
    Stamp { patch: usize, corner: Cell },
}

/// A `.scen` file, with the map or the patches that it names.
#[derive(Clone, Debug)]
pub struct Script {
    pub(super) grid: Grid,
    pub(super) patches: Vec<Map>,
    pub(super) commands: Vec<Command>,
}

impl Script {
    /// Reads and checks all of it.
    pub fn load(path: &Path) -> Result<Self> {
        let text = input::read_text(path)?;
        Self::parse(&text, path).map_err(|error| error.in_text(path, &text))
    }

    fn parse(text: &str, path: &Path) -> Result<Self> {
        let mut lines = lines(text);
        let first = lines.next().ok_or_else(|| Error::new("the file is empty"))?;
        let version =
            first.words.get(1).filter(|_| first.keyword() == "version" && first.words.len() == 2);
        let script = match version.and_then(|it| it.parse::<f64>().ok()) {
            Some(1.0) => fixed::read(lines, path)?,
            Some(2.0) => Some(dynamic::read(lines, path)?),
            _ => return Err(first.fault(0, "a .scen file starts with `version 1` or `version 2`")),
        };
        let asks = |script: &Self| script.commands.iter().any(|it| matches!(it, Command::Ask(_)));
        script.filter(asks).ok_or_else(|| Error::new("the file has no queries"))
    }

    /// Runs it on one thread. The time counts edits, and all that is worked out from the map.
    pub fn run(mut self) -> Result<Outcome> {
        let (mut pathfinder, mut route) = (Pathfinder::new(), Route::default());
        let mut answers = Vec::with_capacity(self.commands.len());
        let began = Instant::now();
        for &command in &self.commands {
            match command {
                Command::Stamp { patch, corner } => {
                    stamp(&mut self.grid, &self.patches[patch], corner)?
                }
                Command::Ask(question) => {
                    let query = Query::new(question.start, question.goal);
                    let status = pathfinder.find(&self.grid, &query, &mut route);
                    answers.push((question, status.has_route().then(|| route.length())));
                }
            }
        }
        Ok(Outcome::new(&answers, began.elapsed()))
    }
}

fn stamp(grid: &mut Grid, patch: &Map, corner: Cell) -> Result<()> {
    for cell in Bounds::new([0, 0], [patch.width() as i32 - 1, patch.height() as i32 - 1]).cells() {
        grid.set_rock(corner.offset(cell.x, cell.y), !patch.is_open(cell))?;
    }
    Ok(())
}

/// The file beside `path` with the base name of `name`, which may come from any system.
pub(super) fn beside(path: &Path, name: &str) -> PathBuf {
    path.with_file_name(name.rsplit(['/', '\\']).next().unwrap_or(name))
}

/// Blames a word for an error that has no place of its own, such as a file that is missing.
pub(super) fn named_at(line: &Line, word: usize, error: Error) -> Error {
    if error.is_placed() {
        error
    } else {
        line.fault(word, error).help("it must lie in the same folder as this file")
    }
}
