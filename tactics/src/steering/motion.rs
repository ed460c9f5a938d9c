//! Moves a body as it was steered, as far as the walls allow.

use breachwork_nav::Grid;
use glam::Vec2;

use super::presence::CRAWL;
use crate::Body;
use crate::body::usable_radius;
use crate::rounding::within;
use crate::standoff::{Mark, Standoff};
use crate::walls::{Disc, Gait};

/// A walker with less pace than this is in a crowd, where skirting walls at speed would be jitter.
const FREE_PACE: f32 = 0.5;

/// A wall is to blame if it would leave a lone walker less than this share of its stride.
const FREE_STRIDE: f32 = 0.7;

/// It is not to blame while the walker moves at this share of its speed. One that rushes to and fro
/// between two cells of a field faces a wall every few steps, and is stalled all the same.
const AT_A_WALL: f32 = 0.3;

/// How the neighbours steer one body.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nudge {
    /// For a walker, ahead and to the right as shares of the velocity desired, so that one who is
    /// left alone gets exactly that. For a body at rest, the velocity itself.
    pub(super) velocity: Vec2,
    pub(super) pace: f32,
    pub(super) standoff: Standoff,
}

/// One step, or substep, on a map.
#[derive(Clone, Copy)]
pub(super) struct Motion<'a> {
    pub(super) grid: &'a Grid,
    pub(super) map: Vec2,
    pub(super) dt: f32,
}

impl Motion<'_> {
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
        let before = std::mem::replace(&mut body.standoff, nudge.standoff);
        let wish = body.wish();
        let walks = wish.length_squared() > CRAWL * CRAWL;
        let velocity = if walks { wish.rotate(nudge.velocity) } else { nudge.velocity };
        if nudge.standoff.is_watched() {
            self.watch(body, before);
        }
        (body.velocity, body.pace) = (velocity.into(), nudge.pace);
        if velocity == Vec2::ZERO {
            return body.position;
        }
        let to = from + velocity * self.dt;
        let gait = if walks & (nudge.pace > FREE_PACE) { Gait::Walking } else { Gait::Pushed };
        let end = self.reach(body, to, gait);
        if end != to {
            body.velocity = ((end - from) / self.dt).into();
        }
        end.into()
    }

    /// Calms a stalled walker that has made headway, or that a wall would stop anyway.
    #[inline(never)]
    fn watch(&self, body: &mut Body, before: Standoff) {
        let fresh = !before.is_watched() || before.gives_way();
        let advanced = !fresh && body.mark.is_behind(body);
        if fresh || advanced {
            body.mark = Mark::under(body);
        }
        if body.standoff.claim == 0 && (advanced || self.is_walled_in(body)) {
            body.standoff = Standoff::default();
        }
    }

    fn is_walled_in(&self, body: &Body) -> bool {
        if Vec2::from(body.velocity).length() >= AT_A_WALL * body.wish().length() {
            return false;
        }
        let (from, stride) = (Vec2::from(body.position), usable_radius(body.radius) / 2.0);
        let to = from + body.wish().normalize_or_zero() * stride;
        from.distance(self.reach(body, to, Gait::Walking)) < FREE_STRIDE * stride
    }

    /// Where the walls, or the edge of the map, let a body get that makes for `to`.
    #[inline(always)]
    pub(super) fn reach(&self, body: &Body, to: Vec2, gait: Gait) -> Vec2 {
        if body.flying {
            self.over_the_map(to, body.radius)
        } else {
            Disc::new(self.grid, body.radius, body.doors).travel(body.position.into(), to, gait)
        }
    }

    /// Keeps a flyer's centre inside, by its radius or half a cell.
    #[inline]
    fn over_the_map(&self, position: Vec2, radius: f32) -> Vec2 {
        let inset = usable_radius(radius).min(0.5);
        let most = self.map - inset;
        Vec2::new(within(position.x, inset, most.x), within(position.y, inset, most.y))
    }
}
