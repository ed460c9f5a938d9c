//! How far to each side of a leg the body can stray.

use glam::Vec2;

use super::hull::Hull;
use super::shortcut::only_walls_matter;
use crate::clearance::bit_rows::ones;
use crate::map::occupants::RUN;
use crate::{Bounds, Cell, Gate, Grid, Query};

/// Lanes spread at most this many cells to each side: wider ones lengthen the walk at every bend.
pub(crate) const MOST_ROOM: f32 = 2.0;

/// Only the ground under a body's centre slows it, so lanes keep just this far off dearer ground.
const DEAR_GROUND_MARGIN: f32 = 0.25;

/// Every cell that a body between the two gates can overlap.
#[inline]
pub(super) fn surroundings(leg: &[Gate]) -> Bounds {
    let reach = leg[0].body_width / 2.0;
    let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
    for gate in leg {
        for offset in [-gate.room[0], gate.room[1]] {
            let end = Vec2::from(gate.centre) + gate.right() * offset;
            (min, max) = (min.min(end), max.max(end));
        }
    }
    Bounds::new(Cell::containing(min - reach), Cell::containing(max + reach))
}

/// Cuts down the room of a leg's two gates until no lane meets a wall, a spot to avoid, or ground
/// dearer than that at its ends. Returns whether the centre line itself is clear of walls.
#[inline]
pub(super) fn narrow(grid: &Grid, query: &Query, leg: &mut [Gate]) -> bool {
    let area = surroundings(leg);
    let (room, is_clear) = match only_walls_matter(grid, query) {
        true if grid.is_unoccupied(area) => return true,
        true => room_among_walls(grid, query, leg, area),
        false => room_by_cells(grid, query, leg, area),
    };
    for Gate { room: [left, right], .. } in leg {
        (*left, *right) = (left.min(room[0]), right.min(room[1]));
    }
    is_clear
}

/// What [`room_by_cells`] gives where only walls matter, without a look at any open cell.
fn room_among_walls(grid: &Grid, query: &Query, leg: &[Gate], area: Bounds) -> ([f32; 2], bool) {
    let (doors, half) = (query.access().mover.doors(), leg[0].body_width / 2.0);
    let (mut hull, mut is_clear) = (Hull::new(leg, MOST_ROOM), true);
    for y in area.min.y..area.max.y.saturating_add(1) {
        let mut first = Cell::new(area.min.x, y);
        while first.x <= area.max.x {
            let walls = grid.closed_bits(first, (area.max.x - first.x + 1).min(RUN), doors);
            for place in ones(walls) {
                is_clear &= hull.keep_off(first.offset(place as i32, 0), half);
            }
            first.x += RUN;
        }
    }
    (hull.room, is_clear)
}

fn room_by_cells(grid: &Grid, query: &Query, leg: &[Gate], area: Bounds) -> ([f32; 2], bool) {
    let (access, half) = (query.access(), leg[0].body_width / 2.0);
    let ground =
        leg.iter().map(|gate| grid.thousandths(access.mover, Cell::containing(gate.centre))).max();
    let (mut hull, mut is_clear) = (Hull::new(leg, MOST_ROOM), true);
    for cell in area.cells() {
        if !access.admits(grid, cell) {
            is_clear &= hull.keep_off(cell, half);
        } else if query.toll_over(cell.into()) > 0 {
            hull.keep_off(cell, half);
        } else if Some(grid.thousandths(access.mover, cell)) > ground {
            hull.keep_off(cell, DEAR_GROUND_MARGIN);
        }
    }
    (hull.room, is_clear)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::strewn::{cases, cell, grid, mover};

    proptest! {
        #![proptest_config(cases())]

        #[test]
        fn walls_read_as_words_leave_the_room_that_every_cell_does(
            grid in grid(),
            mover in mover(),
            legs in prop::collection::vec((cell(), [-4..5, -4..5]), 20),
        ) {
            for (start, [dx, dy]) in legs {
                let query = Query::new(start, start).with_mover(mover);
                let mut leg = [start, start.offset(dx, dy)].map(|cell| Gate {
                    centre: mover.centre(cell),
                    direction: Vec2::new(dx as f32, dy as f32).normalize_or(Vec2::X).into(),
                    room: [MOST_ROOM; 2],
                    body_width: mover.width() as f32,
                    distance_left: 0.0,
                });
                let expected = room_by_cells(&grid, &query, &leg, surroundings(&leg));
                let is_clear = narrow(&grid, &query, &mut leg);
                prop_assert_eq!((leg[0].room, is_clear), expected);
            }
        }
    }
}
