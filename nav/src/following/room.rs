//! How far to each side of a leg the body can stray.
//!
//! All lanes between two gates lie in the convex hull of the gates' ends. A cell is clear of that
//! hull if some axis separates them, and the gap along the axis says how much room there is.

use glam::Vec2;

use super::shortcut::only_walls_matter;
use crate::{Bounds, Cell, Gate, Grid, Query};

/// Lanes spread at most this many cells to each side: wider ones lengthen the walk at every bend.
pub(crate) const MOST_ROOM: f32 = 2.0;

/// A body that slides along a wall touches it. This forgives the rounding of an `f32` at the far
/// side of the largest map.
const TOUCH: f32 = 1.0 / 512.0;

/// Only the ground under a body's centre slows it, so lanes keep just this far off dearer ground.
const DEAR_GROUND_MARGIN: f32 = 0.25;

/// Every cell that a body between the two gates can overlap.
pub(super) fn surroundings(leg: &[Gate]) -> Bounds {
    let reach = leg[0].body_width / 2.0;
    let ends = leg.iter().flat_map(|gate| {
        [-gate.room[0], gate.room[1]].map(|offset| Vec2::from(gate.centre) + gate.right() * offset)
    });
    let (min, max) = ends.fold((Vec2::MAX, Vec2::MIN), |(min, max), it| (min.min(it), max.max(it)));
    Bounds::new(Cell::containing(min - reach), Cell::containing(max + reach))
}

/// Cuts down the room of a leg's two gates until no lane meets a wall, a spot to avoid, or ground
/// dearer than that at its ends. Returns whether the centre line itself is clear of walls.
pub(super) fn narrow(grid: &Grid, query: &Query, leg: &mut [Gate]) -> bool {
    let (access, half) = (query.access(), leg[0].body_width / 2.0);
    let origin = Vec2::from(leg[0].centre);
    let axes = Axis::all(&leg[0], &leg[leg.len() - 1]);
    let ground =
        leg.iter().map(|gate| grid.thousandths(access.mover, Cell::containing(gate.centre))).max();
    let (mut room, mut clear) = ([MOST_ROOM; 2], true);
    let only_walls = only_walls_matter(grid, query);
    for cell in surroundings(leg).cells() {
        if only_walls && grid.is_open(cell, access.mover.doors()) {
            continue;
        }
        let wall = !access.admits(grid, cell);
        let margin = if wall || query.toll_over(cell.into()) > 0 {
            half
        } else if Some(grid.thousandths(access.mover, cell)) > ground {
            DEAR_GROUND_MARGIN
        } else {
            continue;
        };
        let offset = Vec2::from(cell.centre()) - origin;
        let choices = axes.iter().filter_map(|axis| axis.room(offset, 0.5 + margin, room));
        let best = choices.max_by(|a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1])));
        clear &= best.is_some() || !wall;
        room = best.unwrap_or([0.0; 2]);
    }
    for gate in leg {
        gate.room = [0, 1].map(|side| gate.room[side].min(room[side]));
    }
    clear
}

struct Axis {
    unit: Vec2,
    /// How far along the axis the centre line reaches, from its first gate.
    reach: f32,
    /// How much further the hull reaches for each cell of room on the left, and on the right.
    growth: [f32; 2],
}

impl Axis {
    fn all(from: &Gate, to: &Gate) -> [Self; 8] {
        let leg = Vec2::from(to.centre) - Vec2::from(from.centre);
        let along = leg.normalize_or(Vec2::X);
        let (x, y, across) = (Vec2::X, Vec2::Y, along.perp());
        [across, -across, along, -along, x, -x, y, -y].map(|unit| {
            let [a, b] = [from, to].map(|gate| gate.right().dot(unit));
            Self { unit, reach: leg.dot(unit).max(0.0), growth: [-a.min(b), a.max(b)] }
        })
    }

    /// What is left of `room` if this axis is to separate the hull from a square, if it can.
    fn room(&self, centre: Vec2, half_side: f32, room: [f32; 2]) -> Option<[f32; 2]> {
        let gap = centre.dot(self.unit) - half_side * self.unit.abs().element_sum() - self.reach;
        let spare = if gap > 0.0 { gap } else { 0.0 };
        (gap > -TOUCH).then(|| {
            [0, 1].map(|side| match self.growth[side] {
                growth if growth * room[side] > spare + TOUCH => spare / growth,
                _ => room[side],
            })
        })
    }
}
