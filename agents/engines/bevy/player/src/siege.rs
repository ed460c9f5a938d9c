//! The siege, with entities, commands and messages wherever the plugin has them.

use bevy_app::FixedUpdate;
use bevy_ecs::prelude::*;
use breachwork_bevy::agents::{Command, Horde};
use breachwork_bevy::prelude::*;

const TICKS: u32 = 320;

/// What the player's edits and orders name.
#[derive(Default)]
struct Cast {
    wall: Vec<Entity>,
    grunts: Vec<Entity>,
    archers: Vec<Entity>,
    guards: Vec<Entity>,
}

#[derive(Resource, Default)]
struct Crossings(usize);

pub(crate) fn play() -> Result<u64> {
    let mut app = crate::app::stepping_by(0.0625);
    app.init_resource::<Crossings>().add_systems(FixedUpdate, answer.after(HordeSystems::Step));
    let cast = set_up(app.world_mut())?;
    for tick in 0..TICKS {
        act(app.world_mut(), &cast, tick)?;
        app.update();
    }
    if app.world().resource::<Crossings>().0 == 0 {
        return Err("no message said that a unit took the link".into());
    }
    Ok(app.world().resource::<HordeWorld>().state_hash())
}

fn act(world: &mut World, cast: &Cast, tick: u32) -> Result {
    match tick {
        10 => {
            let states = cast.guards.iter().filter_map(|&it| world.get::<UnitState>(it));
            let guards: Vec<_> = states.map(UnitState::id).collect();
            world.resource_mut::<HordeWorld>().command_group(&guards, [23.5, 4.5])?;
        }
        20 => _ = world.spawn(HordeStructure::new(Structure::new([[14, 7], [14, 8]], 80.0))),
        30 => world.resource_mut::<HordeWorld>().set_rock([8, 5], false)?,
        40 => {
            let piece = world.get::<HordeId>(cast.wall[15]).and_then(|it| it.target());
            world.commands().entity(cast.grunts[0]).command(Order::Attack(piece.ok_or("no wall")?));
        }
        50 => world.entity_mut(cast.archers[0]).despawn(),
        60 => world.entity_mut(cast.wall[12]).despawn(),
        150 => {
            let advance = Command::new(Task::AttackMove([12.5, 12.5])).with_facing([0.0, 1.0]);
            world
                .commands()
                .order_group(cast.archers.clone(), advance.with_formation(Formation::Wedge));
        }
        160 => {
            let save = world.resource::<HordeWorld>().save(&[]);
            world.insert_resource(HordeWorld::from(Horde::load(&save)?.horde));
        }
        _ => {}
    }
    world.flush();
    Ok(())
}

fn answer(
    mut strikes: MessageReader<Struck>,
    mut events: MessageReader<HordeEvent>,
    mut crossings: ResMut<Crossings>,
    mut commands: Commands,
) {
    for strike in strikes.read() {
        commands.entity(strike.target).damage(strike.damage);
    }
    crossings.0 += events.read().filter(|it| matches!(it, HordeEvent::LinkLeft { .. })).count();
}

fn set_up(world: &mut World) -> Result<Cast> {
    let mut horde = HordeWorld::new(Grid::new(32, 16)?, Config::default())?;
    for y in 0..6 {
        horde.set_rock([8, y], true)?;
    }
    for y in 8..11 {
        horde.set_terrain([10, y], 2.0)?;
    }
    let (plain, calm) = (Profile::default(), Behaviour::default());
    let grunt = horde.add_profile_with(plain, calm)?;
    let archer = plain.with_speed(2.5).with_range(4.0).with_dps(6.0);
    let archer = horde.add_profile_with(archer, calm.with_attack_interval(0.5))?;
    let guard = plain.with_faction(Faction::DEFENDERS).with_dps(20.0);
    let guard = horde.add_profile_with(guard, calm.with_health(150.0))?;
    world.insert_resource(horde);

    let mut cast = Cast::default();
    world.spawn(HordeStructure::core([[28, 7], [28, 8]], Faction::DEFENDERS, 8000.0));
    for y in 0..16 {
        let piece = Structure::new([[20, y]], (60 + 10 * (y % 4)) as f32);
        cast.wall.push(world.spawn(HordeStructure::new(piece)).id());
    }
    world.spawn(HordeLink(Link::new([19, 6], [21, 6], 0.5).with_interval(0.25)));
    let mut spawn = |profile, x, y| world.spawn(HordeUnit::new(profile, [x, y])).id();
    cast.grunts.extend((0..40).map(|n| spawn(grunt, 2.5 + (n / 10) as f32, 3.5 + (n % 10) as f32)));
    cast.archers.extend((0..8).map(|n| spawn(archer, 0.5, 4.5 + n as f32)));
    cast.guards.extend((0..4).map(|n| spawn(guard, 25.5, 10.5 + n as f32)));
    Ok(cast)
}
