//! A level while it is being read: a symbol for each cell, and the objects that an editor placed.

use breachwork_nav::{Bounds, Cell, Grid};

use crate::scenario::Kind;
use crate::{Error, Result};

const NO_OBJECT: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    width: u32,
    height: u32,
    kinds: Vec<Kind>,
    /// For each cell, its place in `objects`. Empty while there are none.
    owners: Vec<u32>,
    objects: Vec<Object>,
}

/// Cells that an editor holds to be one thing, and how it differs from its symbol's legend entry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Object {
    pub health: Option<f32>,
    pub material: Option<String>,
}

/// Refuses a map that is empty or too large. Call it before anything of that size is made.
pub(super) fn check_size(width: u64, height: u64) -> Result<()> {
    let limit = Grid::MAX_SIDE;
    if width == 0 || height == 0 {
        Err(Error::new("the map is empty"))
    } else if width.max(height) > u64::from(limit) {
        Err(Error::new(format!(
            "the map is {width} × {height} cells, and the limit is {limit} × {limit}"
        )))
    } else {
        Ok(())
    }
}

impl Drawing {
    /// A map of floor.
    pub(super) fn new(width: u64, height: u64) -> Result<Self> {
        check_size(width, height)?;
        let kinds = vec![Kind::FLOOR; (width * height) as usize];
        Ok(Self {
            width: width as u32,
            height: height as u32,
            kinds,
            owners: Vec::new(),
            objects: Vec::new(),
        })
    }

    pub(crate) fn width(&self) -> u32 {
        self.width
    }

    pub(crate) fn height(&self) -> u32 {
        self.height
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::new([0, 0], [self.width as i32 - 1, self.height as i32 - 1])
    }

    /// Every cell's symbol, in reading order.
    pub(crate) fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as u32, cell.y as u32);
        (x < self.width && y < self.height).then(|| (y * self.width + x) as usize)
    }

    pub(crate) fn kind(&self, cell: Cell) -> Kind {
        self.index(cell).map_or(Kind::ROCK, |index| self.kinds[index])
    }

    /// Draws over a cell, which leaves any object that it was part of. Off the map it does nothing.
    pub(crate) fn set(&mut self, cell: Cell, kind: Kind) {
        let Some(index) = self.index(cell) else { return };
        self.kinds[index] = kind;
        if let Some(owner) = self.owners.get_mut(index) {
            *owner = NO_OBJECT;
        }
    }

    /// The number of the object that the cell is part of.
    pub(crate) fn object_at(&self, cell: Cell) -> Option<u32> {
        self.owners.get(self.index(cell)?).copied().filter(|&owner| owner != NO_OBJECT)
    }

    pub(crate) fn object(&self, number: u32) -> &Object {
        &self.objects[number as usize]
    }
}
