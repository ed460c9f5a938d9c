//! A unit that is of no wave and no guard post, for a bot to walk about in.

use breachwork_agents::{Cell, UnitId};

use super::Siege;
use crate::Result;

/// The tag of a visitor.
pub(super) const VISITOR: u64 = 1 << 62;

impl Siege<'_> {
    /// Adds a unit that cannot die, is never absorbed and counts in no summary.
    pub fn admit_visitor(&mut self, profile: usize, at: Cell) -> Result<UnitId> {
        let kind = &self.scenario.profiles[profile];
        let centre = kind.mover.centre(self.stage.open_square(kind, at));
        let horde = &mut self.stage.horde;
        let unit = horde.spawn(self.stage.profiles[profile], horde.grid().to_world(centre))?;
        horde.set_tag(unit, VISITOR)?;
        horde.set_health(unit, f32::INFINITY)?;
        Ok(unit)
    }

    pub(super) fn is_visitor(&self, unit: UnitId) -> bool {
        self.horde().unit(unit).is_some_and(|unit| unit.tag() == VISITOR)
    }
}
