//! A field that covers only what is wanted, against plain Dijkstra over the whole map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use breachwork_fields::parts::{
    Country, Demand, LazyField, Page, Want, Wants, cells_of, octile, place, tile_of,
};
use breachwork_fields::{Goal, IMPASSABLE, StepCost, Walking};
use breachwork_nav::{Bounds, Cell, Direction, Grid, Mover, StepMap};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::reference::seeded;

/// Rocks, terrain and one-way hops. It fails a field that steps into a tile that is not prepared.
#[derive(Clone)]
struct Land {
    grid: Grid,
    steps: StepMap,
    hops: Vec<(Cell, Cell, u32)>,
    goals: Vec<Goal>,
    prepared: Vec<Cell>,
}

#[derive(Clone, Debug)]
enum Edit {
    Rock(Bounds, bool),
    Terrain(Bounds, f32),
    Hop(Cell, Cell, u32),
    NoHop,
}

impl Land {
    fn new(side: u32, goals: &[Goal], edits: &[Edit]) -> Self {
        let grid = Grid::new(side, side).unwrap();
        let (steps, mut goals) = (StepMap::new(&grid, Mover::default()), goals.to_vec());
        goals.sort_unstable();
        goals.dedup_by_key(|goal| goal.cell);
        let mut land = Self { grid, steps, hops: Vec::new(), goals, prepared: Vec::new() };
        edits.iter().for_each(|edit| _ = land.apply(edit));
        land
    }

    fn apply(&mut self, edit: &Edit) -> Vec<Bounds> {
        let map = self.grid.bounds();
        let changed = match *edit {
            Edit::Rock(area, rock) => {
                area.intersection(map).cells().for_each(|it| self.grid.set_rock(it, rock).unwrap());
                vec![area]
            }
            Edit::Terrain(area, terrain) => {
                let cells = area.intersection(map).cells();
                cells.for_each(|it| self.grid.set_terrain(it, terrain).unwrap());
                vec![area]
            }
            Edit::Hop(from, to, cost) => {
                self.hops.push((from, to, cost));
                vec![from.into(), to.into()]
            }
            Edit::NoHop => self.hops.pop().map_or(vec![], |it| vec![it.0.into(), it.1.into()]),
        };
        self.steps.update(&self.grid);
        changed
    }

    fn walking(&self) -> Walking<'_> {
        Walking::new(&self.grid, &self.steps)
    }

    fn dijkstra(&self) -> impl Fn(Cell) -> Option<u32> {
        let mut costs = vec![None; self.grid.bounds().cells().count()];
        let mut heap: BinaryHeap<_> =
            self.goals.iter().map(|it| Reverse((it.cost, it.cell))).collect();
        while let Some(Reverse((cost, cell))) = heap.pop() {
            let Some(known @ None) = self.grid.index(cell).map(|at| &mut costs[at]) else {
                continue;
            };
            *known = Some(cost);
            for side in Direction::ALL
                .into_iter()
                .filter(|&it| self.grid.can_step(Mover::default(), cell, it))
            {
                heap.push(Reverse((cost + self.walking().step(cell, side), cell.step(side))));
            }
            let into = self.hops.iter().filter(|hop| hop.1 == cell);
            heap.extend(into.map(|hop| Reverse((cost + hop.2, hop.0))));
        }
        move |cell| costs[self.grid.index(cell)?]
    }

    /// What following the field from a cell to its end really costs.
    fn follow(&self, field: &LazyField, mut cell: Cell) -> u32 {
        let (layer, mut sum) = (field.layer(), 0);
        loop {
            if let Some(way) = layer.direction(cell) {
                assert_ne!(self.walking().step(cell, way), IMPASSABLE, "at {cell}");
                (sum, cell) = (sum + self.walking().step(cell, way), cell.step(way));
            } else if let Some(to) = layer.hop(&self, cell) {
                let hops = self.hops.iter().filter(|hop| (hop.0, hop.1) == (cell, to));
                (sum, cell) = (sum + hops.map(|hop| hop.2).min().unwrap(), to);
            } else {
                return sum + self.goals.iter().find(|goal| goal.cell == cell).unwrap().cost;
            }
        }
    }
}

impl StepCost for &Land {
    fn step(&self, from: Cell, direction: Direction) -> u32 {
        assert!(self.prepared.contains(&tile_of(from.step(direction))), "from {from}");
        self.walking().step(from, direction)
    }

    fn steps_into(&self, to: Cell) -> [u32; 8] {
        assert!(self.prepared.contains(&tile_of(to)), "into {to}");
        self.walking().steps_into(to)
    }

    fn least_step(&self) -> u32 {
        self.grid.least_step_cost()
    }

    fn as_walking(&self) -> Option<Walking<'_>> {
        Some(self.walking())
    }

    fn plain_cells(&self, corner: Cell) -> Page<u8> {
        let mut plain = self.walking().plain_cells(corner);
        let ends = self.hops.iter().filter(|hop| tile_of(hop.1) == tile_of(corner));
        ends.for_each(|hop| plain.as_flattened_mut()[place(hop.1)] = 0);
        plain
    }

    fn hops_into(&self, to: Cell, hop: &mut dyn FnMut(Cell, u32)) {
        self.hops.iter().filter(|it| it.1 == to).for_each(|it| hop(it.0, it.2));
    }

    fn hops_from(&self, from: Cell, hop: &mut dyn FnMut(Cell, u32)) {
        self.hops.iter().filter(|it| it.0 == from).for_each(|it| hop(it.1, it.2));
    }
}

impl Country for Land {
    fn costs(&self) -> impl StepCost {
        self
    }

    fn goals_within(&mut self, area: Bounds, _: &mut u32) -> Option<(Bounds, u32)> {
        let goals = self.goals.iter().filter(|goal| area.contains(goal.cell));
        Bounds::around(goals.clone().map(|it| it.cell)).zip(goals.map(|it| it.cost).min())
    }

    fn may_enter(&self, cell: Cell) -> bool {
        self.grid.fits(Mover::default(), cell)
    }

    fn least_by_hop(&self, area: Bounds) -> u32 {
        let walk = |from: Cell| octile(area, from.into(), self.grid.least_step_cost()) as u32;
        self.hops.iter().map(|hop| walk(hop.0) + hop.2).min().unwrap_or(u32::MAX)
    }

    fn prepare(&mut self, tile: Cell, goals: &mut Vec<Goal>, _: &mut u32) -> bool {
        if !self.prepared.contains(&tile) {
            self.prepared.push(tile);
        }
        goals.extend(self.goals.iter().filter(|goal| cells_of(tile).contains(goal.cell)));
        true
    }
}

fn cell(side: i32) -> impl Strategy<Value = Cell> + Clone {
    [0..side, 0..side].prop_map(Cell::from)
}

fn edit(side: i32, hops: u32) -> impl Strategy<Value = Edit> {
    let area =
        (cell(side), 0..side / 3, 0..3, any::<bool>()).prop_map(|(at, long, thick, upright)| {
            Bounds::new(at, if upright { at.offset(thick, long) } else { at.offset(long, thick) })
        });
    let terrain = prop_oneof![1 => Just(0.5), 6 => 1.0..6.0_f32];
    prop_oneof![
        24 => (area.clone(), prop::bool::weighted(0.8)).prop_map(|(at, it)| Edit::Rock(at, it)),
        4 => (area, terrain).prop_map(|(at, it)| Edit::Terrain(at.grown(2), it)),
        hops => (cell(side), cell(side), 1..30_000_u32).prop_map(|(a, b, it)| Edit::Hop(a, b, it)),
        1 => Just(Edit::NoHop),
    ]
}

fn wants(cells: &[Cell]) -> Vec<Want> {
    let mut wants = Wants::default();
    cells.iter().for_each(|&cell| wants.add(cell));
    wants.all().to_vec()
}

/// One slice of what a field's owner does. False if there was nothing to do.
fn work(field: &mut LazyField, land: &mut Land, demand: Demand, mut budget: u32) -> bool {
    if !field.is_rebuilding() && !field.is_exact() {
        field.begin_rebuild();
    }
    let (before, given, is_idle) =
        (field.counters().settled, budget, !field.is_rebuilding() && field.is_covered());
    match field.is_rebuilding() {
        true => field.advance(land, demand, false, &mut budget),
        false => field.extend(land, demand, &mut budget),
    };
    assert!(field.counters().settled - before <= u64::from(given - budget));
    !is_idle
}

const SIDE: i32 = 90;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_wanted_way_is_the_best_however_wants_move_and_edits_come(
        goals in vec((cell(SIDE), 0..9000_u32).prop_map(|(at, cost)| Goal::new(at, cost)), 1..3),
        start in vec(edit(SIDE, 1), 0..40),
        ticks in vec((vec(edit(SIDE, 3), 0..2), vec(cell(SIDE), 1..4), 1..3000_u32, 0..4), 1..10),
        is_everywhere in prop::bool::weighted(0.15),
    ) {
        let mut land = Land::new(SIDE as u32, &goals, &start);
        let mut field = LazyField::new(&land.grid);
        field.begin_rebuild();
        for (edits, cells, budget, turns) in ticks {
            for edit in &edits {
                let changed = land.apply(edit);
                field.repair(&&land, &changed, &mut { budget });
                if matches!(edit, Edit::Hop(..)) {
                    field.doubt();
                }
            }
            let wants = wants(&cells);
            let demand = if is_everywhere { Demand::Everywhere } else { Demand::At(&wants) };
            field.recheck();
            if turns > 1 {
                (0..turns).for_each(|_| _ = work(&mut field, &mut land, demand, budget));
                continue;
            }
            while work(&mut field, &mut land, demand, budget.max(50)) {}
            let best = land.dijkstra();
            for &cell in &cells {
                prop_assert_eq!(field.layer().cost(cell), best(cell), "at {}", cell);
                prop_assert!(best(cell).is_some() || field.rules_out(cell));
                prop_assert!(best(cell).is_none_or(|best| land.follow(&field, cell) == best));
            }
            for cell in land.grid.bounds().cells().filter(|&cell| field.proves(cell)) {
                prop_assert_eq!(field.layer().cost(cell), best(cell), "proved at {}", cell);
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 32 + 1, ..seeded() })]

    #[test]
    fn a_rough_way_is_within_a_fortieth_of_the_straight_line(
        goal in cell(60), far in cell(60), edits in vec(edit(480, 0), 0..60),
    ) {
        let mut land = Land::new(480, &[goal.into()], &edits);
        let (mut field, far) = (LazyField::new(&land.grid), Cell::new(420 + far.x, 8 * far.y));
        let wants = [Want { goal: Some(goal), is_rough: true, ..wants(&[far])[0] }];
        field.begin_rebuild();
        while work(&mut field, &mut land, Demand::At(&wants), 20_000) {}
        let (found, best) = (field.layer().cost(far), land.dijkstra()(far));
        prop_assert_eq!(found.is_some(), best.is_some());
        let line = octile(goal.into(), far.into(), land.grid.least_step_cost()) as u32;
        prop_assert!(best.is_none_or(|best| land.follow(&field, far) <= best + line / 40));
    }
}

#[test]
fn a_short_way_on_a_large_map_takes_a_few_tiles() {
    let mut land = Land::new(1024, &[[500, 500].into()], &[]);
    let (mut field, wants) = (LazyField::new(&land.grid), wants(&[Cell::new(515, 500)]));
    field.begin_rebuild();
    while work(&mut field, &mut land, Demand::At(&wants), 20_000) {}
    assert_eq!(field.layer().cost(Cell::new(515, 500)), Some(15 * 408));
    assert!(land.prepared.len() <= 9 && field.counters().settled < 3000, "{:?}", field.counters());
}

#[test]
fn a_want_that_is_shut_in_costs_its_pocket_and_gets_a_way_when_that_opens() {
    let (pocket, inside) = (Bounds::new([600, 600], [640, 630]), Cell::new(620, 620));
    let walls = [Edit::Rock(pocket.grown(1), true), Edit::Rock(pocket, false)];
    let mut land = Land::new(1024, &[[500, 500].into()], &walls);
    let (mut field, wants) = (LazyField::new(&land.grid), wants(&[inside, Cell::new(480, 500)]));
    field.begin_rebuild();
    while work(&mut field, &mut land, Demand::At(&wants), 20_000) {}
    assert!(field.rules_out(inside) && field.layer().cost(Cell::new(480, 500)).is_some());
    assert!(field.counters().settled < 40_000, "{:?}", field.counters());

    let changed = land.apply(&Edit::Rock(Cell::new(641, 610).into(), false));
    field.repair(&&land, &changed, &mut 1000);
    field.recheck();
    while work(&mut field, &mut land, Demand::At(&wants), 20_000) {}
    assert_eq!(field.layer().cost(inside), land.dijkstra()(inside));
}
