//! A grid's links: adding and removing them, and which of them a mover takes.

use super::link::LinkId;
use crate::{Bounds, Cell, ChangeKind, Crossing, Grid, Link, Mover, NavError, Occupant, limits};

impl Grid {
    /// How many links a grid can have at once: 4,096.
    pub const MAX_LINKS: usize = limits::MAX_LINKS;

    /// Joins two cells. Neither may be rock, though either may be built on.
    ///
    /// It is also an error if an end is off the map, both ends are one cell, a figure of the link is
    /// out of range, or the grid has [`Grid::MAX_LINKS`] already.
    pub fn add_link(&mut self, link: Link) -> Result<LinkId, NavError> {
        for end in [link.from, link.to] {
            self.index(end).ok_or(NavError::OffMap(end))?;
            if self.occupant(end) == Occupant::Rock {
                return Err(NavError::LinkInRock(end));
            }
        }
        link.check()?;
        let id = self.links.insert(link)?;
        self.log_link(id, &link, ChangeKind::Opened);
        Ok(id)
    }

    /// Takes a link away, and returns it.
    pub fn remove_link(&mut self, id: LinkId) -> Result<Link, NavError> {
        let link = self.links.remove(id).ok_or(NavError::StaleLink)?;
        self.log_link(id, &link, ChangeKind::Blocked);
        Ok(link)
    }

    /// The link, unless it has been removed.
    #[inline]
    pub fn link(&self, id: LinkId) -> Option<&Link> {
        self.links.get(id)
    }

    /// Every link, oldest first.
    #[inline]
    pub fn links(&self) -> impl ExactSizeIterator<Item = (LinkId, &Link)> + Clone {
        self.links.all.iter().map(|(id, link)| (*id, link))
    }

    /// Whether there is any.
    #[inline]
    pub fn has_links(&self) -> bool {
        !self.links.all.is_empty()
    }

    /// Each way over each link whose kind and width suit the mover, whatever stands on its ends.
    pub fn crossings(&self, mover: Mover) -> impl Iterator<Item = Crossing> + Clone {
        self.links().flat_map(move |(id, link)| self.ways_over(mover, id, link))
    }

    /// Those of [`Grid::crossings`] that begin or end on the cell.
    #[inline]
    pub fn crossings_at(&self, mover: Mover, cell: Cell) -> impl Iterator<Item = Crossing> + Clone {
        self.links.at(cell).flat_map(move |(id, link)| self.ways_over(mover, id, link))
    }

    /// The cells of the area on which a link ends, once for each link. For the other breachwork crates
    /// alone.
    #[doc(hidden)]
    #[inline]
    pub fn link_ends_in(&self, area: Bounds) -> impl Iterator<Item = Cell> + Clone {
        let ends = &self.links.ends;
        let later = ends[ends.partition_point(|end| end.0 < area.min)..].iter().map(|end| end.0);
        later.take_while(move |&cell| cell <= area.max).filter(move |&cell| area.contains(cell))
    }

    /// Whether the mover can make the crossing now: the link is there, suits it, and is not closed.
    pub fn can_cross(&self, mover: Mover, crossing: &Crossing) -> bool {
        self.fits(mover, crossing.from)
            && self.fits(mover, crossing.to)
            && self.crossings_at(mover, crossing.from).any(|it| it == *crossing)
    }

    #[inline]
    fn ways_over(
        &self,
        mover: Mover,
        id: LinkId,
        link: &Link,
    ) -> impl Iterator<Item = Crossing> + Clone + use<> {
        let Link { from, to, seconds, one_way, kind, width, .. } = *link;
        let takes =
            self.grounds.table(mover.locomotion()).is_none_or(|it| it.locomotion.takes(kind));
        let count = if takes && mover.width() <= width { 2 - usize::from(one_way) } else { 0 };
        let ways =
            [[from, to], [to, from]].map(|[from, to]| Crossing { link: id, from, to, seconds });
        ways.into_iter().take(count)
    }

    fn log_link(&mut self, id: LinkId, link: &Link, kind: ChangeKind) {
        self.history.record(kind, link.from.into());
        self.history.record(kind, link.to.into());
        let build = [id.0, link.one_way.into(), link.kind.index() as u32, link.width];
        self.history
            .absorb(build.into_iter().chain([link.seconds, link.interval].map(f32::to_bits)));
    }
}

/// For the saves of `breachwork-agents`, which must keep ids.
#[doc(hidden)]
impl Grid {
    /// The id that the next link will get.
    pub fn next_link_id(&self) -> LinkId {
        LinkId(self.links.issued)
    }

    /// Has the next link get this id, unless that has been issued already.
    pub fn skip_to_link_id(&mut self, id: LinkId) {
        self.links.issued = self.links.issued.max(id.0);
    }
}
