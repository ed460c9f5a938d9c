//! Who is reported stuck, and who is not.

use breachwork_agents::{
    Behaviour, Config, Faction, Grid, Horde, HordeError, Order, Profile, StuckConfig,
};

use crate::game::Game;

/// The speed, radius and ticks a second of one run.
#[derive(Clone, Copy, Debug)]
struct Gait(f32, f32, f32);

const USUAL: Gait = Gait(3.0, 0.35, 30.0);

fn gaits() -> impl Iterator<Item = Gait> {
    let bodies = [1.0, 3.0, 9.0].into_iter().flat_map(|speed| [0.2, 0.35, 0.9].map(|r| (speed, r)));
    bodies.flat_map(|(speed, radius)| [10.0, 30.0, 60.0].map(|rate| Gait(speed, radius, rate)))
}

/// A yard with the core at its right end, and `middle` down column 14.
fn yard(stuck: StuckConfig, Gait(speed, radius, rate): Gait, middle: impl Fn(i32) -> char) -> Game {
    let mark = |x, y| match (x, y) {
        (29, 6) => 'C',
        (14, _) => middle(y),
        _ => '.',
    };
    let mut game = Game::with(Config::default().with_stuck(stuck), &Game::rows(30, 14, mark));
    let profile = Profile::default().with_speed(speed).with_radius(radius);
    game.grunt =
        game.horde.add_profile_with(profile, Behaviour::default().with_sight(0.0)).unwrap();
    game.dt = 1.0 / rate;
    game
}

/// Each of these plays a case in which nobody is stuck.
type Innocent = fn(StuckConfig, Gait) -> Game;

fn doorway(stuck: StuckConfig, gait: Gait) -> Game {
    let mut game = yard(stuck, gait, |y| {
        if (6..6 + (2.0 * gait.1).ceil() as i32).contains(&y) { '.' } else { '#' }
    });
    game.block(game.grunt, [1.0, 1.0], 6, 36);
    game.run(90.0 / gait.0);
    game
}

fn head_on(stuck: StuckConfig, gait: Gait) -> Game {
    let mut game = yard(stuck, gait, |y| if (4..9).contains(&y) { '.' } else { '#' });
    for (from, to) in [(3.0, 24.0), (21.0, 4.0)] {
        let units = game.block(game.grunt, [from, 3.0], 4, 12);
        game.horde.command_group(&units, [to, 6.5]).unwrap();
    }
    game.run(45.0 / gait.0);
    game
}

/// The unit walks all the time, and never gets nearer.
fn vain_chase(stuck: StuckConfig, gait: Gait) -> Game {
    let mut game = yard(stuck, gait, |_| '.');
    let unit = game.horde.spawn(game.grunt, [1.0, 2.0]).unwrap();
    let quarry = game.horde.add_quarry([4.0, 2.0], 0.3, Faction::DEFENDERS).unwrap();
    game.horde.command(unit, Order::Attack(quarry.into())).unwrap();
    while game
        .horde
        .move_quarry(quarry, [4.0 + 1.3 * gait.0 * game.horde.time() as f32, 2.0])
        .is_ok()
    {
        game.tick();
    }
    game
}

/// The host lets the unit keep only a share of each move, which depends on the time.
fn hampered(stuck: StuckConfig, gait: Gait, share: fn(f64) -> f32) -> Game {
    let mut game = yard(stuck, gait, |_| '.');
    let unit = game.horde.spawn(game.grunt, [1.0, 6.5]).unwrap();
    while game.horde.time() < 8.0 {
        let from = game.unit(unit).position();
        game.tick();
        let (to, share) = (game.unit(unit).position(), share(game.horde.time()));
        game.horde.set_position(unit, [0, 1].map(|i| from[i] + (to[i] - from[i]) * share)).unwrap();
    }
    game
}

fn crawl(stuck: StuckConfig, gait: Gait) -> Game {
    hampered(stuck, gait, |_| 0.1)
}

/// Held fast for a second in every two, as by an animation.
fn stumble(stuck: StuckConfig, gait: Gait) -> Game {
    hampered(stuck, gait, |time| if time % 2.0 < 1.0 { 0.0 } else { 1.0 })
}

const INNOCENT: [Innocent; 5] = [doorway, head_on, vain_chase, crawl, stumble];

/// The seconds until a unit that walks into hidden rock is reported, if that is within 8. The
/// host's physics may shake it by a share of its speed.
fn noticed(stuck: StuckConfig, gait: Gait, shake: f32) -> Option<f32> {
    let mut game = yard(stuck, gait, |_| 'X');
    let unit = game.horde.spawn(game.grunt, [13.99 - gait.1, 6.5]).unwrap();
    (1..=(8.0 * gait.2) as u32).find_map(|tick| {
        game.tick();
        let back = shake * gait.0 * game.dt * (tick * 7 % 5) as f32 / 4.0;
        game.horde.knock_back(unit, [-back, 0.0]).unwrap();
        (game.horde.counters().stuck > 0).then_some(tick as f32 * game.dt)
    })
}

/// The runs with a false alarm for each innocent case, the misses, and the mean seconds to notice.
fn score(stuck: StuckConfig, gaits: &[Gait]) -> ([usize; 5], usize, f32) {
    let alarms = INNOCENT
        .map(|case| gaits.iter().filter(|&&it| case(stuck, it).horde.counters().stuck > 0).count());
    let runs = gaits.iter().flat_map(|&gait| [0.0, 1.0].map(|shake| noticed(stuck, gait, shake)));
    let times: Vec<f32> = runs.flatten().collect();
    (alarms, 2 * gaits.len() - times.len(), times.iter().sum::<f32>() / times.len() as f32)
}

#[test]
fn the_defaults_miss_nothing_and_report_only_the_odd_lock_between_opposing_bodies() {
    let gaits: Vec<_> = gaits().collect();
    let ([doorway, head_on, rest @ ..], misses, _) = score(StuckConfig::default(), &gaits);
    assert_eq!((doorway, rest, misses), (0, [0; 3], 0));
    assert!(head_on <= gaits.len() / 10, "{head_on}");
}

#[test]
fn opposing_crowds_of_usual_units_are_not_reported() {
    assert_eq!(head_on(StuckConfig::default(), USUAL).recoveries(), []);
}

#[test]
#[ignore = "prints the table in docs/performance.md"]
fn thresholds_compared() {
    let (usual, gaits) = (StuckConfig::default(), gaits().collect::<Vec<_>>());
    let clocks = [0.4, 0.8, 1.25, 1.75, 2.5, 4.0]
        .map(|it| usual.with_pushing_seconds(it).with_stalled_seconds(it));
    let others = [
        usual.with_pushing_seconds(0.0),
        usual.with_stalled_seconds(0.0),
        usual.with_moving_share(0.06),
    ];
    for stuck in clocks.into_iter().chain(others) {
        println!("{stuck:?}: {:?}", score(stuck, &gaits));
    }
}

#[test]
fn without_the_first_clock_a_vain_chase_is_reported() {
    let stuck = StuckConfig::default().with_pushing_seconds(0.0);
    assert_ne!(vain_chase(stuck, USUAL).recoveries(), []);
}

#[test]
fn without_the_second_clock_a_crawl_is_reported() {
    assert_ne!(crawl(StuckConfig::default().with_stalled_seconds(0.0), USUAL).recoveries(), []);
}

#[test]
fn a_progress_step_that_would_filter_nothing_is_refused() {
    let config = Config::default().with_stuck(StuckConfig::default().with_progress_share(0.25));
    let refusal = Horde::new(Grid::new(4, 4).unwrap(), config).err();
    assert_eq!(refusal, Some(HordeError::ProgressShareTooLarge));
}

/// Two rings of wall with mud between them, round a core.
pub(crate) fn base() -> Game {
    Game::drawn(&Game::rows(60, 40, |x, y| match (x - 42).abs().max((y - 20).abs()) {
        0..=1 => 'C',
        5 => 'W',
        8 if x % 3 == 0 => 'm',
        11 if y % 7 == 0 => 'w',
        11 => 'W',
        _ => '.',
    }))
}

#[test]
fn a_mixed_crowd_that_breaks_into_a_base_and_jams_round_its_core_is_never_stuck() {
    let mut game = base();
    let kinds =
        [Profile::default().with_radius(0.9).with_speed(1.5), Profile::default().with_range(5.0)];
    let [ogre, archer] = kinds.map(|profile| game.horde.add_profile(profile).unwrap());
    game.block(game.grunt, [10.0, 5.0], 40, 400);
    game.block(ogre, [20.0, 10.0], 10, 10);
    game.block(archer, [5.0, 10.0], 20, 40);
    game.run(60.0);
    assert!(game.arrivals() >= 20);
    assert_eq!(game.recoveries(), []);
}
