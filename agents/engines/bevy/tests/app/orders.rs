//! A player's orders, by entity.

use bevy::prelude::*;
use breachwork_bevy::agents::{Command, Ending, Filter};
use breachwork_bevy::prelude::*;

use crate::stage::Stage;

fn task_of(stage: &mut Stage, entity: Entity) -> Option<Task> {
    let id = stage.get::<UnitState>(entity).unwrap().id();
    stage.horde().unit(id).unwrap().task()
}

#[test]
fn a_selection_marches_in_line_without_its_dead() {
    let mut stage = Stage::new();
    let [one, dead, other, left] = [0.5, 1.5, 2.5, 3.5].map(|y| stage.unit(0.5, y));
    let selected = stage
        .horde()
        .entities_in(Area::rectangle([0.0, 0.0], [1.0, 3.0]), Filter::default())
        .unwrap();
    assert_eq!(selected, [one, dead, other]);
    stage.world().despawn(dead);
    let march = Command::new(Task::Move([8.5, 2.0])).with_facing([1.0, 0.0]);
    stage.world().commands().order_group(selected, march.with_formation(Formation::Line));
    stage.world().flush();
    stage.run(96);

    assert_eq!([one, other, left].map(|it| stage.translation(it).x as i32), [8, 8, 0]);
    let done = stage.heard::<HordeEvent>().iter().filter_map(|event| match *event {
        HordeEvent::TaskEnded { unit, ending: Ending::Done, .. } => Some(unit),
        _ => None,
    });
    let done = Vec::from_iter(done);
    assert!(done.len() == 2 && done.contains(&one) && done.contains(&other));
}

#[test]
fn orders_name_entities() {
    let mut stage = Stage::new();
    let (unit, leader) = (stage.unit(0.5, 0.5), stage.unit(8.5, 0.5));
    let id = stage.get::<UnitState>(leader).unwrap().id();
    stage.command(unit, |it| _ = it.follow(leader));
    assert_eq!(task_of(&mut stage, unit), Some(Task::Follow(id)));
    stage.command(unit, |it| _ = it.guard(leader));
    assert_eq!(task_of(&mut stage, unit), Some(Task::Guard(id)));
    stage.command(unit, |it| _ = it.order(Task::Hold));

    stage.world().commands().order_group([unit, leader], Task::Move([f32::NAN, 0.0]));
    stage.world().flush();
    stage.run(1);
    assert_eq!(Vec::from_iter(stage.heard::<Refused>().iter().map(|it| it.entity)), [unit]);
    assert_eq!(task_of(&mut stage, unit), Some(Task::Hold));
}

#[test]
fn waiting_units_stay_until_a_noise() {
    let mut stage = Stage::new();
    let core = stage.core(50.0);
    let goal = Goal::Core(stage.get::<HordeId>(core).unwrap().structure().unwrap());
    let sleeper = HordeUnit::waiting(stage.grunt, [0.5, 0.5]);
    let other = HordeUnit::waiting(stage.grunt, [0.5, 3.5]).with_goal(goal);
    let units = [stage.spawn(sleeper), stage.spawn(other)];
    stage.run(16);
    assert_eq!(units.map(|it| stage.translation(it).x), [0.5; 2]);
    stage.horde().make_noise([6.5, 2.0], 10.0).unwrap();
    stage.run(48);
    assert!(units.iter().all(|&it| stage.translation(it).x > 4.0));
}

#[test]
fn a_healer_fills_a_friend_up_and_no_further() {
    let mut stage = Stage::with(HordePlugin::default().with_damage(true), Config::default());
    let medic =
        stage.horde().add_profile_with(Profile::default(), Behaviour::default().with_aid(17.0));
    let (healer, hurt) =
        (stage.spawn(HordeUnit::new(medic.unwrap(), [2.5, 1.5])), stage.unit(3.5, 1.5));
    stage.command(hurt, |it| _ = it.damage(20.0));
    stage.run(64);
    assert_eq!(stage.heard::<Aided>().last().map(|it| (it.unit, it.target)), Some((healer, hurt)));
    assert!(stage.horde().units().all(|it| it.health() == 100.0));
}

#[test]
fn a_fight_is_told_from_first_sight_to_last() {
    let config = Config::default().with_combat_events(true);
    let mut stage = Stage::with(HordePlugin::default().with_damage(true), config);
    let meek = Behaviour::default().with_stance(Stance::HoldFire).with_health(5.0);
    let meek =
        stage.horde().add_profile_with(Profile::default().with_faction(Faction::DEFENDERS), meek);
    let (prey, hunter) =
        (stage.spawn(HordeUnit::new(meek.unwrap(), [4.5, 1.5])), stage.unit(2.5, 1.5));
    stage.command(hunter, |it| _ = it.order(Task::Wait));
    stage.run(64);
    let story = stage.heard::<HordeEvent>().iter().filter_map(|event| match *event {
        HordeEvent::EnemySighted { unit, enemy, .. } if (unit, enemy) == (hunter, prey) => {
            Some("sighted")
        }
        HordeEvent::BlowBegun { unit, target, .. } if (unit, target) == (hunter, prey) => {
            Some("blow")
        }
        HordeEvent::EnemyLost { unit, .. } if unit == hunter => Some("lost"),
        _ => None,
    });
    assert_eq!(Vec::from_iter(story), ["sighted", "blow", "lost"]);
    assert_eq!(Vec::from_iter(stage.heard::<Gone>().iter().map(|it| it.entity)), [prey]);
}
