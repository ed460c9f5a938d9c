//! How many units can strike a structure at once.

use breachwork_nav::{Bounds, Cell, Direction, Grid, Occupant};

use crate::{Attacker, StructureId};

/// How many fit on the face that a unit meets when it walks east, south, west and north.
pub(crate) fn slots_by_face(grid: &Grid, id: StructureId, attacker: &Attacker) -> [u32; 4] {
    let cells = grid.obstacle(id.0).map_or(&[][..], |obstacle| obstacle.cells());
    let own = |cell: Cell| grid.occupant(cell) == Occupant::Obstacle(id.0);
    let diameter = 2.0 * attacker.radius;
    // How far past a corner a body that hugs the wall still reaches it.
    let overhang = (attacker.reach * attacker.reach - attacker.radius * attacker.radius).sqrt();
    // Those with range stand in ranks, over a half disc that is about half as deep as its reach.
    let ranks = 1.0 + ((attacker.reach - attacker.radius) / diameter / 2.0).floor();
    Direction::STRAIGHT.map(|inward| {
        let mut length = 0.0;
        for &cell in cells {
            // A structure in front of this one will have fallen by then; rock and water will not.
            let before = cell.step(inward.opposite());
            if own(before) || grid.bars(attacker.mover, before) && !attacker.profile.flying {
                continue;
            }
            let ends = [inward.turned(2), inward.turned(-2)].into_iter().filter(|&side| {
                !own(cell.step(side)) && grid.admits(attacker.mover, before.step(side))
            });
            length += 1.0 + overhang * ends.count() as f32;
        }
        ((length / diameter * ranks + 0.5) as u32).max(1)
    })
}

/// The face that is met on a straight step in this direction.
#[inline]
fn face(direction: Direction) -> usize {
    direction.index() / 2
}

/// The face of `cell` that a body shares an edge with. A diagonal step may meet either of two.
#[inline]
pub(crate) fn face_against(cell: Cell, body: Bounds) -> usize {
    face(match cell {
        _ if cell.x > body.max.x => Direction::East,
        _ if cell.x < body.min.x => Direction::West,
        _ if cell.y > body.max.y => Direction::South,
        _ => Direction::North,
    })
}

/// The face of `cell` that is turned most toward `point`.
pub(crate) fn face_toward(cell: Cell, point: [f32; 2]) -> usize {
    let [x, y] = cell.centre();
    let (dx, dy) = (x - point[0], y - point[1]);
    face(match (dx.abs() >= dy.abs(), dx > 0.0, dy > 0.0) {
        (true, true, _) => Direction::East,
        (true, false, _) => Direction::West,
        (false, _, true) => Direction::South,
        (false, _, false) => Direction::North,
    })
}
