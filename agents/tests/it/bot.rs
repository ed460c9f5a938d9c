use breachwork_agents::bot::{
    Bot, BotConfig, Failure, Finding, FindingKind, Ledger, Mission, MissionError, Scope,
};
use breachwork_agents::{Cell, Config, Faction, Grid, Horde, Profile, Report, Structure, UnitId};
use breachwork_nav::Doors;
use breachwork_tactics::slide;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

const DT: f32 = 1.0 / 30.0;

/// `S` is the bot, `C` a core, `W` a wall, `m` mud, and `X` stops bodies unbeknown to the horde.
#[derive(Clone)]
struct Game {
    horde: Horde,
    physics: Grid,
    report: Report,
    unit: UnitId,
    bot: Bot,
}

impl Game {
    fn new(rows: &[&str], missions: &str) -> Self {
        Self::with(rows, missions, BotConfig::default())
    }

    fn with(rows: &[&str], missions: &str, config: BotConfig) -> Self {
        let mut physics = Grid::new(rows[0].len() as u32, rows.len() as u32).unwrap();
        let mut horde = Horde::new(physics.clone(), Config::default()).unwrap();
        let mut start = [0.0; 2];
        for cell in physics.bounds().cells() {
            match rows[cell.y as usize].as_bytes()[cell.x as usize] {
                b'#' => horde.set_rock(cell, true).unwrap(),
                b'm' => horde.set_terrain(cell, 8.0).unwrap(),
                b'X' => physics.set_rock(cell, true).unwrap(),
                b'W' => drop(horde.add_structure(Structure::new([cell], 20.0)).unwrap()),
                b'C' => drop(horde.add_core([cell], Faction::DEFENDERS).unwrap()),
                b'S' => start = cell.centre(),
                _ => {}
            }
        }
        let profile = horde.add_profile(Profile::default()).unwrap();
        let unit = horde.spawn(profile, start).unwrap();
        let bot = Bot::new(unit, missions.split(';').map(mission), config).unwrap();
        Self { horde, physics, report: Report::default(), unit, bot }
    }

    fn point(&self) -> [f32; 2] {
        self.horde.unit(self.unit).unwrap().point()
    }

    fn tick(&mut self) {
        self.bot.update(&mut self.horde, &self.report);
        let from = self.point();
        self.horde.step(DT, &mut self.report).unwrap();
        let end = slide(&self.physics, from, self.point(), 0.35, Doors::NONE);
        self.horde.set_position(self.unit, end).unwrap();
        for strike in self.report.strikes() {
            let left = self.horde.health(strike.target()).unwrap() - strike.damage();
            self.horde.set_health(strike.target(), left).unwrap();
        }
    }

    /// Plays to the end, and returns the cell of each tick.
    fn finish(&mut self) -> Vec<Cell> {
        let mut cells = Vec::new();
        while !self.bot.is_done() {
            assert!(self.horde.time() < 900.0, "the bot never finished");
            self.tick();
            cells.push(Cell::containing(self.point()));
        }
        cells
    }

    fn found(&self) -> Vec<(FindingKind, [i32; 2])> {
        self.bot.findings().iter().map(|it| (it.kind, it.cell.into())).collect()
    }

    fn failures(&self) -> Vec<Option<Failure>> {
        self.bot.outcomes().iter().map(|it| it.failure).collect()
    }
}

fn mission(text: &str) -> Mission {
    Mission::parse(text).unwrap().mission
}

#[test]
fn it_carries_out_every_kind_of_mission_the_same_way_every_time() {
    let rows = ["S...#....W..", "....#....W.C", "..W......W.."];
    let missions = "go to 3,0; wait 2; patrol 0,0 6,0 x2; attack 2,2; attack; tour; attack 11,1";
    let (mut game, mut again) = (Game::new(&rows, missions), Game::new(&rows, missions));
    assert_eq!(game.finish(), again.finish());
    assert_eq!((game.failures(), game.found()), (vec![None; 7], vec![]));
    assert!((2.0..2.1).contains(&game.bot.outcomes()[1].seconds));
    assert!(game.horde.planner().structure_at(game.horde.grid(), [2, 2]).is_none());
}

#[test]
fn a_patrol_makes_its_laps_and_ends_where_it_began() {
    let mut cells = Game::new(&["S....."], "patrol 1,0 5,0 x3").finish();
    cells.dedup();
    assert_eq!(cells.iter().filter(|it| it.x == 5).count(), 3);
    assert_eq!(cells.last(), Some(&Cell::new(1, 0)));
}

#[test]
fn a_tour_visits_every_tile_that_can_be_walked_to_and_no_other() {
    let row = "...........#....";
    let mut game = Game::new(&["S..........#....", row, row, row, row, row, row, row], "tour");
    let mut tiles: Vec<_> = game.finish().iter().map(|it| [it.x / 4, it.y / 4]).collect();
    tiles.sort_unstable();
    tiles.dedup();
    assert_eq!(tiles, [[0, 0], [0, 1], [1, 0], [1, 1], [2, 0], [2, 1]]);
    assert_eq!(game.found(), []);
}

#[test]
fn a_snag_that_a_sidestep_clears_is_avoidable() {
    let mut game = Game::new(&["............", "S....X......", "............"], "go to 11,1");
    game.finish();
    assert_eq!(game.found(), [(FindingKind::Avoidable, [4, 1])]);
    assert_eq!(game.bot.outcomes()[0].teleports, 0);
}

#[test]
fn a_snag_that_needs_another_way_is_stuck() {
    let rows =
        ["......#......", ".S....X....C.", "......#......", "......#......", "............."];
    for missions in ["attack", "go to 10,1"] {
        let mut game = Game::new(&rows, missions);
        game.finish();
        assert_eq!(game.found(), [(FindingKind::Stuck, [5, 1])], "{missions}");
        assert_eq!((game.failures(), game.bot.outcomes()[0].teleports), (vec![None], 0));
    }
}

#[test]
fn after_the_last_fallback_it_teleports_and_goes_on() {
    for first in ["attack", "go to 10,0"] {
        let mut game = Game::new(&["S...X.......C"], &format!("{first}; go to 7,0"));
        assert_eq!(game.finish().last(), Some(&Cell::new(7, 0)));
        assert_eq!(game.found(), [(FindingKind::Stuck, [3, 0])]);
        assert_eq!(game.bot.findings()[0].reproduce, first);
        assert_eq!((game.failures(), game.bot.outcomes()[0].teleports), (vec![None; 2], 1));
    }
}

#[test]
fn a_failed_mission_does_not_stop_the_rest() {
    let mut game = Game::new(&["S..#...C"], "attack; go to 9,9; attack 1,0; go to 5,0; attack");
    game.finish();
    let failures = [
        Some(Failure::Unreachable),
        Some(Failure::OffMap(Cell::new(9, 9))),
        Some(Failure::NothingToAttack(Cell::new(1, 0))),
        Some(Failure::Unreachable),
        None,
    ];
    assert_eq!(game.failures(), failures);
    assert_eq!(game.found(), [[0, 0], [5, 0]].map(|cell| (FindingKind::Unreachable, cell)));
}

#[test]
fn a_goal_that_is_not_reached_within_its_budget_is_unreachable() {
    let mut game = Game::new(&["S......"], "go to 6,0");
    game.horde.set_haste(game.unit, 0.0).unwrap();
    game.finish();
    assert_eq!(game.found(), [(FindingKind::Unreachable, [6, 0])]);
    // 30 s of grace, and three times the 2 s that the walk should take.
    assert!((35.9..36.2).contains(&game.bot.outcomes()[0].seconds));
}

#[test]
fn the_budget_allows_for_mud_and_for_a_winding_way() {
    let strict = BotConfig::default().with_grace_seconds(1.0).with_patience(1.5);
    let winding = ["S...................", "###################.", "...................."];
    for (rows, goal) in [(&["Smmmmmmmm."][..], "go to 9,0"), (&winding, "go to 0,2")] {
        let mut game = Game::with(rows, goal, strict);
        game.finish();
        assert_eq!(game.failures(), [None], "{goal}");
    }
}

#[test]
fn it_takes_a_way_that_opens_while_it_waits() {
    let mut game = Game::new(&["S.#..."], "go to 5,0");
    (0..90).for_each(|_| game.tick());
    game.horde.set_rock([2, 0], false).unwrap();
    game.finish();
    assert_eq!(game.failures(), [None]);
}

#[test]
fn it_goes_on_in_another_unit_when_its_own_is_gone() {
    let mut game = Game::new(&["S......"], "go to 6,0; go to 3,0");
    game.tick();
    let profile = game.horde.unit(game.unit).unwrap().profile();
    game.horde.despawn(game.unit).unwrap();
    game.bot.update(&mut game.horde, &game.report);
    game.unit = game.horde.spawn(profile, [0.5, 0.5]).unwrap();
    game.bot.set_unit(game.unit);
    game.finish();
    assert_eq!(game.failures(), [Some(Failure::UnitGone), None]);
}

#[test]
fn values_out_of_range_are_refused() {
    let mut game = Game::new(&["S.."], "tour");
    assert!(Bot::new(game.unit, [], BotConfig::default().with_patience(f32::NAN)).is_err());
    assert!(game.bot.record_frame(f32::NAN, 0.0).is_err());
    let missions =
        [Mission::Wait(f32::NAN), Mission::Patrol(vec![], u32::MAX), Mission::Patrol(vec![], 1)];
    game.bot = Bot::new(game.unit, missions, BotConfig::default()).unwrap();
    game.finish();
    assert_eq!(game.failures(), [Some(Failure::OutOfRange), Some(Failure::OutOfRange), None]);
}

fn timed(missions: &str, frame_ms: impl Fn(Cell) -> f32) -> breachwork_agents::bot::Timings {
    let mut game = Game::with(&["S......."], missions, BotConfig::default().with_place_cells(4));
    while !game.bot.is_done() {
        game.tick();
        game.bot.record_frame(frame_ms(Cell::containing(game.point())), 0.25).unwrap();
    }
    game.bot.timings()
}

#[test]
fn a_comparison_shows_the_place_that_has_slowed() {
    let before = timed("wait 1; go to 7,0", |_| 10.0);
    let after = timed("wait 1; go to 7,0", |cell| if cell.x > 4 { 30.0 } else { 10.0 });
    let changes = after.compare(&before).unwrap();
    let slower = changes.iter().filter(|it| it.after.p95_ms > it.before.p95_ms);
    let slower: Vec<_> = slower.map(|it| it.after.scope.to_string()).collect();
    assert_eq!(slower, ["whole run", "2. go to 7,0", "[4, 0] to [7, 3]"]);
    assert_eq!(changes.len(), 5);
    assert!(timed("wait 2; go to 7,0", |_| 10.0).compare(&before).is_err());
}

#[test]
fn the_mean_and_the_p95_are_exact() {
    let mut game = Game::new(&["S."], "wait 1");
    game.tick();
    (1..=200).rev().for_each(|ms| game.bot.record_frame(ms as f32, 0.5).unwrap());
    let run = game.bot.timings().spans()[0].clone();
    assert_eq!((run.scope, run.frames), (Scope::Run, 200));
    assert_eq!([run.mean_ms, run.p95_ms, run.own_ms], [100.5, 190.0, 0.5]);
}

#[test]
fn missions_are_read_as_people_type_them() {
    let forms = [
        ("go to 3,4", &["Go  To [3, 4]", "go to (3 , 4) ", "go to 3 4", "GO TO3,4"][..]),
        ("go to -3,4", &["go to [-3,4]"]),
        ("wait 0.5", &["wait .5", "wait 0.5 s", "Wait 0.5 seconds"]),
        ("patrol 1,1 2,2 x1", &["patrol [1,1], [2,2]", "patrol 1,1 2,2 X 1"]),
        ("tour", &["tour the map"]),
        ("attack", &[" attack "]),
    ];
    for (plain, others) in forms {
        assert_eq!(mission(plain).to_string(), plain);
        for other in others {
            let parsed = Mission::parse(other).unwrap();
            assert_eq!((parsed.mission, parsed.warning), (mission(plain), None), "{other}");
        }
    }
}

#[test]
fn a_name_three_quarters_right_is_accepted_with_a_warning() {
    for (typed, meant) in [
        ("goto 1,2", "go to 1,2"),
        ("go-to -1,2", "go to -1,2"),
        ("atack", "attack"),
        ("toor", "tour"),
    ] {
        let parsed = Mission::parse(typed).unwrap();
        assert_eq!(parsed.mission, mission(meant));
        assert!(parsed.warning.is_some(), "{typed}");
    }
    for typed in ["atak", "toar!", "go 1,2", "", "é", "12", "[é"] {
        assert!(matches!(Mission::parse(typed), Err(MissionError::UnknownName(_))), "{typed}");
    }
    for typed in
        ["go to", "go to 1.5,2", "wait -1", "wait 1,5", "patrol 1,1", "tour 1,1", "attack 1,1 x2"]
    {
        assert!(matches!(Mission::parse(typed), Err(MissionError::BadArguments(_))), "{typed}");
    }
}

#[test]
fn faults_that_the_host_has_told_apart_keep_an_entry_each() {
    let stuck = |x, sightings| (Finding::new(FindingKind::Stuck, [x, 0], ""), sightings);
    let mut ledger = Ledger::default();
    ledger.record_apart("keep", [stuck(0, 2), stuck(2, 1)]);
    ledger.record_apart("keep", [stuck(1, 10), stuck(0, 100), stuck(3, 1000)]);
    let counts = ledger.entries("keep").iter().map(|it| (it.finding.cell.x, it.count, it.runs));
    assert_eq!(counts.collect::<Vec<_>>(), [(0, 102, 2), (2, 11, 2), (3, 1000, 1)]);
}

#[test]
fn a_ledger_merges_one_kind_within_its_radius_and_counts_across_runs() {
    let stuck = |x| Finding::new(FindingKind::Stuck, [x, 0], "");
    let mut ledger = Ledger::new(2);
    ledger.record(
        "keep",
        [stuck(0), stuck(2), stuck(3), Finding::new(FindingKind::Avoidable, [0, 0], "")],
    );
    ledger.record("keep", []);
    ledger.record("keep", [stuck(1).with_reproduce("new")]);
    ledger.record("moat", [stuck(i32::MIN), stuck(i32::MAX)]);
    let entries = ledger.entries("keep");
    let counts: Vec<_> =
        entries.iter().map(|it| (it.finding.cell.x, it.count, it.runs, it.last_run)).collect();
    assert_eq!(counts, [(0, 3, 2, 3), (3, 1, 1, 1), (0, 1, 1, 1)]);
    assert_eq!(entries[0].finding.reproduce, "new");
    assert_eq!((ledger.runs("keep"), ledger.entries("moat").len()), (3, 2));
}

#[cfg(feature = "serde")]
#[test]
fn a_bot_that_is_saved_with_its_horde_at_any_tick_goes_on_the_same() {
    let rows = ["S...#....W..", "....#....W.C", "..W...X..W..", "......X.....", "............"];
    let mut game =
        Game::new(&rows, "go to 8,2; wait 1; attack 2,2; tour; patrol 0,0 3,4 x2; attack");
    let mut restored = game.clone();
    while !game.bot.is_done() {
        let bytes = restored.horde.save(&postcard::to_allocvec(&restored.bot).unwrap());
        let loaded = Horde::load(&bytes).unwrap();
        assert!(loaded.is_exact);
        (restored.bot, restored.horde) =
            (postcard::from_bytes(&loaded.host).unwrap(), loaded.horde);
        game.tick();
        restored.tick();
        assert_eq!(restored.horde.state_hash(), game.horde.state_hash());
    }
    assert!(restored.bot.is_done() && !game.found().is_empty());
    assert_eq!((restored.failures(), restored.found()), (game.failures(), game.found()));
}

const TYPED: &[&str] =
    &["go to [12, 5]", "attack 3,4", "wait 2.5 s", "patrol 1,1 8,1 8,6 x3", "tour"];

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn a_mistyped_mission_is_refused_or_reads_back_the_same(
        good in select(TYPED),
        slips in vec((any::<Index>(), any::<char>(), select(&['x', '×', '-', '.', '9', 'e', 'İ', '(', ' '][..]), 0..4), 1..5),
    ) {
        let mut typed: Vec<char> = good.chars().collect();
        for (place, any, likely, kind) in slips {
            let at = place.index(typed.len());
            match kind {
                0 => typed.insert(at, any),
                1 => typed.insert(at, likely),
                2 => typed[at] = likely,
                _ => drop(typed.splice(at..=at, [typed[at]; 12])),
            }
        }
        if let Ok(parsed) = Mission::parse(&String::from_iter(typed)) {
            prop_assert_eq!(mission(&parsed.mission.to_string()), parsed.mission);
        }
    }
}
