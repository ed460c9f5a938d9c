//! A whole game: waves come, a tower shoots, the player mends the wall, and at last the core falls.

use breachwork_agents::{Behaviour, Config, Event, Faction, Grid, Horde, HordeError, Profile};
use breachwork_agents::{Recovery, Report, Structure};

const TICKS_A_SECOND: u32 = 60;

fn main() -> Result<(), HordeError> {
    let mut horde = Horde::new(Grid::new(32, 12)?, Config::default())?;
    let core = horde.add_core([[28, 5], [28, 6]], Faction::DEFENDERS)?;
    horde.set_health(core, 500.0)?;
    let tower = horde.add_structure(Structure::new([[22, 3]], 150.0).with_tower(7.0, 40.0))?;
    let ways = Behaviour::default().with_health(60.0).with_attack_interval(0.8);
    let grunt = horde.add_profile_with(Profile::default(), ways.with_hits_back(true))?;

    let (mut report, dt) = (Report::default(), 1.0 / TICKS_A_SECOND as f32);
    for tick in 0..300 * TICKS_A_SECOND {
        if tick.is_multiple_of(10 * TICKS_A_SECOND) {
            for y in 0..12 {
                if horde.planner().structure_at(horde.grid(), [18, y]).is_none() {
                    horde.add_structure(Structure::new([[18, y]], 80.0))?;
                }
            }
            for n in 0..3 + tick / (5 * TICKS_A_SECOND) {
                horde.spawn(grunt, [0.5 + (n / 12) as f32, 0.5 + (n % 12) as f32])?;
            }
        }
        horde.step(dt, &mut report)?;
        for strike in report.strikes() {
            horde.set_health(strike.target(), horde.health(strike.target())? - strike.damage())?;
        }
        for event in report.events() {
            if let Event::Stuck { unit, recovery: Recovery::GiveUp, .. } = *event {
                horde.despawn(unit)?;
            }
        }
        let in_range = |[x, y]: [f32; 2]| (x - 22.5) * (x - 22.5) + (y - 3.5) * (y - 3.5) < 49.0;
        let victim = horde.units().find(|unit| in_range(unit.position())).map(|unit| unit.id());
        if let Some(victim) = victim.filter(|_| horde.health(tower).is_ok()) {
            horde.set_health(victim, horde.health(victim)? - 40.0 * dt)?;
            horde.report_hit(victim, tower)?;
        }
        // A game would draw each of `horde.units()` here.
        if horde.health(core)? == 0.0 {
            println!("The core fell after {:.0} s, to {} units", horde.time(), horde.units().len());
            return Ok(());
        }
    }
    panic!("the waves should have won by now");
}
