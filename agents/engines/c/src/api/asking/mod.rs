//! What changes nothing: queries, plans and geometry to draw.

pub(super) mod answers;
pub(super) mod insight;
pub(super) mod queries;
pub(super) mod questions;
