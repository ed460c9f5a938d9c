//! `rapier2d` moves the bodies: it is given the velocities that units want, and says where they got to.

use std::collections::HashMap;

use breachwork_agents::{Config, Faction, Grid, Horde, HordeError, Movement, Profile};
use breachwork_agents::{Report, Structure};
use rapier2d::prelude::*;

fn main() -> Result<(), HordeError> {
    let mut horde = Horde::new(Grid::new(24, 9)?, Config::default().with_movement(Movement::Host))?;
    let core = horde.add_core([[21, 4]], Faction::DEFENDERS)?;
    horde.set_health(core, 200.0)?;
    for y in 0..9 {
        horde.add_structure(Structure::new([[12, y]], 60.0))?;
    }

    let mut physics = PhysicsWorld { gravity: Vector::ZERO, ..PhysicsWorld::default() };
    let block = |physics: &mut PhysicsWorld, centre: [f32; 2], half_width, half_height| {
        let body = RigidBodyBuilder::fixed().translation(centre.into());
        physics.insert(body, ColliderBuilder::cuboid(half_width, half_height)).0
    };
    for fence in [[12.0, -0.5], [12.0, 9.5]] {
        block(&mut physics, fence, 12.0, 0.5);
    }
    let mut walls = HashMap::new();
    for standing in horde.planner().structures() {
        walls.insert(standing.id, block(&mut physics, standing.bounds.min.centre(), 0.5, 0.5));
    }
    let profile = Profile::default();
    let (grunt, mut bodies) = (horde.add_profile(profile)?, Vec::new());
    for n in 0..20 {
        let place = [1.0 + (n / 5) as f32, 2.0 + (n % 5) as f32];
        let body = RigidBodyBuilder::dynamic().translation(place.into()).lock_rotations();
        let disc = ColliderBuilder::ball(profile.radius).friction(0.0);
        bodies.push((horde.spawn(grunt, place)?, physics.insert(body, disc).0));
    }

    let mut report = Report::default();
    while walls.contains_key(&core) {
        horde.step(physics.integration_parameters.dt, &mut report)?;
        for strike in report.strikes() {
            horde.set_health(strike.target(), horde.health(strike.target())? - strike.damage())?;
        }
        for (_, wall) in walls.extract_if(|&id, _| horde.health(id) == Ok(0.0)) {
            physics.remove_body(wall);
        }
        for &(unit, body) in &bodies {
            let wish = horde.unit(unit).map_or([0.0; 2], |unit| unit.velocity());
            physics.bodies[body].set_linvel(wish.into(), true);
        }
        physics.step();
        for &(unit, body) in &bodies {
            horde.set_position(unit, physics.bodies[body].translation())?;
        }
        assert!(horde.time() < 60.0, "the core should have fallen");
    }
    assert!(walls.len() < 9, "the way in should have been through the wall");
    println!("The core fell after {:.1} s, and {} pieces of wall", horde.time(), 9 - walls.len());
    Ok(())
}
