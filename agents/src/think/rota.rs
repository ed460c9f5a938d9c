//! Whose turn it is to think.

use std::ops::Range;

/// Whose turn it is to think again. Turns go round the rows, not by any unit's own timer, so they
/// are even however units were spawned and killed.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Rota {
    /// How far round it has gone, from 0 to 1.
    progress: f64,
}

impl Rota {
    /// The next `share` of the rows. The second run is for when the turns wrap round to row 0.
    pub(crate) fn turn(&mut self, rows: usize, share: f32) -> [Range<usize>; 2] {
        let row = |progress: f64| (progress * rows as f64) as usize;
        let (start, end) = (self.progress, self.progress + f64::from(share.min(1.0)));
        self.progress = if end < 1.0 { end } else { end - 1.0 };
        [row(start)..row(end.min(1.0)), 0..row((end - 1.0).max(0.0))]
    }
}
