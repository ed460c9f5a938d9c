//! Twenty units find the weak piece of a wall, and break in.

use breachwork_agents::{
    Config, Event, Faction, Grid, Horde, HordeError, Profile, Report, Structure,
};

fn main() -> Result<(), HordeError> {
    let mut horde = Horde::new(Grid::new(24, 9)?, Config::default())?;
    let core = horde.add_core([[21, 4]], Faction::DEFENDERS)?;
    horde.set_health(core, 200.0)?;
    for y in 0..9 {
        horde.add_structure(Structure::new([[12, y]], if y == 7 { 40.0 } else { 900.0 }))?;
    }
    let grunt = horde.add_profile(Profile::default())?;
    for n in 0..20 {
        horde.spawn(grunt, [1.0 + (n / 5) as f32, 2.0 + (n % 5) as f32])?;
    }

    let mut report = Report::default();
    while horde.planner().cores().next().is_some() {
        horde.step(1.0 / 60.0, &mut report)?;
        for strike in report.strikes() {
            horde.set_health(strike.target(), horde.health(strike.target())? - strike.damage())?;
        }
        for event in report.events() {
            if let Event::BreachBegun { structure, .. } = *event {
                println!("{:.1} s: they set upon piece {}", horde.time(), structure.index() - 1);
            }
        }
        assert!(horde.time() < 60.0, "the siege should be over by now");
    }
    println!("{:.1} s: the core has fallen", horde.time());
    Ok(())
}
