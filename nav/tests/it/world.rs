//! Seeded maps, edits and queries.

use breachwork_nav::{
    Bounds, Cell, Corners, Directions, Doors, Grid, Ground, Link, LinkKind, Locomotion, Mover,
    Query,
};
use proptest::test_runner::{Config, RngSeed};

/// In cells a second, which matters only to links.
pub(crate) const SPEED: f32 = 2.5;

/// `PROPTEST_CASES` overrides the count.
pub(crate) fn cases(cases: u32) -> Config {
    let usual =
        Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_some() { usual } else { Config { cases, ..usual } }
}

/// `#` is rock, `m` mud, `=` road and `D` a door of kind 1.
pub(crate) fn drawn(rows: &[&str]) -> Grid {
    let mut grid = Grid::from_rows(rows).unwrap();
    for cell in grid.bounds().cells() {
        match rows[cell.y as usize].as_bytes()[cell.x as usize] {
            b'm' => grid.set_terrain(cell, 4.0).unwrap(),
            b'=' => grid.set_terrain(cell, 0.5).unwrap(),
            b'D' => _ = grid.add_obstacle([cell], Doors(1)).unwrap(),
            _ => {}
        }
    }
    grid
}

#[derive(Clone)]
pub(crate) struct World {
    pub(crate) grid: Grid,
    pub(crate) movers: [Mover; 2],
    weighted: bool,
    /// Whether it has grounds and links.
    is_varied: bool,
    state: u64,
}

impl World {
    /// Some are longer than a word of bits in one direction or both.
    pub(crate) fn new(seed: u64) -> Self {
        Self::sized(seed, &[[24, 24], [9, 7], [140, 20], [20, 140], [64, 64], [75, 70], [1, 30]])
    }

    pub(crate) fn sized(seed: u64, sizes: &[[u32; 2]]) -> Self {
        let grid = Grid::new(1, 1).unwrap();
        let mut world = Self {
            grid,
            movers: [Mover::default(); 2],
            weighted: false,
            is_varied: false,
            state: seed,
        };
        let [width, height] = world.pick(sizes);
        let corners = world.pick(&[Corners::BothSidesOpen, Corners::OneSideOpen]);
        world.grid = Grid::new(width, height).unwrap().with_corners(corners);
        world.weighted = world.below(2) == 0;
        let wide = Mover::new(world.pick(&[1, 2, 2, 3, 4, 7, 16])).unwrap();
        world.movers[1] = wide.with_doors(Doors(world.below(3) as u32));
        for _ in 0..(width * height) / world.pick(&[3, 6, 20, 100, 500]) {
            world.edit();
        }
        world
    }

    /// The same with grounds, links and locomotions, which edits go on to add and remove.
    pub(crate) fn varied(seed: u64) -> Self {
        let mut world = Self { is_varied: true, ..Self::new(seed) };
        for place in 0..2 {
            let paces: &[f32] = if world.weighted {
                &[0.5, 1.0, 3.0, f32::INFINITY]
            } else {
                &[1.0, f32::INFINITY]
            };
            let (ground, terrain) = (world.ground(), world.pick(paces));
            let kinds = (0..world.pick(&[1, 3, 3])).filter_map(LinkKind::new);
            let locomotion = Locomotion::default().with_terrain(ground, terrain).with_links(kinds);
            let id = world.grid.add_locomotion(locomotion).unwrap();
            if world.below(3) > 0 {
                world.movers[place] = world.movers[place].with_locomotion(id);
            }
        }
        (0..world.pick(&[4, 20, 120])).for_each(|_| world.vary());
        world
    }

    fn ground(&mut self) -> Ground {
        Ground::new(self.pick(&[0, 1, 1, 1, 2, 2, 2, 15])).unwrap()
    }

    fn vary(&mut self) {
        let (cell, far) = (self.cell(), self.cell());
        match self.below(5) {
            0 | 1 => {
                let [dx, dy] = self.pick(&[[0, 0], [3, 3], [200, 0], [0, 200]]);
                let (ground, terrain) = (self.ground(), self.pick(&[1.0, f32::INFINITY]));
                let area = Bounds::new(cell.offset(-dx, -dy), cell.offset(dx, dy));
                area.cells().for_each(|cell| _ = self.grid.set_ground(cell, ground, terrain));
            }
            2 | 3 => {
                let to = self.pick(&[far, far, cell.offset(2, 0), cell.offset(1, 1)]);
                let link = Link::new(cell, to, self.pick(&[0.0, 0.3, 2.0, 15.0, 1e6]))
                    .with_one_way(self.below(2) == 0)
                    .with_kind(LinkKind::new(self.below(3) as usize).unwrap())
                    .with_width(self.pick(&[1, 2, 16]));
                let _ = self.grid.add_link(link);
            }
            _ => {
                let chosen = self.below(16) as usize;
                let id = self.grid.links().nth(chosen).map(|(id, _)| id);
                _ = id.map(|id| self.grid.remove_link(id).unwrap());
            }
        }
    }

    pub(crate) fn below(&mut self, limit: i32) -> i32 {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.state >> 32) * limit as u64) >> 32) as i32
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as i32) as usize]
    }

    pub(crate) fn cell(&mut self) -> Cell {
        Cell::new(self.below(self.grid.width() as i32), self.below(self.grid.height() as i32))
    }

    /// Some edits are refused, as a player's would be.
    pub(crate) fn edit(&mut self) {
        if self.is_varied && self.below(2) == 0 {
            return self.vary();
        }
        let cell = self.cell();
        let [dx, dy] = self.pick(&[[0, 0], [1, 1], [7, 0], [0, 7], [2, 0]]);
        let area = Bounds::new(cell, cell.offset(dx, dy)).intersection(self.grid.bounds());
        match self.below(10) {
            0..=3 => _ = self.grid.set_rock(cell, true),
            4 => area.cells().for_each(|cell| _ = self.grid.set_rock(cell, false)),
            5 | 6 => {
                let doors = Doors(self.below(3) as u32);
                let _ = self.grid.add_obstacle(area.cells(), doors);
            }
            7 => {
                let chosen = self.below(8) as usize;
                let id = self.grid.obstacles().nth(chosen).map(|(id, _)| id);
                _ = id.map(|id| self.grid.remove_obstacle(id).unwrap());
                let (chosen, open) = (self.below(4) as usize, self.below(2) == 0);
                let id = self.grid.obstacles().nth(chosen).map(|(id, _)| id);
                _ = id.map(|id| self.grid.set_open(id, open).unwrap());
            }
            _ if self.weighted => {
                let terrain = self.pick(&[0.05, 0.5, 1.0, 1.0, 1.337, 2.0, 5.0, 64.0]);
                area.cells().for_each(|cell| self.grid.set_terrain(cell, terrain).unwrap());
            }
            _ => {}
        }
    }

    pub(crate) fn edits(&mut self) {
        (0..self.below(6)).for_each(|_| self.edit());
    }

    /// Its ends are mostly cells where the mover fits.
    pub(crate) fn question(&mut self) -> Question {
        let mover = self.pick(&self.movers.clone());
        let [start, goal] = [(); 2].map(|()| {
            let tries = [(); 4].map(|()| self.cell());
            tries.into_iter().find(|&cell| self.grid.fits(mover, cell)).unwrap_or(tries[0])
        });
        let spot = (Bounds::from(self.cell()).grown(self.below(4)), self.pick(&[1, 9, 255]));
        let mut one_in = |count| self.below(count) == 0;
        let (four, partial, easy, spot) =
            (one_in(4), one_in(2), one_in(5), one_in(5).then_some(spot));
        Question { start, goal, mover, four, partial, easy, spot }
    }
}

/// A query whose parts the oracle can read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub(crate) start: Cell,
    pub(crate) goal: Cell,
    pub(crate) mover: Mover,
    pub(crate) four: bool,
    pub(crate) partial: bool,
    pub(crate) easy: bool,
    pub(crate) spot: Option<(Bounds, u8)>,
}

impl Question {
    pub(crate) fn query(&self) -> Query {
        let query = Query::new(self.start, self.goal)
            .with_mover(self.mover)
            .with_speed(SPEED)
            .unwrap()
            .with_directions(if self.four { Directions::Four } else { Directions::Eight })
            .with_partial(self.partial)
            .with_easy_ground_only(self.easy);
        self.spot.map_or(query, |(area, detour)| query.avoiding(area, detour).unwrap())
    }
}
