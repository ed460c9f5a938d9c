//! What every thread reads while the bodies meet their neighbours.

use super::broadphase::{Binned, Bins};
use super::motion::Motion;
use crate::body::Body;

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) bins: &'a Bins,
    pub(super) bodies: &'a [Body],
    pub(super) motion: Motion<'a>,
    pub(super) flock_range: f32,
    pub(super) allies: &'a [u32; 32],
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub(super) fn body(&self, rank: usize) -> &'a Body {
        &self.bodies[self.bins.entries[rank].index()]
    }
}
