//! The bots that play players' tricks. Each is shown to profit against a horde that learns nothing.

use breachwork_agents::Cell;
use sim_cli::defenders::{Defender, Ending, HoldOut, Limits, Match, Player};

use crate::defenders::TWO_DOORS;
use crate::desk::{Desk, drawn, load};

const NAIVE: [&str; 3] = ["tuning.teamwork=false", "tick_rate=10", "time_limit=300"];

/// The bot's game, and its time over the stocked sealer's.
fn profit(bot: Defender, text: &str, set: &[&str], limits: Limits) -> (HoldOut, f64) {
    let scenario = load(text, &[&NAIVE, set].concat()).unwrap();
    let [own, sealed] = [bot, Defender::StockedSealer]
        .map(|it| it.play(Match::new(&scenario, &limits), None).unwrap());
    println!("{bot} {own}, and the stocked sealer {sealed}");
    assert_eq!(sealed.ending, Ending::Reached);
    (own, own.seconds / sealed.seconds)
}

#[test]
fn the_stocked_sealer_puts_every_piece_in_the_way() {
    let scenario = load(&drawn(&["S.......C"], ""), &NAIVE).unwrap();
    let held = |pieces| {
        let limits = Limits { pieces, ..Limits::default() };
        Defender::StockedSealer.play(Match::new(&scenario, &limits), None).unwrap().seconds
    };
    assert!((held(3) - held(0) - 30.0).abs() < 1.0, "{} and {}", held(3), held(0));
}

#[test]
fn the_rebuilder_makes_a_unit_break_more_than_the_same_pieces_do_when_built_beforehand() {
    let (own, ratio) = profit(Defender::Rebuilder, TWO_DOORS, &[], Limits::default());
    assert!(ratio > 1.3 && own.moves <= Limits::default().pieces);
}

#[test]
fn the_menders_bait_holds_a_crew_that_would_outpace_its_repair_anywhere_else() {
    let limits = Limits { repair_per_second: 15.0, ..Limits::default() };
    let set = ["waves.0.count=4", "legend.W.health=150", "time_limit=100"];
    let (own, ratio) = profit(Defender::Mender, TWO_DOORS, &set, limits);
    assert!(own.ending == Ending::Held && ratio > 2.5);
    let scenario = load(TWO_DOORS, &[&NAIVE[..], &set].concat()).unwrap();
    let plain = Defender::Repairer.play(Match::new(&scenario, &limits), None).unwrap();
    assert_eq!(plain.ending, Ending::Reached);
}

#[test]
fn the_plugger_keeps_a_unit_pacing_unless_it_is_too_slow() {
    let (own, ratio) = profit(Defender::Plugger, TWO_DOORS, &[], Limits::default());
    assert!(own.ending == Ending::Held && ratio > 2.5);
    let slow = Limits { reaction: 30.0, ..Limits::default() };
    assert!(profit(Defender::Plugger, TWO_DOORS, &[], slow).1 < 2.5);
}

#[test]
fn the_baiter_leads_a_unit_away() {
    assert!(profit(Defender::Baiter, TWO_DOORS, &["tick_rate=20"], Limits::default()).1 > 2.5);
    let blind = ["profiles.grunt.sight=0"];
    assert!(profit(Defender::Baiter, TWO_DOORS, &blind, Limits::default()).1 < 1.1);
}

#[test]
fn the_waller_shuts_each_lane_as_the_unit_takes_it() {
    let (lane, rock) = ([".............................."; 4], "....######################....");
    let middle = [rock, rock, ".S..######################..C.", rock, rock];
    let text = drawn(&[&lane[..], &middle, &lane].concat(), "[legend]\nW.health = 300");
    let limits = Limits { pieces: 4, ..Limits::default() };
    assert!(profit(Defender::Waller, &text, &["profiles.grunt.speed=2"], limits).1 > 1.4);
}

#[test]
fn blocks_are_counted_and_never_close_the_last_way() {
    let scenario = load(&drawn(&["S.......C", "........."], "time = 100"), &[]).unwrap();
    let limits = Limits { moves_per_second: 60.0, ..Limits::default() };
    let mut player = Player::new(&scenario, &limits, &[]).unwrap();
    let mut plug = |from: Option<[i32; 2]>, to: [i32; 2]| {
        player.tick().unwrap();
        player.plug(from.map(Cell::from), to.into()).unwrap()
    };
    assert!(plug(None, [2, 0]));
    assert!(!plug(None, [2, 1]), "it would leave no way");
    assert!(plug(None, [4, 0]));
    assert!(!plug(None, [6, 0]), "there are two blocks");
    assert!(plug(Some([2, 0]), [6, 0]));
    assert!(!plug(Some([8, 0]), [2, 0]), "a core is no block");
}

#[test]
fn a_way_through_a_hidden_cell_is_not_a_way_to_leave_open() {
    let text = drawn(&["S.X.C", "....."], "time = 100\n[legend]\nX.hidden = true");
    let (scenario, limits) = (load(&text, &[]).unwrap(), Limits::default());
    assert!(!Player::new(&scenario, &limits, &[]).unwrap().plug(None, [2, 1].into()).unwrap());
}

#[test]
fn a_trick_that_pays_is_a_finding_unless_the_game_has_no_such_thing() {
    let desk = Desk::new();
    desk.write("a.toml", TWO_DOORS);
    let report = |more: &[&str]| {
        let set = NAIVE.map(|it| format!("--set={it}"));
        let args = ["playtest", "a.toml", "--only=defenders", &set[0], &set[1], &set[2]];
        desk.text(&[&args, more].concat(), 1)
    };
    let all = report(&["--reaction=0.5", "--repair-per-second=15"]);
    assert!(all.contains("mender: mending what") && all.contains("--reaction 0.5"), "{all}");
    let none = report(&["--scouts=0", "--blocks=0", "--repair-per-second=0"]);
    for lack in ["scouts", "unbreakable blocks", "repair"] {
        assert!(none.contains(&format!("  it has no {lack}")), "{none}");
    }
    assert!(none.contains("1 finding") && none.contains("seen 1 time: juggler"), "{none}");
}

#[test]
fn a_gun_that_a_turret_keeps_off_has_no_rival_that_breaks_its_own_prize() {
    let desk = Desk::new();
    desk.write("a.toml", include_str!("../cases/tricks/siege-gun-outranges-a-turret.toml"));
    let said = desk.text(&["explain", "a.toml", "--time=7.2"], 0);
    assert!(said.contains("by the open way") && !said.contains("C at"), "{said}");
}
