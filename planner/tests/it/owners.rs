//! Whose structures are raided, broken and feared, and in what order.

use breachwork_planner::{Decision, Faction, Kind, Layers, Prize, Profile, Question, Scratch};

use crate::siege::{Siege, assert_near, grunt};

const TOWER: Kind = Kind::new(1).unwrap();
const HUT: Kind = Kind::new(2).unwrap();

fn eta(siege: &Siege, profile: Profile) -> f32 {
    let question = Question::new(profile, siege.cells('S')[0]);
    let answer = siege.planner.explain(&siege.grid, &question, &mut Scratch::default());
    answer.unwrap().plan.unwrap().eta
}

fn ranked() -> Profile {
    grunt().with_ranked_raid_on(TOWER, 0).with_ranked_raid_on(HUT, 1)
}

fn town(rows: [&str; 2]) -> Siege {
    Siege::drawn(rows)
        .pieces('T', 50.0, |it| it.with_kind(TOWER))
        .pieces('H', 50.0, |it| it.with_kind(HUT))
}

#[test]
fn ranked_raids_take_towers_then_huts_then_the_core_however_near_the_others_are() {
    let mut siege = town([".C..H....T", "S........."]);
    let (walker, units) = siege.lone(ranked(), siege.start());
    for (symbol, seconds) in [('T', 8.41), ('H', 3.41)] {
        let plan = siege.why(walker).plan.unwrap();
        assert_eq!(plan.prize, Prize::Structure(siege.id(symbol)));
        assert_near(plan.eta, seconds);
        siege.remove(siege.cells(symbol)[0]);
        siege.pass(1, &units);
    }
    assert_eq!(siege.why(walker).plan.unwrap().prize, Prize::Structure(siege.id('C')));
}

#[test]
fn a_rank_that_cannot_be_reached_is_passed_over() {
    let mut siege = town(["C.S...H#T", "########."]);
    let (walker, _) = siege.lone(ranked(), siege.start());
    assert_eq!(siege.why(walker).plan.unwrap().prize, Prize::Structure(siege.id('H')));
}

#[test]
fn only_an_enemy_s_structure_is_raided() {
    let mut siege = town(["TSC", "..."]);
    let (walker, units) = siege.lone(ranked(), siege.start());
    let owners = [(Some(Faction::ATTACKERS), 'C'), (Some(Faction::DEFENDERS), 'T'), (None, 'T')];
    for (owner, symbol) in owners {
        let tower = siege.id('T');
        siege.planner.set_owner(&mut siege.grid, tower, owner).unwrap();
        siege.pass(1, &units);
        assert_eq!(siege.decide(walker), Decision::Strike(Prize::Structure(siege.id(symbol))));
    }
}

#[test]
fn a_friend_s_wall_is_walked_round_until_the_peace_ends() {
    let friend = Faction::new(2).unwrap();
    let mut siege =
        Siege::drawn(["SW.C", ".##.", "...."]).pieces('W', 5.0, |it| it.with_owner(friend));
    let (walker, units) = siege.lone(grunt(), siege.start());
    for (is_hostile, seconds) in [(false, 6.0), (true, 2.5)] {
        siege.planner.set_hostile(Faction::ATTACKERS, friend, is_hostile);
        siege.pass(1, &units);
        assert_near(siege.cost(walker), seconds);
        assert_near(eta(&siege, grunt()), seconds);
    }
}

#[test]
fn only_a_hostile_tower_that_can_strike_it_is_kept_away_from() {
    let towers = [
        (Faction::DEFENDERS, Layers::Ground, 11.0),
        (Faction::DEFENDERS, Layers::Air, 5.0),
        (Faction::ATTACKERS, Layers::Ground, 5.0),
    ];
    for (owner, targets, seconds) in towers {
        let siege = Siege::drawn(["###T###", "S.....C", ".#####.", ".#####.", "......."]).pieces(
            'T',
            500.0,
            |it| it.with_tower(1.0, 10.0).with_tower_targets(targets).with_owner(owner),
        );
        assert_near(eta(&siege, grunt().with_caution(1.0)), seconds);
    }
}
