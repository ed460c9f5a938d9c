//! How long a unit will go on chasing for nothing, whoever it chases.

/// Taking this share of an enemy's health earns the whole allowance back. A scratch earns little.
const TELLING_SHARE: f32 = 0.25;

/// A spent allowance counts again once this share of it is back, so that chases are few and whole.
const RESTED_SHARE: f32 = 0.5;

/// It goes on after an enemy that has it under fire for this many allowances.
const UNDER_FIRE: f32 = 2.0;

/// `whole` is always the allowance of the unit's kind, in seconds.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Allowance {
    wasted_seconds: f32,
    is_spent: bool,
    is_spent_under_fire: bool,
}

impl Allowance {
    /// Counts a stretch of a chase. The last steps after one that it will not follow count for
    /// nothing, or passers-by could keep it from ever answering fire.
    pub(crate) fn spend(&mut self, seconds: f32, is_under_fire: bool) {
        if self.allows(is_under_fire) {
            self.wasted_seconds += seconds;
        }
    }

    /// Gives back what time has faded, as a share of the whole, and what it earned by taking this
    /// share of its enemy's health.
    pub(crate) fn settle(&mut self, whole: f32, faded_share: f32, health_share: f32) {
        let back = whole.min(f32::MAX) * (faded_share + health_share / TELLING_SHARE);
        let wasted = (self.wasted_seconds.min((UNDER_FIRE + 1.0) * whole) - back).max(0.0);
        let is_over =
            |was: bool, limit: f32| wasted > limit - if was { RESTED_SHARE * whole } else { 0.0 };
        *self = Self {
            wasted_seconds: wasted,
            is_spent: is_over(self.is_spent, whole),
            is_spent_under_fire: is_over(self.is_spent_under_fire, UNDER_FIRE * whole),
        };
    }

    pub(crate) fn allows(self, is_under_fire: bool) -> bool {
        !if is_under_fire { self.is_spent_under_fire } else { self.is_spent }
    }

    pub(crate) fn is_whole(self) -> bool {
        self.wasted_seconds == 0.0
    }

    /// The seconds that it has wasted, if they keep it from chasing.
    pub(crate) fn spent_seconds(self) -> Option<f32> {
        self.is_spent.then_some(self.wasted_seconds)
    }
}
