//! Who is near whom, among those who have enemies on the map.

use breachwork_planner::Faction;
use breachwork_tactics::{Neighbour, SpatialIndex};
use glam::Vec2;

use crate::{Horde, Target};

/// How many of the nearest enemies a unit weighs.
pub(crate) const WEIGHED: usize = 4;

const EVERYONE: u32 = u32::MAX;

/// An index for each faction, so that a vast horde never wades through its own to find a guard.
/// It is rebuilt in every step that uses it, and holds nothing from one to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lookout {
    camps: Vec<Camp>,
    /// For each faction, a bit for each enemy that is on the map.
    enemies: [u32; Faction::COUNT],
}

#[derive(Clone, Debug, Default)]
struct Camp {
    index: SpatialIndex,
    members: Vec<(Target, [f32; 2])>,
}

impl Lookout {
    #[inline]
    pub(crate) fn sees_enemy(&self, faction: Faction, point: [f32; 2], sight: f32) -> bool {
        self.camps_of(self.enemies[faction.index()])
            .any(|it| it.index.nearest(point, sight, EVERYONE).is_some())
    }

    /// The nearest few of each hostile faction, with their squared distances.
    pub(crate) fn nearest_enemies(
        &self,
        faction: Faction,
        point: [f32; 2],
        sight: f32,
    ) -> impl Iterator<Item = (Target, f32)> {
        self.camps_of(self.enemies[faction.index()]).flat_map(move |camp| {
            let mut buffer = [Neighbour::default(); WEIGHED];
            let found = camp.index.k_nearest(point, sight, EVERYONE, &mut buffer).len();
            buffer.into_iter().take(found).map(|it| (camp.members[it.index].0, it.distance_squared))
        })
    }

    /// How many of the faction, and how many of its enemies, are in sight of a point.
    pub(crate) fn odds(&self, faction: Faction, point: [f32; 2], sight: f32) -> [u32; 2] {
        [1 << faction.index(), self.enemies[faction.index()]].map(|factions| {
            let mut count = 0;
            self.camps_of(factions)
                .for_each(|it| it.index.for_each_within(point, sight, EVERYONE, |_| count += 1));
            count
        })
    }

    #[inline]
    fn camps_of(&self, factions: u32) -> impl Iterator<Item = &Camp> {
        bits(factions).filter_map(|faction| self.camps.get(faction))
    }
}

#[inline]
fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

impl Horde {
    pub(crate) fn sense(&mut self) {
        let Self { lookout, planner, breeds, units, .. } = self;
        let living =
            breeds.iter().filter(|breed| breed.living > 0).map(|it| it.attacker.profile().faction);
        let factions = living.chain(planner.quarries().map(|quarry| quarry.faction));
        let present = factions.fold(0_u32, |all, faction| all | 1 << faction.index());
        let each = || bits(present).filter_map(Faction::new);
        lookout.enemies = [0; Faction::COUNT];
        let mut at_war = 0_u32;
        for faction in each() {
            let enemies =
                each().filter(|&other| other != faction && planner.is_hostile(faction, other));
            lookout.enemies[faction.index()] =
                enemies.fold(0, |all, other| all | 1 << other.index());
            at_war |= lookout.enemies[faction.index()];
        }
        if at_war == 0 {
            return;
        }
        lookout.camps.resize_with(Faction::COUNT, Camp::default);
        lookout.camps.iter_mut().for_each(|camp| camp.members.clear());
        for ((mind, body), record) in units.minds.iter().zip(&units.bodies).zip(&units.records) {
            let faction = breeds[mind.profile.index()].attacker.profile().faction;
            lookout.camps[faction.index()].members.push((record.id.into(), body.position));
        }
        for quarry in planner.quarries() {
            lookout.camps[quarry.faction.index()].members.push((quarry.id.into(), quarry.point));
        }
        for faction in bits(at_war) {
            let Camp { index, members } = &mut lookout.camps[faction];
            // Faction 0 is always valid, and there are never too many units to index.
            let _ = index.rebuild(members.iter().map(|&(_, point)| (point, 0)));
        }
    }

    /// The centre and radius, in cells, of a unit or a quarry.
    pub(crate) fn disc(&self, target: Target) -> Option<(Vec2, f32)> {
        match target {
            Target::Unit(id) => {
                let body = &self.units.bodies[self.units.row(id).ok()?];
                Some((body.position.into(), body.radius))
            }
            Target::Quarry(id) => self.planner.quarry(id).map(|it| (it.point.into(), it.radius)),
            Target::Structure(_) => None,
        }
    }
}
