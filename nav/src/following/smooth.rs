//! Pulls a route straight, and lays gates along it.

use glam::Vec2;

use super::room::{MOST_ROOM, narrow};
use super::shortcut::{ground, is_clear};
use crate::routes::route::steps_along;
use crate::{Cell, Corners, Gate, Grid, Mover, Query, Route, STRAIGHT_COST};

/// Gates lie at most this many cells apart, so a narrow place pinches only the lanes near it.
const GATE_SPACING: f32 = 4.0;

/// The room grows by at most this much for each cell walked, so lanes close in and fan out gently.
const TAPER: f32 = 0.5;

impl Route {
    /// Works out [`Route::gates`], on the grid that the route was found on.
    ///
    /// Turns are skipped wherever the whole body can go straight, but never over a spot to avoid or
    /// over ground dearer than the cheapest on the stretch that is skipped.
    #[doc(alias("funnel", "string pulling", "path smoothing"))]
    pub fn smooth(&mut self, grid: &Grid) {
        let Self { query, turns, gates, hops, .. } = self;
        gates.clear();
        let mut first = 0;
        for hop in hops.iter_mut() {
            smooth_stretch(grid, query, &turns[first..hop.turns as usize], gates);
            (first, hop.gates) = (hop.turns as usize, gates.len() as u32);
        }
        smooth_stretch(grid, query, &turns[first..], gates);
        for (place, hop) in hops.iter().enumerate().rev() {
            let start = place.checked_sub(1).map_or(0, |before| hops[before].gates as usize);
            let beyond = gates[hop.gates as usize].distance_left
                + hop.crossing.cost(query.speed()) as f32 / STRAIGHT_COST as f32;
            gates[start..hop.gates as usize]
                .iter_mut()
                .for_each(|gate| gate.distance_left += beyond);
        }
    }
}

/// Adds the gates of one walk, with the distances to its own end.
fn smooth_stretch(grid: &Grid, query: &Query, turns: &[Cell], gates: &mut Vec<Gate>) {
    let Some(&start) = turns.first() else { return };
    let (mover, first) = (query.mover(), gates.len());
    gates.push(gate_at(mover, mover.centre(start).into()));
    let mut rest = turns;
    while rest.len() > 1 {
        let reached = farthest_in_sight(grid, query, rest);
        if reached == 1 && grid.corners() == Corners::OneSideOpen {
            go_round_corners(grid, query, &rest[..2], gates);
        }
        extend(gates, mover, rest[reached]);
        rest = &rest[reached..];
    }
    let gates = &mut gates[first..];
    orient(gates);
    for leg in 1..gates.len() {
        narrow(grid, query, &mut gates[leg - 1..=leg]);
    }
    taper(gates);
}

/// Doubles and then halves the stride, since trying every turn would take quadratic time.
fn farthest_in_sight(grid: &Grid, query: &Query, turns: &[Cell]) -> usize {
    let in_sight = |last: usize| {
        let mut cheapest = ground(grid, query, turns[last]);
        if !grid.is_uniform() {
            let skipped = steps_along(&turns[..=last]).map(|(cell, _)| ground(grid, query, cell));
            cheapest = skipped.fold(cheapest, u16::min);
        }
        is_clear(grid, query, [turns[0], turns[last]], cheapest)
    };
    let (mut seen, mut stride) = (1, 1);
    while seen + stride < turns.len() && in_sight(seen + stride) {
        seen += stride;
        stride *= 2;
    }
    while stride > 1 {
        stride /= 2;
        if seen + stride < turns.len() && in_sight(seen + stride) {
            seen += stride;
        }
    }
    seen
}

/// A step that cuts a corner is legal on the grid, but a body with any size has to go round.
fn go_round_corners(grid: &Grid, query: &Query, leg: &[Cell], gates: &mut Vec<Gate>) {
    let access = query.access();
    let fits = |cell| access.mover.square(cell).cells().all(|part| access.admits(grid, part));
    for (from, direction) in steps_along(leg).filter(|(_, direction)| direction.is_diagonal()) {
        let [left, right] = [-1, 1].map(|side| from.step(direction.turned(side)));
        if fits(left) != fits(right) {
            for cell in [from, if fits(left) { left } else { right }, from.step(direction)] {
                extend(gates, access.mover, cell);
            }
        }
    }
}

fn gate_at(mover: Mover, centre: Vec2) -> Gate {
    let body_width = mover.width() as f32;
    Gate { centre: centre.into(), room: [MOST_ROOM; 2], body_width, ..Gate::default() }
}

/// Adds evenly spaced gates up to where the mover stands at `cell`.
fn extend(gates: &mut Vec<Gate>, mover: Mover, cell: Cell) {
    let to = Vec2::from(mover.centre(cell));
    let from = gates.last().map_or(to, |last| last.centre.into());
    let count = (from.distance(to) / GATE_SPACING).ceil();
    let centres = (0..count as u32).rev().map(|left| to + (from - to) * (left as f32 / count));
    gates.extend(centres.map(|centre| gate_at(mover, centre)));
}

/// Sets each gate's direction and the distance left.
fn orient(gates: &mut [Gate]) {
    let (mut onward, mut distance_left) = (Vec2::ZERO, 0.0);
    for i in (0..gates.len()).rev() {
        let leg = Vec2::from(gates[i].centre) - Vec2::from(gates[i.saturating_sub(1)].centre);
        let inward = leg.normalize_or_zero();
        gates[i].direction = (inward + onward).normalize_or(inward.normalize_or(Vec2::X)).into();
        gates[i].distance_left = distance_left;
        (onward, distance_left) = (inward, distance_left + leg.length());
    }
}

fn taper(gates: &mut [Gate]) {
    let count = gates.len();
    let mut limit = |gate: usize, neighbour: usize| {
        let Gate { room: beside, distance_left, .. } = gates[neighbour];
        let gain = TAPER * (gates[gate].distance_left - distance_left).abs();
        for (room, beside) in gates[gate].room.iter_mut().zip(beside) {
            if beside + gain < *room {
                *room = beside + gain;
            }
        }
    };
    (1..count).for_each(|gate| limit(gate, gate - 1));
    (1..count).rev().for_each(|gate| limit(gate - 1, gate));
}
