//! Units coming and going, and what the host does to their bodies.

use breachwork_planner::{ClassId, Goal, OutOfRange, PlanError};
use breachwork_tactics::Body;

use crate::contract::error::{self, HordeError};
use crate::contract::ids::{ProfileId, UnitId};
use crate::contract::order::Order;
use crate::horde::Horde;
use crate::units::errand::Errand;
use crate::units::signals::Signals;
use crate::units::watch::Watch;
use crate::upkeep::edits::LEAST_HEALTH;
use crate::upkeep::posts;

/// The most that a buff may multiply by.
pub(crate) const MOST_BUFF: f32 = 1000.0;

impl Horde {
    /// How many units there can be at once.
    pub const MAX_UNITS: usize = error::MAX_UNITS;

    /// Adds a unit that goes for any core. One spawned in a wall goes to the nearest open ground.
    pub fn spawn(
        &mut self,
        profile: ProfileId,
        position: impl Into<[f32; 2]>,
    ) -> Result<UnitId, HordeError> {
        self.spawn_with_goal(profile, position, Goal::AnyCore)
    }

    /// Adds a unit that goes for this goal.
    pub fn spawn_with_goal(
        &mut self,
        profile: ProfileId,
        position: impl Into<[f32; 2]>,
        goal: Goal,
    ) -> Result<UnitId, HordeError> {
        let position = position.into();
        self.enrol(profile, goal, |horde| horde.place_for(profile, position))
    }

    /// Adds a unit at the point, in cells, that `place` picks for its body.
    pub(crate) fn enrol(
        &mut self,
        profile: ProfileId,
        goal: Goal,
        place: impl FnOnce(&Self) -> Result<[f32; 2], HordeError>,
    ) -> Result<UnitId, HordeError> {
        let breed = self.world.breeds.get(profile).ok_or(HordeError::UnknownProfile)?;
        let behaviour = breed.behaviour;
        if self.units.len() == Self::MAX_UNITS {
            return Err(HordeError::TooManyUnits);
        }
        let mut body = Body::new([0.0; 2], 0.0, 0.0);
        breed.shape(&mut body, 1.0);
        body.position = place(self)?;
        let class = self.join_class(profile, goal, body.position)?;
        self.world.breeds[profile].living += 1;
        let id = self.units.push(body, profile, class, behaviour.health.max(LEAST_HEALTH));
        self.units.at(self.units.awake() - 1).give(Order::AttackMove(goal));
        self.world.finder.note(id);
        Ok(id)
    }

    /// Counts a unit in a class of its own, for which a class that is kept for tasks makes room.
    pub(super) fn join_class(
        &mut self,
        profile: ProfileId,
        goal: Goal,
        point: [f32; 2],
    ) -> Result<ClassId, HordeError> {
        match self.world.join_class(profile, goal, point) {
            Err(full)
                if full == PlanError::TooManyClasses.into() && self.staff().free_a_class() =>
            {
                self.world.join_class(profile, goal, point)
            }
            joined => joined,
        }
    }

    /// Takes a unit off the map at once. Its place in any crew is free at once too.
    pub fn despawn(&mut self, unit: UnitId) -> Result<(), HordeError> {
        let row = self.units.row(unit)?;
        posts::remove(&mut self.world, &mut self.units, row, &mut self.routes);
        Ok(())
    }

    /// Says where a unit really is: after the host's physics has moved it, or a teleport. A position
    /// in a wall becomes the nearest open ground.
    ///
    /// A unit on a link is put down there, unless the host moves the bodies: then it stays on the link.
    #[doc(alias("teleport", "warp"))]
    pub fn set_position(
        &mut self,
        unit: UnitId,
        position: impl Into<[f32; 2]>,
    ) -> Result<(), HordeError> {
        let row = self.units.row(unit)?;
        if self.units.minds[row].is_on_link {
            return self.move_on_link(unit, row, position.into());
        }
        let point = self.place_for(self.units.minds[row].profile, position.into())?;
        self.displace(row, point);
        Ok(())
    }

    /// Knocks a unit back by this much, in world units. Walls stop it, and on a link nothing happens.
    pub fn knock_back(&mut self, unit: UnitId, by: impl Into<[f32; 2]>) -> Result<(), HordeError> {
        let row = self.units.row(unit)?;
        let Body { position: from, radius, flying, .. } = self.units.bodies[row];
        let (by, size) = (by.into(), [self.world.grid.width(), self.world.grid.height()]);
        let mut to = from;
        for axis in 0..2 {
            let cells = OutOfRange::check("a knockback", by[axis], f32::MIN..=f32::MAX)?
                / self.world.grid.cell_size();
            let inset = radius.min(0.5);
            to[axis] = (from[axis] + cells).clamp(inset, size[axis] as f32 - inset);
        }
        if !self.units.minds[row].is_on_link {
            let hull = self.world.breeds[self.units.minds[row].profile].hull();
            self.displace(row, if flying { to } else { hull.slide(&self.world.grid, from, to) });
        }
        Ok(())
    }

    /// Slows or hastens a unit: it walks at this multiple of its profile's speed, and at 0 not at
    /// all. Its plans are still those of its class.
    #[doc(alias("slow", "stun"))]
    pub fn set_haste(&mut self, unit: UnitId, multiple: f32) -> Result<(), HordeError> {
        let row = self.units.row(unit)?;
        let speed = self.world.breeds[self.units.minds[row].profile].attacker.speed();
        self.units.bodies[row].speed =
            speed * OutOfRange::check("haste", multiple, 0.0..=MOST_BUFF)?;
        Ok(())
    }

    /// Weakens or strengthens a unit: its strikes are worth this multiple of its profile's, and
    /// its crew counts it for as much. At 0 it lands no strike, and is no part of a crew.
    #[doc(alias("buff", "debuff"))]
    pub fn set_power(&mut self, unit: UnitId, multiple: f32) -> Result<(), HordeError> {
        let row = self.units.row(unit)?;
        let power = OutOfRange::check("power", multiple, 0.0..=MOST_BUFF)?;
        posts::set_power(&mut self.world, &mut self.units, row, power);
        Ok(())
    }

    /// Attaches a number of the host's own to a unit.
    pub fn set_tag(&mut self, unit: UnitId, tag: u64) -> Result<(), HordeError> {
        let row = self.units.row(unit)?;
        self.units.records[row].tag = tag;
        Ok(())
    }

    fn place_for(&self, profile: ProfileId, position: [f32; 2]) -> Result<[f32; 2], HordeError> {
        let (point, breed) = (self.world.on_map(position)?, &self.world.breeds[profile]);
        if breed.attacker.profile().flying {
            return Ok(point);
        }
        breed.hull().nearest_open_ground(&self.world.grid, point).ok_or(HordeError::NoOpenGround)
    }

    fn displace(&mut self, row: usize, point: [f32; 2]) {
        if self.units.bodies[row].position != point {
            self.units.disturb(row);
            self.world.finder.note(self.units.records[row].id);
        }
        let (mut unit, mut errand) = self.units.with_errand(row);
        let from = std::mem::replace(&mut unit.body.position, point);
        // The host's physics moves a unit less than this in a step, and that must restart nothing.
        let stride = 1.0 + unit.body.speed * self.motion.last_step_seconds();
        if glam::Vec2::from(from).distance(point.into()) > stride {
            *unit.watch = Watch::at(point);
            *unit.signals |= Signals::RETHINK;
            self.world.duties.of_mut(unit.record).into_iter().for_each(|duty| duty.post = point);
            if let Some(Errand { journey, .. }) = &mut errand {
                (journey.snag, journey.aside) = (None, None);
                journey.place.take_if(|_| unit.mind.order.is_rest());
            }
            unit.forget_route(errand);
        }
    }
}
