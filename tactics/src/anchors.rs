//! Where to stand round a structure.

use breachwork_nav::{Bounds, Cell, ChangeKind, Doors, Grid, Mover, Revision};
use glam::Vec2;

use crate::TacticsError;
use crate::body::check_radius;
use crate::hull::Hull;
use crate::outline::ring_places;
use crate::walls::Disc;

/// Sectors of the angle of approach for each place.
const SECTORS_PER_PLACE: usize = 4;

/// A point that gives way to another wall keeps its rim this near the outline, in cells. It is a
/// little under the half cell from which a body can strike.
const REACH: f32 = 0.45;

/// It also keeps this many radii from the other points.
const LEAST_SPACING: f32 = 1.5;

/// It looks for those among so many places on either side of it.
const RIVALS: usize = 16;

/// Standing points round an outline of cells, for bodies of one size, in order of angle.
///
/// They are found once, by casting from outside inward, and lie a twentieth of a cell clear of the
/// outline and about a body's width apart. One that another wall overlaps moves aside if there
/// is room, and else is left out until that wall is gone. Whether a body can get to a point is not
/// considered.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Anchors {
    radius: f32,
    ways: Mover,
    /// Sorted.
    outline: Vec<Cell>,
    centre: [f32; 2],
    /// An edit outside of this changes nothing.
    surroundings: Bounds,
    revision: Revision,
    /// Blocked or not, so that a place keeps its index through edits.
    places: Vec<Place>,
    open: usize,
    /// For each sector, the open place that is nearest in angle. Empty if none is open.
    by_sector: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Place {
    /// Where it is when no other wall is near.
    home: [f32; 2],
    bearing: f32,
    /// `None` while it is blocked.
    position: Option<[f32; 2]>,
}

impl Anchors {
    /// The points round `cells`, which need not be joined, convex or blocked.
    pub fn new(
        grid: &Grid,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
        radius: f32,
        doors: Doors,
    ) -> Result<Self, TacticsError> {
        Self::for_hull(grid, cells, Hull::on_foot(radius, doors))
    }

    /// The same for bodies with this hull.
    pub fn for_hull(
        grid: &Grid,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
        hull: Hull,
    ) -> Result<Self, TacticsError> {
        let Hull { radius, ways } = hull;
        check_radius(radius)?;
        let on_map = |cell| grid.index(cell).map(|_| cell).ok_or(TacticsError::OffMap(cell));
        let mut cells =
            cells.into_iter().map(|cell| on_map(cell.into())).collect::<Result<Vec<_>, _>>()?;
        let bounds = Bounds::around(cells.iter().copied()).ok_or(TacticsError::EmptyOutline)?;
        let centre = Vec2::from(bounds.min.centre()).midpoint(bounds.max.centre().into());
        let place =
            |at: Vec2| Place { home: at.into(), bearing: bearing(at - centre), position: None };
        let mut places: Vec<Place> =
            ring_places(&cells, bounds, radius).into_iter().map(place).collect();
        places.sort_by(|a, b| a.bearing.total_cmp(&b.bearing));
        cells.sort_unstable();
        let mut anchors = Self {
            radius,
            ways,
            outline: cells,
            centre: centre.into(),
            surroundings: bounds.grown((4.0 * radius) as i32 + 2),
            revision: grid.revision(),
            by_sector: Vec::with_capacity(places.len() * SECTORS_PER_PLACE),
            places,
            open: 0,
        };
        anchors.recheck(grid);
        Ok(anchors)
    }

    /// Catches up with the grid's edits, and returns whether any point was blocked, opened or moved.
    /// Edits elsewhere on the map cost one comparison each.
    pub fn update(&mut self, grid: &Grid) -> bool {
        let affected = grid.changes_since(self.revision).is_none_or(|mut changes| {
            changes
                .any(|it| it.kind != ChangeKind::Terrain && it.bounds.overlaps(self.surroundings))
        });
        self.revision = grid.revision();
        affected && self.recheck(grid)
    }

    /// The point that best faces a body coming from `from`, in constant time. `None` if every
    /// point is blocked.
    pub fn pick(&self, from: impl Into<[f32; 2]>) -> Option<[f32; 2]> {
        self.position(self.facing(self.bearing_of(from.into()))?)
    }

    /// Every point that is not blocked, clockwise from the east.
    pub fn points(&self) -> impl Iterator<Item = [f32; 2]> {
        self.places.iter().filter_map(|place| place.position)
    }

    /// How many points are not blocked.
    pub fn len(&self) -> usize {
        self.open
    }

    /// Whether every point is blocked.
    pub fn is_empty(&self) -> bool {
        self.open == 0
    }

    /// How many places there are, blocked or not.
    pub(crate) fn places(&self) -> usize {
        self.places.len()
    }

    /// Where a place is, unless it is blocked.
    pub(crate) fn position(&self, place: usize) -> Option<[f32; 2]> {
        self.places.get(place)?.position
    }

    /// Every place, from the one that best faces `from` to the one that does so worst.
    pub(crate) fn by_angle(&self, from: [f32; 2]) -> impl Iterator<Item = usize> {
        let (wanted, count) = (self.bearing_of(from), self.places.len());
        let after = self.places.partition_point(|place| place.bearing < wanted);
        let (mut clockwise, mut counter) = (after + count, after + count - 1);
        (0..count).map(move |_| {
            let turn = |place: usize| turn_between(self.places[place % count].bearing, wanted);
            if turn(clockwise) <= turn(counter) {
                clockwise += 1;
                (clockwise - 1) % count
            } else {
                counter = counter.wrapping_sub(1);
                counter.wrapping_add(1) % count
            }
        })
    }

    fn bearing_of(&self, point: [f32; 2]) -> f32 {
        bearing(Vec2::from(point) - Vec2::from(self.centre))
    }

    fn facing(&self, bearing: f32) -> Option<usize> {
        let last = self.by_sector.len().checked_sub(1)?;
        Some(self.by_sector[((bearing * self.by_sector.len() as f32) as usize).min(last)] as usize)
    }

    fn recheck(&mut self, grid: &Grid) -> bool {
        let disc = Disc::new(grid, self.radius, self.ways);
        let mut changed = false;
        for index in 0..self.places.len() {
            let position = self.standing_point(disc, index).map(Into::into);
            changed |= std::mem::replace(&mut self.places[index].position, position) != position;
        }
        if changed {
            self.open = self.points().count();
            self.fill_sectors();
        }
        changed
    }

    /// A place that another wall overlaps gives way to it, if it stays in reach and crowds nobody.
    /// That keeps the places at the ends of a piece of wall, and in a narrow lane.
    fn standing_point(&self, disc: Disc, index: usize) -> Option<Vec2> {
        let home = Vec2::from(self.places[index].home);
        let point = disc.settle(home)?;
        if point == home {
            return Some(home);
        }
        let count = self.places.len();
        let crowds = |other: usize| {
            let place = &self.places[other];
            let unmoved = || Some(place.home).filter(|&it| disc.depth(it.into()) == 0.0);
            let stands = if other < index { place.position } else { unmoved() };
            other != index
                && stands.is_some_and(|it| point.distance(it.into()) < LEAST_SPACING * self.radius)
        };
        let rivals = (1..=RIVALS.min(count)).flat_map(|step| [index + step, index + count - step]);
        (self.is_in_reach(point) && !rivals.map(|it| it % count).any(crowds)).then_some(point)
    }

    fn is_in_reach(&self, point: Vec2) -> bool {
        let reach = self.radius + REACH;
        let near = Bounds::new(Cell::containing(point - reach), Cell::containing(point + reach));
        let mut near =
            near.cells().filter(|cell| point.distance(cell.nearest_point(point).into()) <= reach);
        near.any(|cell| self.outline.binary_search(&cell).is_ok())
    }

    fn fill_sectors(&mut self) {
        self.by_sector.clear();
        let mut open =
            (0..).zip(&self.places).filter(|(_, place)| place.position.is_some()).peekable();
        let (Some(first), Some(mut before)) = (open.peek().copied(), open.clone().last()) else {
            return;
        };
        let sectors = self.places.len() * SECTORS_PER_PLACE;
        for sector in 0..sectors {
            let middle = (sector as f32 + 0.5) / sectors as f32;
            while let Some(passed) = open.next_if(|(_, place)| place.bearing < middle) {
                before = passed;
            }
            let after = open.peek().copied().unwrap_or(first);
            let turn = |(_, place): (u32, &Place)| turn_between(place.bearing, middle);
            self.by_sector.push(if turn(after) <= turn(before) { after.0 } else { before.0 });
        }
    }
}

/// The angle of a direction in turns, from 0 to 1, clockwise from the east.
fn bearing(direction: Vec2) -> f32 {
    let turns = libm::atan2f(direction.y, direction.x) / std::f32::consts::TAU;
    crate::rounding::within(if turns < 0.0 { turns + 1.0 } else { turns }, 0.0, 1.0)
}

fn turn_between(a: f32, b: f32) -> f32 {
    let turn = (a - b).abs();
    turn.min(1.0 - turn)
}
