//! Finds who is near whom: sorts the bodies into bins, and slides a window along each row of them.

mod bins;
mod census;
mod heap;
mod key;
mod presence;
mod sort;
mod window;

pub(super) use bins::Bins;
pub(super) use heap::{identity, parting};
pub(super) use key::{Binned, LAST_BIN, SIZES, layer_of};
#[cfg(test)]
pub(super) use key::{key_of, keys_of};
pub(super) use presence::{CRAWL, Presence, Presences};
pub(super) use window::{Run, Window};
