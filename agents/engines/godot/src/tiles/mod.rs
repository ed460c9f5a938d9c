//! From a scene's `TileMapLayer`s to a map.

mod layer;
mod meaning;

use std::collections::BTreeMap;

use breachwork_agents::{Cell, Config, Faction, Ground, Horde};
use godot::prelude::*;

use self::layer::Layer;
use self::meaning::{Building, Meaning};
use crate::game::{Game, rehearsal};
use crate::refusal::{Refusal, Result};

/// The layers of a level, from the bottom up.
pub(crate) struct Level {
    layers: Vec<Layer>,
}

impl Level {
    /// Every layer that is switched on, in and beneath `top`.
    pub(crate) fn under(top: Gd<Node>, collision_is_rock: bool) -> Result<Self> {
        let (mut layers, mut unseen) = (Vec::new(), vec![top.clone()]);
        while let Some(node) = unseen.pop() {
            unseen.extend(Vec::from_iter(node.get_children().iter_shared()).into_iter().rev());
            layers.extend(Layer::of(node, collision_is_rock));
        }
        if layers.is_empty() {
            let name = top.get_name();
            return Err(Refusal::new(format!(
                "{name} is no TileMapLayer with a TileSet, and has none"
            )));
        }
        Ok(Self { layers })
    }

    /// A new game on these tiles, in the local space of `node`.
    pub(crate) fn read(
        &mut self,
        node: &Gd<Node2D>,
        empty_is_rock: bool,
        config: Config,
    ) -> Result<Game> {
        let (origin, side) = self.layers[0].lattice(node)?;
        for layer in &self.layers[1..] {
            if layer.lattice(node)? != (origin, side) {
                let [one, other] = [&self.layers[0], layer].map(Layer::name);
                return Err(Refusal::new(format!("the tiles of {one} and {other} do not line up")));
            }
        }
        let used = self.layers.iter_mut().map(Layer::used_rect).filter(|it| it.has_area());
        let region = used.reduce(Rect2i::merge).ok_or(Refusal::new("no tile has been painted"))?;
        let mut game = Game::new(region, origin, side, config)?;

        let mut cores = BTreeMap::new();
        for cell in game.horde.grid().bounds().cells() {
            let tile = game.corner.tile(cell);
            let mut meaning = self.meaning(tile, empty_is_rock)?;
            if let Some(Building::Core { faction, health }) = meaning.building {
                cores.insert([cell.y, cell.x], (faction, health));
                meaning.building = None;
            }
            lay(&mut game.horde, cell, &meaning).map_err(|it| it.at(format!("tile {tile}")))?;
        }
        while let Some(([y, x], core)) = cores.pop_first() {
            let (cells, tile) =
                (join(Cell::new(x, y), core, &mut cores), game.corner.tile([x, y].into()));
            game.add_core(cells, core.0, core.1).map_err(|it| it.at(format!("tile {tile}")))?;
        }
        Ok(game)
    }

    /// Makes one cell what its tiles now say. A structure there stays as it is if they have one too.
    pub(crate) fn read_cell(
        &mut self,
        game: &mut Game,
        tile: Vector2i,
        empty_is_rock: bool,
    ) -> Result {
        let cell = game.corner.on_map(game.corner.cell(tile), game.horde.grid())?;
        let (mut meaning, horde) = (self.meaning(tile, empty_is_rock)?, &mut game.horde);
        let tried = lay(&mut rehearsal(horde)?, Cell::new(0, 0), &meaning);
        tried.map_err(|it| it.at(format!("tile {tile}")))?;
        match horde.planner().structure_at(horde.grid(), cell).map(|it| it.id) {
            Some(_) if meaning.building.is_some() => meaning.building = None,
            Some(id) => drop(horde.remove_structure(id)?),
            None if !meaning.is_rock => horde.set_rock(cell, false)?,
            None => {}
        }
        lay(horde, cell, &meaning)
    }

    /// Erases whichever tile there says that something is built.
    pub(crate) fn erase_building(&mut self, tile: Vector2i) -> Result {
        for layer in &mut self.layers {
            if layer.meaning(tile)?.is_some_and(|it| it.building.is_some()) {
                layer.erase(tile);
            }
        }
        Ok(())
    }

    fn meaning(&mut self, tile: Vector2i, empty_is_rock: bool) -> Result<Meaning> {
        let mut sum: Option<Meaning> = None;
        for layer in &mut self.layers {
            if let Some(upper) = layer.meaning(tile)? {
                let both = sum.unwrap_or_default().under(upper);
                sum = Some(both.map_err(|it| it.at(format!("tile {tile} of {}", layer.name())))?);
            }
        }
        Ok(sum.unwrap_or(Meaning { is_rock: empty_is_rock, ..Meaning::default() }))
    }
}

fn lay(horde: &mut Horde, cell: Cell, meaning: &Meaning) -> Result {
    let (ground, terrain) = meaning.surface.unwrap_or((Ground::FLOOR, 1.0));
    if (horde.grid().ground(cell), horde.grid().terrain(cell)) != (ground, terrain) {
        horde.set_ground(cell, ground, terrain)?;
    }
    match &meaning.building {
        Some(Building::Structure(kind)) => drop(horde.add_structure(kind.on(vec![cell])?)?),
        Some(Building::Core { faction, health }) => {
            let core = horde.add_core([cell], *faction)?;
            horde.set_health(core, *health)?;
        }
        None if meaning.is_rock => horde.set_rock(cell, true)?,
        None => {}
    }
    Ok(())
}

/// The cells of one core: this one, and those of the same faction that it touches side by side.
fn join(
    first: Cell,
    core: (Faction, f32),
    rest: &mut BTreeMap<[i32; 2], (Faction, f32)>,
) -> Vec<Cell> {
    let (mut cells, mut next) = (vec![first], 0);
    while let Some(&cell) = cells.get(next) {
        for [dx, dy] in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
            let key = [cell.y + dy, cell.x + dx];
            if rest.get(&key).is_some_and(|it| it.0 == core.0) {
                rest.remove(&key);
                cells.push(cell.offset(dx, dy));
            }
        }
        next += 1;
    }
    cells
}
