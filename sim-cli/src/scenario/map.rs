//! The `[map]` table: where the cells come from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use breachwork_nav::Cell;
use schemars::JsonSchema;
use serde::Deserialize;

use super::link::DrawnLinkTable;
use super::profile::{MAX_REACH_CELLS, check_length};
use super::{Kind, Legend, Level, Names};
use crate::error::Under;
use crate::levels::{self, Drawing, Found, Request};
use crate::{Error, Result, suggest};

/// The level: rows drawn here, or a file.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct MapTable {
    /// The map, one line a row and one symbol a cell.
    rows: Option<String>,
    /// A level file, relative to the scenario: .map, .tmx, .tmj, .json, .ldtk, .csv, .tsv, .png or .txt.
    file: Option<String>,
    /// Which level of an LDtk project, if it has several.
    level: Option<String>,
    /// A Tiled project file, relative to the scenario, for the defaults of its custom classes.
    project: Option<String>,
    /// The side of a cell, in world units.
    #[schemars(range(min = 1e-3, max = 1e6))]
    cell_size: f32,
    /// The world position of the top left corner.
    #[schemars(inner(range(min = -1e9, max = 1e9)))]
    origin: [f32; 2],
    /// The symbol for each name in the file, such as "Walls", "collides=true" or "dungeon:12-15".
    /// What is not named is floor.
    symbols: BTreeMap<String, String>,
    /// The names in a Tiled or LDtk file that stand for links, and what those are like.
    links: BTreeMap<String, DrawnLinkTable>,
    /// Drawn over the map, in order.
    overlays: Vec<OverlayTable>,
}

impl Default for MapTable {
    fn default() -> Self {
        let (rows, file, level, project, symbols, links, overlays) = Default::default();
        let (cell_size, origin) = (1.0, [0.0; 2]);
        Self { rows, file, level, project, cell_size, origin, symbols, links, overlays }
    }
}

/// Rows drawn over the map.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OverlayTable {
    /// The cell of its top left corner.
    at: [i32; 2],
    /// One line a row; "." keeps what is beneath.
    rows: String,
}

impl MapTable {
    pub(super) fn resolve(
        &self,
        folder: &Path,
        legend: Legend,
        materials: &mut Names,
    ) -> Result<Level> {
        let (mut drawing, names) = self.draw(folder, &legend)?;
        super::each(&self.overlays, |it| it.draw(&mut drawing, &legend)).under("overlays")?;
        if !drawing.kinds().contains(&Kind::CORE) {
            let listed = suggest::list(names.iter().map(|found| found.name.as_str()));
            return Err(Error::new("the map has no core").help(match self.file {
                None => "draw a `C` where the attackers should go".to_owned(),
                Some(_) => format!("draw a `C` in an overlay, or give it to a name under [map.symbols]; the file has: {listed}"),
            }));
        }
        Level::new(drawing, names, legend, self.cell_size, self.origin, materials).under("file")
    }

    /// Adds the links that are drawn in the level's file.
    pub(super) fn lay_links(&self, level: &mut Level) -> Result<()> {
        let ties = level.take_ties();
        for tie in &ties {
            self.links[&tie.name].lay(tie, level).under(&tie.name).under("links")?;
        }
        let Some(name) = self.links.keys().find(|&name| ties.iter().all(|it| it.name != *name))
        else {
            return Ok(());
        };
        let names = suggest::list(level.names.iter().map(|found| found.name.as_str()));
        let cause =
            format!("nothing called `{name}` in the file is a line, or refers to another thing");
        Err(Error::new(cause).help(format!("the file has: {names}")).under(name).under("links"))
    }

    /// The level's file.
    pub(super) fn path(&self, folder: &Path) -> Option<PathBuf> {
        Some(within(folder, self.file.as_ref()?))
    }

    /// A tower's range is in world units, so it can be judged only beside the size of a cell.
    pub(super) fn check_towers(&self, legend: &Legend) -> Result<()> {
        legend.entries().try_for_each(|(kind, entry)| {
            let range = legend.build(kind).and_then(|it| it.tower).map_or(0.0, |it| it.range);
            check_length(range, self.cell_size, 0.0..=MAX_REACH_CELLS)
                .under("range")
                .under(entry.symbol)
        })
    }

    fn draw(&self, folder: &Path, legend: &Legend) -> Result<(Drawing, Vec<Found>)> {
        match (&self.rows, self.path(folder)) {
            (Some(_), Some(_)) => Err(Error::new("give `rows` or `file`, not both").under("file")),
            (None, None) => Err(Error::new("the map needs `rows` or `file`")),
            (Some(rows), None) => {
                let given = [
                    ("level", self.level.is_some()),
                    ("project", self.project.is_some()),
                    ("symbols", !self.symbols.is_empty()),
                    ("links", !self.links.is_empty()),
                ];
                if let Some((key, _)) = given.into_iter().find(|&(_, is_given)| is_given) {
                    let cause = "this applies only to a map that is read from a `file`";
                    return Err(Error::new(cause).under(key));
                }
                Ok((levels::read_rows(rows, legend).under("rows")?, Vec::new()))
            }
            (None, Some(file)) => {
                let links: Vec<&str> = self.links.keys().map(String::as_str).collect();
                let project = self.project.as_ref().map(|project| within(folder, project));
                let request = Request {
                    file: &file,
                    level: self.level.as_deref(),
                    project: project.as_deref(),
                    symbols: Some(&self.symbols),
                    links: &links,
                };
                levels::read(request, legend).map(|(drawing, survey)| (drawing, survey.names))
            }
        }
    }
}

/// A scenario that was written on Windows should load everywhere.
fn within(folder: &Path, file: &str) -> PathBuf {
    folder.join(file.replace('\\', "/"))
}

impl OverlayTable {
    fn draw(&self, map: &mut Drawing, legend: &Legend) -> Result<()> {
        let overlay = levels::read_rows(&self.rows, legend).under("rows")?;
        let at = Cell::from(self.at);
        let far = overlay.bounds().max;
        if !map.bounds().contains(at) || !map.bounds().contains(at.offset(far.x, far.y)) {
            let size = |it: &Drawing| format!("{} × {}", it.width(), it.height());
            let cause = format!(
                "an overlay of {} at {at} runs off the map of {}",
                size(&overlay),
                size(map)
            );
            return Err(Error::new(cause).under("at"));
        }
        for cell in overlay.bounds().cells().filter(|&cell| overlay.kind(cell) != Kind::FLOOR) {
            map.set(at.offset(cell.x, cell.y), overlay.kind(cell));
        }
        Ok(())
    }
}
