//! The parts of the map that one mover can walk between.

use super::one_way::OneWay;
use super::sets::Sets;
use super::tile::{Tile, run_starts};
use crate::clearance::bit_rows::{BitRows, ones};
use crate::clearance::footing::{Access, Footing};
use crate::memory::bytes_of;
use crate::{Cell, Crossing, Grid, Mover};

/// Says in constant time whether one mover can get from one cell to another.
///
/// ```
/// use breachwork_nav::{Components, Grid, Mover};
///
/// let mut grid = Grid::from_rows(&["..#..", "....."])?;
/// let mut components = Components::new(&grid, Mover::default());
/// assert!(components.can_reach([0, 0], [4, 0]));
///
/// grid.set_rock([2, 1], true)?;
/// components.update(&grid);
/// assert!(!components.can_reach([0, 0], [4, 0]));
/// # Ok::<(), breachwork_nav::NavError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("connected components", "islands", "reachability"))]
pub struct Components {
    pub(crate) footing: Footing,
    pub(super) size: [u32; 2],
    tiles: Vec<Tile>,
    /// For each tile, how many pieces the tiles before it have.
    pieces_before: Vec<u32>,
    component_of_piece: Sets,
    pub(super) one_way: OneWay,
    #[cfg_attr(feature = "serde", serde(skip))]
    runs: Sets,
    #[cfg_attr(feature = "serde", serde(skip))]
    edited: Vec<Cell>,
    /// Whether the components are known to follow from the tiles alone, with no link of the grid.
    #[cfg_attr(feature = "serde", serde(skip))]
    is_by_tiles: bool,
}

impl Components {
    /// The mover's components on the grid as it is now.
    pub fn new(grid: &Grid, mover: Mover) -> Self {
        let mut components = Self::unbuilt(mover.into());
        components.update(grid);
        components
    }

    pub(crate) fn unbuilt(access: Access) -> Self {
        Self { footing: Footing::new(access), ..Self::default() }
    }

    /// Whose components these are.
    pub fn mover(&self) -> Mover {
        self.footing.access.mover
    }

    /// Catches up with the grid's edits. It costs one comparison if there were none.
    #[inline]
    pub fn update(&mut self, grid: &Grid) {
        if self.footing.seen != grid.version() {
            self.catch_up(grid);
        }
    }

    /// Whether the mover fits at both cells and can get from the first to the second, on foot or by
    /// links, as of the last update.
    #[inline]
    pub fn can_reach(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> bool {
        let ends = self.component(from).and_then(|from| Some((from, self.component(to)?)));
        ends.is_some_and(|(from, to)| self.one_way.leads(from, to))
    }

    /// A number shared by just those cells that the mover can walk between, or `None` where it
    /// does not fit. Links both ways count, and those of one way do not. An update may number them afresh.
    #[inline]
    pub fn component(&self, cell: impl Into<Cell>) -> Option<u32> {
        self.piece_number(cell.into()).map(|piece| self.component_of_piece.0[piece as usize])
    }

    /// Its piece's number among those of the whole map.
    #[inline]
    fn piece_number(&self, cell: Cell) -> Option<u32> {
        let on_map = (cell.x as u32) < self.size[0] && (cell.y as u32) < self.size[1];
        (on_map && self.footing.fits(cell)).then(|| {
            let before = self.pieces_before[self.tile_index(Cell::new(cell.x >> 6, cell.y >> 6))];
            before + u32::from(self.piece(cell))
        })
    }

    /// The memory that it holds.
    pub fn heap_bytes(&self) -> usize {
        let numbers = [&self.pieces_before, &self.component_of_piece.0, &self.runs.0];
        self.footing.heap_bytes()
            + self.tiles.iter().map(Tile::heap_bytes).sum::<usize>()
            + numbers.into_iter().map(bytes_of).sum::<usize>()
            + bytes_of(&self.tiles)
            + bytes_of(&self.edited)
            + self.one_way.heap_bytes()
    }

    fn catch_up(&mut self, grid: &Grid) {
        let mut edited = std::mem::take(&mut self.edited);
        edited.clear();
        for area in grid.areas_edited(self.footing.seen) {
            edited.extend(BitRows::tiles_over(self.footing.affected(grid, area, 0)));
        }
        edited.sort_unstable();
        edited.dedup();
        // Most edits leave as many pieces, which touch as before. Then the components stand too.
        let mut stand = self.is_by_tiles && !grid.has_links() && grid.follows(self.footing.seen);
        self.footing.update(grid);
        self.size = [grid.width(), grid.height()];
        let [across, down] = self.size.map(|side| side.div_ceil(64) as usize);
        self.tiles.resize_with(across * down, Tile::default);
        for &tile in &edited {
            let index = self.tile_index(tile);
            let before = self.tiles[index].pieces;
            self.tiles[index].find_pieces(&self.footing.fits.tile(tile), &mut self.runs);
            stand &= self.tiles[index].pieces == before;
        }
        for &tile in &edited {
            stand &= self.link(tile, EAST);
            stand &= self.link(tile, SOUTH);
            stand &= self.link(tile.offset(-1, 0), EAST);
            stand &= self.link(tile.offset(0, -1), SOUTH);
        }
        self.edited = edited;
        if !stand {
            self.join_pieces();
            self.take_links(grid);
            self.is_by_tiles = !grid.has_links();
        }
    }

    #[inline]
    fn tile_index(&self, tile: Cell) -> usize {
        tile.y as usize * self.size[0].div_ceil(64) as usize + tile.x as usize
    }

    #[inline]
    fn piece(&self, cell: Cell) -> u16 {
        let row = self.footing.fits.word(cell.x >> 6, cell.y);
        let tile = &self.tiles[self.tile_index(Cell::new(cell.x >> 6, cell.y >> 6))];
        tile.piece_at(row, cell.x as u32 & 63, cell.y as usize & 63)
    }

    /// Finds which pieces touch across one side of a tile, and says whether they are the same as before.
    fn link(&mut self, tile: Cell, side: usize) -> bool {
        if tile.x < 0 || tile.y < 0 {
            return true;
        }
        let (fits, corner) = (&self.footing.fits, Cell::new(tile.x * 64, tile.y * 64));
        let crossings = match side {
            EAST => (0..64).fold(0, |bits, y| {
                let [here, there] = [tile.x, tile.x + 1].map(|it| fits.word(it, corner.y + y));
                bits | (here >> 63 & there) << y
            }),
            _ => fits.word(tile.x, corner.y + 63) & fits.word(tile.x, corner.y + 64),
        };
        let index = self.tile_index(tile);
        // No two runs of crossings begin side by side, so there are at most 32.
        let (mut found, mut count) = ([[0; 2]; 32], 0);
        for along in ones(run_starts(crossings)) {
            let at = |across| match side {
                EAST => corner.offset(across, along as i32),
                _ => corner.offset(along as i32, across),
            };
            found[count] = [self.piece(at(63)), self.piece(at(64))];
            count += usize::from(count == 0 || found[count] != found[count - 1]);
        }
        let links = &mut self.tiles[index].links[side];
        let is_same = links.iter().eq(&found[..count]);
        links.clear();
        links.extend(&found[..count]);
        is_same
    }

    fn join_pieces(&mut self) {
        let mut count = 0;
        self.pieces_before.clear();
        for tile in &self.tiles {
            self.pieces_before.push(count);
            count += tile.pieces;
        }
        self.component_of_piece.reset(count);
        let strides = [1, self.size[0].div_ceil(64) as usize];
        for (index, tile) in self.tiles.iter().enumerate() {
            for (links, stride) in tile.links.iter().zip(strides) {
                for &[here, there] in links {
                    self.component_of_piece.join(
                        self.pieces_before[index] + u32::from(here),
                        self.pieces_before[index + stride] + u32::from(there),
                    );
                }
            }
        }
    }

    /// Joins what links both ways join, numbers the components, and notes where the rest lead.
    fn take_links(&mut self, grid: &Grid) {
        let crossings = grid.crossings(self.mover());
        let is_one_way = |it: &Crossing| grid.link(it.link).is_some_and(|link| link.one_way);
        for Crossing { from, to, .. } in crossings.clone().filter(|it| !is_one_way(it)) {
            if let Some((from, to)) = self.piece_number(from).zip(self.piece_number(to)) {
                self.component_of_piece.join(from, to);
            }
        }
        self.component_of_piece.number();
        let mut one_way = std::mem::take(&mut self.one_way);
        let ends = |it: Crossing| Some([self.component(it.from)?, self.component(it.to)?]);
        one_way.rebuild(crossings.filter(is_one_way).filter_map(ends));
        self.one_way = one_way;
    }
}

const EAST: usize = 0;
const SOUTH: usize = 1;
