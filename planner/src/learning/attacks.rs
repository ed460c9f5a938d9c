//! When each structure has been struck, and what its blows have yet to show.

use crate::StructureId;

/// An attack is over when there has been no blow for this long, and no crew is at work.
const LULL_SECONDS: f64 = 5.0;

/// A blow has at least this long to show in health, as a missile takes time to land.
const FLIGHT_SECONDS: f64 = 1.0;

/// One run of blows on one structure.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Attack {
    pub(super) began_at: f64,
    pub(super) struck_at: f64,
    pub(super) health_before: f32,
    /// Damage that was dealt and has not shown yet: before `sorted_at`, and since.
    owed: [f32; 2],
    sorted_at: f64,
}

impl Attack {
    pub(super) fn is_on(&self, clock: f64, has_crew: bool) -> bool {
        has_crew || clock - self.struck_at <= LULL_SECONDS
    }

    /// Notes a blow, and returns the earlier damage that is now overdue.
    pub(super) fn promise(&mut self, damage: f32, clock: f64) -> f32 {
        let mut overdue = 0.0;
        if clock - self.sorted_at >= FLIGHT_SECONDS {
            (overdue, self.owed, self.sorted_at) = (self.owed[0], [self.owed[1], 0.0], clock);
        }
        self.owed[1] = (self.owed[1] + damage).min(f32::MAX);
        overdue
    }

    pub(super) fn deliver(&mut self, mut damage: f32) {
        for owed in &mut self.owed {
            let paid = damage.min(*owed);
            (*owed, damage) = (*owed - paid, damage - paid);
        }
    }
}

/// By structure index.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Attacks(Vec<Option<Attack>>);

impl Attacks {
    pub(super) fn on(&self, id: StructureId) -> Option<&Attack> {
        self.0.get(id.index())?.as_ref()
    }

    /// Ends the attack on a structure that has gone, or makes room for one on a new structure.
    pub(super) fn take(&mut self, id: StructureId) -> Option<Attack> {
        self.0.resize(self.0.len().max(id.index() + 1), None);
        self.0[id.index()].take()
    }

    /// The attack that a blow at this moment is part of.
    #[inline]
    pub(super) fn strike(
        &mut self,
        id: StructureId,
        health: f32,
        clock: f64,
        has_crew: bool,
    ) -> &mut Attack {
        let attack = &mut self.0[id.index()];
        attack.take_if(|it| !it.is_on(clock, has_crew));
        let attack = attack.get_or_insert(Attack {
            began_at: clock,
            struck_at: clock,
            health_before: health,
            owed: [0.0; 2],
            sorted_at: clock,
        });
        attack.struck_at = clock;
        attack
    }

    pub(super) fn has_room_for(&self, id: StructureId) -> bool {
        id.index() < self.0.len()
    }
}
