//! The node. Its methods are in the files beside this one, by subject.

mod building;
mod commands;
mod finding;
mod frame;
mod map;
mod orders;
mod questions;
mod saves;
mod step;
mod units;

use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;

use crate::game::Game;
use crate::game::mesh::Easel;
use crate::refusal::{Refusal, Result};
use crate::resources::settings::HordeSettings;

/// A map, what is built on it, and the units that march, break and fight across it.
///
/// Give it a `tile_map`, or call `create_map`. Then `spawn` units, and draw them with `fill_multimesh`.
///
/// Cells are in the tile map's coordinates, and positions in this node's local space. An argument named
/// `cells` is a Vector2i, a Rect2i or an array of those, and one named `units` or `targets` is an id or an
/// array of ids. Ids are never 0. A refused call prints an error and changes nothing; it returns FAILED, or
/// else 0 or something empty. Call it from the main thread only.
#[derive(GodotClass)]
#[class(init, base = Node2D)]
pub(crate) struct Horde2D {
    /// A TileMapLayer, or a node with several beneath it. It is read when this node is ready.
    #[export]
    tile_map: Option<Gd<Node>>,
    /// Without any, the defaults hold.
    #[export]
    settings: Option<Gd<HordeSettings>>,
    /// Whether it takes a step in each physics frame. Otherwise call `step`.
    #[export]
    #[init(val = true)]
    auto_step: bool,
    /// Whether each strike's damage comes off its target's health at once, and each aid goes on, up to
    /// the profile's health. Otherwise the game applies its own rules to `get_strikes` and `get_aids`.
    #[export]
    auto_damage: bool,
    /// How many threads a step may use. It never changes a result.
    #[export(range = (1.0, 64.0))]
    #[init(val = 1)]
    threads: u32,
    /// Whether a tile that has a collision polygon, and says nothing else, is rock.
    #[export_group(name = "Tiles")]
    #[export]
    #[init(val = true)]
    collision_is_rock: bool,
    /// Whether a cell with no tile on any layer is rock.
    #[export]
    empty_is_rock: bool,
    /// Whether the tile of a structure is erased when that falls.
    #[export]
    #[init(val = true)]
    erase_fallen_tiles: bool,

    game: Option<Game>,
    easel: Easel,
    /// The physics frame in which the last step was taken, if it was, and its seconds.
    last_step: Option<(u64, f32)>,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for Horde2D {
    // A script's own `_ready` or `_physics_process` would take the place of ours, but not of this.
    fn on_notification(&mut self, what: CanvasItemNotification) {
        let outcome = match what {
            CanvasItemNotification::READY => {
                self.base_mut().set_physics_process_internal(true);
                let is_unread = self.tile_map.is_some() && self.game.is_none();
                if is_unread { self.read_tile_map() } else { Ok(()) }
            }
            CanvasItemNotification::INTERNAL_PHYSICS_PROCESS
                if self.auto_step && self.has_map() =>
            {
                self.step(self.base().get_physics_process_delta_time() as f32)
            }
            _ => Ok(()),
        };
        outcome.unwrap_or_else(Refusal::report);
    }
}

#[godot_api]
impl Horde2D {
    /// The faction that profiles have at first.
    #[constant]
    const ATTACKERS: i64 = 0;

    /// The faction that cores and quarries have unless another is given.
    #[constant]
    const DEFENDERS: i64 = 1;

    /// Each unit goes at its own speed.
    #[constant]
    const FORMATION_NONE: i64 = 0;

    /// Abreast.
    #[constant]
    const FORMATION_LINE: i64 = 1;

    /// About four times as deep as it is wide.
    #[constant]
    const FORMATION_COLUMN: i64 = 2;

    /// One in front, and one more in each rank.
    #[constant]
    const FORMATION_WEDGE: i64 = 3;

    /// As wide as it is deep.
    #[constant]
    const FORMATION_BOX: i64 = 4;

    /// It attacks the enemies that it sees, and chases them as far as its leash.
    #[constant]
    const STANCE_AGGRESSIVE: i64 = 0;

    /// It strikes those in reach, and takes no step for one.
    #[constant]
    const STANCE_HOLD_GROUND: i64 = 1;

    /// It picks no fight.
    #[constant]
    const STANCE_HOLD_FIRE: i64 = 2;

    /// All units.
    #[constant]
    const LAYERS_BOTH: i64 = 0;

    /// Units that do not fly.
    #[constant]
    const LAYERS_GROUND: i64 = 1;

    /// Units that fly.
    #[constant]
    const LAYERS_AIR: i64 = 2;

    /// No units.
    #[constant]
    const LAYERS_NEITHER: i64 = 3;

    /// A step is over, and all its other signals have been emitted.
    #[signal]
    fn stepped(seconds: f32);

    /// A blow has landed. A crowd lands hundreds in a step, and `get_strikes` gives them all at once.
    #[signal]
    fn struck(unit: i64, target: i64, damage: f32, cell: Vector2i);

    /// A unit has offered a friend health, which may be more than that lacks.
    #[signal]
    fn aided(unit: i64, target: i64, health: f32);

    /// One of a unit's tasks has ended: "done", "target_gone", "no_way", "replaced" or "died". `order` is what
    /// the `order_` call returned.
    #[signal]
    fn task_ended(unit: i64, order: i64, task: VarDictionary, ending: StringName);

    /// A unit that saw no enemy sees one. It needs `combat_events` in the settings.
    #[signal]
    fn enemy_sighted(unit: i64, enemy: i64);

    /// A unit that saw enemies sees none. It needs `combat_events` in the settings.
    #[signal]
    fn enemy_lost(unit: i64, enemy: i64);

    /// A unit has begun a blow, which lands in `seconds`. It needs `combat_events` in the settings.
    #[signal]
    fn blow_begun(unit: i64, target: i64, seconds: f32);

    /// A unit's health ran out, and it is gone.
    #[signal]
    fn unit_died(unit: i64, position: Vector2);

    /// The health of a structure or a core ran out, and it is gone.
    #[signal]
    fn structure_fell(structure: i64, cells: Array<Vector2i>);

    /// A unit has a new order, in the form that `get_unit` gives.
    #[signal]
    fn order_changed(unit: i64, order: VarDictionary);

    /// A structure other than a core has been set upon for the first time.
    #[signal]
    fn breach_begun(unit: i64, structure: i64);

    /// A unit has set upon its goal or, with a target of 0, has come to the end of a move.
    #[signal]
    fn arrived(unit: i64, target: i64);

    /// A unit is stuck, and is trying something about it. At "give_up" the game may want to move it.
    #[signal]
    fn stuck(unit: i64, position: Vector2, recovery: StringName);

    /// A unit has not got by another for three seconds.
    #[signal]
    fn blocked(unit: i64, by: i64);

    /// A unit has gone onto a link.
    #[signal]
    fn link_entered(unit: i64, link: i64);

    /// A unit has come off a link.
    #[signal]
    fn link_left(unit: i64, link: i64);

    /// A unit has found no way to its target or, with a target of 0, to its goal or destination.
    #[signal]
    fn unreachable(unit: i64, target: i64);

    /// Whether a map has been read, created or loaded. Nearly every other call needs one.
    #[func]
    fn has_map(&self) -> bool {
        self.game.is_some()
    }

    /// Why the last refused call was refused.
    #[func]
    fn get_last_error() -> GString {
        Refusal::last()
    }
}

impl Horde2D {
    fn game(&self) -> Result<&Game> {
        self.game.as_ref().ok_or_else(no_map)
    }

    fn game_mut(&mut self) -> Result<&mut Game> {
        self.game.as_mut().ok_or_else(no_map)
    }

    fn horde(&mut self) -> Result<&mut breachwork_agents::Horde> {
        Ok(&mut self.game_mut()?.horde)
    }
}

fn no_map() -> Refusal {
    Refusal::new("there is no map yet: set tile_map before the node is ready, or call create_map")
}
