//! A cell's ground and terrain: setting them, and what they are to one mover.

use super::ground::Surface;
use super::terrain::{PLAIN, thousandths_of};
use crate::{
    Cell, ChangeKind, Grid, Ground, Locomotion, LocomotionId, Mover, NavError, Occupant, limits,
};

impl Grid {
    /// How many different locomotions a grid can have besides the default: 255.
    pub const MAX_LOCOMOTIONS: usize = limits::MAX_LOCOMOTIONS;

    /// What the cell is made of.
    #[inline]
    pub fn ground(&self, cell: Cell) -> Ground {
        self.surface(cell).ground()
    }

    /// How many times longer than plain floor the cell takes to cross, for a mover with no terrain of
    /// its own for that ground. It is infinite if such a mover cannot.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> f32 {
        self.terrain_for(Mover::default(), cell)
    }

    /// The same for this mover.
    #[inline]
    pub fn terrain_for(&self, mover: Mover, cell: Cell) -> f32 {
        if self.ground_bars(mover, cell) {
            return f32::INFINITY;
        }
        f32::from(self.thousandths(mover, cell)) / f32::from(PLAIN)
    }

    /// Whether every cell has terrain 1 for every mover that can stand on it.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.terrain.is_uniform() & self.grounds.least.is_none()
    }

    /// Whether the mover could not stand on the cell even with nothing built there: it is rock, or
    /// ground that the mover does not cross.
    #[inline]
    pub fn bars(&self, mover: Mover, cell: Cell) -> bool {
        self.occupant(cell) == Occupant::Rock || self.ground_bars(mover, cell)
    }

    /// Whether a part of the mover's body may lie on the cell now.
    #[inline]
    pub fn admits(&self, mover: Mover, cell: Cell) -> bool {
        self.is_open(cell, mover.doors()) && !self.ground_bars(mover, cell)
    }

    /// Makes the cell take `terrain` times as long as plain floor. Its ground stays.
    #[doc(alias("movement cost", "weight"))]
    pub fn set_terrain(&mut self, cell: impl Into<Cell>, terrain: f32) -> Result<(), NavError> {
        let cell = cell.into();
        self.index(cell).ok_or(NavError::OffMap(cell))?;
        thousandths_of(terrain)?;
        self.set_ground(cell, self.ground(cell), terrain)
    }

    /// Says what the cell is made of, and its terrain for the movers that have none of their own for
    /// that ground. Infinity keeps those off it, though shots and sight still cross it.
    ///
    /// ```
    /// use breachwork_nav::{Cell, Grid, Ground, Locomotion, Mover};
    ///
    /// let (mut grid, water) = (Grid::new(3, 1)?, Ground::new(1).unwrap());
    /// grid.set_ground([1, 0], water, f32::INFINITY)?;
    /// let swimming = grid.add_locomotion(Locomotion::default().with_terrain(water, 2.0))?;
    /// assert!(!grid.fits(Mover::default(), Cell::new(1, 0)));
    /// assert!(grid.fits(Mover::default().with_locomotion(swimming), Cell::new(1, 0)));
    /// # Ok::<(), breachwork_nav::NavError>(())
    /// ```
    pub fn set_ground(
        &mut self,
        cell: impl Into<Cell>,
        ground: Ground,
        terrain: f32,
    ) -> Result<(), NavError> {
        let cell = cell.into();
        let index = self.index(cell).ok_or(NavError::OffMap(cell))?;
        let (old, new) = (self.grounds.get(index), Surface::new(ground, terrain == f32::INFINITY));
        // Ground that nobody walks counts as plain, so that a moat leaves a map uniform.
        let value = if new.is_endless() { PLAIN } else { thousandths_of(terrain)? };
        let (cell_count, is_repriced) =
            ((self.width() * self.height()) as usize, value != self.terrain.get(index));
        if is_repriced {
            self.terrain.set(index, value, cell_count);
        }
        if is_repriced || old != new {
            self.history.record(ChangeKind::Terrain, cell.into());
            self.history.absorb([u32::from(new.0) << 16 | u32::from(value)]);
        }
        if old != new {
            self.grounds.set(index, new, cell_count);
            for (surface, kind) in [(old, ChangeKind::Opened), (new, ChangeKind::Blocked)] {
                if self.grounds.bars_anyone(surface) {
                    self.history.record(kind, cell.into());
                }
            }
        }
        Ok(())
    }

    /// The id for movers that get about in this way. An equal one that was added before has the same.
    ///
    /// A new one counts as an edit of the whole map, so add them all before play if you can. It is an
    /// error if a finite terrain is outside [`Grid::TERRAIN_RANGE`], or if one is NaN.
    pub fn add_locomotion(&mut self, locomotion: Locomotion) -> Result<LocomotionId, NavError> {
        if let Some((id, _)) = self.locomotions().find(|&(_, known)| known == locomotion) {
            return Ok(id);
        }
        let id = self.grounds.add(locomotion)?;
        self.history.record(ChangeKind::Terrain, self.bounds());
        let own = self.grounds.table(id).into_iter().flat_map(|table| table.own).map(u32::from);
        self.history.absorb(own.chain([self.grounds.barred(id), locomotion.shunned]));
        Ok(id)
    }

    /// Every locomotion, the default first.
    pub fn locomotions(&self) -> impl Iterator<Item = (LocomotionId, Locomotion)> {
        let added = self.grounds.tables.iter().map(|table| table.locomotion);
        (0..=u8::MAX).map(LocomotionId).zip(std::iter::once(Locomotion::default()).chain(added))
    }

    #[inline]
    fn surface(&self, cell: Cell) -> Surface {
        self.index(cell).map_or(Surface::default(), |index| self.grounds.get(index))
    }

    /// Whether [`Grid::ground_bars`] may be true of any cell.
    #[inline]
    pub(crate) fn ground_may_bar(&self) -> bool {
        self.grounds.may_bar
    }

    #[inline]
    pub(crate) fn ground_bars(&self, mover: Mover, cell: Cell) -> bool {
        self.grounds.may_bar && self.looks_barred(mover.locomotion(), cell)
    }

    #[inline(never)]
    fn looks_barred(&self, id: LocomotionId, cell: Cell) -> bool {
        self.surface(cell).is_among(self.grounds.barred(id))
    }

    /// The mover's terrain. It is finite even where the mover cannot stand.
    #[inline]
    pub(crate) fn thousandths(&self, mover: Mover, cell: Cell) -> u16 {
        let Some(index) = self.index(cell) else { return PLAIN };
        let table = self.grounds.table(mover.locomotion());
        match table.map_or(0, |table| table.own[self.grounds.get(index).ground().index()]) {
            0 => self.terrain.get(index),
            own => own,
        }
    }

    /// The same for a square of cells with this top left one, by row and column.
    #[inline]
    pub(crate) fn thousandths_over<const SIDE: usize>(
        &self,
        mover: Mover,
        first: Cell,
    ) -> [[u16; SIDE]; SIDE] {
        let mut block = [[PLAIN; SIDE]; SIDE];
        let last = first.offset(SIDE as i32 - 1, SIDE as i32 - 1);
        let has_own = self.grounds.table(mover.locomotion()).is_some();
        let start = self.index(first).filter(|_| !has_own && self.index(last).is_some());
        for (y, row) in block.iter_mut().enumerate() {
            match start.and_then(|start| self.terrain.run(start + y * self.width() as usize)) {
                Some(run) => *row = *run,
                None => {
                    *row = std::array::from_fn(|x| {
                        self.thousandths(mover, first.offset(x as i32, y as i32))
                    })
                }
            }
        }
        block
    }

    /// The mover meets no terrain below the first, and none above the second.
    pub(crate) fn terrain_range(&self, mover: Mover) -> [u16; 2] {
        let own = self.grounds.table(mover.locomotion()).into_iter().flat_map(|it| it.paces());
        own.fold(self.terrain.range(), |[least, greatest], it| [least.min(it), greatest.max(it)])
    }
}
