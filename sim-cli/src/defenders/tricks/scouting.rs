//! What a player sees at a glance: what is being struck, and which ground the attackers hold.

use std::collections::BTreeMap;

use breachwork_agents::{Cell, Grid, Standing};
use breachwork_nav::Occupant;

use super::hands::lead_seconds;
use crate::defenders::player::Player;

/// A structure that is being struck.
#[derive(Clone, Copy, Debug)]
pub(super) struct Breach {
    pub(super) standing: Standing,
    /// The damage a second of all who strike it.
    pub(super) dps: f32,
}

impl Breach {
    pub(super) fn seconds_left(&self) -> f32 {
        self.standing.health / self.dps
    }
}

/// The one that will fall soonest comes first.
pub(super) fn breaches(player: &mut Player) -> Vec<Breach> {
    let (siege, mut struck) = (player.siege(), BTreeMap::new());
    for unit in player.walkers() {
        let at = |cell| siege.horde().planner().structure_at(player.grid(), cell);
        if let Some(&standing) = unit.striking().and_then(at) {
            let profile = siege.profile(unit.profile());
            let dps = profile.stats.dps * profile.damage[standing.material.index()];
            struck.entry(standing.id).or_insert(Breach { standing, dps: 0.0 }).dps += dps;
        }
    }
    player.charge(u64::from(player.siege().attackers()) / 4);
    let mut breaches: Vec<Breach> = struck.into_values().collect();
    breaches.retain(|it| it.seconds_left().is_finite());
    breaches.sort_by(|a, b| a.seconds_left().total_cmp(&b.seconds_left()));
    breaches
}

/// The next cell to build on, so that the breach which is nearest to falling opens onto fresh wall.
/// It waits until `early` seconds before it must start, and takes on none that needs over `most` cells.
pub(super) fn next_backing(player: &mut Player, early: f32, most: usize) -> Option<Cell> {
    /// A cell in the open has this many neighbours besides the striker's.
    const USUAL_MOST: usize = 3;
    let mut breaches = breaches(player);
    breaches.retain(|it| it.seconds_left() <= lead_seconds(player, USUAL_MOST) + early);
    breaches.first()?;
    let starts: Vec<Cell> = player.walkers().map(|unit| Cell::containing(unit.point())).collect();
    let held = Ground::open_to(player, starts);
    breaches.iter().find_map(|breach| {
        let cells = player.grid().obstacle(breach.standing.id.obstacle())?.cells();
        let mut behind: Vec<Cell> = cells.iter().flat_map(|&cell| beside(cell)).collect();
        behind.retain(|&it| is_open(player.grid(), it) && !held.has(player.grid(), it));
        let is_due = breach.seconds_left() <= lead_seconds(player, behind.len()) + early;
        let is_possible = behind.len() <= most && behind.iter().all(|&it| player.may_build(it));
        behind.first().copied().filter(|_| is_due && is_possible)
    })
}

/// The open cells that can be walked to from some others.
pub(super) struct Ground(Vec<bool>);

impl Ground {
    pub(super) fn open_to(player: &mut Player, mut cells: Vec<Cell>) -> Self {
        player.charge_fields(1);
        let grid = player.grid();
        let mut reached = vec![false; (grid.width() * grid.height()) as usize];
        while let Some(cell) = cells.pop() {
            if let Some(index) = grid.index(cell).filter(|&it| !reached[it] && is_open(grid, cell))
            {
                reached[index] = true;
                cells.extend(beside(cell));
            }
        }
        Self(reached)
    }

    pub(super) fn has(&self, grid: &Grid, cell: Cell) -> bool {
        grid.index(cell).is_some_and(|index| self.0[index])
    }
}

/// The four cells that share an edge with this one.
pub(super) fn beside(cell: Cell) -> [Cell; 4] {
    [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy))
}

pub(super) fn is_open(grid: &Grid, cell: Cell) -> bool {
    grid.occupant(cell) == Occupant::Open
}
