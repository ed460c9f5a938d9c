//! The spatial index beside `kiddo` and `rstar`: a rebuild, then a radius and a nearest query for
//! each point.

use anyhow::{Result, ensure};
use breachwork_tactics::SpatialIndex;
use fastrand::Rng;
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::maps::Maps;
use crate::race::race;
use crate::row::Row;

const ROUNDS: usize = 5;

/// At one point to a cell, this finds about seven.
const RADIUS: f32 = 1.5;

const KIDDO_NOTE: &str = "an `ImmutableKdTree`, built on one thread, with unsorted radius queries \
    through a visitor. Points lie at random, one to a cell on average, and are queried in that \
    order: all within 1.5 cells, then the nearest to a spot half a cell away. We also test a \
    faction mask and break ties by index. The answers are compared.";
const RSTAR_NOTE: &str = "`bulk_load`, `locate_within_distance` and `nearest_neighbor`, on the \
    same points and queries.";

/// The points found by radius, and the sum of the squared distances to the nearest.
#[derive(Debug, Default, PartialEq)]
struct Answers {
    found: u64,
    nearest: f64,
}

pub(crate) fn run(_: &Maps) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (count, name) in [(10_000, "10,000"), (100_000, "100,000")] {
        let (mut rng, side) = (Rng::with_seed(1), (count as f32).sqrt());
        let points: Vec<_> = (0..count).map(|_| [rng.f32() * side, rng.f32() * side]).collect();
        let mut index = SpatialIndex::new();
        let expected = ours(&mut index, &points)?;
        ensure!(with_kiddo(&points)? == expected, "kiddo disagrees");
        ensure!(with_rstar(&points) == expected, "rstar disagrees");
        let work = format!("rebuild and query {name} points");
        let kiddo = race(ROUNDS, || ours(&mut index, &points), || with_kiddo(&points));
        let rstar = race(ROUNDS, || ours(&mut index, &points), || with_rstar(&points));
        let note = |note| if rows.is_empty() { note } else { "" };
        rows.extend([
            Row::ratio(&work, "kiddo", kiddo).at_least(2.5).with_note(note(KIDDO_NOTE)),
            Row::ratio(&work, "rstar", rstar).at_least(6.0).with_note(note(RSTAR_NOTE)),
        ]);
    }
    Ok(rows)
}

/// The point itself would be its own nearest, which is no test of a search.
fn beside([x, y]: [f32; 2]) -> [f32; 2] {
    [x + 0.4, y + 0.3]
}

fn ours(index: &mut SpatialIndex, points: &[[f32; 2]]) -> Result<Answers> {
    index.rebuild(points.iter().map(|&point| (point, 0)))?;
    let mut answers = Answers::default();
    for &point in points {
        index.for_each_within(point, RADIUS, 1, |_| answers.found += 1);
        let nearest = index.nearest(beside(point), f32::INFINITY, 1);
        answers.nearest += nearest.map_or(0.0, |it| it.distance_squared.into());
    }
    Ok(answers)
}

fn with_kiddo(points: &[[f32; 2]]) -> Result<Answers> {
    type Metric = SquaredEuclidean<f32>;
    let tree = ImmutableKdTree::<f32, 2>::new_from_slice(points)?;
    let mut answers = Answers::default();
    for point in points {
        tree.query(point)
            .within::<Metric>(RADIUS * RADIUS)
            .unsorted()
            .visit(|_| answers.found += 1);
        let nearest = tree.query(&beside(*point)).nearest_one::<Metric>().execute();
        answers.nearest += f64::from(nearest.distance);
    }
    Ok(answers)
}

fn with_rstar(points: &[[f32; 2]]) -> Answers {
    let tree = RTree::bulk_load(
        points.iter().zip(0_u32..).map(|(&at, i)| GeomWithData::new(at, i)).collect(),
    );
    let mut answers = Answers::default();
    for &point in points {
        answers.found += tree.locate_within_distance(point, RADIUS * RADIUS).count() as u64;
        let nearest = tree.nearest_neighbor_with_distance_2(beside(point));
        answers.nearest += nearest.map_or(0.0, |(_, squared)| squared.into());
    }
    answers
}
