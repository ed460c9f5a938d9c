//! Working on as many bodies at once as the processor can take: 4, 8 or 16, one in each lane.
//!
//! All that takes an `S: Simd` must be `#[inline(always)]`. Code that is not inlined into a
//! `dispatch!` is compiled without the wide instructions, and calls out for each of them.

mod arithmetic;
mod bodies;
mod transpose;

pub(super) use arithmetic::{Lanes, lane_numbers, lanes_of, squared};
pub(super) use bodies::Bodies;
pub(super) use transpose::{MOST_LANES, columns, overwrite, padded, rows};
