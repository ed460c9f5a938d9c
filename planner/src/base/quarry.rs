//! Targets that the host moves.

use crate::{Faction, PlanError};

/// Names a quarry. It is never given out twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct QuarryId(u32);

impl QuarryId {
    /// It as a plain number, to store or to hand to another language.
    #[inline]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The id that [`Self::to_bits`] gave this for. Any other number is safe, and may name nothing.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

/// A target that the host moves, such as the player.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias = "moving target")]
pub struct Quarry {
    /// Its id.
    pub id: QuarryId,
    /// Its centre, in cells.
    pub point: [f32; 2],
    /// Its radius, in cells.
    pub radius: f32,
    /// Its side.
    pub faction: Faction,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Quarries {
    /// By rising id.
    pub(crate) all: Vec<Quarry>,
    issued: u32,
}

impl Quarries {
    pub(crate) fn next_id(&self) -> QuarryId {
        QuarryId(self.issued)
    }

    pub(crate) fn skip_to(&mut self, id: QuarryId) {
        self.issued = self.issued.max(id.0);
    }

    pub(crate) fn add(&mut self, point: [f32; 2], radius: f32, faction: Faction) -> QuarryId {
        let id = QuarryId(self.issued);
        self.issued = self.issued.saturating_add(1);
        self.all.push(Quarry { id, point, radius, faction });
        id
    }

    pub(crate) fn find(&self, id: QuarryId) -> Result<usize, PlanError> {
        self.all.binary_search_by_key(&id, |quarry| quarry.id).or(Err(PlanError::StaleQuarry))
    }

    pub(crate) fn get(&self, id: QuarryId) -> Option<&Quarry> {
        self.all.get(self.find(id).ok()?)
    }
}
