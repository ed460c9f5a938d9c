//! Asking why, and what if. Each question fills an [`Answer`], and changes nothing in the horde.

use breachwork_agents as rust;

use super::answers::{Answer, Role};
use crate::api::army::orders::Order;
use crate::api::army::profiles::breed;
use crate::api::army::tasks::Task;
use crate::api::army::units::{Motive, living};
use crate::api::frame::events::Recovery;
use crate::api::vocabulary::{Cell, Goal, ProfileId, StructureId, Target, UnitId};
use crate::api::world::horde::Horde;
use crate::api::world::structures::Structure;
use crate::boundary::{Code, Flag, Named, Result};

/// Whose plan is asked for. No such unit need be on the map.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub size: u32,
    /// How many go together, and strike together as far as there is room.
    pub crew: u32,
    /// Where they stand.
    pub from: Cell,
    /// Their kind.
    pub profile: ProfileId,
    /// What they go for.
    pub goal: Goal,
}

impl Default for Question {
    fn default() -> Self {
        let (from, profile, goal) = Default::default();
        Self { size: 0, crew: 1, from, profile, goal }
    }
}

impl Question {
    fn get(&self, horde: &Horde) -> Result<rust::Question> {
        let question = rust::Question::new(*breed(horde, self.profile)?.0, self.from);
        Ok(question.with_goal(self.goal.get()?).with_crew(self.crew))
    }
}

/// One unit that goes for any core. Its profile and its cell are still to be set.
pub(crate) fn question_default() -> Result<Question> {
    Ok(Question::default())
}

/// Why a unit is doing what it does.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Reasons {
    pub size: u32,
    /// Where its order came from.
    pub motive: Code<Motive>,
    /// What it is doing.
    pub order: Order,
    /// The task that it is on, or will go back to after its fight.
    pub task: Task,
    /// What it last tried, if it is stuck.
    pub recovery: Code<Recovery>,
    /// The seconds that it has lost on chases, if it has given up chasing for that. Otherwise 0.
    pub wasted_chase_seconds: f32,
    /// The enemy that it fights of its own accord, or 0.
    pub choice_target: Target,
    /// What that enemy deals each second.
    pub choice_dps: f32,
    /// The health that it had.
    pub choice_health: f32,
    /// Whether it has just hurt the unit, or has it in range.
    pub choice_is_pressing: Flag,
    /// Whether it is of a kind that the unit prefers.
    pub choice_is_preferred: Flag,
    /// The appeal that the game has given it.
    pub choice_appeal: f32,
    /// How long killing it takes: the walk, the breach and the blows.
    pub choice_seconds: f32,
    /// What the unit breaks first to get at it, or 0.
    pub choice_through: StructureId,
    /// The friend that it is making way for, or 0.
    pub making_way_for: UnitId,
}

/// Why a unit does what it does. The answer gets its plan, the plan's rivals and all of it in words.
/// This searches the whole map.
pub(crate) fn why(horde: &Horde, unit: UnitId, answer: &mut Answer) -> Result<Reasons> {
    let it = living(horde, unit)?.why(&mut answer.scratch);
    answer.explain(it.to_string(), it.explanation);
    Ok(Reasons {
        size: 0,
        motive: Motive::of(it.motive),
        order: it.order.into(),
        task: Task::of(it.task),
        recovery: Recovery::of(it.recovery),
        wasted_chase_seconds: it.wasted_chase_seconds.unwrap_or(0.0),
        choice_target: Named::or_none(it.choice.map(|it| it.target)),
        choice_dps: it.choice.map_or(0.0, |it| it.dps),
        choice_health: it.choice.map_or(0.0, |it| it.health),
        choice_is_pressing: it.choice.is_some_and(|it| it.is_pressing).into(),
        choice_is_preferred: it.choice.is_some_and(|it| it.is_preferred).into(),
        choice_appeal: it.choice.map_or(0.0, |it| it.appeal),
        choice_seconds: it.choice.map_or(0.0, |it| it.seconds),
        choice_through: Named::or_none(it.choice.and_then(|it| it.through)),
        making_way_for: Named::or_none(it.making_way_for),
    })
}

/// Gives the answer the plan that a unit's field has from where it stands, if there is one. This
/// costs no more than the plan's length.
pub(crate) fn unit_plan(horde: &Horde, unit: UnitId, answer: &mut Answer) -> Result {
    answer.set([(Role::Chosen, living(horde, unit)?.plan())]);
    Ok(())
}

/// Gives the answer the best plan, if there is a way even by breaking.
pub(crate) fn plan(horde: &Horde, question: &Question, answer: &mut Answer) -> Result {
    let (planner, grid) = (horde.rust.planner(), horde.rust.grid());
    let plan = planner.plan(grid, &question.get(horde)?, &mut answer.scratch)?;
    answer.set([(Role::Chosen, plan)]);
    Ok(())
}

/// Gives the answer the best plan, its rivals, the rule that decided and all of it in words.
pub(crate) fn explain(horde: &Horde, question: &Question, answer: &mut Answer) -> Result {
    let (planner, grid) = (horde.rust.planner(), horde.rust.grid());
    let explanation = planner.explain(grid, &question.get(horde)?, &mut answer.scratch)?;
    answer.explain(explanation.to_string(), Some(explanation));
    Ok(())
}

/// What building a structure would change.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Preview {
    pub size: u32,
    /// Whether there is a way that breaks nothing now.
    pub open_before: Flag,
    /// Whether there will still be one.
    pub open_after: Flag,
    /// The seconds of the plan now. Infinite if there is no way even by breaking.
    pub eta_before: f32,
    /// Likewise, once it is built.
    pub eta_after: f32,
}

/// What would change if a structure were built on these cells. The answer gets the plans before and
/// after. With the same answer each time, most previews cost only the length of the plan.
pub(crate) fn preview(
    horde: &Horde,
    question: &Question,
    structure: &Structure,
    cells: &[Cell],
    answer: &mut Answer,
) -> Result<Preview> {
    let (planner, grid) = (horde.rust.planner(), horde.rust.grid());
    let it =
        planner.preview(grid, &question.get(horde)?, &structure.on(cells)?, &mut answer.scratch)?;
    let [eta_before, eta_after] =
        [&it.before, &it.after].map(|plan| plan.as_ref().map_or(f32::INFINITY, |it| it.eta));
    answer.set([(Role::Before, it.before), (Role::After, it.after)]);
    let [open_before, open_after] = [it.open_before, it.open_after].map(Flag::from);
    Ok(Preview { size: 0, open_before, open_after, eta_before, eta_after })
}
