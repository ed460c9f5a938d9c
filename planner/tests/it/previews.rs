//! A preview against really building, and a kept scratch against a new one.

use breachwork_nav::Cell;
use breachwork_planner::{Faction, Plan, PlannerConfig, Profile, Question, Scratch, Structure};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::random::{Base, Piece, any_attacker, base, cell, on_any_ground, piece, seeded, world};
use crate::siege::{Siege, assert_near, grunt};

/// Two plans may tie, so it is their weight that must agree.
fn tie(one: &Option<Plan>, other: &Option<Plan>) -> bool {
    let weight = |plan: &Option<Plan>| plan.as_ref().map_or(-1.0, |it| it.eta + it.toll_seconds);
    (weight(one) - weight(other)).abs() < 0.01
}

fn check_previews(
    base: &Base,
    profile: Profile,
    start: Cell,
    crew: u32,
    pieces: &[Piece],
) -> Result<(), TestCaseError> {
    let (grid, planner) = base.build(PlannerConfig::default());
    let (question, mut kept) = (Question::new(profile, start).with_crew(crew), Scratch::default());
    let Ok(before) = planner.explain(&grid, &question, &mut Scratch::default()) else {
        return Ok(());
    };
    let was_open = before.plan.iter().chain(&before.rivals).any(Plan::is_open);
    for structure in pieces.iter().map(|piece| piece.structure()) {
        let preview = planner.preview(&grid, &question, &structure, &mut kept);
        let (mut grid, mut planner) = (grid.clone(), planner.clone());
        let built = planner.add_structure(&mut grid, structure.clone());
        prop_assert_eq!(preview.as_ref().err(), built.as_ref().err());
        let Ok(preview) = preview else { continue };
        let after = planner.explain(&grid, &question, &mut Scratch::default()).ok();
        let is_open =
            after.iter().flat_map(|it| it.plan.iter().chain(&it.rivals)).any(Plan::is_open);
        let after = after.and_then(|answer| answer.plan);
        prop_assert_eq!(&preview.before, &before.plan);
        prop_assert!(tie(&preview.after, &after), "{structure:?}: {preview:?}, but {after:?}");
        prop_assert_eq!((preview.open_before, preview.open_after), (was_open, is_open));
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_preview_equals_really_building(
        base in base(), profile in any_attacker(), start in cell(),
        crew in prop_oneof![Just(1), 2..20_u32], pieces in vec(piece(), 40),
    ) {
        check_previews(&base, profile, start, crew, &pieces)?;
    }

    #[test]
    fn a_preview_equals_really_building_among_water_and_links(
        base in world(), profile in on_any_ground(any_attacker()), start in cell(),
        crew in prop_oneof![Just(1), 2..20_u32], pieces in vec(piece(), 40),
    ) {
        check_previews(&base, profile, start, crew, &pieces)?;
    }

    #[test]
    fn a_kept_scratch_answers_as_a_new_one_does(
        base in base(), profiles in [any_attacker(), any_attacker()],
        turns in vec((0..7, piece(), cell()), 16), rolls_back in any::<bool>(),
    ) {
        let (mut grid, mut planner) = base.build(PlannerConfig::default());
        let (mut kept, mut asked, mut crew) = (Scratch::default(), 0, 1);
        let saved = (grid.clone(), planner.clone());
        for (change, piece, start) in turns {
            let some = planner.structures().map(|it| it.id).nth(start.x as usize);
            match (change, some) {
                (0, _) => _ = planner.add_structure(&mut grid, piece.structure()),
                (1, Some(id)) => _ = planner.remove_structure(&mut grid, id),
                (2, Some(id)) => planner.set_health(&mut grid, id, piece.health).unwrap(),
                (3, _) => asked = 1 - asked,
                (4, _) => crew = 1 + start.y as u32,
                (5, _) => planner.set_hostile(Faction::ATTACKERS, Faction::DEFENDERS, start.x > 2),
                (6, _) if rolls_back => (grid, planner) = saved.clone(),
                (6, _) => _ = grid.set_rock(piece.bounds.min, start.x > 4),
                _ => {}
            }
            let question = Question::new(profiles[asked], start).with_crew(crew);
            let new = planner.explain(&grid, &question, &mut Scratch::default());
            prop_assert_eq!(planner.explain(&grid, &question, &mut kept), new);
        }
    }
}

#[test]
fn a_preview_tells_when_the_last_open_way_closes() {
    let siege = Siege::drawn(["S.#.C", "....."]);
    let (question, wall) = (siege.question(grunt()), Structure::new([[2, 1]], 50.0));
    let preview =
        siege.planner.preview(&siege.grid, &question, &wall, &mut Scratch::default()).unwrap();
    assert_eq!((preview.open_before, preview.open_after), (true, false));
    assert_near(preview.before.unwrap().eta, 4.41);
    assert_near(preview.after.unwrap().eta, 9.41);
}

#[test]
fn a_scratch_is_not_fooled_by_a_game_that_was_rolled_back() {
    let futures: [fn(&mut Siege); 4] = [
        |it| _ = it.build(Structure::new([[1, 0]], 10.0)),
        |it| _ = it.build(Structure::new([[1, 0]], 900.0)),
        |it| it.planner.set_health(&mut it.grid.clone(), it.id('W'), 1.0).unwrap(),
        |it| it.planner.set_health(&mut it.grid.clone(), it.id('W'), 900.0).unwrap(),
    ];
    let (past, mut kept) =
        (Siege::drawn(["S.W.C", ".###.", "....."]).health('W', 5.0), Scratch::default());
    for future in futures {
        let mut siege = past.clone();
        future(&mut siege);
        let ask = |scratch: &mut Scratch| {
            siege.planner.explain(&siege.grid, &siege.question(grunt()), scratch)
        };
        assert_eq!(ask(&mut kept), ask(&mut Scratch::default()));
    }
}

#[test]
fn a_scratch_serves_one_map_after_another() {
    let mut kept = Scratch::default();
    for rows in [["S.W.C", "....."], ["S..W....C", "........."], ["SWC", "..."]] {
        let siege = Siege::drawn(rows).health('W', 1.0);
        let ask = |scratch: &mut Scratch| {
            siege.planner.explain(&siege.grid, &siege.question(grunt()), scratch)
        };
        assert_eq!(ask(&mut kept), ask(&mut Scratch::default()));
    }
}
