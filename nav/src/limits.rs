//! The limits that errors name. Each is public on the type that enforces it.

use std::ops::RangeInclusive;

pub(crate) const MAX_SIDE: u32 = 4096;
pub(crate) const TERRAIN_RANGE: RangeInclusive<f32> = 0.05..=64.0;
pub(crate) const MAX_WIDTH: u32 = 16;
pub(crate) const MAX_SPOTS: usize = 8;
pub(crate) const MAX_LOCOMOTIONS: usize = 255;
pub(crate) const MAX_LINKS: usize = 4096;
pub(crate) const MAX_LINK_SECONDS: f32 = 1e6;
