//! Times from several games, in some of which the thing that is timed never happened.
//!
//! The limit at which such a game stopped is no time, so it is counted apart and never averaged.

use serde::Serialize;

use crate::phrases::seconds;

/// What one game says of when something happens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    /// It happened, with this figure.
    Measured(f64),
    /// The game ended without it.
    Never,
    /// The game used up its effort first.
    CutShort,
}

/// Some readings together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Sample {
    /// In how many games it happened.
    pub measured: u32,
    /// How many ended without it.
    pub never: u32,
    /// How many were cut short.
    pub cut_short: u32,
    /// Of those that were measured, if any was.
    pub spread: Option<Spread>,
}

/// The mean of some figures, and their range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Spread {
    pub mean: f64,
    pub least: f64,
    pub most: f64,
}

impl FromIterator<Reading> for Sample {
    fn from_iter<I: IntoIterator<Item = Reading>>(readings: I) -> Self {
        let (mut sample, mut figures) = (Self::default(), Vec::new());
        for reading in readings {
            match reading {
                Reading::Measured(figure) => figures.push(figure),
                Reading::Never => sample.never += 1,
                Reading::CutShort => sample.cut_short += 1,
            }
        }
        let extreme = |pick: fn(f64, f64) -> f64| figures.iter().copied().reduce(pick);
        let mean = figures.iter().sum::<f64>() / figures.len() as f64;
        let range = extreme(f64::min).zip(extreme(f64::max));
        let spread = range.map(|(least, most)| Spread { mean, least, most });
        Self { measured: figures.len() as u32, spread, ..sample }
    }
}

impl From<Reading> for Sample {
    fn from(reading: Reading) -> Self {
        Self::from_iter([reading])
    }
}

impl Sample {
    /// How many readings there are.
    pub fn games(&self) -> u32 {
        self.measured + self.never + self.cut_short
    }

    /// The mean of those that were measured.
    pub fn mean(&self) -> Option<f64> {
        self.spread.map(|it| it.mean)
    }

    /// "fell in 4 of 6, after 28.10 s on average", where `happened` is "fell".
    pub fn in_words(&self, happened: &str) -> String {
        let mut words = format!("{happened} in {} of {}", self.measured, self.games());
        if let Some(mean) = self.mean() {
            let average = if self.measured > 1 { " on average" } else { "" };
            words += &format!(", after {}{average}", seconds(mean));
        }
        if self.cut_short > 0 {
            words += &format!(", with {} cut short", self.cut_short);
        }
        words
    }
}
