//! `explain` and `preview`.

use serde_json::json;

use crate::desk::{Desk, drawn};

/// 13 s through the wall, and 8 s by the open way.
fn desk() -> Desk {
    let rows = ["S.W.C", ".###.", ".....", "#####"];
    let profiles = "[profiles.grunt]\nspeed = 1\n[profiles.ram]\nspeed = 1\ndps = 100\n\
                    [legend]\nI = { health = inf }";
    let desk = Desk::new();
    desk.write("a.toml", drawn(&rows, profiles));
    desk
}

#[test]
fn the_plan_and_its_rival_are_drawn_and_added_up() {
    let expected = "\
@*x*C
:###:
:::::
#####
@ start   : the open way   * the plan   x its breaks

ram from [0, 0]
  plan     4.00 s = walk 1.00 + break 1.00 + walk 2.00
";
    let text = desk().text(&["explain", "a.toml", "--profile", "ram"], 0);
    assert!(text.starts_with(expected), "{text}");
    assert!(text.ends_with("rival 1  7.00 s by the open way\n  why      it is the quickest\n"));
}

#[test]
fn a_crew_breaks_what_one_walks_round() {
    let desk = desk();
    let (weaker, slimmer) = ("--set=legend.W.health=60", "--set=profiles.grunt.radius=0.25");
    let ask = |crew| desk.json(&["explain", "a.toml", weaker, slimmer, "--crew", crew]);
    let (one, many) = (ask("1"), ask("2"));
    assert_eq!(one["legs"], json!([{ "action": "walk", "cell": [4, 1], "seconds": 7.0 }]));
    assert_eq!(one["alternatives"][0]["eta"], 9.0);
    let leg = &many["legs"][1];
    assert_eq!(
        (&leg["kind"], &leg["crew"], &leg["seconds"]),
        (&json!("W"), &json!(2), &json!(3.0))
    );
}

#[test]
fn the_rule_says_why_a_quicker_way_lost() {
    let answer = desk().json(&["explain", "a.toml", "--set=profiles.grunt.reluctance=0"]);
    assert_eq!((&answer["eta"], &answer["rule"]), (&json!(13.0), &json!("reluctance")));
}

#[test]
fn a_question_may_start_anywhere_that_is_open() {
    let desk = desk();
    assert_eq!(desk.json(&["explain", "a.toml", "--from", "4,2"])["eta"], 1.0);
    for (flag, value, words) in [
        ("--from", "2,1", "is inside a `#`"),
        ("--from", "-1,0", "[-1, 0]"),
        ("--profile", "rum", "did you mean `ram`"),
        ("--crew", "0", "--crew"),
    ] {
        let message = desk.refusal(&["explain", "a.toml", flag, value]);
        assert!(message.contains(words) && message.contains(flag), "{message}");
    }
}

#[test]
fn a_preview_tells_when_the_last_open_way_closes() {
    let desk = desk();
    let change = desk.json(&["preview", "a.toml", "--kind", "W", "--at", "2,2"]);
    let figures = ["eta_before", "eta_after", "open_before", "open_after"].map(|key| &change[key]);
    assert_eq!(json!(figures), json!([7.0, 13.0, true, false]));
    let text = desk.text(&["preview", "a.toml", "--at", "2,2"], 0);
    assert!(text.ends_with("6.00 s slower; the last open way closes\n"), "{text}");
}

#[test]
fn a_preview_that_shuts_them_out_has_no_eta() {
    let args = ["preview", "a.toml", "--kind=I", "--at=2,2", "--set=legend.W.health=inf"];
    assert_eq!(desk().json(&args)["eta_after"], json!(null));
}

#[test]
fn only_a_structure_on_an_open_cell_is_previewed() {
    let desk = desk();
    assert!(desk.refusal(&["preview", "a.toml", "--at=2,0"]).contains("taken by a `W`"));
    assert!(
        desk.refusal(&["preview", "a.toml", "--at=2,2", "--kind=#"]).contains("not a structure")
    );
}

#[test]
fn a_plan_of_many_breaks_is_summed_up() {
    let desk = Desk::new();
    desk.write("a.toml", drawn(&["SWWWWWWWWC"], "[profiles.grunt]\nspeed = 1"));
    let text = desk.text(&["explain", "a.toml"], 0);
    assert!(text.contains("88.00 s = walks 8.00 + 8 breaks 80.00\n"), "{text}");
    assert!(text.contains("and 3 more\n"), "{text}");
}
