//! A value for every cell, of which few are in use.

/// Clearing and listing cost only the entries in use, and nothing is allocated until one is.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Sparse<T> {
    values: Vec<T>,
    used: Vec<u32>,
}

impl<T: Copy + Default + PartialEq> Sparse<T> {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> T {
        self.values.get(index).copied().unwrap_or_default()
    }

    /// Changes one of `count` entries. `change` must not take an entry back to the default.
    #[inline]
    pub(crate) fn raise(&mut self, index: usize, count: usize, change: impl FnOnce(T) -> T) {
        if self.values.is_empty() {
            self.values = vec![T::default(); count];
            // Untouched room is free, and having it keeps a tick from ever growing the list.
            self.used.reserve_exact(count);
        }
        let Some(value) = self.values.get_mut(index) else { return };
        let was_unused = *value == T::default();
        *value = change(*value);
        if was_unused && *value != T::default() {
            self.used.push(index as u32);
        }
    }

    /// Changes every entry in use, and forgets those that come back to the default.
    pub(crate) fn lower_all(&mut self, change: impl Fn(T) -> T) {
        self.used.retain(|&index| {
            let value = &mut self.values[index as usize];
            *value = change(*value);
            *value != T::default()
        });
    }

    pub(crate) fn clear(&mut self) {
        self.lower_all(|_| T::default());
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (usize, T)> {
        self.used.iter().map(|&index| (index as usize, self.values[index as usize]))
    }

    pub(crate) fn same_as(&self, other: &Self) -> bool {
        self.used.len() == other.used.len() && self.iter().all(|(at, value)| other.get(at) == value)
    }
}
