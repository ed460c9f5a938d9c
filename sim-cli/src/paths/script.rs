//! A benchmark as read: a map, and the edits and queries to run on it.

use std::path::{Path, PathBuf};
use std::time::Instant;

use breachwork_nav::{Bounds, Cell, Grid, Pathfinder, Query, Route};

use super::line::Line;
use super::outcome::Outcome;
use super::question::Question;
use crate::levels::moving_ai::Map;
use crate::{Error, Result};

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
