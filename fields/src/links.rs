//! The steps that do not lead to a neighbour.

use breachwork_nav::{Bounds, Cell, Crossing, Grid, LinkId, Mover, NavError};

/// A grid's links, as one mover takes them and at what cost. See [`StepCost::links`].
///
/// [`StepCost::links`]: crate::StepCost::links
#[derive(Clone, Copy, Debug)]
pub struct Links<'a> {
    grid: &'a Grid,
    mover: Mover,
    speed: f32,
    tolls: &'a [(LinkId, u32)],
    breaks_in: bool,
    is_backward: bool,
}

impl<'a> Links<'a> {
    /// Those that a mover takes. `None` if the grid has no links.
    #[inline]
    pub fn new(grid: &'a Grid, mover: Mover) -> Option<Self> {
        let links =
            Self { grid, mover, speed: 1.0, tolls: &[], breaks_in: false, is_backward: false };
        grid.has_links().then_some(links)
    }

    /// Says how many cells of plain floor the mover walks in a second, which is what weighs a link's
    /// seconds against walking. The default is 1. It is an error unless it is finite and above 0.
    #[inline]
    pub fn with_speed(self, cells_per_second: f32) -> Result<Self, NavError> {
        Ok(Self { speed: NavError::check_speed(cells_per_second)?, ..self })
    }

    /// The open crossings that end on a cell, with their costs.
    pub(crate) fn leading_to(self, cell: Cell) -> impl Iterator<Item = (Crossing, u32)> {
        self.at(cell).filter(move |it| it.to == cell).filter_map(move |it| self.priced(it))
    }

    /// The same for those that begin on it.
    pub(crate) fn leading_from(self, cell: Cell) -> impl Iterator<Item = (Crossing, u32)> {
        self.at(cell).filter(move |it| it.from == cell).filter_map(move |it| self.priced(it))
    }

    /// The cells of the area on which a link ends.
    pub(crate) fn ends_in(self, area: Bounds) -> impl Iterator<Item = Cell> {
        self.grid.link_ends_in(area)
    }

    /// Both ends of each crossing that has one in the area, open or not.
    pub(crate) fn ends_joined_to(self, area: Bounds) -> impl Iterator<Item = Cell> {
        self.ends_in(area).flat_map(move |end| self.at(end)).flat_map(|it| [it.from, it.to])
    }

    /// Every crossing, open or not, with its cost.
    pub(crate) fn all(self) -> impl Iterator<Item = (Crossing, u32)> {
        self.grid.crossings(self.mover).map(move |it| (self.turned(it), self.cost(&it)))
    }

    fn at(self, cell: Cell) -> impl Iterator<Item = Crossing> {
        self.grid.crossings_at(self.mover, cell).map(move |it| self.turned(it))
    }

    fn turned(self, mut crossing: Crossing) -> Crossing {
        if self.is_backward {
            std::mem::swap(&mut crossing.from, &mut crossing.to);
        }
        crossing
    }

    fn priced(self, crossing: Crossing) -> Option<(Crossing, u32)> {
        let Self { grid, mover, .. } = self;
        let can_enter = match self.breaks_in {
            true => !mover.square(crossing.from).cells().any(|cell| grid.bars(mover, cell)),
            false => grid.fits(mover, crossing.from),
        };
        (can_enter && grid.fits(mover, crossing.to)).then(|| (crossing, self.cost(&crossing)))
    }

    fn cost(self, crossing: &Crossing) -> u32 {
        crossing.cost(self.speed).saturating_add(self.toll(crossing.link))
    }
}

/// For the other breachwork crates alone.
#[doc(hidden)]
impl<'a> Links<'a> {
    /// For one who can break what stands on a near end, and pays these tolls, sorted by link.
    #[must_use]
    pub fn for_siege(self, tolls: &'a [(LinkId, u32)]) -> Self {
        Self { tolls, breaks_in: true, ..self }
    }

    /// Each open crossing turned round, for a field of the ways from its goal.
    #[must_use]
    pub fn backward(self) -> Self {
        Self { breaks_in: false, is_backward: true, ..self }
    }

    /// The cheapest open crossing from one cell to another, and its cost.
    pub fn best_between(self, from: Cell, to: Cell) -> Option<(Crossing, u32)> {
        self.leading_from(from).filter(|(it, _)| it.to == to).min_by_key(|&(_, cost)| cost)
    }

    /// What a link costs besides its time.
    pub fn toll(self, link: LinkId) -> u32 {
        self.tolls.binary_search_by_key(&link, |it| it.0).map_or(0, |place| self.tolls[place].1)
    }
}
