//! Who is on each structure, and how fast they break it.

use crate::StructureId;
use crate::base::Base;

/// Dps is summed in these parts, as integers, so that a crew that has left leaves exactly nothing.
const PARTS: f32 = 65_536.0;

fn parts(dps: f32) -> u128 {
    u128::from((dps * PARTS) as u64)
}

#[cold]
fn in_dps(parts: u128) -> f32 {
    parts as f32 / PARTS
}

/// The units assigned to one structure.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Crew {
    pub(crate) assigned: u32,
    dps_parts: u128,
    /// How many fit, of the size that joined first.
    pub(crate) slots: u32,
    /// Whether the structure has lost health since the first of them joined.
    pub(crate) has_struck: bool,
}

impl Crew {
    /// Whether units that have struck the structure are still on it.
    pub(crate) fn is_at_work(&self) -> bool {
        self.assigned > 0 && self.has_struck
    }

    pub(crate) fn join(&mut self, dps: f32) {
        self.assigned = self.assigned.saturating_add(1);
        self.dps_parts += parts(dps);
    }

    pub(crate) fn leave(&mut self, dps: f32) {
        self.assigned = self.assigned.saturating_sub(1);
        self.dps_parts = self.dps_parts.saturating_sub(parts(dps));
    }

    /// The dps once it has been made up to `size` with units of `own` dps, of whom `slots` fit.
    pub(crate) fn dps(&self, size: u32, own: f32, slots: u32) -> f32 {
        let size = size.max(self.assigned).max(1);
        // Converting 128 bits is a library call, and most structures have no crew.
        let present = if self.dps_parts == 0 { 0.0 } else { in_dps(self.dps_parts) };
        let total = present + (size - self.assigned) as f32 * own;
        own.max(total * (slots as f32 / size as f32).min(1.0))
    }
}

/// Crews, by structure index.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Crews {
    all: Vec<Crew>,
    /// How often any may have changed.
    pub(crate) changes: u32,
}

impl Crews {
    pub(crate) fn on(&self, id: StructureId) -> Crew {
        self.all.get(id.index()).copied().unwrap_or_default()
    }

    /// The structure must stand.
    pub(crate) fn on_mut(&mut self, id: StructureId) -> &mut Crew {
        self.changes = self.changes.wrapping_add(1);
        &mut self.all[id.index()]
    }

    pub(crate) fn reset(&mut self, id: StructureId) {
        self.all.resize(self.all.len().max(id.index() + 1), Crew::default());
        self.all[id.index()] = Crew::default();
    }

    pub(crate) fn is_sound(&self, base: &Base) -> bool {
        self.all.len() >= base.span()
    }
}
