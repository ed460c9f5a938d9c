//! A flow field follows its grid, its goals and its avoided spots.

use breachwork_fields::{FlowField, Goal, IMPASSABLE, StepCost};
use breachwork_nav::{Bounds, Cell, Corners, Direction, Grid, Mover};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::reference::{assert_exact, assert_no_cycle, picture, seeded};

const SIDE: i32 = 20;

#[derive(Clone, Debug)]
enum Action {
    Rock([i32; 2], bool),
    Terrain([i32; 2], f32),
    Goals(Vec<[i32; 2]>),
    Avoid(Vec<Bounds>),
    Update(u32),
}

fn action() -> impl Strategy<Value = Action> {
    let (cell, anywhere) = (|| [0..SIDE, 0..SIDE], || [-2..SIDE + 2, -2..SIDE + 2]);
    let spot = (anywhere(), anywhere()).prop_map(|(min, max)| Bounds::new(min, max));
    prop_oneof![
        6 => (cell(), prop::bool::weighted(0.7)).prop_map(|(cell, rock)| Action::Rock(cell, rock)),
        1 => (cell(), Grid::TERRAIN_RANGE).prop_map(|(cell, it)| Action::Terrain(cell, it)),
        1 => vec(anywhere(), 0..4).prop_map(Action::Goals),
        1 => vec(spot, 0..4).prop_map(Action::Avoid),
        6 => prop_oneof![0..500u32, Just(u32::MAX)].prop_map(Action::Update),
    ]
}

/// What the field has been told, priced straight from the grid.
struct World {
    grid: Grid,
    mover: Mover,
    goals: Vec<Goal>,
    avoided: Vec<Bounds>,
}

impl World {
    fn new(width: u32, corners: Corners) -> Self {
        let grid = Grid::new(SIDE as u32, SIDE as u32).unwrap().with_corners(corners);
        Self { grid, mover: Mover::new(width).unwrap(), goals: Vec::new(), avoided: Vec::new() }
    }

    fn apply(&mut self, action: &Action, field: &mut FlowField) {
        match action {
            Action::Rock(cell, rock) => self.grid.set_rock(*cell, *rock).unwrap(),
            Action::Terrain(cell, terrain) => self.grid.set_terrain(*cell, *terrain).unwrap(),
            Action::Goals(cells) => {
                self.goals = cells.iter().map(|&cell| cell.into()).collect();
                field.set_goals(cells.iter().copied());
            }
            Action::Avoid(spots) => {
                self.avoided.clone_from(spots);
                field.set_avoided(spots.iter().copied());
            }
            Action::Update(budget) => _ = field.update(&self.grid, &mut { *budget }),
        }
    }
}

impl StepCost for World {
    fn step(&self, from: Cell, direction: Direction) -> u32 {
        if !self.grid.can_step(self.mover, from, direction) {
            return IMPASSABLE;
        }
        let body = self.mover.square(from.step(direction));
        let factor = if self.avoided.iter().any(|spot| spot.overlaps(body)) { 20 } else { 1 };
        self.grid.step_cost(self.mover, from, direction) * factor
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_current_field_equals_dijkstra(
        width in 1..4u32,
        corners in prop_oneof![Just(Corners::BothSidesOpen), Just(Corners::OneSideOpen)],
        actions in vec(action(), 1..50),
    ) {
        let mut world = World::new(width, corners);
        let mut field = FlowField::new(&world.grid, world.mover);
        let map = world.grid.bounds();
        for action in [Action::Goals(vec![[9, 9]])].iter().chain(&actions) {
            world.apply(action, &mut field);
            if let Action::Update(budget) = *action {
                prop_assert!(field.is_current() || budget < u32::MAX);
                if field.is_current() {
                    assert_exact(field.cost_field(), map, &world, &world.goals);
                }
            }
        }
        assert_no_cycle(field.cost_field(), map);
        prop_assert!((0..1000).any(|_| field.update(&world.grid, &mut 7)));
        assert_exact(field.cost_field(), map, &world, &world.goals);
    }

    #[test]
    fn a_copy_goes_on_exactly_as_the_original(actions in vec(action(), 1..40)) {
        let mut world = World::new(1, Corners::default());
        let mut field = FlowField::new(&world.grid, world.mover);
        let mut copy = field.clone();
        for action in [Action::Goals(vec![[9, 9]])].iter().chain(&actions) {
            copy = restored(&copy);
            world.apply(action, &mut field);
            world.apply(action, &mut copy);
            let [ours, theirs] = [&field, &copy].map(FlowField::cost_field);
            prop_assert_eq!(ours.counters(), theirs.counters());
            prop_assert!(picture(ours, world.grid.bounds()) == picture(theirs, world.grid.bounds()));
        }
    }
}

#[cfg(feature = "serde")]
fn restored(field: &FlowField) -> FlowField {
    postcard::from_bytes(&postcard::to_allocvec(field).unwrap()).unwrap()
}

#[cfg(not(feature = "serde"))]
fn restored(field: &FlowField) -> FlowField {
    field.clone()
}

pub(crate) fn toward(grid: &Grid, goal: [i32; 2]) -> FlowField {
    let mut field = FlowField::new(grid, Mover::default());
    field.set_goals([goal]);
    assert!(field.update(grid, &mut { u32::MAX }));
    field
}

#[test]
fn a_position_that_is_nowhere_has_no_way() {
    let grid = Grid::new(4, 4).unwrap();
    let field = toward(&grid, [3, 3]);
    for x in [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, -5.0] {
        assert_eq!((field.distance([x, 0.5]), field.heading(&grid, [x, 0.5])), (None, None));
    }
}

#[test]
fn a_body_in_a_wall_is_led_out_but_one_shut_in_is_not() {
    let grid = Grid::from_rows(&["..#.", "..##", "...."]).unwrap();
    let field = toward(&grid, [0, 0]);
    assert_eq!(field.heading(&grid, [2.1, 0.5]), Some([-1.0, 0.0]));
    assert_eq!(field.heading(&grid, [3.5, 0.5]), None);
}

#[test]
fn a_grid_of_another_size_is_refused() {
    let (grid, mut other) = (Grid::new(4, 4).unwrap(), Grid::new(9, 9).unwrap());
    let mut field = toward(&grid, [3, 0]);
    other.set_rock([8, 8], true).unwrap();
    assert!(!field.update(&other, &mut 1000));
    assert_eq!(field.distance([0.5, 0.5]), Some(3.0));
    assert!(field.update(&grid, &mut 0));
}

#[test]
fn more_edits_than_the_grid_remembers_are_caught_up_with() {
    let mut grid = Grid::new(4, 2).unwrap();
    let mut field = toward(&grid, [3, 0]);
    grid.set_terrain([0, 0], 3.0).unwrap();
    (0..5000).for_each(|edit| grid.set_rock([3, 1], edit % 2 == 0).unwrap());
    assert!(field.update(&grid, &mut 1000));
    assert_eq!(field.distance([0.5, 0.5]), Some(4.0));
}
