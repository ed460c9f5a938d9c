//! The map: what stands in each cell, and the edits that change it.

use std::ops::RangeInclusive;

use super::ground::Grounds;
use super::link::Links;
use super::obstacle::Obstacles;
use super::occupants::{OPEN, Occupants, ROCK};
use super::revision::History;
use super::terrain::Terrain;
use crate::{
    Bounds, Cell, Change, ChangeKind, Corners, Doors, Mover, NavError, Obstacle, ObstacleId,
    Revision, limits,
};

/// What stands in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// Nothing.
    Open,
    /// Part of the landscape. Everything off the map is rock.
    Rock,
    /// A cell of this obstacle.
    Obstacle(ObstacleId),
}

/// A flat map of square cells.
///
/// Everything else in this crate is measured in cells from the map's top left corner, which keeps
/// results the same wherever the map lies. [`Grid::to_cells`] and [`Grid::to_world`] convert.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("tile map", "navigation grid"))]
pub struct Grid {
    width: u32,
    height: u32,
    origin: [f32; 2],
    cell_size: f32,
    corners: Corners,
    pub(super) occupants: Occupants,
    pub(super) obstacles: Obstacles,
    pub(super) terrain: Terrain,
    pub(super) grounds: Grounds,
    pub(super) links: Links,
    pub(crate) history: History,
}

impl Grid {
    /// The longest side: 4,096 cells.
    pub const MAX_SIDE: u32 = limits::MAX_SIDE;

    /// The terrain that a cell may have, 0.05 to 64. It is kept to three decimals.
    pub const TERRAIN_RANGE: RangeInclusive<f32> = limits::TERRAIN_RANGE;

    /// An open map, with cells of size 1 and its top left corner at the world's origin.
    pub fn new(width: u32, height: u32) -> Result<Self, NavError> {
        if ![width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            return Err(NavError::Size(width, height));
        }
        let mut history = History::default();
        history.absorb([width, height]);
        Ok(Self {
            width,
            height,
            origin: [0.0; 2],
            cell_size: 1.0,
            corners: Corners::default(),
            occupants: Occupants::open((width * height) as usize),
            obstacles: Obstacles::default(),
            terrain: Terrain::default(),
            grounds: Grounds::default(),
            links: Links::default(),
            history,
        })
    }

    /// A map drawn as text: `#` is rock, and so is the end of a short row. The rest is open.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, NavError> {
        let side = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        let mut grid = Self::new(side(width), side(rows.len()))?;
        for (y, row) in rows.iter().enumerate() {
            let symbols = row.as_ref().chars().chain(std::iter::repeat('#')).take(width);
            for (x, _) in symbols.enumerate().filter(|&(_, symbol)| symbol == '#') {
                grid.occupants.set(y * width + x, ROCK);
            }
        }
        grid.history.absorb(grid.occupants.iter().copied());
        Ok(grid)
    }

    /// The same map with its top left corner at this world position.
    pub fn with_origin(self, origin: impl Into<[f32; 2]>) -> Result<Self, NavError> {
        let origin = origin.into();
        if !origin.iter().all(|value| value.is_finite()) {
            return Err(NavError::Origin(origin));
        }
        Ok(Self { origin, ..self })
    }

    /// The same map with cells of this many world units a side.
    pub fn with_cell_size(self, cell_size: f32) -> Result<Self, NavError> {
        if !(cell_size.is_normal() && cell_size > 0.0) {
            return Err(NavError::CellSize(cell_size));
        }
        Ok(Self { cell_size, ..self })
    }

    /// The same map with another rule for diagonal steps.
    #[must_use]
    pub fn with_corners(mut self, corners: Corners) -> Self {
        if corners != self.corners {
            self.corners = corners;
            let loosened = corners == Corners::OneSideOpen;
            let kind = if loosened { ChangeKind::Opened } else { ChangeKind::Blocked };
            self.history.record(kind, self.bounds());
            self.history.absorb([corners as u32]);
        }
        self
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The whole map.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::new([0, 0], [self.width as i32 - 1, self.height as i32 - 1])
    }

    /// The world position of the top left corner.
    pub fn origin(&self) -> [f32; 2] {
        self.origin
    }

    /// The side of a cell, in world units.
    #[inline]
    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    /// The rule for diagonal steps.
    #[inline]
    pub fn corners(&self) -> Corners {
        self.corners
    }

    /// A world position, measured in cells from the top left corner.
    #[inline]
    pub fn to_cells(&self, world: impl Into<[f32; 2]>) -> [f32; 2] {
        let [x, y] = world.into();
        [(x - self.origin[0]) / self.cell_size, (y - self.origin[1]) / self.cell_size]
    }

    /// The world position of a point that is measured in cells.
    #[inline]
    pub fn to_world(&self, point: impl Into<[f32; 2]>) -> [f32; 2] {
        let [x, y] = point.into();
        [self.origin[0] + x * self.cell_size, self.origin[1] + y * self.cell_size]
    }

    /// The cell's place in reading order, if it is on the map.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as u32, cell.y as u32);
        (x < self.width && y < self.height).then(|| (y * self.width + x) as usize)
    }

    /// What stands in the cell.
    #[inline]
    pub fn occupant(&self, cell: Cell) -> Occupant {
        match self.index(cell).map_or(ROCK, |index| self.occupants[index]) {
            OPEN => Occupant::Open,
            ROCK => Occupant::Rock,
            index => Occupant::Obstacle(self.obstacles.id_at(index)),
        }
    }

    /// Whether the cell is empty, or a door that stands open or opens for `doors`.
    #[inline]
    pub fn is_open(&self, cell: Cell, doors: Doors) -> bool {
        match self.occupant(cell) {
            Occupant::Open => true,
            Occupant::Rock => false,
            Occupant::Obstacle(id) => self.obstacle(id).is_some_and(|it| it.admits(doors)),
        }
    }

    /// A bit for each of up to 64 cells of a row that the mover's body may lie on, and whether any
    /// of the cells has an obstacle. They may be off the map.
    #[inline]
    pub(crate) fn open_run(&self, first: Cell, count: usize, mover: Mover) -> (u64, bool) {
        let run = Bounds::new(first, first.offset(count as i32 - 1, 0)).intersection(self.bounds());
        let Some((start, end)) = self.index(run.min).zip(self.index(run.max)) else {
            return (0, false);
        };
        let cells = &self.occupants[start..=end];
        let mut bits = u64::MAX >> (64 - cells.len());
        let mut has_obstacles = false;
        if cells.iter().fold(OPEN, |all, it| all & it) != OPEN {
            bits = cells.iter().rev().fold(0, |bits, &it| bits << 1 | u64::from(it == OPEN));
            has_obstacles = cells.iter().fold(false, |any, &it| any | (it < ROCK));
        }
        if has_obstacles || self.ground_may_bar() {
            let admits = |x: usize| self.admits(mover, run.min.offset(x as i32, 0));
            bits = (0..cells.len()).fold(0, |bits, x| bits | u64::from(admits(x)) << x);
        }
        (bits << (run.min.x - first.x), has_obstacles)
    }

    /// The obstacle, unless it has been removed.
    #[inline]
    pub fn obstacle(&self, id: ObstacleId) -> Option<&Obstacle> {
        self.obstacles.get(id)
    }

    /// Every obstacle, by rising [`ObstacleId::index`].
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &Obstacle)> {
        self.obstacles.iter()
    }

    /// Turns the cell to rock, or back to open ground. A cell of an obstacle is refused.
    pub fn set_rock(&mut self, cell: impl Into<Cell>, rock: bool) -> Result<(), NavError> {
        let cell = cell.into();
        let index = self.index(cell).ok_or(NavError::OffMap(cell))?;
        let (new, kind) =
            if rock { (ROCK, ChangeKind::Blocked) } else { (OPEN, ChangeKind::Opened) };
        match self.occupants[index] {
            old if old == new => {}
            OPEN | ROCK => {
                self.occupants.set(index, new);
                self.history.record(kind, cell.into());
            }
            _ => return Err(NavError::Occupied(cell)),
        }
        Ok(())
    }

    /// The bounds of a footprint that could be placed, or why it could not.
    pub fn check_footprint(&self, cells: &[Cell]) -> Result<Bounds, NavError> {
        for &cell in cells {
            self.index(cell).ok_or(NavError::OffMap(cell))?;
            if self.occupant(cell) != Occupant::Open {
                return Err(NavError::Occupied(cell));
            }
        }
        Bounds::around(cells.iter().copied()).ok_or(NavError::EmptyFootprint)
    }

    /// Places an obstacle on open cells. It lets through the movers that share one of `doors`.
    pub fn add_obstacle(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
        doors: Doors,
    ) -> Result<ObstacleId, NavError> {
        let mut cells: Vec<Cell> = cells.into_iter().map(Into::into).collect();
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        let bounds = self.check_footprint(&cells)?;
        let id =
            self.obstacles.insert(Obstacle { cells, bounds, doors, is_open: false, is_low: false });
        self.history.record(ChangeKind::Blocked, bounds);
        if let Some(obstacle) = self.obstacles.get(id) {
            stamp(&mut self.occupants, self.width, obstacle, id.index() as u32);
            self.history.absorb(obstacle.cells.iter().map(|cell| cell.packed()).chain([doors.0]));
        }
        Ok(id)
    }

    /// Takes an obstacle away, and returns it.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<Obstacle, NavError> {
        let obstacle = self.obstacles.remove(id).ok_or(NavError::StaleObstacle)?;
        stamp(&mut self.occupants, self.width, &obstacle, OPEN);
        self.history.record(ChangeKind::Opened, obstacle.bounds);
        self.history.absorb([obstacle.cells[0].packed()]);
        Ok(obstacle)
    }

    /// The latest edit of any kind.
    #[inline]
    pub fn revision(&self) -> Revision {
        self.history.latest
    }

    /// The latest edit that closed a cell.
    #[inline]
    pub fn blocked_revision(&self) -> Revision {
        self.history.blocked
    }

    /// The latest edit that opened a cell.
    #[inline]
    pub fn opened_revision(&self) -> Revision {
        self.history.opened
    }

    /// The edits after `revision`, oldest first. `None` if there are more than the 4,096 that are
    /// kept: then anything may have changed.
    pub fn changes_since(
        &self,
        revision: Revision,
    ) -> Option<impl Iterator<Item = Change> + Clone> {
        self.history.since(revision)
    }
}

fn stamp(occupants: &mut Occupants, width: u32, obstacle: &Obstacle, value: u32) {
    for cell in &obstacle.cells {
        occupants.set(cell.y as usize * width as usize + cell.x as usize, value);
    }
}

/// For a save format that must keep ids.
impl Grid {
    /// The ids that the next obstacles will get, before any new index is used.
    pub fn spare_ids(&self) -> impl Iterator<Item = ObstacleId> {
        self.obstacles.spare_ids()
    }

    /// Has the next obstacles get these ids: those of another grid's obstacles, in the order in which
    /// they will be added, and then its [`Grid::spare_ids`]. This grid must have no obstacles.
    pub fn with_spare_ids(self, ids: &[ObstacleId]) -> Result<Self, NavError> {
        let obstacles = Obstacles::issuing(ids).filter(|_| self.obstacles().next().is_none());
        Ok(Self { obstacles: obstacles.ok_or(NavError::Ids)?, ..self })
    }

    /// For `Horde::load` alone: whether a grid that was read with serde is one that edits could make.
    #[doc(hidden)]
    pub fn is_sound(&self) -> bool {
        let cell_count = self.occupants.len();
        let is_stamped = |(id, obstacle): (ObstacleId, &Obstacle)| {
            let holds =
                |&cell| self.index(cell).is_some_and(|it| self.occupants[it] == id.index() as u32);
            obstacle.cells.iter().all(holds)
        };
        let built: usize = self.obstacles().map(|(_, it)| it.cells.len()).sum();
        [self.width, self.height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side))
            && cell_count == (self.width * self.height) as usize
            && self.origin.iter().all(|at| at.is_finite())
            && self.cell_size.is_normal()
            && self.cell_size > 0.0
            && self.obstacles.is_sound()
            && self.obstacles().all(is_stamped)
            && self.occupants.iter().filter(|&&it| it < ROCK).count() == built
            && self.terrain.is_sound(cell_count)
            && self.grounds.is_sound(cell_count)
            && self.links.is_sound(self.bounds())
            && self.history.is_sound(self.bounds())
    }
}
