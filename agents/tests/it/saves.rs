//! Saving, loading, and what must not change the hash.

use breachwork_agents::machines::{Guards, Post};
use breachwork_agents::{
    Behaviour, Config, Faction, Goal, Grid, Horde, LoadError, Order, Profile, Question,
    QueueConfig, Report, Scratch, Structure, UnitId,
};
use proptest::prelude::*;

const DT: f32 = 0.1;
const HEADER: usize = 28;

/// [`Game::new`] and 40 ticks, with the host's bytes "gold", marked as the work of another release.
fn version_1() -> Vec<u8> {
    include_bytes!("saves/version-1.save").to_vec()
}

#[derive(Clone)]
struct Game {
    horde: Horde,
    guards: Guards,
    group: Vec<UnitId>,
}

impl Game {
    /// Its budgets are so small that most ticks end in the middle of a search and of a rebuild.
    fn new() -> Self {
        let mut grid = Grid::from_rows(&[
            "........................",
            "....#..........#........",
            "....#..........#........",
            "....#...................",
            "...............#####....",
            "....#...................",
            "....#..........#........",
            "........................",
        ])
        .unwrap();
        grid.set_terrain([7, 3], 2.5).unwrap();
        let routes = QueueConfig::default().with_nodes(3);
        let config = Config::default().with_routes(routes).with_field_budget_cells(40);
        let mut horde = Horde::new(grid, config).unwrap();
        horde.add_core([[22, 3]], Faction::DEFENDERS).unwrap();
        for y in 0..8 {
            let wall = Structure::new([[12, y]], 60.0 + y as f32).with_tag(100 + y as u64);
            let wall = if y == 7 { wall.with_door_for(Faction::DEFENDERS) } else { wall };
            horde.add_structure(wall.with_tower(2.0, 1.0)).unwrap();
        }
        let gone = horde.add_quarry([1.0, 1.0], 0.5, Faction::DEFENDERS).unwrap();
        horde.remove_quarry(gone).unwrap();
        let hero = horde.add_quarry([22.5, 7.5], 0.5, Faction::DEFENDERS).unwrap();
        horde.set_hostile(Faction::ATTACKERS, Faction::new(5).unwrap(), false);
        let (plain, slow) = (Profile::default(), Behaviour::default().with_attack_interval(0.5));
        let [grunt, archer, guard] =
            [plain, plain.with_range(3.0), plain.with_faction(Faction::DEFENDERS)]
                .map(|profile| horde.add_profile_with(profile, slow).unwrap());
        let (mut guards, mut group) = (Guards::new(1), Vec::new());
        for y in [0.5, 2.5, 5.5, 7.5] {
            let gone = horde.spawn(grunt, [0.5, y]).unwrap();
            horde.despawn(gone).unwrap();
            let unit = horde.spawn(grunt, [0.5, y]).unwrap();
            horde.set_tag(unit, y as u64).unwrap();
            horde.spawn_with_goal(archer, [1.5, y], Goal::Quarry(hero)).unwrap();
            group.push(horde.spawn(grunt, [2.5, y]).unwrap());
            let unit = horde.spawn(guard, [20.5, y]).unwrap();
            let post = Post::at([20.5, y]).with_patrol([[13.5, 8.0 - y], [20.5, y]]);
            guards.enlist(&mut horde, unit, post.with_fall_back(0.7)).unwrap();
        }
        Self { horde, guards, group }
    }

    fn tick(&mut self, tick: i32) -> Report {
        let (horde, mut report) = (&mut self.horde, Report::default());
        self.guards.update(horde, DT).unwrap();
        horde.step(DT, &mut report).unwrap();
        for strike in report.strikes() {
            let health = horde.health(strike.target()).unwrap();
            horde.set_health(strike.target(), health - strike.damage()).unwrap();
        }
        if tick % 7 == 0 {
            let cell = [9, tick % 3 * 2];
            match horde.planner().structure_at(horde.grid(), cell).map(|it| it.id) {
                Some(id) => drop(horde.remove_structure(id).unwrap()),
                None => drop(horde.add_structure(Structure::new([cell], 500.0)).unwrap()),
            }
        }
        if tick % 35 == 0 {
            self.group.retain(|&unit| horde.unit(unit).is_some());
            horde
                .command_group(&self.group, [if tick % 70 == 0 { 7.5 } else { 1.5 }, 5.5])
                .unwrap();
        }
        report
    }
}

/// Makes both checksums right again.
fn reseal(save: &mut [u8]) {
    let body = crc32fast::hash(&save[HEADER..]);
    save[20..24].copy_from_slice(&body.to_le_bytes());
    let header = crc32fast::hash(&save[..24]);
    save[24..HEADER].copy_from_slice(&header.to_le_bytes());
}

fn durable_part(save: &[u8]) -> std::ops::Range<usize> {
    HEADER + 8..HEADER + 8 + u64::from_le_bytes(save[HEADER..][..8].try_into().unwrap()) as usize
}

#[test]
fn a_game_that_is_loaded_at_every_tick_is_the_same_as_an_unbroken_one() {
    let (mut unbroken, mut broken) = (Game::new(), Game::new());
    for tick in 0..250 {
        let save = broken.horde.save(&postcard::to_allocvec(&broken.guards).unwrap());
        let loaded = Horde::load(&save).unwrap();
        assert!(loaded.is_exact);
        (broken.horde, broken.guards) = (loaded.horde, postcard::from_bytes(&loaded.host).unwrap());
        let reports = [&mut broken, &mut unbroken].map(|game| format!("{:?}", game.tick(tick)));
        assert_eq!(reports[0], reports[1], "tick {tick}");
        assert_eq!(broken.horde.state_hash(), unbroken.horde.state_hash(), "tick {tick}");
    }
}

#[test]
fn no_question_preview_or_save_changes_the_game() {
    let (mut asked, mut left_alone, scratch) = (Game::new(), Game::new(), &mut Scratch::default());
    for tick in 0..80 {
        let (horde, question) = (&asked.horde, Question::new(Profile::default(), [0, 0]));
        horde.planner().explain(horde.grid(), &question, scratch).unwrap();
        let wall = Structure::new([[4, 4]], 50.0);
        horde.planner().preview(horde.grid(), &question, &wall, scratch).unwrap();
        horde.units().take(2).for_each(|unit| drop((unit.why(scratch), unit.plan())));
        drop((horde.fronts(), horde.save(&[])));
        drop((asked.tick(tick), left_alone.tick(tick)));
        assert_eq!(asked.horde.state_hash(), left_alone.horde.state_hash());
    }
}

#[test]
fn the_durable_part_comes_back_whole_from_any_tick() {
    let mut game = Game::new();
    for tick in 0..250 {
        game.tick(tick);
        let mut loaded = Horde::load_durable(&game.horde.save(&[])).unwrap().horde;
        let facts = |horde: &mut Horde| {
            let profile = horde.units().next().unwrap().profile();
            let next_unit = horde.spawn(profile, [0.5, 0.5]);
            let next_wall = horde.add_structure(Structure::new([[4, 4]], 1.0));
            let next_quarry = horde.add_quarry([0.5, 0.5], 0.5, Faction::DEFENDERS);
            let units =
                horde.units().map(|it| (it.id(), it.tag(), it.point(), it.health(), it.goal()));
            let (units, planner) = (units.collect::<Vec<_>>(), horde.planner());
            let base =
                (planner.structures().collect::<Vec<_>>(), planner.quarries().collect::<Vec<_>>());
            format!(
                "{:?}",
                (horde.config(), horde.time(), units, base, next_unit, next_wall, next_quarry)
            )
        };
        for unit in game.horde.units() {
            let has_target = unit.order().target().is_none_or(|it| game.horde.health(it).is_ok());
            let order = if has_target { unit.order() } else { Order::Idle };
            assert_eq!(loaded.unit(unit.id()).unwrap().order(), order, "tick {tick}");
        }
        assert_eq!(facts(&mut loaded), facts(&mut game.horde.clone()), "tick {tick}");
    }
}

#[test]
fn the_version_1_save_opens_whole_and_plays_on() {
    let (loaded, start) = (Horde::load(&version_1()).unwrap(), Game::new());
    assert!(!loaded.is_exact && loaded.host == b"gold");
    let mut game = Game { horde: loaded.horde, ..start.clone() };
    let (horde, planner) = (&game.horde, game.horde.planner());
    assert_eq!(horde.config().routes.nodes(), 3);
    assert_eq!((horde.grid().terrain([7, 3].into()), horde.time().round()), (2.5, 4.0));
    assert!(!planner.is_hostile(Faction::ATTACKERS, Faction::new(5).unwrap()));
    assert!(planner.quarries().eq(start.horde.planner().quarries()));
    for old in start.horde.planner().structures() {
        let new = planner.structure(old.id).unwrap();
        assert_eq!((new.bounds, new.tag, new.tower), (old.bounds, old.tag, old.tower));
    }
    for old in start.horde.units() {
        let new = horde.unit(old.id()).unwrap();
        assert_eq!((new.tag(), new.profile(), new.goal()), (old.tag(), old.profile(), old.goal()));
    }
    assert!(
        game.group.iter().all(|&it| horde.unit(it).unwrap().order() == Order::Move([1.5, 5.5]))
    );
    (40..250).for_each(|tick| drop(game.tick(tick)));
    assert!(game.horde.planner().structures().filter(|it| it.tower.is_some()).count() < 8);
}

#[test]
fn each_kind_of_bad_save_has_its_own_error() {
    let (save, error) = (version_1(), |bytes: &[u8]| Horde::load(bytes).unwrap_err());
    assert_eq!(error(b"format = 1"), LoadError::NotASave);
    assert!((0..save.len()).all(|length| matches!(error(&save[..length]), LoadError::Cut { .. })));
    assert!(matches!(error(&[&save[..], b"\n"].concat()), LoadError::Corrupt(_)));
    for place in (8..HEADER).chain((HEADER..save.len()).step_by(97)) {
        let mut damaged = save.clone();
        damaged[place] ^= 2;
        assert!(matches!(error(&damaged), LoadError::Corrupt(_)), "{place}");
    }
    let mut newer = save;
    newer[8] = 3;
    reseal(&mut newer);
    assert!(matches!(error(&newer), LoadError::Newer { version: 3, .. }));
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn a_forged_durable_part_is_refused_or_makes_a_sound_horde(
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), 0..4_u8, Just(0x7f), Just(0xff)]), 1..4),
    ) {
        let mut save = version_1();
        let durable = durable_part(&save);
        changes.iter().for_each(|(place, byte)| save[durable.start + place.index(durable.len())] = *byte);
        reseal(&mut save);
        let mut loaded = None;
        let memory = allocation_counter::measure(|| loaded = Horde::load(&save).ok());
        prop_assert!(memory.bytes_max < 128 << 20);
        if let Some(mut horde) = loaded.map(|it| it.horde) {
            (0..3).for_each(|_| horde.step(DT, &mut Report::default()).unwrap());
            prop_assert!(horde.units().all(|it| it.point().iter().all(|at| at.is_finite())));
            prop_assert!(Horde::load_durable(&horde.save(&[])).is_ok());
        }
    }
}
