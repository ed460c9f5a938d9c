//! The crowd in `landmass`, driven as its README shows.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use landmass::{
    Agent, AgentId, Archipelago, ArchipelagoOptions, FromAgentRadius, Island, NavigationMesh,
    Transform, Vec3, XYZ,
};

use crate::course::{Course, DT, NEIGHBOUR_RANGE, PILLAR, RADIUS, Runner, SPEED, TILE};

pub(super) const DIFFERENCES: &str = "keeps a path for each agent on a mesh of a few large \
    polygons, and predicts collisions (ORCA); it breaks nothing, and its first search is not timed";

pub(super) struct Crowd {
    archipelago: Archipelago<XYZ>,
    agents: Vec<AgentId>,
}

impl Crowd {
    pub(super) fn new(course: &Course) -> Result<Self> {
        let mut archipelago = Archipelago::new(ArchipelagoOptions {
            // It adds the neighbour's radius itself. Its default is ten radii, and far slower.
            neighbourhood: NEIGHBOUR_RANGE - RADIUS,
            ..ArchipelagoOptions::from_agent_radius(RADIUS)
        });
        let mesh = Arc::new(mesh(course).validate()?);
        archipelago.add_island(Island::new(Transform::default(), mesh));
        let east = course.grid.width() as f32 - 0.5;
        let add = |&[x, y]: &[f32; 2]| {
            // Its docs advise some speed in hand, for getting out of the way.
            let mut agent =
                Agent::create(Vec3::new(x, y, 0.0), Vec3::ZERO, RADIUS, SPEED, 1.2 * SPEED);
            agent.current_target = Some(Vec3::new(east, y, 0.0));
            archipelago.add_agent(agent)
        };
        let agents = course.starts.iter().map(add).collect();
        Ok(Self { archipelago, agents })
    }
}

impl Runner for Crowd {
    fn tick(&mut self) {
        self.archipelago.update(DT);
        for &id in &self.agents {
            let agent = self.archipelago.get_agent_mut(id).expect("no agent is removed");
            agent.velocity = *agent.get_desired_velocity();
            agent.position += agent.velocity * DT;
        }
    }

    fn positions(&mut self) -> Vec<[f32; 2]> {
        let agents = self.agents.iter().filter_map(|&id| self.archipelago.get_agent(id));
        agents.map(|agent| [agent.position.x, agent.position.y]).collect()
    }
}

/// Where a body's centre may be: an avenue between each two columns of pillars, and a rectangle
/// for each gap in a column. It looks through every polygon to place an agent, so few is fast.
fn mesh(course: &Course) -> NavigationMesh<XYZ> {
    let [xs, ys] = course.tiles.map(edges);
    let (mut vertices, mut known) = (Vec::new(), BTreeMap::new());
    let mut vertex = |(column, row): (usize, usize)| {
        *known.entry((column, row)).or_insert_with(|| {
            vertices.push(Vec3::new(xs[column], ys[row], 0.0));
            vertices.len() - 1
        })
    };
    let mut polygons: Vec<Vec<usize>> = Vec::new();
    for west in 0..xs.len() - 1 {
        let gaps = (0..ys.len()).step_by(2).map(|row| row..row + 2);
        let spans: Vec<_> =
            if west % 2 == 0 { std::iter::once(0..ys.len()).collect() } else { gaps.collect() };
        for rows in spans {
            let up = rows.clone().map(|row| (west + 1, row));
            let down = rows.rev().map(|row| (west, row));
            polygons.push(up.chain(down).map(&mut vertex).collect());
        }
    }
    let polygon_type_indices = vec![0; polygons.len()];
    NavigationMesh { vertices, polygons, polygon_type_indices, height_mesh: None }
}

/// Along one axis, the map's ends and each side of each pillar, all a radius away.
fn edges(tiles: usize) -> Vec<f32> {
    let sides = (0..tiles).map(|tile| tile * TILE).flat_map(|corner| {
        [(corner + PILLAR.start) as f32 - RADIUS, (corner + PILLAR.end) as f32 + RADIUS]
    });
    std::iter::once(RADIUS).chain(sides).chain([(tiles * TILE) as f32 - RADIUS]).collect()
}
