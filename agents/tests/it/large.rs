//! Large worlds, guarded by counts of work and of bytes. `cargo xtask bench scale` times them.

use allocation_counter::measure;
use breachwork_agents::{
    Bounds, Cell, Config, Faction, Grid, HoldReason, Order, Profile, Structure, UnitId,
};

use crate::plain::{Plain, TOWER, divided, rocky, shooters, strewn, upgrades};

/// A piece of work that is begun is finished, such as the lines of fire from one square.
fn most_work() -> u64 {
    u64::from(Config::default().field_budget_cells) * 5 / 4
}

fn is_marching(_: [f32; 2], order: Order) -> bool {
    matches!(order, Order::AttackMove(_))
}

/// One slow unit of each of 16 classes, west of the wall.
fn sixteen(plain: &mut Plain) -> Vec<UnitId> {
    let unit = |at: i32| {
        let profile = Profile::default().with_speed(1.0 + 0.01 * at as f32);
        plain.wave(&[profile], 1, plain.middle.offset(-19 - 2 * at, -9))
    };
    (0..16).flat_map(unit).collect()
}

#[test]
fn every_class_turns_or_sets_off_within_a_second_of_a_door_shutting() {
    for is_late in [false, true] {
        let (mut plain, door) = divided(2048);
        let early = if is_late { Vec::new() } else { sixteen(&mut plain) };
        (0..60).for_each(|_| _ = plain.step());
        assert!(early.iter().all(|&it| plain.horde.unit(it).unwrap().velocity()[1] > 0.0));
        plain.horde.add_structure(Structure::new([door], f32::INFINITY)).unwrap();
        let units = if is_late { sixteen(&mut plain) } else { early };
        assert_ne!(plain.seconds_until(1.0, &units, |velocity, _| velocity[1] < -0.3), None);
    }
}

#[test]
fn a_class_takes_memory_for_the_ground_that_its_units_need_and_gives_it_back() {
    let mut plain = Plain::with_base(Grid::new(1024, 1024).unwrap());
    let units = plain.wave(&upgrades(64), 10, plain.middle.offset(-35, 0));
    let held = measure(|| (0..150).for_each(|_| _ = plain.step())).bytes_current;
    assert!(held < 64 * 400_000, "{held} bytes");
    let freed = measure(|| {
        units.iter().for_each(|&unit| plain.horde.despawn(unit).unwrap());
        (0..90).for_each(|_| _ = plain.step());
    });
    assert!(held + freed.bytes_current < held / 20, "{held} bytes, and then {freed:?}");
}

#[test]
fn a_thousand_classes_march_at_once() {
    let mut plain = Plain::with_base(Grid::new(256, 256).unwrap());
    plain.step();
    let units = plain.wave(&upgrades(1024), 1, plain.middle.offset(-40, 0));
    assert_ne!(plain.seconds_until(3.0, &units, is_marching), None);
}

#[test]
fn a_far_wave_is_soon_under_way_on_a_way_that_is_nearly_the_best() {
    for camp in [Cell::new(40, 40), Cell::new(40, 600)] {
        let mut plain = Plain::with_base(rocky(2048, camp, 1));
        plain.step();
        let units = plain.wave(&upgrades(16), 40, camp);
        let used = measure(|| {
            assert_ne!(plain.seconds_until(1.0, &units, is_marching), None);
            assert!((0..150).all(|_| plain.step() <= most_work()));
        });
        assert!(used.bytes_max < 40_000_000, "{used:?}");
        let unit = plain.horde.unit(units[0]).unwrap();
        let best = unit.why(&mut Default::default()).explanation.unwrap().plan.unwrap();
        assert!(unit.plan().unwrap().eta <= 1.025 * best.eta);
    }
}

#[test]
fn all_work_on_fields_keeps_to_the_budget_whatever_stands_on_the_map() {
    let grunt = Profile::default();
    let games = [
        shooters(64.0),
        strewn(50_000, |it| it, grunt),
        strewn(1000, |it| it.with_tower(64.0, 0.1), grunt.with_caution(1.0)),
        strewn(
            1000,
            |it| it.with_tower(6.0, 0.1).with_kind(TOWER),
            grunt.with_range(10.0).with_raid_on(TOWER),
        ),
    ];
    for (game, mut plain) in games.into_iter().enumerate() {
        plain.step();
        let before = plain.horde.counters();
        let most = (0..300).map(|_| plain.step()).max().unwrap();
        assert!(most <= most_work(), "game {game}: {most} cells");
        let after = plain.horde.counters();
        assert!(after.field_rebuilds > before.field_rebuilds && after.strikes > 0, "game {game}");
        assert!(after.structures_priced < 5000, "game {game}: {after:?}");
    }
}

#[test]
fn the_field_that_most_units_wait_for_comes_first() {
    let mut plain = Plain::with_base(Grid::new(512, 512).unwrap());
    plain.step();
    let wide = |radius| [Profile::default().with_radius(radius)];
    let few: Vec<_> = (0..8)
        .flat_map(|at| plain.wave(&wide(0.2 + 0.01 * at as f32), 1, Cell::new(30, 60 + 4 * at)))
        .collect();
    let many = plain.wave(&wide(0.35), 50, Cell::new(480, 400));
    let seconds = plain.seconds_until(3.0, &many, is_marching).unwrap();
    let waiting =
        few.iter().filter(|&&it| !is_marching([0.0; 2], plain.horde.unit(it).unwrap().order()));
    assert!(waiting.count() >= 4, "after {seconds} s");
}

#[test]
fn a_short_move_costs_by_its_length() {
    let mut plain = Plain::on(rocky(2048, Cell::new(100, 100), 1));
    let units = plain.wave(&[Profile::default()], 21, Cell::new(100, 100));
    plain.step();
    let used = measure(|| {
        plain.horde.command(units[0], Order::Move([97.25, 82.25])).unwrap();
        plain.horde.command_group(&units[1..], [115.5, 100.5]).unwrap();
        assert_ne!(plain.seconds_until(12.0, &units, |_, order| order == Order::Idle), None);
    });
    let [x, y] = plain.horde.unit(units[0]).unwrap().position();
    assert!((x - 97.25).abs() + (y - 82.25).abs() < 0.2, "it is at {x}, {y}");
    let counters = plain.horde.counters();
    assert!(used.bytes_max < 200_000 && counters.group_cells < 15_000, "{used:?} {counters:?}");
}

#[test]
fn two_hundred_groups_are_on_their_way_at_once() {
    let mut plain = Plain::on(Grid::new(1024, 1024).unwrap());
    let camps = (0..200).map(|at| Cell::new(20 + at % 20 * 50, 20 + at / 20 * 50));
    let groups: Vec<_> = camps.map(|at| (plain.wave(&[Profile::default()], 3, at), at)).collect();
    plain.step();
    for (units, camp) in &groups {
        plain.horde.command_group(units, camp.offset(15, 5).centre()).unwrap();
    }
    assert!((0..30).all(|_| plain.step() <= most_work()));
    let units: Vec<_> = groups.into_iter().flat_map(|(units, _)| units).collect();
    assert_ne!(plain.seconds_until(10.0, &units, |_, order| order == Order::Idle), None);
    assert_eq!(plain.horde.counters().route_requests, 0);
}

#[test]
fn a_small_game_spreads_its_work_on_fields_over_several_steps() {
    let mut plain = Plain::with_base(Grid::new(64, 64).unwrap());
    plain.wave(&[Profile::default()], 200, Cell::new(9, 32));
    plain.step();
    let work: Vec<u64> = (0..600).map(|_| plain.step()).collect();
    assert!(work.iter().sum::<u64>() > 50_000 && work.iter().all(|&it| it < 5000), "{work:?}");
}

#[cfg(feature = "rayon")]
#[test]
fn fields_on_two_threads_give_the_same_game() {
    let play = |threads| {
        let mut plain = Plain::with_base(rocky(1024, Cell::new(40, 300), 2));
        plain.horde.set_threads(threads);
        plain.wave(&upgrades(3), 30, plain.middle.offset(-16, 0));
        plain.step();
        plain.wave(&upgrades(6), 20, Cell::new(40, 300));
        (0..200).for_each(|_| _ = plain.step());
        (plain.horde.state_hash(), plain.horde.counters())
    };
    assert_eq!(play(1), play(2));
}

#[cfg(feature = "serde")]
#[test]
fn a_game_that_is_saved_in_the_middle_of_a_search_goes_on_bit_for_bit() {
    let start = || {
        let mut plain = Plain::with_base(rocky(900, Cell::new(40, 40), 3));
        plain.step();
        plain.wave(&upgrades(3), 20, Cell::new(40, 40));
        plain.wave(&[Profile::default().with_range(30.0)], 20, plain.middle.offset(-25, 0));
        plain
    };
    let (mut unbroken, mut saved) = (start(), start());
    for tick in 0..40 {
        assert_eq!(unbroken.step(), saved.step(), "in tick {tick}");
        if tick % 8 == 1 {
            saved.horde = crate::game::reloaded(&saved.horde);
        }
    }
    assert_eq!(unbroken.horde.save(&[]), saved.horde.save(&[]));
}

#[test]
fn a_unit_that_is_walled_in_holds_up_no_other() {
    let mut plain = Plain::with_base(Grid::new(2048, 2048).unwrap());
    let cell = plain.middle.offset(-60, 40);
    let walls =
        Bounds::from(cell).grown(4).cells().filter(|&it| !Bounds::from(cell).grown(3).contains(it));
    let wall = plain.horde.add_structure(Structure::new(walls, f32::INFINITY)).unwrap();
    plain.step();
    let prisoner = plain.wave(&[Profile::default()], 1, cell);
    let others = plain.wave(&[Profile::default()], 30, plain.middle.offset(-40, 0));
    assert_ne!(plain.seconds_until(0.3, &others, is_marching), None);
    assert_ne!(
        plain.seconds_until(0.3, &prisoner, |_, order| order == Order::Hold(HoldReason::NoWay)),
        None
    );
    plain.horde.set_health(wall, 50.0).unwrap();
    assert_ne!(
        plain.seconds_until(3.0, &prisoner, |_, order| matches!(order, Order::BreakBlocker(_))),
        None
    );
}

#[test]
fn a_far_wall_is_broken_though_edits_come_faster_than_its_way_is_proved() {
    let mut grid = Grid::new(1024, 1024).unwrap();
    (0..1024).for_each(|y| grid.set_rock([60, y], y != 512).unwrap());
    // One cell of road leaves the search with a poor guide.
    grid.set_terrain([1000, 1000], 0.25).unwrap();
    let mut plain = Plain::with_base(grid);
    let wall = plain.horde.add_structure(Structure::new([[60, 512]], 20.0)).unwrap();
    let (gate, mut built) = (plain.middle.offset(-2, 0), None);
    plain.step();
    plain.wave(&upgrades(2), 1, Cell::new(56, 512));
    for tick in 0..600 {
        if tick % 10 == 0 {
            match built.take() {
                Some(id) => _ = plain.horde.remove_structure(id).unwrap(),
                None => built = plain.horde.add_structure(Structure::new([gate], 100.0)).ok(),
            }
        }
        plain.step();
    }
    assert_eq!(plain.horde.planner().structure(wall), None);
}

#[test]
fn cores_are_not_gone_over_in_every_step() {
    let mut plain = Plain::on(Grid::new(128, 128).unwrap());
    (0..500).for_each(|at| {
        _ = plain.horde.add_core([[80 + at % 20 * 2, at / 20 * 2]], Faction::DEFENDERS)
    });
    plain.wave(&upgrades(10), 1, Cell::new(10, 30));
    plain.step();
    let before = plain.horde.counters().structures_priced;
    (0..30).for_each(|_| _ = plain.step());
    assert_eq!(plain.horde.counters().structures_priced, before);
}
