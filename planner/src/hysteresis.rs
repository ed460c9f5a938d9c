//! When a new plan is enough better to be worth the change.

use crate::settings;

settings! {
    /// When a new plan is enough better to be worth the change. An invalid plan goes at once.
    pub struct Hysteresis {
        /// The new plan takes at most this share of the time.
        ratio / with_ratio: f32 = 0.75, in 0.0..=1.0;
        /// And it saves at least this much.
        margin_seconds / with_margin_seconds: f32 = 1.25, in 0.0..=f32::MAX;
    }
}

impl Hysteresis {
    /// A ratio alone would flip short plans for a trifle, and a margin alone long ones.
    pub(crate) fn favours(&self, challenger_seconds: f32, current_seconds: f32) -> bool {
        current_seconds - challenger_seconds >= self.head_start(current_seconds)
    }

    /// The seconds by which a plan of this length must be beaten.
    pub(crate) fn head_start(&self, seconds: f32) -> f32 {
        (seconds * (1.0 - self.ratio)).max(self.margin_seconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_challenger_must_pass_both_tests() {
        let rule = Hysteresis::default();
        assert!(rule.favours(7.5, 10.0));
        assert!(!rule.favours(7.6, 10.0), "saves enough seconds, but too small a share");
        assert!(!rule.favours(1.0, 2.0), "halves the time, but saves too few seconds");
    }
}
