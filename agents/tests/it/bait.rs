//! Chases that bring nothing.

use breachwork_agents::{
    Behaviour, Config, Faction, Goal, Order, PlannerConfig, Profile, Scratch, Target, Teamwork,
    UnitId,
};

use crate::game::{Game, distance};

/// A grunt that is 13 s from the core.
fn start(config: Config) -> (Game, UnitId) {
    let mark = |x, y| match (x, y) {
        (30, 20) => 'S',
        (69, 20) => 'C',
        _ => '.',
    };
    let mut game = Game::with(config, &Game::rows(70, 41, mark));
    let unit = game.spawn('S');
    (game, unit)
}

fn scout(game: &mut Game, dps: f32) -> UnitId {
    let profile = Profile::default().with_faction(Faction::DEFENDERS).with_dps(dps).with_range(6.0);
    let kind = game.horde.add_profile_with(profile, Behaviour::default().with_health(1000.0));
    game.horde.spawn(kind.unwrap(), [0.5, 0.5]).unwrap()
}

/// Dangles each bait in turn for 3 s, west and east by turns, and within reach for the last
/// `scratch` seconds. Returns when the unit arrived.
fn dangle(game: &mut Game, unit: UnitId, baits: &[Target], scratch: f32) -> Option<f32> {
    (0..(60.0 / game.dt) as usize).find_map(|tick| {
        let seconds = tick as f32 * game.dt;
        let (turn, [x, y]) = ((seconds / 3.0) as usize, game.unit(unit).position());
        let gap = if seconds % 3.0 > 3.0 - scratch { 0.8 } else { 4.0 };
        let near = [x + if turn % 2 == 0 { -gap } else { gap }, y];
        for (place, &bait) in baits.iter().enumerate() {
            let is_out = place == turn % baits.len() && near[0] < 68.0;
            let at = if is_out { near } else { [0.5, place as f32 + 0.5] };
            match bait {
                Target::Unit(id) => game.horde.set_position(id, at).unwrap(),
                Target::Quarry(id) => game.horde.move_quarry(id, at).unwrap(),
                _ => unreachable!(),
            }
        }
        game.tick();
        (game.arrivals() == 1).then_some(seconds)
    })
}

#[test]
fn scouts_by_turns_share_one_allowance() {
    for (count, dps, scratch, most) in
        [(2, 0.0, 0.0, 24.0), (9, 0.0, 0.0, 24.0), (3, 0.0, 0.4, 32.0), (3, 1.0, 0.0, 32.0)]
    {
        let (mut game, unit) = start(Config::default());
        let baits: Vec<_> = (0..count).map(|_| scout(&mut game, dps).into()).collect();
        let seconds = dangle(&mut game, unit, &baits, scratch);
        assert!(seconds.is_some_and(|it| it < most), "{count}, {dps}, {scratch}: {seconds:?}");
        let struck = game.strikes.iter().any(|it| baits.contains(&it.target()));
        assert_eq!(struck, scratch > 0.0);
    }
}

#[test]
fn so_do_quarries_but_only_with_teamwork() {
    for teamwork in [Teamwork::default(), Teamwork::none()] {
        let planner = PlannerConfig::default().with_teamwork(teamwork);
        let (mut game, unit) = start(Config::default().with_planner(planner));
        let baits = [(); 3]
            .map(|()| game.horde.add_quarry([0.5, 0.5], 0.4, Faction::DEFENDERS).unwrap().into());
        let seconds = dangle(&mut game, unit, &baits, 0.0);
        assert_eq!(seconds.is_some(), teamwork == Teamwork::default(), "{seconds:?}");
    }
}

/// A unit that has given up chasing, and stands at the core.
fn fooled() -> (Game, UnitId, UnitId) {
    let (mut game, unit) = start(Config::default());
    let baits = [(); 2].map(|()| scout(&mut game, 0.0));
    dangle(&mut game, unit, &baits.map(Target::from), 0.0).unwrap();
    baits.iter().for_each(|&it| game.horde.set_position(it, [0.5, 0.5]).unwrap());
    game.horde.set_position(baits[0], [64.5, 20.5]).unwrap();
    (game, unit, baits[0])
}

#[test]
fn one_that_has_given_up_says_so_and_chases_again_when_that_has_faded() {
    let (mut game, unit, bait) = fooled();
    let why = game.unit(unit).why(&mut Scratch::default());
    assert!(why.to_string().ends_with("s of it brought nothing"), "{why}");
    let seconds = game.until(30.0, |game| game.order(unit) == Order::Attack(bait.into()));
    assert!(seconds > 5.0, "{seconds}");
}

#[test]
fn it_still_strikes_what_is_in_reach_answers_fire_and_obeys() {
    let (fooled, unit, bait) = fooled();
    let hurts = |game: &mut Game, it| game.until(3.0, |game| game.unit(it).health() < 1000.0);

    let mut game = fooled.clone();
    let [x, y] = game.unit(unit).position();
    game.horde.set_position(bait, [x - 0.8, y]).unwrap();
    hurts(&mut game, bait);

    let mut game = fooled.clone();
    let shooter = scout(&mut game, 10.0);
    game.horde.set_position(shooter, [x - 3.0, y + 3.0]).unwrap();
    hurts(&mut game, shooter);

    let mut game = fooled;
    game.horde.command(unit, Order::Attack(bait.into())).unwrap();
    hurts(&mut game, bait);
}

#[cfg(feature = "serde")]
#[test]
fn an_exact_save_keeps_what_it_has_wasted() {
    let (game, unit, _) = fooled();
    let loaded = crate::game::reloaded(&game.horde);
    let [before, after] = [&game.horde, &loaded]
        .map(|it| it.unit(unit).unwrap().why(&mut Scratch::default()).wasted_chase_seconds);
    assert!(before.is_some() && before == after);
}

#[test]
fn chases_that_end_in_kills_cost_nothing() {
    let (mut game, unit) = start(Config::default());
    let frail = Behaviour::default().with_health(5.0);
    let kind = Profile::default().with_faction(Faction::DEFENDERS).with_dps(0.0);
    let kind = game.horde.add_profile_with(kind, frail).unwrap();
    for turn in 0..20 {
        let [x, y] = game.unit(unit).position();
        let prey = game.horde.spawn(kind, [x + if turn % 2 == 0 { -4.5 } else { 4.5 }, y]).unwrap();
        game.until(4.0, |game| game.horde.unit(prey).is_none());
    }
}

#[test]
fn a_quarry_that_hops_through_a_small_hole_is_broken_through_to() {
    // The way round is within the leash for the short wall, and beyond it for the long.
    for (half, wall) in [(2, 'w'), (3, 'W'), (9, 'W')] {
        let mark = |x: i32, y: i32| match (x, (y - 14).abs()) {
            (3, 0) => 'S',
            (12, off) if (1..=half).contains(&off) => wall,
            _ => '.',
        };
        let mut game = Game::drawn(&Game::rows(25, 29, mark));
        let sides = [[10.5, 14.5], [14.5, 14.5]];
        let quarry = game.horde.add_quarry(sides[1], 0.3, Faction::DEFENDERS).unwrap();
        let brute = game.horde.add_profile(Profile::default().with_radius(0.9).with_dps(30.0));
        let unit = game.horde.spawn_with_goal(brute.unwrap(), game.at('S'), Goal::Quarry(quarry));
        let (unit, walls) = (unit.unwrap(), game.horde.planner().structures().count());
        let mut at = sides[1];
        let ended = (0..(90.0 / game.dt) as u32).any(|_| {
            let chaser = game.unit(unit).position();
            let to = sides[usize::from(chaser[0] < 12.5)];
            let stride = (6.0 * game.dt).min(distance(at, to));
            at[0] += stride.copysign(to[0] - at[0]);
            game.horde.move_quarry(quarry, at).unwrap();
            game.tick();
            game.horde.planner().structures().count() < walls
        });
        assert!(ended, "it ran laps round {half} pieces of {wall}");
    }
}
