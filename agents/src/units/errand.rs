//! What only some units need at a time: a route, enemies in mind, a way out of a snag.

use super::journey::Journey;
use super::state::Mind;
use super::threats::Threats;
use crate::contract::order::{Order, Target};
use crate::contract::task::Ending;

/// It is a dozen cache lines long, and a battle waits on memory. So what every step reads lies together:
/// at the end of the journey, and at the start of the threats.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C, align(64))]
pub(crate) struct Errand {
    pub(crate) journey: Journey,
    /// The order that the journey belongs to.
    order: Order,
    /// Whether a commanded attack is given up as one of its own choosing would be.
    pub(crate) is_leashed: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) outbox: Outbox,
    pub(crate) threats: Threats,
}

/// What a unit wants done to shared state. It fills this in a shared pass and sets
/// `Signals::OUTBOX`, and the outbox is emptied, in row order, before the phase ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Outbox {
    /// Report that it has found no way, and to which target if it was chasing one.
    pub(crate) unreachable: Option<Option<Target>>,
    /// Report that it has ended a move.
    pub(crate) has_arrived: bool,
    /// Ask for the route that its way now calls for, or withdraw its request if that is none.
    pub(crate) has_new_way: bool,
    /// End its task, or the leg of it that it is on.
    pub(crate) ending: Option<Ending>,
    /// Report that it now sees enemies, or sees none any more, and which.
    pub(crate) sighting: Option<(bool, Target)>,
    /// End the errand.
    pub(crate) is_over: bool,
}

impl Errand {
    pub(super) fn new(order: Order) -> Self {
        let (journey, threats, outbox) = Default::default();
        Self { order, journey, threats, is_leashed: false, outbox }
    }

    /// Makes it as new, but for the buffer that held its route.
    pub(super) fn reuse(&mut self, order: Order) {
        let mut follower = std::mem::take(&mut self.journey.follower);
        follower.clear();
        *self = Self::new(order);
        self.journey.follower = follower;
    }

    /// Drops what belonged to another order.
    #[inline]
    pub(crate) fn take_on(&mut self, order: Order) {
        if !order.is(self.order) {
            self.order = order;
            // On its way round its prize, a unit's plan turns from striking to marching and back.
            let besieges = order.structure().is_some() || matches!(order, Order::AttackMove(_));
            let passing = self.journey.aside.filter(|it| it.is_passing() && besieges);
            self.journey.restart();
            self.journey.aside = passing;
        }
    }

    /// Reads the parts that every step of the executor does, to bring them into the cache.
    #[inline]
    pub(super) fn fetch(&self) {
        let Self { journey, threats, is_leashed, order, .. } = self;
        let detours = journey.snag.is_some() | journey.aside.is_some();
        let fights = threats.choice.is_some() | threats.nearest.nearest().is_some();
        let is_bound = journey.place.is_some() | order.is_rest();
        std::hint::black_box(detours | is_bound | is_leashed | fights);
    }

    /// Whether the order is an attack on the enemy that the unit's own brain picked, or a breach to it.
    #[inline]
    pub(crate) fn is_fight(&self, order: Order) -> bool {
        self.threats.choice.is_some_and(|choice| choice.order().target() == order.target())
    }

    /// The same, and the host has not told it to, unless as a guard.
    #[inline]
    pub(crate) fn is_own_fight(&self, mind: &Mind) -> bool {
        self.is_fight(mind.order) && (self.is_leashed || !mind.commanded)
    }

    /// Whether a unit that follows its plan has nothing left to keep here.
    pub(crate) fn is_over(&self, clock: f64) -> bool {
        self.threats.is_empty(clock)
            && self.journey.snag.is_none()
            && self.journey.aside.is_none()
            && !self.order.needs_errand()
    }
}
