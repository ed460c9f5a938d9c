//! The map: making it, editing it and reading it.

use breachwork_agents::{Cell, Config, Ground, Link, LinkKind, NavError};
use breachwork_nav::Occupant;
use godot::prelude::*;

use super::Horde2D;
use crate::game::Game;
use crate::refusal::{Refusal, Result};
use crate::tiles::Level;
use crate::words::arguments::{Numbered, count, id};
use crate::words::{Records, number, record, records, things, vector};

#[godot_api(secondary)]
impl Horde2D {
    /// Starts afresh on an open map of these cells, each `cell_size` pixels a side.
    #[func]
    fn create_map(&mut self, region: Rect2i, cell_size: f32) -> Result {
        self.game = Some(Game::new(region, Vector2::ZERO, cell_size, self.config()?)?);
        Ok(())
    }

    /// Starts afresh on the tiles of `tile_map`. The map is the smallest rectangle round them.
    #[func]
    pub(super) fn read_tile_map(&mut self) -> Result {
        let node = self.base().clone();
        self.game = Some(self.level()?.read(&node, self.empty_is_rock, self.config()?)?);
        Ok(())
    }

    /// Reads one cell of `tile_map` again, after `set_cell` or `erase_cell`. A structure that stands there
    /// stays as it is if the tile is one too.
    #[func]
    fn read_cell(&mut self, cell: Vector2i) -> Result {
        let (mut level, empty_is_rock) = (self.level()?, self.empty_is_rock);
        level.read_cell(self.game_mut()?, cell, empty_is_rock)
    }

    /// Turns cells to rock, or back to open ground.
    #[func]
    fn set_rock(&mut self, cells: Variant, #[opt(default = true)] rock: bool) -> Result {
        let game = self.game_mut()?;
        let (cells, grid) = (game.cells(&cells)?, game.horde.grid());
        if let Some(&built) =
            cells.iter().find(|&&it| matches!(grid.occupant(it), Occupant::Obstacle(_)))
        {
            return Err(game.corner.blame(NavError::Occupied(built)));
        }
        game.edit(|horde| cells.into_iter().try_for_each(|cell| horde.set_rock(cell, rock)))
    }

    /// Makes cells take `terrain` times as long to cross as plain floor.
    #[func]
    fn set_terrain(&mut self, cells: Variant, terrain: f32) -> Result {
        let game = self.game_mut()?;
        let cells = game.cells(&cells)?;
        game.edit(|horde| cells.into_iter().try_for_each(|cell| horde.set_terrain(cell, terrain)))
    }

    /// Says what cells are made of, from 0 to 15, and their terrain for the profiles that have none of
    /// their own for that ground. INF keeps those off.
    #[func]
    fn set_ground(&mut self, cells: Variant, ground: i64, terrain: f32) -> Result {
        let (game, ground) = (self.game_mut()?, Ground::numbered(ground)?);
        let cells = game.cells(&cells)?;
        game.edit(|horde| {
            cells.into_iter().try_for_each(|it| horde.set_ground(it, ground, terrain))
        })
    }

    /// Adds a ladder, stair, jump, tunnel or portal that takes `seconds`, and returns its id. `interval` is
    /// the least time between two units entering it, and `width` the widest unit that fits, in cells.
    #[func]
    #[allow(clippy::too_many_arguments, reason = "GDScript has default arguments, and no builders")]
    fn add_link(
        &mut self,
        from: Vector2i,
        to: Vector2i,
        seconds: f32,
        #[opt(default = 0.0)] interval: f32,
        #[opt(default = false)] one_way: bool,
        #[opt(default = 0)] kind: i64,
        #[opt(default = 1)] width: i64,
    ) -> Result<i64> {
        let game = self.game_mut()?;
        let link = Link::new(game.corner.cell(from), game.corner.cell(to), seconds)
            .with_interval(interval)
            .with_one_way(one_way)
            .with_kind(LinkKind::numbered(kind)?)
            .with_width(count(width, "width")?);
        game.edit(|horde| horde.add_link(link)).map(number)
    }

    /// Takes a link away. Those who are on it go on to its far end.
    #[func]
    fn remove_link(&mut self, link: i64) -> Result {
        Ok(self.horde()?.remove_link(id(link)?).map(drop)?)
    }

    /// Each link's `id`, and what `add_link` was given.
    #[func]
    fn get_links(&self) -> Result<Records> {
        let game = self.game()?;
        Ok(records(game.horde.grid().links().map(|(id, it)| things::link(id, it, game.corner))))
    }

    /// The cells of the map.
    #[func]
    fn get_region(&self) -> Result<Rect2i> {
        self.game().map(|game| game.corner.rect(game.horde.grid().bounds()))
    }

    /// The side of a cell, in pixels.
    #[func]
    fn get_cell_size(&self) -> Result<f32> {
        Ok(self.game()?.horde.grid().cell_size())
    }

    /// The cell that holds a position, on the map or off it.
    #[func]
    fn local_to_map(&self, position: Vector2) -> Result<Vector2i> {
        let game = self.game()?;
        Ok(game.corner.tile(Cell::containing(game.horde.grid().to_cells(position.to_array()))))
    }

    /// The middle of a cell.
    #[func]
    fn map_to_local(&self, cell: Vector2i) -> Result<Vector2> {
        let game = self.game()?;
        Ok(vector(game.horde.grid().to_world(game.corner.cell(cell).centre())))
    }

    /// A cell's `is_rock`, `ground` and `terrain`.
    #[func]
    fn get_cell(&self, cell: Vector2i) -> Result<VarDictionary> {
        let Game { horde, corner, .. } = self.game()?;
        let (cell, grid) = (corner.on_map(corner.cell(cell), horde.grid())?, horde.grid());
        Ok(record! {
            is_rock: grid.occupant(cell) == Occupant::Rock,
            ground: grid.ground(cell).index() as i64,
            terrain: grid.terrain(cell),
        })
    }

    /// The cells of the map in an area that are rock.
    #[func]
    fn get_rock(&self, area: Rect2i) -> Result<Array<Vector2i>> {
        let Game { horde, corner, .. } = self.game()?;
        let cells = corner.bounds(area).intersection(horde.grid().bounds()).cells();
        let rock = cells.filter(|&it| horde.grid().occupant(it) == Occupant::Rock);
        Ok(rock.map(|it| corner.tile(it)).collect())
    }
}

impl Horde2D {
    fn config(&self) -> Result<Config> {
        self.settings.as_ref().map_or(Ok(Config::default()), |it| it.bind().config())
    }

    pub(super) fn level(&self) -> Result<Level> {
        let top = self.tile_map.clone().filter(Gd::is_instance_valid);
        Level::under(top.ok_or(Refusal::new("tile_map is not set"))?, self.collision_is_rock)
    }
}
