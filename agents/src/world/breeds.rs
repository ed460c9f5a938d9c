//! Kinds of unit: a profile, and how it behaves beyond its plans.

use std::ops::{Index, IndexMut};

use breachwork_nav::Grid;
use breachwork_planner::{Attacker, Faction, OutOfRange, Profile};
use breachwork_tactics::{Body, Hull};

use super::plain_view::hull_of;
use crate::contract::behaviour::Behaviour;
use crate::contract::error::{HordeError, MAX_PROFILES};
use crate::contract::ids::ProfileId;

pub(crate) const MAX_SIGHT_CELLS: f32 = 64.0;

/// A chase may last this many times its leash, as corners and crowds slow one that began within it.
const LEASH_SLACK: f32 = 1.5;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Breed {
    pub(crate) attacker: Attacker,
    pub(crate) behaviour: Behaviour,
    pub(crate) sight_cells: f32,
    pub(crate) min_range_cells: f32,
    /// The kinds that it strikes before others, the first before all.
    pub(crate) preferred: Vec<ProfileId>,
    /// How many units of this kind are on the map.
    pub(crate) living: u32,
}

impl Breed {
    pub(crate) fn new(
        grid: &Grid,
        profile: Profile,
        behaviour: Behaviour,
    ) -> Result<Self, HordeError> {
        let attacker = Attacker::new(grid, profile)?;
        behaviour.check_ranges()?;
        let sight_cells = behaviour.sight / grid.cell_size();
        OutOfRange::check("sight in cells", sight_cells, 0.0..=MAX_SIGHT_CELLS)?;
        let [alarm_cells, min_range_cells] =
            [behaviour.alarm_range, behaviour.min_range].map(|it| it / grid.cell_size());
        OutOfRange::check("alarm_range in cells", alarm_cells, 0.0..=MAX_SIGHT_CELLS)?;
        let most = (profile.range / grid.cell_size() - 0.5).max(0.0);
        OutOfRange::check("min_range in cells", min_range_cells, 0.0..=most)?;
        if behaviour.steps_back {
            let name = "the attack_interval of a unit that steps_back";
            OutOfRange::check(name, behaviour.attack_interval, f32::MIN_POSITIVE..=f32::MAX)?;
        }
        Ok(Self {
            attacker,
            behaviour,
            sight_cells,
            min_range_cells,
            preferred: Vec::new(),
            living: 0,
        })
    }

    /// Whether it ever backs away from what is near.
    #[inline]
    pub(crate) fn keeps_distance(&self) -> bool {
        self.min_range_cells > 0.0 || self.behaviour.steps_back
    }

    /// Whether a rim that is so many cells from its centre is within its minimum range.
    #[inline]
    pub(crate) fn is_too_near(&self, cells: f32) -> bool {
        self.min_range_cells > 0.0 && cells - self.attacker.radius() < self.min_range_cells
    }

    /// Whether it is a shooter whose shots are few enough to be wasted.
    #[inline]
    pub(crate) fn fires_volleys(&self) -> bool {
        self.behaviour.attack_interval > 0.0 && !self.attacker.is_melee()
    }

    #[inline]
    pub(crate) fn gives_aid(&self) -> bool {
        self.behaviour.aid > 0.0
    }

    #[inline]
    pub(crate) fn hull(&self) -> Hull {
        hull_of(&self.attacker)
    }

    /// Makes a body one of this kind, that walks at `haste` times its speed.
    pub(crate) fn shape(&self, body: &mut Body, haste: f32) {
        (body.radius, body.speed) = (self.attacker.radius(), self.attacker.speed() * haste);
        (body.doors, body.flying) = (self.attacker.mover().doors(), self.attacker.profile().flying);
        (body.alignment, body.cohesion) = (self.behaviour.alignment, self.behaviour.cohesion);
        // There is a side for every faction.
        _ = body.set_side(self.faction().index() as u8);
    }

    #[inline]
    pub(crate) fn faction(&self) -> Faction {
        self.attacker.profile().faction
    }

    /// How long it chases with nothing to show for it.
    pub(crate) fn chase_seconds(&self) -> f32 {
        LEASH_SLACK * self.behaviour.leash_seconds
    }

    /// The longest way that it goes for an enemy. Being slowed or stunned does not shorten it.
    pub(crate) fn leash_cells(&self, body: &Body) -> f32 {
        self.behaviour.leash_seconds * body.speed.max(self.attacker.speed())
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Breeds(Vec<Breed>);

impl Breeds {
    pub(crate) fn add(
        &mut self,
        grid: &Grid,
        profile: Profile,
        behaviour: Behaviour,
    ) -> Result<ProfileId, HordeError> {
        let breed = Breed::new(grid, profile, behaviour)?;
        if self.0.len() == MAX_PROFILES {
            return Err(HordeError::TooManyProfiles);
        }
        self.0.push(breed);
        Ok(ProfileId(self.0.len() as u16 - 1))
    }

    /// Undoes the last [`Breeds::add`], of a kind that no unit has had.
    pub(crate) fn take_back_last(&mut self) {
        self.0.pop();
    }

    #[inline]
    pub(crate) fn get(&self, id: ProfileId) -> Option<&Breed> {
        self.0.get(id.index())
    }

    #[inline]
    pub(crate) fn are_several(&self) -> bool {
        self.0.len() > 1
    }

    /// The kinds that are on the map.
    pub(crate) fn living(&self) -> impl Iterator<Item = &Breed> + Clone {
        self.0.iter().filter(|breed| breed.living > 0)
    }

    /// In cells.
    pub(crate) fn widest_radius(&self) -> f32 {
        self.living().map(|breed| breed.attacker.radius()).fold(0.0, f32::max)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Breed> {
        self.0.iter()
    }
}

impl Index<ProfileId> for Breeds {
    type Output = Breed;

    #[inline]
    fn index(&self, id: ProfileId) -> &Breed {
        &self.0[id.index()]
    }
}

impl IndexMut<ProfileId> for Breeds {
    fn index_mut(&mut self, id: ProfileId) -> &mut Breed {
        &mut self.0[id.index()]
    }
}

#[cfg(feature = "serde")]
impl Breeds {
    /// Whether each is what its settings make, and counts just the units that are of its kind.
    pub(crate) fn is_sound(&self, grid: &Grid, units: impl Iterator<Item = ProfileId>) -> bool {
        let mut living = vec![0; self.0.len()];
        units.for_each(|profile| living[profile.index()] += 1);
        let derived = |it: &Breed| (it.attacker, it.sight_cells, it.min_range_cells);
        let is_derived = |it: &Breed| {
            Breed::new(grid, *it.attacker.profile(), it.behaviour)
                .is_ok_and(|new| derived(&new) == derived(it))
        };
        self.0.len() <= MAX_PROFILES
            && self.0.iter().all(is_derived)
            && self.0.iter().map(|it| it.living).eq(living)
    }
}
