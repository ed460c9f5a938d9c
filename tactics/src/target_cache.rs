//! Remembers a unit's nearest targets, so that it need not search at every tick.

/// The `K` nearest targets of one unit, by any kind of id.
///
/// [`refresh`](Self::refresh) looks only at those, which is cheap enough for every tick. When
/// [`needs_scan`](Self::needs_scan) says so, [`scan`](Self::scan) replaces them from a real query.
///
/// ```
/// # use breachwork_tactics::TargetCache;
/// let mut cache = TargetCache::<&str, 2>::new();
/// cache.scan([("archer", 9.0), ("knight", 4.0), ("scout", 25.0)]);
/// cache.refresh(0.1, |id| (id != "knight").then_some(8.0)); // the knight has died
/// assert_eq!(cache.nearest(), Some(("archer", 8.0)));
/// assert!(!cache.needs_scan(0.5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TargetCache<Id, const K: usize = 4> {
    /// Nearest first, and any `None` last.
    #[cfg_attr(
        feature = "serde",
        serde(
            with = "any_length",
            bound(serialize = "Id: serde::Serialize", deserialize = "Id: serde::Deserialize<'de>")
        )
    )]
    targets: [Option<(Id, f32)>; K],
    age: f32,
}

impl<Id: Copy, const K: usize> Default for TargetCache<Id, K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<Id: Copy, const K: usize> TargetCache<Id, K> {
    /// An empty cache.
    pub const fn new() -> Self {
        Self { targets: [None; K], age: 0.0 }
    }

    /// Whether it is empty, or was last scanned at least `max_age` seconds ago.
    pub fn needs_scan(&self, max_age: f32) -> bool {
        self.nearest().is_none() || self.age >= max_age
    }

    /// Replaces the targets by the nearest of these ids, each given with its squared distance. Of
    /// two that are equally far, the earlier is preferred.
    pub fn scan(&mut self, candidates: impl IntoIterator<Item = (Id, f32)>) {
        *self = Self::new();
        candidates.into_iter().for_each(|(id, distance_squared)| self.offer(id, distance_squared));
    }

    /// Grows `dt` seconds older, and asks for each target's squared distance. `None` drops a
    /// target, such as one that is dead or out of sight. A `dt` that is negative or NaN is taken as 0.
    pub fn refresh(&mut self, dt: f32, mut distance_squared: impl FnMut(Id) -> Option<f32>) {
        if dt > 0.0 {
            self.age += dt;
        }
        for (id, _) in std::mem::replace(&mut self.targets, [None; K]).into_iter().flatten() {
            if let Some(distance_squared) = distance_squared(id) {
                self.offer(id, distance_squared);
            }
        }
    }

    /// The nearest target, and its squared distance.
    pub fn nearest(&self) -> Option<(Id, f32)> {
        self.targets.first().copied().flatten()
    }

    /// Each target and its squared distance, nearest first.
    pub fn targets(&self) -> impl Iterator<Item = (Id, f32)> {
        self.targets.into_iter().flatten()
    }

    fn offer(&mut self, id: Id, distance_squared: f32) {
        let beats = |held: &Option<(Id, f32)>| held.is_none_or(|(_, held)| distance_squared < held);
        if let Some(place) =
            self.targets.iter().position(beats).filter(|_| !distance_squared.is_nan())
        {
            self.targets[place..].rotate_right(1);
            self.targets[place] = Some((id, distance_squared));
        }
    }
}

/// serde knows arrays only of fixed lengths, not of a generic one.
#[cfg(feature = "serde")]
mod any_length {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<S: Serializer, T: Serialize, const K: usize>(
        array: &[T; K],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        array.as_slice().serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>, T: Deserialize<'de>, const K: usize>(
        deserializer: D,
    ) -> Result<[T; K], D::Error> {
        let items = Vec::<T>::deserialize(deserializer)?;
        items.try_into().map_err(|it: Vec<T>| {
            Error::invalid_length(it.len(), &"as many targets as the cache holds")
        })
    }
}
