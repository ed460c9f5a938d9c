//! All that a unit may read in a step, apart from its own row. A shared pass holds it by `&`.

mod aim;
pub(crate) mod breeds;
pub(crate) mod census;
pub(crate) mod groups;
pub(crate) mod lookout;
pub(crate) mod plain_view;
pub(crate) mod reach;
pub(crate) mod room;
pub(crate) mod sites;
pub(crate) mod traffic;
mod way_to;

use breachwork_nav::{Cell, Grid};
use breachwork_planner::Planner;

use self::breeds::Breeds;
use self::census::Census;
use self::groups::Groups;
use self::lookout::Lookout;
use self::reach::Reach;
use self::sites::Sites;
use self::traffic::Traffic;
use crate::contract::config::Config;
use crate::contract::error::HordeError;
use crate::units::state::Mind;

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

    /// What is left of a unit's plan from this point, as the cells that it would walk in that time.
    #[inline]
    pub(crate) fn cells_to_goal(&self, mind: &Mind, point: [f32; 2]) -> Option<f32> {
        let seconds = self.planner.cost_seconds(&self.grid, &mind.walker(point))?;
        Some(seconds * self.breeds[mind.profile].attacker.speed())
    }
}
