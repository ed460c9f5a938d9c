//! "If I build here, what happens?"

use breachwork_nav::{Bounds, Cell, Grid};

use super::question::Answer;
use crate::base::Base;
use crate::pricing::survey::passes;
use crate::{Plan, PlanError, Planner, Question, Scratch, Structure};

/// What building a structure would change for one [`Question`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preview {
    /// The plan now, if there is a way.
    pub before: Option<Plan>,
    /// The plan once it is built.
    pub after: Option<Plan>,
    /// Whether there is a way that breaks nothing now.
    pub open_before: bool,
    /// Whether there will still be one.
    pub open_after: bool,
}

impl Planner {
    /// What would change if the structure were built. Nothing is.
    ///
    /// A placement clear of the plan and the open way costs only their length; one that touches
    /// either costs two fields. While a siege is under way, the choice of plan may lag damage by
    /// [`refresh_seconds`](crate::PlannerConfig::refresh_seconds), as the horde's own does.
    #[doc(alias("placement check", "anti-blocking"))]
    pub fn preview(
        &self,
        grid: &Grid,
        question: &Question,
        structure: &Structure,
        scratch: &mut Scratch,
    ) -> Result<Preview, PlanError> {
        structure.check(grid)?;
        let bounds = grid.check_footprint(&structure.cells)?;
        let besieged = self.classes.iter().any(|class| class.census.living > 0);
        let grace = if besieged { self.config.refresh_seconds } else { 0.0 };
        let (answer, start) = self.answer(grid, question, &mut scratch.answer, grace)?;
        let before = answer.survey(grid, &self.base).plan_from(start);
        let open_before = answer.open_field(grid, &self.base).cost(start).is_some();
        if !matters(grid, &self.base, answer, start, structure, bounds, before.as_ref()) {
            return Ok(Preview {
                after: before.clone(),
                before,
                open_before,
                open_after: open_before,
            });
        }
        let (mut grid, mut base) = (grid.clone(), self.base.clone());
        base.add(&mut grid, structure, None)?;
        let subject = answer.subject;
        let mut built = Answer::new(&grid, &base, subject);
        let start = question.start(&grid, &subject.attacker).ok();
        let after = start.and_then(|start| built.survey(&grid, &base).plan_from(start));
        let open_after =
            start.is_some_and(|start| built.open_field(&grid, &base).cost(start).is_some());
        Ok(Preview { before, after, open_before, open_after })
    }
}

/// Building only makes ways dearer, so the best ones stay the best unless it touches them.
fn matters(
    grid: &Grid,
    base: &Base,
    answer: &mut Answer,
    start: Cell,
    structure: &Structure,
    bounds: Bounds,
    plan: Option<&Plan>,
) -> bool {
    let attacker = answer.subject.attacker;
    let (profile, width) = (attacker.profile, attacker.mover.width());
    let is_prize = profile.raids >> structure.kind.index() & 1 == 1;
    let is_feared = profile.caution > 0.0 && structure.tower.is_some();
    let survey = answer.survey(grid, base);
    let may_hide_prize = !attacker.is_melee() && survey.prizes.near(bounds).next().is_some();
    let touches = |plan: &Plan| {
        // A neighbour takes room from the crew of a structure.
        let mut broken = plan.breaks().filter_map(|id| base.get(id));
        broken.any(|standing| standing.bounds.grown(1).overlaps(bounds))
            || passes(plan.cells.iter().copied(), width, bounds)
    };
    is_prize
        || is_feared
        || may_hide_prize
        || passes([start].into_iter(), width, bounds)
        || plan.is_some_and(touches)
        || passes(answer.open_way(grid, base, start), width, bounds)
}
