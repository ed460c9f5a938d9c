//! All that a unit may read in a step, apart from its own row. A shared pass holds it by `&`.

mod aim;
pub(crate) mod beds;
pub(crate) mod breeds;
pub(crate) mod census;
pub(crate) mod duties;
pub(crate) mod finder;
pub(crate) mod groups;
pub(crate) mod lookout;
pub(crate) mod march;
pub(crate) mod plain_view;
pub(crate) mod reach;
pub(crate) mod room;
pub(crate) mod sites;
pub(crate) mod tastes;
pub(crate) mod traffic;
mod way_to;

use breachwork_nav::{Cell, Grid};
use breachwork_planner::{ClassId, Goal, PlanError, Planner};

use self::beds::Beds;
use self::breeds::Breeds;
use self::census::Census;
use self::duties::Duties;
use self::finder::Finder;
use self::groups::Groups;
use self::lookout::Lookout;
use self::reach::Reach;
use self::sites::Sites;
use self::tastes::Tastes;
use self::traffic::Traffic;
use crate::contract::area::Filter;
use crate::contract::behaviour::Stance;
use crate::contract::config::Config;
use crate::contract::error::HordeError;
use crate::contract::ids::ProfileId;
use crate::contract::order::Target;
use crate::contract::task::Task;
use crate::units::columns::Units;
use crate::units::state::{Mind, Record};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct World {
    pub(crate) config: Config,
    pub(crate) grid: Grid,
    pub(crate) planner: Planner,
    pub(crate) breeds: Breeds,
    pub(crate) census: Census,
    pub(crate) groups: Groups,
    pub(crate) sites: Sites,
    pub(crate) reach: Reach,
    pub(crate) traffic: Traffic,
    pub(crate) duties: Duties,
    pub(crate) tastes: Tastes,
    pub(crate) beds: Beds,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) finder: Finder,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) lookout: Lookout,
    /// The seconds that have been stepped through.
    pub(crate) clock: f64,
}

impl World {
    pub(crate) fn new(grid: Grid, config: Config) -> Result<Self, HordeError> {
        config.check()?;
        let planner = Planner::new(&grid, config.planner)?.follow_units();
        let (breeds, census, groups, sites, reach, lookout) = Default::default();
        Ok(Self {
            config,
            grid,
            planner,
            breeds,
            census,
            groups,
            sites,
            reach,
            traffic: Traffic::default(),
            duties: Duties::default(),
            tastes: Tastes::default(),
            beds: Beds::default(),
            finder: Finder::default(),
            lookout,
            clock: 0.0,
        })
    }

    /// A world position in cells, if it is on the map.
    pub(crate) fn on_map(&self, position: [f32; 2]) -> Result<[f32; 2], HordeError> {
        let point = self.grid.to_cells(position);
        if self.has_point(point) { Ok(point) } else { Err(HordeError::OffMap(position)) }
    }

    pub(crate) fn has_point(&self, point: [f32; 2]) -> bool {
        point.iter().all(|at| at.is_finite()) && self.grid.index(Cell::containing(point)).is_some()
    }

    /// Counts one more unit, at this point, in the class of this profile and goal.
    pub(crate) fn join_class(
        &mut self,
        profile: ProfileId,
        goal: Goal,
        point: [f32; 2],
    ) -> Result<ClassId, HordeError> {
        let profile = *self.breeds[profile].attacker.profile();
        let mut class = self.planner.add_class(&self.grid, profile, goal);
        if class == Err(PlanError::TooManyClasses)
            && let Some(empty) = self.census.empty_class()
        {
            self.planner.remove_class(empty)?;
            class = self.planner.add_class(&self.grid, profile, goal);
        }
        self.census.join(class?, goal);
        self.census.expect(&self.planner, &self.grid, class?, point);
        Ok(class?)
    }

    /// Whether the unit follows the fields of its class.
    #[inline]
    pub(crate) fn plans(&self, mind: &Mind, record: &Record) -> bool {
        !mind.commanded && self.duties.of(record).is_none_or(|duty| duty.plans)
    }

    /// The unit's own, or else its kind's.
    #[inline]
    pub(crate) fn stance(&self, mind: &Mind, record: &Record) -> Stance {
        let own = (!self.tastes.stances.is_empty()).then(|| self.tastes.stances.get(&record.id));
        own.flatten().copied().unwrap_or(self.breeds[mind.profile].behaviour.stance)
    }

    /// Whether a unit, a structure or a quarry is there, and not dead.
    pub(crate) fn is_standing(&self, units: &Units, target: Target) -> bool {
        match target {
            Target::Unit(id) => units.row(id).is_ok_and(|row| units.records[row].is_alive()),
            _ => self.has(target),
        }
    }

    /// Whether it takes a step for an enemy or a friend of its own choosing.
    #[inline]
    pub(crate) fn may_stir(&self, mind: &Mind, record: &Record) -> bool {
        self.stance(mind, record) != Stance::HoldGround
            && self.duties.of(record).is_none_or(|it| it.task != Task::Hold)
    }

    /// See [`Finder::near`].
    pub(crate) fn near(
        &self,
        units: &Units,
        point: [f32; 2],
        cells: f32,
        filter: Filter,
        visit: impl FnMut(usize),
    ) {
        // No wider than any map, so that sums and blocks stay in range.
        let cells = cells.min(1e6);
        self.finder.near((units, &self.breeds, &self.beds), point, cells, filter, visit);
    }

    /// What is left of a unit's plan from this point, as the cells that it would walk in that time.
    #[inline]
    pub(crate) fn cells_to_goal(&self, mind: &Mind, point: [f32; 2]) -> Option<f32> {
        let seconds = self.planner.cost_seconds(&self.grid, &mind.walker(point))?;
        Some(seconds * self.breeds[mind.profile].attacker.speed())
    }
}
