//! The events of a fight.

use breachwork_agents::{Behaviour, Config, Event, Profile, Structure, Task};

use crate::game::Game;

fn skirmish(combat_events: bool) -> Vec<(f64, Event)> {
    let mut game = Game::with(
        Config::default().with_combat_events(combat_events),
        &Game::rows(12, 3, |_, _| '.'),
    );
    let unit =
        game.post(Profile::default(), Behaviour::default().with_attack_interval(1.0), [1.5, 1.5]);
    let (enemy, hut) = (
        game.dummy(20.0, [4.5, 1.5]),
        game.horde.add_structure(Structure::new([[9, 1]], 10.0).with_tag(9)).unwrap(),
    );
    [(unit, 7), (enemy, 8)].into_iter().for_each(|(id, tag)| game.horde.set_tag(id, tag).unwrap());
    let mut log = Vec::new();
    for tick in 0..300 {
        if tick == 150 {
            game.tell(&[unit], Task::Attack(hut.into()));
        }
        game.tick();
        log.extend(game.report.events().iter().map(|&it| (game.horde.time(), it)));
        for _ in game.report.strikes().iter().filter(|_| combat_events) {
            let due = log.iter().rev().find_map(|&(time, event)| match event {
                Event::BlowBegun { seconds, .. } => Some(time + f64::from(seconds)),
                _ => None,
            });
            assert!(
                (due.unwrap() - game.horde.time()).abs() < 0.02,
                "a blow lands when it was said to"
            );
        }
    }
    log
}

fn told(log: &[(f64, Event)]) -> Vec<(&'static str, u64)> {
    let word = |&(_, event): &(f64, Event)| match event {
        Event::EnemySighted { tag, .. } => Some(("sighted", tag)),
        Event::EnemyLost { tag, .. } => Some(("lost", tag)),
        Event::BlowBegun { tag, .. } => Some(("blow", tag)),
        Event::Died { tag, .. } => Some(("died", tag)),
        Event::Fell { tag, .. } => Some(("fell", tag)),
        _ => None,
    };
    log.iter().filter_map(word).collect()
}

#[test]
fn a_fight_is_told_in_order_with_tags_to_a_game_that_asks() {
    let expected = [
        ("sighted", 7),
        ("blow", 7),
        ("blow", 7),
        ("died", 8),
        ("lost", 7),
        ("blow", 7),
        ("fell", 9),
    ];
    assert_eq!(told(&skirmish(true)), expected);
    assert_eq!(told(&skirmish(false)), []);
}
