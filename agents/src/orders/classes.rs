//! Moving a unit between its own class and those whose plans lead to its tasks.

use breachwork_planner::{ClassId, Goal};

use super::staff::Staff;
use crate::contract::order::Order;
use crate::units::signals::Signals;
use crate::upkeep::posts;

impl Staff<'_> {
    /// Has it follow plans to this goal, if there is a class to be had for that.
    pub(super) fn plan_for(&mut self, row: usize, goal: Goal) {
        let (profile, point) = (self.units.minds[row].profile, self.units.bodies[row].position);
        match self.world.join_class(profile, goal, point) {
            Ok(class) => self.switch_class(row, class, true),
            Err(_) => self.stop_planning(row),
        }
    }

    /// Puts it back in its own class, whose plans it does not follow while it has a duty.
    pub(crate) fn stop_planning(&mut self, row: usize) {
        if let Some(class) = self.duty(row).filter(|it| it.plans).map(|it| it.former_class) {
            self.world.census.rejoin(class);
            self.switch_class(row, class, false);
        }
    }

    /// Empties one class that is kept for tasks alone, as a unit's own class comes first. Its members go on
    /// by routes until another is free. False if there is none.
    pub(crate) fn free_a_class(&mut self) -> bool {
        let Self { world, units, .. } = self;
        let (mut borrowed, mut kept) = (Vec::new(), Vec::new());
        for (mind, record) in units.minds.iter().zip(&units.records) {
            let duty = world.duties.of(record);
            kept.push(duty.map_or(mind.class, |it| it.former_class));
            borrowed.extend(duty.filter(|it| it.plans).map(|_| mind.class));
            kept.dedup();
            borrowed.dedup();
        }
        let Some(class) = borrowed.into_iter().rfind(|it| !kept.contains(it)) else { return false };
        for row in 0..self.units.len() {
            if self.units.minds[row].class == class {
                self.stop_planning(row);
            }
        }
        true
    }

    /// It must have been counted in the new class.
    fn switch_class(&mut self, row: usize, class: ClassId, plans: bool) {
        self.duty(row).into_iter().for_each(|duty| duty.plans = plans);
        let Self { world, units, .. } = self;
        let old = units.minds[row].class;
        world.census.leave(old);
        if old != class {
            // It must leave its crew as a member of the class that it joined in.
            let order = std::mem::replace(&mut units.minds[row].order, Order::Idle);
            posts::take(world, units, row);
            (units.minds[row].class, units.minds[row].order) = (class, order);
            posts::take(world, units, row);
            units.at(row).forget_course();
        }
        units.signals[row] |= Signals::RETHINK;
    }
}
