//! What a bot is told to do, and what came of it.

use std::fmt;

use crate::{Cell, HordeError};

/// One thing for a bot to do. For a wide body, a cell is the top left of its square.
///
/// It is displayed as [`Mission::parse`] reads it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Mission {
    /// Walk to a cell, and break nothing.
    GoTo(Cell),
    /// Attack what stands on a cell or, with `None`, the core that is soonest reached.
    ///
    /// It marches on a core as a wave would, and is done at its first blow. It walks to any other
    /// structure, and is done when that falls, or at the first blow if it never could.
    Attack(Option<Cell>),
    /// Stand for this many seconds.
    Wait(f32),
    /// Walk to the first cell, and then round them all and back to it, this many times.
    Patrol(Vec<Cell>, u32),
    /// Visit every part of the map that can be walked to.
    Tour,
}

impl Mission {
    /// The longest wait: a day.
    pub const MAX_WAIT_SECONDS: f32 = 86_400.0;
    /// The most laps of a patrol.
    pub const MAX_LAPS: u32 = 10_000;
}

impl fmt::Display for Mission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GoTo(cell) => write!(f, "go to {},{}", cell.x, cell.y),
            Self::Attack(None) => write!(f, "attack"),
            Self::Attack(Some(cell)) => write!(f, "attack {},{}", cell.x, cell.y),
            Self::Wait(seconds) => write!(f, "wait {seconds}"),
            Self::Patrol(cells, laps) => {
                write!(f, "patrol")?;
                cells.iter().try_for_each(|cell| write!(f, " {},{}", cell.x, cell.y))?;
                write!(f, " x{laps}")
            }
            Self::Tour => write!(f, "tour"),
        }
    }
}

/// Why a mission failed. The next one is begun all the same.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Failure {
    /// At least one of its goals was not reached. Each has a finding.
    #[error("a goal was not reached")]
    Unreachable,
    /// It names a cell that is off the map.
    #[error("{0} is off the map")]
    OffMap(Cell),
    /// No structure stands on the cell.
    #[error("there is nothing to attack at {0}")]
    NothingToAttack(Cell),
    /// Its seconds or laps are past the limits of [`Mission`].
    #[error("its seconds or laps are out of range")]
    OutOfRange,
    /// The unit has died or been despawned.
    #[error("the unit no longer exists")]
    UnitGone,
    /// The horde would not take the order, as when it has no room for another class.
    #[error("the horde refused the order")]
    Refused,
}

impl From<HordeError> for Failure {
    fn from(error: HordeError) -> Self {
        if error == HordeError::StaleUnit { Self::UnitGone } else { Self::Refused }
    }
}

/// What came of one mission.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Outcome {
    /// How long it took, on the horde's clock.
    pub seconds: f64,
    /// How often the bot had to teleport.
    pub teleports: u32,
    /// Why it failed, if it did.
    pub failure: Option<Failure>,
}
