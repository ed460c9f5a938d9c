//! Cells, rectangles of them, and the directions between them.

pub(crate) mod cell;
pub(crate) mod direction;
