//! How many structures there are to raid. There may be thousands, so they are counted and not listed.

use super::faction::Hostility;
use crate::{Faction, Kind, Material, Profile, Standing};

/// How many structures of some sort could be raided, and how often that set has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Tally {
    count: u32,
    changes: u32,
}

/// All that one profile could raid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Raids {
    pub(super) count: u32,
    changes: u32,
    /// The lowest rank that there are any of.
    pub(super) first_rank: u8,
}

/// For each kind and owner that there has been, a tally for each material.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Raidable(Vec<(Kind, Option<Faction>, [Tally; Material::COUNT])>);

impl Raidable {
    /// Counts a structure in, with 1, or out, with -1.
    pub(super) fn count(&mut self, standing: &Standing, change: i32) {
        if can_be_raided(standing) {
            let known =
                self.0.iter().position(|it| (it.0, it.1) == (standing.kind, standing.owner));
            let place = known.unwrap_or(self.0.len());
            self.0.extend(
                known.is_none().then(|| (standing.kind, standing.owner, [Tally::default(); _])),
            );
            let tally = &mut self.0[place].2[standing.material.index()];
            tally.count = tally.count.wrapping_add_signed(change);
            tally.changes = tally.changes.wrapping_add(1);
        }
    }

    pub(super) fn by(&self, profile: &Profile, hostility: &Hostility) -> Raids {
        let mut raids = Raids::default();
        for (kind, owner, tallies) in &self.0 {
            if profile.raids >> kind.index() & 1 == 0
                || !hostility.may_harm(profile.faction, *owner)
            {
                continue;
            }
            let (rank, materials) =
                (profile.raid_ranks[kind.index()], (0..).map_while(Material::new));
            for (tally, _) in
                tallies.iter().zip(materials).filter(|it| profile.dps_against(it.1) > 0.0)
            {
                if tally.count > 0 && (raids.count == 0 || rank < raids.first_rank) {
                    raids.first_rank = rank;
                }
                raids.count = raids.count.saturating_add(tally.count);
                raids.changes = raids.changes.wrapping_add(tally.changes);
            }
        }
        raids
    }
}

pub(super) fn can_be_raided(standing: &Standing) -> bool {
    standing.core_of.is_none() && standing.health.is_finite()
}
