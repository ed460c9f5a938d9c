//! The maps that the groups run on: Moving AI files from a folder, or else generated ones.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use breachwork_fields::{CostField, Walking};
use breachwork_nav::{Cell, Grid, Mover, StepMap};
use fastrand::Rng;

/// For a map that comes with none.
const QUERIES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// From a game or a city: open areas and large obstacles.
    Game,
    /// Single blocked cells at random.
    Noise,
    /// Rooms or corridors on a lattice.
    Maze,
}

#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub start: Cell,
    pub goal: Cell,
    /// The published length in cells. Generated queries have none.
    pub length: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Map {
    pub name: String,
    pub kind: Kind,
    pub grid: Grid,
    /// At least one, and each has a route.
    pub queries: Vec<Query>,
}

impl Map {
    /// Up to `count` queries, spread evenly over the list, and so over its lengths.
    pub fn sample(&self, count: usize) -> Vec<Query> {
        let (all, count) = (self.queries.len(), count.min(self.queries.len()));
        (0..count).map(|i| self.queries[(2 * i + 1) * all / (2 * count)]).collect()
    }
}

#[derive(Debug)]
pub struct Maps {
    /// Where they came from, for the report.
    pub source: &'static str,
    pub all: Vec<Map>,
}

impl Maps {
    /// Each `NAME.map` of the folder, with the queries of `NAME.map.scen` or else random ones.
    pub fn load(folder: &Path) -> Result<Self> {
        let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
        let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
        paths.sort();
        ensure!(!paths.is_empty(), "{} holds no .map file", folder.display());
        let all = paths.iter().map(|path| load(path).with_context(|| path.display().to_string()));
        Ok(Self { source: "Moving AI maps", all: all.collect::<Result<_>>()? })
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Map> {
        self.all.iter().filter(move |map| map.kind == kind)
    }
}

fn load(path: &Path) -> Result<Map> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let grid = parse_grid(&fs::read_to_string(path)?)?;
    let scenario = path.with_extension("map.scen");
    let queries = if scenario.exists() {
        parse_queries(&fs::read_to_string(&scenario)?, &grid).context("its .scen file")?
    } else {
        random_queries(&grid)
    };
    ensure!(!queries.is_empty(), "no query has a route");
    // The Moving AI sets are told apart only by name.
    let kind = match &name {
        name if name.starts_with("random") => Kind::Noise,
        name if name.starts_with("maze") || name.contains("room_") => Kind::Maze,
        _ => Kind::Game,
    };
    Ok(Map { name, kind, grid, queries })
}

/// Random pairs of cells, from the largest of a few connected areas.
pub fn random_queries(grid: &Grid) -> Vec<Query> {
    let mut rng = Rng::with_seed(1);
    let steps = StepMap::new(grid, Mover::default());
    let open: Vec<Cell> = grid.bounds().cells().filter(|&cell| steps.steps(cell) != 0).collect();
    let mut field = CostField::new(grid);
    let area = |_| {
        field.rebuild(&Walking::new(grid, &steps), rng.choice(&open).copied());
        open.iter().copied().filter(|&cell| field.cost(cell).is_some()).collect::<Vec<_>>()
    };
    let largest = (0..3).map(area).max_by_key(Vec::len).unwrap_or_default();
    let mut pick = || rng.choice(&largest).copied();
    let query = |_| Some(Query { start: pick()?, goal: pick()?, length: None });
    (0..QUERIES).filter_map(query).filter(|query| query.start != query.goal).collect()
}

fn parse_grid(text: &str) -> Result<Grid> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    ensure!(lines.any(|line| line == "map"), "no `map` line before the rows");
    let symbol = |symbol| if ".GS".contains(symbol) { '.' } else { '#' };
    let rows: Vec<String> = lines.map(|row| row.chars().map(symbol).collect()).collect();
    Ok(Grid::from_rows(&rows)?)
}

/// A length of 0 marks a query with no route, or with nowhere to go.
fn parse_queries(text: &str, grid: &Grid) -> Result<Vec<Query>> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).skip(1);
    let parsed = lines.map(|(n, line)| parse_query(line, grid).context(format!("line {n}")));
    let mut queries = parsed.collect::<Result<Vec<_>>>()?;
    queries.retain(|query| query.length != Some(0.0));
    Ok(queries)
}

fn parse_query(line: &str, grid: &Grid) -> Result<Query> {
    let words: Vec<_> = line.split_whitespace().collect();
    let [_, _, _, _, .., start_x, start_y, goal_x, goal_y, length] = words[..] else {
        bail!("a query has nine columns");
    };
    let start = Cell::new(start_x.parse()?, start_y.parse()?);
    let goal = Cell::new(goal_x.parse()?, goal_y.parse()?);
    ensure!(grid.bounds().contains(start) && grid.bounds().contains(goal), "off the map");
    Ok(Query { start, goal, length: Some(length.parse()?) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_read_as_they_are_published() {
        let grid = parse_grid("type octile\r\nheight 1\r\nwidth 4\r\nmap\r\n.GT.\r\n\r\n").unwrap();
        let open = grid.bounds().cells().map(|cell| grid.fits(Mover::default(), cell));
        assert!(open.eq([true, true, false, true]));
        let text = "version 1.0\r\n0\ta.map\t4\t1\t0\t0\t1\t0\t1.0\r\n\r\n0 a.map 4 1 0 0 3 0 0";
        let queries = parse_queries(text, &grid).unwrap();
        assert_eq!((queries.len(), queries[0].goal), (1, Cell::new(1, 0)));
        let error = parse_queries("version 1\n0 a.map 4 1 0 0 9 0 9", &grid).unwrap_err();
        assert_eq!(format!("{error:#}"), "line 2: off the map");
    }
}
