//! Blows that came to nothing, because health came back or never fell.

use breachwork_nav::Bounds;

use super::attacks::{Attack, Attacks};
use super::memory::{Lesson, Memory, REACH_CELLS, WEIGHT};
use crate::{Standing, StructureId};

/// The rate of repair is an average over about this long.
const WINDOW_SECONDS: f32 = 5.0;

/// An attack gains ground if health falls by more than this share of what comes back.
const GAINING_SHARE: f32 = 0.1;

/// An attack that has gained nothing for less than this is not taken to have stalled.
const GAINING_SECONDS: f32 = 0.5;

/// A structure that is kept full shows only as much repair as it takes damage, and a crew seldom
/// deals all that it could. So the rate is taken to be higher the longer an attack gains nothing:
/// twice what was seen, after this long.
const DOUBT_SECONDS: f32 = 20.0;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Mending {
    structure: Option<StructureId>,
    mended_at: f64,
    health_after: f32,
    /// Between the last two repairs.
    interval_seconds: f32,
    /// Over the window: the health that came back, the net fall in health, and the time.
    regained: f32,
    gained: f32,
    seconds: f32,
    /// Health a second, as of the last repair.
    rate: f32,
    /// How long blows have gone on since another repair was due.
    overdue_seconds: f32,
    stalled_seconds: f32,
    seconds_in_all: f32,
}

impl Mending {
    fn rate(&self) -> f32 {
        self.rate * WINDOW_SECONDS / (WINDOW_SECONDS + self.overdue_seconds)
    }
}

/// What is known of the repair of one structure.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Repair {
    /// Health a second, as seen.
    pub(crate) rate: f32,
    /// Whether it was seen here, and not only nearby.
    pub(crate) is_own: bool,
    feared_rate: f32,
    /// The health that is expected to come back, going by what has.
    health_to_come: f32,
}

impl Repair {
    pub(crate) fn is_outpaced_by(&self, dps: f32) -> bool {
        dps > self.feared_rate
    }

    /// A rate is trusted only as far as losses bear it out, so a few repairs change little.
    pub(crate) fn break_seconds(&self, health: f32, dps: f32) -> f32 {
        let at_this_rate = health / (dps - self.feared_rate).max(0.0);
        at_this_rate.min((health + self.health_to_come) / dps)
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Repairs(Memory<Mending>);

impl Repairs {
    pub(super) fn is_empty(&self) -> bool {
        self.0.0.is_empty()
    }

    /// `standing` is as it is after the repair.
    pub(super) fn add(&mut self, standing: &Standing, regained: f32, attack: &Attack, clock: f64) {
        let Some(lesson) = self.0.entry(standing.bounds) else { return };
        let Lesson { detail: it, .. } = lesson;
        // One repair may be all that the player has.
        let share = if it.structure.is_none() { 1.0 / WEIGHT } else { 1.0 };
        if it.structure.replace(standing.id) != Some(standing.id) || it.mended_at < attack.began_at
        {
            (it.mended_at, it.health_after) = (attack.began_at, attack.health_before);
        }
        let interval = (clock - std::mem::replace(&mut it.mended_at, clock)) as f32;
        let gained = std::mem::replace(&mut it.health_after, standing.health) - standing.health;
        let kept = libm::expf(-interval / WINDOW_SECONDS);
        it.regained = (it.regained * kept + regained).min(f32::MAX);
        it.gained = (it.gained * kept + gained).clamp(f32::MIN, f32::MAX);
        it.seconds = it.seconds * kept + interval;
        it.seconds_in_all += interval;
        let (rate, is_gaining) =
            (it.regained / it.seconds.max(1.0), it.gained > GAINING_SHARE * it.regained);
        // A smaller crew that is also held off shows a lower rate, but does not disprove the higher.
        let is_settled = it.seconds_in_all > WINDOW_SECONDS;
        it.rate = if is_settled && !is_gaining { rate.max(it.rate()) } else { rate };
        it.stalled_seconds = if is_gaining {
            it.stalled_seconds * kept * kept
        } else {
            it.stalled_seconds + interval
        };
        it.interval_seconds = interval.max(it.interval_seconds * kept);
        it.overdue_seconds = 0.0;
        let seconds_in_all = it.seconds_in_all;
        lesson.add(regained * share, seconds_in_all);
        lesson.negligible = lesson.lost.min(standing.health) / 100.0;
        // The way round was chosen for the losses of the whole wall, so none may fade before it.
        let near = standing.bounds.grown(REACH_CELLS);
        let in_all = self.0.at(near).map(|it| it.detail.seconds_in_all).sum();
        self.0.at_mut(near).for_each(|it| it.hold(in_all));
    }

    pub(super) fn fade(&mut self, seconds: f32, memory_seconds: f32, attacks: &Attacks) {
        self.0.fade(seconds, memory_seconds);
        for Lesson { detail: it, .. } in &mut self.0.0 {
            if let Some(attack) = it.structure.and_then(|id| attacks.on(id)) {
                let unanswered = (attack.struck_at - it.mended_at.max(attack.began_at)) as f32;
                it.overdue_seconds = it.overdue_seconds.max(unanswered - 2.0 * it.interval_seconds);
            }
        }
    }

    /// Another structure will get its index, and blows on that say nothing of this place.
    pub(super) fn note_removal(&mut self, standing: &Standing) {
        self.0.at_mut(standing.bounds).for_each(|lesson| lesson.detail.structure = None);
    }

    /// A structure that `is_struck` and has not been repaired is not judged by its neighbours.
    pub(super) fn of(&self, ground: Bounds, is_struck: bool, weight: f32) -> Option<Repair> {
        let (own, shared) = (Sum::of(self.0.at(ground)), Sum::of(self.0.shared(ground)));
        let (is_own, lost) = (own.lost > 0.0, own.lost + shared.lost);
        let rate = if is_own { own.rate } else { shared.rate };
        // A crowd that is spread along a wall shows little at any one piece, so failures add up.
        let is_gaining = is_own && own.stalled_seconds < GAINING_SECONDS;
        let stalled = own.stalled_seconds + if is_gaining { 0.0 } else { shared.stalled_seconds };
        (is_own || lost > 0.0 && !is_struck).then(|| Repair {
            rate,
            is_own,
            feared_rate: rate * (1.0 + stalled / DOUBT_SECONDS),
            health_to_come: (lost * WEIGHT * weight).min(f32::MAX),
        })
    }

    pub(super) fn is_sound(&self) -> bool {
        self.0.is_sound()
    }
}

/// Several lessons as one.
#[derive(Default)]
struct Sum {
    /// The highest.
    rate: f32,
    lost: f32,
    stalled_seconds: f32,
}

impl Sum {
    fn of<'a>(lessons: impl Iterator<Item = &'a Lesson<Mending>>) -> Self {
        lessons.fold(Self::default(), |sum, lesson| Self {
            rate: sum.rate.max(lesson.detail.rate()),
            lost: sum.lost + lesson.lost,
            stalled_seconds: sum.stalled_seconds + lesson.detail.stalled_seconds,
        })
    }
}
