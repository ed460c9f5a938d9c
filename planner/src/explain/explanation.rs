//! Why this plan, and not another.

use std::fmt;

use breachwork_fields::CostField;
use breachwork_fields::parts::Demand;
use breachwork_nav::{Cell, Grid};

use super::rivals::Openings;
use super::setback::{repair_seconds, setbacks_on};
use crate::decide::view::{View, survey};
use crate::live::class::FAR;
use crate::pricing::survey::Survey;
use crate::{
    Cause, Decision, Hysteresis, Plan, PlanError, Planner, Question, Scratch, Setback, StructureId,
    Walker,
};

/// Plans within this of each other are equally quick: fields round each step.
const TIE_SECONDS: f32 = 0.01;

/// The rule that decided between a plan and its rivals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// There is no plan.
    NoWay,
    /// There is no rival.
    OnlyWay,
    /// No rival is quicker.
    Quickest,
    /// A rival is quicker, but the profile weighs breaking at other than its true time.
    Reluctance,
    /// A rival is quicker on an empty map, but has longer queues.
    Queue,
    /// A rival is quicker, but runs under more fire from towers.
    Caution,
    /// A rival is quicker, but the player has caused delays here by building.
    Grudge,
    /// A rival is quicker, but is left to another part of the wave.
    Spread,
    /// A rival is quicker, but ends at a lesser prize.
    Raid,
    /// A rival is quicker, but not by enough to change plans for.
    Hysteresis,
    /// A rival would be quicker, but is repaired, rebuilt or shut: see [`Explanation::setbacks`].
    Setback,
    /// A rival is quicker, but the unit is at this structure already: it has joined its comrades
    /// there, or the crowd holds it up beside it.
    AtHand,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoWay => "there is no way, even by breaking",
            Self::OnlyWay => "it is the only way",
            Self::Quickest => "it is the quickest",
            Self::Reluctance => "reluctance weighs breaking at other than its true time",
            Self::Queue => "the quicker way has a longer queue",
            Self::Caution => "the quicker way runs under more fire",
            Self::Grudge => "ways here keep being shut, so breaking counts for less",
            Self::Spread => "the quicker front is left to others of the wave",
            Self::Raid => "raids come before the goal",
            Self::Hysteresis => "the quicker way does not save enough to change plans for",
            Self::Setback => "the way that looks quicker has not kept its promise",
            Self::AtHand => "it is at this structure already, and strikes what is at hand",
        })
    }
}

/// A plan, the plans that it beat, and why.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// `None` if there is no way.
    pub plan: Option<Plan>,
    /// The open way and up to three other fronts, quickest first.
    pub rivals: Vec<Plan>,
    /// What decided.
    pub rule: Rule,
    /// What has been learnt, or said by the host, of the places on the plan and its rivals. The
    /// weightiest comes first.
    pub setbacks: Vec<Setback>,
}

/// The rule, and then each setback.
impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.fmt(f)?;
        self.setbacks.iter().try_for_each(|setback| write!(f, "; {setback}"))
    }
}

impl Planner {
    /// The best plan with its rivals. It searches the whole map, so it is not for every tick.
    pub fn explain(
        &self,
        grid: &Grid,
        question: &Question,
        scratch: &mut Scratch,
    ) -> Result<Explanation, PlanError> {
        let (kept, way_back) = scratch.parts(grid);
        let (answer, start) = self.answer(grid, question, kept, 0.0)?;
        Ok(explain(answer.survey(grid, &self.base), start, None, way_back, Rule::Caution))
    }

    /// The plan that [`Planner::decide`] has this unit on, with crews, queues and grudges as they
    /// are. `None` while its class has no field yet.
    pub fn explain_walker(
        &self,
        grid: &Grid,
        walker: &Walker,
        scratch: &mut Scratch,
    ) -> Option<Explanation> {
        let on = if let Decision::Break(id) = self.decide(grid, walker) { Some(id) } else { None };
        self.explain_walker_on(grid, walker, on, scratch)
    }

    /// The same for a unit that is known to be breaking this structure, or none. For the other
    /// breachwork crates alone.
    #[doc(hidden)]
    pub fn explain_walker_on(
        &self,
        grid: &Grid,
        walker: &Walker,
        on: Option<StructureId>,
        scratch: &mut Scratch,
    ) -> Option<Explanation> {
        let view = self.view(grid, walker).filter(|view| view.is_own)?;
        let kept = on.map(|id| (id, (walker.commitment == on).then_some(self.config.hysteresis)));
        let toll_rule = if view.index > FAR {
            Rule::Spread
        } else if view.survey.costs.attacker.profile.caution > 0.0 {
            Rule::Caution
        } else {
            Rule::Queue
        };
        let (_, way_back) = scratch.parts(grid);
        Some(self.on_whole(&view, |survey| explain(survey, view.cell, kept, way_back, toll_rule)))
    }

    /// Lends a unit's field over the whole map, since rivals lead where it may not have been.
    pub(super) fn on_whole<T>(&self, view: &View, read: impl FnOnce(Survey) -> T) -> T {
        let Survey { pricer, prizes, .. } = view.survey;
        let scene = self.situation(pricer.grid).scene(pricer.attacker, prizes.marks, pricer.help);
        let whole =
            (!view.field.field.is_whole()).then(|| view.field.extended(scene, Demand::Everywhere));
        read(whole.as_ref().map_or(view.survey, |whole| survey(whole, scene)))
    }

    /// The same plan without its rivals, for no more than the cost of its length.
    pub fn plan_walker(&self, grid: &Grid, walker: &Walker) -> Option<Plan> {
        let view = self.view(grid, walker)?;
        view.survey.plan_from(view.cell)
    }
}

/// `on` is the structure that the unit is breaking, with the hysteresis that holds it there, if any.
fn explain(
    survey: Survey,
    start: Cell,
    on: Option<(StructureId, Option<Hysteresis>)>,
    way_back: &mut CostField,
    toll_rule: Rule,
) -> Explanation {
    let Some(best) = survey.plan_from(start) else {
        return Explanation {
            plan: None,
            rivals: Vec::new(),
            rule: Rule::NoWay,
            setbacks: Vec::new(),
        };
    };
    let openings = Openings::new(survey, start, way_back);
    let kept = on.filter(|&(id, _)| best.breaks().next() != Some(id)).and_then(|(id, _)| {
        let from_here = || survey.plan_after(Some(survey.pricer.base.get(id)?), best.cells.clone());
        openings.through(id).or_else(from_here)
    });
    let is_kept = kept.is_some();
    let mut rivals = openings.rivals(kept.as_ref().unwrap_or(&best));
    // The field's own way may be on the same front, and is then the rival that matters most.
    if is_kept && rivals.iter().all(|rival| rival.breaks().next() != best.breaks().next()) {
        rivals.push(best.clone());
        rivals.sort_by(|a, b| a.eta.total_cmp(&b.eta));
    }
    let plan = kept.unwrap_or(best);
    let weight = |plan: &Plan| plan.eta + plan.toll_seconds;
    let is_held =
        |rival| on.and_then(|it| it.1).is_some_and(|it| !it.favours(weight(rival), weight(&plan)));
    // An open plan has no open rival, unless a shorter way keeps being shut.
    if plan.is_open() && survey.pricer.lessons.is_some_and(|it| it.shut_ways().next().is_some()) {
        let is_shut =
            |rival: &Plan| rival.eta < plan.eta && !setbacks_on(&survey, rival).is_empty();
        rivals.extend(openings.open_way().filter(is_shut));
        rivals.sort_by(|a, b| a.eta.total_cmp(&b.eta));
    }
    let is_set_back = rivals.iter().any(|rival| would_win(&survey, rival, &plan));
    let mut broken = plan.breaks().filter_map(|id| survey.pricer.base.get(id));
    let grudged = broken.any(|standing| survey.pricer.grudge(standing) > 0.0);
    drop(broken);
    let handicap = |plan: &Plan| survey.prizes.handicap(plan.prize);
    let rule = match rivals.first() {
        None => Rule::OnlyWay,
        Some(_) if is_set_back && !is_kept && !grudged => Rule::Setback,
        Some(rival) if rival.eta + TIE_SECONDS >= plan.eta => Rule::Quickest,
        Some(rival) if is_kept && is_held(rival) => Rule::Hysteresis,
        Some(_) if is_kept => Rule::AtHand,
        Some(rival) if handicap(rival) > handicap(&plan) => Rule::Raid,
        Some(rival) if weight(rival) > weight(&plan) => toll_rule,
        Some(_) if grudged => Rule::Grudge,
        Some(_) if survey.costs.attacker.profile.reluctance != 1.0 => Rule::Reluctance,
        Some(_) => Rule::Hysteresis,
    };
    let mut setbacks: Vec<Setback> = Vec::new();
    for setback in [&plan].into_iter().chain(&rivals).flat_map(|it| setbacks_on(&survey, it)) {
        // What holds for a whole neighbourhood is said once.
        let is_local = !matches!(setback.cause, Cause::Neighbours | Cause::Juggled | Cause::Eluded);
        if !setbacks.iter().any(|it| *it == setback || !is_local && it.cause == setback.cause) {
            setbacks.push(setback);
        }
    }
    setbacks.sort_by(|a, b| b.seconds.abs().total_cmp(&a.seconds.abs()));
    Explanation { plan: Some(plan), rivals, rule, setbacks }
}

/// Whether the rival loses only for its setbacks.
fn would_win(survey: &Survey, rival: &Plan, plan: &Plan) -> bool {
    let against =
        |plan| setbacks_on(survey, plan).iter().map(|it| it.seconds.max(0.0)).sum::<f32>();
    let promised = |plan: &Plan| {
        let broken = plan.breaks().filter_map(|id| survey.pricer.base.get(id));
        plan.eta - broken.map(|standing| repair_seconds(survey, standing)).sum::<f32>()
    };
    against(rival) > against(plan) && promised(rival) + TIE_SECONDS < promised(plan)
}
