//! How everything that is worked out from a grid learns what to work out again.

use std::hash::Hasher;

use super::revision::Version;
use crate::{Bounds, Grid};

/// Edits in a row are redone together while they fit in this many columns and rows: a word of bits
/// costs the same to redo for one cell as for 64.
const MERGED: [i32; 2] = [64, 16];

impl Grid {
    #[inline]
    pub(crate) fn version(&self) -> Version {
        self.history.version()
    }

    /// A hash of every edit so far, for the state hash of `breachwork-agents`.
    #[doc(hidden)]
    pub fn digest(&self) -> u64 {
        self.history.digest.finish()
    }

    /// Whether this is the map of `then`, a known list of edits later.
    pub(crate) fn follows(&self, then: Version) -> bool {
        self.history.follows(then)
    }

    /// Rectangles that cover all that differs from `then`: the whole map, if that is not known.
    pub(crate) fn areas_edited(&self, then: Version) -> impl Iterator<Item = Bounds> {
        let known = self.changes_since(then.revision).filter(|_| self.follows(then));
        let whole = known.is_none().then(|| self.bounds());
        let mut areas = known.into_iter().flatten().map(|it| it.bounds).chain(whole).peekable();
        std::iter::from_fn(move || {
            let mut merged = areas.next()?;
            while let Some(next) = areas.next_if(|&next| is_small(merged.union(next))) {
                merged = merged.union(next);
            }
            Some(merged)
        })
    }
}

fn is_small(area: Bounds) -> bool {
    area.max.x - area.min.x < MERGED[0] && area.max.y - area.min.y < MERGED[1]
}
