//! Reading the answer to a question.

use breachwork_agents as rust;

use crate::api::vocabulary::{Bounds, Cell, LinkId, StructureId, Target, mirror};
use crate::boundary::{Code, Failure, Flag, Named, Result, Status};

/// The answer to the last question that it was given to, and working memory for the next. Each
/// thread that asks needs its own.
#[derive(Default)]
pub(crate) struct Answer {
    pub(in crate::api) scratch: rust::Scratch,
    plans: Vec<(Role, rust::Plan)>,
    setbacks: Vec<rust::Setback>,
    rule: Option<rust::Rule>,
    text: String,
}

impl Answer {
    pub(in crate::api) fn set(
        &mut self,
        plans: impl IntoIterator<Item = (Role, Option<rust::Plan>)>,
    ) {
        self.plans = plans.into_iter().filter_map(|(role, plan)| Some((role, plan?))).collect();
        (self.setbacks, self.rule, self.text) = Default::default();
    }

    pub(in crate::api) fn explain(&mut self, text: String, explanation: Option<rust::Explanation>) {
        self.set([]);
        self.text = text;
        if let Some(it) = explanation {
            self.plans.extend(it.plan.map(|plan| (Role::Chosen, plan)));
            self.plans.extend(it.rivals.into_iter().map(|plan| (Role::Rival, plan)));
            (self.setbacks, self.rule) = (it.setbacks, Some(it.rule));
        }
    }

    fn plan(&self, index: u32) -> Result<&rust::Plan> {
        let message =
            || format!("there is no plan {index}, as the answer has {}", self.plans.len());
        let found = self.plans.get(index as usize);
        Ok(&found.ok_or_else(|| Failure::new(Status::BadValue, message()))?.1)
    }
}

/// An empty answer.
pub(crate) fn answer_create() -> Result<Answer> {
    Ok(Answer::default())
}

/// It in a designer's words, after [`why`] or [`explain`]. Otherwise it is empty.
pub(crate) fn answer_text(answer: &Answer) -> Result<&str> {
    Ok(&answer.text)
}

/// What decided between a plan and its rivals.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// Nothing was explained.
    None = 0,
    /// There is no plan.
    NoWay = 1,
    /// There is no rival.
    OnlyWay = 2,
    /// No rival is quicker.
    Quickest = 3,
    /// A rival is quicker, but the profile weighs breaking at other than its true time.
    Reluctance = 4,
    /// A rival is quicker on an empty map, but has longer queues.
    Queue = 5,
    /// A rival is quicker, but runs under more fire from towers.
    Caution = 6,
    /// A rival is quicker, but the player has caused delays here by building.
    Grudge = 7,
    /// A rival is quicker, but is left to another part of the wave.
    Spread = 8,
    /// A rival is quicker, but ends at a lesser prize.
    Raid = 9,
    /// A rival is quicker, but not by enough to change plans for.
    Hysteresis = 10,
    /// A rival would be quicker, but is repaired, rebuilt or shut.
    Setback = 11,
    /// A rival is quicker, but the unit is at this structure already.
    AtHand = 12,
}

mirror!(Rule of Rule:
    NoWay, OnlyWay, Quickest, Reluctance, Queue, Caution, Grudge, Spread, Raid, Hysteresis, Setback,
    AtHand);

/// What decided, after [`why`] or [`explain`].
pub(crate) fn answer_rule(answer: &Answer) -> Result<Code<Rule>> {
    Ok(Rule::of(answer.rule))
}

/// What a plan is to the question.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum Role {
    /// The one that is taken.
    Chosen = 0,
    /// One that it beat.
    Rival = 1,
    /// The one before a previewed structure is built.
    Before = 2,
    /// The one after.
    After = 3,
}

/// A way to a prize.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub size: u32,
    /// What it is to the question.
    pub role: Code<Role>,
    /// The seconds until the prize is in reach.
    pub eta: f32,
    /// The seconds that queues, towers and the like weigh against it besides.
    pub toll_seconds: f32,
    /// Whether it breaks nothing.
    pub is_open: Flag,
    /// What it ends with striking, or 0 if its goal is a cell.
    pub prize: Target,
}

/// Its plans, with the chosen one first.
pub(crate) fn answer_plans(answer: &Answer) -> Result<impl ExactSizeIterator<Item = Plan>> {
    Ok(answer.plans.iter().map(|(role, it)| Plan {
        size: 0,
        role: (*role).into(),
        eta: it.eta,
        toll_seconds: it.toll_seconds,
        is_open: it.is_open().into(),
        prize: Named::or_none(match it.prize {
            rust::Prize::Structure(id) => Some(id.into()),
            rust::Prize::Quarry(id) => Some(id.into()),
            _ => None,
        }),
    }))
}

/// Every cell that a unit stands on in the plan with this index, from the first to the last.
pub(crate) fn answer_cells(
    answer: &Answer,
    plan: u32,
) -> Result<impl ExactSizeIterator<Item = Cell>> {
    Ok(answer.plan(plan)?.cells.iter().map(|&cell| cell.into()))
}

/// What a leg is spent on.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum ActionKind {
    /// Walking, or flying.
    Walk = 0,
    /// Breaking the structure.
    Break = 1,
    /// Waiting for the player to lift an unbreakable block.
    Wait = 2,
    /// Going over the link.
    Link = 3,
}

mirror!(ActionKind of Action: Walk, Break, Wait, Link);

/// One walk, link or break of a plan. The fields that its action does not use are 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Leg {
    pub size: u32,
    /// What it is spent on.
    pub action: Code<ActionKind>,
    /// Where a walk or a link ends, or the cell that a break strikes.
    pub cell: Cell,
    /// Its time.
    pub seconds: f32,
    /// How many are counted on to strike.
    pub crew: u32,
    /// How many fit.
    pub capacity: u32,
    /// What is broken.
    pub structure: StructureId,
    /// What is gone over.
    pub link: LinkId,
}

/// The legs of the plan with this index.
pub(crate) fn answer_legs(
    answer: &Answer,
    plan: u32,
) -> Result<impl ExactSizeIterator<Item = Leg>> {
    Ok(answer.plan(plan)?.legs.iter().map(|it| {
        let (action, cell) = (ActionKind::of(it.action), it.cell.into());
        let bare = Leg { action, cell, seconds: it.seconds, ..Leg::default() };
        match it.action {
            rust::Action::Break { structure, crew, capacity, .. } => {
                Leg { structure: structure.into(), crew, capacity, ..bare }
            }
            rust::Action::Link(link) => Leg { link: link.into(), ..bare },
            _ => bare,
        }
    }))
}

/// What has been learnt of a place.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum Cause {
    /// Health comes back, or blows do less than they should.
    Repaired = 0,
    /// It is put up again soon after it falls.
    Rebuilt = 1,
    /// Several structures near it have been repaired or rebuilt.
    Neighbours = 2,
    /// It is shut before units get there.
    Shut = 3,
    /// Ways near it have been shut, so breaking it counts for less.
    Juggled = 4,
    /// A quarry has slipped through near it, so breaking it counts for less.
    Eluded = 5,
}

mirror!(Cause of Cause: Repaired, Rebuilt, Neighbours, Shut, Juggled, Eluded);

/// Something that weighs on a plan or its rivals. The fields that its cause does not use are 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Setback {
    pub size: u32,
    /// What happens there.
    pub cause: Code<Cause>,
    /// Where.
    pub place: Bounds,
    /// What it adds to a way through the place. It is negative where it makes a break cheaper.
    pub seconds: f32,
    /// How often it was rebuilt or shut.
    pub times: u32,
    /// The health that comes back each second.
    pub regain: f32,
    /// What the crew deals against that.
    pub dps: f32,
    /// The structure that it bears on, or 0.
    pub structure: StructureId,
}

/// What has been learnt of the places on its plans, the weightiest first.
pub(crate) fn answer_setbacks(answer: &Answer) -> Result<impl ExactSizeIterator<Item = Setback>> {
    Ok(answer.setbacks.iter().map(|it| {
        let bare = Setback {
            cause: Cause::of(it.cause),
            place: it.place.into(),
            seconds: it.seconds,
            structure: Named::or_none(it.structure),
            ..Setback::default()
        };
        match it.cause {
            rust::Cause::Repaired { regain, dps, .. } => Setback { regain, dps, ..bare },
            rust::Cause::Rebuilt { times, .. } | rust::Cause::Shut { times, .. } => {
                Setback { times, ..bare }
            }
            _ => bare,
        }
    }))
}
