//! Following a run to write a file.

use crate::Result;
use crate::siege::Siege;

/// What follows a run, tick by tick, to write a file.
pub(super) trait Watcher {
    /// Takes in the tick that has just been played.
    fn watch(&mut self, siege: &Siege) -> Result<()>;

    /// Completes the file, once the run has ended.
    fn finish(self: Box<Self>, siege: &Siege) -> Result<()>;
}
