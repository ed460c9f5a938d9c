//! Units coming and going, and what the game does to them.

use breachwork_agents as rust;

use crate::api::vocabulary::faction as to_faction;
use crate::api::vocabulary::{Goal, ProfileId, Target, UnitId, Vec2};
use crate::api::world::horde::Horde;
use crate::boundary::{Failure, Flag, Result, Status};

/// Adds a unit that goes for any core. One spawned in a wall goes to the nearest open ground.
pub(crate) fn spawn(horde: &mut Horde, profile: ProfileId, position: Vec2) -> Result<UnitId> {
    Ok(horde.rust.spawn(profile.get()?, position)?.into())
}

/// Adds a unit that goes for this goal.
pub(crate) fn spawn_with_goal(
    horde: &mut Horde,
    profile: ProfileId,
    position: Vec2,
    goal: Goal,
) -> Result<UnitId> {
    Ok(horde.rust.spawn_with_goal(profile.get()?, position, goal.get()?)?.into())
}

/// Takes a unit off the map at once.
pub(crate) fn despawn(horde: &mut Horde, unit: UnitId) -> Result {
    Ok(horde.rust.despawn(unit.get()?)?)
}

/// Whether a unit, a structure or a quarry is still there. It is false for 0.
pub(crate) fn exists(horde: &Horde, target: Target) -> Result<Flag> {
    Ok((target.0 != 0 && horde.rust.health(target.get()?).is_ok()).into())
}

/// Records damage or repair. At 0 or less the target is gone at the start of the next step, and its
/// id holds until then.
pub(crate) fn set_health(horde: &mut Horde, target: Target, health: f32) -> Result {
    Ok(horde.rust.set_health(target.get()?, health)?)
}

/// The health that was last set. That of a quarry is infinite until it is ended.
pub(crate) fn health(horde: &Horde, target: Target) -> Result<f32> {
    Ok(horde.rust.health(target.get()?)?)
}

/// Says where a unit really is. A position in a wall becomes the nearest open ground.
pub(crate) fn set_position(horde: &mut Horde, unit: UnitId, position: Vec2) -> Result {
    Ok(horde.rust.set_position(unit.get()?, position)?)
}

/// Does [`set_position`] for many units, each with the position at its own index. One for which the
/// whole map has no open ground stays where it is.
pub(crate) fn set_positions(horde: &mut Horde, units: &[UnitId], positions: &[Vec2]) -> Result {
    if units.len() != positions.len() {
        let message = format!("{} units have {} positions", units.len(), positions.len());
        return Err(Failure::new(Status::BadValue, message));
    }
    let check = |unit: UnitId, position: Vec2| -> Result {
        let grid = horde.rust.grid();
        let cell = rust::Cell::containing(grid.to_cells(position));
        grid.index(cell).ok_or(rust::HordeError::OffMap(position.into()))?;
        Ok(horde.rust.health(unit.get()?).map(drop)?)
    };
    for (n, (&unit, &position)) in units.iter().zip(positions).enumerate() {
        check(unit, position).map_err(|it| it.at(n))?;
    }
    for (unit, &position) in units.iter().zip(positions) {
        match horde.rust.set_position(unit.get()?, position) {
            Err(rust::HordeError::NoOpenGround) => {}
            outcome => outcome?,
        }
    }
    Ok(())
}

/// Knocks a unit back by this much. Walls stop it.
pub(crate) fn knock_back(horde: &mut Horde, unit: UnitId, by: Vec2) -> Result {
    Ok(horde.rust.knock_back(unit.get()?, by)?)
}

/// Has a unit walk at this multiple of its profile's speed, from 0 to 1,000.
pub(crate) fn set_haste(horde: &mut Horde, unit: UnitId, multiple: f32) -> Result {
    Ok(horde.rust.set_haste(unit.get()?, multiple)?)
}

/// Makes a unit's strikes worth this multiple of its profile's, from 0 to 1,000.
pub(crate) fn set_power(horde: &mut Horde, unit: UnitId, multiple: f32) -> Result {
    Ok(horde.rust.set_power(unit.get()?, multiple)?)
}

/// Attaches a number of the game's own to a unit. It is part of the hash.
pub(crate) fn set_tag(horde: &mut Horde, unit: UnitId, tag: u64) -> Result {
    Ok(horde.rust.set_tag(unit.get()?, tag)?)
}

/// Makes a unit one of another kind. Its id, tag, health and orders stay.
pub(crate) fn set_profile(horde: &mut Horde, unit: UnitId, profile: ProfileId) -> Result {
    Ok(horde.rust.set_profile(unit.get()?, profile.get()?)?)
}

/// Puts a unit on another side, and gives the kind that it now is.
pub(crate) fn set_faction(horde: &mut Horde, unit: UnitId, faction: u32) -> Result<ProfileId> {
    Ok(horde.rust.set_faction(unit.get()?, to_faction(faction)?)?.into())
}

/// Says that a unit has been hurt by a tower, a unit or a quarry, so that it may hit back.
pub(crate) fn report_hit(horde: &mut Horde, unit: UnitId, by: Target) -> Result {
    Ok(horde.rust.report_hit(unit.get()?, by.get()?)?)
}
