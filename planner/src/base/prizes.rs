//! All that an attacker would be content to reach, found by place.

use breachwork_nav::{Bounds, Cell};

use super::Base;
use super::goal::{AFTER_RAIDS, Mark, RANK_HANDICAP};
use super::raidable::{Raids, can_be_raided};
use super::sectors::is_met_in;
use crate::{Attacker, Goal, Prize, Quarry, Standing};

/// An attacker's prizes.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Marks {
    /// Cores, or the one thing that its goal names.
    pub(crate) goals: Vec<Mark>,
    raids: Raids,
}

impl Marks {
    pub(crate) fn has_raids(&self) -> bool {
        self.raids.count > 0
    }

    pub(crate) fn len(&self) -> usize {
        self.goals.len().saturating_add(self.raids.count as usize)
    }

    /// Takes those of another, and keeps its memory.
    pub(crate) fn copy(&mut self, other: &Self) {
        self.goals.clone_from(&other.goals);
        self.raids = other.raids;
    }
}

fn mark(standing: &Standing, handicap: u32) -> Mark {
    Mark { prize: Prize::Structure(standing.id), bounds: standing.bounds, handicap }
}

impl Base {
    /// Replaces `marks` with all that the attacker would now be content to reach.
    pub(crate) fn list_marks(&self, attacker: &Attacker, goal: Goal, marks: &mut Marks) {
        marks.raids = if goal.is_sole() {
            Raids::default()
        } else {
            self.raidable.by(&attacker.profile, &self.hostility)
        };
        let handicap = if marks.has_raids() { AFTER_RAIDS } else { 0 };
        let faction = attacker.profile.faction;
        let is_hostile = |core: &&Standing| self.is_fair_game(core, faction);
        let is_prey = |quarry: &&Quarry| self.hostility.between(faction, quarry.faction);
        let spot = |prize, cell: Cell| Mark { prize, bounds: cell.into(), handicap };
        let chosen = match goal {
            Goal::AnyCore => None,
            Goal::Core(id) => self.get(id).filter(is_hostile).map(|core| mark(core, handicap)),
            Goal::Quarry(id) => self.quarries.get(id).filter(is_prey).map(|quarry| Mark {
                prize: Prize::Quarry(id),
                bounds: Cell::containing(quarry.point).into(),
                handicap,
            }),
            Goal::Structure(id) => self.get(id).map(|it| mark(it, 0)),
            Goal::Place(cell) => Some(spot(Prize::Place(cell), cell)),
            Goal::InReachOf(cell) => Some(spot(Prize::InReachOf(cell), cell)),
        };
        let cores = self.cores.iter().filter_map(|&id| self.get(id));
        marks.goals.clear();
        match chosen {
            Some(chosen) => marks.goals.push(chosen),
            None if goal.is_sole() => {}
            None => marks.goals.extend(cores.filter(is_hostile).map(|core| mark(core, handicap))),
        }
    }
}

/// Marks, with what it takes to find the raided ones.
#[derive(Clone, Copy)]
pub(crate) struct Prizes<'a> {
    pub(crate) base: &'a Base,
    pub(crate) attacker: &'a Attacker,
    pub(crate) marks: &'a Marks,
}

impl Prizes<'_> {
    fn raided_kinds(self) -> u32 {
        if self.marks.has_raids() { self.attacker.profile.raids } else { 0 }
    }

    /// Those that might be struck from a square in `area`, or by a line across it.
    #[inline]
    pub(crate) fn near(self, area: Bounds) -> impl Iterator<Item = Mark> {
        let (reach, kinds) = (area.grown(self.attacker.ground_cells()), self.raided_kinds());
        let sectors = (kinds != 0).then(|| self.base.sectors.over(reach)).into_iter().flatten();
        let raided = sectors.flat_map(move |(cells, sector)| {
            let listed =
                sector.of_kinds(kinds).filter_map(move |it| self.base.by_index(it as usize));
            listed.filter(move |it| is_met_in(cells, it.bounds, reach) && self.is_raided(it))
        });
        let goals = self.marks.goals.iter().filter(move |it| it.bounds.overlaps(reach));
        raided.map(move |it| mark(it, self.raid_handicap(it))).chain(goals.copied())
    }

    /// A part of `area` that holds every square of it from which one might be struck, and the least
    /// handicap of those. Each place that is looked at is added to `looks`.
    pub(crate) fn ground_within(self, area: Bounds, looks: &mut u32) -> Option<(Bounds, u32)> {
        let (cells, kinds) = (self.attacker.ground_cells(), self.raided_kinds());
        let sectors = (kinds != 0).then(|| self.base.sectors.over(area.grown(cells)));
        let raids = sectors.into_iter().flatten().map(|(at, it)| (it.kinds & kinds != 0, at, 0));
        let goals = self.marks.goals.iter().map(|it| (true, it.bounds, it.handicap));
        let places = raids.chain(goals).inspect(|_| *looks += 1).filter(|place| place.0);
        let grounds = places.map(|(_, at, cost)| (at.grown(cells).intersection(area), cost));
        grounds.filter(|it| !it.0.is_empty()).reduce(|a, b| (a.0.union(b.0), a.1.min(b.1)))
    }

    fn is_raided(self, standing: &Standing) -> bool {
        let profile = &self.attacker.profile;
        can_be_raided(standing)
            && profile.dps_against(standing.material) > 0.0
            && self.base.is_fair_game(standing, profile.faction)
    }

    fn raid_handicap(self, standing: &Standing) -> u32 {
        let rank = self.attacker.profile.raid_ranks[standing.kind.index()];
        u32::from(rank.saturating_sub(self.marks.raids.first_rank)) * RANK_HANDICAP
    }

    /// What is added to the cost of ending at this prize.
    pub(crate) fn handicap(self, prize: Prize) -> u32 {
        match (self.marks.goals.iter().find(|it| it.prize == prize), prize) {
            (Some(goal), _) => goal.handicap,
            (None, Prize::Structure(id)) => {
                self.base.get(id).map_or(0, |it| self.raid_handicap(it))
            }
            (None, _) => 0,
        }
    }
}

impl Attacker {
    /// No square from which it can strike a prize is further from that than this.
    #[inline]
    pub(crate) fn ground_cells(&self) -> i32 {
        let reach = if self.is_melee() { 0 } else { self.reach.ceil() as i32 };
        reach + self.mover.width() as i32
    }
}
