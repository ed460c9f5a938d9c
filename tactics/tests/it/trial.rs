//! A crowd on a map, held to the rules of the world at every tick.

use std::collections::BTreeMap;

use breachwork_nav::{Bounds, Cell, Doors, Grid, Mover};
use breachwork_tactics::{Body, SpatialIndex, Steering};
use glam::Vec2;

use crate::flow::Flow;

pub(crate) const RADIUS: f32 = 0.35;
pub(crate) const SPEED: f32 = 3.0;

pub(crate) struct Trial {
    pub(crate) grid: Grid,
    pub(crate) bodies: Vec<Body>,
    pub(crate) time: f32,
    dt: f32,
    steering: Steering,
    /// By body: the flow that it follows, if any.
    goals: Vec<Option<usize>>,
    flows: Vec<Flow>,
    sunk: usize,
    samples: usize,
    heaped_since: BTreeMap<Cell, f32>,
}

/// An open map with these rectangles of rock.
pub(crate) fn map(width: u32, height: u32, rocks: &[([i32; 2], [i32; 2])]) -> Grid {
    let mut grid = Grid::new(width, height).unwrap();
    for cell in rocks.iter().flat_map(|&(min, max)| Bounds::new(min, max).cells()) {
        grid.set_rock(cell, true).unwrap();
    }
    grid
}

/// How far the nearest blocked cell is from a point, looking no further than `range`.
pub(crate) fn clearance(grid: &Grid, at: [f32; 2], range: f32) -> f32 {
    let near = Bounds::from(Cell::containing(at)).grown(range.ceil() as i32).cells();
    let blocked = near.filter(|&cell| !grid.is_open(cell, Doors::NONE));
    blocked.map(|cell| distance(at, cell.nearest_point(at))).fold(range, f32::min)
}

pub(crate) fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    Vec2::from(a).distance(b.into())
}

impl Trial {
    pub(crate) fn new(grid: Grid, tick_rate: u32) -> Self {
        Self {
            grid,
            bodies: Vec::new(),
            time: 0.0,
            dt: 1.0 / tick_rate as f32,
            steering: Steering::default(),
            goals: Vec::new(),
            flows: Vec::new(),
            sunk: 0,
            samples: 0,
            heaped_since: BTreeMap::new(),
        }
    }

    /// Puts copies of `like` on the free squares of `area` nearest to it, one to a square.
    pub(crate) fn spawn(&mut self, like: Body, count: usize, area: Bounds, goal: Option<Bounds>) {
        let mover = Mover::for_radius(like.radius).unwrap();
        let mut places: Vec<_> = area
            .cells()
            .filter(|&it| self.grid.fits(mover, it))
            .map(|it| mover.centre(it))
            .collect();
        places.sort_by(|&a, &b| distance(a, like.position).total_cmp(&distance(b, like.position)));
        let goal = goal.map(|goal| {
            self.flows.push(Flow::new(&self.grid, like.radius, goal));
            self.flows.len() - 1
        });
        let total = self.bodies.len() + count;
        for place in places {
            let is_clear = |it: &Body| distance(it.position, place) >= it.radius + like.radius;
            if self.bodies.len() < total && self.bodies.iter().all(is_clear) {
                let mut body = like;
                body.position = place;
                self.add(body);
                *self.goals.last_mut().unwrap() = goal;
            }
        }
        assert_eq!(self.bodies.len(), total, "the area is too small");
    }

    pub(crate) fn add(&mut self, body: Body) {
        self.bodies.push(body);
        self.goals.push(None);
    }

    /// Runs until everybody with a goal has reached it and left, and returns when each did.
    pub(crate) fn arrivals(&mut self, time_limit: f32) -> Vec<f32> {
        let arrivals = self.arrivals_at_any_squeeze(time_limit);
        self.assert_solid();
        arrivals
    }

    /// The same, for a caller that judges [`Trial::sunk_share`] itself.
    pub(crate) fn arrivals_at_any_squeeze(&mut self, time_limit: f32) -> Vec<f32> {
        let mut arrivals = Vec::new();
        while self.goals.iter().any(Option::is_some) {
            assert!(self.time < time_limit, "{} are left after {time_limit} s", self.bodies.len());
            self.tick();
            for i in (0..self.bodies.len()).rev() {
                let at = self.bodies[i].position;
                if self.goals[i].is_some_and(|it| self.flows[it].has_arrived(&self.grid, at)) {
                    self.bodies.swap_remove(i);
                    self.goals.swap_remove(i);
                    arrivals.push(self.time);
                }
            }
        }
        arrivals
    }

    /// Runs for some seconds, letting `think` set each body's wishes before every tick.
    pub(crate) fn run(&mut self, seconds: f32, mut think: impl FnMut(&mut Body)) {
        for _ in 0..(seconds / self.dt).round() as usize {
            self.bodies.iter_mut().for_each(&mut think);
            self.tick();
        }
    }

    /// The mean speed over two more seconds. Shuddering on the spot counts in full.
    pub(crate) fn drift(&mut self) -> f32 {
        let mut speeds = Vec::new();
        self.run(2.0, |body| speeds.push(Vec2::from(body.velocity).length()));
        speeds.iter().sum::<f32>() / speeds.len() as f32
    }

    /// The share of the time that bodies were more than half inside another.
    pub(crate) fn sunk_share(&self) -> f32 {
        self.sunk as f32 / self.samples as f32
    }

    pub(crate) fn assert_solid(&self) {
        let share = self.sunk_share();
        assert!(share <= 0.005, "bodies were half inside others {share} of the time");
    }

    /// For each pair that touches, the overlap as a share of the sum of their radii, least first.
    pub(crate) fn overlaps(&self) -> Vec<f32> {
        let mut overlaps: Vec<f32> = self.touching().into_iter().map(|(_, it)| it).collect();
        overlaps.sort_by(f32::total_cmp);
        overlaps
    }

    fn touching(&self) -> Vec<(usize, f32)> {
        let mut index = SpatialIndex::new();
        index.rebuild(self.bodies.iter().map(|body| (body.position, 0))).unwrap();
        let largest = self.bodies.iter().map(|body| body.radius).fold(0.0, f32::max);
        let mut pairs = Vec::new();
        for (i, body) in self.bodies.iter().enumerate() {
            index.for_each_within(body.position, body.radius + largest, u32::MAX, |near| {
                let other = &self.bodies[near.index];
                let overlap = 1.0 - near.distance_squared.sqrt() / (body.radius + other.radius);
                if near.index != i && overlap > 0.0 && body.flying == other.flying {
                    pairs.push((i, overlap));
                }
            });
        }
        pairs
    }

    fn tick(&mut self) {
        for (body, goal) in self.bodies.iter_mut().zip(&self.goals) {
            if let &Some(goal) = goal {
                body.desired =
                    (self.flows[goal].heading(&self.grid, body.position) * body.speed).into();
            }
        }
        let before = self.bodies.clone();
        self.steering.step(&self.grid, &mut self.bodies, self.dt, 1);
        self.time += self.dt;
        for (before, body) in before.iter().zip(&self.bodies) {
            let moved = distance(before.position, body.position);
            assert!(moved <= 1.21 * body.speed * self.dt + 1e-4, "too fast: {body:?}");
            let room = clearance(&self.grid, body.position, body.radius);
            assert!(body.flying || room >= 0.9 * body.radius, "in a wall: {body:?}");
        }
        let mut sunk = self.touching();
        sunk.retain(|&(_, overlap)| overlap > 0.5);
        sunk.dedup_by_key(|&mut (body, _)| body);
        self.sunk += sunk.len();
        self.samples += self.bodies.len();
        self.check_heaps();
    }

    fn check_heaps(&mut self) {
        let full_size = self.bodies.iter().filter(|body| body.radius >= RADIUS);
        let mut cells: Vec<Cell> = full_size.map(|body| Cell::containing(body.position)).collect();
        cells.sort_unstable();
        let heaped = cells.chunk_by(Cell::eq).filter(|same| same.len() > 5).map(|same| same[0]);
        let since = |cell| (cell, *self.heaped_since.get(&cell).unwrap_or(&self.time));
        self.heaped_since = heaped.map(since).collect();
        assert!(self.heaped_since.values().all(|since| self.time - since <= 1.0), "a lasting heap");
    }
}
