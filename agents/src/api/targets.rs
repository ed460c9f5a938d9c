//! The host's say in who strikes whom.

use breachwork_planner::{Faction, Factions, Layers, OutOfRange, StructureId};
use glam::Vec2;

use super::unit::Unit;
use crate::contract::behaviour::Stance;
use crate::contract::error::HordeError;
use crate::contract::ids::{ProfileId, UnitId};
use crate::contract::order::Target;
use crate::horde::Horde;
use crate::units::signals::Signals;

impl Horde {
    /// Gives one unit another stance than its kind's.
    pub fn set_stance(&mut self, unit: UnitId, stance: Stance) -> Result<(), HordeError> {
        let row = self.units.row(unit)?;
        self.world.tastes.stances.insert(unit, stance);
        self.units.signals[row] |= Signals::RETHINK;
        Ok(())
    }

    /// Says how much a target draws the units of some factions, which is 1 until this is called.
    ///
    /// Of the enemies that a unit sees and can get at, it takes one of the greatest appeal. At 0 the target
    /// is not seen at all. An attack that is ordered is carried out whatever the appeal, and so is a plan.
    #[doc(alias("stealth", "taunt", "veto", "invisible"))]
    pub fn set_appeal(
        &mut self,
        target: impl Into<Target>,
        to: impl Into<Factions>,
        appeal: f32,
    ) -> Result<(), HordeError> {
        let (target, to) = (target.into(), to.into());
        self.health(target)?;
        self.world.tastes.set_appeal(
            target,
            to,
            OutOfRange::check("appeal", appeal, 0.0..=f32::MAX)?,
        );
        // A taunt or a vanishing must tell at once, and not at each unit's next turn to think.
        let keenest = self.world.breeds.living().map(|it| it.sight_cells).fold(0.0, f32::max);
        let mut rows = Vec::new();
        if let Some(point) = self.staff().locate(target) {
            self.world.near(&self.units, point, keenest, to.into(), |row| {
                let gap = Vec2::from(self.units.bodies[row].position).distance(point.into());
                rows.extend((gap <= keenest).then_some(row));
            });
        }
        for row in rows {
            self.units.signals[row] |= Signals::RETHINK;
        }
        Ok(())
    }

    /// Has a kind of unit strike these kinds before others, and the first of them before the second.
    #[doc(alias("target priority", "prefers"))]
    pub fn set_preferences(
        &mut self,
        profile: ProfileId,
        preferred: &[ProfileId],
    ) -> Result<(), HordeError> {
        for &id in preferred.iter().chain([&profile]) {
            self.world.breeds.get(id).ok_or(HordeError::UnknownProfile)?;
        }
        self.world.breeds[profile].preferred = preferred.to_vec();
        Ok(())
    }

    /// Gives a structure to a faction, as [`Structure::with_owner`](crate::Structure::with_owner) does, or to none.
    #[doc(alias = "capture")]
    pub fn set_owner(&mut self, id: StructureId, owner: Option<Faction>) -> Result<(), HordeError> {
        Ok(self.world.planner.set_owner(&mut self.world.grid, id, owner)?)
    }

    /// Says which units a tower can strike. Any other structure is an error.
    pub fn set_tower_targets(
        &mut self,
        id: StructureId,
        targets: Layers,
    ) -> Result<(), HordeError> {
        Ok(self.world.planner.set_tower_targets(&mut self.world.grid, id, targets)?)
    }

    /// All that a faction is at war with, as a [`Filter`](crate::Filter) wants them.
    pub fn enemies_of(&self, faction: Faction) -> Factions {
        self.world.planner.enemies_of(faction)
    }
}

impl Unit<'_> {
    /// Its own, or else its kind's.
    pub fn stance(self) -> Stance {
        let Horde { world, units, .. } = self.horde;
        world.stance(&units.minds[self.row], &units.records[self.row])
    }
}
