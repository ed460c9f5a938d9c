//! Sight, a low fence, a gate that opens, and units that change where they stand.

use breachwork_agents::{
    Behaviour, Config, Faction, Grid, Horde, HordeError, Material, Profile, Report, Structure,
};

fn main() -> Result<(), HordeError> {
    let mut horde = Horde::new(Grid::new(12, 1)?, Config::default())?;
    let core = horde.add_core([[11, 0]], Faction::DEFENDERS)?;
    let gate = horde.add_structure(Structure::new([[5, 0]], 900.0))?;
    let fence = horde.add_structure(Structure::new([[9, 0]], 40.0).with_low(true))?;
    let (bow, wary) =
        (Profile::default().with_range(3.0), Behaviour::default().with_line_of_sight(true));
    let archer = horde.add_profile_with(bow, wary)?;
    let unit = horde.spawn(archer, [0.5, 0.5])?;
    println!("Through the shut gate it sees the core: {}", horde.sees([0.5, 0.5], [11.5, 0.5]));

    horde.set_open(gate, true)?;
    horde.set_material(fence, Material::new(2).expect("there are 16"))?;
    horde.change_profile(archer, bow.with_dps(25.0), wary)?;
    println!("Through the open gate, and over the fence: {}", horde.sees([0.5, 0.5], [11.5, 0.5]));

    let mut report = Report::default();
    while report.strikes().is_empty() {
        horde.step(1.0 / 30.0, &mut report)?;
    }
    assert_eq!(report.strikes()[0].target(), core.into());
    println!("At {:.1} s it shoots the core over the fence.", horde.time());

    horde.set_faction(unit, Faction::DEFENDERS)?;
    horde.step(1.0 / 30.0, &mut report)?;
    println!("Won over, its order is {:?}.", horde.unit(unit).map(|it| it.order()));
    Ok(())
}
