//! Strikes, events and refusals name entities.

use bevy::prelude::*;
use breachwork_bevy::prelude::*;

use crate::stage::Stage;

#[test]
fn strikes_harm_nothing_until_the_game_applies_them() {
    let mut stage = Stage::new();
    let (_, wall, unit) = (stage.core(50.0), stage.wall(20.0), stage.unit(3.5, 1.5));
    stage.run(80);
    let strikes = stage.heard::<Struck>();
    assert!(strikes.iter().all(|it| (it.unit, it.target, it.cell.x) == (unit, wall, 5)));
    assert!(strikes.iter().map(|it| it.damage).sum::<f32>() > 20.0);
    assert!(stage.exists(wall));
}

#[test]
fn a_siege_is_told_from_breach_to_fall() {
    let mut stage = Stage::with(HordePlugin::default().with_damage(true), Config::default());
    let (core, wall, grunt) = (stage.core(20.0), stage.wall(20.0), stage.unit(3.5, 1.5));
    stage.run(160);
    let story = stage.heard::<HordeEvent>().iter().filter_map(|event| match *event {
        HordeEvent::BreachBegun { unit, structure, .. } => Some((unit, structure)),
        HordeEvent::Arrived { unit, target, .. } => Some((unit, target?)),
        _ => None,
    });
    assert_eq!(story.collect::<Vec<_>>(), [(grunt, wall), (grunt, core)]);
    assert_eq!(stage.heard::<Gone>().iter().map(|it| it.entity).collect::<Vec<_>>(), [wall, core]);
}

#[test]
fn a_crossing_names_the_link() {
    let mut stage = Stage::new();
    stage.wall(f32::INFINITY);
    let ladder = stage.spawn(HordeLink(Link::new([4, 1], [6, 1], 0.5)));
    let unit = stage.unit(3.5, 1.5);
    stage.command(unit, |it| _ = it.command(Order::Move([8.5, 1.5])));
    stage.run(48);
    let links = stage.heard::<HordeEvent>().iter().filter_map(|event| match *event {
        HordeEvent::LinkEntered { link, .. } => Some(link),
        HordeEvent::LinkLeft { link, .. } => link,
        _ => None,
    });
    assert_eq!(links.collect::<Vec<_>>(), [ladder, ladder]);
    assert!(stage.translation(unit).x > 8.0);
}

#[test]
fn a_unit_can_be_ordered_as_it_is_spawned() {
    let mut stage = Stage::new();
    let (wall, grunt) = (stage.wall(500.0), HordeUnit::new(stage.grunt, [4.5, 1.5]));
    stage.world().commands().spawn(grunt).attack(wall).with_unit(|it, id| it.set_power(id, 2.0));
    stage.world().flush();
    stage.run(16);
    let last = stage.heard::<Struck>().last().unwrap();
    assert_eq!((last.target, last.damage), (wall, 20.0 / 16.0));
}

#[test]
fn what_is_refused_says_why_and_changes_nothing() {
    let mut stage = Stage::new();
    let (wall, unit, bystander) = (stage.wall(20.0), stage.unit(0.5, 0.5), stage.spawn(()));
    let hash = stage.horde().state_hash();

    let lost = stage.unit(f32::NAN, 0.5);
    stage.wall(20.0);
    stage.core(f32::NAN);
    stage.command(wall, |it| _ = it.command(Order::Idle));
    stage.command(unit, |it| _ = it.attack(bystander).march_on(bystander).damage(f32::NAN));
    stage.world().entity_mut(unit).insert(HordeQuarry::new(0.4, Faction::DEFENDERS));
    assert_eq!(stage.horde().state_hash(), hash);

    stage.run(1);
    let expected = [
        "is not on the map".to_owned(),
        "is already blocked".to_owned(),
        "health".to_owned(),
        format!("{wall} is not a unit of the horde"),
        format!("{bystander} is not a unit, a structure or a quarry"),
        format!("{bystander} is not a core or a quarry"),
        "health".to_owned(),
        "only one of".to_owned(),
    ];
    assert_eq!(stage.heard::<Refused>().len(), expected.len());
    for (refused, words) in stage.heard::<Refused>().iter().zip(expected) {
        assert!(refused.reason.to_string().contains(&words), "{}", refused.reason);
    }
    assert_eq!((stage.heard::<Refused>()[0].entity, stage.get::<HordeUnit>(lost)), (lost, None));
    assert!(stage.get::<UnitState>(unit).is_some());
}
