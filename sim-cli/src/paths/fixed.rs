//! Version 1: queries on one map that does not change.

use std::path::{Path, PathBuf};

use breachwork_nav::Grid;

use super::line::Line;
use super::question::Question;
use super::script::{Command, Script, beside, named_at};
use crate::Result;
use crate::levels::moving_ai::Map;

const FORM: &str = "bucket map width height start-x start-y goal-x goal-y length";

/// The words after the map's name.
const NUMBERS: usize = 7;

/// Reads the lines after the version. `None` if there are none.
pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    path: &Path,
) -> Result<Option<Script>> {
    let mut lines = lines.peekable();
    let Some(first) = lines.peek() else { return Ok(None) };
    let map = map_named(first, path)?;
    let grid = Map::load(&map).map_err(|error| named_at(first, 1, error))?.grid()?;
    let question = |line: Line| {
        if map_named(&line, path)? != map {
            let error = line.fault(1, "this query names another map than the first one does");
            return Err(error.help("put the queries of each map in a file of their own"));
        }
        check_size(&line, &grid)?;
        Question::read(&line, &grid).map(Command::Ask)
    };
    let commands = lines.map(question).collect::<Result<_>>()?;
    Ok(Some(Script { grid, patches: Vec::new(), commands }))
}

fn map_named(line: &Line, path: &Path) -> Result<PathBuf> {
    // A name may hold spaces, but further numbers after it are a mistake.
    let name = line.words.get(1..line.words.len().saturating_sub(NUMBERS)).unwrap_or_default();
    if name.last().is_none_or(|word| word.parse::<f64>().is_ok()) {
        line.expect(FORM)?;
    }
    line.whole::<u64>(0, "bucket")?;
    Ok(beside(path, &name.join(" ")))
}

fn check_size(line: &Line, grid: &Grid) -> Result<()> {
    let word = line.words.len() - NUMBERS;
    let (width, height): (u32, u32) = (line.whole(word, "width")?, line.whole(word + 1, "height")?);
    if (width, height) == (grid.width(), grid.height()) {
        return Ok(());
    }
    let actual = format!("{} × {}", grid.width(), grid.height());
    Err(line
        .fault(word, format!("the query is for {width} × {height} cells, and the map is {actual}")))
}
