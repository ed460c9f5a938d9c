//! Who strikes whom, and who is given aid.

use breachwork_agents::{
    Behaviour, Ending, Faction, Factions, Kind, Layers, Motive, Profile, Stance, Structure, Target,
    Task,
};

use super::{blind, field, foe};
use crate::game::{Game, distance};

fn archer() -> Profile {
    Profile::default().with_range(8.0)
}

fn keen() -> Behaviour {
    Behaviour::default().with_sight(9.0)
}

#[test]
fn a_unit_strikes_only_its_layers_however_many_others_are_nearer() {
    for (targets, flying) in [(Layers::Ground, false), (Layers::Air, true)] {
        let mut game = field(20, 20);
        let unit = game.post(archer(), keen().with_targets(targets), [10.0, 10.0]);
        let decoy = game.kind(foe().with_flying(!flying), blind(100.0));
        let decoys = game.camp(decoy, [11.5, 8.5], 4, 8);
        let prey = game.post(foe().with_flying(flying), blind(100.0), [3.0, 10.0]);
        assert_eq!(game.first_struck(unit), prey.into());
        game.tell(&[unit], Task::Attack(decoys[0].into()));
        game.run(0.2);
        assert_eq!(game.endings(), [Ending::NoWay]);
    }
}

#[test]
fn an_order_comes_first_then_appeal_then_preference_then_harm() {
    let mut game = field(20, 20);
    let unit = game.post(archer(), keen(), [10.0, 10.0]);
    let deadly = game.post(foe().with_dps(50.0), blind(500.0), [12.0, 10.0]);
    let [healer, taunter, scout] =
        [[10.0, 16.0], [4.0, 10.0], [10.0, 4.0]].map(|at| game.dummy(500.0, at));
    let next = |game: &mut Game| {
        game.tick();
        game.first_struck(unit)
    };
    assert_eq!(next(&mut game), deadly.into());
    game.horde.set_preferences(game.unit(unit).profile(), &[game.unit(healer).profile()]).unwrap();
    game.run(1.0);
    assert_eq!(next(&mut game), healer.into());
    game.horde.set_appeal(taunter, Faction::ATTACKERS, 2.0).unwrap();
    assert_eq!(next(&mut game), taunter.into());
    game.horde.set_appeal(scout, Factions::ALL, 0.0).unwrap();
    game.tell(&[unit], Task::Attack(scout.into()));
    assert_eq!(next(&mut game), scout.into());
}

#[test]
fn a_target_with_no_appeal_is_not_seen_until_it_has_some() {
    let mut game = field(12, 5);
    let (unit, spy) = (game.post(archer(), keen(), [2.5, 2.5]), game.dummy(50.0, [5.5, 2.5]));
    game.horde.set_appeal(spy, Factions::ALL, 0.0).unwrap();
    game.run(2.0);
    assert!(game.strikes.is_empty() && game.unit(unit).sighted().is_none());
    game.horde.set_appeal(spy, Factions::ALL, 1.0).unwrap();
    assert_eq!(game.first_struck(unit), spy.into());
}

#[test]
fn stances_decide_whether_it_chases_strikes_or_lets_be() {
    for (stance, dead) in [(Stance::Aggressive, 2), (Stance::HoldGround, 1), (Stance::HoldFire, 0)]
    {
        let mut game = field(20, 5);
        let unit = game.post(Profile::default().with_range(2.0), Behaviour::default(), [5.5, 2.5]);
        game.horde.set_stance(unit, stance).unwrap();
        let enemies = [[7.0, 2.5], [10.5, 2.5]].map(|at| game.dummy(10.0, at));
        game.run(6.0);
        assert_eq!(
            enemies.iter().filter(|&&it| game.horde.unit(it).is_none()).count(),
            dead,
            "{stance:?}"
        );
        assert!(dead == 2 || game.unit(unit).position() == [5.5, 2.5]);
    }
}

#[test]
fn raids_go_by_rank_and_for_hostile_owners_only() {
    let mut game = Game::drawn(&["a.........", "..........", "..........", ".........C"]);
    let [hut, tower] = [1, 2].map(|it| Kind::new(it).unwrap());
    let mut build = |cell, kind, owner| {
        game.horde
            .add_structure(Structure::new([cell], 10.0).with_kind(kind).with_owner(owner))
            .unwrap()
    };
    let _own = build([1, 2], tower, Faction::ATTACKERS);
    let wanted = [
        build([8, 0], tower, Faction::DEFENDERS),
        build([3, 2], hut, Faction::DEFENDERS),
        game.structure('C'),
    ];
    game.spawn_as(
        'a',
        Profile::default().with_ranked_raid_on(tower, 0).with_ranked_raid_on(hut, 1),
        Behaviour::default(),
    );
    game.until(20.0, |it| it.arrivals() > 0);
    let mut struck: Vec<_> = game.strikes.iter().map(|it| it.target()).collect();
    struck.dedup();
    assert_eq!(struck, wanted.map(Target::from));
}

#[test]
fn a_support_unit_trails_the_worst_hurt_at_range_until_all_are_whole() {
    let mut game = field(40, 9);
    let healer = game.post(
        Profile::default().with_range(3.0).with_dps(0.0),
        keen().with_aid(10.0),
        [2.5, 4.5],
    );
    let friends = [[4.5, 2.5], [8.5, 4.5]]
        .map(|at| game.post(Profile::default().with_speed(0.5), Behaviour::default(), at));
    friends
        .iter()
        .zip([90.0, 30.0])
        .for_each(|(&it, health)| game.horde.set_health(it, health).unwrap());
    game.tell(&friends[1..], Task::Move([10.5, 4.5]));
    let (mut given, mut first) = (0.0, None);
    for _ in 0..600 {
        game.tick();
        for aid in game.report.aids().to_vec() {
            assert_eq!((aid.unit(), game.unit(healer).motive()), (healer, Motive::Aid));
            assert!(game.gap(healer, game.unit(aid.target()).position()) > 2.0);
            let health = game.horde.health(aid.target()).unwrap() + aid.health();
            game.horde.set_health(aid.target(), health.min(100.0)).unwrap();
            (given, first) = (given + aid.health(), first.or(Some(aid.target())));
        }
    }
    assert_eq!((first, friends.map(|it| game.unit(it).health())), (Some(friends[1]), [100.0; 2]));
    assert!((79.9..81.0).contains(&given) && game.strikes.is_empty(), "{given}");
}

#[test]
fn a_volley_is_spread_over_as_many_as_it_can_kill() {
    let mut game = field(20, 20);
    let kind = game.kind(
        archer().with_range(12.0).with_dps(25.0),
        keen().with_sight(14.0).with_attack_interval(2.0),
    );
    game.camp(kind, [3.5, 4.5], 12, 12);
    let prey = game.kind(foe().with_dps(0.0), blind(100.0));
    let prey = game.camp(prey, [8.5, 10.5], 1, 6);
    game.run(2.7);
    assert_eq!(prey.iter().filter(|&&it| game.horde.unit(it).is_some()).count(), 0);
}

#[test]
fn a_mortar_backs_off_to_its_minimum_range_from_a_unit_or_a_wall() {
    for is_wall in [false, true] {
        let mut game =
            Game::drawn(&[if is_wall { "........aw.......C" } else { "........a........." }]);
        let ways = Behaviour::default().with_min_range(3.0);
        let unit = game.spawn_as('a', Profile::default().with_range(5.0), ways);
        let target =
            if is_wall { game.structure('w').into() } else { game.dummy(20.0, [9.35, 0.5]).into() };
        if !is_wall {
            game.tell(&[unit], Task::Wait);
        }
        assert_eq!(game.first_struck(unit), target);
        assert!(game.gap(unit, [9.0, 0.5]) >= 3.3);
        game.until(3.0, |it| it.horde.health(target).is_err());
    }
}

#[test]
fn a_kind_with_no_time_between_shots_cannot_step_back() {
    let mut game = Game::drawn(&["...."]);
    let (before, ways) = (game.horde.state_hash(), Behaviour::default().with_steps_back(true));
    let error = game.horde.add_profile_with(Profile::default().with_range(3.0), ways).unwrap_err();
    assert!(error.to_string().contains("attack_interval of a unit that steps_back"), "{error}");
    assert_eq!(game.horde.state_hash(), before);
}

#[test]
fn a_shooter_that_steps_back_loses_no_shot_and_takes_less_harm() {
    let duel = |steps_back| {
        let mut game = field(60, 9);
        let ways = keen().with_attack_interval(1.0).with_steps_back(steps_back);
        let unit = game.post(archer().with_range(5.0), ways, [45.5, 4.5]);
        let brute = game.post(foe().with_speed(2.0), keen().with_leash_seconds(60.0), [50.5, 4.5]);
        let seconds = game.until(15.0, |it| it.horde.unit(brute).is_none());
        (seconds, game.unit(unit).health(), distance(game.unit(unit).position(), [45.5, 4.5]))
    };
    let (standing, kiting) = (duel(false), duel(true));
    assert!(
        kiting.0 < standing.0 + 0.2 && kiting.1 == 100.0 && standing.1 < 30.0,
        "{kiting:?} against {standing:?}"
    );
}
