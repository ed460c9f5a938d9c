//! Who is on which link, and when each link next lets somebody on.

use breachwork_nav::{Cell, LinkId};
use glam::Vec2;

use crate::contract::ids::UnitId;

/// A unit enters a link from no further than this many cells from the middle of its near end.
pub(crate) const ENTRY_CELLS: f32 = 1.3;

/// One unit's way over a link. It outlasts the link, if that is removed meanwhile.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Transit {
    pub(crate) unit: UnitId,
    pub(crate) link: LinkId,
    /// The link's far end.
    pub(crate) exit: Cell,
    /// Where it entered, and the middle of its square at the far end.
    pub(crate) from: [f32; 2],
    pub(crate) to: [f32; 2],
    pub(crate) seconds: f32,
    /// When it began to move, on the horde's clock.
    pub(crate) since: f64,
    /// Where it is. Its body's position is the same, except while the others are steered.
    pub(crate) point: [f32; 2],
    /// Whether the host has put it down at `point`.
    pub(crate) is_ended: bool,
}

impl Transit {
    /// From 0 to 1.
    pub(crate) fn progress(&self, clock: f64) -> f32 {
        let elapsed = (clock - self.since) as f32;
        if elapsed >= self.seconds { 1.0 } else { (elapsed / self.seconds).max(0.0) }
    }

    /// How long it has been at the far end. It is negative until it gets there.
    pub(crate) fn overdue_seconds(&self, clock: f64) -> f32 {
        (clock - self.since) as f32 - self.seconds
    }

    pub(crate) fn point_at(&self, clock: f64) -> [f32; 2] {
        Vec2::from(self.from).lerp(self.to.into(), self.progress(clock)).into()
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Traffic {
    /// By unit. That of a unit which has gone stays until the next step.
    pub(crate) transits: Vec<Transit>,
    /// By link: when the interval after the last entry ends.
    pub(crate) intervals: Vec<(LinkId, f64)>,
    /// Scratch: the centre and radius of each body near an end that somebody is about to leave by.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) bystanders: Vec<(Vec2, f32)>,
    /// Scratch: the links, and far ends, at which somebody is waiting for room.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) clogged: Vec<(LinkId, Cell)>,
}

impl Traffic {
    pub(crate) fn of(&self, unit: UnitId) -> Option<&Transit> {
        Some(&self.transits[self.find(unit).ok()?])
    }

    pub(crate) fn of_mut(&mut self, unit: UnitId) -> Option<&mut Transit> {
        let place = self.find(unit).ok()?;
        Some(&mut self.transits[place])
    }

    pub(crate) fn begin(&mut self, transit: Transit) {
        match self.find(transit.unit) {
            Ok(place) => self.transits[place] = transit,
            Err(place) => self.transits.insert(place, transit),
        }
    }

    /// The time from which the link lets another on.
    pub(crate) fn free_from(&self, link: LinkId) -> f64 {
        self.intervals.binary_search_by_key(&link, |it| it.0).map_or(0.0, |it| self.intervals[it].1)
    }

    pub(crate) fn hold(&mut self, link: LinkId, until: f64) {
        match self.intervals.binary_search_by_key(&link, |it| it.0) {
            Ok(place) => self.intervals[place].1 = until,
            Err(place) => self.intervals.insert(place, (link, until)),
        }
    }

    fn find(&self, unit: UnitId) -> Result<usize, usize> {
        self.transits.binary_search_by_key(&unit, |it| it.unit)
    }
}
