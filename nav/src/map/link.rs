//! Ways between cells that are not neighbours.

use crate::{Bounds, Cell, NavError, limits};

/// Names a link. It is never given out twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LinkId(pub(super) u32);

impl LinkId {
    /// A grid's links are numbered from 0, in the order in which they were added.
    #[inline]
    pub const fn number(self) -> u32 {
        self.0
    }

    /// It as a plain number, to store or to hand to another language.
    #[inline]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The id that [`Self::to_bits`] gave this for. Any other number is safe, and may name nothing.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

/// What sort of link it is, in the host's own numbering. A [`Locomotion`](crate::Locomotion) says
/// which sorts it takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LinkKind(u8);

impl LinkKind {
    /// How many there can be.
    pub const COUNT: usize = 32;

    /// The kind with this number, if it is below [`LinkKind::COUNT`]. The default is 0.
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// Its number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A ladder, stair, jump, drop, tunnel or portal. It is closed to a mover that does not fit at both
/// ends, as when something is built on one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias("off-mesh link", "ladder", "stairs", "teleporter", "portal", "jump"))]
pub struct Link {
    /// One end: the top left cell of the square on which a mover stands there.
    pub from: Cell,
    /// The other.
    pub to: Cell,
    /// How long it takes, however fast the mover walks: from 0 to 1,000,000.
    pub seconds: f32,
    /// Whether it leads only from `from` to `to`. Default: false.
    pub one_way: bool,
    /// What sort it is, which decides who takes it. Default: kind 0.
    pub kind: LinkKind,
    /// The widest mover that it takes, in cells. Default: 1.
    pub width: u32,
    /// The least seconds between two units entering it, from either end. Default: 0.
    pub interval: f32,
}

impl Link {
    /// A link both ways, for movers one cell wide.
    pub fn new(from: impl Into<Cell>, to: impl Into<Cell>, seconds: f32) -> Self {
        let (from, to, kind) = (from.into(), to.into(), LinkKind::default());
        Self { from, to, seconds, one_way: false, kind, width: 1, interval: 0.0 }
    }

    /// Sets [`one_way`](Self::one_way).
    #[must_use]
    pub fn with_one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    /// Sets [`kind`](Self::kind).
    #[must_use]
    pub fn with_kind(self, kind: LinkKind) -> Self {
        Self { kind, ..self }
    }

    /// Sets [`width`](Self::width).
    #[must_use]
    pub fn with_width(self, width: u32) -> Self {
        Self { width, ..self }
    }

    /// Sets [`interval`](Self::interval).
    #[must_use]
    pub fn with_interval(self, interval: f32) -> Self {
        Self { interval, ..self }
    }

    pub(super) fn check(&self) -> Result<(), NavError> {
        let is_time = |seconds| (0.0..=limits::MAX_LINK_SECONDS).contains(&seconds);
        match *self {
            Self { from, to, .. } if from == to => Err(NavError::LinkToItself(from)),
            Self { seconds, .. } if !is_time(seconds) => Err(NavError::LinkSeconds(seconds)),
            Self { interval, .. } if !is_time(interval) => Err(NavError::LinkInterval(interval)),
            Self { width: 1..=limits::MAX_WIDTH, .. } => Ok(()),
            Self { width, .. } => Err(NavError::LinkWidth(width)),
        }
    }
}

/// A link, taken in one direction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Crossing {
    /// Which link.
    pub link: LinkId,
    /// The end at which it is entered.
    pub from: Cell,
    /// The end at which it is left.
    pub to: Cell,
    /// How long it takes.
    pub seconds: f32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Links {
    /// By rising id.
    pub(super) all: Vec<(LinkId, Link)>,
    /// Both ends of each, sorted.
    pub(super) ends: Vec<(Cell, LinkId)>,
    pub(super) issued: u32,
}

impl Links {
    #[inline]
    pub(super) fn get(&self, id: LinkId) -> Option<&Link> {
        Some(&self.all[self.all.binary_search_by_key(&id, |it| it.0).ok()?].1)
    }

    /// Those that have an end on the cell.
    #[inline]
    pub(super) fn at(&self, cell: Cell) -> impl Iterator<Item = (LinkId, &Link)> + Clone {
        let later = &self.ends[self.ends.partition_point(|end| end.0 < cell)..];
        later
            .iter()
            .take_while(move |end| end.0 == cell)
            .filter_map(|&(_, id)| Some((id, self.get(id)?)))
    }

    pub(super) fn insert(&mut self, link: Link) -> Result<LinkId, NavError> {
        let id = LinkId(self.issued);
        let next = self.issued.checked_add(1).filter(|_| self.all.len() < limits::MAX_LINKS);
        self.issued = next.ok_or(NavError::TooManyLinks)?;
        self.all.push((id, link));
        for end in [(link.from, id), (link.to, id)] {
            self.ends.insert(self.ends.partition_point(|&other| other < end), end);
        }
        Ok(id)
    }

    pub(super) fn remove(&mut self, id: LinkId) -> Option<Link> {
        let place = self.all.binary_search_by_key(&id, |it| it.0).ok()?;
        self.ends.retain(|end| end.1 != id);
        Some(self.all.remove(place).1)
    }

    pub(super) fn is_sound(&self, map: Bounds) -> bool {
        let mut ends: Vec<_> =
            self.all.iter().flat_map(|&(id, it)| [(it.from, id), (it.to, id)]).collect();
        ends.sort_unstable();
        self.all.len() <= limits::MAX_LINKS
            && self.all.is_sorted_by(|a, b| a.0 < b.0)
            && self.all.iter().all(|(id, link)| id.0 < self.issued && link.check().is_ok())
            && self.ends == ends
            && ends.iter().all(|end| map.contains(end.0))
    }
}
