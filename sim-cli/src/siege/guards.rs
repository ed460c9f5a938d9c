//! The guards' orders.

use breachwork_agents::{Order, UnitId};

use super::{Siege, is_guard};
use crate::Result;

impl Siege<'_> {
    pub(super) fn post_guard(&mut self, unit: UnitId, _post: usize) -> Result<()> {
        Ok(self.stage.horde.command(unit, Order::Idle)?)
    }

    pub(super) fn order_guards(&mut self) -> Result<()> {
        if self.progress.guards == 0 {
            return Ok(());
        }
        let horde = &mut self.stage.horde;
        let guards = horde.units().filter(|&unit| is_guard(unit));
        let sighted = guards.filter_map(|unit| Some((unit.id(), unit.sighted()?)));
        let fights: Vec<_> = sighted.filter(|&(_, enemy)| horde.health(enemy).is_ok()).collect();
        for (unit, enemy) in fights {
            horde.command(unit, Order::Attack(enemy))?;
        }
        Ok(())
    }
}
