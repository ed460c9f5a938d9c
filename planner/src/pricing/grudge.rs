//! Delays that the player has caused, held against the structures near them.

use breachwork_nav::Bounds;

use crate::Teamwork;

/// How far a grudge reaches beyond the edit and the unit that it delayed, in cells.
const REACH_CELLS: i32 = 12;

/// With more than this, a new one joins one that covers it, or else the faintest is dropped.
const MOST: usize = 32;

/// The most that a bait costs: enough that no unit turns from its own breach to one beside it.
const BAIT_SECONDS: f32 = 2.0;

/// When one delay follows another this soon, all the time between them counts as lost. A gap that
/// is shuffled about beside a unit hardly raises its ETA, and yet it gets nowhere.
const RUNAROUND_SECONDS: f32 = 8.0;

const FORGOTTEN_SECONDS: f32 = 0.1;

/// A grudge leaves a weak wall about this share of its cost: at 0, units tunnel along the wall.
const FLOOR: f32 = 0.1;

/// It leaves no wall more than this, or a gap kept a few steps away would always be the cheaper.
const HIGHEST_FLOOR_SECONDS: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Grudge {
    pub(crate) ground: Bounds,
    pub(crate) seconds: f32,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Held {
    grudge: Grudge,
    /// After each delay, it starts to fade only when the break that it pays for could be over.
    /// Otherwise it would level off at its memory, and a stronger wall could be juggled for ever.
    fresh_seconds: f32,
    age_seconds: f32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Grudges {
    held: Vec<Held>,
    /// Gaps that the player has opened under a grudge, and will probably close again.
    baits: Vec<Bounds>,
}

impl Grudges {
    /// Holds a share of a delay. Small ones count too: a quick player causes nothing but those.
    pub(crate) fn add(&mut self, delay: Grudge, teamwork: &Teamwork) {
        if delay.seconds * teamwork.grudge <= FORGOTTEN_SECONDS {
            return;
        }
        let here = self.held.iter().filter(|it| it.grudge.ground.overlaps(delay.ground));
        let since_last = here.map(|it| it.age_seconds).fold(f32::INFINITY, f32::min);
        let runaround = if since_last <= RUNAROUND_SECONDS { since_last } else { 0.0 };
        let delay = Grudge { seconds: delay.seconds.max(runaround), ..delay };
        let (ground, seconds) = (delay.ground.grown(REACH_CELLS), delay.seconds * teamwork.grudge);
        let fresh_seconds =
            (delay.seconds + self.against(delay.ground) / teamwork.grudge).min(f32::MAX);
        for held in self.held.iter_mut().filter(|it| it.grudge.ground.overlaps(delay.ground)) {
            held.fresh_seconds = held.fresh_seconds.max(fresh_seconds);
        }
        if self.held.len() == MOST {
            self.held.sort_unstable_by(|a, b| b.grudge.seconds.total_cmp(&a.grudge.seconds));
            let covers = |it: &&mut Held| it.grudge.ground.union(delay.ground) == it.grudge.ground;
            if let Some(held) = self.held.iter_mut().rfind(covers) {
                (held.grudge.seconds, held.age_seconds) = (held.grudge.seconds + seconds, 0.0);
                return;
            }
            self.held.pop();
        }
        self.held.push(Held {
            grudge: Grudge { ground, seconds },
            fresh_seconds,
            age_seconds: 0.0,
        });
    }

    pub(crate) fn fade(&mut self, seconds: f32, teamwork: &Teamwork) {
        for held in &mut self.held {
            held.age_seconds += seconds;
            let fading = (seconds - held.fresh_seconds).max(0.0);
            held.fresh_seconds = (held.fresh_seconds - seconds).max(0.0);
            held.grudge.seconds *= libm::expf(-fading / teamwork.grudge_memory_seconds);
        }
        self.held.retain(|held| held.grudge.seconds > FORGOTTEN_SECONDS);
        self.baits.retain(|&bait| self.held.iter().any(|it| it.grudge.ground.overlaps(bait)));
    }

    /// A breach settles a grudge, or the piece beside it would look as cheap as the hole. Enough
    /// is kept to shun baits.
    pub(crate) fn settle(&mut self, breach: Bounds) {
        let mut kept = self.against(breach).min(BAIT_SECONDS);
        for held in self.held.iter_mut().filter(|it| it.grudge.ground.overlaps(breach)) {
            held.grudge.seconds = std::mem::take(&mut kept);
        }
    }

    pub(crate) fn add_bait(&mut self, gap: Bounds) {
        self.baits.truncate(MOST - 1);
        self.baits.insert(0, gap);
    }

    pub(crate) fn forget_baits(&mut self, edited: Bounds) {
        self.baits.retain(|bait| !bait.overlaps(edited));
    }

    /// Each bait, and the seconds that a cell of it costs.
    pub(crate) fn baits(&self) -> impl Iterator<Item = (Bounds, f32)> {
        self.baits.iter().map(|&bait| (bait, self.against(bait).min(BAIT_SECONDS)))
    }

    /// The seconds held against a structure with these bounds.
    pub(crate) fn against(&self, bounds: Bounds) -> f32 {
        let near = self.held.iter().map(|held| held.grudge).filter(|it| it.ground.overlaps(bounds));
        near.map(|it| it.seconds).sum()
    }
}

/// What is left of a break's seconds when some have been taken off.
pub(crate) fn discounted(seconds: f32, off: f32) -> f32 {
    let share = seconds * FLOOR;
    (share / (1.0 + share / HIGHEST_FLOOR_SECONDS)).max(seconds - off)
}
