use breachwork_nav::{Bounds, Cell, ChangeKind, Direction, Doors, Grid, Mover, NavError, StepMap};
use proptest::prelude::*;

use crate::world::{World, cases, drawn};

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn a_step_map_equals_the_step_rule_under_edits(seed: u64, which in 0..2_usize) {
        let mut world = World::new(seed);
        let mut map = StepMap::new(&world.grid, world.movers[which]);
        for _ in 0..3 {
            for cell in world.grid.bounds().grown(1).cells() {
                let legal = |it: Direction| u8::from(world.grid.can_step(map.mover(), cell, it)) << it.index();
                prop_assert_eq!(map.steps(cell), Direction::ALL.map(legal).iter().sum::<u8>());
            }
            (0..4).for_each(|_| world.edits());
            map.update(&world.grid);
        }
    }
}

#[test]
fn each_kind_of_edit_moves_its_own_revision() {
    let mut grid = Grid::new(9, 9).unwrap();
    let start = grid.revision();
    let wall = grid.add_obstacle([[1, 2], [3, 2]], Doors::NONE).unwrap();
    let blocked = grid.revision();
    grid.remove_obstacle(wall).unwrap();
    let opened = grid.revision();
    grid.set_terrain([5, 5], 2.0).unwrap();
    assert_eq!([grid.blocked_revision(), grid.opened_revision()], [blocked, opened]);
    let changes: Vec<_> =
        grid.changes_since(start).unwrap().map(|it| (it.kind, it.bounds)).collect();
    let (wall, mud) = (Bounds::new([1, 2], [3, 2]), Cell::new(5, 5).into());
    assert_eq!(
        changes,
        [(ChangeKind::Blocked, wall), (ChangeKind::Opened, wall), (ChangeKind::Terrain, mud)]
    );
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut grid = drawn(&[".#D"]);
    let before = format!("{grid:?}");
    let occupied = |x| Some(NavError::Occupied(Cell::new(x, 0)));
    assert_eq!(grid.add_obstacle([[0, 0], [1, 0]], Doors::NONE).err(), occupied(1));
    assert_eq!(grid.set_rock([2, 0], true).err(), occupied(2));
    assert_eq!(grid.set_rock([3, 0], true), Err(NavError::OffMap(Cell::new(3, 0))));
    assert!(matches!(grid.set_terrain([0, 0], f32::NAN), Err(NavError::Terrain(_))));
    assert_eq!(format!("{grid:?}"), before);
}

#[test]
fn a_removed_obstacles_id_never_names_another() {
    let mut grid = Grid::new(2, 1).unwrap();
    let old = grid.add_obstacle([[0, 0]], Doors::NONE).unwrap();
    grid.remove_obstacle(old).unwrap();
    let new = grid.add_obstacle([[1, 0]], Doors::NONE).unwrap();
    assert_eq!(old.index(), new.index());
    assert_eq!(grid.remove_obstacle(old), Err(NavError::StaleObstacle));
}

#[test]
fn sizes_past_the_limits_are_refused() {
    assert_eq!(Grid::new(0, 5).err(), Some(NavError::Size(0, 5)));
    assert_eq!(Grid::new(5, 4097).err(), Some(NavError::Size(5, 4097)));
    assert_eq!(Mover::new(17), Err(NavError::Width(17)));
    assert!(Mover::for_radius(f32::NAN).is_err());
}

#[test]
fn a_step_costs_its_length_times_the_mean_terrain() {
    let grid = drawn(&[".m", ".="]);
    let cost = |direction| grid.step_cost(Mover::default(), Cell::new(0, 0), direction);
    assert_eq!(
        [Direction::South, Direction::East, Direction::SouthEast].map(cost),
        [408, 1020, 433]
    );
}

#[test]
fn a_point_is_in_the_cell_below_it_however_near_or_far() {
    let edges =
        [0.0, 0.5, 1.0, 2.5, 4095.0, 3_145_728.0, 8_388_608.0, 3e9, f32::INFINITY, f32::NAN];
    for x in edges.into_iter().flat_map(|it| [it.next_down(), it, it.next_up()]) {
        assert_eq!(Cell::containing([x, -x]), Cell::new(x.floor() as i32, (-x).floor() as i32));
    }
}
