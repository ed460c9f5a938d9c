//! Links, to a game that moves its own units.

use breachwork_nav::{Bounds, Cell, Grid, Link};
use breachwork_planner::{
    Action, Decision, Faction, Goal, Planner, PlannerConfig, Question, Scratch, Sighting,
    Structure, Teamwork, Walker,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::random::seeded;
use crate::siege::{Siege, assert_near, grunt};

/// A ladder of 3 s over a wall of 10 s.
fn ladder(interval: f32) -> Siege {
    let mut siege = Siege::drawn(["....W...", "S...W..C", "....W..."]);
    siege.grid.add_link(Link::new([3, 1], [5, 1], 3.0).with_interval(interval)).unwrap();
    siege
}

#[test]
fn a_unit_is_led_to_a_ladder_and_told_to_take_it() {
    let mut siege = ladder(0.0);
    let (walker, _) = siege.lone(grunt(), siege.start());
    let plan = siege.why(walker).plan.unwrap();
    assert_near(plan.eta, 7.0);
    assert!(matches!(plan.legs[1].action, Action::Link(_)) && plan.is_open());
    let class = siege.class(grunt());
    for (x, takes_it) in [(0.5, false), (2.5, true), (3.5, true)] {
        let walker = Walker::new(class, [x, 1.5]);
        let course = siege.planner.course(&siege.grid, &walker).unwrap();
        assert_eq!((course.crossing.is_some(), siege.decide(walker)), (takes_it, Decision::Walk));
    }
}

#[test]
fn a_queue_at_a_ladder_makes_the_wall_the_better_way() {
    for (interval, is_open) in [(0.0, true), (3.0, false)] {
        let mut siege = ladder(interval);
        let (walker, _) = siege.lone(grunt(), siege.start());
        let waiting = Sighting::new(siege.class(grunt()), [2.5, 1.5]).with_delay(0.11);
        siege.pass(2, &[waiting; 8]);
        assert_eq!(siege.why(walker).plan.unwrap().is_open(), is_open);
    }
}

const SIZE: [i32; 2] = [96, 64];

#[derive(Clone, Copy, Debug)]
enum Edit {
    Add(Link),
    Remove(usize),
    /// Builds on an end of a link, or clears it.
    Toggle(usize, bool),
    Move(Cell),
}

fn cell() -> impl Strategy<Value = Cell> {
    [0..SIZE[0], 0..SIZE[1]].prop_map(Cell::from)
}

fn edit() -> impl Strategy<Value = Edit> {
    let link = (cell(), cell(), prop_oneof![0.0..2f32, 0.0..90f32], any::<bool>());
    prop_oneof![
        3 => link.prop_map(|(from, to, seconds, one_way)| {
            Edit::Add(Link::new(from, to, seconds).with_one_way(one_way))
        }),
        1 => (0..4_usize).prop_map(Edit::Remove),
        2 => (0..4_usize, any::<bool>()).prop_map(|(link, is_far)| Edit::Toggle(link, is_far)),
        1 => cell().prop_map(Edit::Move),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_field_that_follows_its_unit_keeps_the_best_way_as_links_change(
        cliffs in vec(10..SIZE[0], 0..3), mut start in cell(), edits in vec(edit(), 16),
        budget in prop_oneof![Just(u32::MAX), 2000..9000_u32],
    ) {
        let mut grid = Grid::new(SIZE[0] as u32, SIZE[1] as u32).unwrap();
        for cell in cliffs.iter().flat_map(|&x| Bounds::new([x, 0], [x, SIZE[1] - 1]).cells()) {
            grid.set_rock(cell, true).unwrap();
        }
        let config = PlannerConfig::default().with_teamwork(Teamwork::none());
        let mut planner = Planner::new(&grid, config).unwrap().follow_units();
        planner.add_core(&mut grid, [[3, 30]], Faction::DEFENDERS).unwrap();
        let class = planner.add_class(&grid, grunt(), Goal::AnyCore).unwrap();
        for edit in edits {
            let nth = |index| grid.links().nth(index).map(|(id, link)| (id, *link));
            match edit {
                Edit::Add(link) => _ = grid.add_link(link),
                Edit::Remove(index) => _ = nth(index).map(|(id, _)| grid.remove_link(id)),
                Edit::Toggle(index, is_far) => {
                    let Some((_, link)) = nth(index) else { continue };
                    let end = if is_far { link.to } else { link.from };
                    match planner.structure_at(&grid, end).map(|it| (it.id, it.core_of)) {
                        Some((id, None)) => _ = planner.remove_structure(&mut grid, id),
                        _ => _ = planner.add_structure(&mut grid, Structure::new([end], f32::INFINITY)),
                    }
                }
                Edit::Move(cell) => start = cell,
            }
            for _ in 0..20 {
                planner.observe(&grid, 0.01, [Sighting::new(class, start.centre())]).unwrap();
                planner.advance(&grid, 0.01, budget).unwrap();
            }
            let question = Question::new(grunt(), start);
            let Ok(best) = planner.plan(&grid, &question, &mut Scratch::default()) else { continue };
            let live = planner.cost_seconds(&grid, &Walker::new(class, start.centre()));
            let (live, best) = (live.unwrap_or(-1.0), best.map_or(-1.0, |plan| plan.eta));
            prop_assert!((live - best).abs() < 0.02, "{live} s, but the best is {best} s");
        }
    }
}
