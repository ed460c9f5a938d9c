//! What changed on a grid, where and when.

use std::collections::VecDeque;

use crate::Bounds;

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

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct History {
    pub(crate) latest: Revision,
    pub(crate) blocked: Revision,
    pub(crate) opened: Revision,
    recent: VecDeque<Change>,
}

impl History {
    /// Whoever is further behind than this does better to start afresh than to catch up.
    const KEPT: usize = 4096;

    pub(crate) fn record(&mut self, kind: ChangeKind, bounds: Bounds) {
        self.latest.0 += 1;
        match kind {
            ChangeKind::Blocked => self.blocked = self.latest,
            ChangeKind::Opened => self.opened = self.latest,
            ChangeKind::Terrain => {}
        }
        if self.recent.len() == Self::KEPT {
            self.recent.pop_front();
        }
        self.recent.push_back(Change { kind, bounds });
    }

    pub(crate) fn since(&self, then: Revision) -> Option<impl Iterator<Item = Change> + Clone> {
        let missed = usize::try_from(self.latest.0.checked_sub(then.0)?).ok()?;
        Some(self.recent.range(self.recent.len().checked_sub(missed)?..).copied())
    }
}
