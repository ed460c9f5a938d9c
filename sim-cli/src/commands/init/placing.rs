//! Finds room for a core and a spawn in a level that lacks them.

use breachwork_nav::Cell;

use crate::levels::Drawing;
use crate::scenario::Kind;
use crate::{Error, Result};

/// A spawn is put no further than this many steps from the core, so that the siege ends in time.
const LONGEST_WALK: usize = 150;

#[derive(Debug, Default)]
pub(super) struct Placing {
    /// Cells to draw over, each with its symbol and the word for it.
    pub overlays: Vec<(Cell, char, &'static str)>,
    /// Where the wave must start, if not at every `S`.
    pub wave_at: Option<Cell>,
}

/// `route` has the ends of a line that marks the attackers' way. What is missing goes there, if it can.
pub(super) fn place(drawing: &Drawing, route: Option<[Cell; 2]>) -> Result<Placing> {
    let all = |kind| drawing.bounds().cells().filter(move |&cell| drawing.kind(cell) == kind);
    let (cores, spawns): (Vec<Cell>, Vec<Cell>) =
        (all(Kind::CORE).collect(), all(Kind::SPAWN).collect());
    let mut placing = Placing::default();
    let mut rings = Flood::new(drawing).rings(cores);
    if rings.len() < 2 {
        let end = route.and_then(|ends| route_end(drawing, ends, &spawns));
        let core = end.or_else(|| core_site(drawing, &spawns)).ok_or_else(|| {
            Error::new("the level has no two open cells side by side, for a spawn and a core")
        })?;
        placing.overlays.push((core, 'C', "core"));
        rings = Flood::new(drawing).rings(vec![core]);
    }
    let reached = || rings.iter().skip(1).flatten().copied();
    let served: Vec<Cell> = reached().filter(|&cell| drawing.kind(cell) == Kind::SPAWN).collect();
    let start = served.first().copied().unwrap_or_else(|| {
        let near = rings.iter().skip(1).take(LONGEST_WALK).flatten().copied();
        let end = reached().rfind(|cell| route.is_some_and(|ends| ends.contains(cell)));
        let site = end.or_else(|| near.max_by_key(|&cell| drawing.kind(cell) == Kind::FLOOR));
        let site = site.unwrap_or_default();
        placing.overlays.push((site, 'S', "spawn"));
        site
    });
    placing.wave_at = (served.len() < spawns.len()).then_some(start);
    Ok(placing)
}

/// A line's last cell, or its first if the spawn is nearer the last. It must be open and within reach.
fn route_end(drawing: &Drawing, ends: [Cell; 2], spawns: &[Cell]) -> Option<Cell> {
    let away = |end: &Cell| spawns.first().map(|it| it.x.abs_diff(end.x) + it.y.abs_diff(end.y));
    let end = ends.into_iter().max_by_key(away).filter(|&end| drawing.kind(end) == Kind::FLOOR)?;
    let mut reached = Flood::new(drawing).rings(vec![end]).into_iter().skip(1).flatten();
    reached.any(|cell| spawns.is_empty() || drawing.kind(cell) == Kind::SPAWN).then_some(end)
}

/// Near the middle of the largest region that rock does not divide. One with a spawn comes first.
fn core_site(drawing: &Drawing, spawns: &[Cell]) -> Option<Cell> {
    let mut flood = Flood::new(drawing);
    let regions = spawns.iter().copied().chain(drawing.bounds().cells());
    let regions =
        regions.map(|cell| flood.rings(vec![cell]).concat()).filter(|region| region.len() > 1);
    let region =
        regions.max_by_key(|region| (drawing.kind(region[0]) == Kind::SPAWN, region.len()))?;
    let mean = |axis: fn(&Cell) -> i32| {
        region.iter().map(|cell| i64::from(axis(cell))).sum::<i64>() / region.len() as i64
    };
    let (x, y) = (mean(|cell| cell.x) as i32, mean(|cell| cell.y) as i32);
    region.iter().copied().min_by_key(|&cell| {
        let kind = drawing.kind(cell);
        (kind == Kind::SPAWN, kind != Kind::FLOOR, (cell.x - x).pow(2) + (cell.y - y).pow(2))
    })
}

/// Walks over all but rock, since the wave can break every wall that `init` makes.
struct Flood<'a> {
    drawing: &'a Drawing,
    seen: Vec<bool>,
}

impl<'a> Flood<'a> {
    fn new(drawing: &'a Drawing) -> Self {
        Self { drawing, seen: vec![false; drawing.kinds().len()] }
    }

    /// The cells not seen before, by their number of steps from `ring`.
    fn rings(&mut self, mut ring: Vec<Cell>) -> Vec<Vec<Cell>> {
        let mut rings = Vec::new();
        loop {
            ring.retain(|&cell| {
                let index =
                    self.drawing.index(cell).filter(|_| self.drawing.kind(cell) != Kind::ROCK);
                index.is_some_and(|index| !std::mem::replace(&mut self.seen[index], true))
            });
            if ring.is_empty() {
                return rings;
            }
            let around = |cell: &Cell| {
                [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy))
            };
            let next = ring.iter().flat_map(around).collect();
            rings.push(std::mem::replace(&mut ring, next));
        }
    }
}
