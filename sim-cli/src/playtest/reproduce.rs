//! The command that brings a finding about again, quoted for a POSIX shell.

use std::path::Path;

use breachwork_agents::bot::BotConfig;

use super::walker::Walker;
use crate::args::ScenarioArgs;
use crate::defenders::{DefenderArgs, Limits};
use crate::scenario::Scenario;
use crate::{Error, Result};

/// A command line, a word at a time.
#[derive(Debug)]
pub struct Command(Vec<String>);

impl Command {
    /// Sends one walker on these missions. Each has a map of its own, so the others do not matter.
    pub fn walker(
        args: &ScenarioArgs,
        scenario: &Scenario,
        walker: &Walker,
        config: BotConfig,
        missions: &str,
    ) -> Result<String> {
        let mut command = Self::new(args, "walkers");
        command.flag("profile", &scenario.profiles[walker.profile].name);
        command.flag("from", &format!("{},{}", walker.from.x, walker.from.y));
        command.flag("mission", missions);
        if config.tour_stops != BotConfig::default().tour_stops {
            command.flag("tour-stops", &config.tour_stops.to_string());
        }
        command.quoted()
    }

    /// Plays the defenders, within the same limits.
    pub fn defenders(args: &ScenarioArgs, defenders: &DefenderArgs) -> Result<String> {
        let mut command = Self::new(args, "defenders");
        // Each field is a flag, so a new limit cannot be forgotten here.
        let fields = |limits: Limits| serde_json::to_value(limits).map_err(Error::new);
        let (given, default) = (fields(defenders.limits)?, fields(Limits::default())?);
        for (name, value) in given.as_object().into_iter().flatten() {
            if *value != default[name] {
                let short =
                    value.as_f64().filter(|_| value.is_f64()).map(|it| (it as f32).to_string());
                command.flag(&name.replace('_', "-"), &short.unwrap_or_else(|| value.to_string()));
            }
        }
        if let Some(policy) = &defenders.policy {
            command.flag("policy", &policy.to_string_lossy());
        }
        command.quoted()
    }

    fn new(args: &ScenarioArgs, part: &str) -> Self {
        let is_like_a_flag = args.path.to_string_lossy().starts_with('-');
        let path = Path::new(if is_like_a_flag { "." } else { "" }).join(&args.path);
        let mut command =
            Self(["sim-cli", "playtest", &path.to_string_lossy()].map(String::from).into());
        for change in &args.overrides.set {
            let flag = change.to_string();
            command.flag("set", flag.strip_prefix("--set ").unwrap_or(&flag));
        }
        command.flag("only", part);
        command
    }

    fn flag(&mut self, name: &str, value: &str) {
        if value.starts_with('-') {
            self.0.push(format!("--{name}={value}"));
        } else {
            self.0.extend([format!("--{name}"), value.to_owned()]);
        }
    }

    fn quoted(&self) -> Result<String> {
        shlex::try_join(self.0.iter().map(String::as_str)).map_err(Error::new)
    }
}
