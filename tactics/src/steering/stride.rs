//! The last pass of a step: every body takes its stride, and brings its memory up to date.
//!
//! Most walk on open ground and have no part in a jam. Those are worked out a vector at a time.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use breachwork_nav::Cell;
use fearless_simd::prelude::*;

use super::broadphase::CRAWL;
use super::jams;
use super::lanes::{Bodies, Lanes, columns, lanes_of, rows, squared};
use super::motion::Motion;
use super::nudge::{Nudge, OFFER, Slip};
use crate::body::Body;
use crate::standoff::Standoff;

/// Stands in for the slip of a body that is not on the map. It seems to hold an offer, and so is
/// left to [`Stride::alone`].
const NO_SLIP: Slip = [0, 0, 0, 1];

#[derive(Clone, Copy)]
pub(super) struct Stride<'a> {
    pub(super) motion: Motion<'a>,
    /// By rank.
    pub(super) slips: &'a [Slip],
    /// If not, only velocities are written.
    pub(super) moves: bool,
}

impl Stride<'_> {
    /// For the bodies from the index `first` on, which have these ranks. Without vector instructions,
    /// each goes alone.
    #[inline(always)]
    pub(super) fn all<S: Simd>(
        &self,
        simd: S,
        first: usize,
        bodies: &mut [Body],
        ranks: &[AtomicU32],
    ) {
        let (width, mut done) = (Lanes::<S>::WIDTH, 0);
        while done + width <= bodies.len() && !simd.level().is_fallback() {
            let (bodies, ranks) = (&mut bodies[done..][..width], &ranks[done..][..width]);
            for lane in lanes_of(self.together(simd, first + done, bodies, ranks)) {
                self.alone(first + done + lane, &mut bodies[lane], &ranks[lane]);
            }
            done += width;
        }
        for place in done..bodies.len() {
            self.alone(first + place, &mut bodies[place], &ranks[place]);
        }
    }

    /// The whole rule, for any body. One that is not on the map has no slip.
    #[inline(never)]
    fn alone(&self, index: usize, body: &mut Body, rank: &AtomicU32) {
        let slip = self.slips.get(rank.load(Relaxed) as usize);
        let end = self.motion.of(index).destination(body, slip.map(|&it| Nudge::from(it)).as_ref());
        if let Some(&slip) = slip {
            jams::remember(body, &slip.into(), slip[OFFER], self.motion.dt);
        }
        body.position = if self.moves { end } else { body.position };
    }

    /// The same for a body in each lane. Returns a bit for each that it has left as it was.
    #[inline(always)]
    fn together<S: Simd>(
        &self,
        simd: S,
        first: usize,
        each: &mut [Body],
        ranks: &[AtomicU32],
    ) -> u64 {
        let bodies = Bodies::of(simd, |lane| &each[lane]);
        let [ahead, right, pace, offer] = columns(simd, |lane| {
            *self.slips.get(ranks[lane].load(Relaxed) as usize).unwrap_or(&NO_SLIP)
        });
        let standoff = bodies.standoff;
        let is_in_jam = standoff.has_part() | standoff.yields() | offer.to_bits().simd_ne(0);

        let ([x, y], [wx, wy]) = (bodies.position, bodies.wish());
        let walks = squared([wx, wy]).is_above(CRAWL * CRAWL);
        let vx = (wx * ahead - wy * right).or(walks, ahead);
        let vy = (wy * ahead + wx * right).or(walks, right);
        let is_still = vx.is(0.0) & vy.is(0.0);
        let to = [x.or(is_still, x + vx * self.motion.dt), y.or(is_still, y + vy * self.motion.dt)];

        let is_skipped = (is_in_jam | is_still).to_bitmask();
        let left_out =
            is_in_jam.to_bitmask() | self.hindered((first, each), &bodies, to, is_skipped);

        let standoff = jams::remember_all(&bodies, [ahead, right], pace, self.motion.dt);
        let [x, y] = if self.moves { to } else { [x, y] };
        let moved = rows([x, y, vx, vy]);
        let paces = pace.to_bits().cast_unsigned();
        for (lane, body) in
            each.iter_mut().enumerate().filter(|(lane, _)| left_out >> lane & 1 == 0)
        {
            let [x, y, vx, vy] = moved[lane].map(f32::from_bits);
            (body.position, body.velocity, body.pace) =
                ([x, y], [vx, vy], f32::from_bits(paces[lane]));
            body.standoff =
                Standoff::from_bits(standoff.clock[lane] as u32, standoff.mark[lane] as u8);
        }
        left_out
    }

    /// A bit for each lane whose move needs a closer look: it flies, or it sweeps more than an open
    /// square of two cells by two. The lanes in `skipped` get none.
    #[inline(always)]
    fn hindered<S: Simd>(
        &self,
        (first, each): (usize, &[Body]),
        bodies: &Bodies<S>,
        to: [Lanes<S>; 2],
        skipped: u64,
    ) -> u64 {
        let ([x, y], radius, grid) = (bodies.position, bodies.usable_radius(), self.motion.grid);
        let left = (x.at_most(to[0]) - radius).quick_floor();
        let top = (y.at_most(to[1]) - radius).quick_floor();
        let across = (x.at_least(to[0]) + radius).quick_floor() - left;
        let down = (y.at_least(to[1]) + radius).quick_floor() - top;
        let is_short = ((across | down) & !1).simd_eq(0) & !bodies.flying();
        let is_inside = left.cast_unsigned().simd_lt(grid.width() - 1)
            & top.cast_unsigned().simd_lt(grid.height());
        let corners = (top * grid.width() as i32 + left) | (!is_inside).to_vector();
        let bare = grid.bare_squares(corners.cast_unsigned().as_slice());
        let mut hindered = (!is_short).to_bitmask() & !skipped;
        for lane in lanes_of(is_short.to_bitmask() & !bare & !skipped) {
            let (low, ways) =
                (Cell::new(left[lane], top[lane]), self.motion.of(first + lane).ways(&each[lane]));
            let swept = [[0, 0], [across[lane], 0], [0, down[lane]], [across[lane], down[lane]]];
            let is_open = swept.into_iter().all(|[x, y]| grid.admits(ways, low.offset(x, y)));
            hindered |= u64::from(!is_open) << lane;
        }
        hindered
    }
}
