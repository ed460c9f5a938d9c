//! Large maps with few units on them, and a host that deals the blows.

use breachwork_agents::{
    Bounds, Cell, Config, Counters, Faction, Grid, Horde, Kind, Order, Profile, Report, Structure,
    UnitId,
};

pub(crate) const DT: f32 = 1.0 / 60.0;
pub(crate) const TOWER: Kind = Kind::new(1).unwrap();

pub(crate) struct Plain {
    pub(crate) horde: Horde,
    pub(crate) middle: Cell,
    report: Report,
}

impl Plain {
    pub(crate) fn on(grid: Grid) -> Self {
        let middle = Cell::new(grid.width() as i32 / 2, grid.height() as i32 / 2);
        Self {
            horde: Horde::new(grid, Config::default()).unwrap(),
            middle,
            report: Report::default(),
        }
    }

    /// A core in a ring of walls, in the middle.
    pub(crate) fn with_base(grid: Grid) -> Self {
        let mut plain = Self::on(grid);
        let core = Bounds::new(plain.middle.offset(-1, -1), plain.middle);
        plain.horde.add_core(core.cells(), Faction::DEFENDERS).unwrap();
        plain.ring(10);
        plain
    }

    pub(crate) fn ring(&mut self, reach: i32) {
        let square = Bounds::from(self.middle).grown(reach);
        for cell in square.cells().filter(|&cell| !square.grown(-1).contains(cell)) {
            self.horde.add_structure(Structure::new([cell], 100.0)).unwrap();
        }
    }

    /// So many units of each profile, one to a cell, in a square round `at`.
    pub(crate) fn wave(&mut self, profiles: &[Profile], each: usize, at: Cell) -> Vec<UnitId> {
        let reach = ((profiles.len() * each) as f32).sqrt() as i32 / 2 + 1;
        let mut cells = Bounds::from(at).grown(reach).cells();
        let mut units = Vec::new();
        for &profile in profiles {
            let profile = self.horde.add_profile(profile).unwrap();
            let cells = cells.by_ref().take(each);
            units.extend(cells.map(|cell| self.horde.spawn(profile, cell.centre()).unwrap()));
        }
        units
    }

    /// Returns the work that it took, apart from moving.
    pub(crate) fn step(&mut self) -> u64 {
        let before = work(self.horde.counters());
        self.horde.step(DT, &mut self.report).unwrap();
        for strike in self.report.strikes() {
            let health = self.horde.health(strike.target()).unwrap();
            self.horde.set_health(strike.target(), health - strike.damage()).unwrap();
        }
        work(self.horde.counters()) - before
    }

    /// The seconds until `holds` has been true of each unit, if that is within `most`.
    pub(crate) fn seconds_until(
        &mut self,
        most: f32,
        units: &[UnitId],
        holds: impl Fn([f32; 2], Order) -> bool,
    ) -> Option<f32> {
        let mut left = units.to_vec();
        (1..=(most / DT) as u32).find_map(|tick| {
            self.step();
            left.retain(|&id| {
                self.horde.unit(id).is_some_and(|it| !holds(it.velocity(), it.order()))
            });
            left.is_empty().then_some(tick as f32 * DT)
        })
    }
}

/// Every count of the planner's and the groups' that grows with the map or its contents, in cells.
pub(crate) fn work(it: Counters) -> u64 {
    it.cells_settled
        + it.group_cells
        + 3 * (it.structures_priced + it.endings_tried)
        + it.line_cells
        + it.cells_scouted / 2
        + it.cells_tolled / 4
        + it.step_map_cells / 16
}

pub(crate) fn upgrades(count: usize) -> Vec<Profile> {
    let profile = |at| Profile::default().with_speed(3.0 + 0.02 * at).with_dps(10.0 + at);
    (0..count).map(|at| profile(at as f32)).collect()
}

/// Rocks of up to 40 cells a side on 6% of the ground, clear of the middle and of `camp`.
pub(crate) fn rocky(side: u32, camp: Cell, seed: u64) -> Grid {
    let (mut grid, mut rng) = (Grid::new(side, side).unwrap(), fastrand::Rng::with_seed(seed));
    let clear =
        [camp, Cell::new(side as i32 / 2, side as i32 / 2)].map(|it| Bounds::from(it).grown(30));
    for _ in 0..side * side / 8000 {
        let min = Cell::new(rng.i32(0..side as i32 - 40), rng.i32(0..side as i32 - 40));
        let rock = Bounds::new(min, min.offset(rng.i32(4..40), rng.i32(4..40)));
        if !clear.iter().any(|it| it.overlaps(rock)) {
            rock.cells().for_each(|cell| grid.set_rock(cell, true).unwrap());
        }
    }
    grid
}

/// A wall of rock down the middle, with a core behind its one door, and a gap 120 cells north of that.
pub(crate) fn divided(side: u32) -> (Plain, Cell) {
    let (mut grid, middle) = (Grid::new(side, side).unwrap(), side as i32 / 2);
    let is_gap = |y: i32| y == middle + 20 || (y - middle + 100).abs() <= 1;
    (0..side as i32).for_each(|y| grid.set_rock([middle, y], !is_gap(y)).unwrap());
    let mut plain = Plain::on(grid);
    plain.horde.add_core([[middle + 20, middle + 20]], Faction::DEFENDERS).unwrap();
    (plain, Cell::new(middle, middle + 20))
}

/// A base among `count` structures, which are strewn over 512 by 512 cells, and 500 units.
pub(crate) fn strewn(
    count: usize,
    fit: impl Fn(Structure) -> Structure,
    profile: Profile,
) -> Plain {
    let (mut plain, mut rng) =
        (Plain::with_base(Grid::new(512, 512).unwrap()), fastrand::Rng::with_seed(1));
    let clear = Bounds::from(plain.middle.offset(-15, 0)).grown(32);
    let spots = plain.horde.grid().bounds().cells().filter(|&cell| !clear.contains(cell));
    for cell in rng.choose_multiple(spots, count) {
        plain.horde.add_structure(fit(Structure::new([cell], 100.0))).unwrap();
    }
    plain.wave(&[profile], 500, plain.middle.offset(-30, 0));
    plain
}

/// 500 shooters before three rings of walls.
pub(crate) fn shooters(range: f32) -> Plain {
    let mut plain = Plain::with_base(Grid::new(256, 256).unwrap());
    [6, 14].into_iter().for_each(|reach| plain.ring(reach));
    plain.wave(
        &[Profile::default().with_range(range).with_dps(1.0)],
        500,
        plain.middle.offset(-32, 0),
    );
    plain
}
