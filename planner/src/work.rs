//! Work done besides the search of fields, counted the same on every machine.

/// What [`Planner::advance`](crate::Planner::advance) and
/// [`Planner::observe`](crate::Planner::observe) have done so far, besides searching fields.
///
/// Each of their loops whose length depends on the crowd or the map adds to one of these, or to
/// [`Planner::counters`](crate::Planner::counters).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PlannerWork {
    /// Structures priced for a field, and cores looked at as possible prizes.
    pub structures_priced: u64,
    /// Cells looked at for a toll (a queue, a tower's fire, a place to avoid), or whose queue faded.
    pub cells_tolled: u64,
    /// Cells tried as the end of a plan. For a unit with range, each means lines of fire.
    pub endings_tried: u64,
    /// Cells that those lines crossed.
    pub line_cells: u64,
    /// Cells of plans that were followed to see what units will meet.
    pub cells_scouted: u64,
    /// Cells whose legal steps were worked out, for a field or after an edit.
    pub step_map_cells: u64,
    /// Units reported.
    pub sightings: u64,
}

impl PlannerWork {
    pub(crate) fn add(&mut self, other: Self) {
        self.structures_priced += other.structures_priced;
        self.cells_tolled += other.cells_tolled;
        self.endings_tried += other.endings_tried;
        self.line_cells += other.line_cells;
        self.cells_scouted += other.cells_scouted;
        self.step_map_cells += other.step_map_cells;
        self.sightings += other.sightings;
    }
}
