//! The host taking a unit over, and handing it back.

use crate::contract::error::HordeError;
use crate::contract::ids::UnitId;
use crate::contract::order::{Order, Target};
use crate::contract::task::Ending;
use crate::horde::Horde;
use crate::units::signals::Signals;
use crate::upkeep::posts;
use crate::world::World;

/// How long a unit that hits back remembers who hurt it.
const RESENTMENT_SECONDS: f64 = 3.0;

impl Horde {
    /// Gives a unit an order. From then on it does only as it is told, and goes idle when it is done.
    ///
    /// [`Order::AttackMove`] hands it back to its own brain, with that goal. A unit that has just
    /// died stays idle. Any [tasks](Horde::order) that it has are replaced.
    pub fn command(&mut self, unit: UnitId, order: Order) -> Result<(), HordeError> {
        self.give_order(unit, order, true)
    }

    fn give_order(&mut self, unit: UnitId, order: Order, is_alone: bool) -> Result<(), HordeError> {
        let row = self.units.row(unit)?;
        match order {
            Order::Move(position) => drop(self.world.on_map(position)?),
            _ if order.subject() == Some(unit.into()) => return Err(HordeError::OwnTarget),
            _ => order.subject().map_or(Ok(()), |target| self.health(target).map(drop))?,
        }
        if self.health(unit)? == 0.0 {
            return Ok(());
        }
        let (profile, point) = (self.units.minds[row].profile, self.units.bodies[row].position);
        let class = if let Order::AttackMove(goal) = order {
            Some(self.join_class(profile, goal, point)?)
        } else {
            None
        };
        self.staff().discharge(row, Ending::Replaced);
        let mind = self.units.minds[row];
        if let Some(class) = class {
            self.world.census.leave(mind.class);
            if class == mind.class && !mind.commanded {
                return Ok(());
            }
            // It must leave its crew as a member of the class that it joined in.
            posts::reassign(&mut self.world, &mut self.units, row, order);
            self.units.minds[row].class = class;
            self.units.records[row].has_arrived &= class == mind.class;
            self.units.signals[row] |= Signals::RETHINK;
        }
        let commanded = !matches!(order, Order::AttackMove(_));
        if order != mind.order || commanded != mind.commanded {
            let (mut unit, errand) = self.units.with_errand(row);
            unit.turn_to(order, errand.as_deref());
            (unit.mind.commanded, unit.mind.idling, unit.mind.feedback) = (commanded, false, None);
            posts::take(&mut self.world, &mut self.units, row);
            self.units.errand(row).take_on(order);
            if let (Order::Move(position), true) = (order, is_alone) {
                let World { grid, breeds, groups, .. } = &mut self.world;
                let ends = [self.units.bodies[row].position, grid.to_cells(position)];
                self.units.errand(row).journey.group =
                    groups.short_way(grid, &self.routes, &breeds[mind.profile].attacker, ends);
            }
        }
        if commanded {
            self.units.errand(row).is_leashed = false;
        }
        Ok(())
    }

    /// [`Horde::command`] for one that picks its own fights, and so chases no further than its leash.
    #[cfg(feature = "machines")]
    pub(crate) fn command_on_leash(
        &mut self,
        unit: UnitId,
        order: Order,
    ) -> Result<(), HordeError> {
        self.command(unit, order)?;
        let row = self.units.row(unit)?;
        if let Some(errand) = self.units.errands.get_mut(row) {
            errand.is_leashed = true;
        }
        Ok(())
    }

    /// Sends units to one place. They share a field, and spread out over the ground there.
    #[doc(alias("flow field", "formation", "squad"))]
    pub fn command_group(
        &mut self,
        units: &[UnitId],
        position: impl Into<[f32; 2]>,
    ) -> Result<(), HordeError> {
        let position = position.into();
        let point = self.world.on_map(position)?;
        units.iter().try_for_each(|&unit| self.units.row(unit).map(drop))?;
        for &unit in units {
            let row = self.units.row(unit)?;
            let is_news = self.units.minds[row].order != Order::Move(position);
            self.give_order(unit, Order::Move(position), units.len() == 1)?;
            if is_news && units.len() > 1 && self.health(unit)? > 0.0 {
                let attacker = &self.world.breeds[self.units.minds[row].profile].attacker;
                self.units.errand(row).journey.group =
                    Some(self.world.groups.join(&self.world.grid, attacker, point));
            }
        }
        Ok(())
    }

    /// Says that a unit has been hurt by a tower, a unit or a quarry. If its
    /// [`Behaviour`](crate::Behaviour) is to hit back, and it can get there, it does.
    #[doc(alias("aggro", "retaliate"))]
    pub fn report_hit(&mut self, unit: UnitId, by: impl Into<Target>) -> Result<(), HordeError> {
        let (row, by) = (self.units.row(unit)?, by.into());
        self.health(by)?;
        let behaviour = &self.world.breeds[self.units.minds[row].profile].behaviour;
        if behaviour.hits_back && by != unit.into() {
            let clock = self.world.clock;
            let mut assailants = self.units.errand(row).threats.assailants;
            let is_alive = |it: Target| self.health(it).is_ok_and(|health| health > 0.0);
            // With no weighing, one under fire from two sides would run to and fro between them.
            let has_room = !self.world.config.nearest_first
                || assailants.at(clock).all(|it| it == by || !is_alive(it));
            let times = [clock, clock + RESENTMENT_SECONDS];
            if has_room && assailants.add(by, times, |it| self.danger(it)) {
                self.units.signals[row] |= Signals::RETHINK;
            }
            self.units.errand(row).threats.assailants = assailants;
            self.units.disturb(row);
        }
        Ok(())
    }

    /// What an assailant deals for the health of its kind, if it lives. One that the horde knows
    /// nothing of has shown that it hurts, and comes first.
    #[inline]
    fn danger(&self, target: Target) -> Option<f32> {
        let Target::Unit(id) = target else { return self.danger_of_other(target) };
        let row = self.units.row(id).ok()?;
        let (record, breed) =
            (&self.units.records[row], &self.world.breeds[self.units.minds[row].profile]);
        record
            .is_alive()
            .then(|| breed.attacker.profile().dps * record.power / breed.behaviour.health)
    }

    fn danger_of_other(&self, target: Target) -> Option<f32> {
        let standing =
            Order::Attack(target).structure().and_then(|id| self.world.planner.structure(id));
        let known = standing.and_then(|it| Some(it.tower?.dps / it.health));
        self.health(target).is_ok_and(|health| health > 0.0).then_some(known.unwrap_or(f32::MAX))
    }
}
