//! What players do to stall a horde, and how long it works.

use breachwork_nav::Cell;
use breachwork_planner::{
    Cause, Decision, Faction, Goal, Kind, PlannerConfig, Prize, Profile, Rule, Scratch, Structure,
    Teamwork,
};

use crate::siege::{Siege, assert_near};
use crate::skirmish::{Skirmish, TICK};

fn grunt() -> Profile {
    Profile::default().with_speed(2.0)
}

fn alone() -> PlannerConfig {
    PlannerConfig::default().with_teamwork(Teamwork::none())
}

/// A wall from north to south, drawn by `pieces`, with `S` and `C` beside its second piece.
fn wall(config: PlannerConfig, pieces: &str) -> Siege {
    let row = |(y, piece)| {
        if y == 1 { format!("S.......{piece}...C") } else { format!("........{piece}....") }
    };
    Siege::configured(config, pieces.chars().enumerate().map(row))
}

/// It takes 3.5 s to reach `G`, and 23 s from there to walk round it.
fn gate(config: PlannerConfig, health: f32) -> Siege {
    wall(config, "#G####################...").health('G', health)
}

/// A player who heals each `G` by `per_second`, in lumps, up to `full`.
fn mender(per_second: f32, every: f32, full: f32) -> impl FnMut(&mut Skirmish) + Copy {
    move |game| {
        for cell in
            game.siege.cells('G').into_iter().filter(|_| game.every(every)).collect::<Vec<_>>()
        {
            let Siege { grid, planner, .. } = &mut game.siege;
            if let Some(&it) = planner.structure_at(grid, cell) {
                planner.set_health(grid, it.id, full.min(it.health + per_second * every)).unwrap();
            }
        }
    }
}

/// A player who puts up each `G` in the tick in which it falls.
fn rebuilder(health: f32) -> impl FnMut(&mut Skirmish) + Copy {
    move |game| game.siege.cells('G').into_iter().for_each(|cell| set(game, cell, Some(health)))
}

/// Builds on the cell or clears it, unless that has been done.
fn set(game: &mut Skirmish, cell: impl Into<Cell>, health: Option<f32>) {
    let cell = cell.into();
    match (game.siege.planner.structure_at(&game.siege.grid, cell), health) {
        (None, Some(health)) => _ = game.siege.build(Structure::new([cell], health)),
        (Some(_), None) => game.siege.remove(cell),
        _ => {}
    }
}

#[track_caller]
fn assert_in_by(arrival: Option<f32>, seconds: f32, case: impl std::fmt::Debug) {
    assert!(arrival.is_some_and(|it| it <= seconds), "{arrival:?}, not by {seconds}: {case:?}");
}

fn profiles() -> [Profile; 4] {
    [grunt(), grunt().with_range(3.0), grunt().with_reluctance(0.0), grunt().with_dps(25.0)]
}

#[test]
fn a_gate_that_is_kept_full_is_left_within_the_time_of_the_way_round() {
    for (profile, units) in profiles().into_iter().flat_map(|it| [(it, 1), (it, 4)]) {
        for (rate, every) in [(200.0, 0.1), (5000.0, 0.5)] {
            let mut game = Skirmish::new(gate(PlannerConfig::default(), 100.0), profile, units);
            assert_in_by(game.play(60.0, mender(rate, every, 100.0)), 48.0, (profile, units, rate));
        }
    }
}

#[test]
fn without_teamwork_nothing_is_learnt() {
    let game = Skirmish::new(gate(alone(), 50.0), grunt(), 1);
    assert_eq!(game.clone().play(100.0, mender(15.0, 0.2, 50.0)), None);
    assert_eq!(game.clone().play(100.0, rebuilder(50.0)), None);
}

#[test]
fn a_gate_that_is_losing_still_falls() {
    for (rate, every) in [(2.0, 0.1), (5.0, 1.0), (5.0, 4.0), (6.0, 0.5)] {
        let mut game = Skirmish::new(gate(PlannerConfig::default(), 80.0), grunt(), 1);
        let arrival = game.play(60.0, mender(rate, every, 80.0));
        assert_in_by(arrival, 7.0 + 80.0 / (10.0 - rate), (rate, every));
        assert_eq!(game.broken, 1);
    }
}

#[test]
fn a_wall_that_is_slowly_repaired_all_over_is_broken_in_little_more_than_one_pieces_time() {
    let mut game = Skirmish::new(wall(PlannerConfig::default(), "GGGGGGGG"), grunt(), 1);
    assert_in_by(game.play(90.0, mender(6.0, 0.2, 100.0)), 6.0 + 25.0 * 1.6, ());
}

#[test]
fn one_repair_is_no_reason_to_leave() {
    let mut game = Skirmish::new(gate(PlannerConfig::default(), 100.0), grunt(), 1);
    assert_eq!(game.play(11.0, |_| {}), None);
    mender(1000.0, TICK, 100.0)(&mut game);
    assert_in_by(game.play(60.0, |_| {}), 24.0, ());
}

#[test]
fn repairs_between_attacks_teach_nothing() {
    let mut siege = gate(PlannerConfig::default(), 100.0);
    let id = siege.id('G');
    siege.pass(1, &[]);
    for health in [10.0, 100.0].repeat(5) {
        siege.planner.set_health(&mut siege.grid, id, health).unwrap();
        siege.pass(6, &[]);
    }
    let (walker, _) = siege.lone(grunt(), siege.start());
    assert_eq!(siege.why(walker).setbacks, []);
}

#[test]
fn a_crew_that_can_outpace_the_repair_takes_the_gate_that_one_gave_up() {
    let mut game = Skirmish::new(gate(PlannerConfig::default(), 50.0), grunt(), 1);
    let player = mender(15.0, 0.2, 50.0);
    game.play(20.0, player);
    assert!(game.why().plan.unwrap().is_open());
    game.reinforce(4);
    assert_in_by(game.play(60.0, player), 30.0, ());
    assert_eq!(game.broken, 1);
}

#[test]
fn the_repair_is_named_with_its_figures_and_then_forgotten() {
    let mut siege = gate(PlannerConfig::default(), 5000.0);
    let id = siege.id('G');
    siege.planner.set_health(&mut siege.grid, id, 50.0).unwrap();
    siege.pass(6, &[]);
    let mut game = Skirmish::new(siege, grunt(), 1);
    while game.play(game.seconds() + 1.0, mender(15.0, TICK, 5000.0)).is_none()
        && !game.why().plan.unwrap().is_open()
    {}
    let why = game.why();
    assert_eq!(why.rule, Rule::Setback);
    assert_eq!(
        why.setbacks[0].to_string(),
        "the structure at [8, 1] regains 15 health a second, and we deal 10"
    );
    assert!(why.to_string().ends_with(&why.setbacks[0].to_string()));
    let mut siege = game.siege;
    siege.planner.set_health(&mut siege.grid, id, 50.0).unwrap();
    siege.pass(400, &[]);
    let (walker, _) = siege.lone(grunt(), siege.start());
    assert_eq!((siege.breaks(walker), siege.why(walker).setbacks), (vec![id], vec![]));
}

#[test]
fn blows_that_never_show_are_learnt_from_if_they_are_announced() {
    for (bite, by, broken) in [(0.0, 45.0, 0), (0.02, 45.0, 0), (0.5, 17.0, 1)] {
        let mut game = Skirmish::new(gate(PlannerConfig::default(), 50.0), grunt(), 1);
        game.bite = bite;
        assert_in_by(game.play(60.0, |_| {}), by, bite);
        assert_eq!(game.broken, broken);
    }
}

#[test]
fn regeneration_that_the_host_declares_is_in_the_eta() {
    let mut siege = wall(alone(), "#G#").pieces('G', 60.0, |it| it.with_regeneration(4.0));
    let (scratch, one) = (&mut Scratch::default(), siege.question(grunt()));
    let mut eta = |siege: &Siege, question| {
        siege.planner.plan(&siege.grid, &question, scratch).unwrap().map(|it| it.eta)
    };
    assert_near(eta(&siege, one).unwrap(), 5.5 + 10.0);
    siege.planner.set_regeneration(siege.id('G'), 15.0).unwrap();
    assert_eq!(eta(&siege, one), None);
    assert_near(eta(&siege, one.with_crew(2)).unwrap(), 5.5 + 12.0);
    assert!(siege.planner.set_regeneration(siege.id('G'), f32::NAN).is_err());
}

#[test]
fn two_start_together_on_what_neither_could_outpace() {
    let siege =
        gate(PlannerConfig::default(), 20.0).pieces('G', 20.0, |it| it.with_regeneration(15.0));
    for (units, by, broken) in [(1, 25.0, 0), (2, 11.0, 1)] {
        let mut game = Skirmish::new(siege.clone(), grunt(), units);
        assert_in_by(game.play(60.0, mender(15.0, TICK, 20.0)), by, units);
        assert_eq!(game.broken, broken);
    }
}

#[test]
fn a_prize_that_is_kept_full_is_left_for_another() {
    const TOWER: Kind = Kind::new(1).unwrap();
    let mut siege = Siege::drawn(["GS........C"]).pieces('G', 50.0, |it| it.with_kind(TOWER));
    let ((walker, units), id) =
        (siege.lone(grunt().with_raid_on(TOWER), siege.start()), siege.id('G'));
    let mut seconds = 0;
    while siege.decide(walker) == Decision::Strike(Prize::Structure(id)) && seconds < 60 {
        siege.planner.set_health(&mut siege.grid, id, 40.0).unwrap();
        siege.pass(1, &units);
        siege.planner.set_health(&mut siege.grid, id, 50.0).unwrap();
        seconds += 1;
    }
    assert!((10..25).contains(&seconds), "{seconds}");
}

#[test]
fn a_wall_that_is_rebuilt_as_it_falls_is_left() {
    for (profile, units) in profiles().into_iter().flat_map(|it| [(it, 1), (it, 4)]) {
        for health in [1.0, 30.0, 100.0] {
            let mut game = Skirmish::new(gate(PlannerConfig::default(), health), profile, units);
            assert_in_by(game.play(70.0, rebuilder(health)), 50.0, (profile, units, health));
        }
    }
}

#[test]
fn a_long_wall_is_not_tried_piece_by_piece() {
    let siege = wall(PlannerConfig::default(), &format!("{}...", "G".repeat(21))).health('G', 30.0);
    for profile in profiles() {
        let game = Skirmish::new(siege.clone(), profile, 1);
        assert_in_by(game.clone().play(90.0, rebuilder(30.0)), 52.0, profile);
        assert_in_by(game.clone().play(90.0, mender(100.0, TICK, 30.0)), 52.0, profile);
    }
}

#[test]
fn a_piece_that_is_swapped_for_a_new_one_before_it_falls_counts_as_rebuilt() {
    let mut game = Skirmish::new(gate(PlannerConfig::default(), 60.0), grunt(), 1);
    let player = |game: &mut Skirmish| {
        if game.every(4.0) {
            [None, Some(60.0)].into_iter().for_each(|health| set(game, [8, 1], health));
        }
    };
    game.play(21.0, player);
    let why = game.why();
    assert!(matches!(why.setbacks[0].cause, Cause::Rebuilt { times: 3.., .. }), "{why}");
    assert_in_by(game.play(60.0, player), 45.0, ());
}

#[test]
fn a_breach_that_has_served_is_not_held_against_the_next_wall() {
    let mut game = Skirmish::new(gate(PlannerConfig::default(), 30.0), grunt(), 1);
    game.play(60.0, |_| {}).unwrap();
    game.siege.pass(1, &[]);
    rebuilder(30.0)(&mut game);
    let (walker, _) = game.siege.lone(grunt(), game.siege.start());
    let why = game.siege.why(walker);
    assert!(why.setbacks.iter().all(|it| it.seconds <= 0.0), "{why}");
}

/// A line from west to east, with `S` and `C` on either side of its middle.
fn line(config: PlannerConfig, line: String) -> Siege {
    let (plain, with) =
        (".".repeat(44), |symbol| format!("{}{symbol}{}", ".".repeat(21), ".".repeat(22)));
    let rows = [with('S'), plain.clone(), plain.clone(), line, plain.clone(), plain, with('C')];
    Siege::configured(config, rows).health('W', 300.0)
}

#[test]
fn a_gap_that_is_plugged_whenever_a_unit_nears_is_given_up_for_a_far_wall() {
    for (width, profile) in [(1, grunt()), (3, grunt()), (3, grunt().with_radius(0.9))] {
        let plugger = |game: &mut Skirmish| {
            let is_near = game.units[0].point[0] > 36.0;
            (44 - width..44).for_each(|x| set(game, [x, 3], is_near.then_some(f32::INFINITY)));
        };
        let drawn = format!("WW{}{}", "#".repeat(42 - width as usize), ".".repeat(width as usize));
        let game = |config| Skirmish::new(line(config, drawn.clone()), profile, 1);
        let by = if profile.radius > 0.5 { 135.0 } else { 100.0 };
        assert_in_by(game(PlannerConfig::default()).play(200.0, plugger), by, (width, profile));
        assert_eq!(game(alone()).play(200.0, plugger), None);
    }
}

#[test]
fn with_nothing_to_break_a_unit_waits_for_a_plug_to_be_lifted() {
    let by_turns = |game: &mut Skirmish| {
        let is_east = (game.ticks / 70) % 2 == 1;
        set(game, [42, 3], is_east.then_some(f32::INFINITY));
        set(game, [1, 3], (!is_east).then_some(f32::INFINITY));
    };
    let game = |config| Skirmish::new(line(config, format!("#.{}.#", "#".repeat(40))), grunt(), 1);
    let mut learning = game(PlannerConfig::default());
    learning.play(24.0, by_turns);
    let why = learning.why();
    assert!(why.to_string().contains("the way at [1, 3] has been shut twice as we came"), "{why}");
    assert_in_by(learning.play(200.0, by_turns), 70.0, ());
    assert_eq!(game(alone()).play(200.0, by_turns), None);
}

/// A chaser two cells wide, and a quarry that keeps a wall with a hole between them.
fn chase(config: PlannerConfig, profile: Profile, health: f32) -> Option<f32> {
    let mut rows = vec![".".repeat(21); 21];
    (3..18).filter(|&y| y != 10).for_each(|y| rows[y].replace_range(10..11, "W"));
    rows[10].replace_range(1..2, "S");
    let mut siege = Siege::configured(config, rows).health('W', health);
    let quarry = siege.planner.add_quarry([13.5, 10.5], 0.3, Faction::DEFENDERS).unwrap();
    let (mut x, mut refuge) = (13.5_f32, 13.5);
    Skirmish::going_for(Goal::Quarry(quarry), siege, profile.with_radius(0.9), 1).play(
        200.0,
        |game| {
            let [cx, cy] = game.units[0].point;
            if (cx - 10.5) * (refuge - 10.5) > 0.0 && (cy - 10.5).abs() < 5.0 {
                refuge = 21.0 - refuge;
            }
            x += (refuge - x).clamp(-0.6, 0.6);
            game.siege.planner.move_quarry(quarry, [x, 10.5]).unwrap();
        },
    )
}

#[test]
fn a_quarry_that_hops_through_a_small_hole_has_the_hole_widened() {
    for health in [200.0, 500.0] {
        assert_in_by(chase(PlannerConfig::default(), grunt(), health), 40.0 + health / 4.0, health);
        assert_eq!(chase(alone(), grunt(), health), None);
    }
}

#[test]
fn a_quarry_that_only_runs_earns_no_grudge() {
    let mut rows = vec![".".repeat(30); 9];
    rows[4] = format!("S....{}.....", "W".repeat(20));
    let mut siege = Siege::drawn(rows).health('W', 30.0);
    let quarry = siege.planner.add_quarry([15.5, 4.5], 0.3, Faction::DEFENDERS).unwrap();
    let lap =
        (2..27).map(|x| [x, 2]).chain((2..6).map(|y| [27, y])).chain((2..28).rev().map(|x| [x, 6]));
    let class = siege.planner.add_class(&siege.grid, grunt(), Goal::Quarry(quarry)).unwrap();
    let units = [breachwork_planner::Sighting::new(class, [15.5, 0.5])];
    for cell in lap {
        siege.planner.move_quarry(quarry, Cell::from(cell).centre()).unwrap();
        siege.pass(1, &units);
        assert_eq!(siege.why(breachwork_planner::Walker::new(class, [15.5, 0.5])).setbacks, []);
    }
}

#[test]
fn a_piece_that_is_put_back_with_its_damage_still_falls() {
    let mut game = Skirmish::new(gate(PlannerConfig::default(), 150.0), grunt(), 1);
    let arrival = game.play(60.0, |game| {
        let standing = game.siege.planner.structure_at(&game.siege.grid, [8, 1]).copied();
        if let Some(standing) = standing.filter(|_| game.every(2.0)) {
            [None, Some(150.0)].into_iter().for_each(|health| set(game, [8, 1], health));
            let id = game.siege.id('G');
            game.siege.planner.set_health(&mut game.siege.grid, id, standing.health).unwrap();
        }
    });
    assert_in_by(arrival, 22.0, ());
}

#[test]
fn a_wall_that_grows_as_it_is_built_is_not_taken_for_repaired() {
    let mut siege = wall(PlannerConfig::default(), "#.#");
    let id = siege.build(Structure::new([[8, 1]], 100.0));
    for health in [1.0, 40.0, 70.0, 100.0] {
        siege.planner.set_health(&mut siege.grid, id, health).unwrap();
        siege.pass(1, &[]);
    }
    let (walker, _) = siege.lone(grunt(), siege.start());
    assert_eq!(siege.why(walker).setbacks, []);
}
