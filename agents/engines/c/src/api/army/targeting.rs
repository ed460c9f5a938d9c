//! The game's say in who strikes whom.

use breachwork_agents as rust;

use crate::api::vocabulary::faction as to_faction;
use crate::api::vocabulary::owner as to_owner;
use crate::api::vocabulary::{Layers, ProfileId, StructureId, Target, UnitId, each, mirror};
use crate::api::world::horde::Horde;
use crate::boundary::{Code, Result};

/// How readily a unit starts a fight. An attack that it is told to make is carried out in any stance.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum Stance {
    /// It attacks the enemies that it sees, and chases them as far as its leash.
    Aggressive = 0,
    /// It strikes those in reach, and never takes a step for one.
    HoldGround = 1,
    /// It picks no fight. It still breaks what is in its way.
    HoldFire = 2,
}

mirror!(Stance is Stance: Aggressive, HoldGround, HoldFire);

/// Gives one unit another stance than its kind's.
pub(crate) fn set_stance(horde: &mut Horde, unit: UnitId, stance: Code<Stance>) -> Result {
    Ok(horde.rust.set_stance(unit.get()?, stance.rust()?)?)
}

/// Says how much a target draws the factions whose bits are set. It starts at 1: more is a taunt, and
/// 0 is stealth.
pub(crate) fn set_appeal(horde: &mut Horde, target: Target, factions: u32, appeal: f32) -> Result {
    Ok(horde.rust.set_appeal(target.get()?, rust::Factions::from_bits(factions), appeal)?)
}

/// Has a kind of unit strike these kinds before others, and the first of them before the second.
pub(crate) fn set_preferences(
    horde: &mut Horde,
    profile: ProfileId,
    preferred: &[ProfileId],
) -> Result {
    Ok(horde.rust.set_preferences(profile.get()?, &each(preferred)?)?)
}

/// Gives a structure to a faction, or to [`NOBODY`]. Only its owner's enemies break it or fear its fire.
pub(crate) fn set_owner(horde: &mut Horde, structure: StructureId, owner: u32) -> Result {
    Ok(horde.rust.set_owner(structure.get()?, to_owner(owner)?)?)
}

/// Says which units a tower can strike.
pub(crate) fn set_tower_targets(
    horde: &mut Horde,
    tower: StructureId,
    targets: Code<Layers>,
) -> Result {
    Ok(horde.rust.set_tower_targets(tower.get()?, targets.rust()?)?)
}

/// A bit for each faction that this one is at war with.
pub(crate) fn enemies_of(horde: &Horde, faction: u32) -> Result<u32> {
    Ok(horde.rust.enemies_of(to_faction(faction)?).to_bits())
}
