//! A command for the user to type, quoted for a POSIX shell.

use std::fmt::{self, Display};
use std::path::Path;

/// A command line, a word at a time.
#[derive(Clone, Debug, Default)]
pub struct CommandLine(Vec<String>);

impl CommandLine {
    /// One of `sim-cli`'s commands on a scenario.
    pub fn new(command: &str, scenario: &Path) -> Self {
        let is_like_a_flag = scenario.to_string_lossy().starts_with('-');
        let path = Path::new(if is_like_a_flag { "." } else { "" }).join(scenario);
        Self(["sim-cli", command, &path.to_string_lossy()].map(String::from).into())
    }

    /// Adds `--name value`.
    #[must_use]
    pub fn flag(mut self, name: &str, value: impl Display) -> Self {
        let value = value.to_string();
        if value.starts_with('-') {
            self.0.push(format!("--{name}={value}"));
        } else {
            self.0.extend([format!("--{name}"), value]);
        }
        self
    }

    /// Adds a `--set` for each `key=value`.
    #[must_use]
    pub fn set(self, settings: impl IntoIterator<Item = impl Display>) -> Self {
        settings.into_iter().fold(self, |command, setting| command.flag("set", setting))
    }
}

impl Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./=,".contains(c);
        let quoter = shlex::Quoter::new().allow_nul(true);
        for (place, word) in self.0.iter().enumerate() {
            f.write_str(if place == 0 { "" } else { " " })?;
            if word.starts_with('=') || word.is_empty() || !word.chars().all(is_plain) {
                f.write_str(&quoter.quote(word).map_err(|_| fmt::Error)?)?;
            } else {
                f.write_str(word)?;
            }
        }
        Ok(())
    }
}
