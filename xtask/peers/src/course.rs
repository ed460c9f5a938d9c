//! A crowd that crosses a field of square pillars, from west to east, at any size and one density.

use anyhow::Result;
use breachwork_agents::{Config, Faction, Grid, Horde, Profile, Report};
use fastrand::Rng;

pub const DT: f32 = 1.0 / 60.0;
pub const RADIUS: f32 = 0.35;
pub const SPEED: f32 = 3.0;

/// How far from its centre one of our bodies senses another's: two radii, and a gap of 0.6 more.
pub const NEIGHBOUR_RANGE: f32 = 2.6 * RADIUS;

/// A horde puts its units back in bin order once in this many ticks. Timing them together counts
/// that work, which the median of single ticks would leave out.
pub const TICKS_PER_ROUND: usize = 64;

/// Each square tile of the map has a pillar in its middle.
pub const TILE: usize = 32;
pub const PILLAR: std::ops::Range<usize> = 12..20;

/// Tiles ahead of the crowd, so that nobody arrives while it is timed.
const RUN_OUT: usize = 2;

#[derive(Clone, Debug)]
pub struct Course {
    pub grid: Grid,
    /// How many tiles it has across and down.
    pub tiles: [usize; 2],
    /// A square of units, one to each open cell, each a little out of line.
    pub starts: Vec<[f32; 2]>,
}

impl Course {
    pub fn new(units: usize) -> Result<Self> {
        let open_per_tile = TILE * TILE - PILLAR.len() * PILLAR.len();
        let down = (units.div_ceil(open_per_tile) as f64).sqrt().ceil() as usize;
        let tiles = [down + RUN_OUT, down];
        let [width, height] = tiles.map(|count| count * TILE);
        let mut grid = Grid::new(width as u32, height as u32)?;
        let (mut starts, mut rng) = (Vec::with_capacity(units), Rng::with_seed(1));
        for cell in (0..width).flat_map(|x| (0..height).map(move |y| [x, y])) {
            if in_pillar(cell) {
                grid.set_rock(cell.map(|it| it as i32), true)?;
            } else if starts.len() < units {
                starts.push(cell.map(|it| it as f32 + 0.36 + 0.28 * rng.f32()));
            }
        }
        Ok(Self { grid, tiles, starts })
    }

    /// The cells of the east edge.
    pub fn finish(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        let east = self.grid.width() as i32 - 1;
        (0..self.grid.height() as i32).map(move |y| [east, y])
    }
}

pub fn in_pillar(cell: [usize; 2]) -> bool {
    cell.iter().all(|along| PILLAR.contains(&(along % TILE)))
}

/// One library's way of moving the crowd.
pub trait Runner {
    fn tick(&mut self);

    fn positions(&mut self) -> Vec<[f32; 2]>;

    fn round(&mut self) {
        (0..TICKS_PER_ROUND).for_each(|_| self.tick());
    }
}

/// A whole horde with the default settings, bound for a core along the east edge.
#[derive(Debug)]
pub struct Ours {
    pub horde: Horde,
    report: Report,
}

impl Ours {
    pub fn new(course: &Course) -> Result<Self> {
        let mut horde = Horde::new(course.grid.clone(), Config::default())?;
        horde.add_core(course.finish(), Faction::DEFENDERS)?;
        let grunt = horde.add_profile(Profile::default().with_radius(RADIUS).with_speed(SPEED))?;
        for &start in &course.starts {
            horde.spawn(grunt, start)?;
        }
        Ok(Self::of(horde))
    }

    pub fn of(horde: Horde) -> Self {
        Self { horde, report: Report::default() }
    }
}

impl Runner for Ours {
    fn tick(&mut self) {
        self.horde.step(DT, &mut self.report).expect("the step is a valid time");
    }

    fn positions(&mut self) -> Vec<[f32; 2]> {
        self.horde.units().map(|unit| unit.position()).collect()
    }
}
