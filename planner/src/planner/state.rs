//! The planner itself: what it holds, its factions and its classes.

use breachwork_fields::FieldCounters;
use breachwork_nav::{Bounds, Grid, StableHasher};

use crate::base::Base;
use crate::learning::lessons::{Delay, Lessons};
use crate::limits::MAX_CLASSES;
use crate::live::class::Classes;
use crate::live::edits::Edits;
use crate::live::guides::Guides;
use crate::live::situation::Situation;
use crate::live::snags::Snags;
use crate::live::turns::Turns;
use crate::pricing::crews::Crews;
use crate::pricing::link_queues::LinkQueues;
use crate::pricing::queues::Queues;
use crate::pricing::terms::Stamp;
use crate::{
    Attacker, ClassId, Faction, Factions, Goal, PlanError, PlannerConfig, PlannerWork, Profile,
};

/// Decides, in seconds, between walking round and breaking through.
///
/// It holds the structures, their health and the cores. The grid is lent to it for each call, and
/// must always be the same one.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("siege AI", "breaching", "mazing"))]
pub struct Planner {
    pub(crate) config: PlannerConfig,
    pub(super) map: Bounds,
    pub(crate) base: Base,
    pub(crate) classes: Classes,
    pub(crate) crews: Crews,
    pub(crate) queues: Queues,
    pub(crate) link_queues: LinkQueues,
    pub(crate) lessons: Lessons,
    pub(crate) snags: Snags,
    pub(crate) edits: Edits,
    /// The seconds given to [`Planner::advance`] so far.
    pub(crate) clock: f64,
    /// How many calls there have been to it.
    pub(super) rounds: u32,
    pub(super) follows_units: bool,
    /// A hash of every change to health, by which a [`crate::Scratch`] knows that it is out of date.
    /// A count would be the same in two futures of a game that was rolled back.
    pub(crate) wounds: StableHasher,
    /// The same for changes to structures and hostility.
    pub(crate) history: StableHasher,
    pub(crate) work: PlannerWork,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) turns: Turns,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) guides: Guides,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) delays: Vec<Delay>,
}

impl Planner {
    /// How many classes there can be at once.
    pub const MAX_CLASSES: usize = MAX_CLASSES;

    /// A planner for this grid, with nothing built on it.
    pub fn new(grid: &Grid, config: PlannerConfig) -> Result<Self, PlanError> {
        config.check()?;
        Ok(Self {
            config,
            map: grid.bounds(),
            base: Base::default(),
            classes: Classes::default(),
            crews: Crews::default(),
            queues: Queues::default(),
            link_queues: LinkQueues::default(),
            lessons: Lessons::new(&config.teamwork),
            snags: Snags::default(),
            edits: Edits::default(),
            clock: 0.0,
            rounds: 0,
            follows_units: false,
            wounds: StableHasher::default(),
            history: StableHasher::default(),
            work: PlannerWork::default(),
            turns: Turns::default(),
            guides: Guides::default(),
            delays: Vec::new(),
        })
    }

    /// Has fields cover only the ground between the prizes and the units of the last count, so that
    /// their time and memory follow the units and not the map. A `Horde` does this.
    ///
    /// Every unit must then be [observed](Planner::observe): one that stands far from those of the
    /// last count is told to wait. Across open country, a way may be up to 2.5% longer than the best.
    #[must_use]
    #[doc(alias("large maps", "lazy"))]
    pub fn follow_units(self) -> Self {
        Self { follows_units: true, ..self }
    }

    /// Its settings.
    #[inline]
    pub fn config(&self) -> &PlannerConfig {
        &self.config
    }

    /// Sets two factions at war or at peace. At first, each is at war with all the others.
    pub fn set_hostile(&mut self, one: Faction, other: Faction, hostile: bool) {
        if self.is_hostile(one, other) != hostile {
            // Who owns a tower decides who fears it.
            self.base.sectors.touch_towers();
        }
        self.base.hostility.set(one, other, hostile);
        self.base.prize_changes = self.base.prize_changes.wrapping_add(1);
        self.history.add([one.doors().0, other.doors().0, hostile.into()]);
    }

    /// Whether two factions are at war.
    #[inline]
    pub fn is_hostile(&self, one: Faction, other: Faction) -> bool {
        self.base.hostility.between(one, other)
    }

    /// All that a faction is at war with.
    #[inline]
    pub fn enemies_of(&self, faction: Faction) -> Factions {
        self.base.hostility.enemies_of(faction)
    }

    /// The class of the units with this profile and goal. It costs nothing until one is observed.
    pub fn add_class(
        &mut self,
        grid: &Grid,
        profile: Profile,
        goal: Goal,
    ) -> Result<ClassId, PlanError> {
        self.check_grid(grid)?;
        self.base.check_goal(grid, goal)?;
        self.classes.add(Attacker::new(grid, profile)?, goal)
    }

    /// Frees a class and its fields. Release its units from their crews first.
    pub fn remove_class(&mut self, id: ClassId) -> Result<(), PlanError> {
        self.classes.remove(id)
    }

    /// The work done on fields so far.
    pub fn counters(&self) -> FieldCounters {
        self.classes.counters()
    }

    /// The rest of the work done so far.
    pub fn work(&self) -> PlannerWork {
        self.work
    }

    #[inline]
    pub(crate) fn situation<'a>(&'a self, grid: &'a Grid) -> Situation<'a> {
        let Self { config, base, crews, queues, lessons, snags, .. } = self;
        let (stamp, clock, follows_units) = (self.stamp(grid), self.clock, self.follows_units);
        Situation {
            grid,
            base,
            config,
            crews,
            queues,
            link_queues: &self.link_queues,
            lessons,
            snags,
            clock,
            stamp,
            follows_units,
            threads: 1,
        }
    }

    #[inline]
    pub(super) fn stamp(&self, grid: &Grid) -> Stamp {
        let Self { wounds, history, .. } = *self;
        Stamp { revision: grid.revision(), wounds, history, crews: self.crews.changes }
    }

    #[inline]
    pub(crate) fn check_grid(&self, grid: &Grid) -> Result<(), PlanError> {
        if grid.bounds() == self.map { Ok(()) } else { Err(PlanError::OtherGrid) }
    }
}
