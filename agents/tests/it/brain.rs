//! What a unit chooses to do, and when it thinks.

use breachwork_agents::{
    Behaviour, Event, Faction, Fire, Goal, HoldReason, Motive, Order, Profile, Structure,
};

use crate::game::Game;

const MARCH: Order = Order::AttackMove(Goal::AnyCore);

#[test]
fn with_no_core_a_unit_is_idle_even_beside_an_enemy() {
    let mut game = Game::drawn(&["Sg......C"]);
    let (unit, guard) = (game.spawn('S'), game.guard('g'));
    game.tick();
    assert_eq!(game.order(unit), Order::Attack(guard.into()));
    game.horde.remove_structure(game.structure('C')).unwrap();
    game.run(0.6);
    assert_eq!(game.order(unit), Order::Idle);
}

#[test]
fn an_enemy_comes_before_a_wall_and_a_wall_before_the_core() {
    let mut game = Game::drawn(&["g..Sw......C"]);
    let (unit, guard) = (game.spawn('S'), game.guard('g'));
    let (wall, core) = (game.structure('w'), game.structure('C'));
    game.until(25.0, |game| game.arrivals() == 1);
    let mut orders: Vec<_> = (game.events.iter())
        .filter_map(|event| match *event {
            Event::OrderChanged { unit: id, order, .. } if id == unit => Some(order),
            _ => None,
        })
        .collect();
    assert_eq!(orders.last(), Some(&Order::Attack(core.into())));
    orders.retain(|&order| order != MARCH);
    let expected =
        [Order::Attack(guard.into()), Order::BreakBlocker(wall), Order::Attack(core.into())];
    assert_eq!(orders, expected);
}

#[test]
fn with_no_way_it_holds_says_so_once_and_goes_when_one_opens() {
    let mut game = Game::drawn(&["S........#.C"]);
    let unit = game.spawn('S');
    game.run(3.0);
    assert_eq!((game.order(unit), game.unreachable()), (Order::Hold(HoldReason::NoWay), 1));
    game.horde.set_rock([9, 0], false).unwrap();
    game.until(5.0, |game| game.arrivals() == 1);
}

#[test]
fn a_neutral_and_an_enemy_out_of_sight_are_passed_by() {
    for (at_war, sight, strikes) in [(true, 6.0, true), (false, 6.0, false), (true, 2.0, false)] {
        let mut game =
            Game::drawn(&["S..........C", "............", "............", ".....g......"]);
        let third = Faction::new(2).unwrap();
        game.horde.set_hostile(third, Faction::DEFENDERS, false);
        game.horde.set_hostile(third, Faction::ATTACKERS, at_war);
        game.spawn_as('S', Profile::default(), Behaviour::default().with_sight(sight));
        let other =
            game.spawn_as('g', Profile::default().with_faction(third), Behaviour::default());
        game.run(5.0);
        assert_eq!(game.unit(other).health() < 100.0, strikes);
    }
}

const WALLED_OFF: [&str; 3] = ["S.........C", "###########", "..g........"];

#[test]
fn an_enemy_in_another_component_is_not_even_searched_for() {
    let mut game = Game::drawn(&WALLED_OFF);
    let (_, guard) = (game.spawn('S'), game.guard('g'));
    game.until(3.5, |game| game.arrivals() == 1);
    assert_eq!(game.horde.counters().route_requests, 0);
    assert_eq!((game.unit(guard).health(), game.unreachable()), (100.0, 0));
}

#[test]
fn one_that_can_be_struck_from_here_needs_no_way_to_it() {
    let mut game = Game::drawn(&WALLED_OFF);
    let mortar = Profile::default().with_range(4.0).with_fire(Fire::Indirect);
    let unit = game.spawn_as('S', mortar, Behaviour::default().with_leash_seconds(0.0));
    let guard = game.guard('g');
    game.until(11.0, |game| game.horde.unit(guard).is_none());
    assert!(game.gap(unit, game.at('S')) < 0.2);
}

/// The guard is 2 cells away as the crow flies, and about 20 on foot.
const HAIRPIN: [&str; 3] = ["CS.........", "##########.", ".g........."];

#[test]
fn the_leash_is_measured_along_the_route() {
    for (leash, chases) in [(4.0, false), (8.0, true)] {
        let mut game = Game::drawn(&HAIRPIN);
        let ways = Behaviour::default().with_leash_seconds(leash).with_sight(12.0);
        game.spawn_as('S', Profile::default(), ways);
        let guard = game.guard('g');
        game.run(9.0);
        assert_eq!(game.unit(guard).health() < 100.0, chases);
    }
}

#[test]
fn a_target_found_unreachable_is_ignored_for_the_cooldown() {
    let mut game = Game::drawn(&HAIRPIN);
    let (_, guard) = (game.spawn('S'), game.guard('g'));
    game.until(0.5, |game| game.unreachable() == 1);
    let named = |it: &Event| matches!(*it, Event::Unreachable { target, .. } if target == Some(guard.into()));
    assert_eq!(game.count(named), 1);
    let seconds = game.until(7.0, |game| game.unreachable() == 2);
    assert!(seconds >= game.horde.config().ignore_seconds, "{seconds}");
}

#[test]
fn an_enemy_that_keeps_its_distance_cannot_lead_a_unit_away_for_ever() {
    let mut game = Game::drawn(&[format!("C.S..g{}", ".".repeat(80))]);
    let (unit, guard) = (game.spawn('S'), game.guard('g'));
    game.horde.command(guard, Order::Move([85.5, 0.5])).unwrap();
    game.run(3.0);
    assert_eq!(game.unit(unit).motive(), Motive::Enemy);
    game.until(12.0, |game| game.arrivals() == 1);
}

#[test]
fn only_a_profile_that_hits_back_turns_on_a_tower() {
    for hits_back in [false, true] {
        let mut game =
            Game::drawn(&["S............C", "..............", "..............", ".............."]);
        let tower = Structure::new([[3, 3]], 20.0).with_tower(6.0, 1.0);
        let tower = game.horde.add_structure(tower).unwrap();
        let unit =
            game.spawn_as('S', Profile::default(), Behaviour::default().with_hits_back(hits_back));
        for _ in 0..4 {
            _ = game.horde.report_hit(unit, tower);
            game.run(0.5);
            assert_eq!(game.unit(unit).motive() == Motive::HittingBack, hits_back);
        }
        game.until(8.0, |game| game.arrivals() == 1);
        assert_eq!(game.horde.health(tower).is_err(), hits_back);
    }
}

#[test]
fn it_hits_back_at_an_unseen_sniper_and_at_the_next_once_that_is_dead() {
    let mut game = Game::drawn(&["h.g...S.....C"]);
    let ways = Behaviour::default().with_hits_back(true).with_sight(1.0);
    let unit = game.spawn_as('S', Profile::default(), ways);
    for mark in ['g', 'h'] {
        let sniper = game.guard(mark);
        game.horde.report_hit(unit, sniper).unwrap();
        game.tick();
        assert_eq!(game.order(unit), Order::Attack(sniper.into()));
        game.horde.set_health(sniper, 0.0).unwrap();
    }
}

#[test]
fn feedback_is_answered_in_the_next_tick() {
    let mut game = Game::drawn(&["Sg.......C"]);
    let (unit, guard) = (game.spawn('S'), game.guard('g'));
    game.run(0.2);
    game.horde.despawn(guard).unwrap();
    game.run(2.0 * game.dt);
    assert_eq!(game.order(unit), MARCH);
}

#[test]
fn a_queue_between_rocks_thinks_only_in_its_turns() {
    let mark = |x, y| match (x, y) {
        (59, 10) => 'C',
        (12..50, y) if y != 10 => '#',
        _ => '.',
    };
    let mut game = Game::drawn(&Game::rows(60, 21, mark));
    game.block(game.grunt, [1.0, 1.0], 10, 190);
    game.run(3.0);
    let before = game.horde.counters();
    game.run(5.0);
    assert!(game.horde.units().filter(|it| it.pace() < 0.3).count() > 50);
    let after = game.horde.counters();
    let (thinks, turns) =
        (after.thinks - before.thinks, after.periodic_rethinks - before.periodic_rethinks);
    assert!(10 * thinks <= 11 * turns, "{thinks} thinks in {turns} turns");
}

#[test]
fn rethinks_are_even_however_units_come_and_go() {
    let mut game =
        Game::drawn(&Game::rows(60, 40, |x, y| if (x, y) == (59, 0) { 'C' } else { '.' }));
    let mut units = game.block(game.grunt, [1.0, 1.0], 45, 2000);
    let mut rethinks = Vec::new();
    for tick in 0..90 {
        if tick % 30 == 10 {
            // Every fourteenth is whom a timer staggered by id would have put in one tick.
            let doomed = units.extract_if(.., |unit| unit.index() % 14 > 6).collect::<Vec<_>>();
            doomed.iter().for_each(|&unit| game.horde.set_health(unit, 0.0).unwrap());
            units.extend(game.block(game.grunt, [1.0, 1.0], 45, doomed.len()));
        }
        let before = game.horde.counters().periodic_rethinks;
        game.step();
        rethinks.push(game.horde.counters().periodic_rethinks - before);
    }
    let mean = rethinks.iter().sum::<u64>() as f32 / 90.0;
    assert!((2000.0 * game.dt / mean - 0.45).abs() < 0.01, "{mean}");
    assert!(rethinks.iter().all(|&count| count as f32 <= 2.0 * mean), "{rethinks:?}");
}
