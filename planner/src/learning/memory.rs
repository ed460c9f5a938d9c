//! Losses by place, which fade.

use breachwork_nav::Bounds;

/// How far what was learnt at one place bears on others, in cells.
pub(super) const REACH_CELLS: i32 = 12;

/// Losses that follow each other this soon are one run, and all the time between them is lost.
pub(super) const RUN_SECONDS: f32 = 8.0;

pub(super) const FORGOTTEN_SECONDS: f32 = 0.1;

/// A place costs this many times what was lost there. At 1, hysteresis would hold a unit to a
/// hopeless wall for longer than the way round takes.
pub(super) const WEIGHT: f32 = 2.0;

const MOST_PLACES: usize = 64;

/// What one place has cost.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Lesson<T> {
    pub(crate) ground: Bounds,
    /// In seconds, or in health for repairs.
    pub(crate) lost: f32,
    /// It is forgotten when it has faded to this.
    pub(super) negligible: f32,
    /// How long until it starts to fade: as long as the plan that it argues for may take.
    /// Otherwise units would turn back halfway.
    pub(super) fresh_seconds: f32,
    /// Since the last loss.
    pub(super) age_seconds: f32,
    pub(crate) detail: T,
}

impl<T> Lesson<T> {
    pub(super) fn new(ground: Bounds, detail: T) -> Self {
        let negligible = FORGOTTEN_SECONDS;
        Self { ground, lost: 0.0, negligible, fresh_seconds: 0.0, age_seconds: 0.0, detail }
    }

    /// Adds a loss. `seconds_in_all` is the time that this and the earlier ones have wasted.
    pub(super) fn add(&mut self, lost: f32, seconds_in_all: f32) {
        self.lost = (self.lost + lost).min(f32::MAX);
        self.age_seconds = 0.0;
        self.hold(seconds_in_all);
    }

    pub(super) fn hold(&mut self, seconds_in_all: f32) {
        /// However long a trick has worked, the place is tried again some minutes after it stops.
        const LONGEST_SECONDS: f32 = 300.0;
        let seconds = (WEIGHT * seconds_in_all).clamp(RUN_SECONDS, LONGEST_SECONDS);
        self.fresh_seconds = self.fresh_seconds.max(seconds);
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Memory<T>(pub(super) Vec<Lesson<T>>);

impl<T: Default> Memory<T> {
    /// The lesson of this place, begun if there is none. `None` if the memory is full of places
    /// that are still losing: letting newcomers push those out would leave none time to add up.
    pub(super) fn entry(&mut self, ground: Bounds) -> Option<&mut Lesson<T>> {
        if let Some(known) = self.0.iter().position(|it| it.ground.overlaps(ground)) {
            return self.0.get_mut(known);
        }
        if self.0.len() == MOST_PLACES {
            let ages = self.0.iter().map(|it| it.age_seconds).enumerate();
            let oldest = ages.max_by(|a, b| a.1.total_cmp(&b.1));
            self.0.swap_remove(oldest.filter(|&(_, age)| age > RUN_SECONDS)?.0);
        }
        self.0.reserve_exact(MOST_PLACES - self.0.len());
        self.0.push(Lesson::new(ground, T::default()));
        self.0.last_mut()
    }

    pub(super) fn fade(&mut self, seconds: f32, memory_seconds: f32) {
        self.0.retain_mut(|lesson| {
            lesson.age_seconds += seconds;
            let fading = (seconds - lesson.fresh_seconds).max(0.0);
            lesson.fresh_seconds = (lesson.fresh_seconds - seconds).max(0.0);
            lesson.lost *= libm::expf(-fading / memory_seconds);
            lesson.lost > lesson.negligible
        });
    }

    pub(super) fn at(&self, ground: Bounds) -> impl Iterator<Item = &Lesson<T>> + Clone {
        self.0.iter().filter(move |it| it.ground.overlaps(ground))
    }

    pub(super) fn at_mut(&mut self, ground: Bounds) -> impl Iterator<Item = &mut Lesson<T>> {
        self.0.iter_mut().filter(move |it| it.ground.overlaps(ground))
    }

    /// The lessons that say something of the whole neighbourhood: all those near but the worst.
    /// One place may be a lone bait, but a second shows that the player will do it anywhere.
    pub(super) fn shared(&self, ground: Bounds) -> impl Iterator<Item = &Lesson<T>> {
        let near = self.at(ground.grown(REACH_CELLS));
        let worst = near.clone().max_by(|a, b| a.lost.total_cmp(&b.lost));
        near.filter(move |&it| worst.is_some_and(|worst| !std::ptr::eq(it, worst)))
    }

    pub(super) fn is_sound(&self) -> bool {
        self.0.len() <= MOST_PLACES
    }
}
