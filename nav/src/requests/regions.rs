//! When each part of the map last changed.

use crate::map::revision::Version;
use crate::memory::refill;
use crate::{Bounds, Cell, ChangeKind, Grid, Revision};

/// The side of a region, in cells. Smaller ones spare more routes but take longer to look through.
const SIDE: i32 = 16;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Region {
    /// The last edit that may have made a route through it impossible or dearer.
    worsened: Revision,
    /// The last edit that may have made a cheaper route through it.
    eased: Revision,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Regions {
    seen: Version,
    across: i32,
    regions: Vec<Region>,
    /// The latest easing of any region.
    pub(super) eased: Revision,
}

impl Regions {
    /// Catches up with the grid. Returns `false` if it had to start afresh.
    pub(super) fn update(&mut self, grid: &Grid) -> bool {
        let changes = grid.changes_since(self.seen.revision).filter(|_| grid.follows(self.seen));
        self.seen = grid.version();
        let Some(changes) = changes else {
            let last = regions_over(grid.bounds()).max;
            (self.across, self.eased) = (last.x + 1, grid.revision());
            refill(&mut self.regions, (self.across * (last.y + 1)) as usize);
            return false;
        };
        for change in changes.filter(|it| it.kind != ChangeKind::Altered) {
            for place in regions_over(change.bounds).cells() {
                let region = &mut self.regions[(place.y * self.across + place.x) as usize];
                if change.kind != ChangeKind::Opened {
                    region.worsened = grid.revision();
                }
                if change.kind != ChangeKind::Blocked {
                    (region.eased, self.eased) = (grid.revision(), grid.revision());
                }
            }
        }
        true
    }

    /// The area must be on the map.
    pub(super) fn worsened_since(&self, revision: Revision, area: Bounds) -> bool {
        let region = |place: Cell| &self.regions[(place.y * self.across + place.x) as usize];
        regions_over(area).cells().any(|place| region(place).worsened > revision)
    }

    pub(super) fn eased_since(&self, revision: Revision) -> impl Iterator<Item = Bounds> {
        let candidates = if self.eased > revision { &self.regions[..] } else { &[] };
        (0..).zip(candidates).filter(move |(_, region)| region.eased > revision).map(|(i, _)| {
            let corner = Cell::new(i % self.across * SIDE, i / self.across * SIDE);
            Bounds::new(corner, corner.offset(SIDE - 1, SIDE - 1))
        })
    }

    pub(super) fn is_sound(&self, grid: &Grid) -> bool {
        let Cell { x, y } = regions_over(grid.bounds()).max.offset(1, 1);
        self.seen == Version::default()
            || (self.across, self.regions.len()) == (x, (x * y) as usize)
    }
}

fn regions_over(area: Bounds) -> Bounds {
    Bounds::new([area.min.x / SIDE, area.min.y / SIDE], [area.max.x / SIDE, area.max.y / SIDE])
}
