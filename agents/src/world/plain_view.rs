//! Line of sight for a body: whether it can walk a straight line.

use breachwork_nav::Grid;
use breachwork_planner::Attacker;
use breachwork_tactics::Hull;
use glam::Vec2;

/// What the walls and the ground know of a unit of this kind.
#[inline]
pub(crate) fn hull_of(attacker: &Attacker) -> Hull {
    Hull::of_checked_radius(attacker.radius(), attacker.mover())
}

/// Whether a unit of this kind can walk the straight line between two points.
pub(crate) fn is_in_plain_view(grid: &Grid, attacker: &Attacker, from: Vec2, to: Vec2) -> bool {
    const TOLERANCE: f32 = 0.002;
    attacker.profile().flying
        || to.abs_diff_eq(hull_of(attacker).slide(grid, from, to).into(), TOLERANCE)
}
