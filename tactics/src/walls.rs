//! How walls stop a disc, and turn it aside.

use breachwork_nav::{Bounds, Cell, Direction, Doors, Grid, Mover};
use glam::Vec2;

use crate::body::usable_radius;
use crate::hull::Hull;
use crate::rounding::{quick_floor, within};

/// The share of its radius by which a wedged disc may sink into walls. Without it, one that is
/// exactly as wide as a door would never find the way in.
const GIVE: f32 = 0.03;

/// Enough to settle in a corner or between two door posts.
const PUSH_OUTS: usize = 4;

/// A walker keeps its full speed along a wall that it meets at up to 48°. More would make it skid
/// along a wall that it means to press on.
const MOST_GAIN_ALONG_A_WALL: f32 = 1.5;

/// Where a disc ends up that tries to go from `from` to `to`, sliding along the walls in its way.
///
/// It never passes through a wall, or between two that are too close for the square that routes take
/// it for, however far `to` is. It stays at `from` if its centre is in a blocked cell (see
/// [`nearest_open_ground`](crate::nearest_open_ground)) or if `to` is not finite.
///
/// The radius is taken to lie between [`Body::MIN_RADIUS`](crate::Body::MIN_RADIUS) and
/// [`Body::MAX_RADIUS`](crate::Body::MAX_RADIUS).
pub fn slide(
    grid: &Grid,
    from: impl Into<[f32; 2]>,
    to: impl Into<[f32; 2]>,
    radius: f32,
    doors: Doors,
) -> [f32; 2] {
    Hull::on_foot(radius, doors).slide(grid, from, to)
}

impl Hull {
    /// [`slide`] for this hull.
    pub fn slide(
        &self,
        grid: &Grid,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
    ) -> [f32; 2] {
        let (from, to) = (Vec2::from(from.into()), Vec2::from(to.into()));
        if !(from.is_finite() && to.is_finite()) {
            return from.into();
        }
        Disc::new(grid, self.radius, self.ways).travel(from, to, Gait::Pushed).into()
    }
}

/// What becomes of the part of a move that a wall takes away.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gait {
    /// It is lost.
    Pushed,
    /// It is spent along the wall.
    Walking,
}

/// A size of body on a map.
#[derive(Clone, Copy)]
pub(crate) struct Disc<'a> {
    grid: &'a Grid,
    radius: f32,
    ways: Mover,
}

/// The nearest wall that a disc overlaps.
#[derive(Clone, Copy)]
struct Contact {
    cell: Cell,
    point: Vec2,
    /// From the wall to the centre.
    offset: Vec2,
    distance: f32,
}

impl<'a> Disc<'a> {
    #[inline]
    pub(crate) fn new(grid: &'a Grid, radius: f32, ways: Mover) -> Self {
        Self { grid, radius: usable_radius(radius), ways }
    }

    /// How deep the disc is in the nearest wall.
    pub(crate) fn depth(&self, at: Vec2) -> f32 {
        if !self.is_open(Cell::containing(at)) {
            return self.radius;
        }
        self.contact(at).map_or(0.0, |contact| self.radius - contact.distance)
    }

    #[inline(always)]
    pub(crate) fn travel(&self, from: Vec2, to: Vec2, gait: Gait) -> Vec2 {
        if self.is_short_and_clear(from, to) { to } else { self.travel_in_hops(from, to, gait) }
    }

    /// The common case: all that the move sweeps lies in an open square of two cells by two.
    #[inline(always)]
    fn is_short_and_clear(&self, from: Vec2, to: Vec2) -> bool {
        let (low, high) = (from.min(to) - self.radius, from.max(to) + self.radius);
        let [left, top] = [quick_floor(low.x), quick_floor(low.y)];
        let [right, bottom] = [quick_floor(high.x), quick_floor(high.y)];
        let open = |x, y| self.is_open(Cell::new(x, y));
        (right.wrapping_sub(left) | bottom.wrapping_sub(top)) as u32 <= 1
            && (open(left, top) && open(right, top) && open(left, bottom) && open(right, bottom))
    }

    #[inline(never)]
    fn travel_in_hops(&self, from: Vec2, to: Vec2, gait: Gait) -> Vec2 {
        let length = (to - from).length();
        if !(length.is_normal() && self.is_open(Cell::containing(from))) {
            return from;
        }
        if self.grid.is_bare(self.sweep(from, to)) {
            return to;
        }
        let direction = (to - from) / length;
        let mut left = length.min(2.0 * Grid::MAX_SIDE as f32);
        let (mut at, mut deflected) = (from, left < length);
        while left > 0.0 {
            let mut reach = left.min(1.0);
            let clear = self.sweep(at, at + direction * reach).cells().all(|c| self.is_open(c));
            if !clear {
                // The centre must stay out of the wall, or it could be pushed out of the far side.
                reach = reach.min(self.radius / 2.0);
            }
            let aim =
                if deflected { at + direction * reach } else { to - direction * (left - reach) };
            let next = if clear { aim } else { self.hop(at, aim, gait) };
            deflected |= next != aim;
            if deflected && next == at {
                break;
            }
            at = next;
            left -= reach;
        }
        at
    }

    /// One move of at most half the radius.
    fn hop(&self, from: Vec2, to: Vec2, gait: Gait) -> Vec2 {
        let end = self.hop_along_walls(from, to, gait);
        if self.radius > 0.5 && self.slips_through(from, end) { from } else { end }
    }

    /// Whether a move passes between two walls that are too close for the disc's square. A large disc
    /// may fit through such a gap diagonally, but no route or field would lead it back.
    #[cold]
    fn slips_through(&self, from: Vec2, to: Vec2) -> bool {
        let width = Mover::for_radius(self.radius).map_or(0.0, |mover| mover.width() as f32);
        let near = Bounds::new(Cell::containing(from - width), Cell::containing(from + width));
        let offset = |cell: Cell| Vec2::from(cell.nearest_point(from)) - from;
        // Only where a wall comes nearest is it a post. A line to a cell further along it is no gap.
        let is_post = |&cell: &Cell| {
            let is_nearer =
                |it: Cell| !self.is_open(it) && offset(it).length() < offset(cell).length();
            !self.is_open(cell) && !Direction::STRAIGHT.iter().any(|&it| is_nearer(cell.step(it)))
        };
        let (mut posts, step) = (near.cells().filter(is_post).map(offset), to - from);
        let is_crossed = |post: Vec2, other: Vec2| {
            let gap = other - post;
            gap.abs().max_element() < width
                && (gap.perp_dot(post) < 0.0) != (gap.perp_dot(post - step) < 0.0)
                && (step.perp_dot(post) < 0.0) != (step.perp_dot(other) < 0.0)
        };
        // Every pair counts, or a gap could be open one way and shut the other.
        while let Some(post) = posts.next() {
            if posts.clone().any(|other| is_crossed(post, other)) {
                return true;
            }
        }
        false
    }

    fn hop_along_walls(&self, from: Vec2, to: Vec2, gait: Gait) -> Vec2 {
        let Some(contact) = self.contact(to) else { return to };
        let (wish, length) = (to - from, from.distance(to));
        let (mut end, wedged) = self.push_out(to, contact).unwrap_or((from, false));
        // Whatever moves a wedged disc back would let it in again at the next tick, and so on.
        if wedged && wish.dot(end - from) <= 0.0 && self.depth(from) <= GIVE * self.radius {
            return from;
        }
        if wedged && self.depth(end) > self.depth(from).max(GIVE * self.radius) {
            return from;
        }
        if gait == Gait::Walking && !wedged {
            let further = end + self.rest_along(contact, wish, end - from);
            end = self.settle(further).filter(|&it| wish.dot(it - end) >= 0.0).unwrap_or(end);
        }
        from + (end - from).clamp_length_max(length)
    }

    /// What a walker still has of its move after a wall cut it short, turned along that wall.
    fn rest_along(&self, contact: Contact, wish: Vec2, moved: Vec2) -> Vec2 {
        let (length, along) = (wish.length(), contact.offset.perp() / contact.distance);
        let (lost, forward) = (within(length - moved.length(), 0.0, length), along.dot(wish));
        match self.corner(contact) {
            Some(outward) if forward == 0.0 => along * lost.copysign(along.dot(outward)),
            Some(_) => along * lost.copysign(forward),
            None => along * (forward * (MOST_GAIN_ALONG_A_WALL - 1.0)).clamp(-lost, lost),
        }
    }

    /// If the contact is with a corner that juts out, the diagonal that it points along.
    fn corner(&self, contact: Contact) -> Option<Vec2> {
        let outward = (contact.point - Vec2::from(contact.cell.centre())) * 2.0;
        let beside =
            [contact.cell.offset(outward.x as i32, 0), contact.cell.offset(0, outward.y as i32)];
        beside.into_iter().all(|cell| self.is_open(cell)).then_some(outward)
    }

    /// The place moved out of the walls that it overlaps, if there is room close by.
    pub(crate) fn settle(&self, at: Vec2) -> Option<Vec2> {
        let Some(contact) = self.contact(at) else { return Some(at) };
        let (end, wedged) = self.push_out(at, contact)?;
        (!wedged || self.depth(end) <= GIVE * self.radius).then_some(end)
    }

    /// Moves a place out of one wall after another. Also returns whether it met more than one, in
    /// which case it may not be free even now. `None` if its centre is in a wall.
    fn push_out(&self, mut at: Vec2, mut contact: Contact) -> Option<(Vec2, bool)> {
        for round in 0..PUSH_OUTS {
            if contact.distance == 0.0 {
                return None;
            }
            at += contact.offset * (self.radius / contact.distance - 1.0);
            match self.contact(at) {
                Some(next) if next.distance < self.radius * (1.0 - GIVE / 8.0) => contact = next,
                _ => return Some((at, round > 0)),
            }
        }
        Some((at, true))
    }

    /// Only the nearest wall counts, so the seams of a flat wall catch nothing.
    fn contact(&self, at: Vec2) -> Option<Contact> {
        let Bounds { min, max } = self.sweep(at, at);
        let (mut least, mut nearest) = (self.radius * self.radius, None);
        for y in min.y..max.y + 1 {
            for x in min.x..max.x + 1 {
                let cell = Cell::new(x, y);
                if !self.is_open(cell) {
                    let offset = at - Vec2::from(cell.nearest_point(at));
                    if offset.length_squared() < least {
                        (least, nearest) = (offset.length_squared(), Some(cell));
                    }
                }
            }
        }
        let cell = nearest?;
        let point = Vec2::from(cell.nearest_point(at));
        Some(Contact { cell, point, offset: at - point, distance: least.sqrt() })
    }

    #[inline]
    fn sweep(&self, from: Vec2, to: Vec2) -> Bounds {
        let (low, high) = (from.min(to) - self.radius, from.max(to) + self.radius);
        Bounds::new(Cell::containing(low), Cell::containing(high))
    }

    #[inline]
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.grid.admits(self.ways, cell)
    }
}
