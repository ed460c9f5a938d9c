//! Checking a planner that was read from a save.

use breachwork_nav::Grid;

use super::state::Planner;
use crate::{ClassId, PlannerConfig};

impl Planner {
    /// For `Horde::load` alone, which has checked the grid and held each number to its range: whether
    /// the parts agree with each other, and are those of a horde's planner with these classes.
    #[doc(hidden)]
    pub fn is_sound(
        &self,
        grid: &Grid,
        config: &PlannerConfig,
        mut classes: impl Iterator<Item = ClassId>,
    ) -> bool {
        self.config == *config
            && config.check().is_ok()
            && self.map == grid.bounds()
            && self.follows_units
            && self.base.is_sound(grid)
            && self.crews.is_sound(&self.base)
            && self.queues.is_sound(self.map)
            && self.snags.is_sound()
            && self.lessons.is_sound(&config.teamwork, &self.base, self.map)
            && self.classes.is_sound(grid, &config.teamwork)
            && classes.all(|id| self.classes.get(id).is_ok())
    }
}
