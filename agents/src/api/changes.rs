//! Changing units where they stand. Their ids, tags, health, buffs and orders stay.

use breachwork_planner::{ClassId, Faction, Profile};

use super::roster::MOST_BUFF;
use super::unit::Unit;
use crate::contract::behaviour::Behaviour;
use crate::contract::error::HordeError;
use crate::contract::ids::{ProfileId, UnitId};
use crate::contract::order::Order;
use crate::horde::Horde;
use crate::units::signals::Signals;
use crate::upkeep::posts;
use crate::world::breeds::Breed;

/// What one unit is about to become.
struct Recast {
    row: usize,
    class: ClassId,
    point: [f32; 2],
}

impl Horde {
    /// Makes a unit one of another kind. If it then no longer fits where it stands, it goes to the
    /// nearest open ground.
    #[doc(alias("promote", "morph", "upgrade"))]
    pub fn set_profile(&mut self, unit: UnitId, profile: ProfileId) -> Result<(), HordeError> {
        let row = self.units.row(unit)?;
        self.world.breeds.get(profile).ok_or(HordeError::UnknownProfile)?;
        let old = self.units.minds[row].profile;
        if old != profile {
            let (recast, was) = (self.prepare(row, profile)?, self.world.breeds[old].clone());
            self.recast(recast, &was, profile);
        }
        Ok(())
    }

    /// Puts a unit on another side, and returns the kind that it now is: the first that differs from
    /// its old one in faction alone, which is added if there is none.
    #[doc(alias("convert", "charm", "defect"))]
    pub fn set_faction(&mut self, unit: UnitId, faction: Faction) -> Result<ProfileId, HordeError> {
        let old = self.units.minds[self.units.row(unit)?].profile;
        let Breed { attacker, behaviour, preferred, .. } = self.world.breeds[old].clone();
        if attacker.profile().faction == faction {
            return Ok(old);
        }
        let profile = attacker.profile().with_faction(faction);
        let is_twin = |it: &Breed| {
            *it.attacker.profile() == profile
                && it.behaviour == behaviour
                && it.preferred == preferred
        };
        let known = self.world.breeds.iter().position(is_twin).map(|it| ProfileId(it as u16));
        let twin = known.map_or_else(|| self.add_profile_with(profile, behaviour), Ok)?;
        self.world.breeds[twin].preferred = preferred;
        let changed = self.set_profile(unit, twin);
        if changed.is_err() && known.is_none() {
            self.world.breeds.take_back_last();
        }
        changed.map(|()| twin)
    }

    /// Gives a kind of unit other figures, for all that are on the map and all that are to come.
    ///
    /// With another [`Profile`] they are another class, and on a large map wait for its field.
    #[doc(alias("research", "rebalance"))]
    pub fn change_profile(
        &mut self,
        id: ProfileId,
        profile: Profile,
        behaviour: Behaviour,
    ) -> Result<(), HordeError> {
        let Breed { living, preferred, .. } =
            self.world.breeds.get(id).ok_or(HordeError::UnknownProfile)?.clone();
        let breed =
            Breed { living, preferred, ..Breed::new(&self.world.grid, profile, behaviour)? };
        let was = std::mem::replace(&mut self.world.breeds[id], breed);
        let mut recasts = Vec::with_capacity(living as usize);
        for row in 0..self.units.len() {
            if self.units.minds[row].profile != id {
                continue;
            }
            match self.prepare(row, id) {
                Ok(recast) => recasts.push(recast),
                Err(error) => {
                    recasts.iter().for_each(|it| self.world.census.leave(it.class));
                    self.world.breeds[id] = was;
                    return Err(error);
                }
            }
        }
        self.world.sites.forget(id);
        recasts.into_iter().for_each(|recast| self.recast(recast, &was, id));
        Ok(())
    }

    /// All that can be refused: a place for the new body, and one in its class.
    fn prepare(&mut self, row: usize, profile: ProfileId) -> Result<Recast, HordeError> {
        let mut body = self.units.bodies[row];
        self.world.breeds[profile].shape(&mut body, 1.0);
        let point = match body.flying || self.units.minds[row].is_on_link {
            true => Some(body.position),
            false => self.world.breeds[profile]
                .hull()
                .nearest_open_ground(&self.world.grid, body.position),
        };
        let point = point.ok_or(HordeError::NoOpenGround)?;
        let goal = Unit { horde: self, row }.own_goal();
        Ok(Recast { row, class: self.join_class(profile, goal, point)?, point })
    }

    fn recast(&mut self, Recast { row, class, point }: Recast, was: &Breed, profile: ProfileId) {
        self.staff().stop_planning(row);
        let Self { world, units, .. } = self;
        if let Some(duty) = world.duties.of_mut(&units.records[row]) {
            world.census.rejoin(class);
            world.census.leave(std::mem::replace(&mut duty.former_class, class));
        }
        world.finder.reset();
        // It must leave its crew and its slot as what it was when it took them.
        let order = std::mem::replace(&mut units.minds[row].order, Order::Idle);
        posts::take(world, units, row);
        let (mut unit, mut errand) = units.with_errand(row);
        world.census.leave(std::mem::replace(&mut unit.mind.class, class));
        world.breeds[std::mem::replace(&mut unit.mind.profile, profile)].living -= 1;
        world.breeds[profile].living += 1;
        let breed = &world.breeds[profile];
        breed.shape(unit.body, (unit.body.speed / was.attacker.speed()).min(MOST_BUFF));
        (unit.body.position, unit.mind.order) = (point, order);
        if let Some(errand) = &mut errand {
            if breed.attacker.mover() != was.attacker.mover()
                || unit.body.flying != was.attacker.profile().flying
            {
                errand.journey.restart();
            }
            if breed.faction() != was.faction() {
                errand.threats = Default::default();
            }
        }
        unit.forget_route(errand);
        unit.forget_course();
        *unit.signals |= Signals::RETHINK;
        posts::take(world, units, row);
        self.staff().set_out(row);
    }
}
