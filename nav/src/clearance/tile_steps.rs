//! The step rule, worked out for one small square of the map.

use super::step_map::legal_bytes;
use crate::{Cell, Grid, Mover};

/// What a [`StepMap`](crate::StepMap) holds for 16 by 16 cells. For the other breachwork crates
/// alone, whose fields are made a tile at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TileSteps {
    /// By row and column, a bit for each legal step.
    pub legal: [[u8; SIDE]; SIDE],
    /// Whether an obstacle is within a step of the body on any of these squares.
    pub has_obstacles: bool,
}

const SIDE: usize = 16;

impl TileSteps {
    /// The side of a tile, in cells.
    pub const SIDE: usize = SIDE;

    /// The steps of the tile whose top left cell is `corner`.
    pub fn new(grid: &Grid, mover: Mover, corner: Cell) -> Self {
        let width = mover.width() as usize;
        // Bit 0 and row 0 are those of the cells just outside the tile.
        let (mut open, mut has_obstacles) = ([0; SIDE + 1 + Mover::MAX_WIDTH as usize], false);
        for (y, row) in (-1..).zip(&mut open[..SIDE + 1 + width]) {
            let (bits, built) = grid.open_run(corner.offset(-1, y), SIDE + 1 + width, mover);
            (*row, has_obstacles) = (bits, has_obstacles || built);
        }
        let fits: [u64; SIDE + 2] = std::array::from_fn(|y| {
            let rows = open[y..y + width].iter().fold(u64::MAX, |all, row| all & row);
            (0..width).fold(u64::MAX, |all, dx| all & rows >> dx)
        });
        let all_fit = (1 << (SIDE + 2)) - 1;
        let legal = std::array::from_fn(|y| {
            if fits[y] & fits[y + 1] & fits[y + 2] == all_fit {
                return [u8::MAX; SIDE];
            }
            let beside = |[dx, dy]: [i32; 2]| fits[(y as i32 + 1 + dy) as usize] >> (1 + dx);
            let [left, right] = legal_bytes(grid.corners(), beside);
            (u128::from(right) << 64 | u128::from(left)).to_le_bytes()
        });
        Self { legal, has_obstacles }
    }

    /// By row, a bit for each square of the tile whose terrain is that of all eight neighbours.
    pub fn even_ground(grid: &Grid, mover: Mover, corner: Cell) -> [u16; SIDE] {
        if grid.is_uniform() {
            return [u16::MAX; SIDE];
        }
        let first = corner.offset(mover.width() as i32 / 2 - 1, mover.width() as i32 / 2 - 1);
        let terrain = grid.thousandths_over::<{ SIDE + 2 }>(mover, first);
        std::array::from_fn(|y| {
            let [above, level, below] = [&terrain[y], &terrain[y + 1], &terrain[y + 2]];
            let mut unlike = [0; SIDE];
            for (x, unlike) in unlike.iter_mut().enumerate() {
                let own = level[x + 1];
                let of = |row: &[u16; SIDE + 2]| row[x] ^ own | row[x + 1] ^ own | row[x + 2] ^ own;
                *unlike = of(above) | of(level) | of(below);
            }
            (0..SIDE).fold(0, |bits, x| bits | u16::from(unlike[x] == 0) << x)
        })
    }
}
