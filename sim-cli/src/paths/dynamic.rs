//! Version 2: a map that starts open, and patches stamped on it between queries.

use std::path::Path;

use breachwork_nav::Grid;

use super::line::Line;
use super::patches;
use super::question::Question;
use super::script::{Command, Script, beside, named_at};
use crate::{Error, Result};

const HEADER: &str =
    "the header has `height N`, `width N`, `cost 1 octile`, `patch FILE` and then `commands`";

/// Reads the lines after the version.
pub(super) fn read<'a>(mut lines: impl Iterator<Item = Line<'a>>, path: &Path) -> Result<Script> {
    let mut script = read_header(&mut lines, path)?;
    for line in lines {
        let command = match line.keyword().as_str() {
            "p" => read_stamp(&line, &script)?,
            "q" => {
                line.expect("Q bucket start-x start-y goal-x goal-y length")?;
                Command::Ask(Question::read(&line, &script.grid)?)
            }
            _ => return Err(line.fault(0, "a command starts with `P` or `Q`")),
        };
        line.whole::<u64>(1, "bucket")?;
        script.commands.push(command);
    }
    Ok(script)
}

fn read_header<'a>(lines: impl Iterator<Item = Line<'a>>, path: &Path) -> Result<Script> {
    let (mut width, mut height, mut patches) = (None, None, Vec::new());
    for line in lines {
        let rest = line.words[1..].join(" ");
        let side = |name| {
            line.expect(&format!("{name} N"))?;
            let side = line.whole(1, name)?;
            let limit = Grid::MAX_SIDE;
            let refusal =
                || line.fault(1, format!("the {name} must be from 1 to {limit}, not {side}"));
            (1..=limit).contains(&side).then_some(side).ok_or_else(refusal)
        };
        match (line.keyword().as_str(), width, height) {
            ("width", ..) => width = Some(side("width")?),
            ("height", ..) => height = Some(side("height")?),
            ("cost", ..) if rest.eq_ignore_ascii_case("1 octile") => {}
            ("cost", ..) => {
                return Err(line.fault(1, "the only cost that can be checked is `1 octile`"));
            }
            ("patch", ..) if !rest.is_empty() => {
                patches = patches::load(&beside(path, &rest))
                    .map_err(|error| named_at(&line, 1, error))?;
            }
            ("commands", Some(width), Some(height)) => {
                return Ok(Script {
                    grid: Grid::new(width, height)?,
                    patches,
                    commands: Vec::new(),
                });
            }
            ("commands", ..) => {
                return Err(line.fault(0, "the map's size is missing").help(HEADER));
            }
            _ => return Err(line.fault(0, "this is not a line of the header").help(HEADER)),
        }
    }
    Err(Error::new("the file ends before the line `commands`").help(HEADER))
}

fn read_stamp(line: &Line, script: &Script) -> Result<Command> {
    line.expect("P bucket patch x y")?;
    let (patch, corner): (usize, _) =
        (line.whole(2, "patch")?, line.cell(3, "corner", &script.grid)?);
    let count = script.patches.len();
    let missing =
        || line.fault(2, format!("there is no patch {patch}: there are {count}, counted from 0"));
    let (width, height) =
        script.patches.get(patch).map(|it| (it.width(), it.height())).ok_or_else(missing)?;
    if script.grid.index(corner.offset(width as i32 - 1, height as i32 - 1)).is_none() {
        return Err(line.fault(
            3,
            format!("a patch of {width} × {height} cells at {corner} runs off the map"),
        ));
    }
    Ok(Command::Stamp { patch, corner })
}
