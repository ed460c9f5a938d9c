//! Finding out, under a budget, whether any price that a field was built with has changed.

use super::chart::{Scene, pay_for_price};
use super::prices::Prices;
use crate::PlannerWork;

/// How far a review has come.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Review {
    Structures(u32),
    Tolls(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Same,
    Changed,
    OutOfBudget,
}

impl Review {
    pub(crate) const START: Self = Self::Structures(0);

    /// Compares the `live` prices with what the terms of `next` would give.
    pub(crate) fn run(
        &mut self,
        live: &Prices,
        next: &Prices,
        scene: &Scene,
        budget: &mut u32,
        work: &mut PlannerWork,
    ) -> Verdict {
        let (old, new) = (&live.terms, &next.terms);
        if (old.fears_fire, old.weighs_stays) != (new.fears_fire, new.weighs_stays)
            || old.link_tolls != new.link_tolls
        {
            return Verdict::Changed;
        }
        while *budget > 0 {
            match *self {
                Self::Structures(place) => {
                    let Some(price) =
                        live.ledger.nth(place as usize).filter(|_| !old.price_alike(new))
                    else {
                        *self = Self::Tolls(0);
                        continue;
                    };
                    pay_for_price(&scene.pricer, price.index as usize, budget, work);
                    if new.price(&scene.pricer, price.index as usize) != *price {
                        return Verdict::Changed;
                    }
                    *self = Self::Structures(place + 1);
                }
                Self::Tolls(place) => {
                    let has_queues =
                        live.has_queues || scene.queues.is_some_and(|it| !it.0.is_empty());
                    let is_placed = old.fears_fire || !old.areas.is_empty();
                    let may_differ =
                        has_queues || old.areas != new.areas || is_placed && !old.price_alike(new);
                    let Some(&tile) = live.tolled.made().get(place as usize).filter(|_| may_differ)
                    else {
                        return Verdict::Same;
                    };
                    if scene.tolls(next, live, tile, budget, work).all.as_ref()
                        != live.tolls.get(tile)
                    {
                        return Verdict::Changed;
                    }
                    *self = Self::Tolls(place + 1);
                }
            }
        }
        Verdict::OutOfBudget
    }
}
