//! The limit on how many kinds of unit may be on the map at once.

use breachwork_agents::{HordeError, PlanError, Planner};

use super::{Siege, Stage};
use crate::phrases::seconds;
use crate::scenario::Scenario;
use crate::{Error, Result};

const WHAT_IS_A_CLASS: &str = "a class is the units that share a goal and every profile value that \
    affects a plan, such as speed, radius and dps; let more groups share them";

/// A wave or a guard post that has units and comes in time: its place among them all, and that time.
type Due = (usize, f64);

fn groups(scenario: &Scenario) -> Vec<Due> {
    let waves = scenario.waves.iter().map(|it| (it.time, it.count));
    let guards = scenario.guards.iter().map(|it| (0.0, it.count));
    let all = waves.chain(guards).enumerate();
    let mut groups: Vec<Due> = all
        .filter(|&(_, (time, count))| count > 0 && time < scenario.time_limit)
        .map(|(group, (time, _))| (group, time))
        .collect();
    groups.sort_by(|one, other| one.1.total_cmp(&other.1));
    groups
}

/// The first of these groups with which there are too many classes, if all before it are alive.
fn first_too_many(scenario: &Scenario, stage: &Stage, groups: &[Due]) -> Option<Due> {
    let mut classes = Vec::new();
    groups.iter().copied().find(|&(group, _)| {
        let (profile, goal) = match scenario.waves.get(group) {
            Some(wave) => (wave.profile, wave.goal),
            None => (scenario.guards[group - scenario.waves.len()].profile, None),
        };
        let values = stage.horde.profile(stage.profiles[profile]).map(|(values, _)| values);
        let class = (values, stage.goal(goal));
        if !classes.contains(&class) {
            classes.push(class);
        }
        classes.len() > Planner::MAX_CLASSES
    })
}

/// Refuses groups that are due together and are too many classes by themselves.
pub(super) fn check(scenario: &Scenario, stage: &Stage) -> Result<()> {
    let groups = groups(scenario);
    let mut together = groups.chunk_by(|one, other| one.1 == other.1);
    match together.find_map(|groups| first_too_many(scenario, stage, groups)) {
        Some((group, time)) => Err(blame(scenario, group, too_many(time))),
        None => Ok(()),
    }
}

/// Refuses a scenario that must pass the limit, and warns of one that may: whether earlier groups are
/// still alive when another comes, only the run can tell.
pub(crate) fn warning(scenario: &Scenario) -> Result<Option<String>> {
    let groups = groups(scenario);
    if groups.len() <= Planner::MAX_CLASSES {
        return Ok(None);
    }
    let stage = Stage::new(scenario)?;
    check(scenario, &stage)?;
    Ok(first_too_many(scenario, &stage, &groups).map(|(group, time)| {
        let ((list, index), time, limit) = (place(scenario, group), seconds(time), Planner::MAX_CLASSES);
        format!(
            "{list}.{index}: at {time} this passes the limit of {limit} classes on the map at once, \
             and stops the run, unless all the units of an earlier class are gone by then; {WHAT_IS_A_CLASS}"
        )
    }))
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
        .help(WHAT_IS_A_CLASS)
}

fn place(scenario: &Scenario, group: usize) -> (&'static str, usize) {
    group.checked_sub(scenario.waves.len()).map_or(("waves", group), |post| ("guards", post))
}

fn blame(scenario: &Scenario, group: usize, error: Error) -> Error {
    let (list, index) = place(scenario, group);
    error.under(index).under(list).in_file(&scenario.path)
}
