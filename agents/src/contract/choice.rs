//! The enemy that a unit has picked, and the figures that it went by.

use std::fmt;

use breachwork_planner::StructureId;

use super::order::{Order, Target};

/// The enemy that a unit picked at its last think.
///
/// It prints as a clause: "its enemy deals 12 a second, has it under fire, and takes 1.0 s to kill".
#[doc(alias("threat", "target priority"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Choice {
    /// Who it is.
    pub target: Target,
    /// What it deals each second. A quarry is taken for the unit's equal.
    pub dps: f32,
    /// The health that it had.
    pub health: f32,
    /// Whether it has just hurt the unit, or has it in range.
    pub is_pressing: bool,
    /// How long killing it takes: the walk, the breach and the blows.
    pub seconds: f32,
    /// What the unit breaks first, to get at it.
    pub through: Option<StructureId>,
    /// The [appeal](crate::Horde::set_appeal) that the host has given it, which is 1 unless it has.
    pub appeal: f32,
    /// Whether it is of a kind that the unit [prefers](crate::Horde::set_preferences).
    pub is_preferred: bool,
}

impl Choice {
    #[inline]
    pub(crate) fn order(self) -> Order {
        self.through.map_or(Order::Attack(self.target), Order::BreakBlocker)
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pressing = if self.is_pressing { ", has it under fire," } else { "" };
        if self.appeal != 1.0 {
            write!(f, "its enemy has an appeal of {}; ", self.appeal)?;
        }
        if self.is_preferred {
            f.write_str("its enemy is of a kind that it prefers; ")?;
        }
        match self.target {
            Target::Quarry(_) => return f.write_str("its enemy is a quarry, taken for its equal"),
            _ if self.dps == 0.0 => f.write_str("its enemy is harmless")?,
            _ => write!(
                f,
                "its enemy deals {} a second{pressing}",
                (self.dps * 100.0).round() / 100.0
            )?,
        }
        if self.seconds.is_infinite() {
            return f.write_str(" and cannot be killed");
        }
        let breach = if self.through.is_some() { ", breaking in included" } else { "" };
        write!(f, " and takes {:.1} s to kill{breach}", self.seconds)
    }
}
