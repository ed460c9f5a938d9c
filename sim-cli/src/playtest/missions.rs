//! Missions from flags and from files.

use std::path::Path;

use breachwork_agents::bot::Mission;

use crate::phrases::printable;
use crate::{Error, Result, input};

/// Each finding's command repeats the missions before it, and a command line has its limits.
const MOST_MISSIONS: usize = 1000;

/// Missions that were typed, and what to say of their spelling.
#[derive(Debug, Default)]
pub struct Typed {
    /// In their order.
    pub missions: Vec<Mission>,
    /// Ready to show.
    pub warnings: Vec<String>,
}

impl Typed {
    /// Those of the file, and then those of the flags.
    pub fn read(file: Option<&Path>, flags: &[String]) -> Result<Self> {
        let mut typed = Self::default();
        if let Some(path) = file {
            let text = input::read_text(path)?;
            let place = |line| format!("{}:{}", path.display(), line + 1);
            typed.add(&text, place).map_err(|error| error.in_text(path, &text))?;
        }
        for text in flags {
            let flag = format!("--mission {text:?}");
            typed.add(text, |_| flag.clone()).map_err(|error| error.in_flag(&flag))?;
        }
        Ok(typed)
    }

    /// A line or a `;` ends a mission, and `#` begins a comment.
    fn add(&mut self, text: &str, place: impl Fn(usize) -> String) -> Result<()> {
        let before = self.missions.len();
        for (number, line) in text.lines().enumerate() {
            let mut column = 0;
            for part in line.split('#').next().unwrap_or_default().split(';') {
                if !part.trim().is_empty() {
                    let indent = part.chars().take_while(|c| c.is_whitespace()).count();
                    let warning = self.push(part).map_err(|it| it.at(number, column + indent))?;
                    self.warnings
                        .extend(warning.map(|it| printable(&format!("{}: {it}", place(number)))));
                }
                column += part.chars().count() + 1;
            }
        }
        if self.missions.len() == before {
            return Err(Error::new("there is no mission").help("one is, for example: go to 12,5"));
        }
        Ok(())
    }

    fn push(&mut self, text: &str) -> Result<Option<String>> {
        if self.missions.len() == MOST_MISSIONS {
            return Err(Error::new(format!("more than the limit of {MOST_MISSIONS} missions")));
        }
        let parsed = Mission::parse(text).map_err(Error::new)?;
        self.missions.push(parsed.mission);
        Ok(parsed.warning)
    }
}
