//! The crowd in `dodgy_2d`, through the raw API that its README prefers. It leaves neighbours and
//! headings to its host, so it gets ours: flat bins, and a flow field that is built beforehand.

use std::borrow::Cow;

use breachwork_fields::FlowField;
use breachwork_nav::{Grid, Mover};
use breachwork_tactics::SpatialIndex;
use dodgy_2d::{Agent, AvoidanceOptions, Obstacle, Vec2};

use crate::course::{Course, DT, NEIGHBOUR_RANGE, PILLAR, RADIUS, Runner, SPEED, TILE};

pub(super) const DIFFERENCES: &str = "only predicts collisions (ORCA); its neighbours come from \
    our spatial index and its headings from our flow field, and it neither plans nor fights";

/// The horizons are those that its author gives it in `landmass`.
const OPTIONS: AvoidanceOptions =
    AvoidanceOptions { obstacle_margin: RADIUS, time_horizon: 0.5, obstacle_time_horizon: 0.25 };

/// No wall further off than this can be met within the horizon.
const WALL_RANGE: f32 = RADIUS + SPEED * OPTIONS.obstacle_time_horizon;

pub(super) struct Crowd {
    grid: Grid,
    field: FlowField,
    index: SpatialIndex,
    walls: Walls,
    agents: Vec<Agent>,
    velocities: Vec<Vec2>,
}

impl Crowd {
    pub(super) fn new(course: &Course) -> Self {
        let (grid, mut budget) = (course.grid.clone(), u32::MAX);
        let mut field = FlowField::new(&grid, Mover::default());
        field.set_goals(course.finish());
        field.update(&grid, &mut budget);
        let agent = |&start: &[f32; 2]| Agent {
            position: start.into(),
            velocity: Vec2::ZERO,
            radius: RADIUS,
            avoidance_responsibility: 1.0,
        };
        Self {
            grid,
            field,
            index: SpatialIndex::new(),
            walls: Walls::new(course),
            agents: course.starts.iter().map(agent).collect(),
            velocities: Vec::new(),
        }
    }
}

impl Runner for Crowd {
    fn tick(&mut self) {
        let points = self.agents.iter().map(|agent| (agent.position, 0));
        self.index.rebuild(points).expect("there is a faction 0");
        let (mut neighbours, mut walls) = (Vec::new(), Vec::new());
        self.velocities.clear();
        for (me, agent) in self.agents.iter().enumerate() {
            neighbours.clear();
            self.index.for_each_within(agent.position, NEIGHBOUR_RANGE, 1, |other| {
                if other.index != me {
                    neighbours.push(Cow::Borrowed(&self.agents[other.index]));
                }
            });
            walls.clear();
            walls.extend(self.walls.near(agent.position).map(Cow::Borrowed));
            let heading = self.field.heading(&self.grid, agent.position).unwrap_or_default();
            let wish = Vec2::from(heading) * SPEED;
            self.velocities.push(agent.compute_avoiding_velocity(
                &neighbours,
                &walls,
                wish,
                SPEED,
                DT,
                &OPTIONS,
            ));
        }
        for (agent, &velocity) in self.agents.iter_mut().zip(&self.velocities) {
            agent.velocity = velocity;
            agent.position += velocity * DT;
        }
    }

    fn positions(&mut self) -> Vec<[f32; 2]> {
        self.agents.iter().map(|agent| agent.position.into()).collect()
    }
}

/// Outlines, handed only to the agents that are near them.
struct Walls {
    tiles: [usize; 2],
    pillars: Vec<Obstacle>,
    rim: Obstacle,
}

impl Walls {
    fn new(course: &Course) -> Self {
        let [across, down] = course.tiles;
        let outline = |corners: [[usize; 2]; 4]| Obstacle::Closed {
            vertices: corners.map(|[x, y]| Vec2::new(x as f32, y as f32)).into(),
        };
        // The solid side of an edge is on its left.
        let pillar = |tile: usize| {
            let [[west, east], [north, south]] = [tile % across, tile / across]
                .map(|along| [PILLAR.start, PILLAR.end].map(|side| along * TILE + side));
            outline([[west, north], [east, north], [east, south], [west, south]])
        };
        let [width, height] = [across * TILE, down * TILE];
        Self {
            tiles: course.tiles,
            pillars: (0..across * down).map(pillar).collect(),
            rim: outline([[0, 0], [0, height], [width, height], [width, 0]]),
        }
    }

    fn near(&self, position: Vec2) -> impl Iterator<Item = &Obstacle> {
        let size = Vec2::from(self.tiles.map(|count| (count * TILE) as f32));
        let at_rim = position.min(size - position).min_element() < WALL_RANGE;
        let [x, y] = position.to_array().map(|along| along as usize / TILE);
        let within = position - Vec2::new(x as f32, y as f32) * TILE as f32;
        let at_pillar = within.min_element() > PILLAR.start as f32 - WALL_RANGE
            && within.max_element() < PILLAR.end as f32 + WALL_RANGE;
        let pillar = self.pillars.get(y * self.tiles[0] + x).filter(|_| at_pillar);
        pillar.into_iter().chain(at_rim.then_some(&self.rim))
    }
}
