//! A level while it is being read: a symbol for each cell, and the objects that an editor placed.

use std::collections::BTreeMap;

use breachwork_nav::{Bounds, Cell, Grid};

use super::ties::Tie;
use crate::legend::Kind;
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
    shared: BTreeMap<(Option<u32>, Option<String>), u32>,
    pub(crate) ties: Vec<Tie>,
    /// What its file holds that was probably not read as it was meant. These hold a user's text.
    pub(crate) warnings: Vec<String>,
}

/// How something that was placed in an editor differs from its symbol's legend entry.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Object {
    /// Whether its cells are one structure, even if the symbol is not `joined`.
    pub whole: bool,
    pub health: Option<f32>,
    pub material: Option<String>,
}

impl Object {
    /// From an editor's `health` and `material` properties, as text.
    pub(super) fn new(whole: bool, health: Option<&str>, material: Option<&str>) -> Result<Self> {
        let [health, material] =
            [health, material].map(|it| it.map(str::trim).filter(|it| !it.is_empty()));
        let number = |text: &str| {
            let health = text.parse().ok().filter(|&health: &f32| health > 0.0);
            health.ok_or_else(|| {
                Error::new(format!("its health must be a number above 0, and is `{text}`"))
            })
        };
        Ok(Self {
            whole,
            health: health.map(number).transpose()?,
            material: material.map(str::to_owned),
        })
    }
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
            shared: BTreeMap::new(),
            ties: Vec::new(),
            warnings: Vec::new(),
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

    /// Draws over a cell, as part of an object that [`Drawing::add`] has numbered.
    pub(super) fn set_part(&mut self, cell: Cell, kind: Kind, object: Option<u32>) {
        self.set(cell, kind);
        if let (Some(index), Some(object)) = (self.index(cell), object) {
            self.owners[index] = object;
        }
    }

    /// Numbers an object, unless the legend says all there is to say of it. Tiles that are alike
    /// share a number, so that those of a `joined` symbol still join.
    pub(super) fn add(&mut self, object: Object) -> Option<u32> {
        if object == Object::default() {
            return None;
        }
        self.owners.resize(self.kinds.len(), NO_OBJECT);
        let next = self.objects.len() as u32;
        let likeness = (object.health.map(f32::to_bits), object.material.clone());
        let number = if object.whole { next } else { *self.shared.entry(likeness).or_insert(next) };
        if number == next {
            self.objects.push(object);
        }
        Some(number)
    }

    /// The number of the object that the cell is part of.
    pub(crate) fn object_at(&self, cell: Cell) -> Option<u32> {
        self.owners.get(self.index(cell)?).copied().filter(|&owner| owner != NO_OBJECT)
    }

    pub(crate) fn object(&self, number: u32) -> &Object {
        &self.objects[number as usize]
    }
}
