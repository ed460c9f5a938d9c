//! The limit on how many kinds of unit may be on the map at once.

use breachwork_agents::{HordeError, PlanError, Planner};

use super::{Siege, Stage};
use crate::phrases::seconds;
use crate::scenario::Scenario;
use crate::{Error, Result};

/// Refuses groups that are due together and are too many classes by themselves. Whether earlier
/// groups are still alive when another comes, only the run can tell.
pub(super) fn check(scenario: &Scenario, stage: &Stage) -> Result<()> {
    let waves = scenario.waves.iter().map(|it| (it.time, it.count, it.profile, it.goal));
    let guards = scenario.guards.iter().map(|it| (0.0, it.count, it.profile, None));
    let mut groups: Vec<_> = waves.chain(guards).enumerate().collect();
    groups.retain(|&(_, (time, count, ..))| count > 0 && time < scenario.time_limit);
    groups.sort_by(|(_, one), (_, other)| one.0.total_cmp(&other.0));
    for together in groups.chunk_by(|(_, one), (_, other)| one.0 == other.0) {
        let mut classes = Vec::new();
        for &(group, (time, _, profile, goal)) in together {
            let values = stage.horde.profile(stage.profiles[profile]).map(|(values, _)| values);
            let class = (values, stage.goal(goal));
            if !classes.contains(&class) {
                classes.push(class);
            }
            if classes.len() > Planner::MAX_CLASSES {
                return Err(blame(scenario, group, too_many(time)));
            }
        }
    }
    Ok(())
}

impl Siege<'_> {
    /// The error for a unit of this wave or guard post that the horde would not take.
    pub(super) fn turned_away(&self, group: usize, cause: HordeError) -> Error {
        let is_full = cause == HordeError::Plan(PlanError::TooManyClasses);
        blame(self.scenario, group, if is_full { too_many(self.time()) } else { cause.into() })
    }
}

fn too_many(time: f64) -> Error {
    let (time, limit) = (seconds(time), Planner::MAX_CLASSES);
    Error::new(format!("at {time} this passes the limit of {limit} classes on the map at once"))
        .help(
            "a class is the units that share a goal and every profile value that affects a plan, \
               such as speed, radius and dps; let more groups share them",
        )
}

fn blame(scenario: &Scenario, group: usize, error: Error) -> Error {
    let post = group.checked_sub(scenario.waves.len());
    let (list, index) = post.map_or(("waves", group), |post| ("guards", post));
    error.under(index).under(list).in_file(&scenario.path)
}
