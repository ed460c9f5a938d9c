//! Line of sight for a body: whether it can walk a straight line.

use breachwork_nav::Grid;
use breachwork_tactics::{Body, slide};
use glam::Vec2;

/// Whether a body can walk the straight line between two points.
pub(crate) fn is_in_plain_view(grid: &Grid, body: &Body, from: Vec2, to: Vec2) -> bool {
    const TOLERANCE: f32 = 0.002;
    body.flying || to.abs_diff_eq(slide(grid, from, to, body.radius, body.doors).into(), TOLERANCE)
}
