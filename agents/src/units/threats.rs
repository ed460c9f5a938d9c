//! The enemies that a unit has in mind.

use breachwork_tactics::TargetCache;

use crate::contract::order::Target;

/// How many of the nearest enemies a unit weighs.
pub(crate) const WEIGHED: usize = 4;

/// Times are on the horde's clock.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Threats {
    pub(crate) nearest: TargetCache<Target, WEIGHED>,
    /// When `nearest` was last brought up to date.
    pub(crate) looked_at: f64,
    /// The enemy that it picked at its last think.
    pub(crate) sighted: Option<Target>,
    /// Friends and enemies in sight.
    pub(crate) odds: [u32; 2],
    /// Those that it could not reach, each until a time. The oldest is last.
    ignored: [Option<(Target, f64)>; WEIGHED],
    hurt_by: Option<(Target, f64)>,
}

impl Threats {
    pub(crate) fn ignore(&mut self, target: Target, until: f64) {
        self.ignored.rotate_right(1);
        self.ignored[0] = Some((target, until));
    }

    pub(crate) fn ignores(&self, target: Target, clock: f64) -> bool {
        self.ignored.iter().flatten().any(|&(ignored, until)| ignored == target && clock < until)
    }

    /// Remembers who hurt the unit, until this time.
    pub(crate) fn resent(&mut self, assailant: Target, until: f64) {
        self.hurt_by = Some((assailant, until));
    }

    pub(crate) fn assailant(&self, clock: f64) -> Option<Target> {
        self.hurt_by.filter(|&(_, until)| clock < until).map(|(target, _)| target)
    }

    /// Whether it knows of anything that it might attack.
    pub(crate) fn has_candidates(&self, clock: f64) -> bool {
        self.sighted.is_some()
            || self.nearest.nearest().is_some()
            || self.assailant(clock).is_some()
    }

    /// Whether there is nothing left to remember.
    pub(crate) fn is_empty(&self, clock: f64) -> bool {
        !self.has_candidates(clock)
            && self.ignored.iter().flatten().all(|&(_, until)| until <= clock)
    }
}
