//! Fields are worked out a tile at a time, and only as far as units are. Neither may show.

use breachwork_nav::{Bounds, Cell, Grid};
use breachwork_planner::{
    ClassId, Decision, Faction, Goal, Planner, Profile, Question, Scratch, Sighting, Structure,
    Walker,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::freshness::forgetful;
use crate::random::{Base, Piece, any_attacker, base, piece, seeded};
use crate::siege::grunt;

fn moved(area: Bounds, by: Cell) -> Bounds {
    Bounds::new(area.min.offset(by.x, by.y), area.max.offset(by.x, by.y))
}

/// Puts a base's rocks, terrain and pieces on the map, wherever there is room for them.
fn settle(grid: &mut Grid, planner: &mut Planner, base: &Base, by: Cell) {
    base.rocks.iter().for_each(|it| _ = grid.set_rock(it.offset(by.x, by.y), true));
    base.terrain.iter().for_each(|&(at, it)| _ = grid.set_terrain(at.offset(by.x, by.y), it));
    base.pieces.iter().for_each(|&piece| build(grid, planner, piece, by));
}

fn build(grid: &mut Grid, planner: &mut Planner, mut piece: Piece, by: Cell) {
    piece.bounds = moved(piece.bounds, by);
    _ = planner.add_structure(grid, piece.structure());
}

fn class_at(grid: &Grid, planner: &mut Planner, profile: Profile, points: &[[f32; 2]]) -> ClassId {
    let class = planner.add_class(grid, profile, Goal::AnyCore).unwrap();
    planner.observe(grid, 0.1, points.iter().map(|&it| Sighting::new(class, it))).unwrap();
    class
}

const SIDE: i32 = 80;

fn spot() -> impl Strategy<Value = Cell> {
    [0..SIDE - 11, 0..SIDE - 8].prop_map(Cell::from)
}

/// Also with a range that spans several tiles.
fn attacker() -> impl Strategy<Value = Profile> {
    prop_oneof![6 => any_attacker(), 1 => Just(grunt().with_range(20.0).with_caution(0.1))]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 2, ..seeded() })]

    #[test]
    fn a_base_costs_the_same_across_the_edges_of_tiles(
        base in base(), profile in any_attacker(), by in [4..16, 7..16].prop_map(Cell::from),
    ) {
        let costs = |by: Cell| {
            let mut grid = Grid::new(32, 32).unwrap();
            for cell in grid.bounds().cells() {
                grid.set_rock(cell, !moved(Base::MAP, by).contains(cell)).unwrap();
            }
            let mut planner = Planner::new(&grid, forgetful()).unwrap();
            planner.add_core(&mut grid, moved(base.core, by).cells(), Faction::DEFENDERS).unwrap();
            settle(&mut grid, &mut planner, &base, by);
            let class = class_at(&grid, &mut planner, profile.with_flying(false), &[by.centre()]);
            planner.advance(&grid, 0.1, u32::MAX).unwrap();
            let cost = |cell: Cell| planner.cost_seconds(&grid, &Walker::new(class, cell.centre()));
            moved(Base::MAP, by).cells().map(cost).collect::<Vec<_>>()
        };
        prop_assert_eq!(costs(by), costs(Cell::new(2, 2)));
    }

    #[test]
    fn a_field_that_follows_its_units_gives_them_what_a_whole_one_does(
        bases in vec((base(), spot()), 1..9), profile in attacker(), tower in (spot(), 0.0..40.0_f32),
        ticks in vec((vec((piece(), spot(), 0..40_usize), 0..3), vec(spot(), 1..3), 0..3000_u32), 1..12),
    ) {
        let mut grid = Grid::new(SIDE as u32, SIDE as u32).unwrap();
        let mut planner = Planner::new(&grid, forgetful()).unwrap().follow_units();
        let (first, at) = &bases[0];
        planner.add_core(&mut grid, moved(first.core, *at).cells(), Faction::DEFENDERS).unwrap();
        _ = planner.add_structure(&mut grid, Structure::new([tower.0], 50.0).with_tower(tower.1, 2.0));
        bases.iter().for_each(|(base, at)| settle(&mut grid, &mut planner, base, *at));
        let (mut class, mut points) = (None, Vec::new());
        for (edits, cells, budget) in ticks {
            for (piece, at, nth) in edits {
                let wall = planner.structures().filter(|it| it.core_of.is_none()).nth(nth);
                match wall.map(|it| it.id) {
                    Some(id) if nth % 3 == 0 => _ = planner.remove_structure(&mut grid, id),
                    Some(id) if nth % 3 == 1 => planner.set_health(&mut grid, id, piece.health).unwrap(),
                    _ => build(&mut grid, &mut planner, piece, at),
                }
            }
            points = cells.iter().map(|cell| cell.centre()).collect();
            class = Some(class_at(&grid, &mut planner, profile, &points));
            planner.advance(&grid, 0.3, budget).unwrap();
        }
        (0..3).for_each(|_| planner.advance(&grid, 5.0, u32::MAX).unwrap());

        let mut whole = Planner::new(&Grid::new(SIDE as u32, SIDE as u32).unwrap(), forgetful()).unwrap();
        let mut copy = Grid::new(SIDE as u32, SIDE as u32).unwrap();
        for cell in grid.bounds().cells() {
            copy.set_terrain(cell, grid.terrain(cell)).unwrap();
            copy.set_rock(cell, grid.occupant(cell) == breachwork_nav::Occupant::Rock).unwrap();
        }
        for standing in planner.structures() {
            let obstacle = grid.obstacle(standing.id.obstacle()).unwrap();
            let cells = obstacle.cells().iter().copied();
            if let Some(owner) = standing.core_of {
                whole.add_core(&mut copy, cells, owner).unwrap();
                continue;
            }
            let mut it = Structure::new(cells, standing.health).with_material(standing.material);
            it = standing.tower.into_iter().fold(it, |it, tower| it.with_tower(tower.range, tower.dps));
            let is_door = obstacle.doors().admit(Faction::ATTACKERS.doors());
            it = if is_door { it.with_door_for(Faction::ATTACKERS) } else { it };
            whole.add_structure(&mut copy, it.with_kind(standing.kind)).unwrap();
        }
        let twin = class_at(&copy, &mut whole, profile, &points);
        whole.advance(&copy, 0.1, u32::MAX).unwrap();
        for point in points {
            let (ours, theirs) = (Walker::new(class.unwrap(), point), Walker::new(twin, point));
            prop_assert_eq!(planner.cost_seconds(&grid, &ours), whole.cost_seconds(&copy, &theirs));
            let has_no_way = |decision| decision == Decision::NoWay;
            prop_assert_ne!(planner.decide(&grid, &ours), Decision::Wait);
            prop_assert_eq!(has_no_way(planner.decide(&grid, &ours)), has_no_way(whole.decide(&copy, &theirs)));
        }
    }
}

/// A ridge across the map with two walled passes. The one off the straight line is the weaker.
fn two_passes(planner: fn(Planner) -> Planner) -> (Grid, Planner) {
    let mut grid = Grid::new(1400, 400).unwrap();
    (0..400).for_each(|y| grid.set_rock([700, y], y != 200 && y != 300).unwrap());
    let mut planner = planner(Planner::new(&grid, forgetful()).unwrap());
    planner.add_core(&mut grid, [[1390, 200]], Faction::DEFENDERS).unwrap();
    planner.add_structure(&mut grid, Structure::new([[700, 200]], 1000.0)).unwrap();
    planner.add_structure(&mut grid, Structure::new([[700, 300]], 150.0)).unwrap();
    (grid, planner)
}

#[test]
fn far_from_the_prize_a_unit_at_a_wall_has_the_exact_plan_and_one_in_the_open_nearly() {
    let (grid, mut planner) = two_passes(Planner::follow_units);
    for (from, most) in
        [([690, 200], 1.0), ([600, 250], 1.025), ([5, 200], 1.025), ([5, 20], 1.025)]
    {
        let question = Question::new(grunt(), from);
        let exact = planner.plan(&grid, &question, &mut Scratch::default()).unwrap().unwrap();
        let point = Cell::from(from).centre();
        let walker = Walker::new(class_at(&grid, &mut planner, grunt(), &[point]), point);
        planner.advance(&grid, 0.1, u32::MAX).unwrap();
        let plan = planner.plan_walker(&grid, &walker).unwrap();
        assert!(
            plan.eta <= exact.eta * most,
            "{} s against {} s from {from:?}",
            plan.eta,
            exact.eta
        );
        let why = planner.explain_walker(&grid, &walker, &mut Scratch::default()).unwrap();
        assert_eq!(why.plan.unwrap().eta, exact.eta, "from {from:?}");
        assert_eq!(why.rivals.len(), 1, "from {from:?}");
    }
}

#[test]
fn unless_it_is_told_to_follow_units_a_planner_answers_for_the_whole_map() {
    for (planner, expected) in
        [(Planner::follow_units as fn(_) -> _, Decision::Wait), (|it| it, Decision::Walk)]
    {
        let (grid, mut planner) = two_passes(planner);
        let class = class_at(&grid, &mut planner, grunt(), &[[1380.5, 200.5]]);
        planner.advance(&grid, 0.1, u32::MAX).unwrap();
        assert_eq!(planner.decide(&grid, &Walker::new(class, [5.5, 5.5])), expected);
        let drawn: Vec<_> = planner.courses(&grid, class, [Cell::new(5, 5)].into_iter()).collect();
        assert!(drawn.len() == 1 && drawn[0].2 > 1400.0, "{drawn:?}");
    }
}
