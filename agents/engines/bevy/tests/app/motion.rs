//! Transforms follow the horde, and the horde follows the game's.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use breachwork_bevy::agents::Movement;
use breachwork_bevy::prelude::*;

use crate::stage::Stage;

/// A unit in full stride at 3 cells a second, with four frames to a step from now on.
fn marching() -> (Stage, Entity) {
    let mut stage = Stage::new();
    stage.core(50.0);
    let unit = stage.unit(0.5, 1.5);
    stage.run(8);
    let frame = Duration::from_secs_f64(1.0 / 64.0);
    stage.world().insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    (stage, unit)
}

#[test]
fn a_unit_glides_evenly_between_steps() {
    let (mut stage, unit) = marching();
    for _ in 0..12 {
        let before = stage.translation(unit).x;
        stage.run(1);
        assert!((stage.translation(unit).x - before - 3.0 / 64.0).abs() < 1e-4);
    }
    assert_eq!(stage.horde().time(), 11.0 / 16.0);
}

#[test]
fn a_teleport_is_a_jump() {
    let (mut stage, unit) = marching();
    stage.command(unit, |it| _ = it.with_unit(|horde, id| horde.set_position(id, [8.5, 1.5])));
    for _ in 0..8 {
        stage.run(1);
        assert!(!(2.5..8.4).contains(&stage.translation(unit).x));
    }
    assert!(stage.translation(unit).x > 8.5);
}

#[test]
fn a_paused_horde_stands_still() {
    #[derive(Resource)]
    struct Paused;

    let (mut stage, unit) = marching();
    stage
        .app
        .configure_sets(FixedUpdate, HordeSystems::Step.run_if(not(resource_exists::<Paused>)));
    stage.world().insert_resource(Paused);
    stage.run(4);
    let place = stage.translation(unit);
    for _ in 0..6 {
        stage.run(1);
        assert_eq!(stage.translation(unit), place);
    }
}

#[test]
fn in_3d_units_walk_on_the_ground_at_their_own_height() {
    let plugin = HordePlugin::default().with_plane(GroundPlane::Xz);
    let mut stage = Stage::with(plugin, Config::default());
    stage.core(50.0);
    let unit =
        stage.spawn((HordeUnit::new(stage.grunt, [0.5, 1.5]), Transform::from_xyz(0., 7., 0.)));
    stage.run(17);
    assert!(stage.translation(unit).abs_diff_eq(Vec3::new(3.5, 7.0, 1.5), 0.1));
}

#[test]
fn hunters_follow_the_transform_of_a_quarry() {
    let mut stage = Stage::new();
    let player = (HordeQuarry::new(0.4, Faction::DEFENDERS), Transform::from_xyz(3.5, 0.5, 0.0));
    let (player, hunter) = (stage.spawn(player), stage.unit(6.5, 1.5));
    stage.command(hunter, |it| _ = it.march_on(player));
    stage.world().get_mut::<Transform>(player).unwrap().translation = Vec3::new(10.5, 2.5, 0.0);
    stage.run(48);
    assert!(stage.translation(hunter).x > 9.0);
    assert_eq!(stage.heard::<Struck>().last().map(|it| it.target), Some(player));
}

#[test]
fn the_games_own_physics_can_move_the_bodies() {
    let config = Config::default().with_movement(Movement::Host);
    let mut stage = Stage::with(HordePlugin::default(), config);
    stage.core(50.0);
    let unit = stage.unit(0.5, 1.5);
    stage.run(8);
    assert_eq!(stage.translation(unit).x, 0.5);

    let physics = |time: Res<Time>, mut bodies: Query<(&UnitState, &mut Transform)>| {
        for (state, mut transform) in &mut bodies {
            transform.translation += state.velocity().extend(0.0) * time.delta_secs();
        }
    };
    stage.app.add_systems(FixedUpdate, physics.after(HordeSystems::Step));
    stage.run(80);
    assert!(stage.translation(unit).x > 9.5 && !stage.heard::<Struck>().is_empty());
}
