//! Entities and what they stand for come and go together.

use bevy::prelude::*;
use breachwork_bevy::agents::Horde;
use breachwork_bevy::prelude::*;

use crate::stage::Stage;

/// How many units, structures, quarries and links the horde has.
fn census(stage: &mut Stage) -> [usize; 4] {
    let horde = stage.horde();
    let (structures, quarries) = (horde.planner().structures(), horde.planner().quarries());
    [horde.units().len(), structures.count(), quarries.count(), horde.grid().links().len()]
}

fn one_of_each(stage: &mut Stage) -> [Entity; 4] {
    let quarry = (HordeQuarry::new(0.4, Faction::DEFENDERS), Transform::from_xyz(9.5, 2.5, 0.0));
    let link = HordeLink(Link::new([4, 1], [6, 1], 1.0));
    [stage.unit(0.5, 0.5), stage.wall(50.0), stage.spawn(quarry), stage.spawn(link)]
}

#[test]
fn despawning_an_entity_removes_what_it_stood_for_at_once() {
    let mut stage = Stage::new();
    let (entities, mut left) = (one_of_each(&mut stage), [1; 4]);
    for (at, entity) in entities.into_iter().enumerate() {
        assert_eq!(census(&mut stage), left);
        stage.world().despawn(entity);
        left[at] = 0;
    }
    assert_eq!(census(&mut stage), [0; 4]);
    stage.run(2);
    assert_eq!(stage.heard::<Gone>(), []);
}

#[test]
fn a_unit_goes_with_its_parent_or_its_component() {
    let mut stage = Stage::new();
    let (wave, child, other) = (stage.spawn(()), stage.unit(0.5, 0.5), stage.unit(1.5, 0.5));
    stage.world().entity_mut(wave).add_child(child);
    stage.world().despawn(wave);
    stage.world().entity_mut(other).remove::<HordeUnit>();
    assert_eq!(census(&mut stage), [0; 4]);
    assert_eq!((stage.get::<HordeId>(other), stage.get::<UnitState>(other)), (None, None));
}

#[test]
fn inserting_the_component_again_replaces_the_unit() {
    let mut stage = Stage::new();
    let (unit, again) = (stage.unit(0.5, 0.5), HordeUnit::new(stage.grunt, [3.5, 2.5]));
    stage.world().entity_mut(unit).insert(again);
    stage.run(1);
    assert_eq!(census(&mut stage), [1, 0, 0, 0]);
    assert_eq!(stage.translation(unit), Vec3::new(3.5, 2.5, 0.0));
}

#[test]
fn a_clone_is_a_unit_of_its_own() {
    let mut stage = Stage::new();
    let unit = stage.unit(0.5, 0.5);
    let twin = stage.world().entity_mut(unit).clone_and_spawn();
    assert_eq!(census(&mut stage), [2, 0, 0, 0]);
    assert_ne!(stage.get::<HordeId>(twin), stage.get::<HordeId>(unit));
}

#[test]
fn entities_wait_for_a_horde_in_their_order() {
    let mut stage = Stage::new();
    let horde = stage.world().remove_resource::<HordeWorld>().unwrap();
    let (wall, unit, never) = (stage.wall(50.0), stage.unit(5.4, 0.5), stage.unit(0.5, 0.5));
    stage.world().despawn(never);
    stage.run(2);
    stage.world().insert_resource(horde);
    stage.run(1);
    assert_eq!(census(&mut stage), [1, 1, 0, 0]);
    assert_eq!(stage.translation(wall), Vec3::new(5.5, 2.0, 0.0));
    assert!(stage.translation(unit).x < 5.0);
}

#[test]
fn calls_on_the_resource_spawn_and_despawn_entities() {
    let mut stage = Stage::new();
    let (old, grunt) = (stage.unit(0.5, 0.5), stage.grunt);
    let old_id = stage.get::<UnitState>(old).unwrap().id();
    stage.horde().despawn(old_id).unwrap();
    let new_id = stage.horde().spawn(grunt, [2.5, 2.5]).unwrap();
    let core = stage.horde().add_core([[11, 1]], Faction::DEFENDERS).unwrap();
    assert_eq!(new_id.index(), old_id.index());
    stage.run(1);

    assert!(!stage.exists(old));
    assert_eq!(stage.heard::<Gone>().iter().map(|it| it.entity).collect::<Vec<_>>(), [old]);
    assert_eq!(stage.all::<HordeUnit>(), [stage.horde().entity(new_id).unwrap()]);
    let core = stage.horde().entity(core).unwrap();
    assert!(stage.get::<HordeStructure>(core).unwrap().is_core());
}

#[test]
fn the_dead_are_observed_whole_and_then_despawned() {
    #[derive(Resource)]
    struct Grave(Vec2);

    let mut stage = Stage::new();
    let unit = stage.unit(2.5, 1.5);
    let dig = |gone: On<Gone>, states: Query<&UnitState>, mut commands: Commands| {
        commands.insert_resource(Grave(states.get(gone.entity).unwrap().position()));
    };
    stage.world().entity_mut(unit).observe(dig);
    stage.command(unit, |it| _ = it.damage(100.0));
    stage.run(1);
    assert!(!stage.exists(unit));
    assert_eq!(stage.world().resource::<Grave>().0, Vec2::new(2.5, 1.5));
}

#[test]
fn a_corpse_can_stay() {
    let mut stage = Stage::with(HordePlugin::default().with_despawning(false), Config::default());
    let unit = stage.unit(2.5, 1.5);
    stage.command(unit, |it| _ = it.damage(100.0));
    stage.run(3);
    assert_eq!((stage.heard::<Gone>().len(), stage.all::<HordeUnit>()), (1, vec![]));
    assert_eq!(stage.translation(unit), Vec3::new(2.5, 1.5, 0.0));
}

#[test]
fn a_loaded_save_replaces_the_entities_and_plays_on_alike() {
    let mut stage = Stage::with(HordePlugin::default().with_damage(true), Config::default());
    stage.core(500.0);
    let old = one_of_each(&mut stage);
    stage.run(8);
    let save = stage.horde().save(&[]);
    stage.run(80);
    let hash = stage.horde().state_hash();

    stage.world().insert_resource(HordeWorld::from(Horde::load(&save).unwrap().horde));
    stage.run(1);
    assert_eq!(old.map(|it| stage.exists(it)), [false; 4]);
    assert_eq!((census(&mut stage), stage.all::<HordeId>().len()), ([1, 2, 1, 1], 5));
    let quarry = stage.all::<HordeQuarry>()[0];
    assert_eq!(stage.translation(quarry), Vec3::new(9.5, 2.5, 0.0));
    stage.run(79);
    assert_eq!(stage.horde().state_hash(), hash);
}

#[test]
fn an_entity_of_an_earlier_horde_takes_nothing_from_the_next() {
    let mut stage = Stage::new();
    let old = stage.unit(0.5, 0.5);
    let copy = Horde::clone(&stage.horde());
    stage.world().insert_resource(HordeWorld::from(copy));
    stage.world().despawn(old);
    assert_eq!(census(&mut stage), [1, 0, 0, 0]);
}
