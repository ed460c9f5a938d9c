//! The map as understood: a symbol for each cell, and the structures that they make.

use breachwork_nav::{Bounds, Cell, Grid, Ground, Link, Locomotion};

use super::{Build, Entry, Kind, Legend, Material, Names, Role};
use crate::levels::{Drawing, Found, Tie};
use crate::{Error, Result};

const NOBODY: u32 = u32::MAX;

/// A map, and all that stands on it at the start.
#[derive(Clone, Debug)]
pub struct Level {
    /// The side of a cell, in world units.
    pub cell_size: f32,
    /// The world position of the top left corner.
    pub origin: [f32; 2],
    /// What the symbols stand for.
    pub legend: Legend,
    /// The names in the level's file: plain ones, properties and tiles, of each the most used first.
    /// Rows in a scenario have none.
    pub names: Vec<Found>,
    /// Those of `[[links]]`, and then those that are drawn in its file.
    pub links: Vec<Link>,
    /// The names of their kinds.
    pub link_kinds: Names,
    /// Those of the scenario's profiles, by id.
    pub(super) locomotions: Vec<Locomotion>,
    drawing: Drawing,
    pieces: Vec<Piece>,
    /// The cells of every piece, one piece after another.
    footprints: Vec<Cell>,
    spawns: Vec<Cell>,
}

/// A structure as it is stored. A large map may have millions.
#[derive(Clone, Copy, Debug)]
struct Piece {
    start: u32,
    end: u32,
    health: f32,
    material: Material,
}

/// A structure or a core that stands at the start.
#[derive(Clone, Copy, Debug)]
pub struct Structure<'a> {
    /// Its symbol.
    pub kind: Kind,
    /// Its cells, in reading order. There is at least one.
    pub cells: &'a [Cell],
    /// Its health, material, doors and weapon. An editor's object may differ from its legend entry.
    pub build: Build,
}

impl Level {
    pub(super) fn new(
        drawing: Drawing,
        names: Vec<Found>,
        legend: Legend,
        cell_size: f32,
        origin: [f32; 2],
        materials: &mut Names,
    ) -> Result<Self> {
        let (links, locomotions, pieces, footprints, spawns) = Default::default();
        let link_kinds = Names::link_kinds();
        let mut level = Self {
            cell_size,
            origin,
            legend,
            names,
            links,
            link_kinds,
            locomotions,
            drawing,
            pieces,
            footprints,
            spawns,
        };
        level.spawns =
            level.cells().filter(|&(_, kind)| kind == Kind::SPAWN).map(|it| it.0).collect();
        level.gather(materials)?;
        Ok(level)
    }

    pub(super) fn take_ties(&mut self) -> Vec<Tie> {
        std::mem::take(&mut self.drawing.ties)
    }

    /// What was probably not read from its file as it was meant.
    pub(super) fn take_warnings(&mut self) -> impl Iterator<Item = String> {
        self.drawing.warnings.drain(..).map(|warning| format!("map.file: {warning}"))
    }

    /// Groups cells into structures, visiting each cell once.
    fn gather(&mut self, materials: &mut Names) -> Result<()> {
        let mut taken = vec![false; self.drawing.kinds().len()];
        for (index, cell) in self.bounds().cells().enumerate() {
            let kind = self.drawing.kinds()[index];
            let Some(build) = self.legend.build(kind).filter(|_| !taken[index]) else { continue };
            let start = self.footprints.len();
            self.footprints.push(cell);
            taken[index] = true;
            let object = self.drawing.object_at(cell);
            if build.joined || object.is_some_and(|object| self.drawing.object(object).whole) {
                self.flood(start, &mut taken);
            }
            let own = object.map(|object| self.drawing.object(object));
            let material =
                own.and_then(|own| own.material.as_deref()).filter(|_| kind != Kind::CORE);
            let material = material.map(|name| materials.intern_loosely(name)).transpose()?;
            self.pieces.push(Piece {
                start: start as u32,
                end: self.footprints.len() as u32,
                health: own.and_then(|own| own.health).unwrap_or(build.health),
                material: material.map_or(build.material, Material),
            });
        }
        Ok(())
    }

    /// Adds the rest of the patch whose first cell is `footprints[start]`.
    fn flood(&mut self, start: usize, taken: &mut [bool]) {
        let identity =
            |cell| (self.drawing.kind(cell), self.drawing.object_at(cell).unwrap_or(NOBODY));
        let first = identity(self.footprints[start]);
        let mut next = start;
        while let Some(&cell) = self.footprints.get(next) {
            next += 1;
            for near in [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy)) {
                let Some(index) = self.drawing.index(near) else { continue };
                if !taken[index] && identity(near) == first {
                    taken[index] = true;
                    self.footprints.push(near);
                }
            }
        }
        self.footprints[start..].sort_unstable_by_key(|cell| (cell.y, cell.x));
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.drawing.width()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.drawing.height()
    }

    /// The whole map.
    pub fn bounds(&self) -> Bounds {
        self.drawing.bounds()
    }

    /// The cell's symbol. Off the map it is rock.
    pub fn kind(&self, cell: Cell) -> Kind {
        self.drawing.kind(cell)
    }

    /// The meaning of the cell's symbol.
    pub fn entry(&self, cell: Cell) -> &Entry {
        &self.legend[self.kind(cell)]
    }

    /// Every cell with its symbol, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Kind)> {
        self.bounds().cells().zip(self.drawing.kinds().iter().copied())
    }

    /// The map as text, one string a row.
    pub fn rows(&self) -> Vec<String> {
        let rows = self.drawing.kinds().chunks(self.width() as usize);
        rows.map(|row| row.iter().map(|&kind| self.legend[kind].symbol).collect()).collect()
    }

    /// The `S` cells, in reading order.
    pub fn spawns(&self) -> &[Cell] {
        &self.spawns
    }

    /// The cells that stop bodies without the AI being told, in reading order.
    pub fn hidden(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&(_, kind)| self.legend[kind].role == Role::Hidden).map(|it| it.0)
    }

    /// The structures, cores aside, in the reading order of their first cells.
    pub fn structures(&self) -> impl Iterator<Item = Structure<'_>> {
        self.standing().filter(|structure| structure.kind != Kind::CORE)
    }

    /// The cores, in the reading order of their first cells. There is at least one.
    pub fn cores(&self) -> impl Iterator<Item = Structure<'_>> {
        self.standing().filter(|structure| structure.kind == Kind::CORE)
    }

    /// The structures and the cores together.
    pub fn standing(&self) -> impl Iterator<Item = Structure<'_>> {
        self.pieces.iter().filter_map(|&Piece { start, end, health, material }| {
            let cells = &self.footprints[start as usize..end as usize];
            let kind = self.kind(cells[0]);
            Some(Structure {
                kind,
                cells,
                build: Build { health, material, ..self.legend.build(kind)? },
            })
        })
    }

    /// The landscape: rock, ground and links, with no structure, core or hidden cell.
    pub fn grid(&self) -> Result<Grid> {
        let grid = Grid::new(self.width(), self.height())?;
        let mut grid = grid.with_origin(self.origin)?.with_cell_size(self.cell_size)?;
        for (cell, kind) in self.cells() {
            match self.legend[kind] {
                Entry { role: Role::Rock, .. } => grid.set_rock(cell, true)?,
                Entry { ground: Ground::FLOOR, terrain: 1.0, .. } => {}
                Entry { ground, terrain, .. } => grid.set_ground(cell, ground, terrain)?,
            }
        }
        self.locomotions.iter().try_for_each(|&it| grid.add_locomotion(it).map(drop))?;
        self.links.iter().try_for_each(|&it| grid.add_link(it).map(drop))?;
        Ok(grid)
    }

    /// The name of a link's kind. This is a user's text.
    pub fn kind_of(&self, link: &Link) -> &str {
        &self.link_kinds.as_slice()[link.kind.index()]
    }

    /// The cell, unless it is off the map.
    pub fn on_map(&self, cell: impl Into<Cell>) -> Result<Cell> {
        let (cell, last) = (cell.into(), self.bounds().max);
        if self.bounds().contains(cell) {
            return Ok(cell);
        }
        Err(Error::new(format!("{cell} is off the map"))
            .help(format!("a cell is [column, row], from [0, 0] to {last}")))
    }
}
