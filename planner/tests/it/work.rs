//! What the planner spends, counted in cells.

use breachwork_planner::{Decision, Sighting, Structure, Walker};

use crate::siege::{Siege, grunt};

fn field() -> Siege {
    let plain = format!("{0}W{0}", ".".repeat(15));
    let middle = format!("S{0}W{0}C", ".".repeat(14));
    Siege::drawn((0..21).map(|row| if row == 10 { &middle } else { &plain }))
}

#[test]
fn a_class_with_no_units_costs_nothing() {
    let mut siege = field();
    siege.class(grunt());
    siege.pass(3, &[]);
    siege.remove([15, 10]);
    siege.pass(3, &[]);
    assert_eq!(siege.planner.counters().settled, 0);
}

#[test]
fn a_quiet_map_costs_nothing() {
    for units in [1, 30] {
        let mut siege = field();
        let units = vec![Sighting::new(siege.class(grunt()), siege.start()); units];
        siege.pass(10, &units);
        let settled = siege.planner.counters().settled;
        siege.pass(30, &units);
        assert!(settled > 0);
        assert_eq!(siege.planner.counters().settled, settled);
    }
}

#[test]
fn an_edit_off_the_way_is_repaired_in_a_few_cells() {
    let mut siege = field();
    siege.lone(grunt(), siege.start());
    let before = siege.planner.counters();
    siege.build(Structure::new([[1, 1]], 100.0));
    siege.planner.advance(&siege.grid, 0.0, 10_000).unwrap();
    let after = siege.planner.counters();
    assert_eq!((after.rebuilds, after.repairs), (before.rebuilds, before.repairs + 1));
    assert!(after.settled - before.settled < 60, "{after:?}");
}

#[test]
fn no_class_starves_under_a_small_budget_and_constant_edits() {
    const BUDGET: u32 = 300;
    let mut siege = field();
    let classes: Vec<_> =
        (0..64).map(|it| siege.class(grunt().with_dps(10.0 + it as f32))).collect();
    let units: Vec<_> = classes.iter().map(|&class| Sighting::new(class, siege.start())).collect();
    siege.pass(1, &units);
    // Only a rebuild can tell a class of this core.
    siege
        .planner
        .add_core(&mut siege.grid, [[0, 9]], breachwork_planner::Faction::DEFENDERS)
        .unwrap();
    for tick in 0..1500 {
        if tick % 2 == 0 {
            siege.remove([15, 10]);
        } else {
            siege.build(Structure::new([[15, 10]], 100.0));
        }
        let before = siege.planner.counters().settled;
        siege.planner.advance(&siege.grid, 1.0 / 60.0, BUDGET).unwrap();
        assert!(siege.planner.counters().settled - before <= u64::from(BUDGET));
    }
    for class in classes {
        let decision = siege.decide(Walker::new(class, siege.start()));
        assert!(matches!(decision, Decision::Strike(_)), "{class:?}: {decision:?}");
    }
}

#[test]
fn the_work_besides_searching_is_counted() {
    let mut siege = field();
    siege.build(Structure::new([[5, 5]], 100.0).with_tower(2.0, 1.0));
    let (_, units) = siege.lone(grunt().with_caution(1.0), siege.start());
    let first = siege.planner.work();
    // 21 walls, a tower and the core are priced, and the core is listed as a prize. The tower is
    // looked at for each of the four tiles, and has seven rows of fire.
    assert_eq!((first.sightings, first.structures_priced, first.cells_tolled), (1, 23 + 1, 4 + 7));
    assert_eq!((first.endings_tried, first.step_map_cells), (2 * 3, 4 * 256));
    siege.build(Structure::new([[1, 1]], 100.0));
    siege.planner.advance(&siege.grid, 0.0, u32::MAX).unwrap();
    assert_eq!(siege.planner.work().step_map_cells - first.step_map_cells, 256);
    siege.pass(1, &units);
    let second = siege.planner.work();
    assert!(second.cells_scouted >= 15, "the scout's way to the wall: {second:?}");
}
