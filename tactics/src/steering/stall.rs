//! Tells a jam from a queue.
//!
//! A walker's impatience builds while it is hindered, and is gone once it makes headway. It is
//! never much more than that of a body in its way.
//! A queue that ends at a wall, a standing body or one that moves therefore stays
//! calm. Only bodies that wait for each other in a ring can drive each other's impatience up.

use super::lanes::Lanes;
use super::presence::Presences;
use crate::standoff::{AROUSED, PATIENCE};

/// Impatience fades at this share of the rate at which it builds, so that it builds even in two
/// bodies that bounce off each other.
const FADING: f32 = 0.125;

/// A body is waited for if it hinders by this much, which takes a quarter off the pace.
const HINDRANCE: f32 = 0.05;

/// Two that are opposed and this many radii inside each other are scraping past.
pub(super) const SCRAPING_GAP: f32 = -0.85;

/// What a walker has found of its neighbours' impatience so far.
pub(super) struct Stall<L> {
    /// By how much the calmest body in its way is short of [`AROUSED`].
    calm: L,
    most: L,
    dt: L,
}

impl<L: Lanes> Stall<L> {
    #[inline(always)]
    pub(super) fn new(dt: f32) -> Self {
        Self { calm: L::of(0.0), most: L::of(0.0), dt: L::of(dt) }
    }

    /// Only a change of heading adds to the other's impatience, so a long queue is as calm as a
    /// short one. `cosine` is that between the headings.
    #[inline(always)]
    pub(super) fn note(&mut self, other: &Presences<L>, hindrance: L, cosine: L) {
        let calm = L::of(AROUSED) - other.impatience - (L::of(1.0) - cosine) * self.dt;
        self.calm = self.calm.at_least(calm.if_below(L::of(HINDRANCE), hindrance));
        self.most = self.most.at_least(other.impatience);
    }

    /// `agreement` is negative if the headings are opposed. The gap is taken a little early, since
    /// the test that decides rounds otherwise.
    #[inline(always)]
    pub(super) fn note_scraping(&mut self, gap: L, agreement: L) {
        let scraping = agreement.at_least(gap - L::of(SCRAPING_GAP));
        self.most = self.most.at_least(L::of(PATIENCE).if_below(scraping, L::of(0.01)));
    }

    /// The impatience of the most impatient neighbour, or [`PATIENCE`] if one is scraping past.
    #[inline(always)]
    pub(super) fn most(&self) -> L {
        self.most
    }

    /// The walkers' impatience after this step. It builds where `hindered` is positive.
    #[inline(always)]
    pub(super) fn impatience(&self, group: &Presences<L>, hindered: L) -> L {
        let rate = L::of(1.0 + FADING).if_below(L::of(0.0), hindered) - L::of(FADING);
        (group.impatience + rate * self.dt)
            .at_most(L::of(AROUSED) - self.calm)
            .between(0.0, PATIENCE)
    }
}
