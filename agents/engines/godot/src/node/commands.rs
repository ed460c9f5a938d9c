//! Taking units over, for a game that does their thinking itself, and handing them back.

use breachwork_agents::{HoldReason, HordeError, Order, Target};
use godot::prelude::*;

use super::Horde2D;
use crate::refusal::Result;
use crate::words::arguments::id;

#[godot_api(secondary)]
impl Horde2D {
    /// Sends units to one place, breaking nothing. After any `command_` call they do only as they are told;
    /// for a player's orders, use the `order_` calls.
    #[func]
    fn command_move(&mut self, units: Variant, position: Vector2) -> Result {
        let game = self.game_mut()?;
        Ok(game.horde.command_group(&game.units(&units)?, position.to_array())?)
    }

    /// Has units get in reach of a target, and strike it.
    #[func]
    fn command_attack(&mut self, units: Variant, target: i64) -> Result {
        self.command(&units, Order::Attack(id(target)?))
    }

    /// Has units stand.
    #[func]
    fn command_hold(&mut self, units: Variant) -> Result {
        self.command(&units, Order::Hold(HoldReason::Commanded))
    }

    /// Hands units back to their own minds, to march on a core, a quarry, or with 0 on any core.
    #[func]
    fn command_march(&mut self, units: Variant, #[opt(default = 0)] goal: i64) -> Result {
        self.command(&units, Order::AttackMove(id(goal)?))
    }
}

impl Horde2D {
    fn command(&mut self, units: &Variant, order: Order) -> Result {
        let game = self.game_mut()?;
        let units = game.units(units)?;
        if units.iter().any(|&it| order.target() == Some(Target::Unit(it))) {
            return Err(HordeError::OwnTarget.into());
        }
        Ok(units.into_iter().try_for_each(|unit| game.horde.command(unit, order))?)
    }
}
