//! The tricks that players have found for stalling a horde, each as a bot.
//!
//! All start from a sealed base, with the same spare pieces as the stocked sealer that they are
//! measured against. Each tries a few styles, as a player would, and keeps the best.

mod baiter;
mod hands;
mod layout;
mod mender;
mod plugger;
mod rebuilder;
mod scouting;
mod waller;

pub(super) use baiter::play as baiter;
pub(super) use layout::{Layout, play as stocked_sealer};
pub(super) use mender::play as mender;
pub(super) use plugger::play as plugger;
pub(super) use rebuilder::play as rebuilder;
pub(super) use waller::play as waller;
