//! Classes: the units that share a profile and a goal, and so one set of fields.

use breachwork_fields::FieldCounters;
use breachwork_nav::{Cell, Grid, Revision};

use super::census::Census;
use super::siege_field::SiegeField;
use super::suspicion::Suspicion;
use crate::base::prizes::Marks;
use crate::limits::MAX_CLASSES;
use crate::pricing::pricer::Help;
use crate::{Attacker, Goal, PlanError, Teamwork};

/// The field of a unit that counts only on those who are at a wall already.
pub(crate) const SOLO: usize = 0;
/// The field of a unit that counts on its neighbours too.
pub(crate) const CROWD: usize = 1;
/// The rough field of those in open country. It is apart so that its size never holds up the others.
/// The fields after it are flanks, which spread a wave out: each keeps away from where the main
/// field and the flanks before it get in.
pub(crate) const FAR: usize = 2;

/// Names a class. It never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ClassId(u32);

impl ClassId {
    /// A number below [`Planner::MAX_CLASSES`](crate::Planner::MAX_CLASSES) that no other class has now.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % MAX_CLASSES
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Class {
    pub(crate) id: ClassId,
    pub(crate) attacker: Attacker,
    pub(crate) goal: Goal,
    pub(crate) census: Census,
    pub(crate) marks: Marks,
    /// The base's changes of prizes, when those were listed.
    pub(crate) marks_listed: Option<u32>,
    /// By [`SOLO`], [`CROWD`], [`FAR`] and flank; made when first needed.
    pub(crate) fields: Vec<SiegeField>,
    /// A class whose ways its units walk while they wait for their own.
    pub(crate) guide: Option<ClassId>,
    /// Whether a field that had been outdated for a while has just been replaced.
    pub(crate) has_news: bool,
    /// Where the plans of the main field and of each flank but the last get in.
    pub(crate) taken_fronts: Vec<Cell>,
    pub(crate) suspicions: Vec<Suspicion>,
    /// The edit up to which its fields have been told of changes.
    pub(crate) revision: Revision,
    /// When it was last known to have a unit, if it has been given memory since it was last empty.
    pub(crate) lived_at: Option<f64>,
    /// The work done on fields that it has dropped.
    past_work: FieldCounters,
}

impl Class {
    fn new(id: ClassId, attacker: Attacker, goal: Goal) -> Self {
        Self {
            id,
            attacker,
            goal,
            census: Census::default(),
            marks: Marks::default(),
            marks_listed: None,
            fields: Vec::new(),
            guide: None,
            has_news: false,
            taken_fronts: Vec::new(),
            suspicions: Vec::new(),
            revision: Revision::default(),
            lived_at: None,
            past_work: FieldCounters::default(),
        }
    }

    /// Gives back all its memory. It must have no units.
    pub(crate) fn release(&mut self) {
        *self = Self { past_work: self.counters(), ..Self::new(self.id, self.attacker, self.goal) };
    }

    /// Gives back the memory of one field.
    pub(crate) fn replace_field(&mut self, index: usize, field: SiegeField) {
        let old = std::mem::replace(&mut self.fields[index], field);
        self.past_work = self.past_work + old.field.counters();
    }

    /// Takes every field out of use until it has been built afresh.
    pub(crate) fn retire_fields(&mut self) {
        self.fields.iter_mut().for_each(SiegeField::retire);
        self.taken_fronts.clear();
        self.suspicions.clear();
        self.census.is_news = true;
    }

    /// Has the fronts from this rank on picked afresh, as each field is next built.
    pub(crate) fn give_up_fronts(&mut self, rank: usize) {
        if rank < self.taken_fronts.len() {
            self.taken_fronts.truncate(rank);
            self.mark_stale();
        }
    }

    /// Has every field priced and built afresh at its next turn.
    pub(crate) fn mark_stale(&mut self) {
        self.fields.iter_mut().for_each(|field| field.stale = true);
    }

    fn counters(&self) -> FieldCounters {
        self.fields.iter().fold(self.past_work, |sum, it| sum + it.field.counters())
    }

    pub(crate) fn may_crowd(&self, teamwork: &Teamwork) -> bool {
        teamwork.crews && self.census.living >= teamwork.crowd_size && !self.attacker.profile.flying
    }

    /// Whether any unit might read this field.
    pub(crate) fn needs(&self, field: usize, teamwork: &Teamwork) -> bool {
        let Census { living, near, far, .. } = &self.census;
        let is_any_near = *living > 0 && (far.is_empty() || !near.is_empty());
        match field {
            SOLO => is_any_near,
            CROWD => is_any_near && self.may_crowd(teamwork),
            FAR => !far.is_empty(),
            flank => *living > 1 && flank - FAR <= self.taken_fronts.len(),
        }
    }

    #[inline]
    pub(crate) fn help(&self, field: usize, teamwork: &Teamwork) -> Help {
        match field {
            _ if !teamwork.crews => Help::Expected(1),
            SOLO => Help::Present(self.census.able()),
            FAR if !self.census.is_far_crowd => Help::Present(self.census.able()),
            _ => Help::Expected(self.census.able()),
        }
    }

    /// The exact field that is meant for a unit over this cell of the map, if any is ready.
    #[inline]
    pub(crate) fn field_for(&self, cell: Cell, lane: u32, teamwork: &Teamwork) -> Option<usize> {
        let ready = |field: usize| self.fields.get(field).is_some_and(|it| it.ready);
        if teamwork.spread > 1 {
            let flank = FAR + (lane % teamwork.spread) as usize;
            if flank > FAR && ready(flank) {
                return Some(flank);
            }
        }
        if ready(CROWD) && self.census.has_near(cell, teamwork.crowd_size) {
            return Some(CROWD);
        }
        [SOLO, CROWD].into_iter().find(|&field| ready(field))
    }

    /// The field to read on a square, if any has a way from there: the one that is `meant`, unless
    /// that has none, or the far field knows better.
    #[inline]
    pub(crate) fn reading(&self, meant: Option<usize>, square: Cell) -> Option<usize> {
        let cost = |field: usize| Some((self.fields.get(field)?.cost(square)?, field));
        let near = meant.and_then(cost).or_else(|| cost(SOLO)).or_else(|| cost(CROWD));
        match (near, cost(FAR)) {
            (Some(near), Some(far)) if far < near && !self.fields[near.1].field.proves(square) => {
                Some(FAR)
            }
            (near, far) => near.or(far).map(|(_, field)| field),
        }
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Classes {
    pub(crate) slots: Vec<Option<Class>>,
    issued: u32,
    /// The class that was last asked for, as a wave asks for one again and again.
    #[cfg_attr(feature = "serde", serde(skip))]
    latest: Option<ClassId>,
    /// The work done for classes that are gone.
    past_work: FieldCounters,
}

impl Classes {
    pub(crate) fn add(&mut self, attacker: Attacker, goal: Goal) -> Result<ClassId, PlanError> {
        let mut known = self.latest.and_then(|id| self.get(id).ok()).into_iter().chain(self.iter());
        let same = known.find(|it| it.attacker == attacker && it.goal == goal).map(|it| it.id);
        drop(known);
        if let Some(id) = same {
            return Ok(*self.latest.insert(id));
        }
        let index = self.slots.iter().position(Option::is_none).unwrap_or(self.slots.len());
        if index == MAX_CLASSES {
            return Err(PlanError::TooManyClasses);
        }
        let id = ClassId(self.issued.wrapping_mul(MAX_CLASSES as u32) + index as u32);
        self.issued = self.issued.wrapping_add(1);
        self.slots.resize_with(self.slots.len().max(index + 1), || None);
        self.slots[index] = Some(Class::new(id, attacker, goal));
        Ok(id)
    }

    pub(crate) fn remove(&mut self, id: ClassId) -> Result<(), PlanError> {
        self.past_work = self.past_work + self.get(id)?.counters();
        self.slots[id.index()] = None;
        Ok(())
    }

    pub(crate) fn counters(&self) -> FieldCounters {
        self.iter().fold(self.past_work, |sum, class| sum + class.counters())
    }

    #[inline]
    pub(crate) fn get(&self, id: ClassId) -> Result<&Class, PlanError> {
        let class = self.slots.get(id.index()).and_then(Option::as_ref);
        class.filter(|class| class.id == id).ok_or(PlanError::StaleClass)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: ClassId) -> Result<&mut Class, PlanError> {
        let class = self.slots.get_mut(id.index()).and_then(Option::as_mut);
        class.filter(|class| class.id == id).ok_or(PlanError::StaleClass)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Class> {
        self.slots.iter().flatten()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Class> {
        self.slots.iter_mut().flatten()
    }

    pub(crate) fn is_sound(&self, grid: &Grid, teamwork: &Teamwork) -> bool {
        let is_at = |index: usize, class: &Class| {
            class.id.index() == index
                && class.attacker.is_sound(grid)
                && class.census.is_sound(grid.bounds())
                && class.fields.len() <= FAR + teamwork.spread as usize
                && class.fields.iter().all(|field| field.is_sound(grid.bounds()))
        };
        self.slots.len() <= MAX_CLASSES
            && self
                .slots
                .iter()
                .enumerate()
                .all(|(index, it)| it.as_ref().is_none_or(|it| is_at(index, it)))
    }
}
