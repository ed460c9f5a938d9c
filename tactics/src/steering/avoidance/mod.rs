//! Local avoidance: how bodies brake, sidestep, flock and push apart. Every body goes through
//! these kernels, in a group with one in each lane.

mod contact;
pub(super) mod flock;
mod marks;
mod velocity;
mod way;

pub(super) use contact::Contacts;
pub(super) use marks::SLACK;
pub(super) use velocity::{Drive, STEADY_STRIDE};
pub(super) use way::{ABEAM, BRAKING_GAP, OPPOSED, SENSED_GAP};
