//! A long game with waves and edits, in which memory stays flat.

use allocation_counter::measure;
use breachwork_agents::{Faction, Goal, Order, Profile, ProfileId, Structure, UnitId};

use crate::game::Game;
use crate::stuck::base;

/// A minute in which a wave comes, and the player mends, builds, walks about and at last kills it.
fn play_minute(game: &mut Game, minute: i32, guard: ProfileId) {
    let player = game.horde.add_quarry([57.0, 3.0], 0.4, Faction::DEFENDERS).unwrap();
    let mut units: Vec<UnitId> = game.block(game.grunt, [1.0 + (minute % 7) as f32, 5.0], 30, 240);
    units[..20]
        .iter()
        .for_each(|&it| game.horde.command(it, Order::AttackMove(Goal::Quarry(player))).unwrap());
    game.horde.command_group(&units[20..40], [57.0, (minute % 40) as f32]).unwrap();
    units[40..60].iter().for_each(|&it| game.horde.command(it, Order::Move([56.0, 37.0])).unwrap());
    units.extend(game.block(guard, [27.0, 15.0], 10, 10));
    for second in 0..60 {
        let n = minute * 60 + second;
        let cell = [31 + n * 7 % 23, if n % 2 == 0 { 9 } else { 31 }];
        for cell in [cell, [31, 9 + n % 23], [37, 15 + n % 11]] {
            _ = game.horde.add_structure(Structure::new([cell], 40.0));
        }
        game.horde.set_terrain([20, n % 40], 1.0 + (n % 3) as f32).unwrap();
        game.horde.move_quarry(player, [57.0, 3.0 + second as f32 / 2.0]).unwrap();
        (0..30).for_each(|_| game.step());
        assert!(game.walled_in().is_none());
    }
    units.into_iter().for_each(|unit| _ = game.horde.set_health(unit, 0.0));
    game.horde.remove_quarry(player).unwrap();
    game.step();
    assert!(game.horde.fronts().is_empty() && game.horde.slots().all(|slot| !slot.is_taken));
}

/// The bytes held after each minute.
fn memory(minutes: i32) -> Vec<i64> {
    let mut game = base();
    let guard =
        game.horde.add_profile(Profile::default().with_faction(Faction::DEFENDERS)).unwrap();
    let mut held = 0;
    let after = |minute| {
        held += measure(|| play_minute(&mut game, minute, guard)).bytes_current;
        held
    };
    (0..minutes).map(after).collect()
}

#[test]
#[ignore = "`cargo xtask soak` runs it"]
fn memory_stays_flat_through_an_hour_of_waves_and_edits() {
    let held = memory(60);
    println!(
        "kB after every fifth minute: {:?}",
        held.iter().skip(4).step_by(5).map(|it| it / 1000).collect::<Vec<_>>()
    );
    assert!(held[59] - held[39] <= held[39] / 50, "{held:?}");
}

#[test]
fn the_fields_of_a_quarry_that_has_gone_are_freed() {
    let mut game = base();
    let mut hunt = || {
        let quarry = game.horde.add_quarry([57.0, 3.0], 0.4, Faction::DEFENDERS).unwrap();
        let unit =
            game.horde.spawn_with_goal(game.grunt, [1.0, 1.0], Goal::Quarry(quarry)).unwrap();
        game.step();
        game.horde.despawn(unit).unwrap();
        game.horde.remove_quarry(quarry).unwrap();
        game.step();
    };
    hunt();
    assert_eq!(measure(|| (0..5).for_each(|_| hunt())).bytes_current, 0);
    assert_eq!(game.horde.counters().field_rebuilds, 6);
}
