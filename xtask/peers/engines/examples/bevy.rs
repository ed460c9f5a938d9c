//! A horde as a `bevy_ecs` resource. Each unit's tag is its entity.

use bevy_ecs::prelude::*;
use breachwork_agents::{Config, Faction, Grid, Horde, Profile, ProfileId, Report, Structure};

#[derive(Resource)]
struct Siege {
    horde: Horde,
    report: Report,
}

/// An entity that is given this joins the horde.
#[derive(Component)]
struct Recruit(ProfileId);

#[derive(Component)]
struct Position([f32; 2]);

fn enlist(
    mut siege: ResMut<Siege>,
    new: Query<(Entity, &Recruit, &Position), Added<Recruit>>,
) -> Result {
    for (entity, recruit, position) in &new {
        let unit = siege.horde.spawn(recruit.0, position.0)?;
        siege.horde.set_tag(unit, entity.to_bits())?;
    }
    Ok(())
}

fn advance(siege: ResMut<Siege>) -> Result {
    let Siege { horde, report } = siege.into_inner();
    horde.step(1.0 / 60.0, report)?;
    for strike in report.strikes() {
        horde.set_health(strike.target(), horde.health(strike.target())? - strike.damage())?;
    }
    Ok(())
}

fn follow(siege: Res<Siege>, mut positions: Query<&mut Position>) -> Result {
    for unit in siege.horde.units() {
        positions.get_mut(Entity::from_bits(unit.tag()))?.0 = unit.position();
    }
    Ok(())
}

fn main() -> Result {
    let mut horde = Horde::new(Grid::new(24, 9)?, Config::default())?;
    let core = horde.add_core([[21, 4]], Faction::DEFENDERS)?;
    horde.set_health(core, 200.0)?;
    for y in 0..9 {
        horde.add_structure(Structure::new([[12, y]], 60.0))?;
    }
    let grunt = horde.add_profile(Profile::default())?;

    let mut world = World::new();
    world.insert_resource(Siege { horde, report: Report::default() });
    for n in 0..20 {
        world.spawn((Recruit(grunt), Position([1.0 + (n / 5) as f32, 2.0 + (n % 5) as f32])));
    }
    let mut schedule = Schedule::default();
    schedule.add_systems((enlist, advance, follow).chain());
    while world.resource::<Siege>().horde.health(core).is_ok() {
        schedule.run(&mut world);
        assert!(world.resource::<Siege>().horde.time() < 60.0, "the core should have fallen");
    }
    let inside = world.query::<&Position>().iter(&world).filter(|it| it.0[0] > 13.0).count();
    assert!(inside > 0, "the entities should have followed their units");
    let seconds = world.resource::<Siege>().horde.time();
    println!("The core fell after {seconds:.1} s, with {inside} entities inside the wall");
    Ok(())
}
