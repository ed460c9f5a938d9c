//! A body in each lane. Each method is the twin of the one of [`Body`] with its name.

use fearless_simd::prelude::*;

use super::arithmetic::{Lanes, squared};
use super::transpose::columns;
use crate::body::Body;
use crate::standoff::Standoffs;

/// Its fields are loaded four at a time, in the order in which a `Body` keeps them. The compiler
/// drops the loads of any four that are not used.
#[derive(Clone, Copy)]
pub(crate) struct Bodies<S: Simd> {
    pub(crate) position: [Lanes<S>; 2],
    pub(crate) velocity: [Lanes<S>; 2],
    desired: [Lanes<S>; 2],
    radius: Lanes<S>,
    pub(crate) speed: Lanes<S>,
    pub(crate) alignment: Lanes<S>,
    pub(crate) cohesion: Lanes<S>,
    pub(crate) standoff: Standoffs<S>,
    /// From the lowest byte up: the mark, `flying`, `planted` and the station.
    flags: S::i32s,
}

impl<S: Simd> Bodies<S> {
    #[inline(always)]
    pub(crate) fn of<'a>(simd: S, body: impl Fn(usize) -> &'a Body) -> Self {
        let [x, y, vx, vy] = columns(
            simd,
            #[inline(always)]
            |lane| {
                let Body { position: [x, y], velocity: [vx, vy], .. } = *body(lane);
                [x.to_bits(), y.to_bits(), vx.to_bits(), vy.to_bits()]
            },
        );
        let [dx, dy, radius, speed] = columns(
            simd,
            #[inline(always)]
            |lane| {
                let Body { desired: [x, y], radius, speed, .. } = *body(lane);
                [x.to_bits(), y.to_bits(), radius.to_bits(), speed.to_bits()]
            },
        );
        let [alignment, cohesion, clock, flags] = columns(
            simd,
            #[inline(always)]
            |lane| {
                let it = body(lane);
                let (clock, mark) = it.standoff.to_bits();
                let flags =
                    u32::from_le_bytes([mark, it.flying.into(), it.planted.into(), it.station]);
                [it.alignment.to_bits(), it.cohesion.to_bits(), clock, flags]
            },
        );
        let flags = flags.to_bits();
        Self {
            position: [x, y],
            velocity: [vx, vy],
            desired: [dx, dy],
            radius,
            speed,
            alignment,
            cohesion,
            standoff: Standoffs::from_bits(clock.to_bits(), flags & 0xff),
            flags,
        }
    }

    #[inline(always)]
    pub(crate) fn flying(&self) -> S::mask32s {
        (self.flags & 0xff00).simd_gt(0)
    }

    #[inline(always)]
    pub(crate) fn planted(&self) -> S::mask32s {
        (self.flags & 0xff_0000).simd_gt(0)
    }

    #[inline(always)]
    pub(crate) fn is_fixed(&self) -> S::mask32s {
        (self.flags >> 24 & 0xff).simd_ge(i32::from(Body::FIXED_STATION))
    }

    #[inline(always)]
    pub(crate) fn usable_radius(&self) -> Lanes<S> {
        self.radius.within(Body::MIN_RADIUS, Body::MAX_RADIUS)
    }

    #[inline(always)]
    pub(crate) fn top_speed(&self) -> Lanes<S> {
        self.speed.within(0.0, Body::MAX_SPEED).only(!self.is_fixed())
    }

    #[inline(always)]
    pub(crate) fn wish(&self) -> [Lanes<S>; 2] {
        let ([x, y], goes) = (self.longing(), !(self.planted() | self.standoff.yields()));
        [x.only(goes), y.only(goes)]
    }

    #[inline(always)]
    pub(crate) fn longing(&self) -> [Lanes<S>; 2] {
        let usable = squared(self.desired).is_at_most(Body::MAX_SPEED * Body::MAX_SPEED);
        [self.desired[0].only(usable), self.desired[1].only(usable)]
    }

    #[inline(always)]
    pub(crate) fn flocks(&self) -> S::mask32s {
        self.alignment.is_above(0.0) | self.cohesion.is_above(0.0)
    }
}
