//! What a sweep is made of, and which settings each run has.

use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::axis::{Axis, MAX_CONFIGURATIONS};
use crate::phrases::counted;
use crate::scenario::{Override, Scenario};
use crate::{Error, Result, input};

/// With no more than this, a journal stays within the limit on a file's size.
const MAX_RUNS: usize = 100_000;

/// The version of a journal's format.
pub(super) const VERSION: u64 = 1;

/// Each value of an axis may bring a warning of its own.
const MOST_WARNINGS: usize = 20;

/// The first line of a journal.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Design {
    /// The version of the journal's format.
    pub breachwork_sweep: u64,
    /// The release that played it. Another may play the same scenario differently.
    pub release: String,
    /// The scenario's title.
    pub name: String,
    /// What is varied. The last changes fastest.
    pub axes: Vec<Axis>,
    /// The seed of each configuration's first run.
    pub first_seed: u64,
    /// How many runs each has.
    pub seeds: u32,
    /// A checksum of every configuration as it was understood, level files included.
    pub fingerprint: String,
    /// The scenario's file, as it was typed. The first release kept none of these three.
    #[serde(default)]
    pub scenario: Option<String>,
    /// Each `--set`.
    #[serde(default)]
    pub set: Vec<String>,
    /// The scenario's warnings, in any configuration.
    #[serde(default)]
    pub warnings: Vec<String>,
}

impl Design {
    /// How many combinations of values there are.
    pub fn configurations(&self) -> usize {
        self.axes.iter().fold(1, |count, axis| count.saturating_mul(axis.values.len()))
    }

    /// How many runs there are.
    pub fn runs(&self) -> usize {
        self.configurations().saturating_mul(self.seeds as usize)
    }

    /// The value on each axis in a configuration.
    pub(super) fn values(&self, configuration: usize) -> Vec<String> {
        let mut stride = self.configurations();
        let value = |axis: &Axis| {
            stride /= axis.values.len();
            axis.values[configuration / stride % axis.values.len()].clone()
        };
        self.axes.iter().map(value).collect()
    }

    /// The same as `key=value`.
    pub(super) fn settings(&self, configuration: usize) -> Vec<String> {
        let pairs = self.axes.iter().zip(self.values(configuration));
        pairs.map(|(axis, value)| format!("{}={value}", axis.key)).collect()
    }

    /// A run's configuration and seed.
    pub(super) fn place(&self, run: usize) -> (usize, u64) {
        let seeds = self.seeds as usize;
        (run / seeds, self.first_seed.wrapping_add((run % seeds) as u64))
    }

    pub(super) fn check(&self) -> Result<()> {
        let is_repeat = |&(place, axis): &(usize, &Axis)| {
            self.axes[..place].iter().any(|other| other.key == axis.key)
        };
        if let Some((_, axis)) = self.axes.iter().enumerate().find(is_repeat) {
            return Err(Error::new(format!("`{}` is varied twice", axis.key)));
        }
        if self.configurations() > MAX_CONFIGURATIONS || !(1..=MAX_RUNS).contains(&self.runs()) {
            let limits = format!("{MAX_CONFIGURATIONS} configurations and 1 to {MAX_RUNS} runs");
            return Err(Error::new(format!("{self}: a sweep may have up to {limits}")));
        }
        Ok(())
    }

    /// What makes another sweep differ from this one, if anything does.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        Some(if self.release != other.release {
            format!("it was played by release {}, not {}", other.release, self.release)
        } else if self.axes != other.axes {
            "it varies other keys or values".to_owned()
        } else if (self.first_seed, self.seeds) != (other.first_seed, other.seeds) {
            "it has other seeds".to_owned()
        } else {
            (self.fingerprint != other.fingerprint)
                .then(|| "its scenario, level or --set differs".to_owned())?
        })
    }
}

impl fmt::Display for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let configurations = counted(self.configurations() as u64, "configuration");
        write!(f, "{configurations} × {}", counted(self.seeds.into(), "seed"))
    }
}

/// A design, with what it takes to make each run's scenario.
#[derive(Debug)]
pub struct Recipe {
    /// What is swept.
    pub design: Design,
    path: PathBuf,
    text: String,
    fixed: Vec<Override>,
}

impl Recipe {
    /// Loads every configuration, so that a bad value is refused before anything is played.
    pub fn new(path: &Path, fixed: &[Override], axes: Vec<Axis>, seeds: u32) -> Result<Self> {
        let design = Design {
            breachwork_sweep: VERSION,
            release: env!("CARGO_PKG_VERSION").to_owned(),
            axes,
            seeds,
            scenario: Some(path.display().to_string()),
            set: fixed.iter().map(|it| it.setting().to_owned()).collect(),
            ..Design::default()
        };
        design.check()?;
        let text = input::read_text(path)?;
        let mut recipe = Self { design, path: path.to_owned(), text, fixed: fixed.to_vec() };
        let first = recipe.configured(0)?;
        let read = |configuration| {
            recipe.configured(configuration).map(|it| (it.warnings.clone(), checksum(it)))
        };
        let all: Vec<Result<_>> =
            (0..recipe.design.configurations()).into_par_iter().map(read).collect();
        let (warnings, sums): (Vec<_>, Vec<_>) = all.into_iter().collect::<Result<_>>()?;
        let mut seen = BTreeSet::new();
        let warnings = warnings.into_iter().flatten().filter(|it| seen.insert(it.clone()));
        let warnings: Vec<String> = warnings.take(MOST_WARNINGS).collect();
        warnings.iter().for_each(|warning| crate::terminal::warn(warning));
        let (name, first_seed, fingerprint) =
            (first.name, first.seed, format!("{:08x}", Checksum::of(&sums)));
        recipe.design = Design { name, first_seed, fingerprint, warnings, ..recipe.design };
        Ok(recipe)
    }

    pub(super) fn scenario(&self, run: usize) -> Result<Scenario> {
        let (configuration, seed) = self.design.place(run);
        Ok(Scenario { seed, ..self.configured(configuration)? })
    }

    fn configured(&self, configuration: usize) -> Result<Scenario> {
        let mut overrides = self.fixed.clone();
        for setting in self.design.settings(configuration) {
            overrides.push(Override::from_flag("--vary", &setting)?);
        }
        Scenario::from_text(&self.text, &self.path, &overrides)
    }
}

/// Where the files lie is left out: shards may be played in different folders. So are the warnings,
/// which depend on whether a key was written or set.
fn checksum(scenario: Scenario) -> u32 {
    Checksum::of(&Scenario {
        path: PathBuf::new(),
        level_path: None,
        warnings: Vec::new(),
        ..scenario
    })
}

struct Checksum(flate2::Crc);

impl Checksum {
    fn of(value: &impl fmt::Debug) -> u32 {
        let mut checksum = Self(flate2::Crc::new());
        // Adding to a checksum cannot fail.
        let _ = write!(checksum, "{value:?}");
        checksum.0.sum()
    }
}

impl Write for Checksum {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.update(text.as_bytes());
        Ok(())
    }
}
