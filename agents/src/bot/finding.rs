//! What is wrong with a level, and where.

use std::fmt;

use crate::Cell;

/// What kind of fault a finding is. The gravest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum FindingKind {
    /// A player can hold a wave off by a trick. The bot finds none itself; the host adds them.
    Exploit,
    /// A goal was not reached within its time budget.
    Unreachable,
    /// A snag that sidestepping did not get past.
    Stuck,
    /// A snag that sidestepping got past.
    Avoidable,
}

impl fmt::Display for FindingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Exploit => "exploit",
            Self::Unreachable => "unreachable",
            Self::Stuck => "stuck",
            Self::Avoidable => "avoidable",
        })
    }
}

/// One sighting of a fault.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Finding {
    /// What kind it is.
    pub kind: FindingKind,
    /// Where the unit was snagged, or the cell that it could not get to. For a march on any core,
    /// where it stood when it gave up.
    pub cell: Cell,
    /// What happened, in a sentence.
    pub detail: String,
    /// What brings it about again. The bot gives its missions up to this one, with `; ` between
    /// them; a host makes that a command of its own.
    pub reproduce: String,
}

impl Finding {
    /// A finding of the host's own.
    pub fn new(kind: FindingKind, cell: impl Into<Cell>, detail: impl Into<String>) -> Self {
        Self { kind, cell: cell.into(), detail: detail.into(), reproduce: String::new() }
    }

    /// Sets [`reproduce`](Self::reproduce).
    #[must_use]
    pub fn with_reproduce(self, reproduce: impl Into<String>) -> Self {
        Self { reproduce: reproduce.into(), ..self }
    }
}
