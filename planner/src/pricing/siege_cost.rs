//! The step cost that puts breaking inside the field.

use breachwork_fields::{IMPASSABLE, StepCost};
use breachwork_nav::{
    Cell, DIAGONAL_COST, Direction, Grid, ObstacleId, Occupant, STRAIGHT_COST, StepMap,
};

use super::capacity::face_against;
use super::prices::Prices;
use crate::Attacker;

/// A step costs its travel, its tolls, and the break of each structure that it newly sweeps.
#[derive(Clone, Copy)]
pub(crate) struct SiegeCost<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) attacker: &'a Attacker,
    /// `None` for flyers, to whom every step is free.
    pub(crate) steps: Option<&'a StepMap>,
    pub(crate) prices: &'a Prices,
}

impl SiegeCost<'_> {
    /// A bit for each direction in which a step breaks nothing.
    #[inline]
    pub(crate) fn free_steps(&self, cell: Cell) -> u8 {
        self.steps.map_or(u8::MAX, |steps| steps.steps(cell))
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

    /// A body pays the tolls of the cell under its centre.
    #[inline]
    fn tolled_cell(&self, square: Cell) -> Option<usize> {
        let half = self.attacker.mover.width() as i32 / 2;
        self.grid.index(square.offset(half, half))
    }

    /// How heavily towers fire on this square, as a toll.
    #[inline]
    pub(crate) fn fire(&self, square: Cell) -> u32 {
        self.tolled_cell(square).map_or(0, |at| self.prices.fire(at))
    }

    /// The toll for the fire that a unit takes on this square while it destroys an obstacle.
    #[inline]
    pub(crate) fn standing_toll(&self, square: Cell, id: ObstacleId, face: usize) -> u32 {
        let at = self.prices.fears_fire().then(|| self.tolled_cell(square)).flatten();
        at.map_or(0, |at| self.prices.standing_toll(at, self.prices.stay(id.index()).time[face]))
    }

    /// The toll for a straight step and for a diagonal one, into `to`.
    #[inline]
    pub(crate) fn tolls(&self, to: Cell) -> [u32; 2] {
        let toll = self.tolled_cell(to).map_or(0, |at| self.prices.toll(at));
        [toll, toll * DIAGONAL_COST / STRAIGHT_COST]
    }

    #[inline]
    fn walk(&self, from: Cell, direction: Direction) -> u32 {
        let tolls = self.tolls(from.step(direction));
        self.travel(from, direction) + tolls[usize::from(direction.is_diagonal())]
    }

    /// Calls `broken` once for each obstacle that the step must break, with a cell to strike.
    /// False if rock is in the way, or an obstacle that shares no edge with the body.
    pub(crate) fn breaks(
        &self,
        from: Cell,
        direction: Direction,
        mut broken: impl FnMut(ObstacleId, Cell),
    ) -> bool {
        let (grid, mover) = (self.grid, self.attacker.mover);
        let body = mover.square(from);
        let beside = |cell: &Cell| {
            (body.min.x..=body.max.x).contains(&cell.x)
                || (body.min.y..=body.max.y).contains(&cell.y)
        };
        let swept = mover.swept(from, direction);
        let edge = swept.clone().filter(beside);
        for (place, cell) in edge.clone().chain(swept.filter(|cell| !beside(cell))).enumerate() {
            let occupant = grid.occupant(cell);
            let id = match occupant {
                Occupant::Rock => return false,
                Occupant::Obstacle(id) if !grid.is_open(cell, mover.doors()) => id,
                Occupant::Obstacle(_) | Occupant::Open => continue,
            };
            let mut paid = body.cells().chain(edge.clone().take(place));
            if !paid.any(|cell| grid.occupant(cell) == occupant) {
                if !beside(&cell) {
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
        let is_rock = |cell| self.grid.occupant(cell) == Occupant::Rock;
        let to = from.step(direction);
        if is_rock(from) || self.attacker.mover.swept(to, direction.opposite()).any(is_rock) {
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
        let tolls = self.tolls(to);
        let mut costs: [u32; 8] = if self.grid.is_uniform() {
            let (a, b) = (STRAIGHT_COST + tolls[0], DIAGONAL_COST + tolls[1]);
            [a, b, a, b, a, b, a, b]
        } else {
            // Travel costs the same both ways.
            std::array::from_fn(|d| self.travel(to, Direction::ALL[d]) + tolls[d % 2])
        };
        let mut blocked = !self.free_steps(to);
        while blocked != 0 {
            let outward = Direction::ALL[blocked.trailing_zeros() as usize];
            costs[outward.index()] = self.breach(to.step(outward), outward.opposite());
            blocked &= blocked - 1;
        }
        costs
    }

    fn least_step(&self) -> u32 {
        self.grid.least_step_cost()
    }
}

/// The same costs with no breaking, so that a heading never leans into a wall.
pub(crate) struct FreeSteps<'a>(pub(crate) SiegeCost<'a>);

impl StepCost for FreeSteps<'_> {
    #[inline]
    fn step(&self, from: Cell, direction: Direction) -> u32 {
        if self.0.is_free(from, direction) { self.0.walk(from, direction) } else { IMPASSABLE }
    }
}
