//! Crossing plain ground, where most cells never enter the queue.
//!
//! Of all the equally short ways from a goal, it is enough to follow those that take their diagonal
//! steps first and turn only at corners. Those form rays: straight ones, and diagonal ones that
//! sprout two straight rays at each cell. A ray writes costs until it meets a cell that is no
//! dearer already, and goes through the queue only at a corner, the horizon or a cell that is not
//! plain. (The idea is that of Sturtevant and Rabin's canonical Dijkstra.)

use breachwork_nav::{Cell, Direction};

use super::flood::{Fence, Flood};
use super::layer::{Layer, survey};
use super::tile::{NOWHERE, ODD, OPEN, Tile, UNREACHED};
use crate::StepCost;
use crate::tiles::{SIDE, place, tile_of};

/// Rays pause at each multiple of this cost until the rest have caught up. Otherwise one could
/// cover much of the map, only for the next to write it all again.
const HORIZON: u32 = 1 << 14;

/// Rays do not guard against saturation, so they leave costs from here on to the queue.
const TOO_DEAR: u32 = 1 << 31;

/// The rays that leave a cell, by its way to the goal and its legal steps.
static ONWARD: [[u8; 256]; NOWHERE as usize + 1] = {
    let mut table = [[0; 256]; NOWHERE as usize + 1];
    let mut entry = 0;
    while entry < 256 * table.len() {
        table[entry / 256][entry % 256] = onward(entry / 256, entry as u8);
        entry += 1;
    }
    table
};

const fn onward(way: usize, legal: u8) -> u8 {
    if way == NOWHERE as usize {
        return legal;
    }
    let ahead = Direction::ALL[way].opposite();
    let mut wanted = bit(ahead, 0);
    let mut hand = -1;
    while hand <= 1 {
        if ahead.is_diagonal() {
            wanted |= bit(ahead, hand);
        } else if legal & bit(ahead, 3 * hand) == 0 {
            // The cell behind had no diagonal step to this side, so the ways there turn here.
            wanted |= bit(ahead, hand) | bit(ahead, 2 * hand);
        }
        hand += 2;
    }
    wanted & legal
}

const fn bit(direction: Direction, eighths: i32) -> u8 {
    1 << direction.turned(eighths).index()
}

impl<C: StepCost> Flood<'_, C> {
    /// Casts every ray of a plain cell. False if it must be expanded as an odd one after all.
    pub(super) fn cast(&mut self, cell: Cell, cost: u32, kind: u8, way: u8) -> bool {
        let (legal, steps) = (legal(self.costs, cell, kind), self.costs.plain_costs(cell));
        if legal == 0 || cost.saturating_add(steps[1]) >= TOO_DEAR {
            return false;
        }
        self.horizon = (cost + 1).next_multiple_of(HORIZON);
        let mut rays = ONWARD[usize::from(way.min(NOWHERE))][usize::from(legal)];
        while rays != 0 {
            let ahead = Direction::ALL[rays.trailing_zeros() as usize % 8];
            rays &= rays - 1;
            if ahead.is_diagonal() {
                self.diagonal(cell, cost, steps, ahead);
            } else {
                self.straight(cell, cost, steps[0], ahead);
            }
        }
        true
    }

    fn diagonal(&mut self, mut cell: Cell, mut cost: u32, steps: [u32; 2], ahead: Direction) {
        loop {
            (cell, cost) = (cell.step(ahead), cost + steps[1]);
            let Some((tile, flows)) = enter(self.layer, self.costs, self.fence, cell) else {
                return;
            };
            let place = place(cell);
            if cost >= tile.cost(place) {
                return;
            }
            self.reached += u32::from(tile.cost(place) == UNREACHED);
            tile.write(place, cost, ahead.opposite().index() as u8);
            let legal = legal(self.costs, cell, tile.kind(place));
            if !flows || legal == 0 || cost >= self.horizon {
                return self.hold(cell, cost);
            }
            self.worked += 1;
            for hand in [-1, 1] {
                if legal & bit(ahead, hand) != 0 {
                    self.straight(cell, cost, steps[0], ahead.turned(hand));
                }
            }
            if legal & bit(ahead, 0) == 0 {
                return;
            }
        }
    }

    #[inline]
    fn straight(&mut self, from: Cell, cost: u32, step: u32, ahead: Direction) {
        match ahead {
            Direction::East => self.run::<0>(from, cost, step),
            Direction::South => self.run::<2>(from, cost, step),
            Direction::West => self.run::<4>(from, cost, step),
            _ => self.run::<6>(from, cost, step),
        }
    }

    /// A straight ray. Each direction has its own copy, whose loop is a few instructions a cell.
    fn run<const AHEAD: usize>(&mut self, from: Cell, mut cost: u32, step: u32) {
        let ahead = Direction::ALL[AHEAD];
        let (way, [dx, dy]) = (ahead.opposite().index(), ahead.offset());
        let (map, mut first) = (self.layer.bounds(), from.step(ahead));
        while let Some((tile, flows)) = enter(self.layer, self.costs, self.fence, first) {
            let (at, last) = if dx == 0 { (first.y, map.max.y) } else { (first.x, map.max.x) };
            let within = at % SIDE as i32;
            let room = if dx + dy < 0 { within } else { (SIDE as i32 - 1 - within).min(last - at) };
            let horizon = if flows { self.horizon } else { 0 };
            let (mut place, mut reached, mut passed) = (place(first), 0, 0);
            let rays = loop {
                cost += step;
                if cost >= tile.cost(place) {
                    break Some(0);
                }
                reached += u32::from(tile.cost(place) == UNREACHED);
                tile.write(place, cost, way as u8);
                if tile.kind(place) != OPEN || cost >= horizon {
                    let cell = first.offset(dx * passed, dy * passed);
                    let legal = legal(self.costs, cell, tile.kind(place));
                    let rays = if legal == 0 { u8::MAX } else { ONWARD[way][usize::from(legal)] };
                    if rays != bit(ahead, 0) || cost >= horizon {
                        break Some(rays);
                    }
                }
                passed += 1;
                if passed > room {
                    break None;
                }
                place = place.wrapping_add_signed((dy * SIDE as i32 + dx) as isize);
            };
            (self.reached, self.worked) = (self.reached + reached, self.worked + passed as u32);
            first = first.offset(dx * passed, dy * passed);
            match rays {
                Some(0) => return,
                Some(_) => return self.hold(first, cost),
                None => {}
            }
        }
    }
}

/// The legal steps of a plain cell, and none for an odd one.
#[inline]
fn legal(costs: &impl StepCost, cell: Cell, kind: u8) -> u8 {
    match kind {
        OPEN => u8::MAX,
        ODD => 0,
        _ => costs.plain_steps(cell),
    }
}

/// The tile of a cell on the map, and whether a ray may go on through it.
#[inline(always)]
fn enter<'a>(
    layer: &'a mut Layer,
    costs: &impl StepCost,
    fence: Fence,
    cell: Cell,
) -> Option<(&'a mut Tile, bool)> {
    let at = tile_of(cell);
    let tile = layer.contains(cell).then(|| layer.tiles.make(at))?;
    let flows = match fence {
        Fence::Tile(only) => at == only,
        Fence::Surveyed => tile.is_surveyed,
        Fence::None => {
            if !tile.is_surveyed {
                survey(tile, costs, at);
            }
            true
        }
    };
    Some((tile, flows))
}
