//! Bad input is refused, and changes nothing.

use breachwork_nav::Grid;
use breachwork_planner::{
    Attacker, Decision, Faction, Goal, Hysteresis, PlanError, Planner, PlannerConfig, Question,
    Scratch, Sighting, Structure, Teamwork, Walker,
};

use crate::siege::{Siege, grunt};

const NAN: f32 = f32::NAN;

#[track_caller]
fn refused<T>(
    siege: &mut Siege,
    cause: &str,
    call: impl FnOnce(&mut Planner, &mut Grid) -> Result<T, PlanError>,
) {
    let state = |siege: &Siege| format!("{:?} {:?}", siege.grid, siege.planner);
    let before = state(siege);
    let message =
        call(&mut siege.planner, &mut siege.grid).err().expect("it was accepted").to_string();
    assert!(message.contains(cause), "{message}");
    assert!(state(siege) == before, "something changed");
}

fn under_way() -> Siege {
    let mut siege = Siege::drawn(["S.W.C", "..#.."]);
    siege.lone(grunt(), siege.start());
    siege
}

#[test]
fn a_bad_structure_is_neither_built_nor_previewed() {
    let siege = &mut under_way();
    let question = siege.question(grunt());
    let wall = |health| Structure::new([[1, 1]], health);
    for (cause, structure) in [
        ("health", wall(NAN)),
        ("health", wall(0.0)),
        ("range", wall(1.0).with_tower(65.0, 1.0)),
        ("dps", wall(1.0).with_tower(1.0, NAN)),
        ("[2, 0]", Structure::new([[1, 0], [2, 0]], 1.0)),
        ("[9, 0]", Structure::new([[1, 0], [9, 0]], 1.0)),
        ("cell", Structure::new([[0, 0]; 0], 1.0)),
    ] {
        refused(siege, cause, |it, grid| {
            it.preview(grid, &question, &structure, &mut Scratch::default())
        });
        refused(siege, cause, |it, grid| it.add_structure(grid, structure));
    }
}

#[test]
fn a_bad_profile_or_question_is_refused() {
    let siege = &mut under_way();
    let ask = |siege: &mut Siege, cause, question: Question| {
        refused(siege, cause, |it, grid| it.explain(grid, &question, &mut Scratch::default()));
    };
    for (cause, profile) in [
        ("speed", grunt().with_speed(0.0)),
        ("radius", grunt().with_radius(8.5)),
        ("dps", grunt().with_dps(-1.0)),
        ("range", grunt().with_range(65.0)),
        ("reluctance", grunt().with_reluctance(NAN)),
        ("multiplier", grunt().with_damage([NAN; 16])),
        ("caution", grunt().with_caution(f32::INFINITY)),
    ] {
        refused(siege, cause, |it, grid| it.add_class(grid, profile, Goal::AnyCore));
        ask(siege, cause, Question::new(profile, [0, 0]));
    }
    let (question, wall) = (siege.question(grunt()), siege.id('W'));
    ask(siege, "crew", question.with_crew(0));
    ask(siege, "not a core", question.with_goal(Goal::Core(wall)));
    ask(siege, "cannot stand", Question::new(grunt(), [i32::MAX, i32::MIN]));
    ask(siege, "cannot stand", Question::new(grunt().with_radius(1.4), [0, 0]));
}

#[test]
fn bad_numbers_and_another_grid_are_refused() {
    let siege = &mut under_way();
    let (wall, class, mut other) = (siege.id('W'), siege.class(grunt()), Grid::new(9, 9).unwrap());
    refused(siege, "health", |it, grid| it.set_health(grid, wall, NAN));
    refused(siege, "seconds", |it, grid| it.advance(grid, -1.0, 10));
    refused(siege, "seconds", |it, grid| it.observe(grid, NAN, []));
    refused(siege, "position", |it, _| it.add_quarry([NAN, 0.0], 0.4, Faction::DEFENDERS));
    refused(siege, "[5, 0]", |it, _| it.add_quarry([5.0, 0.0], 0.4, Faction::DEFENDERS));
    refused(siege, "not the grid", |it, _| it.advance(&other, 1.0, 10));
    refused(siege, "not the grid", |it, _| it.assign(&other, class, wall));
    refused(siege, "not the grid", |it, _| it.remove_structure(&mut other, wall));
    for config in [
        PlannerConfig::default().with_refresh_seconds(NAN),
        PlannerConfig::default().with_teamwork(Teamwork::default().with_spread(0)),
        PlannerConfig::default().with_hysteresis(Hysteresis::default().with_ratio(1.5)),
    ] {
        refused(siege, "must be from", |_, grid| Planner::new(grid, config));
    }
}

#[test]
fn a_stale_id_never_names_its_successor() {
    let siege = &mut under_way();
    let (wall, class) = (siege.id('W'), siege.class(grunt()));
    let quarry = siege.planner.add_quarry([0.5, 0.5], 0.4, Faction::DEFENDERS).unwrap();
    siege.remove([2, 0]);
    siege.planner.remove_class(class).unwrap();
    siege.planner.remove_quarry(quarry).unwrap();
    let (new_wall, new_class) = (siege.build(Structure::new([[2, 0]], 5.0)), siege.class(grunt()));
    siege.planner.add_quarry([0.5, 0.5], 0.4, Faction::DEFENDERS).unwrap();
    refused(siege, "structure", |it, grid| it.set_health(grid, wall, 1.0));
    refused(siege, "structure", |it, grid| it.remove_structure(grid, wall));
    refused(siege, "structure", |it, grid| it.assign(grid, new_class, wall));
    refused(siege, "class", |it, grid| it.assign(grid, class, new_wall));
    refused(siege, "class", |it, _| it.remove_class(class));
    refused(siege, "quarry", |it, _| it.move_quarry(quarry, [1.5, 0.5]));
    assert_eq!(siege.decide(Walker::new(class, [0.5, 0.5])), Decision::NoWay);
}

#[test]
fn a_class_past_the_limit_is_refused_until_one_is_removed() {
    let siege = &mut Siege::drawn(["S.C"]);
    let profile = |dps: u16| grunt().with_dps(dps.into());
    let classes: Vec<_> = (0..1024).map(|dps| siege.class(profile(dps))).collect();
    refused(siege, "1024 classes", |it, grid| it.add_class(grid, profile(1024), Goal::AnyCore));
    assert_eq!(siege.class(profile(7)), classes[7], "the same profile is the same class");
    siege.planner.remove_class(classes[7]).unwrap();
    assert!(!classes.contains(&siege.class(profile(1024))));
}

#[test]
fn a_unit_that_is_nowhere_is_not_counted_and_has_no_way() {
    for point in [[NAN, 0.5], [0.5, f32::INFINITY], [-0.5, 0.5], [f32::MIN, f32::MAX]] {
        let mut siege = Siege::drawn(["S.W.C"]);
        let (walker, _) = siege.lone(grunt(), point);
        assert_eq!(siege.planner.counters().settled, 0);
        siege.lone(grunt(), siege.start());
        assert_eq!(siege.decide(walker), Decision::NoWay);
        assert_eq!(siege.planner.course(&siege.grid, &walker), None);
    }
}

#[test]
fn extreme_but_lawful_numbers_give_a_plan() {
    let teamwork =
        Teamwork::default().with_grudge(f32::MAX).with_queue_weight(f32::MAX).with_spread(8);
    let config = PlannerConfig::default().with_teamwork(teamwork).with_refresh_seconds(0.0);
    for profile in [
        grunt().with_speed(1e5).with_dps(f32::MIN_POSITIVE).with_caution(f32::MAX),
        grunt().with_speed(1e-4).with_dps(f32::MAX).with_damage([f32::MAX; 16]),
        grunt().with_radius(1e-4).with_range(64.0).with_reluctance(f32::MAX),
    ] {
        let siege = Siege::configured(config, [format!("S.{}.C", "T".repeat(40))]);
        let mut siege = siege.pieces('T', f32::MAX, |it| it.with_tower(64.0, f32::MAX));
        let class = siege.class(profile);
        siege.planner.assign(&siege.grid, class, siege.id('T')).unwrap();
        siege.pass(3, &[Sighting::new(class, siege.start()).with_delay(f32::INFINITY); 5]);
        let plan = siege.why(Walker::new(class, siege.start())).plan.unwrap();
        assert!(plan.eta.is_finite() && plan.breaks().count() == 40, "{plan:?}");
        let attacker = Attacker::new(&siege.grid, profile).unwrap();
        assert_eq!(attacker.aim(&siege.grid, siege.start(), siege.id('C'), f32::INFINITY), None);
    }
}
