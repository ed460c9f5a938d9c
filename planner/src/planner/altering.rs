//! Changing a structure where it stands. Its id, health and tag stay.

use breachwork_nav::Grid;

use crate::live::class::Class;
use crate::{Material, PlanError, Planner, Standing, StructureId, Tower};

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
        let (standing, tower) = (self.alterable(grid, id)?, Tower { range, dps });
        tower.check(grid)?;
        self.alter(grid, Standing { tower: (dps > 0.0).then_some(tower), ..standing })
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
            self.history.add(
                fire.chain([altered.id.index(), altered.material.index()].map(|it| it as u32)),
            );
            self.note_edit(&altered);
        }
        Ok(())
    }
}
