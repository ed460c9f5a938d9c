//! To and from what a save holds of who strikes whom.

use super::error::LoadError;
use super::settings::{LAYERS, STANCES, code_of};
use super::{v1, v2};
use crate::{Faction, Factions, Horde, Layers, ProfileId, Target};

impl From<Target> for v1::Target {
    fn from(target: Target) -> Self {
        match target {
            Target::Unit(id) => Self::Unit(id),
            Target::Structure(id) => Self::Structure(id),
            Target::Quarry(id) => Self::Quarry(id),
        }
    }
}

impl v1::Target {
    pub(super) fn restored(self) -> Target {
        match self {
            Self::Unit(id) => id.into(),
            Self::Structure(id) => id.into(),
            Self::Quarry(id) => id.into(),
        }
    }
}

impl Horde {
    pub(super) fn record_targeting(&self) -> v2::Targeting {
        let (structures, breeds) =
            (|| self.planner().structures(), || (0..).zip(self.world.breeds.iter()));
        let owners = structures()
            .filter(|it| it.core_of.is_none())
            .filter_map(|it| Some((it.id, it.owner?.index() as u8)));
        let towers = structures()
            .filter_map(|it| Some((it.id, it.tower?.targets)))
            .filter(|it| it.1 != Layers::Both);
        let ranks = breeds().map(|(place, it)| (place, it.attacker.profile().raid_ranks));
        let preferences = breeds()
            .map(|(place, it)| (place, it.preferred.iter().map(|kind| kind.0).collect::<Vec<_>>()));
        let appeals = self.world.tastes.appeals.iter().flat_map(|(&target, given)| {
            given.iter().map(move |&(to, appeal)| (target.into(), to.to_bits(), appeal))
        });
        v2::Targeting {
            owners: owners.collect(),
            tower_targets: towers.map(|(id, layers)| (id, code_of(&LAYERS, layers))).collect(),
            raid_ranks: ranks.filter(|it| it.1 != [0; _]).collect(),
            preferences: preferences.filter(|it| !it.1.is_empty()).collect(),
            appeals: appeals.collect(),
            stances: self
                .world
                .tastes
                .stances
                .iter()
                .map(|(&id, &it)| (id, code_of(&STANCES, it)))
                .collect(),
        }
    }

    /// All but the ranks of raids, which come with their profiles. The units must be there.
    pub(super) fn restore_targeting(&mut self, saved: &v2::Targeting) -> Result<(), LoadError> {
        let unknown = LoadError::Corrupt("there is no such faction, layer or stance");
        for &(id, owner) in &saved.owners {
            self.set_owner(id, Some(Faction::new(owner.into()).ok_or(unknown)?))?;
        }
        for &(id, code) in &saved.tower_targets {
            self.set_tower_targets(id, *LAYERS.get(usize::from(code)).ok_or(unknown)?)?;
        }
        for (profile, kinds) in &saved.preferences {
            self.set_preferences(
                ProfileId(*profile),
                &kinds.iter().copied().map(ProfileId).collect::<Vec<_>>(),
            )?;
        }
        for &(target, to, appeal) in &saved.appeals {
            self.set_appeal(target.restored(), Factions::from_bits(to), appeal)?;
        }
        for &(id, code) in &saved.stances {
            self.set_stance(id, *STANCES.get(usize::from(code)).ok_or(unknown)?)?;
        }
        Ok(())
    }
}
