//! Speed, guarded by counts of work. Each bound is at least twice what is needed, to leave room for
//! tuning; a lost shortcut costs far more than that.

use breachwork_agents::{
    Bounds, Cell, Config, Counters, Faction, Goal, Grid, Horde, Order, Profile, Report, Structure,
    UnitId,
};

const SIDE: i32 = 128;
const CELLS: u64 = (SIDE * SIDE) as u64;

/// A field of pillars with a core in the east, and units a cell apart in the west.
fn march(units: i32, config: Config) -> (Horde, Vec<UnitId>) {
    let mut grid = Grid::new(SIDE as u32, SIDE as u32).unwrap();
    for cell in grid.bounds().cells().filter(|it| it.x > 32 && it.x % 16 < 4 && it.y % 16 < 4) {
        grid.set_rock(cell, true).unwrap();
    }
    let mut horde = Horde::new(grid, config).unwrap();
    horde.add_core([[SIDE - 2, 72]], Faction::DEFENDERS).unwrap();
    let grunt = horde.add_profile(Profile::default()).unwrap();
    let place = |i: i32| [(i % 30) as f32 + 0.5, (i / 30) as f32 + 30.5];
    let units = (0..units).map(|i| horde.spawn(grunt, place(i)).unwrap()).collect();
    play(&mut horde, 1, |it| it.orders);
    (horde, units)
}

/// How far a counter goes up in so many ticks.
fn play(horde: &mut Horde, ticks: u64, counter: fn(Counters) -> u64) -> u64 {
    let (before, mut report) = (counter(horde.counters()), Report::default());
    (0..ticks).for_each(|_| horde.step(1.0 / 60.0, &mut report).unwrap());
    counter(horde.counters()) - before
}

#[track_caller]
fn assert_within(count: u64, most: u64) {
    assert!((1..=most).contains(&count), "{count} is not from 1 to {most}");
}

#[test]
fn a_marching_unit_is_tested_against_few_others() {
    let (mut horde, _) = march(2000, Config::default());
    assert_within(play(&mut horde, 300, |it| it.pairs_tested) / (300 * 2000), 10);
}

#[test]
fn a_marching_unit_thinks_a_few_times_a_second() {
    let (mut horde, _) = march(500, Config::default());
    assert_within(play(&mut horde, 120, |it| it.periodic_rethinks) / (2 * 500), 4);
}

#[test]
fn fields_are_not_worked_on_in_every_tick() {
    let (mut horde, _) = march(2000, Config::default());
    let a_second = play(&mut horde, 300, |it| it.cells_settled) / 5;
    assert!(a_second <= 3 * CELLS, "{a_second} cells a second");
}

#[test]
fn a_wall_out_of_the_way_is_mended_in() {
    let (mut horde, _) = march(1, Config::default());
    horde.add_structure(Structure::new([[5, SIDE - 5]], 100.0)).unwrap();
    assert_eq!(play(&mut horde, 10, |it| it.cells_settled), 0, "the field does not come so far");
    horde.add_structure(Structure::new([[5, 40]], 100.0)).unwrap();
    assert_within(play(&mut horde, 10, |it| it.cells_settled), CELLS / 64);
}

#[test]
fn a_tick_keeps_to_its_budget_of_cells_under_edits() {
    let (mut horde, _) = march(100, Config::default().with_field_budget_cells(2000));
    let mut wall_off = |y| {
        horde.add_structure(Structure::new([[SIDE - 4, y]], 100.0)).unwrap();
        play(&mut horde, 1, |it| it.cells_settled)
    };
    assert_within((42..102).map(&mut wall_off).max().unwrap(), 2 * 2000);
}

#[test]
fn a_route_across_the_map_expands_few_nodes() {
    let (mut horde, units) = march(20, Config::default());
    for (y, &unit) in (0..).zip(&units) {
        horde.command(unit, Order::Move([120.5, 5.5 + 6.0 * y as f32])).unwrap();
    }
    assert_within(play(&mut horde, 60, |it| it.route_nodes) / 20, 30);
}

#[test]
fn counters_never_fall_when_a_class_sleeps_through_edits() {
    let (mut horde, units) = march(1, Config::default());
    let (mut report, unit) = (Report::default(), horde.unit(units[0]).unwrap());
    let (profile, position) = (unit.profile(), unit.position());
    for x in 0..3 {
        horde.set_terrain(Cell::new(x, 0), 2.0).unwrap();
        horde.step(0.3, &mut report).unwrap();
    }
    horde.despawn(units[0]).unwrap();
    horde.set_terrain(Cell::new(0, 0), 3.0).unwrap();
    horde.step(0.3, &mut report).unwrap();
    let before = horde.counters();
    horde.spawn(profile, position).unwrap();
    horde.step(0.3, &mut report).unwrap();
    assert!(horde.counters().cells_settled > before.cells_settled);
    assert!(horde.counters().field_rebuilds >= before.field_rebuilds);
}

/// Plays a minute in which most units stay held up, and bounds the work for each unit and tick in its
/// last quarter. `jams` are the bounds on the pairs and the walls that are tested in jams.
fn assert_cheap_at_the_wall(mut horde: Horde, jams: [f64; 2]) {
    const TICKS: usize = 1200;
    let (units, mut report) = (horde.units().len(), Report::default());
    let mut run = |ticks| {
        (0..ticks).for_each(|_| horde.step(1.0 / 20.0, &mut report).unwrap());
        (horde.counters(), horde.units().filter(|unit| unit.pace() < 0.2).count())
    };
    let ((before, _), (after, held_up)) = (run(TICKS * 3 / 4), run(TICKS / 4));
    assert!(held_up > units * 2 / 3, "only {held_up} are held up");
    let each = |counter: fn(Counters) -> u64| {
        (counter(after) - counter(before)) as f64 / (units * TICKS / 4) as f64
    };
    let work = [
        ("pairs", each(|it| it.pairs_tested), 25.0),
        ("pairs in jams", each(|it| it.jam_pairs_tested), jams[0]),
        ("wall tests in jams", each(|it| it.jam_wall_tests), jams[1]),
        ("substeps", each(|it| it.bodies_moved), 1.0),
        ("thinks", each(|it| it.thinks), 0.5),
        ("places tried", each(|it| it.places_tried + it.units_checked), 2.0),
    ];
    assert!(work.iter().all(|&(_, done, most)| done <= most), "for each unit and tick: {work:?}");
}

/// Two crowds of 2,000 come at a ring of wall that has two gaps, and is too strong to fall.
#[test]
fn a_plain_queue_at_a_wall_is_no_jam() {
    let mut horde = Horde::new(Grid::new(SIDE as u32, 80).unwrap(), Config::default()).unwrap();
    horde.add_core([[64, 40]], Faction::DEFENDERS).unwrap();
    let (inside, gaps) = (Bounds::new([57, 33], [71, 47]), [[64, 32], [61, 48]].map(Cell::from));
    for cell in inside.grown(1).cells().filter(|&it| !inside.contains(it) && !gaps.contains(&it)) {
        horde.add_structure(Structure::new([cell], 5000.0)).unwrap();
    }
    let grunt = horde.add_profile(Profile::default()).unwrap();
    for i in 0..2000 {
        let [x, y] = [(i / 60) as f32 + 18.5, (i % 60) as f32 + 10.5];
        horde.spawn(grunt, [x, y]).unwrap();
        horde.spawn(grunt, [SIDE as f32 - x, y]).unwrap();
    }
    assert_cheap_at_the_wall(horde, [3.5, 0.25]);
}

/// 2,400 press on two gaps in a wall, and 200 have to come through the other way.
#[test]
fn a_jam_at_a_gap_does_not_rouse_the_crowd_behind_it() {
    let mut grid = Grid::new(96, 64).unwrap();
    for y in (0..64).filter(|y| ![12, 13, 50, 51].contains(y)) {
        grid.set_rock([48, y], true).unwrap();
    }
    let mut horde = Horde::new(grid, Config::default()).unwrap();
    let [east, west] = [[95, 32], [0, 32]]
        .map(|cell| Goal::Core(horde.add_core([cell], Faction::DEFENDERS).unwrap()));
    let grunt = horde.add_profile(Profile::default()).unwrap();
    for i in 0..2400 {
        let [x, y] = [(i / 60) as f32 + 6.5, (i % 60) as f32 + 2.5];
        horde.spawn_with_goal(grunt, [x, y], east).unwrap();
        if i < 200 {
            horde.spawn_with_goal(grunt, [96.0 - x, y], west).unwrap();
        }
    }
    assert_cheap_at_the_wall(horde, [10.0, 2.5]);
}
