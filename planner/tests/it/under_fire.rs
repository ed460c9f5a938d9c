//! A cautious unit minds where it stands, as well as where it walks.

use breachwork_planner::{Fire, Profile, Rule, Scratch};

use crate::siege::{Siege, grunt};
use crate::skirmish::Skirmish;

#[test]
fn a_gun_walks_on_to_a_firing_spot_that_no_tower_covers() {
    let mut rows = vec![".".repeat(24); 17];
    rows[8] = "S................T..C...".to_owned();
    let mut siege = Siege::drawn(rows).pieces('T', f32::INFINITY, |it| it.with_tower(4.5, 8.0));
    let core = siege.id('C');
    siege.planner.set_health(&mut siege.grid, core, 400.0).unwrap();
    let gun = grunt().with_range(7.0).with_fire(Fire::Indirect);
    let gap_to_tower = |profile: Profile| {
        let mut game = Skirmish::new(siege.clone(), profile, 1);
        game.play(40.0, |_| {}).unwrap();
        let [x, y] = game.units[0].point;
        let [dx, dy] = [x - 17.5, y - 8.5].map(|it| (it.abs() - 0.5).max(0.0));
        (dx * dx + dy * dy).sqrt() - gun.radius
    };
    assert!(gap_to_tower(gun) < 4.5);
    assert!(gap_to_tower(gun.with_caution(0.05)) > 4.5);
}

#[test]
fn a_long_break_is_made_out_of_a_towers_range() {
    let rows =
        ["...T...", "S..a..C", "...#...", "...#...", "...#...", "...#...", "...#...", "...b..."];
    let siege = Siege::drawn(rows).health('a', 300.0).health('b', 300.0);
    let siege = siege.pieces('T', f32::INFINITY, |it| it.with_tower(1.5, 10.0));
    // Walking through the fire costs about 5 s, standing in it 30 s, and going by `b` 10 s.
    let question = siege.question(grunt().with_caution(0.1));
    let why = siege.planner.explain(&siege.grid, &question, &mut Scratch::default()).unwrap();
    assert_eq!((why.plan.unwrap().breaks().next(), why.rule), (Some(siege.id('b')), Rule::Caution));
}
