//! The enemies that a unit has in mind.

use breachwork_tactics::TargetCache;

use super::allowance::Allowance;
use crate::contract::choice::Choice;
use crate::contract::ids::UnitId;
use crate::contract::order::Target;

/// How many of the nearest enemies a unit weighs.
pub(crate) const WEIGHED: usize = 4;

/// How many of those who have hurt it a unit remembers.
pub(crate) const RESENTED: usize = 3;

/// Times are on the horde's clock.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub(crate) struct Threats {
    pub(crate) allowance: Allowance,
    /// Friends and enemies in sight.
    pub(crate) odds: [u32; 2],
    /// For a support unit: the friend that it picked at its last think.
    pub(crate) patient: Option<UnitId>,
    /// The enemy that it picked at its last think.
    pub(crate) choice: Option<Choice>,
    pub(crate) nearest: TargetCache<Target, WEIGHED>,
    pub(crate) assailants: Assailants,
    /// For a shooter whose target has more shots coming than it takes to kill it.
    pub(crate) volley: Option<Volley>,
    /// For a unit that needs a line of sight: where its enemy was when it last saw it.
    pub(crate) trail: Option<Trail>,
    /// When `nearest` was last brought up to date.
    pub(crate) looked_at: f64,
    /// Those that it could not reach, each until a time. The oldest is last.
    ignored: [Option<(Target, f64)>; WEIGHED],
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Volley {
    pub(crate) at: UnitId,
    /// Whether this shooter's is among the first, which are enough.
    pub(crate) is_needed: bool,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Trail {
    pub(crate) point: [f32; 2],
    /// How much longer it will go on making for that.
    pub(crate) seconds_left: f32,
}

impl Threats {
    #[inline]
    pub(crate) fn sighted(&self) -> Option<Target> {
        self.choice.map(|choice| choice.target)
    }

    /// Where it last saw the enemy that it has lost sight of, and is looking for.
    #[inline]
    pub(crate) fn last_seen(&self) -> Option<[f32; 2]> {
        self.trail.filter(|_| self.choice.is_none()).map(|trail| trail.point)
    }

    pub(crate) fn ignore(&mut self, target: Target, until: f64) {
        self.ignored.rotate_right(1);
        self.ignored[0] = Some((target, until));
    }

    pub(crate) fn stop_ignoring(&mut self, target: Target) {
        self.ignored.iter_mut().for_each(|entry| _ = entry.take_if(|it| it.0 == target));
    }

    pub(crate) fn ignores(&self, target: Target, clock: f64) -> bool {
        self.ignored.iter().flatten().any(|&(ignored, until)| ignored == target && clock < until)
    }

    pub(crate) fn resents(&self, target: Target, clock: f64) -> bool {
        self.assailants.at(clock).any(|it| it == target)
    }

    /// Whether it knows of anything that it might attack.
    pub(crate) fn has_candidates(&self, clock: f64) -> bool {
        self.choice.is_some()
            || self.patient.is_some()
            || self.nearest.nearest().is_some()
            || self.assailants.at(clock).next().is_some()
    }

    /// Whether there is nothing left to remember.
    pub(crate) fn is_empty(&self, clock: f64) -> bool {
        !self.has_candidates(clock)
            && self.trail.is_none()
            && self.allowance.is_whole()
            && self.ignored.iter().flatten().all(|&(_, until)| until <= clock)
    }
}

/// Those who have hurt a unit, each until a time.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Assailants([Option<(Target, f64)>; RESENTED]);

impl Assailants {
    /// Remembers who hurt the unit, until a time, and says whether that is worse than all it knew.
    ///
    /// `danger` is `None` for the dead. With no room left, the least dangerous is forgotten.
    #[inline]
    pub(crate) fn add(
        &mut self,
        assailant: Target,
        [clock, until]: [f64; 2],
        danger: impl Fn(Target) -> Option<f32>,
    ) -> bool {
        let known = self.0.iter_mut().flatten().find(|it| it.0 == assailant && clock < it.1);
        if let Some(known) = known {
            known.1 = until;
            return false;
        }
        let live = |entry: Option<(Target, f64)>| danger(entry.filter(|it| clock < it.1)?.0);
        let [first, second, third] = self.0;
        let (known, new) = ([live(first), live(second), live(third)], danger(assailant));
        let least =
            (0..RESENTED).fold(0, |best, it| if known[it] < known[best] { it } else { best });
        if known[least] < new {
            self.0[least] = Some((assailant, until));
        }
        known.iter().all(|&it| it < new)
    }

    pub(crate) fn at(&self, clock: f64) -> impl Iterator<Item = Target> {
        self.0.iter().flatten().filter(move |it| clock < it.1).map(|it| it.0)
    }
}
