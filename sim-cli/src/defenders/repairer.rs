//! The repairer: it seals the base if it has the pieces, and mends the structure nearest to falling.

use std::collections::HashMap;

use breachwork_agents::{Cell, StructureId, Target};

use super::{Bot, Player, sealing_cells};
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Repairer {
    to_seal: Vec<Cell>,
    /// The health of each of the level's structures at the start. Only ever looked up.
    whole: HashMap<StructureId, f32>,
    damaged: Vec<StructureId>,
}

impl Bot for Repairer {
    fn prepare(&mut self, player: &mut Player) -> Result<()> {
        let cells = sealing_cells(player.siege().scenario).unwrap_or_default();
        self.to_seal = if cells.len() <= player.spares() as usize { cells } else { Vec::new() };
        let structures = player.siege().horde().planner().structures();
        self.whole =
            structures.filter(|it| it.core_of.is_none()).map(|it| (it.id, it.health)).collect();
        if self.whole.is_empty() && self.to_seal.is_empty() {
            return Err(Error::new("there is nothing to repair"));
        }
        Ok(())
    }

    fn act(&mut self, player: &mut Player) -> Result<()> {
        if player.is_ready()
            && let Some(place) = self.to_seal.iter().position(|&cell| player.may_build(cell))
        {
            player.spend(self.to_seal.remove(place))?;
        }
        let horde = player.siege().horde();
        for strike in player.siege().report.strikes() {
            if let Target::Structure(id) = strike.target()
                && !self.damaged.contains(&id)
            {
                self.damaged.push(id);
            }
        }
        self.damaged.retain(|&id| horde.health(id).is_ok_and(f32::is_finite));
        let health = |id: &StructureId| horde.health(*id).unwrap_or(f32::INFINITY);
        let weakest = self.damaged.iter().copied().min_by(|a, b| health(a).total_cmp(&health(b)));
        let Some((id, whole)) = weakest.and_then(|id| Some((id, self.whole(player, id)?))) else {
            return Ok(());
        };
        if player.repair(id, whole)? >= whole {
            self.damaged.retain(|&other| other != id);
        }
        Ok(())
    }
}

impl Repairer {
    /// What was built during the siege started as its symbol says.
    fn whole(&self, player: &Player, id: StructureId) -> Option<f32> {
        let siege = player.siege();
        let built = || Some(siege.scenario.level.legend.build(siege.stage.kind(id)?)?.health);
        self.whole.get(&id).copied().or_else(built)
    }
}
