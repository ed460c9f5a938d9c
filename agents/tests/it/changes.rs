//! Change in place: doors, upgrades, and units that become something else.

use breachwork_agents::{Behaviour, Faction, HordeError, Material, Order, PlanError, Profile};

use crate::game::Game;

const IRON: Material = Material::new(2).unwrap();

#[test]
fn a_unit_stops_breaking_a_door_that_opens_and_is_put_out_of_one_that_shuts() {
    let mut game = Game::drawn(&["a..W......C"]);
    let (door, unit) = (game.structure('W'), game.spawn('a'));
    game.until(3.0, |game| !game.strikes.is_empty());
    game.horde.set_open(door, true).unwrap();
    let health = game.horde.health(door);
    game.until(1.0, |game| game.gap(unit, game.at('W')) < 0.1);
    assert_eq!(game.horde.health(door), health);
    game.horde.set_open(door, false).unwrap();
    game.tick();
    assert!(game.walled_in().is_none());
    game.until(1.0, |game| game.order(unit) == Order::BreakBlocker(door));
}

#[test]
fn two_doors_that_are_opened_by_turns_do_not_stall_a_unit() {
    let rows = Game::rows(25, 21, |x, y| match (x, y) {
        (2, 10) => 'a',
        (22, 10) => 'C',
        (12, _) => 'W',
        _ => '.',
    });
    let mut game = Game::drawn(&rows);
    let unit = game.spawn('a');
    let door = |y| game.horde.planner().structure_at(game.horde.grid(), [12, y]).unwrap().id;
    let (doors, mut open) = ([door(0), door(20)], 0);
    while game.arrivals() == 0 {
        assert!(game.horde.time() < 90.0);
        let near = [12.5, if open == 0 { 0.5 } else { 20.5 }];
        if game.gap(unit, near) < 4.0 && game.unit(unit).position()[0] < 12.0 {
            open = 1 - open;
        }
        for (place, &door) in doors.iter().enumerate() {
            let _ = game.horde.set_open(door, place == open);
        }
        game.tick();
    }
}

#[test]
fn an_upgraded_wall_keeps_its_id_and_crew_and_is_weighed_afresh() {
    let mut game = Game::drawn(&["a.w.C", "..W..", "..W..", "..W..", "..W..", "..W..", "....."]);
    let wall = game.structure('w');
    let unit =
        game.spawn_as('a', Profile::default().with_damage_to(IRON, 0.01), Behaviour::default());
    game.until(2.0, |game| !game.strikes.is_empty());
    game.horde.set_material(wall, IRON).unwrap();
    let front = game.horde.planner().front(wall).unwrap();
    assert!(front.crew == 1 && (front.dps - 0.1).abs() < 1e-3, "{front:?}");
    game.until(8.0, |game| game.arrivals() == 1);
    assert!(game.horde.health(wall).unwrap() > 15.0 && game.horde.unit(unit).is_some());
    assert_eq!(game.horde.planner().front(wall), None);
}

#[test]
fn a_cautious_unit_takes_note_of_a_tower_that_is_armed() {
    let mut game = Game::drawn(&[
        "....W....",
        "a.......C",
        ".........",
        ".........",
        ".........",
        ".........",
    ]);
    let tower = game.structure('W');
    let unit = game.spawn_as(
        'a',
        Profile::default().with_caution(1.0).with_speed(0.1),
        Behaviour::default(),
    );
    let lowest = |game: &mut Game| {
        game.run(1.5);
        game.unit(unit).plan().unwrap().cells.iter().map(|cell| cell.y).max().unwrap()
    };
    assert_eq!(lowest(&mut game), 1);
    game.horde.set_tower(tower, 2.0, 10.0).unwrap();
    assert!(lowest(&mut game) > 2);
    game.horde.set_tower(tower, 0.0, 0.0).unwrap();
    assert_eq!(game.horde.planner().structure(tower).unwrap().tower, None);
}

#[test]
fn a_unit_of_another_kind_keeps_its_id_tag_haste_and_order() {
    let mut game = Game::drawn(&["a.........b", "...........", "..........."]);
    let (unit, order) = (game.spawn('a'), Order::Move([9.5, 1.5]));
    game.horde.set_tag(unit, 7).unwrap();
    game.horde.set_haste(unit, 0.5).unwrap();
    game.horde.command(unit, order).unwrap();
    game.tick();
    let giant =
        game.horde.add_profile(Profile::default().with_radius(0.9).with_speed(8.0)).unwrap();
    game.horde.set_profile(unit, giant).unwrap();
    assert!(game.walled_in().is_none());
    assert_eq!(
        (game.unit(unit).tag(), game.unit(unit).profile(), game.order(unit)),
        (7, giant, order)
    );
    let seconds = game.until(4.0, |game| game.arrivals() == 1);
    assert!((2.0..2.5).contains(&seconds), "{seconds}");
}

#[test]
fn a_unit_that_changes_sides_leaves_its_crew_and_is_set_upon() {
    let mut game = Game::drawn(&["a.W.C", "b.W.."]);
    let (turncoat, other) = (game.spawn('a'), game.spawn('b'));
    game.until(2.0, |game| !game.strikes.is_empty());
    let twin = game.horde.set_faction(turncoat, Faction::DEFENDERS).unwrap();
    game.until(2.0, |game| game.order(other) == Order::Attack(turncoat.into()));
    assert!(game.horde.fronts().is_empty());
    assert_eq!(game.horde.set_faction(other, Faction::DEFENDERS), Ok(twin));
    assert_eq!(game.horde.set_faction(other, Faction::ATTACKERS), Ok(game.grunt));
}

#[test]
fn new_figures_hold_for_the_units_on_the_map() {
    let mut game = Game::drawn(&["a.W.C"]);
    let (wall, unit) = (game.structure('W'), game.spawn('a'));
    game.until(2.0, |game| !game.strikes.is_empty());
    let stronger = Profile::default().with_dps(300.0);
    game.horde.change_profile(game.grunt, stronger, Behaviour::default()).unwrap();
    assert_eq!(game.order(unit), Order::BreakBlocker(wall));
    assert_eq!(game.horde.planner().front(wall).map(|it| (it.crew, it.dps)), Some((1, 300.0)));
    game.until(2.0, |game| game.arrivals() == 1);
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut game = Game::drawn(&["a.W.C"]);
    let (wall, core, unit) = (game.structure('W'), game.structure('C'), game.spawn('a'));
    let (huge, ways) = (Profile::default().with_radius(3.0), Behaviour::default());
    let giant = game.horde.add_profile(huge).unwrap();
    let before = game.horde.state_hash();
    assert_eq!(game.horde.set_profile(unit, giant), Err(HordeError::NoOpenGround));
    assert_eq!(game.horde.change_profile(game.grunt, huge, ways), Err(HordeError::NoOpenGround));
    assert!(game.horde.change_profile(game.grunt, huge.with_speed(f32::NAN), ways).is_err());
    assert!(game.horde.set_tower(wall, -1.0, 1.0).is_err());
    assert_eq!(game.horde.set_open(core, true), Err(PlanError::IsACore.into()));
    assert_eq!(game.horde.state_hash(), before);
    game.horde.change_profile(giant, huge.with_dps(1.0), ways).unwrap();
    assert_ne!(game.horde.state_hash(), before);
}

#[cfg(feature = "serde")]
#[test]
fn a_later_release_keeps_what_was_changed() {
    let mut game = Game::drawn(&["a.W.f.C"]);
    assert_eq!(game.horde.save(&[])[8], 1, "a game that needs nothing newer is of version 1");
    let door = game.structure('W');
    let fence = game
        .horde
        .add_structure(breachwork_agents::Structure::new([[4, 0]], 9.0).with_low(true))
        .unwrap();
    game.horde.set_open(door, true).unwrap();
    game.horde.set_material(fence, IRON).unwrap();
    let ways = Behaviour::default().with_line_of_sight(true);
    game.horde.change_profile(game.grunt, Profile::default(), ways).unwrap();
    let horde = breachwork_agents::Horde::load_durable(&game.horde.save(&[])).unwrap().horde;
    let build = |it: (_, &breachwork_nav::Obstacle)| (it.1.is_open(), it.1.is_low());
    assert!(horde.grid().obstacles().map(build).eq(game.horde.grid().obstacles().map(build)));
    assert_eq!(horde.planner().structure(fence).unwrap().material, IRON);
    assert_eq!(horde.profile(game.grunt), game.horde.profile(game.grunt));
}
