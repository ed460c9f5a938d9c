//! Random maps, on which the tests hold each fast kernel to its slow twin.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{Cell, Corners, Doors, Grid, Mover};

/// Longer than two words of bits, and no multiple of a byte.
const SIDE: i32 = 139;

/// The same cases in every run, unless the environment asks for others.
pub(crate) fn cases() -> Config {
    let usual = Config { failure_persistence: None, ..Config::default() };
    match usual.rng_seed {
        RngSeed::Random => Config { rng_seed: RngSeed::Fixed(3), ..usual },
        _ => usual,
    }
}

pub(crate) fn cell() -> impl Strategy<Value = Cell> {
    [0..SIDE, 0..SIDE].prop_map(Cell::from)
}

pub(crate) fn mover() -> impl Strategy<Value = Mover> {
    (prop::sample::select(&[1, 1, 2, 3, 16][..]), 0..2_u32)
        .prop_map(|(width, doors)| Mover::new(width).unwrap().with_doors(Doors(doors)))
}

/// Plain floor with rocks and doors.
pub(crate) fn grid() -> impl Strategy<Value = Grid> {
    let corners = prop::sample::select(&[Corners::BothSidesOpen, Corners::OneSideOpen][..]);
    let walls = prop::sample::select(&[10, 60, 600][..])
        .prop_flat_map(|count| prop::collection::vec((cell(), any::<bool>()), count));
    (corners, walls).prop_map(|(corners, walls)| {
        let mut grid = Grid::new(SIDE as u32, SIDE as u32).unwrap().with_corners(corners);
        for (cell, is_door) in walls {
            // A cell that is drawn twice keeps what it has.
            let _ = if is_door {
                grid.add_obstacle([cell], Doors(1)).map(drop)
            } else {
                grid.set_rock(cell, true)
            };
        }
        grid
    })
}
