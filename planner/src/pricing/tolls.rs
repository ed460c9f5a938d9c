//! What crossing each square of a tile costs, besides the walk.

use breachwork_fields::parts::{Page, SIDE, cells_of, place};
use breachwork_nav::{Bounds, Cell};

use super::pricer::Pricer;
use super::queues::Queues;
use crate::base::sectors::is_met_in;
use crate::{Attacker, Teamwork, Tower};

/// Tolls are stored in multiples of this cost, to fit two bytes a cell.
pub(super) const TOLL_UNIT: u32 = 16;

fn units(attacker: &Attacker, seconds: f32) -> u16 {
    (seconds * attacker.cost_per_second() / TOLL_UNIT as f32) as u16
}

/// The same toll on every square of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct AreaToll {
    squares: Bounds,
    units: u16,
    /// Whether a square is free on which the body would have broken something.
    spares_breaks: bool,
}

impl AreaToll {
    pub(crate) fn new(attacker: &Attacker, squares: Bounds, seconds: f32) -> Self {
        Self { squares, units: units(attacker, seconds), spares_breaks: false }
    }

    pub(crate) fn sparing_breaks(self) -> Self {
        Self { spares_breaks: true, ..self }
    }
}

/// The tolls of one tile's squares, while they are added up.
pub(super) struct Tolling<'a> {
    pub(super) pricer: &'a Pricer<'a>,
    pub(super) tile: Cell,
    /// `None` until there is any.
    pub(super) tolls: Option<Page<u16>>,
    /// The cells, and rows of a tower's fire, that have been looked at.
    pub(super) looks: u32,
}

impl Tolling<'_> {
    /// The cells under the centres of the tile's squares.
    fn centres(&self) -> Bounds {
        let (half, squares) = (self.pricer.attacker.mover.width() as i32 / 2, cells_of(self.tile));
        Bounds::new(squares.min.offset(half, half), squares.max.offset(half, half))
    }

    fn add(&mut self, square: Cell, units: u16) {
        self.looks += 1;
        if units > 0 {
            let toll = &mut self.tolls.get_or_insert_default().as_flattened_mut()[place(square)];
            *toll = toll.saturating_add(units);
        }
    }

    /// True if there were any queues to look at.
    pub(super) fn add_queues(&mut self, queues: &Queues, teamwork: &Teamwork) -> bool {
        let centres = self.centres();
        if !queues.may_be_on(centres) {
            return false;
        }
        for (square, centre) in cells_of(self.tile).cells().zip(centres.cells()) {
            let seconds = teamwork.queue_seconds(queues.get(centre));
            self.add(square, units(self.pricer.attacker, seconds));
        }
        true
    }

    pub(super) fn add_areas(&mut self, areas: &[AreaToll]) {
        let Pricer { grid, base, attacker, .. } = *self.pricer;
        let is_breakable = |cell| {
            base.at(grid, cell).is_some_and(|it| {
                it.health.is_finite() && attacker.profile.dps_against(it.material) > 0.0
            })
        };
        self.looks += areas.len() as u32;
        for area in areas {
            for square in area.squares.intersection(cells_of(self.tile)).cells() {
                let breaks = || attacker.mover.square(square).cells().any(is_breakable);
                self.add(square, if area.spares_breaks && breaks() { 0 } else { area.units });
            }
        }
    }

    /// Holds every tower that might reach the tile.
    fn tower_ground(&self) -> Bounds {
        let Pricer { grid, base, attacker, .. } = *self.pricer;
        let range = base.sectors.longest_range / grid.cell_size() + attacker.radius;
        self.centres().grown(range as i32 + 1)
    }

    /// The number of the last change to any tower that might reach the tile.
    pub(super) fn last_tower_change(&self) -> u32 {
        let sectors = self.pricer.base.sectors.over(self.tower_ground());
        sectors.map(|(_, sector)| sector.tower_change).max().unwrap_or(0)
    }

    /// The tolls for towers' fire. A body does not keep to the centres of cells, so a cell is safe
    /// only if all of it is.
    pub(super) fn fire(&mut self) -> Option<Page<u16>> {
        let Pricer { grid, base, attacker, .. } = *self.pricer;
        let (centres, ground) = (self.centres(), self.tower_ground());
        // A tower covers one run of each row, so only the ends of the runs are written.
        let mut rises = [[0_i64; SIDE + 1]; SIDE];
        for (cells, sector) in base.sectors.over(ground) {
            for standing in sector.towers.iter().filter_map(|&it| base.by_index(it as usize)) {
                self.looks += 1;
                let Bounds { min, max } = standing.bounds;
                let is_feared = |it: &Tower| {
                    it.targets.admit(attacker.profile.flying)
                        && base.is_fair_game(standing, attacker.profile.faction)
                };
                let Some(tower) = standing.tower.filter(is_feared) else { continue };
                let range = tower.range / grid.cell_size() + attacker.radius;
                let rows = standing.bounds.grown(range as i32 + 1).intersection(centres);
                if rows.is_empty() || !is_met_in(cells, standing.bounds, ground) {
                    continue;
                }
                let seconds = attacker.profile.caution * tower.dps / attacker.speed;
                let units = i64::from(units(attacker, seconds));
                for y in rows.min.y..=rows.max.y {
                    self.looks += 1;
                    let gap = (min.y - y - 1).max(y - max.y - 1).max(0) as f32;
                    if gap <= range {
                        let beyond = (range * range - gap * gap).sqrt() as i32 + 1;
                        let column = |x: i32| (x - centres.min.x).clamp(0, SIDE as i32) as usize;
                        let row = &mut rises[(y - centres.min.y) as usize];
                        row[column(min.x - beyond)] += units;
                        row[column(max.x + beyond + 1)] -= units;
                    }
                }
            }
        }
        let fire = rises.map(|rises| {
            let mut sum = 0;
            std::array::from_fn(|x| {
                sum += rises[x];
                u16::try_from(sum).unwrap_or(u16::MAX)
            })
        });
        Some(fire).filter(|fire| *fire != Page::<u16>::default())
    }
}
