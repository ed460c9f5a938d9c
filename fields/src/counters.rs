//! Work done, counted the same on every machine.

/// What a field has done since it was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FieldCounters {
    /// Cells settled by builds, and cells settled or checked by repairs: the unit of a budget.
    pub settled: u64,
    /// Pushes and pops.
    pub queue_operations: u64,
    /// Repairs that succeeded.
    pub repairs: u64,
    /// Rebuilds that finished.
    pub rebuilds: u64,
}

impl std::ops::Add for FieldCounters {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            settled: self.settled + other.settled,
            queue_operations: self.queue_operations + other.queue_operations,
            repairs: self.repairs + other.repairs,
            rebuilds: self.rebuilds + other.rebuilds,
        }
    }
}
