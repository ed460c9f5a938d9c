//! A small RTS skirmish: box selection, formations, queued orders, a healer and a tower.

use breachwork_agents::{
    Area, Behaviour, Command, Config, Event, Faction, Formation, Grid, Horde, HordeError, Profile,
    Report, Structure, StructureId, Task,
};

const BLUE: Faction = Faction::ATTACKERS;
const RED: Faction = Faction::DEFENDERS;
const TICK: f32 = 1.0 / 30.0;

fn main() -> Result<(), HordeError> {
    let mut horde = Horde::new(Grid::new(60, 24)?, Config::default().with_combat_events(true))?;
    for y in 0..24 {
        horde.add_structure(Structure::new([[44, y]], 60.0).with_owner(RED))?;
    }
    let tower = Structure::new([[50, 12]], 200.0).with_owner(RED).with_tower(8.0, 12.0);
    let tower = horde.add_structure(tower)?;

    let (sword, bow) = (Profile::default(), Profile::default().with_range(5.0).with_speed(4.0));
    let kinds = [
        (horde.add_profile(sword)?, 8, 3.5),
        (
            horde.add_profile_with(
                bow,
                Behaviour::default().with_attack_interval(1.0).with_steps_back(true),
            )?,
            6,
            5.5,
        ),
        (horde.add_profile_with(bow.with_dps(0.0), Behaviour::default().with_aid(15.0))?, 2, 7.5),
        (horde.add_profile(sword.with_faction(RED))?, 7, 30.5),
    ];
    for (kind, count, x) in kinds {
        for row in 0..count {
            horde.spawn_waiting(kind, [x, 8.5 + row as f32])?;
        }
    }

    // The player drags a box, and gives two orders.
    let mut army = Vec::new();
    horde.units_in(Area::rectangle([0.0, 0.0], [12.0, 24.0]), BLUE, &mut army)?;
    horde.order(
        &army,
        Command::new(Task::AttackMove([38.0, 12.0])).with_formation(Formation::Line),
    )?;
    horde.order(&army, Command::new(Task::Attack(tower.into())).with_queued(true))?;

    let mut report = Report::default();
    while horde.health(tower).is_ok() && horde.time() < 120.0 {
        horde.step(TICK, &mut report)?;
        apply_rules(&mut horde, &report, tower)?;
        for event in report.events() {
            match *event {
                Event::Died { position: [x, y], .. } => {
                    println!("{:5.1} s: a unit dies at [{x:.0}, {y:.0}]", horde.time())
                }
                Event::Fell { bounds, .. } => {
                    println!("{:5.1} s: the structure at {} falls", horde.time(), bounds.min)
                }
                _ => {}
            }
        }
    }
    let left = army.iter().filter(|&&unit| horde.unit(unit).is_some()).count();
    println!("The tower is down, and {left} of {} are left.", army.len());
    assert!(horde.health(tower).is_err());
    Ok(())
}

/// The horde only reports. Healing, damage and the tower's fire are the game's.
fn apply_rules(horde: &mut Horde, report: &Report, tower: StructureId) -> Result<(), HordeError> {
    for aid in report.aids() {
        horde.set_health(aid.target(), (horde.health(aid.target())? + aid.health()).min(100.0))?;
    }
    for strike in report.strikes() {
        horde.set_health(strike.target(), horde.health(strike.target())? - strike.damage())?;
    }
    if let Ok(Some(unit)) = horde.tower_target(tower) {
        horde.set_health(unit, horde.health(unit)? - 12.0 * TICK)?;
    }
    Ok(())
}
