//! Goals other than a core or a quarry.

use breachwork_agents as rust;

use crate::api::vocabulary::{Cell, Goal, QuarryId, StructureId, Target, mirror};
use crate::boundary::{Code, Named, Result};

/// What sort of thing plans lead to.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum GoalKind {
    /// The hostile core that a unit reaches soonest.
    AnyCore = 0,
    /// The target, which is a core.
    Core = 1,
    /// The target, which is a quarry.
    Quarry = 2,
    /// The target, which is a structure or a core, and nothing else, whoever owns it.
    Structure = 3,
    /// Standing on the cell or beside it.
    Place = 4,
    /// Being able to strike whoever stands on the cell.
    InReachOf = 5,
}

mirror!(GoalKind of Goal: AnyCore, Core, Quarry, Structure, Place, InReachOf);

/// A [`Goal`], taken apart. The fields that its kind does not use are 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Aim {
    /// What is gone for.
    pub target: Target,
    /// Where.
    pub cell: Cell,
    /// What sort it is.
    pub kind: Code<GoalKind>,
}

/// The goal that has these parts.
pub(crate) fn goal_from_aim(aim: Aim) -> Result<Goal> {
    let structure = StructureId::new(aim.target.0);
    Ok(Goal::from(match aim.kind.get()? {
        GoalKind::AnyCore => rust::Goal::AnyCore,
        GoalKind::Core => rust::Goal::Core(structure.get()?),
        GoalKind::Quarry => rust::Goal::Quarry(QuarryId::new(aim.target.0).get()?),
        GoalKind::Structure => rust::Goal::Structure(structure.get()?),
        GoalKind::Place => rust::Goal::Place(aim.cell.into()),
        GoalKind::InReachOf => rust::Goal::InReachOf(aim.cell.into()),
    }))
}

/// The parts of a goal.
pub(crate) fn aim_of_goal(goal: Goal) -> Result<Aim> {
    use rust::Goal::*;
    let goal = goal.get()?;
    let bare = Aim { kind: GoalKind::of(goal), ..Aim::default() };
    Ok(match goal {
        Core(id) | Structure(id) => Aim { target: Named::or_none(Some(id.into())), ..bare },
        Quarry(id) => Aim { target: Named::or_none(Some(id.into())), ..bare },
        Place(cell) | InReachOf(cell) => Aim { cell: cell.into(), ..bare },
        _ => bare,
    })
}
