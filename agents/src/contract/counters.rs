//! Running totals of work.

use std::ops::AddAssign;

/// Running totals of work. They are the same on every machine and any number of threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
#[non_exhaustive]
pub struct Counters {
    /// Times that a unit thought because it was its turn.
    pub periodic_rethinks: u64,
    /// Changes of order.
    pub orders: u64,
    /// Blows landed.
    pub strikes: u64,
    /// Times that a unit was found stuck.
    pub stuck: u64,
    /// Times that one body was tested against another.
    pub pairs_tested: u64,
    /// Cells settled in the planner's fields.
    pub cells_settled: u64,
    /// Fields mended after an edit.
    pub field_repairs: u64,
    /// Fields built afresh.
    pub field_rebuilds: u64,
    /// Routes asked for.
    pub route_requests: u64,
    /// Routes answered from the cache.
    pub route_cache_hits: u64,
    /// Nodes expanded in searching for them.
    pub route_nodes: u64,
    /// Times that a unit thought, in its turn or because something prompted it to.
    pub thinks: u64,
    /// Units counted, for the planner's queues and for the sizes of groups.
    pub units_counted: u64,
    /// Units whose place was noted so that enemies could find them.
    pub units_indexed: u64,
    /// Units that were checked for being near an edit of the map, a unit that seeks a place, or the
    /// end of a link that one is about to leave.
    pub units_checked: u64,
    /// Units and quarries that a unit found on looking round it.
    pub bodies_sighted: u64,
    /// Slots and squares beside a structure that were tried as a place to strike it from, and
    /// squares that were tried as a place out of the way.
    pub places_tried: u64,
    /// Times that a mover's connected components were worked out or mended.
    pub component_updates: u64,
    /// Cells of field worked on for groups.
    pub group_cells: u64,
    /// Bodies sorted and moved, once in each substep.
    pub bodies_moved: u64,
    /// Times that a body that is held up, or has a part in a jam, was tested against another.
    pub jam_pairs_tested: u64,
    /// Times that such a body tried a way against the walls.
    pub jam_wall_tests: u64,
    /// Times that a unit found that it cannot get by another.
    pub holdups: u64,
    /// Structures that the planner priced for a field, and cores that it looked at as possible prizes.
    pub structures_priced: u64,
    /// Cells that it looked at for a toll, or whose queue faded.
    pub cells_tolled: u64,
    /// Cells that it tried as the end of a plan. For a unit with range, each means lines of fire.
    pub endings_tried: u64,
    /// Cells that those lines crossed.
    pub line_cells: u64,
    /// Cells of plans that it followed, to see what units will meet.
    pub cells_scouted: u64,
    /// Cells whose legal steps it worked out, for a field or after an edit.
    pub step_map_cells: u64,
}

/// What one thread counts in a shared pass. Sums do not depend on how the work was cut up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) thinks: u64,
    pub(crate) bodies_sighted: u64,
    pub(crate) places_tried: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.thinks += other.thinks;
        self.bodies_sighted += other.bodies_sighted;
        self.places_tried += other.places_tried;
    }
}

impl AddAssign<Tally> for Counters {
    fn add_assign(&mut self, tally: Tally) {
        self.thinks += tally.thinks;
        self.bodies_sighted += tally.bodies_sighted;
        self.places_tried += tally.places_tried;
    }
}
