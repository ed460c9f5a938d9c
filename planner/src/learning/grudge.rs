//! Delays that the player has caused, taken off the cost of breaking the structures near them.

use breachwork_nav::Bounds;

use super::memory::{FORGOTTEN_SECONDS, Lesson, Memory, REACH_CELLS, RUN_SECONDS};

/// With more than this, a new one joins one that covers it, or else the faintest is dropped.
const MOST: usize = 32;

/// The most that a bait costs: enough that no unit turns from its own breach to one beside it.
const BAIT_SECONDS: f32 = 2.0;

/// A grudge leaves a weak wall about this share of its cost: at 0, units tunnel along the wall.
const FLOOR: f32 = 0.1;

/// It leaves no wall more than this, or a gap kept a few steps away would always be the cheaper.
const HIGHEST_FLOOR_SECONDS: f32 = 1.2;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Grudges {
    /// The detail says whether a quarry caused it.
    memory: Memory<bool>,
    /// Gaps that the player has opened under a grudge, and will probably close again.
    baits: Vec<Bounds>,
}

impl Grudges {
    /// Holds a share of a delay. Small ones count too: a quick player causes nothing but those.
    pub(super) fn add(&mut self, place: Bounds, delay: f32, by_quarry: bool, share: f32) {
        if delay * share <= FORGOTTEN_SECONDS {
            return;
        }
        // A gap that is shuffled about beside a unit hardly raises its ETA, and yet it gets nowhere.
        let since_last =
            self.memory.at(place).map(|it| it.age_seconds).fold(f32::INFINITY, f32::min);
        let delay = delay.max(if since_last <= RUN_SECONDS { since_last } else { 0.0 });
        // If it faded meanwhile it would level off, and a stronger wall could be juggled for ever.
        let fresh_seconds = (delay + self.against(place) / share).min(f32::MAX);
        self.memory
            .at_mut(place)
            .for_each(|it| it.fresh_seconds = it.fresh_seconds.max(fresh_seconds));
        let (all, lost) = (&mut self.memory.0, delay * share);
        if all.len() == MOST {
            all.sort_unstable_by(|a, b| b.lost.total_cmp(&a.lost));
            if let Some(covering) = all.iter_mut().rfind(|it| it.ground.union(place) == it.ground) {
                (covering.lost, covering.age_seconds) = (covering.lost + lost, 0.0);
                return;
            }
            all.pop();
        }
        all.push(Lesson {
            lost,
            fresh_seconds,
            ..Lesson::new(place.grown(REACH_CELLS), by_quarry)
        });
    }

    pub(super) fn fade(&mut self, seconds: f32, memory_seconds: f32) {
        self.memory.fade(seconds, memory_seconds);
        self.baits.retain(|&bait| self.memory.at(bait).next().is_some());
    }

    /// A breach settles a grudge, or the piece beside it would look as cheap as the hole. Enough
    /// is kept to shun baits.
    pub(super) fn settle(&mut self, breach: Bounds) {
        let mut kept = self.against(breach).min(BAIT_SECONDS);
        self.memory.at_mut(breach).for_each(|it| it.lost = std::mem::take(&mut kept));
    }

    pub(super) fn add_bait(&mut self, gap: Bounds) {
        self.baits.truncate(MOST - 1);
        self.baits.insert(0, gap);
    }

    pub(super) fn forget_baits(&mut self, edited: Bounds) {
        self.baits.retain(|bait| !bait.overlaps(edited));
    }

    /// Each bait, and the seconds that a cell of it costs.
    pub(super) fn baits(&self) -> impl Iterator<Item = (Bounds, f32)> {
        self.baits.iter().map(|&bait| (bait, self.against(bait).min(BAIT_SECONDS)))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.memory.0.is_empty()
    }

    /// The seconds held against a structure with these bounds.
    pub(super) fn against(&self, bounds: Bounds) -> f32 {
        self.memory.at(bounds).map(|it| it.lost).sum()
    }

    pub(super) fn is_for_quarry(&self, bounds: Bounds) -> bool {
        self.memory.at(bounds).max_by(|a, b| a.lost.total_cmp(&b.lost)).is_some_and(|it| it.detail)
    }
}

/// What is left of a break's seconds when some have been taken off.
pub(crate) fn discounted(seconds: f32, off: f32) -> f32 {
    let share = seconds * FLOOR;
    (share / (1.0 + share / HIGHEST_FLOOR_SECONDS)).max(seconds - off)
}
