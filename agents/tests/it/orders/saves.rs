//! Tasks and targets are saved, and are the same on any number of threads.

use breachwork_agents::{
    Behaviour, Command, Config, Faction, Factions, Formation, Horde, Kind, Layers, Order, Profile,
    Stance, Structure, Task, UnitId,
};

use super::{blind, foe};
use crate::game::Game;

/// A game with some of everything under way, and the units that are not asleep.
fn campaign() -> (Game, Vec<UnitId>) {
    let rows = Game::rows(90, 60, |x, y| if x == 30 && y < 50 { 'w' } else { '.' });
    let mut game = Game::with(Config::default().with_combat_events(true), &rows);
    let bow = Profile::default().with_range(5.0).with_ranked_raid_on(Kind::new(1).unwrap(), 2);
    let archer = game.kind(
        bow,
        Behaviour::default()
            .with_attack_interval(0.8)
            .with_steps_back(true)
            .with_targets(Layers::Ground),
    );
    let zombie = game.kind(
        foe(),
        Behaviour::default()
            .with_alarm_range(1.2)
            .with_pillages(true)
            .with_stance(Stance::HoldGround),
    );
    game.camp(zombie, [65.5, 30.5], 20, 400);
    let army =
        [game.camp(game.grunt, [3.5, 3.5], 4, 12), game.camp(archer, [3.5, 9.5], 4, 8)].concat();
    let tower =
        game.horde.add_structure(Structure::new([[50, 5]], 90.0).with_tower(5.0, 5.0)).unwrap();
    let healer =
        game.post(Profile::default().with_range(3.0), blind(50.0).with_aid(5.0), [2.5, 20.5]);
    let horde = &mut game.horde;
    horde.set_owner(tower, Some(Faction::DEFENDERS)).unwrap();
    horde.set_tower_targets(tower, Layers::Air).unwrap();
    horde.set_preferences(archer, &[zombie]).unwrap();
    horde.set_appeal(tower, Factions::ALL, 0.0).unwrap();
    horde.set_stance(army[0], Stance::HoldFire).unwrap();
    horde.command(healer, Order::Follow(army[0])).unwrap();
    horde.make_noise([63.5, 30.5], 2.5).unwrap();
    game.tell(
        &army[..14],
        Command::new(Task::AttackMove([45.5, 10.5]))
            .with_formation(Formation::Wedge)
            .with_facing([0.0, 1.0]),
    );
    game.tell(&army[..14], Command::new(Task::Attack(tower.into())).with_queued(true));
    game.tell(&army[14..16], Task::Patrol([20.5, 25.5]));
    game.tell(&army[16..17], Task::Guard(army[0]));
    game.tell(&army[17..18], Task::Hold);
    game.tell(&army[18..], Task::Wander(3.0));
    game.run(1.5);
    (game, [army, vec![healer]].concat())
}

#[test]
fn a_save_goes_on_bit_for_bit_on_any_number_of_threads() {
    let (mut game, _) = campaign();
    for _ in 0..5 {
        let mut twin = game.clone();
        twin.horde = crate::game::reloaded(&game.horde);
        twin.horde.set_threads(2);
        game.run(3.0);
        twin.run(3.0);
        assert_eq!(
            (twin.horde.state_hash(), &twin.events),
            (game.horde.state_hash(), &game.events)
        );
    }
}

#[test]
fn another_release_takes_up_every_task_and_finishes_it() {
    let (mut game, units) = campaign();
    let (before, saved) = (game.horde.clone(), game.horde.save(&[]));
    game.horde = Horde::load_durable(&saved).unwrap().horde;
    for (was, now) in before.units().map(|it| (it, game.unit(it.id()))) {
        assert_eq!(
            (now.task(), now.stance(), now.is_waiting(), now.is_commanded()),
            (was.task(), was.stance(), was.is_waiting(), was.is_commanded())
        );
        assert!(now.queued_tasks().eq(was.queued_tasks()));
        assert_eq!(game.horde.profile(now.profile()), before.profile(was.profile()));
    }
    assert!(game.horde.planner().structures().eq(before.planner().structures()));
    assert_eq!(game.order(units[20]), Order::Follow(units[0]));
    assert_eq!(game.horde.order(&[], Task::Hold), before.clone().order(&[], Task::Hold));
    game.until_waiting(60.0, &units[..14]);
    assert!(game.horde.planner().structures().all(|it| it.tower.is_none()));
}
