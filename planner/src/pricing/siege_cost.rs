//! The step cost that puts breaking inside the field.

use breachwork_fields::parts::{
    Page, SIDE, Steps, even_costs, keep_bits, keep_open, keep_plain, tile_of, walking_steps,
};
use breachwork_fields::{IMPASSABLE, Links, StepCost};
use breachwork_nav::{Cell, DIAGONAL_COST, Direction, Grid, ObstacleId, Occupant, STRAIGHT_COST};

use super::capacity::face_against;
use super::prices::Prices;
use super::sweep::Sweep;
use crate::Attacker;

/// A step costs its travel, its tolls, and the break of each structure that it newly sweeps.
#[derive(Clone, Copy)]
pub(crate) struct SiegeCost<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) attacker: &'a Attacker,
    /// `None` for flyers, to whom every step is free.
    pub(crate) steps: Option<&'a Steps>,
    pub(crate) prices: &'a Prices,
}

impl SiegeCost<'_> {
    /// A bit for each direction in which a step breaks nothing.
    #[inline]
    pub(crate) fn free_steps(&self, cell: Cell) -> u8 {
        self.steps.map_or(u8::MAX, |steps| steps.from(self.grid, self.attacker.mover, cell))
    }

    #[inline]
    pub(crate) fn is_free(&self, from: Cell, direction: Direction) -> bool {
        self.free_steps(from) >> direction.index() & 1 == 1
    }

    #[inline]
    pub(crate) fn travel(&self, from: Cell, direction: Direction) -> u32 {
        match self.steps {
            Some(_) => self.grid.step_cost(self.attacker.mover, from, direction),
            None if direction.is_diagonal() => DIAGONAL_COST,
            None => STRAIGHT_COST,
        }
    }

    /// The toll for the fire that a unit takes on this square while it destroys an obstacle.
    #[inline]
    pub(crate) fn standing_toll(&self, square: Cell, id: ObstacleId, face: usize) -> u32 {
        if !self.prices.fears_fire() {
            return 0;
        }
        self.prices.standing_toll(square, self.prices.stay(id.index()).time[face])
    }

    /// The toll for a straight step and for a diagonal one, into `to`.
    #[inline]
    pub(crate) fn tolls(&self, to: Cell) -> [u32; 2] {
        let toll = self.prices.toll(to);
        [toll, toll * DIAGONAL_COST / STRAIGHT_COST]
    }

    #[inline]
    fn walk(&self, from: Cell, direction: Direction) -> u32 {
        let tolls = self.tolls(from.step(direction));
        self.travel(from, direction) + tolls[usize::from(direction.is_diagonal())]
    }

    /// The cost of each of these steps into a square, and [`IMPASSABLE`] for the rest.
    #[inline]
    fn walks_into(&self, to: Cell, free: u8) -> [u32; 8] {
        let travel = match self.steps {
            Some(_) => walking_steps(self.grid, self.attacker.mover, to, free),
            None => Direction::ALL.map(|side| self.travel(to, side)),
        };
        match self.tolls(to) {
            [0, _] => travel,
            tolls => std::array::from_fn(|side| travel[side].saturating_add(tolls[side % 2])),
        }
    }

    /// Calls `broken` once for each obstacle that the step must break, with a cell to strike.
    /// False if rock or ground that the body cannot stand on is in the way, or an obstacle that
    /// shares no edge with it.
    pub(crate) fn breaks(
        &self,
        from: Cell,
        direction: Direction,
        mut broken: impl FnMut(ObstacleId, Cell),
    ) -> bool {
        let (grid, mover) = (self.grid, self.attacker.mover);
        let (body, sweep) = (mover.square(from), Sweep::of(mover, from, direction));
        for place in 0..sweep.len {
            let cell = sweep.cell(place);
            let occupant = grid.occupant(cell);
            let id = match occupant {
                _ if grid.bars(mover, cell) => return false,
                Occupant::Obstacle(id) if !grid.is_open(cell, mover.doors()) => id,
                _ => continue,
            };
            let is_same = |cell| grid.occupant(cell) == occupant;
            let is_under = |y| (body.min.x..body.max.x + 1).any(|x| is_same(Cell::new(x, y)));
            let is_paid = (body.min.y..body.max.y + 1).any(is_under)
                || (0..place).any(|earlier| is_same(sweep.cell(earlier)));
            if !is_paid {
                if sweep.is_corner(place) {
                    return false;
                }
                broken(id, cell);
            }
        }
        true
    }

    /// The first obstacle that a step must break, if it breaks any and can be taken at all.
    #[inline]
    pub(crate) fn first_break(&self, from: Cell, direction: Direction) -> Option<ObstacleId> {
        self.first_face(from, direction).map(|(id, _)| id)
    }

    /// The same, with the face that is struck.
    #[inline]
    pub(crate) fn first_face(
        &self,
        from: Cell,
        direction: Direction,
    ) -> Option<(ObstacleId, usize)> {
        let mut first = None;
        let possible = !self.is_free(from, direction)
            && self.breaks(from, direction, |id, cell| first = first.or(Some((id, cell))));
        let (id, cell) = first.filter(|_| possible)?;
        Some((id, face_against(cell, self.attacker.mover.square(from))))
    }

    #[inline(never)]
    fn breach(&self, from: Cell, direction: Direction) -> u32 {
        let bars = |cell| self.grid.bars(self.attacker.mover, cell);
        let left = Sweep::of(self.attacker.mover, from.step(direction), direction.opposite());
        if bars(from) || (0..left.len).any(|place| bars(left.cell(place))) {
            return IMPASSABLE;
        }
        let mut cost = self.walk(from, direction);
        let possible = self.breaks(from, direction, |id, cell| {
            let face = face_against(cell, self.attacker.mover.square(from));
            let price =
                self.prices.of(id.index())[face].saturating_add(self.standing_toll(from, id, face));
            let barred = cost == IMPASSABLE || price == IMPASSABLE;
            cost = if barred { IMPASSABLE } else { cost.saturating_add(price).min(IMPASSABLE - 1) };
        });
        if possible { cost } else { IMPASSABLE }
    }
}

impl StepCost for SiegeCost<'_> {
    #[inline]
    fn step(&self, from: Cell, direction: Direction) -> u32 {
        if self.is_free(from, direction) {
            self.walk(from, direction)
        } else {
            self.breach(from, direction)
        }
    }

    #[inline]
    fn steps_into(&self, to: Cell) -> [u32; 8] {
        let free = self.free_steps(to);
        // Where nothing is built, what blocks a step is rock or ground.
        let may_break = free != u8::MAX && self.steps.is_some_and(|it| it.may_meet_obstacles(to));
        let (mut costs, mut blocked) =
            (self.walks_into(to, free), if may_break { !free } else { 0 });
        while blocked != 0 {
            let outward = Direction::ALL[blocked.trailing_zeros() as usize];
            costs[outward.index()] = self.breach(to.step(outward), outward.opposite());
            blocked &= blocked - 1;
        }
        costs
    }

    fn least_step(&self) -> u32 {
        self.steps.map_or(STRAIGHT_COST, |_| self.grid.least_step_cost())
    }

    #[inline]
    fn links(&self) -> Option<Links<'_>> {
        let links =
            Links::new(self.grid, self.attacker.mover)?.with_speed(self.attacker.speed).ok();
        Some(self.steps.and(links)?.for_siege(&self.prices.terms.link_tolls))
    }

    fn plain_cells(&self, corner: Cell) -> Page<u8> {
        let (grid, mover) = (self.grid, self.attacker.mover);
        let mut plain = self.steps.map_or([[u8::MAX; SIDE]; SIDE], |steps| {
            let mut steps = steps.of_tile(grid, mover, corner);
            if steps.has_obstacles {
                keep_open(&mut steps.legal);
            }
            keep_plain(steps.legal, grid, mover, corner)
        });
        for (row, bits) in plain.iter_mut().zip(self.prices.untolled(tile_of(corner))) {
            keep_bits(row, bits);
        }
        plain
    }

    #[inline]
    fn plain_steps(&self, cell: Cell) -> u8 {
        self.free_steps(cell)
    }

    #[inline]
    fn plain_costs(&self, cell: Cell) -> [u32; 2] {
        let on_foot = |_| even_costs(self.grid, self.attacker.mover, cell);
        self.steps.map_or([STRAIGHT_COST, DIAGONAL_COST], on_foot)
    }
}

/// The same costs with no breaking, so that a heading never leans into a wall.
pub(crate) struct FreeSteps<'a>(pub(crate) SiegeCost<'a>);

impl StepCost for FreeSteps<'_> {
    #[inline]
    fn step(&self, from: Cell, direction: Direction) -> u32 {
        if self.0.is_free(from, direction) { self.0.walk(from, direction) } else { IMPASSABLE }
    }

    #[inline]
    fn steps_into(&self, to: Cell) -> [u32; 8] {
        self.0.walks_into(to, self.0.free_steps(to))
    }
}
