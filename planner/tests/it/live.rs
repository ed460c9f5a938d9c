//! One unit's decisions, while the base changes round it.

use breachwork_planner::{
    Decision, Faction, Goal, Kind, Prize, Profile, Rule, Sighting, Structure, Walker,
};

use crate::siege::{Siege, assert_near, grunt};

const TOWER: Kind = Kind::new(1).unwrap();

/// Plays a unit by `decide` and `course` alone, and returns when it first strikes its prize.
fn march(mut siege: Siege, profile: Profile) -> f32 {
    const TICK: f32 = 0.05;
    let attacker = breachwork_planner::Attacker::new(&siege.grid, profile).unwrap();
    let (class, mut point) = (siege.class(profile), attacker.mover().centre(siege.cells('S')[0]));
    for tick in 0..2000 {
        let Siege { grid, planner, .. } = &mut siege;
        planner.observe(grid, TICK, [Sighting::new(class, point)]).unwrap();
        planner.advance(grid, TICK, 1000).unwrap();
        let walker = Walker::new(class, point);
        let in_reach = |id| attacker.aim(grid, point, id, 0.0).is_some();
        match planner.decide(grid, &walker) {
            Decision::Strike(Prize::Structure(id)) if in_reach(id) => return tick as f32 * TICK,
            Decision::Break(id) if in_reach(id) => {
                let health = planner.structure(id).unwrap().health - profile.dps * TICK;
                planner.set_health(grid, id, health).unwrap();
            }
            _ => {
                let heading = planner.course(grid, &walker).unwrap().heading;
                point = [0, 1].map(|axis| point[axis] + heading[axis] * profile.speed * TICK);
                assert!(
                    profile.flying
                        || grid.is_open(
                            breachwork_nav::Cell::containing(point),
                            Faction::ATTACKERS.doors()
                        )
                );
            }
        }
    }
    panic!("stuck at {point:?}");
}

#[test]
fn a_unit_that_follows_its_decisions_arrives_by_its_eta() {
    let rows =
        ["S..W..W....W..", "...a..W....W..", "...a..W....W.C", "...W..a....a..", "...W..a....a.."];
    let siege = Siege::drawn(rows).health('a', 30.0);
    for profile in
        [grunt(), grunt().with_radius(0.9), grunt().with_range(4.0), grunt().with_flying(true)]
    {
        let plan =
            siege.planner.plan(&siege.grid, &siege.question(profile), &mut Default::default());
        let (eta, taken) = (plan.unwrap().unwrap().eta, march(siege.clone(), profile));
        assert!((eta * 0.8..eta * 1.05).contains(&taken), "{taken} s against {eta} s: {profile:?}");
    }
}

/// A unit at `W`, with so much health left on it, when `H` is taken away: 6 s round, 2 s behind.
fn when_a_way_opens(health: f32, profile: Profile) -> (Siege, Walker) {
    let siege =
        Siege::drawn([".SW.C#T", "..#.###", "..H.###"]).health('W', health).health('H', 9000.0);
    let mut siege = siege.pieces('T', 50.0, |it| it.with_kind(TOWER));
    let (walker, units) = siege.lone(profile, siege.start());
    assert_eq!(siege.decide(walker), Decision::Break(siege.id('W')));
    siege.remove([2, 2]);
    siege.pass(3, &units);
    let walker = walker.with_commitment(Some(siege.id('W')));
    (siege, walker)
}

#[test]
fn a_wall_is_finished_when_the_new_way_saves_little() {
    let (siege, walker) = when_a_way_opens(55.0, grunt());
    assert_eq!(siege.decide(walker), Decision::Break(siege.id('W')));
    let why = siege.why(walker);
    assert_eq!((why.plan.unwrap().eta, why.rivals[0].eta, why.rule), (7.5, 6.0, Rule::Hysteresis));
}

#[test]
fn a_wall_is_left_when_the_new_way_saves_enough() {
    for profile in [grunt(), grunt().with_raid_on(TOWER)] {
        let (siege, walker) = when_a_way_opens(70.0, profile);
        assert_eq!(siege.decide(walker), Decision::Walk);
        assert_near(siege.cost(walker), 6.0);
    }
}

#[test]
fn a_wall_that_no_longer_leads_anywhere_is_dropped_at_once() {
    let tail = ".".repeat(40);
    let rows = [format!("SW.{tail}C"), format!(".##{tail}."), format!("...{tail}.")];
    let mut siege = Siege::drawn(rows).health('W', 5.0);
    let (walker, _) = siege.lone(grunt(), siege.start());
    let walker = walker.with_commitment(Some(siege.id('W')));
    assert_eq!(siege.decide(walker), Decision::Break(siege.id('W')));
    siege.grid.set_rock([2, 0], true).unwrap();
    siege.planner.advance(&siege.grid, 0.0, u32::MAX).unwrap();
    assert_eq!(siege.decide(walker), Decision::Walk);
}

#[test]
fn a_wall_that_has_fallen_is_never_named() {
    let mut siege = Siege::drawn(["SW.....C"]);
    let (walker, _) = siege.lone(grunt(), siege.start());
    let walker = walker.with_commitment(Some(siege.id('W')));
    siege.remove([1, 0]);
    assert!(matches!(siege.decide(walker), Decision::Wait | Decision::Walk));
    siege.planner.advance(&siege.grid, 0.0, u32::MAX).unwrap();
    assert_eq!(siege.decide(walker), Decision::Walk);
}

#[test]
fn a_wall_that_becomes_unbreakable_is_dropped_at_once() {
    let mut siege = Siege::drawn(["SW.....C"]);
    let ((walker, units), wall) = (siege.lone(grunt(), siege.start()), siege.id('W'));
    let walker = walker.with_commitment(Some(wall));
    siege.planner.set_health(&mut siege.grid, wall, f32::INFINITY).unwrap();
    assert_ne!(siege.decide(walker), Decision::Break(wall));
    siege.pass(2, &units);
    assert_eq!(siege.decide(walker), Decision::NoWay);
}

#[test]
fn a_unit_waits_for_its_field_and_says_when_there_is_no_way_or_goal() {
    let mut siege = Siege::drawn(["S....C"]);
    let walker = Walker::new(siege.class(grunt()), siege.start());
    assert_eq!(siege.decide(walker), Decision::Wait);
    let (_, units) = siege.lone(grunt(), siege.start());
    assert_eq!(siege.decide(walker), Decision::Walk);
    siege.grid.set_rock([3, 0], true).unwrap();
    siege.pass(1, &units);
    assert_eq!(siege.decide(walker), Decision::NoWay);
    siege.planner.set_hostile(Faction::ATTACKERS, Faction::DEFENDERS, false);
    siege.pass(1, &units);
    assert_eq!(siege.decide(walker), Decision::NoGoal);
}

#[test]
fn a_quarry_is_followed_and_then_a_core() {
    let mut siege = Siege::drawn(["......S......", "######C######"]);
    let quarry = siege.planner.add_quarry([12.5, 0.5], 0.4, Faction::DEFENDERS).unwrap();
    let class = siege.planner.add_class(&siege.grid, grunt(), Goal::Quarry(quarry)).unwrap();
    let (walker, units) =
        (Walker::new(class, siege.start()), [Sighting::new(class, siege.start())]);
    for (x, heading) in [(12.5, 1.0), (0.5, -1.0)] {
        siege.planner.move_quarry(quarry, [x, 0.5]).unwrap();
        siege.pass(1, &units);
        assert_eq!(siege.planner.course(&siege.grid, &walker).unwrap().heading, [heading, 0.0]);
    }
    siege.planner.remove_quarry(quarry).unwrap();
    siege.pass(1, &units);
    assert_eq!(siege.decide(walker), Decision::Strike(Prize::Structure(siege.id('C'))));
}

#[test]
fn raiders_turn_to_a_new_tower_and_back() {
    let mut siege = Siege::drawn([".S.C"]);
    let (walker, units) = siege.lone(grunt().with_raid_on(TOWER), siege.start());
    let tower = siege.build(Structure::new([[0, 0]], 50.0).with_kind(TOWER));
    siege.pass(1, &units);
    assert_eq!(siege.decide(walker), Decision::Strike(Prize::Structure(tower)));
    siege.remove([0, 0]);
    siege.pass(1, &units);
    assert_eq!(siege.decide(walker), Decision::Strike(Prize::Structure(siege.id('C'))));
}

#[test]
fn an_avoided_cell_is_kept_off_and_later_tried_again() {
    let mut siege = Siege::drawn(["S...C", ".###.", "....."]);
    let (walker, units) = siege.lone(grunt(), siege.start());
    siege.planner.avoid(&siege.grid, [2, 0]).unwrap();
    for (seconds, eta) in [(1, 7.0), (310, 3.0)] {
        siege.pass(seconds, &units);
        assert_near(siege.why(walker).plan.unwrap().eta, eta);
    }
}

#[test]
fn a_breach_is_all_that_stands_on_the_line() {
    let siege = Siege::drawn(["S.a.WW.#.", "X........", "........."]).health('a', 20.0);
    let siege = siege.health('X', f32::INFINITY).joined('W', 50.0);
    let breach = |profile, to: [f32; 2]| {
        let attacker = breachwork_planner::Attacker::new(&siege.grid, profile).unwrap();
        let breach = siege.planner.breach_between(&siege.grid, &attacker, siege.start(), to);
        breach.map(|it| (it.first, it.seconds))
    };
    assert_eq!(breach(grunt(), [1.5, 0.5]), Some((None, 0.0)));
    assert_eq!(breach(grunt(), [6.5, 0.5]), Some((Some(siege.id('a')), 7.0)));
    assert_eq!(breach(grunt().with_flying(true), [8.5, 0.5]), Some((None, 0.0)));
    for barred in [[8.5, 0.5], [0.5, 2.5], [-1.0, 0.5], [f32::NAN, 0.5]] {
        assert_eq!(breach(grunt(), barred), None);
    }
}
