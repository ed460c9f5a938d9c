//! Local avoidance: how bodies brake, sidestep, flock and push apart. Every body goes through
//! these kernels, four at a time.

mod contact;
pub(super) mod flock;
mod velocity;
mod way;

pub(super) use contact::Contacts;
pub(super) use velocity::{Drive, STEADY_STRIDE};
pub(super) use way::{ABEAM, BRAKING_GAP, OPPOSED, SENSED_GAP, hand};
