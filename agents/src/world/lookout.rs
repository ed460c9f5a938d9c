//! Who is where, for the units that have enemies on the map.

use breachwork_planner::{Faction, Planner};
use breachwork_tactics::{Body, Neighbour, SpatialIndex};

use super::breeds::Breeds;
use super::duties::Duties;
use super::traffic::Traffic;
use crate::contract::counters::Counters;
use crate::contract::ids::{ProfileId, UnitId};
use crate::contract::order::Target;
use crate::threads;
use crate::units::columns::Units;
use crate::units::state::{Mind, Record};
use crate::units::threats::WEIGHED;

const EVERYONE: u32 = u32::MAX;

/// How many enemies a unit weighs beyond the nearest, for being deadlier than those.
pub(crate) const DEADLIER: usize = 3;

/// No more friends than this can work at one piece of wall.
const FEW_FRIENDS: usize = 3;

/// Indexing this many units is worth waking another thread for.
const UNITS_PER_THREAD: usize = 768;

/// A copy of where the units are, which all of them can read while each writes to its own row. It is
/// taken in every step in which any might look at another, and holds nothing from one to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lookout {
    /// By unit index, each with the generation of the unit's id.
    figures: Vec<Option<(u32, Figure)>>,
    /// While some are dormant: the indices that have a figure, so that the rest need not be cleared.
    drawn: Vec<u32>,
    /// An index for each faction, so that a vast horde never wades through its own to find a guard.
    camps: Vec<Camp>,
    /// For each faction, a bit for each enemy that is on the map.
    enemies: [u32; Faction::COUNT],
    /// A bit for each faction that has been indexed.
    indexed: u32,
}

/// A unit or a quarry as others see it, measured in cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    pub(crate) point: [f32; 2],
    pub(crate) radius: f32,
    pub(crate) faction: Faction,
    /// `None` for a quarry, whose strength the host does not tell.
    pub(crate) arms: Option<Arms>,
}

impl Figure {
    #[inline]
    pub(crate) fn is_on_link(&self) -> bool {
        self.arms.is_some_and(|arms| arms.is_on_link)
    }
}

/// What a unit can deal and take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arms {
    pub(crate) profile: ProfileId,
    pub(crate) power: f32,
    pub(crate) health: f32,
    /// How deadly it is unhurt, from 0 for the harmless to 31. Each rank has twice the dps for its
    /// health of the one below. Wounds do not count, so an army of one kind has one rank.
    pub(crate) rank: u8,
    /// If so it cannot be found or struck, and its figure is at the far end, for those who follow it.
    pub(crate) is_on_link: bool,
}

fn rank(dps: f32, health: f32) -> u8 {
    /// The exponent of the `f32` below the least ratio that is told apart, which is 2⁻²⁰.
    const LEAST: u32 = 127 - 21;
    let exponent = (dps / health).to_bits() >> 23 & 0xff;
    exponent.saturating_sub(LEAST).clamp(u32::from(dps > 0.0), 31) as u8
}

#[derive(Clone, Debug, Default)]
struct Camp {
    index: SpatialIndex,
    /// Each with its rank, which the index takes for a faction, so that a search can pick ranks.
    members: Vec<(Target, [f32; 2], u8)>,
    /// A bit for each rank among them.
    ranks: u32,
}

impl Lookout {
    /// The sense phase: notes where all who are awake are, and indexes each faction that any would look for.
    pub(crate) fn survey(
        &mut self,
        planner: &Planner,
        breeds: &Breeds,
        (traffic, duties): (&Traffic, &Duties),
        units: &Units,
        threads: usize,
        counters: &mut Counters,
    ) {
        let hunted = self.find_enemies(planner, breeds);
        // Even in peace, the host may have set one unit on another, or have it follow one.
        let named = || {
            let ordered =
                units.each_errand().filter_map(|(row, _)| units.minds[row].order.subject());
            let all = ordered.chain(duties.missions.values().filter_map(|it| it.task.subject()));
            all.filter_map(|it| if let Target::Unit(id) = it { Some(id) } else { None })
        };
        if self.drawn.is_empty() {
            self.figures.clear();
        }
        self.drawn.drain(..).for_each(|index| self.figures[index as usize] = None);
        self.camps.iter_mut().for_each(|camp| camp.members.clear());
        if hunted == 0 && named().next().is_none() || units.awake() == 0 {
            (self.enemies, self.indexed) = ([0; Faction::COUNT], 0);
            return;
        }
        counters.units_indexed += units.awake() as u64;
        self.figures.resize(units.index_limit(), None);
        self.camps.resize_with(Faction::COUNT, Camp::default);
        let draw = |mind: &Mind, body: &Body, record: &Record| {
            let (id, breed) = (record.id, &breeds[mind.profile]);
            let (faction, power, health) = (breed.faction(), record.power, record.health);
            let rank =
                rank(breed.attacker.profile().dps * power, health.max(breed.behaviour.health));
            let is_on_link = mind.is_on_link;
            let arms = Some(Arms { profile: mind.profile, power, health, rank, is_on_link });
            let point =
                is_on_link.then(|| traffic.of(id)).flatten().map_or(body.position, |it| it.to);
            (Figure { point, radius: body.radius, faction, arms }, rank)
        };
        for ((mind, body), record) in
            units.minds[..units.awake()].iter().zip(&units.bodies).zip(&units.records)
        {
            let (figure, rank) = draw(mind, body, record);
            self.figures[record.id.index()] = Some((record.id.generation, figure));
            if !mind.is_on_link {
                self.camps[figure.faction.index()].members.push((
                    record.id.into(),
                    figure.point,
                    rank,
                ));
            }
        }
        if units.has_dormant() {
            self.drawn.extend(units.records[..units.awake()].iter().map(|it| it.id.index));
            for (id, row) in named().filter_map(|id| Some((id, units.row(id).ok()?))) {
                let (figure, _) = draw(&units.minds[row], &units.bodies[row], &units.records[row]);
                self.figures[id.index()] = Some((id.generation, figure));
                self.drawn.push(id.index);
            }
        }
        for quarry in planner.quarries() {
            self.camps[quarry.faction.index()].members.push((quarry.id.into(), quarry.point, 0));
        }
        let threads =
            threads.min(hunted.count_ones() as usize).min(units.awake() / UNITS_PER_THREAD);
        let camps = self.camps.iter_mut().enumerate().filter(|(it, _)| hunted >> it & 1 == 1);
        threads::share(threads, camps, |(_, Camp { index, members, ranks }), _| {
            *ranks = members.iter().fold(0, |all, member| all | 1 << member.2);
            // A rank is always a valid faction, and there are never too many units to index.
            let _ = index.rebuild(members.iter().map(|&(_, point, rank)| (point, rank)));
        });
    }

    /// Notes each faction's enemies on the map, and returns a bit for each that is anyone's enemy, or has
    /// a support unit for a friend.
    fn find_enemies(&mut self, planner: &Planner, breeds: &Breeds) -> u32 {
        let living = breeds.living().map(|breed| breed.faction());
        let factions = living.chain(planner.quarries().map(|quarry| quarry.faction));
        let present = factions.fold(0_u32, |all, faction| all | 1 << faction.index());
        let each = || bits(present).filter_map(Faction::new);
        self.enemies = [0; Faction::COUNT];
        for faction in each() {
            let enemies =
                each().filter(|&other| other != faction && planner.is_hostile(faction, other));
            self.enemies[faction.index()] = enemies.fold(0, |all, other| all | 1 << other.index());
        }
        let helpers = breeds.living().filter(|breed| breed.gives_aid());
        let tended = helpers.map(|breed| present & !self.enemies[breed.faction().index()]);
        self.indexed = tended.chain(self.enemies).fold(0, |all, factions| all | factions);
        self.indexed
    }

    /// A unit as it stood when this step began, unless it is gone.
    #[inline]
    pub(crate) fn figure(&self, id: UnitId) -> Option<Figure> {
        let (generation, figure) = (*self.figures.get(id.index())?)?;
        (generation == id.generation).then_some(figure)
    }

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

    /// The few enemies in sight that rank lowest, each with its rank. `rank` has a target and its squared
    /// distance, and gives `None` for one that does not count. `in_view` costs more, and is asked only of
    /// one that would be among them.
    pub(crate) fn first_enemies<R: PartialOrd + Copy, const FEW: usize>(
        &self,
        faction: Faction,
        point: [f32; 2],
        sight: f32,
        mut rank: impl FnMut(Target, f32) -> Option<R>,
        mut in_view: impl FnMut([f32; 2]) -> bool,
    ) -> [Option<(Target, R)>; FEW] {
        let mut first = [None::<(Target, R)>; FEW];
        for camp in self.camps_of(self.enemies[faction.index()]) {
            camp.index.for_each_within(point, sight, EVERYONE, |found| {
                let (target, there, _) = camp.members[found.index];
                let Some(rank) = rank(target, found.distance_squared) else { return };
                let beats = |it: &Option<(_, R)>| it.is_none_or(|it| rank < it.1);
                if let Some(place) = first.iter().position(beats).filter(|_| in_view(there)) {
                    first[place..].rotate_right(1);
                    first[place] = Some((target, rank));
                }
            });
        }
        first
    }

    /// Visits the units in sight that are no enemies of a support unit's faction, itself among them.
    pub(crate) fn for_each_friend(
        &self,
        faction: Faction,
        point: [f32; 2],
        sight: f32,
        mut visit: impl FnMut(UnitId),
    ) {
        for camp in self.camps_of(self.indexed & !self.enemies[faction.index()]) {
            camp.index.for_each_within(point, sight, EVERYONE, |found| {
                if let Target::Unit(id) = camp.members[found.index].0 {
                    visit(id);
                }
            });
        }
    }

    /// Enemies in sight that outrank all of `known`: the nearest such, then the nearest that
    /// outranks that, and so on, of which the last few are kept. Among equals there is no search.
    pub(crate) fn deadlier_than(
        &self,
        known: impl Iterator<Item = Target>,
        faction: Faction,
        point: [f32; 2],
        sight: f32,
    ) -> [Option<Target>; DEADLIER] {
        let rank_of = |target| match target {
            Target::Unit(id) => Some(self.figure(id)?.arms?.rank),
            _ => None,
        };
        let (least, mut found) = (known.filter_map(rank_of).max().unwrap_or(0), [None; DEADLIER]);
        for camp in self.camps_of(self.enemies[faction.index()]) {
            let mut rank = least;
            while let above @ 1.. = camp.ranks & !1 << rank
                && let Some(next) = camp.index.nearest(point, sight, above)
            {
                found.rotate_right(1);
                let member = camp.members[next.index];
                (found[0], rank) = (Some(member.0), member.2);
            }
        }
        found
    }

    /// How many of the faction are in range of a point, up to a few. 0 if it has no enemy.
    pub(crate) fn few_friends(&self, faction: Faction, point: [f32; 2], range: f32) -> usize {
        let mut buffer = [Neighbour::default(); FEW_FRIENDS];
        let camp = self.camps.get(faction.index()).filter(|_| self.enemies[faction.index()] != 0);
        camp.map_or(0, |it| it.index.k_nearest(point, range, EVERYONE, &mut buffer).len())
    }

    /// How many of the faction, and how many of its enemies, are in sight of a point, and `in_view` if that is given.
    pub(crate) fn odds(
        &self,
        faction: Faction,
        point: [f32; 2],
        sight: f32,
        in_view: Option<impl Fn([f32; 2]) -> bool>,
    ) -> [u32; 2] {
        [1 << faction.index(), self.enemies[faction.index()]].map(|factions| {
            let mut count = 0;
            for Camp { index, members, .. } in self.camps_of(factions) {
                match &in_view {
                    // A bare count needs no branch, and there may be hundreds.
                    None => index.for_each_within(point, sight, EVERYONE, |_| count += 1),
                    Some(in_view) => index.for_each_within(point, sight, EVERYONE, |found| {
                        count += u32::from(in_view(members[found.index].1));
                    }),
                }
            }
            count
        })
    }

    #[inline]
    fn camps_of(&self, factions: u32) -> impl Iterator<Item = &Camp> {
        bits(factions & self.indexed).filter_map(|faction| self.camps.get(faction))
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
