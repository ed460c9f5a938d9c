//! A scenario as a building site. Each layout is played as the very file that would be written.

use std::collections::BTreeSet;
use std::path::Path;

use breachwork_agents::{Bounds, Cell, Scratch};
use toml::{Table, Value};

use crate::defenders::{HoldOut, Idle, Limits, Match, Stoppable, usual_piece};
use crate::replace::way_between;
use crate::scenario::{Kind, Override, Role, Scenario};
use crate::siege::Stage;
use crate::{Error, Result, input};

/// The cells that have a piece.
pub type Layout = BTreeSet<Cell>;

/// A layout that has been played.
#[derive(Clone, Debug)]
pub struct Tried {
    /// Where its pieces stand.
    pub layout: Layout,
    /// How long it held.
    pub hold_out: HoldOut,
    /// The way that a unit of each wave plans through it.
    pub(super) way: Vec<Cell>,
}

/// Where pieces may go, and of what they are.
#[derive(Debug)]
pub struct Site {
    /// The scenario before anything is built.
    pub scenario: Scenario,
    /// The symbol of a piece.
    pub symbol: char,
    /// The waves that a layout is played against.
    pub waves: Stoppable,
    /// The cells that may be built on, sorted.
    pub(super) cells: Vec<Cell>,
    pub(super) pieces: usize,
    file: Table,
}

impl Site {
    /// A site for so many pieces of a symbol: by default, the level's usual wall.
    pub fn new(path: &Path, set: &[Override], pieces: usize, symbol: Option<&str>) -> Result<Self> {
        let text = input::read_text(path)?;
        let scenario = Scenario::from_text(&text, path, set)?;
        let level = &scenario.level;
        let kind = symbol.map_or(Ok(usual_piece(level)), |it| level.legend.structure_named(it));
        let kind = kind.map_err(|error| error.in_flag("--piece"))?;
        if level.legend.build(kind).is_none() {
            return Err(Error::new("the level has no wall").help("name a structure with --piece"));
        }
        let cells = free_cells(&scenario);
        if pieces > cells.len() {
            let cause = format!("the level has room for only {}", cells.len());
            return Err(Error::new(cause).in_flag(format!("--pieces {pieces}")));
        }
        let mut root = Value::Table(text.parse().map_err(Error::new)?);
        set.iter().try_for_each(|change| change.apply(&mut root))?;
        let mut file: Table = root.try_into().map_err(Error::new)?;
        // What was expected of the level does not hold once it is built on.
        file.remove("expect");
        let (symbol, waves) = (level.legend[kind].symbol, Stoppable::of(&scenario));
        Ok(Self { symbol, waves, scenario, cells, pieces, file })
    }

    /// Plays the waves against a layout, until an attacker reaches a core.
    pub fn play(&self, layout: Layout) -> Result<Tried> {
        let scenario = self.waves.only(&self.built(&layout)?);
        let limits = Limits::default();
        let hold_out =
            Match { work: u64::MAX, ..Match::new(&scenario, &limits) }.play(&mut Idle)?;
        let (stage, mut scratch) = (Stage::new(&scenario)?, Scratch::default());
        let plans = scenario.waves.iter().filter(|it| it.count > 0).filter_map(|wave| {
            let from = *wave.at.cells(&scenario.level).first()?;
            let question = stage.question(&scenario.profiles[wave.profile], from, wave.goal);
            stage.horde.planner().plan(stage.horde.grid(), &question, &mut scratch).ok()?
        });
        Ok(Tried { layout, hold_out, way: plans.flat_map(|plan| plan.cells).collect() })
    }

    /// The scenario with a layout built in it.
    fn built(&self, layout: &Layout) -> Result<Scenario> {
        Scenario::from_text(&self.text(layout, None)?, &self.scenario.path, &[])
    }

    /// Its text, for a file that lies at `destination` or else beside the original.
    pub fn text(&self, layout: &Layout, destination: Option<&Path>) -> Result<String> {
        let mut file = self.file.clone();
        if let Some(map) = file.get_mut("map").and_then(Value::as_table_mut) {
            if let Some((Value::String(level), destination)) = map.get_mut("file").zip(destination)
            {
                *level = self.level_file_from(destination, level)?;
            }
            let overlays = map.entry("overlays").or_insert(Value::Array(Vec::new()));
            overlays.as_array_mut().into_iter().for_each(|list| list.extend(self.overlay(layout)));
        }
        toml::to_string(&file).map_err(Error::new)
    }

    fn overlay(&self, layout: &Layout) -> Option<Value> {
        let Bounds { min, max, .. } = Bounds::around(layout.iter().copied())?;
        let symbol = |x, y| if layout.contains(&Cell::new(x, y)) { self.symbol } else { '.' };
        let row = |y| (min.x..=max.x).map(move |x| symbol(x, y)).chain(['\n']);
        let rows: String = (min.y..=max.y).flat_map(row).collect();
        let keys = [("at", Value::from(vec![min.x, min.y])), ("rows", rows.into())];
        Some(Value::Table(keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()))
    }

    /// The path of the level's file as seen from another scenario's folder.
    fn level_file_from(&self, destination: &Path, level: &str) -> Result<String> {
        let way = way_between(destination, &self.scenario.path)?;
        Ok(way.join(level).to_string_lossy().replace('\\', "/"))
    }
}

/// The floor, but for the cells where units appear or patrol.
fn free_cells(scenario: &Scenario) -> Vec<Cell> {
    let level = &scenario.level;
    let spawns =
        scenario.waves.iter().map(|it| &it.at).chain(scenario.guards.iter().map(|it| &it.at));
    let patrols = scenario.guards.iter().flat_map(|guard| &guard.patrol);
    let taken: Layout = spawns.flat_map(|at| at.cells(level)).chain(patrols).copied().collect();
    let is_floor = |kind| kind != Kind::SPAWN && level.legend[kind].role == Role::Floor;
    let floor = level.cells().filter(|&(cell, kind)| is_floor(kind) && !taken.contains(&cell));
    let mut cells: Vec<Cell> = floor.map(|(cell, _)| cell).collect();
    cells.sort_unstable();
    cells
}
