//! What units gain from each other.

use std::collections::BTreeSet;

use breachwork_planner::{PlannerConfig, Rule, Sighting, Structure, Teamwork, Walker};

use crate::siege::{Siege, assert_near, grunt};

fn with(teamwork: Teamwork) -> PlannerConfig {
    PlannerConfig::default().with_teamwork(teamwork)
}

fn palisade() -> Siege {
    Siege::drawn(["..W..", "..W..", "S.W.C", "..W..", "..W..", "..W.."])
}

#[test]
fn a_fronts_dps_saturates_at_its_capacity() {
    let mut siege = palisade();
    let (class, wall) = (siege.class(grunt()), siege.at([2, 2]));
    for (crew, dps) in (1..).zip([10.0, 20.0, 30.0, 40.0, 40.0, 40.0]) {
        siege.planner.assign(&siege.grid, class, wall).unwrap();
        let front = siege.planner.front(wall).unwrap();
        assert_eq!((front.crew, front.capacity), (crew, 4));
        assert_near(front.dps, dps);
        assert_near(front.seconds_left, 100.0 / dps);
    }
}

#[test]
fn pieces_that_touch_are_one_front() {
    let mut siege = palisade();
    let class = siege.class(grunt());
    for row in [1, 2, 2, 4] {
        siege.planner.assign(&siege.grid, class, siege.at([2, row])).unwrap();
    }
    let fronts = siege.planner.fronts(&siege.grid);
    let summary: Vec<_> =
        fronts.iter().map(|it| (it.structures.len(), it.crew, it.dps, it.seconds_left)).collect();
    assert_eq!(summary, [(2, 3, 30.0, 5.0), (1, 1, 10.0, 10.0)]);
}

#[test]
fn a_unit_that_leaves_frees_its_place_and_takes_its_dps() {
    let mut siege = palisade();
    let (weak, strong) = (siege.class(grunt().with_dps(0.1)), siege.class(grunt().with_dps(1e6)));
    let wall = siege.at([2, 2]);
    for class in [weak, strong] {
        siege.planner.assign(&siege.grid, class, wall).unwrap();
    }
    siege.planner.release(strong, wall);
    assert_near(siege.planner.front(wall).unwrap().dps, 0.1);
    (0..2).for_each(|_| siege.planner.release(weak, wall));
    assert_eq!(siege.planner.front(wall), None);
}

#[test]
fn a_wall_built_where_one_fell_has_no_crew() {
    let mut siege = palisade();
    let (class, old) = (siege.class(grunt()), siege.at([2, 2]));
    siege.planner.assign(&siege.grid, class, old).unwrap();
    siege.planner.set_health(&mut siege.grid, old, 0.0).unwrap();
    let new = siege.build(Structure::new([[2, 2]], 100.0));
    assert_eq!(siege.planner.fronts(&siege.grid), []);
    siege.planner.assign(&siege.grid, class, new).unwrap();
    siege.planner.release(class, old);
    assert_eq!(siege.planner.front(new).unwrap().crew, 1);
}

/// Alone, the door takes 120 s against about 60 s round.
fn great_door(teamwork: Teamwork) -> Siege {
    let mut rows = vec![format!("...G.C{}", ".".repeat(24)); 4];
    rows.push(format!("...{}.", "#".repeat(26)));
    rows.push(".".repeat(30));
    let rows = rows.into_iter().map(|row| ".".repeat(24) + &row);
    Siege::configured(with(teamwork), rows).joined('G', 1200.0)
}

#[test]
fn a_crowd_breaks_the_door_that_a_stray_walks_round() {
    let mut siege = great_door(Teamwork::default());
    let class = siege.class(grunt());
    let (camp, away) = ([24.5, 1.5], [1.5, 1.5]);
    let mut units = vec![Sighting::new(class, camp); 20];
    units.push(Sighting::new(class, away));
    siege.pass(1, &units);
    assert_eq!(siege.breaks(Walker::new(class, camp)), [siege.id('G')]);
    assert_eq!(siege.breaks(Walker::new(class, away)), []);

    (0..5).for_each(|_| siege.planner.assign(&siege.grid, class, siege.id('G')).unwrap());
    siege.pass(5, &units);
    assert_eq!(siege.breaks(Walker::new(class, away)), [siege.id('G')], "it joins those at work");
}

#[test]
fn without_teamwork_a_crowd_plans_as_one_unit() {
    let mut siege = great_door(Teamwork::none());
    let (class, camp) = (siege.class(grunt()), [24.5, 1.5]);
    (0..5).for_each(|_| siege.planner.assign(&siege.grid, class, siege.id('G')).unwrap());
    siege.pass(2, &[Sighting::new(class, camp); 20]);
    assert_eq!(siege.breaks(Walker::new(class, camp)), []);
}

#[test]
fn a_unit_at_the_wall_does_not_count_itself_twice() {
    let mut siege = Siege::drawn([".".repeat(30) + "SW.C"]);
    let (class, wall) = (siege.class(grunt()), siege.id('W'));
    siege.planner.assign(&siege.grid, class, wall).unwrap();
    siege.pass(1, &[Sighting::new(class, siege.start()), Sighting::new(class, [0.5, 0.5])]);
    let walker = Walker::new(class, siege.start()).with_commitment(Some(wall));
    assert_near(siege.why(walker).plan.unwrap().eta, 12.0);
}

#[test]
fn a_queue_opens_a_second_breach_and_is_then_forgotten() {
    let mut siege = Siege::drawn(["S.....C", ".#####.", "...W..."]).health('W', 10.0);
    let (walker, alone) = siege.lone(grunt(), siege.start());
    let queuing = siege.class(grunt().with_dps(1.0));
    let held = |x| [Sighting::new(queuing, [x as f32 + 0.5, 0.5]).with_delay(1.0); 3];
    let jam: Vec<_> = (1..5).flat_map(held).chain(alone).collect();
    assert_eq!(siege.breaks(walker), []);

    siege.pass(20, &jam);
    let cap = siege.planner.config().teamwork.queue_cap_seconds;
    assert_eq!(siege.planner.queue_seconds(&siege.grid, [2, 0]), cap);
    assert_eq!((siege.breaks(walker), siege.why(walker).rule), (vec![siege.id('W')], Rule::Queue));
    assert_near(siege.why(walker).plan.unwrap().eta, 10.0);

    siege.pass(200, &alone);
    assert_eq!(siege.planner.queue_seconds(&siege.grid, [2, 0]), 0.0);
    assert_eq!(siege.breaks(walker), []);
}

#[test]
fn idle_hands_strike_the_weakest_piece_that_lies_ahead() {
    let rows = ["...W..", "..zW..", "..SW.C", "...a..", "......"];
    let drawn =
        |teamwork| Siege::configured(with(teamwork), rows).health('a', 40.0).health('z', 1.0);
    let mut siege = drawn(Teamwork::default());
    let (walker, _) = siege.lone(grunt(), [2.6, 2.8]);
    assert_eq!(siege.planner.idle_target(&siege.grid, &walker), Some(siege.id('a')));
    let (walker, _) = siege.lone(grunt().with_reluctance(f32::INFINITY), [2.6, 2.8]);
    assert_eq!(siege.planner.idle_target(&siege.grid, &walker), None);

    let mut siege = drawn(Teamwork::default().with_idle_hands(false));
    let (walker, _) = siege.lone(grunt(), [2.6, 2.8]);
    assert_eq!(siege.planner.idle_target(&siege.grid, &walker), None);
}

#[test]
fn idle_hands_do_not_stop_in_a_doorway() {
    let mut siege = Siege::drawn(["...W..", "...W..", ".#SW.C", "...a..", "......"]);
    let (walker, _) = siege.lone(grunt(), [2.6, 2.8]);
    assert_eq!(siege.planner.idle_target(&siege.grid, &walker), None);
}

#[test]
fn flyers_have_no_idle_hands() {
    let mut siege = Siege::drawn(["...W..", "..SW.C", "...W.."]);
    let (walker, _) = siege.lone(grunt().with_flying(true), [2.6, 1.5]);
    assert_eq!(siege.planner.idle_target(&siege.grid, &walker), None);
}

/// A wall with a door near each end, and far off another that only its own pocket is behind.
fn juggled(teamwork: Teamwork) -> Siege {
    let near = [
        "............C............",
        ".........................",
        ".WWWWWWWWWWWWWWWWWWWWWWW.",
        "............S............",
    ];
    let far = ["......H.D", "......###", "......###", "......###"];
    let rows = near.iter().zip(far).map(|(near, far)| format!("{near}{}{far}", "#".repeat(30)));
    Siege::configured(with(teamwork), rows).health('W', 450.0)
}

/// Shuts the door that the unit is about to reach and opens the other, over and over.
fn swaps_until_it_breaks(siege: &mut Siege) -> Option<(Walker, [Sighting; 1])> {
    let (class, mut shut) = (siege.class(grunt()), None);
    for (door, x) in [([0, 2], 3.5), ([24, 2], 21.5)].into_iter().cycle().take(6) {
        let (walker, units) = (Walker::new(class, [x, 3.5]), [Sighting::new(class, [x, 3.5])]);
        siege.pass(2, &units);
        siege.build(Structure::new([door], 450.0));
        shut.replace(door).into_iter().for_each(|cell| siege.remove(cell));
        siege.pass(2, &units);
        if !siege.breaks(walker).is_empty() {
            return Some((walker, units));
        }
    }
    None
}

#[test]
fn juggled_doors_earn_a_grudge_that_is_local_and_fades() {
    let mut siege = juggled(Teamwork::default().with_crews(false));
    let (walker, units) = swaps_until_it_breaks(&mut siege).expect("it was juggled for ever");
    assert_eq!(siege.why(walker).rule, Rule::Grudge);
    assert!(siege.why(walker).plan.unwrap().eta > 45.0, "the ETA is still the true time");
    let far_off = Walker::new(siege.class(grunt()), [60.5, 0.5]);
    assert_near(siege.cost(far_off), 12.0);
    siege.pass(400, &units);
    assert_eq!(siege.breaks(walker), []);
}

#[test]
fn a_piece_that_is_lifted_before_the_first_blow_is_a_bait_and_no_breach() {
    let [lifted, broken] = [false, true].map(|is_struck| {
        let mut siege = juggled(Teamwork::default().with_crews(false));
        let (walker, units) = swaps_until_it_breaks(&mut siege).unwrap();
        let (class, id) = (siege.class(grunt()), siege.breaks(walker)[0]);
        let cell = siege.planner.structure(id).unwrap().bounds.min;
        siege.planner.assign(&siege.grid, class, id).unwrap();
        if is_struck {
            siege.planner.set_health(&mut siege.grid, id, 1.0).unwrap();
        }
        siege.remove(cell);
        siege.pass(2, &units);
        siege.cost(Walker::new(class, cell.offset(0, 1).centre()))
    });
    assert_near(lifted - broken, 2.0);
}

#[test]
fn without_a_grudge_doors_can_be_juggled() {
    assert!(swaps_until_it_breaks(&mut juggled(Teamwork::none())).is_none());
}

#[test]
fn a_wave_is_spread_over_distinct_fronts() {
    let rows = (0..25).map(|row| if row == 12 { "S.....W.....C" } else { "......W......" });
    for spread in [1, 3] {
        let mut siege =
            Siege::configured(with(Teamwork::default().with_spread(spread)), rows.clone());
        let class = siege.class(grunt());
        siege.pass(8, &[Sighting::new(class, siege.start()); 12]);
        let row_of = |lane| {
            let first = siege.breaks(Walker::new(class, siege.start()).with_lane(lane))[0];
            siege.planner.structure(first).unwrap().bounds.min.y
        };
        let fronts = Vec::from_iter((0..12).map(row_of).collect::<BTreeSet<_>>());
        assert_eq!(fronts.len() as u32, spread, "{fronts:?}");
        assert!(fronts.windows(2).all(|pair| pair[1] - pair[0] > 3), "{fronts:?}");
    }
}

#[test]
fn the_next_wave_is_spread_from_where_it_comes() {
    let rows = (0..45).map(|row| if row == 22 { "S.....W.....C" } else { "......W......" });
    let mut siege = Siege::configured(with(Teamwork::default().with_spread(2)), rows);
    let class = siege.class(grunt());
    for start in [[5.5, 0.5], [0.5, 22.5]] {
        siege.pass(1, &[]);
        siege.pass(8, &[Sighting::new(class, start); 12]);
    }
    let [one, other] = [0, 1].map(|lane| {
        let first = siege.breaks(Walker::new(class, siege.start()).with_lane(lane))[0];
        siege.planner.structure(first).unwrap().bounds.min.y
    });
    assert!(one.abs_diff(other) > 3, "rows {one} and {other}");
}

#[test]
fn a_crew_counts_the_power_that_it_has() {
    let mut siege = palisade();
    let (class, id) = (siege.class(grunt()), siege.at(siege.cells('W')[1]));
    let Siege { grid, planner, .. } = &mut siege;
    for power in [0.0, 0.0, 0.5, 2.0] {
        planner.assign_with_power(grid, class, id, power).unwrap();
    }
    assert_eq!(planner.front(id).map(|it| (it.crew, it.dps)), Some((2, 25.0)));
    [0.0, 2.0].into_iter().for_each(|power| planner.release_with_power(class, id, power).unwrap());
    for power in [-1.0, f32::INFINITY, f32::NAN] {
        let error = planner.release_with_power(class, id, power).unwrap_err();
        assert!(error.to_string().starts_with("power must be"), "{error}");
    }
    assert_eq!(planner.front(id).map(|it| (it.crew, it.dps)), Some((1, 5.0)));
    assert!(planner.assign_with_power(grid, class, id, -1.0).is_err());
}

#[test]
fn nobody_counts_on_the_stunned() {
    for stunned in [false, true] {
        let mut siege = great_door(Teamwork::default());
        let (class, start) = (siege.class(grunt()), [24.5, 1.5]);
        let mut units = vec![Sighting::new(class, start).with_stunned(stunned); 20];
        units.push(Sighting::new(class, start));
        siege.pass(2, &units);
        assert_eq!(siege.breaks(Walker::new(class, start)).is_empty(), stunned);
    }
}
