//! The keys for ground, links, doors and sight.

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
