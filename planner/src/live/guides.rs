//! Lending a class's ways to another that walks alike, while that waits for its own.

use super::class::{Class, ClassId, Classes};
use super::siege_field::Waiting;

/// A borrowed way may not be the unit's own, so a short wait is better than a false start.
const PATIENCE_SECONDS: f64 = 0.2;

/// A class that waits asks this many others in each advance.
const MOST_ASKED: usize = 8;

/// The classes that no unit is waiting for. It is only scratch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guides(Vec<ClassId>);

impl Guides {
    /// `round` picks which are asked, so that in time all are.
    pub(crate) fn find(&mut self, classes: &mut Classes, clock: f64, round: usize) {
        let living = || classes.iter().filter(|class| class.census.living > 0);
        if living().all(|class| class.waiting().is_none() && class.guide.is_none()) {
            return;
        }
        self.0.clear();
        self.0.extend(living().filter(|class| class.waiting().is_none()).map(|class| class.id));
        for index in 0..classes.slots.len() {
            let Some(class) = &classes.slots[index] else { continue };
            let cell =
                class.waiting().filter(|it| clock - it.since >= PATIENCE_SECONDS).map(|it| it.cell);
            let asked =
                self.0.iter().cycle().skip(round.wrapping_mul(MOST_ASKED) % self.0.len().max(1));
            let mut asked = class.guide.iter().chain(asked.take(MOST_ASKED));
            let guide = cell.and_then(|cell| {
                let leads = |it: &Class| it.walks_like(class) && it.reading(None, cell).is_some();
                asked.find(|&&id| classes.get(id).is_ok_and(leads)).copied()
            });
            if let Some(class) = &mut classes.slots[index] {
                class.guide = guide;
            }
        }
    }
}

impl Class {
    pub(crate) fn waiting(&self) -> Option<Waiting> {
        self.fields.iter().find_map(|field| field.waiting)
    }

    fn walks_like(&self, other: &Self) -> bool {
        let gait =
            |it: &Self| (it.attacker.mover, it.attacker.profile.flying, it.attacker.profile.raids);
        gait(self) == gait(other) && self.marks == other.marks
    }
}
