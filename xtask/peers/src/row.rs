//! One result of a benchmark.

use crate::race::Times;

#[derive(Clone, Debug)]
pub enum Measure {
    /// The same work, done by us and by a peer.
    Ratio { peer: String, times: Times },
    /// A quantity that has no peer.
    Figure { value: f64, unit: String },
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

#[derive(Clone, Debug)]
pub struct Row {
    pub work: String,
    pub measure: Measure,
    pub target: Option<Target>,
    /// How the peer was set up, and where it does other work than we do.
    pub note: String,
}

impl Row {
    pub fn ratio(work: impl Into<String>, peer: impl Into<String>, times: Times) -> Self {
        Self::new(work.into(), Measure::Ratio { peer: peer.into(), times })
    }

    pub fn figure(work: impl Into<String>, value: f64, unit: impl Into<String>) -> Self {
        Self::new(work.into(), Measure::Figure { value, unit: unit.into() })
    }

    fn new(work: String, measure: Measure) -> Self {
        Self { work, measure, target: None, note: String::new() }
    }

    #[must_use]
    pub fn at_least(self, target: f64) -> Self {
        Self { target: Some(Target::AtLeast(target)), ..self }
    }

    #[must_use]
    pub fn at_most(self, target: f64) -> Self {
        Self { target: Some(Target::AtMost(target)), ..self }
    }

    #[must_use]
    pub fn with_note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// The ratio or the figure.
    pub fn value(&self) -> f64 {
        match self.measure {
            Measure::Ratio { times, .. } => times.ratio(),
            Measure::Figure { value, .. } => value,
        }
    }

    /// Whether the target is met, if there is one.
    pub fn met(&self) -> Option<bool> {
        self.target.map(|target| match target {
            Target::AtLeast(least) => self.value() >= least,
            Target::AtMost(most) => self.value() <= most,
        })
    }
}
