use breachwork_agents::Cell;
use sim_cli::defenders::{
    Defence, Defender, Ending, Exploit, HoldOut, Limits, Player, defend, sealing_cells,
};

use crate::desk::{drawn, load};

pub(crate) const TWO_DOORS: &str = include_str!("../../scenarios/two-doors.toml");

fn defence(text: &str, set: &[&str], limits: &Limits) -> Defence {
    let defence = defend(&load(text, set).unwrap(), limits, None);
    defence.games.iter().for_each(|game| println!("{}: {game}", game.defender));
    defence
}

fn hold_out(defence: &Defence, defender: Defender) -> HoldOut {
    defence.games.iter().find(|it| it.defender == defender).unwrap().hold_out.unwrap()
}

/// The exploit by moving pieces, if there is one.
fn juggled(defence: &Defence) -> Option<Exploit> {
    defence.exploits.iter().copied().find(|it| !Defender::TRICKS.contains(&it.defender))
}

fn seal(rows: &[&str]) -> Vec<[i32; 2]> {
    let scenario = load(&drawn(rows, ""), &[]).unwrap();
    sealing_cells(&scenario).unwrap().into_iter().map(Into::into).collect()
}

#[test]
fn a_unit_without_a_grudge_is_juggled_for_ever() {
    let defence = defence(TWO_DOORS, &["tuning.teamwork=false"], &Limits::default());
    assert_eq!(hold_out(&defence, Defender::Juggler).ending, Ending::Held);
    let exploit = defence.exploits[0];
    assert_eq!((exploit.defender, exploit.cell[1]), (Defender::Juggler, 3));
}

#[test]
fn a_unit_with_a_grudge_gets_past_the_juggler() {
    let defence = defence(TWO_DOORS, &[], &Limits::default());
    assert_eq!(hold_out(&defence, Defender::Juggler).ending, Ending::Reached);
}

#[test]
fn the_grudge_beats_the_juggler() {
    for set in [&[][..], &["seed=1", "tick_rate=20"], &["seed=2", "tick_rate=20"]] {
        assert_eq!(juggled(&defence(TWO_DOORS, set, &Limits::default())), None);
    }
}

#[test]
fn the_grudge_outgrows_a_wall_that_outlasts_its_memory() {
    let strong = ["legend.W.health=2000", "time_limit=520", "tick_rate=10"];
    assert_eq!(juggled(&defence(TWO_DOORS, &strong, &Limits::default())), None);
}

#[test]
fn a_slow_hand_cannot_juggle() {
    let limits = Limits { moves_per_second: 0.01, ..Limits::default() };
    let defence = defence(TWO_DOORS, &["tuning.teamwork=false"], &limits);
    assert_eq!((hold_out(&defence, Defender::Juggler).moves, juggled(&defence)), (1, None));
}

#[test]
fn repairs_at_half_the_damage_double_the_break() {
    let defence = defence(&drawn(&["SWC"], ""), &[], &Limits::default());
    let [sealed, mended] = [Defender::Sealer, Defender::Repairer].map(|it| hold_out(&defence, it));
    assert!((mended.seconds - sealed.seconds - 10.0).abs() < 0.2);
}

#[test]
fn the_mazer_lengthens_the_way_with_no_more_than_its_pieces() {
    let field = drawn(&["..............", "S............C", ".............."], "");
    let with = |pieces| {
        let limits = Limits { pieces, moves_per_second: 10.0, ..Limits::default() };
        hold_out(&defence(&field, &[], &limits), Defender::Mazer)
    };
    let (few, many) = (with(1), with(6));
    assert_eq!((few.moves, many.moves), (1, 6));
    assert!(many.seconds > few.seconds + 0.5);
}

#[test]
fn a_defender_that_cannot_play_says_why_and_the_rest_do() {
    let defence = defence(&drawn(&["S.....C"], ""), &[], &Limits::default());
    assert_eq!(defence.games[1].failure.as_deref(), Some("the level has no wall piece to move"));
    assert!(hold_out(&defence, Defender::Sealer).seconds > 10.0);
}

#[test]
fn a_game_is_cut_short_when_its_effort_is_spent() {
    let defence = defence(TWO_DOORS, &[], &Limits { effort: 0.001, ..Limits::default() });
    assert!(defence.games.iter().all(|it| it.hold_out.unwrap().ending == Ending::CutShort));
    assert_eq!(defence.exploits, []);
}

#[test]
fn sealing_takes_the_fewest_pieces() {
    assert_eq!(seal(&["..#..", "S....", "..#..", "..#.C"]).len(), 1);
    assert_eq!(seal(&[".....", ".S...", ".....", "...C.", "....."]).len(), 4);
    assert_eq!(seal(&["S.W.C"]), [[0; 2]; 0]);
    assert_eq!(seal(&["S.C.S"]), [[1, 0], [3, 0]]);
    assert!(sealing_cells(&load(&drawn(&["SC"], ""), &[]).unwrap()).is_err());
}

#[test]
fn a_moved_piece_keeps_its_damage_and_lands_on_no_unit() {
    let (scenario, limits) = (load(&drawn(&["S.WW...C"], ""), &[]).unwrap(), Limits::default());
    let mut player = Player::new(&scenario, &limits, &[]).unwrap();
    (0..300).for_each(|_| player.tick().unwrap());
    let health = |player: &Player, x| {
        let horde = player.siege().horde();
        horde.planner().structure_at(horde.grid(), [x, 0]).map(|it| it.health)
    };
    let (before, cell) = (health(&player, 2), |x| Cell::new(x, 0));
    assert!(before < Some(60.0));
    assert!(!player.shift(cell(3), cell(1)).unwrap(), "a unit stands there");
    assert!(!player.shift(cell(7), cell(5)).unwrap(), "a core is no piece");
    assert!(player.shift(cell(2), cell(5)).unwrap());
    assert_eq!((health(&player, 2), health(&player, 5)), (None, before));
    assert!(!player.shift(cell(3), cell(6)).unwrap(), "it is too soon");
}
