//! Changing a structure where it stands. Its id, health and tag stay.

use breachwork_nav::Grid;

use crate::live::class::Class;
use crate::{Faction, Layers, Material, PlanError, Planner, Standing, StructureId, Tower};

impl Planner {
    /// Opens a structure to every faction, and to shots and sight. Shut again, it lets through only
    /// those that it is a door for.
    ///
    /// A door that keeps being shut as units come is learnt from, as a wall that is built there is.
    #[doc(alias("door", "gate"))]
    pub fn set_open(
        &mut self,
        grid: &mut Grid,
        id: StructureId,
        open: bool,
    ) -> Result<(), PlanError> {
        let (standing, before) = (self.alterable(grid, id)?, grid.revision());
        grid.set_open(id.0, open)?;
        if grid.revision() != before {
            self.note_edit(&standing);
            if self.lessons.note_door(standing.bounds, open) {
                self.classes.iter_mut().for_each(Class::mark_stale);
            }
        }
        Ok(())
    }

    /// Makes a structure of another material. That disbands its crew, so assign them again.
    #[doc(alias = "upgrade")]
    pub fn set_material(
        &mut self,
        grid: &mut Grid,
        id: StructureId,
        material: Material,
    ) -> Result<(), PlanError> {
        let standing = self.alterable(grid, id)?;
        self.crews.reset(id);
        self.alter(grid, Standing { material, ..standing })
    }

    /// Gives a structure another fire, as [`Structure::with_tower`](crate::Structure::with_tower)
    /// does. With a `dps` of 0 it is no tower any more.
    pub fn set_tower(
        &mut self,
        grid: &mut Grid,
        id: StructureId,
        range: f32,
        dps: f32,
    ) -> Result<(), PlanError> {
        let standing = self.alterable(grid, id)?;
        let tower =
            Tower { range, dps, targets: standing.tower.map_or(Layers::Both, |it| it.targets) };
        tower.check(grid)?;
        self.alter(grid, Standing { tower: (dps > 0.0).then_some(tower), ..standing })
    }

    /// Says which units a tower can strike. Any other structure is an error.
    pub fn set_tower_targets(
        &mut self,
        grid: &mut Grid,
        id: StructureId,
        targets: Layers,
    ) -> Result<(), PlanError> {
        let standing = self.alterable(grid, id)?;
        let tower = standing.tower.ok_or(PlanError::NotATower)?;
        self.alter(grid, Standing { tower: Some(Tower { targets, ..tower }), ..standing })
    }

    /// Gives a structure to a faction, as [`Structure::with_owner`](crate::Structure::with_owner) does, or
    /// to none.
    #[doc(alias = "capture")]
    pub fn set_owner(
        &mut self,
        grid: &mut Grid,
        id: StructureId,
        owner: Option<Faction>,
    ) -> Result<(), PlanError> {
        self.alter(grid, Standing { owner, ..self.alterable(grid, id)? })
    }

    fn alterable(&self, grid: &Grid, id: StructureId) -> Result<Standing, PlanError> {
        self.check_grid(grid)?;
        let standing = *self.base.get(id).ok_or(PlanError::StaleStructure)?;
        standing.core_of.map_or(Ok(standing), |_| Err(PlanError::IsACore))
    }

    fn alter(&mut self, grid: &mut Grid, altered: Standing) -> Result<(), PlanError> {
        if self.base.get(altered.id) != Some(&altered) {
            grid.note_altered(altered.id.0)?;
            self.base.replace(altered)?;
            let fire = altered.tower.iter().flat_map(|it| [it.range, it.dps]).map(f32::to_bits);
            let build = [altered.id.index(), altered.material.index()].map(|it| it as u32);
            let side =
                [altered.owner.map(|it| it.doors().0), altered.tower.map(|it| it.targets as u32)];
            self.history.add(fire.chain(build).chain(side.map(Option::unwrap_or_default)));
            self.note_edit(&altered);
        }
        Ok(())
    }
}
