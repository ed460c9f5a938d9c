//! What a class is going for.

use breachwork_nav::{Bounds, Cell};

use super::Base;
use crate::{Attacker, PlanError, Quarry, QuarryId, Standing, StructureId};

/// What a class of units is going for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Goal {
    /// The hostile core that each unit reaches soonest.
    #[default]
    AnyCore,
    /// This core, while it stands and is hostile. Otherwise any.
    Core(StructureId),
    /// This quarry, while it is there and hostile. Otherwise any core.
    Quarry(QuarryId),
}

/// What a plan ends with striking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Prize {
    /// A core, or a structure that is raided.
    Structure(StructureId),
    /// A quarry.
    Quarry(QuarryId),
}

/// A prize, where it was when a field was begun.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mark {
    pub(crate) prize: Prize,
    pub(crate) bounds: Bounds,
    /// Added to the cost of ending here.
    pub(crate) handicap: u32,
}

/// Dearer than any real plan, so raiders go for their goal only when no raid is within reach.
pub(crate) const AFTER_RAIDS: u32 = 1 << 30;

impl Attacker {
    /// A field's cost in seconds. The handicap that puts a raider's goal after its raids is no real
    /// time, and is taken off: hysteresis works with a share of the result.
    #[inline]
    pub(crate) fn seconds(&self, cost: u32) -> f32 {
        let handicap = if self.profile.raids != 0 && cost >= AFTER_RAIDS { AFTER_RAIDS } else { 0 };
        (cost - handicap) as f32 / self.cost_per_second()
    }
}

impl Base {
    pub(crate) fn check_goal(&self, goal: Goal) -> Result<(), PlanError> {
        match goal {
            Goal::AnyCore => Ok(()),
            Goal::Core(id) => {
                let standing = self.get(id).ok_or(PlanError::StaleStructure)?;
                standing.core_of.map(drop).ok_or(PlanError::NotACore)
            }
            Goal::Quarry(id) => self.quarries.find(id).map(drop),
        }
    }

    /// Replaces `marks` with all that the attacker would now be content to reach.
    pub(crate) fn list_marks(&self, attacker: &Attacker, goal: Goal, marks: &mut Vec<Mark>) {
        let mark = |standing: &Standing, handicap| Mark {
            prize: Prize::Structure(standing.id),
            bounds: standing.bounds,
            handicap,
        };
        marks.clear();
        if attacker.profile.raids != 0 {
            marks.extend(self.iter().filter(|it| is_raided(it, attacker)).map(|it| mark(it, 0)));
        }
        let handicap = if marks.is_empty() { 0 } else { AFTER_RAIDS };
        let faction = attacker.profile.faction;
        let is_hostile = |core: &&Standing| self.is_fair_game(core, faction);
        let is_prey = |quarry: &&Quarry| self.hostility.between(faction, quarry.faction);
        let chosen = match goal {
            Goal::AnyCore => None,
            Goal::Core(id) => self.get(id).filter(is_hostile).map(|core| mark(core, handicap)),
            Goal::Quarry(id) => self.quarries.get(id).filter(is_prey).map(|quarry| Mark {
                prize: Prize::Quarry(id),
                bounds: Cell::containing(quarry.point).into(),
                handicap,
            }),
        };
        let cores = self.cores.iter().filter_map(|&id| self.get(id));
        match chosen {
            Some(chosen) => marks.push(chosen),
            None => marks.extend(cores.filter(is_hostile).map(|core| mark(core, handicap))),
        }
    }
}

pub(crate) fn is_raided(standing: &Standing, attacker: &Attacker) -> bool {
    attacker.profile.raids >> standing.kind.index() & 1 == 1
        && standing.core_of.is_none()
        && standing.health.is_finite()
        && attacker.profile.dps_against(standing.material) > 0.0
}
