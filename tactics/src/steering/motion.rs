//! Moves a body as it was steered, as far as the walls allow.

use breachwork_nav::{Grid, LocomotionId, Mover};
use glam::Vec2;

use super::broadphase::CRAWL;
use super::nudge::Nudge;
use crate::body::{Body, usable_radius};
use crate::rounding::within;
use crate::walls::{Disc, Gait};

/// A walker with less pace than this is in a crowd, where skirting walls at speed would be jitter.
const FREE_PACE: f32 = 0.5;

/// A walker that has been stopped for this long is in a queue, and not just turning a corner.
const QUEUEING_SECONDS: f32 = 1.0;

/// One step, or substep, on a map.
#[derive(Clone, Copy)]
pub(super) struct Motion<'a> {
    pub(super) grid: &'a Grid,
    pub(super) map: Vec2,
    pub(super) dt: f32,
    /// By body, for as many as it goes.
    pub(super) locomotions: &'a [LocomotionId],
    /// That of the body in hand.
    pub(super) locomotion: LocomotionId,
}

impl<'a> Motion<'a> {
    pub(super) fn new(grid: &'a Grid, locomotions: &'a [LocomotionId], dt: f32) -> Self {
        let map = Vec2::new(grid.width() as f32, grid.height() as f32);
        Self { grid, map, dt, locomotions, locomotion: LocomotionId::default() }
    }

    /// With the body at this index in hand.
    #[inline(always)]
    pub(super) fn of(self, index: usize) -> Self {
        Self { locomotion: self.locomotions.get(index).copied().unwrap_or_default(), ..self }
    }

    /// The doors and locomotion of the body in hand, for asking the grid about single cells.
    #[inline(always)]
    pub(super) fn ways(&self, body: &Body) -> Mover {
        Mover::default().with_doors(body.doors).with_locomotion(self.locomotion)
    }

    /// Writes the body's velocity and pace, and returns where it gets to. One that is not on the
    /// map has no nudge.
    #[inline(always)]
    pub(super) fn destination(&self, body: &mut Body, nudge: Option<&Nudge>) -> [f32; 2] {
        let from = Vec2::from(body.position);
        let Some(nudge) = nudge else {
            body.come_to_rest();
            let strayed = body.flying && from.is_finite();
            return if strayed { self.over_the_map(from, body.radius) } else { from }.into();
        };
        let wish = body.wish();
        let walks = wish.length_squared() > CRAWL * CRAWL;
        let velocity = if walks { wish.rotate(nudge.velocity) } else { nudge.velocity };
        (body.velocity, body.pace) = (velocity.into(), nudge.pace);
        if velocity == Vec2::ZERO {
            return body.position;
        }
        let to = from + velocity * self.dt;
        let gait = if walks & (nudge.pace > FREE_PACE) { Gait::Walking } else { Gait::Pushed };
        let mut end = self.reach(body, to, gait);
        if end != to {
            // A wall turns a sidestep into a step ahead, by which a queue would creep into a heap.
            let is_queueing =
                nudge.pace == 0.0 && body.standoff.waited_seconds() > QUEUEING_SECONDS;
            if walks && is_queueing && wish.dot(end - from) > wish.dot(to - from).max(0.0) {
                end = from;
            }
            body.velocity = ((end - from) / self.dt).into();
        }
        end.into()
    }

    /// Where the walls, or the edge of the map, let a body get that makes for `to`.
    #[inline(always)]
    pub(super) fn reach(&self, body: &Body, to: Vec2, gait: Gait) -> Vec2 {
        if body.flying {
            return self.over_the_map(to, body.radius);
        }
        Disc::new(self.grid, body.radius, self.ways(body)).travel(body.position.into(), to, gait)
    }

    /// Keeps a flyer's centre inside, by its radius or half a cell.
    #[inline]
    fn over_the_map(&self, position: Vec2, radius: f32) -> Vec2 {
        let inset = usable_radius(radius).min(0.5);
        let most = self.map - inset;
        Vec2::new(within(position.x, inset, most.x), within(position.y, inset, most.y))
    }
}
