//! Which bodies touch.

use breachwork_tactics::SpatialIndex;
use glam::Vec2;

use crate::{Horde, Unit, UnitId};

/// Steering keeps bodies a little apart, so rims this many cells from each other count as touching.
const SKIN_CELLS: f32 = 0.05;

/// Finds collisions for [`Machine::collide`](super::Machine::collide), in a game that has no physics
/// of its own. It is scratch, and need not be saved.
#[derive(Clone, Debug, Default)]
pub struct Contacts {
    index: SpatialIndex,
    units: Vec<UnitId>,
    widest: f32,
}

impl Contacts {
    /// Notes where every unit is. Call it after each step.
    pub fn refresh(&mut self, horde: &Horde) {
        self.units.clear();
        self.units.extend(horde.units().map(Unit::id));
        self.widest = horde.units().map(|unit| body(horde, unit).0).fold(0.0, f32::max);
        // Faction 0 is always valid, and there are never too many units to index.
        let _ = self.index.rebuild(horde.units().map(|unit| (unit.point(), 0)));
    }

    /// Calls `touched` with each unit that this one touches. Flyers and walkers never touch.
    pub fn for_each(&self, horde: &Horde, unit: UnitId, mut touched: impl FnMut(UnitId)) {
        let Some(unit) = horde.unit(unit) else { return };
        let reach = body(horde, unit).0 + self.widest + SKIN_CELLS;
        self.index.for_each_within(unit.point(), reach, u32::MAX, |found| {
            let other = horde.unit(self.units[found.index]);
            if let Some(other) = other.filter(|&other| touch(horde, unit, other)) {
                touched(other.id());
            }
        });
    }
}

pub(super) fn touch(horde: &Horde, one: Unit, other: Unit) -> bool {
    one.id() != other.id()
        && body(horde, one).1 == body(horde, other).1
        && gap_cells(horde, one, other) <= SKIN_CELLS
}

/// From rim to rim.
pub(super) fn gap_cells(horde: &Horde, one: Unit, other: Unit) -> f32 {
    Vec2::from(one.point()).distance(other.point().into())
        - body(horde, one).0
        - body(horde, other).0
}

/// Its radius in cells, and whether it flies.
fn body(horde: &Horde, unit: Unit) -> (f32, bool) {
    let profile = horde.profile(unit.profile());
    profile.map_or((0.0, false), |(it, _)| (it.radius / horde.grid().cell_size(), it.flying))
}
