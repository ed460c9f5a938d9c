//! Which classes have units, and telling the planner where they are.

use breachwork_nav::Grid;
use breachwork_planner::{ClassId, Goal, Planner, Sighting};

use super::duties::Duties;
use super::traffic::Traffic;
use crate::contract::counters::Counters;
use crate::contract::error::HordeError;
use crate::contract::order::Order;
use crate::units::columns::Units;

/// Queues are averaged over seconds, so a count in every step would add nothing but cost.
const COUNT_SECONDS: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Members {
    class: ClassId,
    goal: Goal,
    units: u32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Census {
    /// By class index.
    classes: Vec<Option<Members>>,
    /// Whether a unit has appeared that the planner's last count will not serve.
    urgent: bool,
    since_seconds: f32,
}

impl Census {
    pub(crate) fn join(&mut self, class: ClassId, goal: Goal) {
        self.classes.resize(self.classes.len().max(class.index() + 1), None);
        let entry = &mut self.classes[class.index()];
        let units = entry.map_or(0, |members| members.units);
        *entry = Some(Members { class, goal, units: units + 1 });
        self.urgent |= units == 0;
    }

    /// Has the next step count the units, unless the last count will do for one that is now here.
    #[inline]
    pub(crate) fn expect(
        &mut self,
        planner: &Planner,
        grid: &Grid,
        class: ClassId,
        point: [f32; 2],
    ) {
        self.urgent = self.urgent || !planner.expects(grid, class, point);
    }

    /// Counts one more in a class that has some.
    pub(crate) fn rejoin(&mut self, class: ClassId) {
        self.join(class, self.goal(class));
    }

    pub(crate) fn leave(&mut self, class: ClassId) {
        if let Some(members) = &mut self.classes[class.index()] {
            members.units -= 1;
        }
    }

    pub(crate) fn empty_class(&self) -> Option<ClassId> {
        self.classes
            .iter()
            .flatten()
            .find(|members| members.units == 0)
            .map(|members| members.class)
    }

    /// Takes out a class that is empty for good, as its quarry, its core or its task has gone.
    fn take_spent(&mut self, planner: &Planner) -> Option<ClassId> {
        let is_spent = |members: &mut Members| {
            members.units == 0
                && match members.goal {
                    Goal::Core(id) => planner.structure(id).is_none(),
                    Goal::Quarry(id) => planner.quarry(id).is_none(),
                    Goal::AnyCore => false,
                    _ => true,
                }
        };
        Some(self.classes.iter_mut().find_map(|entry| entry.take_if(is_spent))?.class)
    }

    #[inline]
    pub(crate) fn goal(&self, class: ClassId) -> Goal {
        self.classes[class.index()].map_or(Goal::AnyCore, |members| members.goal)
    }

    /// Tells the planner where the units are and how held up, if a count is due.
    pub(crate) fn count(
        &mut self,
        planner: &mut Planner,
        grid: &Grid,
        (traffic, duties): (&Traffic, &Duties),
        units: &Units,
        dt: f32,
        counters: &mut Counters,
    ) -> Result<(), HordeError> {
        // One in a step: to free the fields of fifty at once would be felt.
        if let Some(class) = self.take_spent(planner) {
            planner.remove_class(class)?;
        }
        self.since_seconds += dt;
        if self.since_seconds < COUNT_SECONDS && !self.urgent {
            return Ok(());
        }
        self.urgent = false;
        let seconds = std::mem::take(&mut self.since_seconds);
        counters.units_counted += units.awake() as u64;
        let planning = units.minds[..units.awake()].iter().zip(&units.bodies).zip(&units.records);
        let planning = planning.filter(|((mind, _), record)| {
            !mind.commanded && duties.of(record).is_none_or(|it| it.plans)
        });
        let sightings = planning.map(|((mind, body), record)| {
            // A unit that breaks what its plan calls for loses no time. Any other that stands and
            // strikes counts as wholly delayed, because those behind must wait for it.
            let in_the_way =
                body.planted && (mind.idling || matches!(mind.order, Order::Attack(_)));
            // A unit on a link needs a way from the far end.
            let transit = mind.is_on_link.then(|| traffic.of(record.id)).flatten();
            Sighting::new(mind.class, transit.map_or(body.position, |it| it.to))
                .with_stunned(record.power == 0.0)
                .with_delay(if in_the_way {
                    1.0
                } else if mind.is_on_link {
                    0.0
                } else {
                    1.0 - body.pace
                })
        });
        Ok(planner.observe(grid, seconds, sightings)?)
    }
}

#[cfg(feature = "serde")]
impl Census {
    pub(crate) fn classes(&self) -> impl Iterator<Item = ClassId> {
        self.classes.iter().flatten().map(|members| members.class)
    }

    /// Whether each class has room to be left by all that are in it.
    pub(crate) fn is_sound(&self, mut joined: impl Iterator<Item = ClassId>) -> bool {
        let mut left = self.classes.clone();
        let mut leave = |class: ClassId| {
            let members = left.get_mut(class.index())?.as_mut().filter(|it| it.class == class)?;
            members.units.checked_sub(1).map(|units| members.units = units)
        };
        let is_at =
            |index: usize, it: &Option<Members>| it.is_none_or(|it| it.class.index() == index);
        self.classes.iter().enumerate().all(|(index, it)| is_at(index, it))
            && joined.all(|class| leave(class).is_some())
    }
}
