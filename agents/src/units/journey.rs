//! How a unit gets somewhere that its class's field does not lead.

use breachwork_nav::{Cell, Follower, Revision};

use super::aside::Aside;
use crate::contract::order::Recovery;

/// A unit that has got this many cells, beyond its own size, from a snag has put it behind it.
pub(crate) const CLEAR_CELLS: f32 = 4.0;

/// How a unit is getting to its destination.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Way {
    #[default]
    Unplanned,
    /// The straight line from the first cell to the second was clear. The revision is that of the
    /// last edit that had blocked any ground, so that a later one calls for another look.
    Straight(Cell, Cell, Revision),
    /// It has asked for a route to this cell, and keeps to its old one meanwhile.
    Asked(Cell),
    /// It has been given its route to this cell.
    Routed(Cell),
}

/// A place where a unit is stuck, and what it has tried there.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Snag {
    pub(crate) point: [f32; 2],
    pub(crate) recovery: Recovery,
    pub(crate) sidesteps: u8,
    /// A point that it makes for instead of following its order, and for how many more seconds.
    pub(crate) detour: Option<([f32; 2], f32)>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub(crate) struct Journey {
    pub(crate) follower: Follower,
    pub(crate) aside: Option<Aside>,
    pub(crate) snag: Option<Snag>,
    /// The group whose field it follows, until it is given a place of its own.
    pub(crate) group: Option<u32>,
    /// The point that it has settled on: its place in a group, one to strike its target from, or its post.
    pub(crate) place: Option<[f32; 2]>,
    pub(crate) way: Way,
    /// Whether the route queue holds a request of this unit's.
    pub(crate) is_in_line: bool,
    /// The seconds since its stuck clocks were read.
    pub(crate) unwatched_seconds: f32,
    /// The seconds for which a move has been kept from its end, or a chase has gone without a blow.
    pub(crate) held_seconds: f32,
}

impl Journey {
    /// Drops its route, so that it plans afresh.
    pub(crate) fn forget_way(&mut self) {
        self.way = Way::Unplanned;
        self.follower.clear();
    }

    /// Drops all that belonged to its last destination. A snag belongs to the ground, and stays.
    pub(crate) fn restart(&mut self) {
        (self.group, self.place, self.aside, self.held_seconds) = (None, None, None, 0.0);
        self.forget_way();
    }
}
