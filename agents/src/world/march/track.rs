//! The line that a formation marches along, with the room to either side of it.

use std::collections::VecDeque;

use breachwork_nav::{Cell, Grid};
use breachwork_planner::Attacker;
use glam::Vec2;

/// The cells from one mark to the next. A field's heading holds for this far.
pub(crate) const STRIDE: f32 = 0.5;

/// The ground beside a mark is tried at points this many cells apart.
const PROBE: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Mark {
    point: [f32; 2],
    /// How far a body's centre can be to the left of it, and to the right.
    room: [f32; 2],
}

/// Why a track goes no further.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum End {
    Goal,
    /// A break or a link comes next, or there is no way.
    Barred,
}

/// A place on it is the cells from where it began. Beyond either end, it goes straight on.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Track {
    marks: VecDeque<Mark>,
    /// How many marks have been dropped from its start.
    dropped: u32,
    pub(crate) end: Option<End>,
}

impl Track {
    pub(crate) fn clear(&mut self) {
        self.marks.clear();
        (self.dropped, self.end) = (0, None);
    }

    /// Adds a mark, and looks up to `widest` cells to either side of it.
    pub(crate) fn push(
        &mut self,
        grid: &Grid,
        attacker: &Attacker,
        point: Vec2,
        heading: Vec2,
        widest: f32,
    ) {
        let free = |side: Vec2| free_cells(grid, attacker, point, side, widest);
        self.marks.push_back(Mark {
            point: point.into(),
            room: [-heading.perp(), heading.perp()].map(free),
        });
    }

    /// The place of its last mark.
    pub(crate) fn length(&self) -> f32 {
        (self.dropped as usize + self.marks.len()).saturating_sub(1) as f32 * STRIDE
    }

    /// The point of the mark that is so many before the last.
    pub(crate) fn before_last(&self, marks: usize) -> Option<Vec2> {
        self.marks.iter().rev().nth(marks).map(|it| it.point.into())
    }

    /// Keeps the marks from one place to another, and at least two.
    pub(crate) fn trim(&mut self, from: f32, to: f32) {
        while self.marks.len() > 2 && (self.dropped + 1) as f32 * STRIDE < from {
            self.marks.pop_front();
            self.dropped += 1;
        }
        while self.marks.len() > 2 && self.length() - STRIDE > to {
            self.marks.pop_back();
            self.end = None;
        }
    }

    /// The least room to the left, and to the right, between two places.
    pub(crate) fn room(&self, from: f32, to: f32) -> [f32; 2] {
        let [first, last] = [from, to].map(|it| self.index(it).0);
        let marks = self.marks.iter().take(last + 2).skip(first);
        marks.fold([f32::MAX; 2], |least, it| [0, 1].map(|side| least[side].min(it.room[side])))
    }

    /// The point that is `right` of a place as far as there is room, and the way that the track runs
    /// over the `bend` cells either side of there.
    pub(crate) fn locate(&self, place: f32, right: f32, bend: f32) -> (Vec2, Vec2) {
        let ahead = (self.point(place + bend) - self.point(place - bend)).normalize_or(Vec2::X);
        let room = self.room_at(place);
        (self.point(place) + ahead.perp() * right.clamp(-room[0], room[1]), ahead)
    }

    fn room_at(&self, place: f32) -> [f32; 2] {
        self.marks.get(self.index(place).0).map_or([0.0; 2], |it| it.room)
    }

    fn point(&self, place: f32) -> Vec2 {
        let (index, share) = self.index(place);
        let at = |index: usize| self.marks.get(index).map(|it| Vec2::from(it.point));
        let from = at(index).unwrap_or_default();
        from.lerp(at(index + 1).unwrap_or(from), share)
    }

    /// The nearest pair of marks, by the first, and how far from that toward the second the place is.
    fn index(&self, place: f32) -> (usize, f32) {
        let marks = place / STRIDE - self.dropped as f32;
        let index = (marks as usize).min(self.marks.len().saturating_sub(2));
        (index, marks - index as f32)
    }
}

/// How far a body's centre can go straight from a point, up to `most` cells.
pub(crate) fn free_cells(
    grid: &Grid,
    attacker: &Attacker,
    from: Vec2,
    way: Vec2,
    most: f32,
) -> f32 {
    let is_open = |cell: Cell| match attacker.profile().flying {
        true => grid.index(cell).is_some(),
        false => grid.admits(attacker.mover(), cell),
    };
    let probes = (1..=((most + attacker.radius()) / PROBE) as u32 + 1).map(|it| it as f32 * PROBE);
    let reached = probes.take_while(|&cells| is_open(Cell::containing(from + way * cells))).last();
    (reached.unwrap_or(0.0) - attacker.radius()).clamp(0.0, most)
}
