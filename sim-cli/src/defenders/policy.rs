//! What a defender has learned, and its file.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{CHOICES, Chooser, Options, Situation};
use crate::{Error, Result, input};

/// Raise this when a situation or a choice changes its meaning.
const VERSION: u64 = 1;

/// For each situation that has been met, the seconds of holding out that each choice is worth.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Policy(BTreeMap<Situation, [f32; CHOICES]>);

#[derive(Deserialize)]
struct Header {
    breachwork_policy: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Version1 {
    breachwork_policy: u64,
    values: BTreeMap<String, [f32; CHOICES]>,
}

impl Policy {
    /// Reads a policy file.
    pub fn load(path: &Path) -> Result<Self> {
        let text = input::read_text(path)?;
        Self::from_text(&text).map_err(|error| error.in_text(path, &text))
    }

    fn from_text(text: &str) -> Result<Self> {
        let unreadable = |cause: serde_json::Error| {
            Error::new(format!("this is not a policy: {cause}")).help("`sim-cli learn` writes one")
        };
        let version = serde_json::from_str::<Header>(text).map_err(unreadable)?.breachwork_policy;
        if version != VERSION {
            let cause =
                format!("this policy is of version {version}; this release reads {VERSION}");
            return Err(Error::new(cause).help("update sim-cli, or run `sim-cli learn` again"));
        }
        let file: Version1 = serde_json::from_str(text).map_err(unreadable)?;
        let known: BTreeMap<String, Situation> =
            Situation::all().map(|it| (it.to_string(), it)).collect();
        let entries = file.values.into_iter().map(|(name, values)| match known.get(&name) {
            Some(&situation) if values.iter().all(|it| it.is_finite()) => Ok((situation, values)),
            Some(_) => Err(Error::new(format!("a value for `{name}` is too large"))),
            None => Err(Error::new(format!("`{name}` is not a situation"))),
        });
        entries.collect::<Result<_>>().map(Self)
    }

    /// The text of its file.
    pub fn to_text(&self) -> Result<String> {
        let values = self.0.iter().map(|(situation, &values)| (situation.to_string(), values));
        let file = Version1 { breachwork_policy: VERSION, values: values.collect() };
        Ok(serde_json::to_string(&file).map_err(Error::new)?.replace("],", "],\n") + "\n")
    }

    /// The option that is worth most, and its worth. Where nothing is known, that is to wait.
    pub fn best(&self, situation: Situation, options: &Options) -> Option<(usize, f32)> {
        let values = self.0.get(&situation)?;
        let open = (0..CHOICES).rev().filter(|&choice| options[choice]);
        open.map(|choice| (choice, values[choice])).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The worth of each choice, which starts as `initial`.
    pub fn values_mut(&mut self, situation: Situation, initial: f32) -> &mut [f32; CHOICES] {
        self.0.entry(situation).or_insert([initial; CHOICES])
    }
}

impl Chooser for Policy {
    fn choose(&mut self, _seconds: f64, situation: Situation, options: &Options) -> usize {
        self.best(situation, options).map_or(0, |(choice, _)| choice)
    }
}
