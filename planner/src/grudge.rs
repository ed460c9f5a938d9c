//! Delays that the player has caused, held against the structures near them.

use breachwork_nav::Bounds;

/// How far a grudge reaches beyond the edit and the unit that it delayed, in cells.
const REACH_CELLS: i32 = 12;

/// With more than this, the faintest is dropped.
const MOST: usize = 32;

const FORGOTTEN_SECONDS: f32 = 0.1;

/// A grudge never takes a break below this share of its cost: at 0, units tunnel along the wall.
const FLOOR: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Grudge {
    pub(crate) ground: Bounds,
    pub(crate) seconds: f32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Grudges(Vec<Grudge>);

impl Grudges {
    pub(crate) fn add(&mut self, grudge: Grudge) {
        if self.0.len() == MOST {
            self.0.sort_unstable_by(|a, b| b.seconds.total_cmp(&a.seconds));
            self.0.pop();
        }
        self.0.push(Grudge { ground: grudge.ground.grown(REACH_CELLS), ..grudge });
    }

    pub(crate) fn fade(&mut self, memories: f32) {
        if !self.0.is_empty() {
            let kept = libm::expf(-memories);
            self.0.iter_mut().for_each(|grudge| grudge.seconds *= kept);
            self.0.retain(|grudge| grudge.seconds > FORGOTTEN_SECONDS);
        }
    }

    /// The seconds held against a structure with these bounds.
    pub(crate) fn against(&self, bounds: Bounds) -> f32 {
        self.0.iter().filter(|it| it.ground.overlaps(bounds)).map(|it| it.seconds).sum()
    }
}

/// What is left of a break's seconds when some have been taken off.
pub(crate) fn discounted(seconds: f32, off: f32) -> f32 {
    (seconds * FLOOR).max(seconds - off)
}
