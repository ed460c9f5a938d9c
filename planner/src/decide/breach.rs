//! What it takes to get at something nearby, without a field.

use breachwork_fields::IMPASSABLE;
use breachwork_nav::{Cell, Grid, ObstacleId};

use crate::base::geometry::{cell_under, distance_squared};
use crate::pricing::capacity::face_toward;
use crate::pricing::pricer::Help;
use crate::{Attacker, Planner, StructureId};

/// What stands on the straight line between a unit and a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Breach {
    /// The nearest structure in the way. `None` if the line is clear.
    pub first: Option<StructureId>,
    /// The time to break them all, for this unit alone or for the crews that are on them, with
    /// what has been learnt of repair and rebuilding. Reluctance and walking are not in it.
    pub seconds: f32,
}

impl Planner {
    /// What the attacker must break to have a line from `from` to `to`, which are in cells.
    ///
    /// `None` if rock or something that it cannot break is in the way, or for melee ground that it
    /// cannot walk, or if a point is off the map.
    /// The line has no width, and is always clear for flyers and indirect fire. It costs the
    /// line's length.
    pub fn breach_between(
        &self,
        grid: &Grid,
        attacker: &Attacker,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
    ) -> Option<Breach> {
        let (from, to) = (from.into(), to.into());
        self.check_grid(grid).ok().and(cell_under(grid, from)).and(cell_under(grid, to))?;
        if attacker.is_melee()
            && !attacker.profile.flying
            && crosses_barred_ground(grid, attacker, from, to)
        {
            return None;
        }
        let pricer = self.situation(grid).pricer(attacker, Help::Expected(1));
        let seconds = |id: ObstacleId, met: Cell| {
            let standing = self.base.get(StructureId(id))?;
            let seconds = pricer.breaking(standing)?[face_toward(met, from)].seconds;
            Some(seconds + pricer.rebuild_seconds(standing)).filter(|&it| it < f32::MAX)
        };
        // Prices only choose between the two sides of a corner, so tenths of a second will do.
        let price =
            |id, met| seconds(id, met).map_or(IMPASSABLE, |it| (it * 10.0).clamp(1.0, 1e5) as u32);
        let mut breach = Breach::default();
        let is_possible = attacker.blockers_between(grid, [from, to], price, |id, met| {
            breach.first = breach.first.or(Some(StructureId(id)));
            breach.seconds += seconds(id, met).unwrap_or(0.0);
        });
        is_possible.then_some(breach)
    }
}

/// Whether the line meets ground that the attacker cannot stand on, before it comes into reach.
fn crosses_barred_ground(grid: &Grid, attacker: &Attacker, from: [f32; 2], to: [f32; 2]) -> bool {
    const STRIDE_CELLS: f32 = 0.5;
    let length = distance_squared(from, to).sqrt();
    (1..=((length - attacker.reach) / STRIDE_CELLS) as u32).any(|strides| {
        let share = strides as f32 * STRIDE_CELLS / length;
        let point = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
        grid.terrain_for(attacker.mover, Cell::containing(point)).is_infinite()
    })
}
