//! The keys for orders, sleepers and targets.

use sim_cli::siege::Siege;

use crate::desk::{Desk, drawn, load, refused};

const YARD: [&str; 3] = ["S...................", "....................", "...................C"];

fn order(time: f32, keys: &str) -> String {
    format!("[[events]]\ntime = {time}\norder = {{ {keys} }}\n")
}

#[track_caller]
fn holds(rows: &[&str], rest: &str) {
    let desk = Desk::new();
    desk.write("a.toml", drawn(rows, rest));
    desk.text(&["run", "a.toml", "--set", "time_limit=25", "--set", "tick_rate=20"], 0);
}

#[test]
fn mistakes_in_orders_are_named() {
    let with = |rest: &str| load(&drawn(&YARD, &format!("name = 'left'\n{rest}")), &[]);
    let mistakes = [
        ("group = 'lefd', kind = 'hold'", ["events.0.order.group", "did you mean `left`"]),
        ("group = 'left', kind = 'mvoe'", ["events.0.order.kind", "did you mean `move`"]),
        ("group = 'left', kind = 'move'", ["events.0.order.kind", "needs `to`"]),
        ("group = 'left', kind = 'move', to = [40, 0]", ["events.0.order.to", "off the map"]),
        (
            "group = 'left', kind = 'hold', formation = 'line'",
            ["order.formation", "goes to a cell"],
        ),
        ("group = 'left', kind = 'follow', whom = 'king'", ["order.whom", "unknown group"]),
        (
            "group = 'left', kind = 'move', to = [1, 1], facing = [0, 0]",
            ["order.facing", "direction"],
        ),
    ];
    for (keys, words) in mistakes {
        refused(with(&order(1.0, keys)), &words);
    }
    refused(with("wander = 2"), &["waves.0.wander", "waits"]);
    refused(with("[profiles.grunt]\nprefers = ['grunts']"), &["prefers.0", "did you mean `grunt`"]);
    refused(with("[profiles.grunt]\nrange = 2\nmin_range = 2"), &["min_range", "half a cell"]);
    refused(
        with("[profiles.grunt]\nraids = ['W']\nranked_raids = [['W']]"),
        &["ranked_raids", "not both"],
    );
    refused(
        with("[legend]\nH = { health = 9, targets = ['air'] }"),
        &["legend.H", "only a tower can have `targets`"],
    );
    refused(
        with("[legend]\nH = { health = 9, owner = 'defender' }"),
        &["legend.H.owner", "`defenders`"],
    );
}

#[test]
fn those_who_wait_for_room_are_given_the_orders_of_their_wave() {
    let rows = ["###########.......", "S.................", "###########......C"];
    let told = order(0.0, "group = 'all', kind = 'move', to = [14, 1]");
    let expect = "[expect]\nattackers_alive = { min = 12 }\narrived = { max = 0 }\ngathered = [{ group = 'all', at = [14, 1], within = 3, time = 25 }]";
    holds(&rows, &format!("name = 'all'\ncount = 12\ngoal = 'none'\n{told}{expect}"));
}

#[test]
fn a_wave_and_guards_go_back_to_their_work_when_they_are_released() {
    let rest = [
        "name = 'wave'\n[profiles.grunt]\nsight = 0\n[core]\nhealth = inf\n[[guards]]\nname = 'watch'\nat = [10, 0]\n".to_owned(),
        order(0.0, "group = 'wave', kind = 'hold'"),
        order(0.0, "group = 'watch', kind = 'follow', whom = 'wave'"),
        order(8.0, "group = 'wave', kind = 'release'"),
        order(8.0, "group = 'watch', kind = 'release'"),
        "[expect]\nfirst_arrival = { min = 13, max = 17 }\ngathered = [{ group = 'watch', at = [0, 0], within = 2.5, time = 7 }, { group = 'watch', at = [10, 0], within = 1, time = 20 }]".to_owned(),
    ];
    holds(&YARD, &rest.concat());
}

#[test]
fn a_tower_shoots_by_its_targets_and_its_owner() {
    let rows = ["S...T....", "........C"];
    let tower = |keys: &str, expect: &str| {
        let legend = format!("[legend]\nT = {{ health = inf, range = 9, dps = 500, {keys} }}\n");
        format!("[[guards]]\nat = [6, 0]\n[profiles.grunt]\nsight = 0\n{legend}[expect]\n{expect}")
    };
    holds(
        &rows,
        &tower("targets = ['ground']", "outcome = 'no_attackers'\nguards_alive = { min = 1 }"),
    );
    holds(&rows, &tower("targets = ['air']", "outcome = 'core_fell'"));
    holds(
        &rows,
        &tower("owner = 'attackers'", "outcome = 'core_fell'\nguards_alive = { max = 0 }"),
    );
}

#[test]
fn aid_keeps_a_friend_alive_under_fire() {
    let rest = |aid: u32, alive: u32| {
        format!(
            "goal = 'none'\nat = [3, 0]\n[[waves]]\nprofile = 'medic'\ngoal = 'none'\n[profiles.medic]\naid = {aid}\nrange = 3\n\
             [legend]\nT = {{ health = inf, range = 2, dps = 10 }}\n[expect]\nattackers_alive = {{ min = {alive}, max = {alive} }}"
        )
    };
    holds(&["S....T..C"], &rest(12, 2));
    holds(&["S....T..C"], &rest(0, 1));
}

#[test]
fn a_siege_with_orders_resumes_to_the_same_end() {
    let told = [
        order(0.5, "group = 'a', kind = 'patrol', to = [15, 1], formation = 'column'"),
        "[[events]]\ntime = 4\nnoise = { at = [3, 2], radius = inf }\n".to_owned(),
    ];
    let text = drawn(
        &YARD,
        &format!(
            "name = 'a'\ncount = 4\ngoal = 'none'\n[[waves]]\ngoal = 'none'\nwander = 2\n{}",
            told.concat()
        ),
    );
    let scenario = load(&text, &["time_limit=9"]).unwrap();
    let mut siege = Siege::new(&scenario).unwrap();
    (0..200).for_each(|_| siege.tick().unwrap());
    let loaded = breachwork_agents::Horde::load(&siege.save().unwrap()).unwrap();
    assert!(loaded.is_exact);
    let mut resumed = Siege::resume(&scenario, loaded).unwrap();
    assert_eq!(resumed.finish().unwrap().hash, siege.finish().unwrap().hash);
}
