//! Units of one side make way for each other.

use breachwork_agents::{
    Behaviour, Config, Event, Faction, Fire, HoldReason, Material, Movement, Order, Profile,
    Scratch, Structure, UnitId,
};

use crate::game::Game;

const IRON: Material = Material::new(2).unwrap();

const GATE: [&str; 7] = [
    "......####......",
    "......####......",
    "......####......",
    "S.......p......C",
    "......####......",
    "......####......",
    "......####......",
];

/// `d` is for a door.
const DEAD_END: [&str; 7] = [
    ".......########...",
    ".......########...",
    ".......########...",
    "S...........pd...C",
    ".......########...",
    ".......########...",
    ".......########...",
];

fn parked(game: &mut Game, profile: Profile) -> UnitId {
    let unit = game.spawn_as('p', profile, Behaviour::default().with_sight(0.0));
    game.horde.command(unit, Order::Hold(HoldReason::Commanded)).unwrap();
    unit
}

fn with_iron_door(rows: &[&str]) -> Game {
    let mut game = Game::drawn(rows);
    game.horde.add_structure(Structure::new([[13, 3]], 20.0).with_material(IRON)).unwrap();
    game
}

fn blocked(game: &Game) -> Vec<(UnitId, UnitId)> {
    let pair = |event: &Event| match *event {
        Event::Blocked { unit, by, .. } => Some((unit, by)),
        _ => None,
    };
    game.events.iter().filter_map(pair).collect()
}

#[test]
fn a_unit_parked_in_a_gate_makes_way_says_for_whom_and_goes_back() {
    for movement in [Movement::Horde, Movement::Host] {
        let mut game = Game::with(Config::default().with_movement(movement), &GATE);
        let porter = parked(&mut game, Profile::default().with_radius(0.5));
        let grunt = game.spawn('S');
        game.until(5.0, |game| game.unit(porter).is_making_way());
        assert_eq!(game.unit(porter).why(&mut Scratch::default()).making_way_for, Some(grunt));
        game.until(5.0, |game| game.arrivals() == 1);
        assert!(game.gap(porter, game.at('p')) > 1.0);
        game.until(5.0, |game| game.gap(porter, game.at('p')) < 0.2);
        game.run(1.0);
        assert_eq!(game.order(porter), Order::Hold(HoldReason::Commanded));
        assert_eq!(game.unit(porter).why(&mut Scratch::default()).making_way_for, None);
    }
}

#[test]
fn one_parked_in_a_dead_end_walks_out_past_the_friend_that_needs_to_get_in() {
    let mut game = with_iron_door(&DEAD_END);
    let porter = parked(&mut game, Profile::default().with_radius(0.5));
    game.spawn('S');
    game.until(12.0, |game| game.unit(porter).position()[0] < 7.0);
    game.until(12.0, |game| game.arrivals() == 1);
    game.until(12.0, |game| game.gap(porter, game.at('p')) < 0.2);
}

#[test]
fn an_enemy_never_yields_and_is_reported_but_one_at_peace_does() {
    let mut game = with_iron_door(&DEAD_END);
    let other = Faction::new(5).unwrap();
    let porter = parked(&mut game, Profile::default().with_radius(0.5).with_faction(other));
    let pacifist = Behaviour::default().with_sight(0.0);
    let grunt = game.spawn_as('S', Profile::default().with_radius(0.5), pacifist);
    game.run(12.0);
    assert_eq!(blocked(&game), [(grunt, porter)]);
    assert!(!game.unit(porter).is_making_way());
    game.horde.set_hostile(other, Faction::ATTACKERS, false);
    game.until(2.0, |game| game.unit(porter).is_making_way());
    game.until(15.0, |game| game.arrivals() == 1);
}

#[test]
fn those_who_cannot_harm_a_door_wait_out_of_the_way_and_follow_the_sapper_in() {
    let mut game = with_iron_door(&DEAD_END);
    let helpless = game.horde.add_profile(Profile::default().with_damage_to(IRON, 0.0)).unwrap();
    let troops = game.block(helpless, [10.5, 3.5], 1, 3);
    game.run(1.0);
    assert!(troops.iter().all(|&it| game.unit(it).position()[0] > 10.0), "alone, they stay");
    game.spawn('S');
    game.until(5.0, |game| troops.iter().all(|&it| game.unit(it).position()[0] < 7.0));
    game.until(15.0, |game| game.arrivals() == 4);
}

#[test]
fn a_sapper_gets_past_those_who_would_take_far_longer() {
    let mut game = with_iron_door(&DEAD_END);
    game.spawn_as('p', Profile::default().with_damage_to(IRON, 0.01), Behaviour::default());
    game.spawn('S');
    game.until(15.0, |game| game.arrivals() == 2);
}

#[test]
fn shooters_close_up_and_then_lose_no_more_fire() {
    for count in [12, 40] {
        let mark = |x, y| match (x, (3..5).contains(&y)) {
            (29, true) => 'C',
            (10.., false) => '#',
            _ => '.',
        };
        let mut game = Game::drawn(&Game::rows(30, 8, mark));
        let archer = game.horde.add_profile(Profile::default().with_range(8.0)).unwrap();
        game.block(archer, [1.0, 1.0], 8, count);
        game.run(30.0);
        game.strikes.clear();
        game.run(10.0);
        // The last 8 cells of the lane hold 22 side by side.
        let firing = game.strikes.len() as f32 * game.dt / 10.0;
        assert!(firing >= 0.97 * count.min(22) as f32, "{firing} of {count}");
    }
}

#[test]
fn shooters_do_not_close_up_into_melee() {
    let mut game = Game::drawn(&["S.......................g....C"]);
    let (tough, archer) =
        (Behaviour::default().with_health(1e9), Profile::default().with_range(8.0));
    let guard = game.spawn_as('g', Profile::default().with_faction(Faction::DEFENDERS), tough);
    game.horde.command(guard, Order::Hold(HoldReason::Commanded)).unwrap();
    let archer = game.horde.add_profile_with(archer, tough.with_sight(12.0)).unwrap();
    let archers = game.block(archer, [0.5, 0.5], 1, 16);
    game.run(30.0);
    let firing = archers.iter().filter(|&&it| game.unit(it).striking().is_some()).count();
    let nearest = archers.iter().map(|&it| game.gap(it, game.at('g'))).fold(f32::MAX, f32::min);
    assert!(firing >= 7 && nearest > 2.5, "{firing} fire, from {nearest} cells");
}

#[test]
fn a_unit_that_claims_again_and_again_in_vain_reports_it_once() {
    let mut game = Game::drawn(&["S....pC"]);
    let archer = Profile::default().with_range(0.9).with_radius(0.5);
    let [front, back] = ['p', 'S'].map(|mark| game.spawn_as(mark, archer, Behaviour::default()));
    game.run(120.0);
    assert_eq!(blocked(&game), [(back, front)]);
}

#[test]
fn a_shooter_that_gets_past_others_still_keeps_its_distance_and_out_of_fire() {
    for (caution, min_range) in [(0.0, 3.0), (5.0, 0.0)] {
        let mut game = Game::drawn(&["S..........................C"; 2]);
        let wall = Structure::new([[23, 0], [23, 1]], 1e5);
        let tower = Structure::new([[24, 0], [24, 1]], 1e6).with_tower(4.0, 5.0);
        let [wall, _] = [wall, tower].map(|it| game.horde.add_structure(it).unwrap());
        let lobber = Profile::default().with_fire(Fire::Indirect);
        let long = lobber.with_range(9.0).with_radius(0.9).with_dps(0.01);
        let long = game.horde.add_profile(long).unwrap();
        for x in [5.0, 3.0, 1.0] {
            game.horde.spawn(long, [x, 1.0]).unwrap();
        }
        game.run(10.0);
        let short = lobber.with_range(4.0).with_caution(caution);
        let unit = game.spawn_as('S', short, Behaviour::default().with_min_range(min_range));
        game.until(60.0, |game| {
            assert!(caution == 0.0 || game.unit(unit).point()[0] < 19.9, "it is under fire");
            game.horde.health(wall).unwrap() < 1e5 - 5.0
        });
    }
}
