//! Waiting, wandering, noise and alarms.

use breachwork_agents::{
    Area, Behaviour, Faction, Filter, Motive, Profile, Scratch, Structure, Task,
};

use super::{blind, field, foe};
use crate::game::Game;

#[test]
fn a_sleeper_ignores_the_core_defends_itself_and_goes_back() {
    let mut game = Game::drawn(&["a........C", "..........", "....b....."]);
    let unit = game.horde.spawn_waiting(game.grunt, game.at('a')).unwrap();
    game.run(2.0);
    assert_eq!((game.gap(unit, game.at('a')), game.unit(unit).motive()), (0.0, Motive::Waiting));
    let enemy = game.dummy(20.0, game.at('b'));
    game.until(5.0, |it| it.horde.unit(enemy).is_none());
    game.run(3.0);
    assert!(game.gap(unit, game.at('a')) < 0.2);
}

#[test]
fn a_wanderer_strolls_and_keeps_near_its_place() {
    let mut game = field(20, 20);
    let unit = game.camp(game.grunt, [10.0, 10.0], 1, 1);
    game.tell(&unit, Task::Wander(4.0));
    let (mut furthest, mut walked) = (0.0_f32, 0.0);
    for _ in 0..1800 {
        let before = game.unit(unit[0]).position();
        game.tick();
        (furthest, walked) =
            (furthest.max(game.gap(unit[0], [10.0; 2])), walked + game.gap(unit[0], before));
    }
    assert!((2.0..4.1).contains(&furthest) && walked > 15.0, "{furthest}, {walked}");
}

#[test]
fn a_noise_draws_those_who_wait_and_hear_and_a_later_one_turns_them() {
    let mut game = field(60, 20);
    let deaf =
        game.post(Profile::default(), Behaviour::default().with_hears_noise(false), [12.5, 2.5]);
    let [near, far, busy] =
        [[10.5, 8.5], [50.5, 8.5], [14.5, 14.5]].map(|at| game.camp(game.grunt, at, 2, 4));
    game.tell(&busy, Task::Hold);
    game.horde.make_noise([22.5, 4.5], 18.0).unwrap();
    game.run(1.0);
    assert!(
        game.unit(near[0])
            .why(&mut Scratch::default())
            .to_string()
            .starts_with("it heard a noise at [22.5, 4.5]")
    );
    game.horde.make_noise([22.5, 16.5], 18.0).unwrap();
    game.until_waiting(10.0, &near);
    assert!(near.iter().all(|&it| game.gap(it, [22.5, 16.5]) < 2.0));
    assert!(
        far.iter()
            .chain(&busy)
            .chain([&deaf])
            .all(|&it| game.unit(it).velocity() == [0.0; 2] && game.gap(it, [22.5, 16.5]) > 5.0)
    );
    assert_eq!(game.endings(), [], "a noise is no task of the host's");
}

#[test]
fn an_alarm_spreads_from_neighbour_to_neighbour_and_dies_down() {
    for is_noise in [true, false] {
        let mut game = field(70, 9);
        let zombie = game.kind(Profile::default(), Behaviour::default().with_alarm_range(5.0));
        let chain: Vec<_> = (0..10)
            .map(|n| game.horde.spawn_waiting(zombie, [8.5 + 4.0 * n as f32, 4.5]).unwrap())
            .collect();
        let beyond = game.horde.spawn_waiting(zombie, [60.5, 4.5]).unwrap();
        match is_noise {
            true => game.horde.make_noise([3.5, 4.5], 6.0).unwrap(),
            false => drop(game.dummy(300.0, [3.5, 4.5])),
        }
        game.run(30.0);
        assert!(
            chain
                .iter()
                .all(|&it| game.unit(it).is_waiting() && game.unit(it).position()[0] < 10.0)
        );
        assert_eq!(game.unit(beyond).position(), [60.5, 4.5]);
    }
}

#[test]
fn a_pillager_sets_upon_hostile_buildings_once_it_is_woken() {
    let mut game = field(30, 9);
    let owners = [Some(Faction::DEFENDERS), Some(Faction::ATTACKERS), None];
    let huts = [0, 1, 2]
        .map(|n| game.horde.add_structure(Structure::new([[5 + 2 * n, 1]], 20.0)).unwrap());
    huts.iter().zip(owners).for_each(|(&hut, owner)| game.horde.set_owner(hut, owner).unwrap());
    let unit = game.post(Profile::default(), Behaviour::default().with_pillages(true), [3.5, 4.5]);
    game.run(2.0);
    assert!(game.strikes.is_empty());
    game.horde.make_noise([20.5, 4.5], 30.0).unwrap();
    game.until_waiting(15.0, &[unit]);
    assert_eq!(huts.map(|it| game.horde.health(it).is_ok()), [false, true, true]);
}

/// Nine hundred sleepers, who have all become dormant.
fn city() -> (Game, Vec<breachwork_agents::UnitId>) {
    let mut game = field(100, 40);
    let sleepers = game.camp(game.grunt, [50.5, 5.5], 30, 900);
    game.run(1.0);
    (game, sleepers)
}

fn bodies_moved_in_a_step(game: &mut Game) -> u64 {
    let before = game.horde.counters();
    game.tick();
    game.horde.counters().bodies_moved - before.bodies_moved
}

#[test]
fn sleepers_that_nothing_disturbs_are_no_work_and_are_still_found() {
    let (mut game, sleepers) = city();
    let before = game.horde.counters();
    game.run(1.0);
    assert_eq!(game.horde.counters(), before);
    let mut found = Vec::new();
    game.horde.set_position(sleepers[899], [50.5, 4.5]).unwrap();
    game.horde.units_in(Area::circle([50.5, 5.5], 0.7), Filter::default(), &mut found).unwrap();
    assert_eq!(found, [sleepers[0], sleepers[1], sleepers[30], sleepers[899]]);
    game.horde.make_noise([45.5, 20.5], 7.0).unwrap();
    game.run(1.0);
    assert!((10..600).contains(&bodies_moved_in_a_step(&mut game)));
    game.run(15.0);
    assert_eq!(bodies_moved_in_a_step(&mut game), 0);
}

#[test]
fn the_dormant_see_an_enemy_make_way_for_a_friend_and_are_not_built_in() {
    let (mut game, sleepers) = city();
    let enemy = game.post(foe().with_speed(6.0), blind(30.0), [20.5, 20.5]);
    game.tell(&[enemy], Task::Move([46.0, 20.5]));
    game.until(10.0, |it| it.horde.unit(enemy).is_none());

    let friend = game.post(Profile::default(), Behaviour::default(), [45.5, 10.5]);
    game.tell(&[friend], Task::Move([85.5, 10.5]));
    game.until(60.0, |it| {
        assert!(sleepers.iter().all(|&other| it.gap(other, it.unit(friend).position()) > 0.3));
        it.unit(friend).is_waiting()
    });

    game.horde.add_structure(Structure::new([[70, 33]], 50.0)).unwrap();
    game.tick();
    assert!(game.walled_in().is_none());
}

#[test]
fn the_dormant_fight_when_peace_ends_or_an_enemy_is_put_beside_them() {
    for was_peace in [true, false] {
        let (mut game, _) = city();
        game.horde.set_hostile(Faction::ATTACKERS, Faction::DEFENDERS, !was_peace);
        let stranger = game.dummy(10.0, [45.5, 20.5]);
        if was_peace {
            game.run(1.0);
            assert_eq!(bodies_moved_in_a_step(&mut game), 0);
            game.horde.set_hostile(Faction::ATTACKERS, Faction::DEFENDERS, true);
        }
        game.until(4.0, |it| it.horde.unit(stranger).is_none());
    }
}

#[test]
fn a_noise_that_goes_on_keeps_its_hearers_round_it() {
    let mut game = field(50, 21);
    let crowd = game.camp(game.grunt, [8.5, 8.5], 5, 30);
    for _ in 0..60 {
        game.horde.make_noise([30.5, 10.5], 40.0).unwrap();
        game.run(0.5);
    }
    assert!(crowd.iter().all(|&it| game.gap(it, [30.5, 10.5]) < 4.5));
}
