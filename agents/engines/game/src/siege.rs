//! A small siege with walls, edits, orders, a formation, a link and a save in the middle.

use breachwork_agents::{
    Behaviour, Command, Config, Event, Faction, Formation, Grid, Horde, Link, Order, Profile,
    Report, Structure, StructureId, Task, UnitId,
};

use crate::Result;

const TICKS: u32 = 320;
const SECONDS: f32 = 0.0625;

/// What the player's edits and orders name.
struct Cast {
    wall: Vec<StructureId>,
    grunts: Vec<UnitId>,
    archers: Vec<UnitId>,
    guards: Vec<UnitId>,
}

/// Plays it, and returns the last hash.
pub(crate) fn play() -> Result<u64> {
    let mut horde = Horde::new(Grid::new(32, 16)?, Config::default())?;
    let cast = set_up(&mut horde)?;
    let (mut report, mut crossings) = (Report::default(), 0);
    for tick in 0..TICKS {
        match tick {
            10 => horde.command_group(&cast.guards, [23.5, 4.5])?,
            20 => drop(horde.add_structure(Structure::new([[14, 7], [14, 8]], 80.0))?),
            30 => horde.set_rock([8, 5], false)?,
            40 => horde.command(cast.grunts[0], Order::Attack(cast.wall[15].into()))?,
            50 => horde.despawn(cast.archers[0])?,
            60 => drop(horde.remove_structure(cast.wall[12])?),
            150 => {
                let march = Command::new(Task::AttackMove([12.5, 12.5]));
                let wedge = march.with_formation(Formation::Wedge).with_facing([0.0, 1.0]);
                horde.order(&cast.archers[1..], wedge)?;
            }
            160 => horde = Horde::load(&horde.save(&[]))?.horde,
            _ => {}
        }
        horde.step(SECONDS, &mut report)?;
        for strike in report.strikes() {
            horde.set_health(strike.target(), horde.health(strike.target())? - strike.damage())?;
        }
        crossings +=
            report.events().iter().filter(|it| matches!(it, Event::LinkLeft { .. })).count();
    }
    if crossings == 0 || horde.counters().strikes == 0 {
        return Err("too quiet a game: nobody took the link, or nobody struck".into());
    }
    Ok(horde.state_hash())
}

fn set_up(horde: &mut Horde) -> Result<Cast> {
    for y in 0..6 {
        horde.set_rock([8, y], true)?;
    }
    for y in 8..11 {
        horde.set_terrain([10, y], 2.0)?;
    }
    let core = horde.add_core([[28, 7], [28, 8]], Faction::DEFENDERS)?;
    horde.set_health(core, 8000.0)?;
    let mut wall = Vec::new();
    for y in 0..16 {
        wall.push(horde.add_structure(Structure::new([[20, y]], (60 + 10 * (y % 4)) as f32))?);
    }
    horde.add_link(Link::new([19, 6], [21, 6], 0.5).with_interval(0.25))?;

    let (plain, calm) = (Profile::default(), Behaviour::default());
    let grunt = horde.add_profile_with(plain, calm)?;
    let archer = plain.with_speed(2.5).with_range(4.0).with_dps(6.0);
    let archer = horde.add_profile_with(archer, calm.with_attack_interval(0.5))?;
    let guard = plain.with_faction(Faction::DEFENDERS).with_dps(20.0);
    let guard = horde.add_profile_with(guard, calm.with_health(150.0))?;

    let mut cast = Cast { wall, grunts: Vec::new(), archers: Vec::new(), guards: Vec::new() };
    for n in 0..40 {
        cast.grunts.push(horde.spawn(grunt, [2.5 + (n / 10) as f32, 3.5 + (n % 10) as f32])?);
    }
    for n in 0..8 {
        cast.archers.push(horde.spawn(archer, [0.5, 4.5 + n as f32])?);
    }
    for n in 0..4 {
        cast.guards.push(horde.spawn(guard, [25.5, 10.5 + n as f32])?);
    }
    Ok(cast)
}
