//! What a class reads of the planner while it works on its fields.

use breachwork_nav::Grid;

use super::siege_field::SiegeField;
use super::snags::Snags;
use crate::base::Base;
use crate::learning::lessons::Lessons;
use crate::pricing::crews::Crews;
use crate::pricing::pricer::{Help, Pricer};
use crate::pricing::sparse::Sparse;
use crate::{Attacker, PlannerConfig};

/// All that a class reads of the planner.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) base: &'a Base,
    pub(crate) config: &'a PlannerConfig,
    pub(crate) crews: &'a Crews,
    pub(crate) queues: &'a Sparse<f32>,
    pub(crate) lessons: &'a Lessons,
    pub(crate) snags: &'a Snags,
    pub(crate) clock: f64,
}

impl<'a> Situation<'a> {
    #[inline]
    pub(crate) fn pricer(&self, attacker: &'a Attacker, help: Help) -> Pricer<'a> {
        let Self { grid, base, lessons, .. } = *self;
        let crews = self.config.teamwork.crews.then_some(self.crews);
        Pricer { grid, base, attacker, help, crews, lessons: Some(lessons), head_starts: &[] }
    }

    pub(crate) fn is_due(&self, field: &SiegeField, periods: f32) -> bool {
        self.clock - field.priced_at >= f64::from(self.config.refresh_seconds * periods)
    }
}
