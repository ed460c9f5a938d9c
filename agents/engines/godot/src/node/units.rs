//! Units coming and going, and what the game does to them.

use breachwork_agents::{Cell, Faction, Goal, Grid, HordeError, ProfileId, Target, UnitId};
use godot::prelude::*;

use super::Horde2D;
use crate::game::Game;
use crate::refusal::{Refusal, Result};
use crate::resources::profile::HordeProfile;
use crate::words::arguments::{Numbered, id, present, same_length};
use crate::words::{number, things};

type Profile = Option<Gd<HordeProfile>>;

#[godot_api(secondary)]
impl Horde2D {
    /// Makes a profile known, or takes in a change of it now. `spawn` and `step` do so too. Add those with
    /// ground or links of their own before play, since each new set of those costs a pass over the map.
    #[func]
    fn add_profile(&mut self, profile: Profile) -> Result {
        let Game { horde, kinds, .. } = self.game_mut()?;
        kinds.enlist(horde, &present(profile, "profile")?).map(drop)
    }

    /// Adds a unit, and returns its id. One in a wall goes to the nearest open ground. Its goal is a core, a
    /// quarry, or 0 for any core.
    #[func]
    fn spawn(
        &mut self,
        profile: Profile,
        position: Vector2,
        #[opt(default = 0)] goal: i64,
    ) -> Result<i64> {
        Ok(number(self.game_mut()?.spawn(profile, &[position], id(goal)?)?[0]))
    }

    /// Adds a unit at each position, and returns their ids.
    #[func]
    fn spawn_many(
        &mut self,
        profile: Profile,
        positions: PackedVector2Array,
        #[opt(default = 0)] goal: i64,
    ) -> Result<PackedInt64Array> {
        self.game_mut()?.spawn(profile, positions.as_slice(), id(goal)?).map(crate::words::numbers)
    }

    /// Adds a unit that waits, as after `order_wait`, and returns its id.
    #[func]
    fn spawn_waiting(&mut self, profile: Profile, position: Vector2) -> Result<i64> {
        let game = self.game_mut()?;
        let profile = game.prepare(profile, &[position])?;
        Ok(number(game.horde.spawn_waiting(profile, position.to_array())?))
    }

    /// Takes a unit off the map at once, with no signal.
    #[func]
    fn despawn(&mut self, unit: i64) -> Result {
        Ok(self.horde()?.despawn(id(unit)?)?)
    }

    /// A unit's `id`, `tag`, `position`, `velocity`, `facing`, `pace`, `health`, `order`, `goal`, `sighted`,
    /// `task`, `queued_tasks`, `stance`, `place` in its formation or null, `is_waiting`, `is_commanded`,
    /// `is_striking`, `is_making_way` and, on a link, its `passage`.
    #[func]
    fn get_unit(&self, unit: i64) -> Result<VarDictionary> {
        self.game()?.unit(unit).map(things::unit)
    }

    /// A unit's kind.
    #[func]
    fn get_profile(&self, unit: i64) -> Result<Profile> {
        let game = self.game()?;
        Ok(game.kinds.resource(game.unit(unit)?.profile()))
    }

    /// Makes a unit one of another kind. Its id, health and order stay.
    #[func]
    fn set_profile(&mut self, unit: i64, profile: Profile) -> Result {
        let game = self.game_mut()?;
        let unit = game.unit(unit)?.id();
        let profile = game.kinds.enlist(&mut game.horde, &present(profile, "profile")?)?;
        Ok(game.horde.set_profile(unit, profile)?)
    }

    /// Puts a unit on another side, and returns the kind that it now is.
    #[func]
    fn set_faction(&mut self, unit: i64, faction: i64) -> Result<Profile> {
        let Game { horde, kinds, .. } = self.game_mut()?;
        let profile = horde.set_faction(id(unit)?, Faction::numbered(faction)?)?;
        kinds.adopt(horde, &[]);
        Ok(kinds.resource(profile))
    }

    /// Says where a unit really is, as after a teleport.
    #[func]
    fn set_unit_position(&mut self, unit: i64, position: Vector2) -> Result {
        Ok(self.horde()?.set_position(id(unit)?, position.to_array())?)
    }

    /// The same for many, as after the game's physics has moved them.
    #[func]
    fn set_positions(&mut self, units: Variant, positions: PackedVector2Array) -> Result {
        let game = self.game_mut()?;
        let (units, positions) = (game.units(&units)?, positions.as_slice());
        same_length(positions.len(), units.len())?;
        check_on_map(positions, game.horde.grid())?;
        let mut moves = units.into_iter().zip(positions);
        Ok(moves.try_for_each(|(unit, to)| game.horde.set_position(unit, to.to_array()))?)
    }

    /// Knocks a unit back by this much. Walls stop it.
    #[func]
    fn knock_back(&mut self, unit: i64, by: Vector2) -> Result {
        Ok(self.horde()?.knock_back(id(unit)?, by.to_array())?)
    }

    /// Puts down a unit that is on a link.
    #[func]
    fn leave_link(&mut self, unit: i64, position: Vector2) -> Result {
        Ok(self.horde()?.leave_link(id(unit)?, position.to_array())?)
    }

    /// Has a unit walk at this multiple of its profile's speed.
    #[func]
    fn set_haste(&mut self, unit: i64, multiple: f32) -> Result {
        Ok(self.horde()?.set_haste(id(unit)?, multiple)?)
    }

    /// Has a unit strike for this multiple of its profile's damage.
    #[func]
    fn set_power(&mut self, unit: i64, multiple: f32) -> Result {
        Ok(self.horde()?.set_power(id(unit)?, multiple)?)
    }

    /// Says that a tower, a unit or a quarry has hurt a unit, which turns on it if it `hits_back`.
    #[func]
    fn report_hit(&mut self, unit: i64, by: i64) -> Result {
        Ok(self.horde()?.report_hit(id(unit)?, id::<Target>(by)?)?)
    }
}

impl Game {
    fn spawn(
        &mut self,
        profile: Profile,
        positions: &[Vector2],
        goal: Goal,
    ) -> Result<Vec<UnitId>> {
        self.check_goal(goal)?;
        let profile = self.prepare(profile, positions)?;
        let spawn = |at: &Vector2| Ok(self.horde.spawn_with_goal(profile, at.to_array(), goal)?);
        positions.iter().map(spawn).collect()
    }

    /// What could be refused halfway, or after a new profile has been added, is checked first.
    fn prepare(&mut self, profile: Profile, positions: &[Vector2]) -> Result<ProfileId> {
        check_on_map(positions, self.horde.grid())?;
        if self.horde.units().len() + positions.len() > breachwork_agents::Horde::MAX_UNITS {
            return Err(HordeError::TooManyUnits.into());
        }
        self.kinds.enlist(&mut self.horde, &present(profile, "profile")?)
    }
}

fn check_on_map(positions: &[Vector2], grid: &Grid) -> Result {
    let is_off = |&position: &[f32; 2]| {
        let point = grid.to_cells(position);
        point.iter().any(|it| !it.is_finite()) || grid.index(Cell::containing(point)).is_none()
    };
    let first = positions.iter().map(Vector2::to_array).find(is_off);
    first.map_or(Ok(()), |it| Err(Refusal::from(HordeError::OffMap(it))))
}
