//! What changed on a grid, where and when.

use std::collections::VecDeque;

use crate::{Bounds, Cell, StableHasher};

/// A moment in a grid's history. Each edit makes a later one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Revision(u64);

/// What an edit did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ChangeKind {
    /// Cells were closed. This matters only to routes that cross them.
    Blocked,
    /// Cells were opened. This matters to those who had no route, or a partial one.
    Opened,
    /// Cells became dearer or cheaper to cross.
    Terrain,
    /// An obstacle was changed in place, in a way that lets nobody else through or stops them.
    Altered,
}

/// One edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Change {
    /// What it did.
    pub kind: ChangeKind,
    /// Every cell that it touched lies in here.
    pub bounds: Bounds,
}

/// A revision of one particular map. The default belongs to none.
///
/// Two grids can be at the same revision, as can two futures of a game that was rolled back. The
/// digest of all the edits so far tells them apart, so nothing worked out for one serves the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Version {
    pub(crate) revision: Revision,
    digest: StableHasher,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct History {
    pub(crate) latest: Revision,
    pub(crate) blocked: Revision,
    pub(crate) opened: Revision,
    pub(super) digest: StableHasher,
    /// Each edit, with the digest before it.
    recent: VecDeque<(Change, StableHasher)>,
}

impl History {
    /// Whoever is further behind than this does better to start afresh than to catch up.
    const KEPT: usize = 4096;

    pub(crate) fn record(&mut self, kind: ChangeKind, bounds: Bounds) {
        self.latest.0 += 1;
        match kind {
            ChangeKind::Blocked => self.blocked = self.latest,
            ChangeKind::Opened => self.opened = self.latest,
            ChangeKind::Terrain | ChangeKind::Altered => {}
        }
        if self.recent.len() == Self::KEPT {
            self.recent.pop_front();
        }
        // All its room is taken at once, so that no later edit allocates in the middle of a step.
        self.recent.reserve_exact(Self::KEPT - self.recent.len());
        self.recent.push_back((Change { kind, bounds }, self.digest));
        self.absorb([kind as u32]);
        self.absorb([bounds.min, bounds.max].map(Cell::packed));
    }

    /// Adds to the digest what the bounds of the latest edit do not say.
    pub(crate) fn absorb(&mut self, details: impl IntoIterator<Item = u32>) {
        self.digest.add(details);
    }

    #[inline]
    pub(crate) fn version(&self) -> Version {
        Version { revision: self.latest, digest: self.digest }
    }

    /// Whether the edits that are kept lead from `then` to now.
    pub(crate) fn follows(&self, then: Version) -> bool {
        self.place_of(then.revision).is_some_and(|place| {
            self.recent.get(place).map_or(self.digest, |&(_, before)| before) == then.digest
        })
    }

    pub(crate) fn since(&self, then: Revision) -> Option<impl Iterator<Item = Change> + Clone> {
        Some(self.recent.range(self.place_of(then)?..).map(|&(change, _)| change))
    }

    fn place_of(&self, then: Revision) -> Option<usize> {
        let missed = usize::try_from(self.latest.0.checked_sub(then.0)?).ok()?;
        self.recent.len().checked_sub(missed)
    }

    /// A table that has never been filled has the default version, so no history may follow that.
    pub(super) fn is_sound(&self, map: Bounds) -> bool {
        self.recent.len() <= Self::KEPT
            && self.recent.iter().all(|(it, _)| map.union(it.bounds) == map)
            && !self.follows(Version::default())
    }
}
