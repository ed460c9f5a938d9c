//! The keys for ground, links, doors and sight.

use serde_json::json;
use sim_cli::defenders::sealing_cells;

use crate::desk::{Desk, drawn, load, refused};

#[test]
fn a_gathering_is_judged_at_its_time_and_its_group_is_in_the_trace() {
    let desk = Desk::new();
    let gathered = |time| {
        format!(
            "name = 'van'\n[expect]\ngathered = [{{ group = 'van', at = [3, 0], within = 0.3, time = {time} }}]"
        )
    };
    desk.write("a.toml", drawn(&["S.......C"], &gathered(1)));
    desk.text(&["run", "a.toml", "--trace", "a.jsonl"], 0);
    assert!(
        desk.read("a.jsonl")
            .contains(r#""id":0,"profile":"grunt","side":"attackers","group":"van""#)
    );
    desk.write("b.toml", drawn(&["S.......C"], &gathered(500)));
    assert!(desk.text(&["run", "b.toml"], 1).contains("`van` is within 3."));
}

#[test]
fn mistakes_in_doors_fences_and_gatherings_are_named() {
    let with = |rest: &str| load(&drawn(&["S.W.C"], rest), &[]);
    refused(
        with("[[events]]\ntime = 1\ndoor = { at = [4, 0], open = true }"),
        &["events.0.door.at", "core"],
    );
    refused(with("[[events]]\ntime = 1\ndoor = { at = [9, 0], open = true }"), &["off the map"]);
    refused(with("[legend]\nf = { low = true }"), &["legend.f", "only a structure can have `low`"]);
    let stranger = "name = 'left'\n[expect]\ngathered = [{ group = 'lefd', at = [0, 0], within = 1, time = 1 }]";
    refused(with(stranger), &["expect.gathered.0.group", "did you mean `left`"]);
}

const RIVER: &str = "[legend]\nw = { ground = 'water', terrain = inf }\n";

fn over_the_river(rest: &str) -> String {
    drawn(&["S.w.C", "..w.#"], &format!("{rest}\n{RIVER}"))
}

fn link(keys: &str) -> String {
    format!("[[links]]\nfrom = [1, 0]\nto = [3, 0]\nseconds = 2\n{keys}")
}

#[test]
fn bad_links_and_grounds_are_named() {
    let with = |rest: &str, set: &str| load(&over_the_river(rest), &[set]);
    refused(with(&link(""), "links.0.to=[4, 1]"), &["links.0.to", "[4, 1] is inside rock"]);
    refused(with(&link(""), "links.0.from=[1, -1]"), &["links.0.from", "off the map"]);
    refused(with(&link(""), "links.0.to=[1, 0]"), &["two different ends"]);
    refused(with(&link(""), "links.0.seconds=-1"), &["links.0.seconds", "-1"]);
    refused(with(&link(""), "links.0.width=0"), &["links.0.width"]);
    refused(with("[[links]]\nfrom = [0, 0]\nto = [1, 1]", "seed=0"), &["seconds"]);
    refused(
        with(&link("kind = 'ladder'"), "profiles.grunt.links=['ladders']"),
        &["did you mean `ladder`"],
    );
    refused(with("", "profiles.grunt.ground.watr=1"), &["did you mean `water`"]);
    refused(with("", "profiles.grunt.ground.water=0"), &["profiles.grunt.ground.water"]);
    refused(
        with("", "waves.0.at=[2, 0]"),
        &["waves.0.at", "is water, which `grunt` cannot stand on"],
    );
}

#[test]
fn check_knows_who_gets_over_the_river() {
    let desk = Desk::new();
    let warnings = |rest: &str| {
        desk.write("a.toml", over_the_river(rest)).json(&["check", "a.toml"])["warnings"]
            .to_string()
    };
    for fine in [
        &link(""),
        &link("one_way = true"),
        "[profiles.grunt]\nground = { water = 2 }",
        "[profiles.grunt]\nrange = 3",
    ] {
        assert_eq!(warnings(fine), "[]", "{fine}");
    }
    let backwards = "[[links]]\nfrom = [3, 0]\nto = [1, 0]\nseconds = 2\none_way = true";
    assert!(
        warnings("").contains("has no way in") && warnings(backwards).contains("has no way in")
    );
    assert!(
        warnings(&link("[profiles.grunt]\nlinks = []"))
            .contains("links.0: no unit takes a `link` of width 1")
    );
    desk.write("a.toml", over_the_river(&link("kind = 'rope'\ninterval = 3")));
    let text = desk.text(&["check", "a.toml"], 0);
    assert!(
        text.contains("S0w0C")
            && text.contains("rope between [1, 0] and [3, 0], 2.00 s, one unit every 3.00 s"),
        "{text}"
    );
    assert!(text.contains("w  water, terrain inf"), "{text}");
}

#[test]
fn a_link_is_in_explanations_previews_traces_and_playtests() {
    let desk = Desk::new();
    desk.write("a.toml", over_the_river(&link("")));
    let leg = &desk.json(&["explain", "a.toml"])["legs"][1];
    assert_eq!(leg, &json!({ "action": "link", "cell": [3, 0], "seconds": 2.0, "link": 0 }));
    let preview = desk.json(&["preview", "a.toml", "--kind", "W", "--at", "3,0"]);
    assert_eq!((&preview["open_before"], &preview["eta_after"]), (&json!(true), &json!(null)));
    desk.text(
        &["run", "a.toml", "--trace", "a.jsonl", "--replay", "a.html", "--picture", "a.gif"],
        0,
    );
    assert!(desk.read("a.jsonl").contains(r#""link":0"#));
    let report = desk.json(&["playtest", "a.toml", "--mission", "go to 3,1; go to 0,1; attack"]);
    assert_eq!(report["findings"], json!([]));
}

#[test]
fn a_seal_closes_the_ways_over_links() {
    let seal = |links: &[&str]| {
        let links: String =
            links.iter().map(|it| format!("[[links]]\nseconds = 1\n{it}\n")).collect();
        let scenario = load(&drawn(&["S..#....", "...#..C.", "...#...."], &links), &[]).unwrap();
        sealing_cells(&scenario).unwrap().len()
    };
    let (top, bottom) = ("from = [2, 0]\nto = [4, 0]", "from = [4, 2]\nto = [2, 2]");
    assert_eq!([seal(&[]), seal(&[top]), seal(&[top, bottom])], [0, 1, 2]);
    assert_eq!(seal(&[top, &format!("{bottom}\none_way = true")]), 1);
}

const DRAWN: &str = "[map.symbols]\nKeep = 'C'\nStart = 'S'\nRiver = 'w'\n[map.links.Ladder]\nseconds = 2\nkind = 'ladder'\n";

fn links_in(desk: &Desk, file: &str) -> Vec<(String, f32, bool)> {
    let level = desk.level(file, &format!("{DRAWN}{RIVER}")).unwrap().level;
    assert_eq!(level.rows(), ["S.w.C", "..w.."]);
    level
        .links
        .iter()
        .map(|it| (format!("{} {} {}", level.kind_of(it), it.from, it.to), it.seconds, it.one_way))
        .collect()
}

#[test]
fn tiled_gives_a_link_as_a_line_or_as_an_object_that_refers_to_another() {
    let map = |seconds: &str, other: u32| {
        format!(
            r#"<map version="1.10" orientation="orthogonal" width="5" height="2" tilewidth="8" tileheight="8"><objectgroup name="Things">
            <object id="1" name="Start" x="0" y="0" width="8" height="8"/><object id="2" name="Keep" x="32" y="0" width="8" height="8"/>
            <object id="3" name="River" x="16" y="0" width="8" height="16"/>
            <object id="4" type="ladder" x="12" y="4"><polyline points="0,0 8,2 16,0"/></object>
            <object id="5" type="Ladder" x="12" y="12"><point/><properties><property name="to" type="object" value="{other}"/>
            <property name="seconds" value="{seconds}"/><property name="one_way" type="bool" value="true"/></properties></object>
            <object id="6" type="Ladder" x="24" y="8" width="8" height="8"/></objectgroup></map>"#
        )
    };
    let desk = Desk::new();
    let expected = [
        ("ladder [1, 0] [3, 0]".to_owned(), 2.0, false),
        ("ladder [1, 1] [3, 1]".to_owned(), 0.5, true),
    ];
    assert_eq!(links_in(desk.write("a.tmx", map("0.5", 6)), "a.tmx"), expected);
    let with = |map: String, keys: &str| {
        desk.write("a.tmx", map).level("a.tmx", &format!("{keys}{RIVER}"))
    };
    refused(
        with(map("-3", 6), DRAWN),
        &["map.links.Ladder", "object 5 in `Things`", "seconds must be", "`-3`"],
    );
    refused(with(map("1", 9), DRAWN), &["object 5", "refers to object 9"]);
    refused(with(map("1", 6), &DRAWN.replace("Ladder", "Stair")), &["nothing called `Stair`"]);
    refused(with(map("1", 6), &DRAWN.replace("seconds = 2", "")), &["object 4", "no `seconds`"]);
}

#[test]
fn ldtk_gives_a_link_as_an_entity_that_refers_to_another_or_to_a_point() {
    let entity = |name: &str, iid: &str, [x, y]: [i32; 2], height: i32, to: serde_json::Value| {
        let fields = json!([{ "__identifier": "target", "__value": to }]);
        json!({ "__identifier": name, "iid": iid, "px": [8 * x, 8 * y], "width": 8, "height": 8 * height, "fieldInstances": fields })
    };
    let project = |far: &str| {
        let entities = [
            entity("Start", "s", [0, 0], 1, json!(null)),
            entity("Keep", "c", [4, 0], 1, json!(null)),
            entity("River", "w", [2, 0], 2, json!(null)),
            entity("Ladder", "a", [1, 0], 1, json!({ "entityIid": far })),
            entity("Ladder", "b", [3, 0], 1, json!({ "entityIid": "a" })),
            entity("Ladder", "d", [1, 1], 1, json!([{ "cx": 3, "cy": 1 }])),
        ];
        let layer = json!({ "__identifier": "Things", "__cWid": 5, "__cHei": 2, "__gridSize": 8, "__type": "Entities", "entityInstances": entities });
        json!({ "defs": { "layers": [] }, "levels": [{ "identifier": "One", "pxWid": 40, "pxHei": 16, "layerInstances": [layer] }] })
    };
    let desk = Desk::new();
    let expected =
        ["ladder [1, 0] [3, 0]", "ladder [1, 1] [3, 1]"].map(|it| (it.to_owned(), 2.0, false));
    assert_eq!(links_in(desk.write("a.ldtk", project("b").to_string()), "a.ldtk"), expected);
    let elsewhere =
        desk.write("a.ldtk", project("z").to_string()).level("a.ldtk", &format!("{DRAWN}{RIVER}"));
    refused(elsewhere, &["the `Ladder` at pixel (8, 0)", "not in this level"]);
}
