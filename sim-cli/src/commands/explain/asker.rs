//! Whom a question is about.

use breachwork_agents::{Cell, Question};

use crate::args;
use crate::phrases::printable;
use crate::scenario::{MAX_UNITS, Profile, Role, Scenario};
use crate::siege::Stage;
use crate::{Error, Result};

#[derive(Debug, clap::Args)]
pub(in crate::commands) struct Asker {
    /// The cell to start from [default: the wave's first spawn cell]
    #[arg(long, value_name = "X,Y", value_parser = args::cell, allow_hyphen_values = true)]
    pub(in crate::commands) from: Option<Cell>,
    /// The kind of unit [default: that of the first wave]
    #[arg(long, value_name = "NAME")]
    pub(in crate::commands) profile: Option<String>,
    /// How many go together, and strike together where they fit
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_UNITS)))]
    pub(in crate::commands) crew: u32,
}

/// A question, and its parts as the scenario names them.
pub(in crate::commands) struct Asked<'a> {
    pub(in crate::commands) question: Question,
    pub(in crate::commands) profile: &'a Profile,
    pub(in crate::commands) from: Cell,
    pub(in crate::commands) crew: u32,
}

impl Asker {
    /// What is not given is taken from the first wave that has the profile.
    pub(in crate::commands) fn ask<'a>(
        &self,
        scenario: &'a Scenario,
        stage: &Stage,
    ) -> Result<Asked<'a>> {
        let named = self.profile.as_deref().map(|name| scenario.profile_named(name)).transpose();
        let named = named.map_err(|error| error.in_flag("--profile"))?;
        let wave = scenario.waves.iter().find(|wave| Some(wave.profile) == named);
        let wave = wave.unwrap_or(&scenario.waves[0]);
        let profile = &scenario.profiles[named.unwrap_or(wave.profile)];
        let from = match self.from {
            Some(cell) => {
                open(scenario, stage, profile, cell).map_err(|it| it.in_flag("--from"))?
            }
            None => wave.at.cells(&scenario.level)[0],
        };
        let question = stage.question(profile, from, wave.goal).with_crew(self.crew);
        Ok(Asked { question, profile, from: stage.open_square(profile, from), crew: self.crew })
    }
}

fn open(scenario: &Scenario, stage: &Stage, profile: &Profile, cell: Cell) -> Result<Cell> {
    let entry = scenario.level.entry(scenario.level.on_map(cell)?);
    let is_own_door =
        matches!(entry.role, Role::Structure(build) if build.doors.admit(profile.mover.doors()));
    let is_open = stage.horde.grid().occupant(cell) == breachwork_nav::Occupant::Open;
    if (is_open || is_own_door) && profile.crosses(entry) || profile.stats.flying {
        return Ok(cell);
    }
    Err(Error::new(format!("{cell} is inside a `{}`", entry.symbol))
        .help(format!("the nearest open cell is {}", stage.open_square(profile, cell))))
}

impl Asked<'_> {
    /// Such as "20 × grunt from [1, 4]".
    pub(in crate::commands) fn title(&self) -> String {
        let many = if self.crew > 1 { format!("{} × ", self.crew) } else { String::new() };
        format!("{many}{} from {}", printable(&self.profile.name), self.from)
    }
}
