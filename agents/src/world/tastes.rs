//! What the host has said of single targets and units, and whom shooters have already doomed.

use std::collections::BTreeMap;

use breachwork_planner::{Faction, Factions};

use crate::contract::behaviour::Stance;
use crate::contract::ids::UnitId;
use crate::contract::order::Target;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Tastes {
    /// No faction is in two sets of one target, and no appeal is 1.
    pub(crate) appeals: BTreeMap<Target, Vec<(Factions, f32)>>,
    pub(crate) stances: BTreeMap<UnitId, Stance>,
    /// Sorted: the units that will die of the shots now being wound up.
    pub(crate) doomed: Vec<UnitId>,
}

impl Tastes {
    pub(crate) fn appeal(&self, target: Target, to: Faction) -> f32 {
        let mut given = self.appeals.get(&target).into_iter().flatten();
        given.find(|it| it.0.contains(to)).map_or(1.0, |it| it.1)
    }

    pub(crate) fn set_appeal(&mut self, target: Target, to: Factions, appeal: f32) {
        let given = self.appeals.entry(target).or_default();
        given.iter_mut().for_each(|it| it.0 = Factions::from_bits(it.0.to_bits() & !to.to_bits()));
        given.push((to, appeal));
        given.retain(|&(factions, appeal)| factions != Factions::NONE && appeal != 1.0);
        if given.is_empty() {
            self.appeals.remove(&target);
        }
    }

    /// For one that has left the map.
    pub(crate) fn forget(&mut self, target: Target) {
        self.appeals.remove(&target);
        if let Target::Unit(unit) = target {
            self.stances.remove(&unit);
        }
    }
}
