//! A game that keeps the ids of breachwork-agents as plain numbers.

use breachwork_agents::{Config, Grid, Horde, HordeError, Profile, ProfileId, UnitId};

fn main() -> Result<(), HordeError> {
    let mut horde = Horde::new(Grid::new(8, 8)?, Config::default())?;
    let grunt: u16 = horde.add_profile(Profile::default())?.to_bits();
    let unit: u64 = horde.spawn(ProfileId::from_bits(grunt), [0.5, 0.5])?.to_bits();
    horde.despawn(UnitId::from_bits(unit))?;
    assert_eq!(horde.despawn(UnitId::from_bits(unit)), Err(HordeError::StaleUnit));
    assert!(horde.spawn(ProfileId::from_bits(u16::MAX), [0.5, 0.5]).is_err());
    Ok(())
}
