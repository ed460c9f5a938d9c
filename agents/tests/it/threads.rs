//! Threads change no result.

#![cfg(feature = "rayon")]

use breachwork_agents::{Faction, Profile, Structure};

#[test]
fn more_threads_give_the_same_hash_strikes_and_events_as_one() {
    let play = |threads| {
        let mut game = crate::stuck::base();
        game.horde.set_threads(threads);
        let small = Profile::default().with_radius(0.15);
        let [ant, guard] = [small, small.with_faction(Faction::DEFENDERS)]
            .map(|it| game.horde.add_profile(it).unwrap());
        // Rows are shared out only from 4,096.
        let ants = game.block(ant, [12.0, 3.0], 100, 5500);
        game.block(guard, [10.0, 10.0], 20, 40);
        game.horde.command_group(&ants[..200], [3.0, 3.0]).unwrap();
        let mut hashes = Vec::new();
        for tick in 0..80 {
            game.horde.add_structure(Structure::new([[20 + tick / 40, tick % 40]], 5.0)).unwrap();
            game.tick();
            hashes.push(game.horde.state_hash());
        }
        assert!(game.strikes.len() > 1000);
        (hashes, game.strikes, game.events, game.horde.counters())
    };
    let alone = play(1);
    assert!(alone == play(2) && alone == play(usize::MAX));
}
