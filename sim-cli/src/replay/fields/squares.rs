//! What depends on the map alone: the steps from each square, and the structure on each cell. Only
//! the rows near an edit are looked at again.

use breachwork_agents::{Cell, Grid};
use breachwork_nav::{Direction, Mover, Revision};
use breachwork_planner::atlas::Atlas;

use super::shelf::Shelf;
use crate::replay::reel::Record;
use crate::scenario::Profile;
use crate::siege::Siege;

#[derive(Debug, Default)]
pub(super) struct Squares {
    /// By the way that a body moves, and whether it flies.
    steps: Vec<((Mover, bool), Rows)>,
    structures: Rows,
}

#[derive(Debug, Default)]
struct Rows {
    revision: Option<Revision>,
    chunks: Vec<u32>,
}

impl Squares {
    /// A plane of chunks, each as [`steps_from`] writes it.
    pub(super) fn steps(
        &mut self,
        siege: &Siege,
        profile: &Profile,
        atlas: &Atlas,
        shelf: &mut Shelf,
    ) -> u32 {
        let body = (profile.mover, profile.stats.flying);
        let place = self.steps.iter().position(|it| it.0 == body).unwrap_or_else(|| {
            self.steps.push((body, Rows::default()));
            self.steps.len() - 1
        });
        let (mut chunk, mut last, mut number) = (Record::default(), Record::default(), 0);
        let reach = profile.mover.width() as i32;
        self.steps[place].1.mend(siege.horde().grid(), reach, shelf, |square, shelf| {
            chunk.0.clear();
            steps_from(atlas, square, &mut chunk);
            if chunk.0 != last.0 {
                number = shelf.put(&chunk);
                std::mem::swap(&mut chunk, &mut last);
            }
            number
        })
    }

    /// A plane of the structures' indices, from 1.
    pub(super) fn structures(&mut self, siege: &Siege, shelf: &mut Shelf) -> u32 {
        let (planner, grid) = (siege.horde().planner(), siege.horde().grid());
        let index =
            |cell| planner.structure_at(grid, cell).map_or(0, |it| it.id.index() as u32 + 1);
        self.structures.mend(grid, 0, shelf, |cell, _| index(cell))
    }
}

/// Whether the body fits. Then for each direction the travel, from 1, or 0 if it cannot go; and where
/// each structure in the way is struck, from the square, and on which face.
fn steps_from(atlas: &Atlas, square: Cell, chunk: &mut Record) {
    let mut broken = Vec::new();
    chunk.number(atlas.fits(square).into());
    for direction in Direction::ALL {
        let Some(travel) = atlas.step(square, direction, &mut broken) else {
            chunk.number(0);
            continue;
        };
        chunk.number(u64::from(travel) + 1);
        chunk.blows(square, &broken);
    }
}

impl Rows {
    /// Works out again the rows within `reach` of what has changed, and returns the plane.
    fn mend(
        &mut self,
        grid: &Grid,
        reach: i32,
        shelf: &mut Shelf,
        mut value: impl FnMut(Cell, &mut Shelf) -> u32,
    ) -> u32 {
        let changes = self.revision.replace(grid.revision()).and_then(|it| grid.changes_since(it));
        let mut is_stale = vec![changes.is_none(); grid.height() as usize];
        for change in changes.into_iter().flatten() {
            let near = change.bounds.grown(reach).intersection(grid.bounds());
            (near.min.y..=near.max.y).for_each(|y| is_stale[y as usize] = true);
        }
        self.chunks.resize(is_stale.len(), 0);
        for y in (0..is_stale.len()).filter(|&y| is_stale[y]) {
            let cells = (0..grid.width() as i32).map(|x| Cell::new(x, y as i32));
            let values: Vec<u32> = cells.map(|cell| value(cell, shelf)).collect();
            self.chunks[y] = shelf.list(&values);
        }
        shelf.list(&self.chunks)
    }
}
