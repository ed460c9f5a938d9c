//! The convex hull of two gates' ends, in which all lanes between them lie.
//!
//! A cell is clear of the hull if some axis separates them, and the gap along the axis says how much
//! room there is. Eight axes are tried, four at a time: across the leg, along it, x and y, and then
//! the opposite of each.

use glam::{Vec2, Vec4};

use crate::{Cell, Gate};

/// A body that slides along a wall touches it. This forgives the rounding of an `f32` at the far
/// side of the largest map.
const TOUCH: f32 = 1.0 / 512.0;

pub(super) struct Hull {
    /// To the left of the centre line, and to the right.
    pub(super) room: [f32; 2],
    origin: Vec2,
    /// The x and the y of the four axes.
    units: [Vec4; 2],
    /// How far a square reaches along each, for each cell of half its side.
    breadth: Vec4,
    forward: Extent,
    backward: Extent,
}

/// How far the hull reaches along four axes.
struct Extent {
    /// That of the centre line, from its first gate.
    reach: Vec4,
    /// How much further for each cell of room on the left, and on the right.
    growth: [Vec4; 2],
}

impl Hull {
    #[inline]
    pub(super) fn new(leg: &[Gate], room: f32) -> Self {
        let (from, to) = (&leg[0], &leg[leg.len() - 1]);
        let line = Vec2::from(to.centre) - Vec2::from(from.centre);
        let along = line.normalize_or(Vec2::X);
        let units = [Vec4::new(-along.y, along.x, 1.0, 0.0), Vec4::new(along.x, along.y, 0.0, 1.0)];
        let (a, b, length) = (dot(from.right(), units), dot(to.right(), units), dot(line, units));
        let (left, right) = (greater(-a, -b), greater(a, b));
        Self {
            room: [room; 2],
            origin: from.centre.into(),
            units,
            breadth: units[0].abs() + units[1].abs(),
            forward: Extent { reach: greater(length, Vec4::ZERO), growth: [left, right] },
            backward: Extent { reach: greater(-length, Vec4::ZERO), growth: [right, left] },
        }
    }

    /// Gives up the least room that keeps the hull `margin` away from the cell. Returns false, and
    /// gives up all, if even the centre line is nearer.
    #[inline(always)]
    pub(super) fn keep_off(&mut self, cell: Cell, margin: f32) -> bool {
        let centre = dot(Vec2::from(cell.centre()) - self.origin, self.units);
        let half = (0.5 + margin) * self.breadth;
        let forward = self.forward.cut(centre - half, self.room);
        let backward = self.backward.cut(-centre - half, self.room);
        if forward.is_needless() | backward.is_needless() {
            return true;
        }
        let (forward, backward) = (forward.rooms(self.room), backward.rooms(self.room));
        let (mut most, mut best) = (0.0, None);
        for axis in 0..4 {
            for [left, right, sum] in [&forward, &backward] {
                if sum[axis] >= most {
                    (most, best) = (sum[axis], Some([left[axis], right[axis]]));
                }
            }
        }
        self.room = best.unwrap_or([0.0; 2]);
        best.is_some()
    }
}

/// What each of four axes would take to separate the hull from a square.
struct Cut {
    /// Between the centre line and the square. It is negative where they overlap.
    gap: Vec4,
    growth: [Vec4; 2],
    /// How far the room on the left, and on the right, reaches into the square.
    excess: [Vec4; 2],
}

impl Extent {
    /// `edge` is how far along each axis the square begins.
    #[inline(always)]
    fn cut(&self, edge: Vec4, room: [f32; 2]) -> Cut {
        let (gap, growth) = (edge - self.reach, self.growth);
        let excess = |side: usize| growth[side] * room[side] - (greater(gap, Vec4::ZERO) + TOUCH);
        Cut { gap, growth, excess: [excess(0), excess(1)] }
    }
}

impl Cut {
    /// Whether some axis separates them as they are.
    #[inline(always)]
    fn is_needless(&self) -> bool {
        let fits = greater(self.excess[0], self.excess[1]).cmple(Vec4::ZERO);
        (fits & self.gap.cmpgt(Vec4::splat(-TOUCH))).any()
    }

    /// The room that each axis leaves on the left and on the right, and their sum. That is -1 for an
    /// axis that cannot separate them.
    #[inline(always)]
    fn rooms(&self, room: [f32; 2]) -> [Vec4; 3] {
        let side = |side: usize| {
            let cut = greater(self.gap, Vec4::ZERO) / self.growth[side];
            Vec4::select(self.excess[side].cmpgt(Vec4::ZERO), cut, Vec4::splat(room[side]))
        };
        let (left, right) = (side(0), side(1));
        [
            left,
            right,
            Vec4::select(self.gap.cmpgt(Vec4::splat(-TOUCH)), left + right, Vec4::NEG_ONE),
        ]
    }
}

#[inline(always)]
fn dot(vector: Vec2, [x, y]: [Vec4; 2]) -> Vec4 {
    vector.x * x + vector.y * y
}

/// Unlike `Vec4::max`, it picks the same zero on every target.
#[inline(always)]
fn greater(a: Vec4, b: Vec4) -> Vec4 {
    Vec4::select(a.cmpgt(b), a, b)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The most room that any one axis leaves.
    fn twin([from, to]: &[Gate; 2], cell: Cell, margin: f32, room: [f32; 2]) -> Option<[f32; 2]> {
        let line = Vec2::from(to.centre) - Vec2::from(from.centre);
        let centre = Vec2::from(cell.centre()) - Vec2::from(from.centre);
        let along = line.normalize_or(Vec2::X);
        let axes = [along.perp(), along, Vec2::X, Vec2::Y].into_iter().flat_map(|it| [it, -it]);
        let choices = axes.filter_map(|unit| {
            let [a, b] = [from, to].map(|gate| gate.right().dot(unit));
            let edge = centre.dot(unit) - (0.5 + margin) * unit.abs().element_sum();
            let gap = edge - line.dot(unit).max(0.0);
            let side = |growth: f32, room: f32| match gap.max(0.0) {
                spare if growth * room > spare + TOUCH => spare / growth,
                _ => room,
            };
            (gap > -TOUCH).then(|| [side(-a.min(b), room[0]), side(a.max(b), room[1])])
        });
        choices.max_by(|a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1])))
    }

    /// On half cells and in simple directions, so that ties and touches are common.
    fn gate() -> impl Strategy<Value = Gate> {
        ([0..9, 0..9], [-2..3, -2..3]).prop_map(|(centre, direction): ([i32; 2], [i32; 2])| Gate {
            centre: centre.map(|it| it as f32 / 2.0),
            direction: Vec2::from(direction.map(|it| it as f32)).normalize_or(Vec2::X).into(),
            ..Gate::default()
        })
    }

    proptest! {
        #![proptest_config(crate::strewn::cases())]

        #[test]
        fn four_axes_at_a_time_leave_the_room_that_one_at_a_time_do(
            leg in [gate(), gate()],
            cells in prop::collection::vec(([-4..8, -4..8], prop::sample::select(&[0.25, 0.5, 1.0_f32][..])), 8),
        ) {
            let mut hull = Hull::new(&leg, 2.0);
            for (cell, margin) in cells {
                let expected = twin(&leg, cell.into(), margin, hull.room);
                prop_assert_eq!(hull.keep_off(cell.into(), margin), expected.is_some());
                prop_assert_eq!(hull.room, expected.unwrap_or([0.0; 2]));
            }
        }
    }
}
