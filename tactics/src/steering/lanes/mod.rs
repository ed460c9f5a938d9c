//! Working on as many bodies at once as the processor can take: 4, 8 or 16, one in each lane.
//!
//! Code that is not inlined into a `dispatch!` is compiled without the wide instructions, and calls
//! out for each of them. So all that takes an `S: Simd` is `#[inline(always)]`, but for the single
//! operations of [`Lanes`]: forcing those would give an unoptimised build a megabyte of stack.

mod arithmetic;
mod bodies;
mod transpose;

pub(super) use arithmetic::{Lanes, lane_numbers, lanes_of, squared};
pub(super) use bodies::Bodies;
pub(super) use transpose::{MOST_LANES, columns, overwrite, padded, rows};
