//! Classes: the units that share a profile and a goal, and so one set of fields.

use breachwork_fields::FieldCounters;
use breachwork_nav::{Cell, Grid, Revision, StepMap};

use super::census::Census;
use super::siege_field::SiegeField;
use super::suspicion::Suspicion;
use crate::base::goal::Mark;
use crate::limits::MAX_CLASSES;
use crate::pricing::pricer::Help;
use crate::{Attacker, Goal, PlanError, Teamwork};

/// The field of a unit that counts only on those who are at a wall already.
pub(crate) const SOLO: usize = 0;
/// The field of a unit that counts on its neighbours too. The fields after it are flanks, which
/// spread a wave out: each keeps away from where the fields before it get in.
pub(crate) const CROWD: usize = 1;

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
    pub(crate) marks: Vec<Mark>,
    /// `None` for flyers, and until the class first has a unit.
    pub(crate) steps: Option<StepMap>,
    /// By [`SOLO`], [`CROWD`] and flank; made when first needed.
    pub(crate) fields: Vec<SiegeField>,
    /// Where the plans of the main field and of each flank but the last get in.
    pub(crate) taken_fronts: Vec<Cell>,
    pub(crate) suspicions: Vec<Suspicion>,
    /// The edit up to which its fields have been told of changes.
    pub(crate) revision: Revision,
    /// The work done on fields that it has dropped.
    past_work: FieldCounters,
}

impl Class {
    pub(crate) fn drop_fields(&mut self) {
        self.past_work = self.counters();
        self.fields.clear();
        self.taken_fronts.clear();
        self.suspicions.clear();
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

    /// Whether any unit might read this field.
    pub(crate) fn needs(&self, field: usize, teamwork: &Teamwork) -> bool {
        match field {
            SOLO => self.census.living > 0,
            CROWD => {
                teamwork.crews
                    && self.census.living >= teamwork.crowd_size
                    && !self.attacker.profile.flying
            }
            flank => self.census.living > 1 && flank - CROWD <= self.taken_fronts.len(),
        }
    }

    pub(crate) fn help(&self, field: usize, teamwork: &Teamwork) -> Help {
        match field {
            _ if !teamwork.crews => Help::Expected(1),
            SOLO => Help::Present(self.census.able()),
            _ => Help::Expected(self.census.able()),
        }
    }

    /// The field that a unit reads at this point of the map, if any is ready.
    #[inline]
    pub(crate) fn field_for(
        &self,
        grid: &Grid,
        cell: Cell,
        lane: u32,
        teamwork: &Teamwork,
    ) -> Option<usize> {
        let ready = |field: usize| self.fields.get(field).is_some_and(|it| it.ready);
        if teamwork.spread > 1 {
            let flank = CROWD + (lane % teamwork.spread) as usize;
            if flank > CROWD && ready(flank) {
                return Some(flank);
            }
        }
        if ready(CROWD) && self.census.near(grid, cell) >= teamwork.crowd_size {
            return Some(CROWD);
        }
        [SOLO, CROWD].into_iter().find(|&field| ready(field))
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Classes {
    pub(crate) slots: Vec<Option<Class>>,
    issued: u32,
    /// The work done for classes that are gone.
    past_work: FieldCounters,
}

impl Classes {
    pub(crate) fn add(&mut self, attacker: Attacker, goal: Goal) -> Result<ClassId, PlanError> {
        if let Some(same) = self.iter().find(|it| it.attacker == attacker && it.goal == goal) {
            return Ok(same.id);
        }
        let index = self.slots.iter().position(Option::is_none).unwrap_or(self.slots.len());
        if index == MAX_CLASSES {
            return Err(PlanError::TooManyClasses);
        }
        let id = ClassId(self.issued.wrapping_mul(MAX_CLASSES as u32) + index as u32);
        self.issued = self.issued.wrapping_add(1);
        self.slots.resize_with(self.slots.len().max(index + 1), || None);
        self.slots[index] = Some(Class {
            id,
            attacker,
            goal,
            census: Census::default(),
            marks: Vec::new(),
            steps: None,
            fields: Vec::new(),
            taken_fronts: Vec::new(),
            suspicions: Vec::new(),
            revision: Revision::default(),
            past_work: FieldCounters::default(),
        });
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
}
