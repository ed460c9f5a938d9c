//! Questions, and the scratch in which they are worked out.

use breachwork_fields::CostField;
use breachwork_fields::parts::Demand;
use breachwork_nav::{Bounds, Cell, Grid, Revision, StableHasher};

use crate::base::Base;
use crate::base::prizes::{Marks, Prizes};
use crate::decide::view::survey;
use crate::live::siege_field::SiegeField;
use crate::pricing::chart::Scene;
use crate::pricing::pricer::{Help, Pricer};
use crate::pricing::prices::Prices;
use crate::pricing::siege_cost::SiegeCost;
use crate::pricing::survey::Survey;
use crate::{Attacker, Goal, OutOfRange, Plan, PlanError, Planner, Profile};

/// "How would such a unit get there from here?", with no one else on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question {
    profile: Profile,
    from: Cell,
    goal: Goal,
    crew: u32,
}

impl Question {
    /// One unit, with the top left of its square at `from`, going for any core.
    pub fn new(profile: Profile, from: impl Into<Cell>) -> Self {
        Self { profile, from: from.into(), goal: Goal::AnyCore, crew: 1 }
    }

    /// Asks about another goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Asks for a group of this many, who strike together as far as there is room. 0 is refused.
    #[must_use]
    pub fn with_crew(self, crew: u32) -> Self {
        Self { crew, ..self }
    }

    pub(crate) fn start(&self, grid: &Grid, attacker: &Attacker) -> Result<Cell, PlanError> {
        let on_map = grid.index(self.from).map(|_| attacker.mover.centre(self.from));
        on_map.and_then(|centre| attacker.footing(grid, centre)).ok_or(PlanError::NoRoom(self.from))
    }
}

/// The caller's room for working out questions, so that asking never changes the planner.
///
/// It keeps the last question's fields: another for the same profile, goal and crew, from
/// anywhere, costs only the length of its plan until something changes. It notices when
/// the planner has been rolled back, but not when only edits made directly to the grid differ:
/// start a new one then, and for another map.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    pub(crate) answer: Option<Answer>,
    way_back: Option<(Bounds, CostField)>,
}

impl Scratch {
    /// The kept answer, and a spare field of the grid's size.
    pub(crate) fn parts(&mut self, grid: &Grid) -> (&mut Option<Answer>, &mut CostField) {
        self.way_back.take_if(|(map, _)| *map != grid.bounds());
        let new = || (grid.bounds(), CostField::new(grid));
        (&mut self.answer, &mut self.way_back.get_or_insert_with(new).1)
    }
}

/// What the fields of an [`Answer`] depend on, besides health.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Subject {
    pub(crate) attacker: Attacker,
    goal: Goal,
    crew: u32,
    pub(crate) revision: Revision,
    quarry: Option<Cell>,
    map: Bounds,
    history: StableHasher,
}

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub(crate) subject: Subject,
    /// The planner's changes to health, and its clock, when the fields were built.
    wounds: StableHasher,
    clock: f64,
    marks: Marks,
    field: SiegeField,
    open: Option<CostField>,
}

impl Answer {
    pub(crate) fn new(grid: &Grid, base: &Base, subject: Subject) -> Self {
        let mut marks = Marks::default();
        base.list_marks(&subject.attacker, subject.goal, &mut marks);
        let field =
            SiegeField::default().extended(subject.scene(grid, base, &marks), Demand::Everywhere);
        Self { subject, wounds: StableHasher::default(), clock: 0.0, marks, field, open: None }
    }

    pub(crate) fn survey<'a>(&'a self, grid: &'a Grid, base: &'a Base) -> Survey<'a> {
        survey(&self.field, self.subject.scene(grid, base, &self.marks))
    }

    /// The field in which nothing may be broken.
    pub(crate) fn open_field(&mut self, grid: &Grid, base: &Base) -> &CostField {
        self.open.get_or_insert_with(|| {
            let survey = survey(&self.field, self.subject.scene(grid, base, &self.marks));
            let costs = SiegeCost { prices: &Prices::default(), ..survey.costs };
            let mut open = CostField::new(grid);
            open.rebuild(&costs, costs.goals(survey.prizes));
            open
        })
    }

    /// The squares of the best way in that field.
    pub(crate) fn open_way<'a>(
        &'a mut self,
        grid: &'a Grid,
        base: &'a Base,
        start: Cell,
    ) -> impl Iterator<Item = Cell> {
        self.open_field(grid, base);
        let costs = self.survey(grid, base).costs;
        self.open.iter().flat_map(move |open| open.layer().cells_from(costs, start))
    }
}

impl Subject {
    fn scene<'a>(&'a self, grid: &'a Grid, base: &'a Base, marks: &'a Marks) -> Scene<'a> {
        let (attacker, help) = (&self.attacker, Help::Expected(self.crew));
        let pricer =
            Pricer { grid, base, attacker, help, crews: None, lessons: None, head_starts: &[] };
        Scene { pricer, prizes: Prizes { base, attacker, marks }, queues: None }
    }
}

impl Planner {
    /// The best plan, or `None` if there is no way even by breaking.
    pub fn plan(
        &self,
        grid: &Grid,
        question: &Question,
        scratch: &mut Scratch,
    ) -> Result<Option<Plan>, PlanError> {
        let (answer, start) = self.answer(grid, question, &mut scratch.answer, 0.0)?;
        Ok(answer.survey(grid, &self.base).plan_from(start))
    }

    /// Fields for the question, and where it starts. Kept fields serve if nothing but health has
    /// changed, and they are younger than `grace_seconds`.
    pub(crate) fn answer<'a>(
        &self,
        grid: &Grid,
        question: &Question,
        kept: &'a mut Option<Answer>,
        grace_seconds: f32,
    ) -> Result<(&'a mut Answer, Cell), PlanError> {
        self.check_grid(grid)?;
        let &Question { profile, goal, crew, .. } = question;
        OutOfRange::check("crew", crew as f32, 1.0..=u32::MAX as f32)?;
        self.base.check_goal(grid, goal)?;
        let attacker = Attacker::new(grid, profile)?;
        let start = question.start(grid, &attacker)?;
        let quarry = match goal {
            Goal::Quarry(id) => self.quarry(id).map(|quarry| Cell::containing(quarry.point)),
            _ => None,
        };
        let (revision, map, history) = (grid.revision(), grid.bounds(), self.history);
        let subject = Subject { attacker, goal, crew, revision, quarry, map, history };
        let grace = 0.0..f64::from(grace_seconds);
        kept.take_if(|answer| {
            let fresh =
                answer.wounds == self.wounds || grace.contains(&(self.clock - answer.clock));
            answer.subject != subject || !fresh
        });
        let answer = kept.get_or_insert_with(|| Answer {
            wounds: self.wounds,
            clock: self.clock,
            ..Answer::new(grid, &self.base, subject)
        });
        Ok((answer, start))
    }
}
