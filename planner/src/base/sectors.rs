//! Which structures stand in each part of the map, so that no question has to go over them all.

use breachwork_fields::parts::Window;
use breachwork_nav::{Bounds, Cell, Grid};

use crate::limits::MAX_RANGE_CELLS;
use crate::{Kind, Standing};

/// A sector is 32 cells a side.
const SHIFT: u32 = 5;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Sector {
    /// The index and kind of each structure whose bounds reach into it.
    structures: Vec<(u32, Kind)>,
    /// The indices of those that are towers.
    pub(crate) towers: Vec<u32>,
    /// A bit for each kind among them.
    pub(crate) kinds: u32,
    /// The number of the last change to its towers, counted over the whole map.
    pub(crate) tower_change: u32,
}

impl Sector {
    pub(crate) fn of_kinds(&self, kinds: u32) -> impl Iterator<Item = u32> {
        let listed = if self.kinds & kinds == 0 { &[][..] } else { &self.structures };
        listed.iter().filter(move |(_, kind)| kinds >> kind.index() & 1 == 1).map(|it| it.0)
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Sectors {
    window: Window<Sector>,
    pub(crate) towers: u32,
    pub(crate) tower_changes: u32,
    /// No tower has ever had a longer range, in world units.
    pub(crate) longest_range: f32,
}

impl Sectors {
    pub(super) fn add(&mut self, standing: &Standing) {
        let index = standing.id.index() as u32;
        if let Some(tower) = standing.tower {
            (self.towers, self.tower_changes) = (self.towers + 1, self.tower_changes + 1);
            self.longest_range = self.longest_range.max(tower.range);
        }
        for at in sectors_over(standing.bounds).cells() {
            let sector = self.window.make(at);
            sector.structures.push((index, standing.kind));
            sector.kinds |= 1 << standing.kind.index();
            if standing.tower.is_some() {
                sector.towers.push(index);
                sector.tower_change = self.tower_changes;
            }
        }
    }

    pub(super) fn remove(&mut self, standing: &Standing) {
        let index = standing.id.index() as u32;
        if standing.tower.is_some() {
            (self.towers, self.tower_changes) = (self.towers - 1, self.tower_changes + 1);
        }
        for at in sectors_over(standing.bounds).cells() {
            let sector = self.window.make(at);
            sector.structures.retain(|it| it.0 != index);
            sector.kinds = sector.structures.iter().fold(0, |all, it| all | 1 << it.1.index());
            if standing.tower.is_some() {
                sector.towers.retain(|&it| it != index);
                sector.tower_change = self.tower_changes;
            }
        }
    }

    /// Counts every tower as changed.
    pub(crate) fn touch_towers(&mut self) {
        self.tower_changes += 1;
        for at in self.window.bounds().cells() {
            if let Some(sector) = self.window.get_mut(at).filter(|it| !it.towers.is_empty()) {
                sector.tower_change = self.tower_changes;
            }
        }
    }

    /// The sectors over these cells in which anything has ever stood, each with its own cells.
    pub(crate) fn over(&self, area: Bounds) -> impl Iterator<Item = (Bounds, &Sector)> {
        let sectors = sectors_over(area).intersection(self.window.bounds()).cells();
        sectors.filter_map(|at| {
            let corner = Cell::new(at.x << SHIFT, at.y << SHIFT);
            let cells = Bounds::new(corner, corner.offset((1 << SHIFT) - 1, (1 << SHIFT) - 1));
            Some((cells, self.window.get(at)?))
        })
    }

    pub(super) fn is_sound(&self, grid: &Grid, towers: usize) -> bool {
        self.window.is_sound(sectors_over(grid.bounds()))
            && self.towers as usize == towers
            && (0.0..=MAX_RANGE_CELLS).contains(&(self.longest_range / grid.cell_size()))
    }
}

/// Whether a structure overlaps `area`, and this is the one sector that should report it.
pub(crate) fn is_met_in(sector: Bounds, structure: Bounds, area: Bounds) -> bool {
    structure.overlaps(area) && sector.contains(structure.intersection(area).min)
}

fn sectors_over(Bounds { min, max }: Bounds) -> Bounds {
    Bounds::new([min.x >> SHIFT, min.y >> SHIFT], [max.x >> SHIFT, max.y >> SHIFT])
}
