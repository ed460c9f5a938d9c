//! Small searches round one unit: for room to let others by, and for room to strike from.

use breachwork_nav::{Cell, Direction, Grid, Mover};

use crate::units::aside::Steps;

/// A search tries this many squares, nearest first, and none further off than `FURTHEST` along
/// either axis.
const MOST_SQUARES: usize = 768;
const FURTHEST: i32 = 63;

/// Whether a mover on this square has fewer than `cells` to spare across the lane that it is in.
pub(crate) fn is_hemmed_in(grid: &Grid, mover: Mover, square: Cell, cells: u32) -> bool {
    let free = |way: Direction| {
        let squares = std::iter::successors(Some(square.step(way)), |it| Some(it.step(way)));
        squares.take(cells as usize).take_while(|&it| grid.fits(mover, it)).count()
    };
    let across = |way: Direction| free(way) + free(way.opposite());
    across(Direction::East).min(across(Direction::South)) < cells as usize
}

/// Whether a friend of the same size could walk round a mover that stands on this square by a wall.
pub(crate) fn has_room_beside(grid: &Grid, mover: Mover, square: Cell) -> bool {
    let apart = mover.width() as i32;
    let fits = |way: Direction| {
        let [x, y] = way.offset();
        grid.fits(mover, square.offset(x * apart, y * apart))
    };
    Direction::STRAIGHT.into_iter().any(|away| (-2..=2).all(|turn| fits(away.turned(turn))))
}

/// The nearest square that the mover can walk to and that has `margin` open cells all round it.
/// Failing that, the roomiest nearby. `None` if none is roomier than `from`.
pub(crate) fn lay_by(
    grid: &Grid,
    mover: Mover,
    from: Cell,
    margin: u32,
    tried: &mut u64,
) -> Option<Cell> {
    let room = |square: Cell| {
        let is_open = |&cells: &i32| {
            mover.square(square).grown(cells).cells().all(|it| grid.admits(mover, it))
        };
        (1..=margin as i32).take_while(is_open).count()
    };
    let mut best = (room(from), None);
    let is_enough = |square| {
        best = std::cmp::max_by_key((room(square), Some(square)), best, |it| it.0);
        best.0 == margin as usize
    };
    search(grid, mover, from, |_| true, is_enough, tried);
    best.1
}

/// The nearest square that `is_goal`, by way of those that `may_cross`, and the steps to it. It is a
/// breadth-first search that allocates nothing.
pub(crate) fn search(
    grid: &Grid,
    mover: Mover,
    from: Cell,
    may_cross: impl Fn(Cell) -> bool,
    mut is_goal: impl FnMut(Cell) -> bool,
    tried: &mut u64,
) -> Option<(Cell, Steps)> {
    let mut seen = [0_u128; 2 * FURTHEST as usize + 1];
    let mut is_new = |square: Cell| {
        let [x, y] = [square.x - from.x, square.y - from.y];
        x.abs().max(y.abs()) <= FURTHEST && {
            let (row, bit) = (&mut seen[(y + FURTHEST) as usize], 1 << (x + FURTHEST));
            std::mem::replace(row, *row | bit) & bit == 0
        }
    };
    is_new(from);
    let (mut queue, mut queued) = ([(from, Steps::default()); MOST_SQUARES], 1);
    for place in 0..MOST_SQUARES {
        let (square, steps) = *queue[..queued].get(place)?;
        *tried += 1;
        if is_goal(square) {
            return Some((square, steps));
        }
        for way in Direction::STRAIGHT {
            let next = square.step(way);
            if queued < MOST_SQUARES
                && grid.can_step(mover, square, way)
                && is_new(next)
                && may_cross(next)
            {
                queue[queued] = (next, steps.then(way));
                queued += 1;
            }
        }
    }
    None
}
