//! Decisions, pinned with their rivals and the rule that decided.

use breachwork_planner::{Faction, Fire, Goal, Kind, Material, Profile};
use insta::assert_snapshot;

use crate::siege::{Siege, grunt};

const IRON: Material = Material::new(2).unwrap();
const TOWER: Kind = Kind::new(1).unwrap();

fn one_wall(health: f32) -> Siege {
    Siege::drawn([".S..W..C.", "....#....", "....#....", "....#....", "....#....", "........."])
        .health('W', health)
}

fn screened_core() -> Siege {
    Siege::drawn(["S......W...", ".......W.C.", ".......W..."])
}

fn great_door() -> Siege {
    Siege::drawn([
        "...G..........",
        "...G..........",
        ".S.G.C........",
        "...G..........",
        "...##########.",
        "..............",
    ])
    .joined('G', 600.0)
}

fn archer() -> Profile {
    grunt().with_range(5.0)
}

#[test]
fn the_quicker_of_two_walls_beats_the_way_round() {
    let siege = Siege::drawn([
        "....B....",
        "....#....",
        "S...A...C",
        "....#....",
        "....#....",
        "....#....",
        "....#....",
        "....#....",
        ".........",
    ]);
    let siege = siege.health('A', 30.0).health('B', 68.2);
    assert_snapshot!(siege.plan_for(grunt().with_speed(1.89)));
}

#[test]
fn a_weak_wall_is_broken() {
    assert_snapshot!(one_wall(20.0).plan_for(grunt()));
}

#[test]
fn a_strong_wall_is_walked_round() {
    assert_snapshot!(one_wall(100.0).plan_for(grunt()));
}

#[test]
fn two_layers_are_broken_though_neither_opens_a_way() {
    assert_snapshot!(Siege::drawn(["S.WW.C"]).plan_for(grunt()));
}

#[test]
fn a_double_wall_is_shown_as_a_rival_to_the_way_round() {
    assert_snapshot!(Siege::drawn(["S.W.W.C", "..###..", "......."]).plan_for(grunt()));
}

#[test]
fn a_way_through_the_prize_itself_takes_no_rivals_place() {
    let siege = Siege::drawn([
        ".....W....",
        ".....#....",
        ".....W....",
        ".....#....",
        "S..T.C....",
        ".....#....",
        ".....W....",
        ".....#....",
        ".....W....",
    ]);
    let siege = siege.health('W', 300.0).pieces('T', f32::INFINITY, |it| it.with_tower(3.0, 10.0));
    let question = siege.question(grunt().with_caution(1.0));
    let answer = siege.planner.explain(&siege.grid, &question, &mut Default::default()).unwrap();
    let breaches = answer.rivals.iter().flat_map(|it| it.breaks());
    let tags: Vec<_> = breaches.map(|id| siege.planner.structure(id).unwrap().tag).collect();
    assert_eq!(tags, [u64::from('W'); 3]);
}

#[test]
fn two_thin_walls_beat_one_thick_wall() {
    let siege = Siege::drawn(["Sa.aC", ".###.", "..H.."]).health('a', 10.0).health('H', 600.0);
    assert_snapshot!(siege.plan_for(grunt()));
}

#[test]
fn each_ring_is_entered_at_its_weak_piece() {
    let siege = Siege::drawn(["..W.W.W..", "..a.W.W..", "S.W.W.a.C", "..W.W.W..", "..W.a.W.."]);
    assert_snapshot!(siege.health('a', 30.0).plan_for(grunt()));
}

#[test]
fn a_weak_wall_that_leads_nowhere_is_left() {
    let siege = Siege::drawn(["#.#......", "#a#......", ".S...#W#.", ".....#C#.", ".....###."]);
    assert_snapshot!(siege.health('a', 5.0).plan_for(grunt()));
}

#[test]
fn dry_ground_is_longer_but_quicker() {
    assert_snapshot!(Siege::drawn(["S.~~~~~.C", "..~~~~~..", "........."]).plan_for(grunt()));
}

#[test]
fn mud_makes_a_wall_worth_breaking() {
    let siege = Siege::drawn(["S.W.C", "..#..", "~~~~~"]).health('W', 60.0);
    assert_snapshot!(siege.plan_for(grunt()));
}

#[test]
fn a_building_is_broken_once() {
    let siege = Siege::drawn(["##KKK##", "S.KKK.C", "##KKK##"]).joined('K', 80.0);
    assert_snapshot!(siege.plan_for(grunt()));
}

#[test]
fn a_concave_building_is_counted_once() {
    let siege = Siege::drawn(["#KKK##", "#K#K##", "SK.K.C"]).joined('K', 10.0);
    assert_snapshot!(siege.plan_for(grunt()));
}

#[test]
fn melee_does_not_reach_between_two_walls() {
    assert_snapshot!(Siege::drawn(["....", ".SW.", ".WC#", "..##"]).plan_for(grunt()));
}

#[test]
fn walls_that_touch_at_corners_are_closed() {
    let siege = Siege::drawn(["...W...", "..W.W..", "SW.C.W.", "..W.W..", "...W..."]);
    assert_snapshot!(siege.plan_for(grunt()));
}

#[test]
fn rock_that_touches_at_corners_leaves_no_way() {
    assert_snapshot!(Siege::drawn(["S..#.", "..#..", ".#..C", "#...."]).plan_for(grunt()));
}

#[test]
fn a_body_two_wide_passes_the_gap_by_and_breaks_two_pieces() {
    let siege = Siege::drawn([
        "..S..#......",
        ".....#......",
        "..........C.",
        ".....#......",
        ".....#......",
        ".....a......",
        ".....a......",
        ".....#......",
    ]);
    assert_snapshot!(siege.health('a', 20.0).plan_for(grunt().with_radius(0.9)));
}

#[test]
fn a_body_three_wide_widens_a_gap() {
    let siege = Siege::drawn(["S...W.....", ".........C", "..........", "....H....."]);
    assert_snapshot!(siege.health('H', 300.0).plan_for(grunt().with_radius(1.4)));
}

#[test]
fn a_material_that_cannot_be_harmed_is_as_rock() {
    let siege =
        Siege::drawn(["S.I.C", ".###.", "..W.."]).pieces('I', 10.0, |it| it.with_material(IRON));
    assert_snapshot!(siege.plan_for(grunt().with_damage_to(IRON, 0.0)));
}

#[test]
fn a_bonus_against_a_material_picks_the_stronger_wall() {
    let siege =
        Siege::drawn(["S.W.C", ".###.", "..I.."]).pieces('I', 200.0, |it| it.with_material(IRON));
    assert_snapshot!(siege.plan_for(grunt().with_damage_to(IRON, 10.0)));
}

#[test]
fn a_door_is_open_to_its_own_faction() {
    let siege =
        Siege::drawn(["S.G.C"]).pieces('G', 200.0, |it| it.with_door_for(Faction::ATTACKERS));
    assert_snapshot!(siege.plan_for(grunt()));
}

#[test]
fn a_door_is_a_wall_to_the_others() {
    let siege =
        Siege::drawn(["S.G.C"]).pieces('G', 200.0, |it| it.with_door_for(Faction::DEFENDERS));
    assert_snapshot!(siege.plan_for(grunt()));
}

#[test]
fn an_archer_breaks_only_what_is_on_its_line() {
    assert_snapshot!(screened_core().plan_for(archer()));
}

#[test]
fn an_archer_walks_to_a_gap_rather_than_open_a_line() {
    let siege = Siege::drawn(["S...W..C", "....W...", "....W...", "........"]);
    assert_snapshot!(siege.plan_for(archer()));
}

#[test]
fn an_archer_is_shown_the_line_that_it_could_have_opened() {
    let siege = Siege::drawn(["S.W#C", "..W..", "..##.", "..##.", "....."]).health('W', 300.0);
    assert_snapshot!(siege.plan_for(archer()));
}

#[test]
fn a_mortar_fires_over_the_wall() {
    assert_snapshot!(screened_core().plan_for(archer().with_fire(Fire::Indirect)));
}

#[test]
fn a_flyer_crosses_walls_rock_and_mud() {
    assert_snapshot!(Siege::drawn(["S.W.#~W.C"]).plan_for(grunt().with_flying(true)));
}

#[test]
fn no_reluctance_goes_straight_through() {
    assert_snapshot!(one_wall(900.0).plan_for(grunt().with_reluctance(0.0)));
}

#[test]
fn high_reluctance_walks_round_a_weak_wall() {
    assert_snapshot!(one_wall(20.0).plan_for(grunt().with_reluctance(1000.0)));
}

#[test]
fn infinite_reluctance_walks_round_a_wall_of_paper() {
    assert_snapshot!(one_wall(0.001).plan_for(grunt().with_reluctance(f32::INFINITY)));
}

#[test]
fn infinite_reluctance_takes_the_weaker_wall_when_it_must() {
    let siege = Siege::drawn(["S.W.C", ".###.", "..a.."]).health('a', 10.0);
    assert_snapshot!(siege.plan_for(grunt().with_reluctance(f32::INFINITY)));
}

#[test]
fn huge_healths_do_not_wrap_round() {
    let siege = Siege::drawn(["S.HHHH.C", ".######.", "........"]).health('H', 1e30);
    assert_snapshot!(siege.plan_for(grunt()));
}

#[test]
fn the_weaker_of_two_huge_walls_wins() {
    let siege = Siege::drawn(["S.H.C", ".###.", "..h.."]).health('H', 1e30).health('h', 1e29);
    assert_snapshot!(siege.plan_for(grunt()));
}

#[test]
fn infinite_health_cannot_be_broken() {
    assert_snapshot!(Siege::drawn(["S.H.C"]).health('H', f32::INFINITY).plan_for(grunt()));
}

#[test]
fn the_core_soonest_reached_is_not_the_nearest() {
    assert_snapshot!(Siege::drawn(["CWS......D"]).plan_for(grunt()));
}

#[test]
fn a_chosen_core_is_kept_to() {
    let siege = Siege::drawn(["CWS......D"]);
    assert_snapshot!(siege.answer(siege.question(grunt()).with_goal(Goal::Core(siege.id('C')))));
}

#[test]
fn a_quarry_is_dug_out() {
    let mut siege = Siege::drawn(["C.S.W...", "....#...", "....H..."]).health('H', 200.0);
    let quarry = siege.planner.add_quarry([7.5, 0.5], 0.4, Faction::DEFENDERS).unwrap();
    assert_snapshot!(siege.answer(siege.question(grunt()).with_goal(Goal::Quarry(quarry))));
}

#[test]
fn raiders_go_for_a_tower_before_a_nearer_core() {
    let siege = Siege::drawn(["C.S..W..T"]).pieces('T', 50.0, |it| it.with_kind(TOWER));
    assert_snapshot!(siege.plan_for(grunt().with_raid_on(TOWER)));
}

#[test]
fn raiders_go_for_the_core_when_no_raid_is_in_reach() {
    let siege = Siege::drawn(["S.W.C#T", "..#..##", ".....##"]).health('W', 10.0);
    let siege = siege.pieces('T', 50.0, |it| it.with_kind(TOWER));
    assert_snapshot!(siege.plan_for(grunt().with_raid_on(TOWER)));
}

#[test]
fn caution_breaks_a_wall_to_keep_out_of_fire() {
    let siege = Siege::drawn(["###T###", "S.....C", ".#####.", ".#####.", "...W..."]);
    let siege = siege.health('W', 20.0).pieces('T', 500.0, |it| it.with_tower(1.0, 10.0));
    assert_snapshot!(siege.plan_for(grunt().with_caution(1.0)));
}

#[test]
fn one_unit_walks_round_a_great_door() {
    assert_snapshot!(great_door().plan_for(grunt()));
}

#[test]
fn twenty_break_it_as_far_as_they_fit() {
    let siege = great_door();
    assert_snapshot!(siege.answer(siege.question(grunt()).with_crew(20)));
}

#[test]
fn a_crew_counts_on_the_face_that_it_strikes() {
    let siege = Siege::drawn(["S..#", "HKH#", "HKH#", "HKH#", "HKH#", "#..C"]).joined('K', 400.0);
    let siege = siege.health('H', 9000.0);
    assert_snapshot!(siege.answer(siege.question(grunt()).with_crew(20)));
}

#[test]
fn archers_count_on_the_face_that_they_fire_at() {
    let siege = Siege::drawn(["#####....", "CKK..S...", "#KK#####.", "#KK#####.", "........."]);
    let siege = siege.joined('K', 400.0);
    assert_snapshot!(siege.answer(siege.question(grunt().with_range(2.5)).with_crew(50)));
}
