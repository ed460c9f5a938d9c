//! Pathfinding benchmarks: the `.scen` files of Moving AI, and those with edits between queries.

mod dynamic;
mod fixed;
mod line;
mod outcome;
mod patches;
mod question;
mod script;

use std::path::Path;

pub use outcome::Outcome;
pub use script::Script;

use self::line::lines;
use self::script::Command;
use crate::{Error, Result, input};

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
}
