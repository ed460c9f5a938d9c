//! The durable part, version 2: that of version 1, and then these additions. Saves that exist depend
//! on every field here, and on their order.

use serde::{Deserialize, Serialize};

/// The number of this format, in a save's header.
pub(super) const VERSION: u32 = 2;

/// A save of version 1 has the default. A game that has nothing else is saved as version 1.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Additions {
    /// Obstacles, by their places in version 1's list.
    pub(super) low: Vec<u32>,
    pub(super) open: Vec<u32>,
}
