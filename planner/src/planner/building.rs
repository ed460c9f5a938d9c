//! What the host tells the planner of structures and cores.

use breachwork_nav::{Cell, Grid};

use crate::live::class::Class;
use crate::{Faction, Material, OutOfRange, PlanError, Planner, Standing, Structure, StructureId};

impl Planner {
    /// Builds a structure on open cells.
    pub fn add_structure(
        &mut self,
        grid: &mut Grid,
        structure: Structure,
    ) -> Result<StructureId, PlanError> {
        self.build(grid, &structure, None)
    }

    /// Builds a core, which the faction's enemies make for. Its health is infinite until it is set.
    pub fn add_core(
        &mut self,
        grid: &mut Grid,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
        faction: Faction,
    ) -> Result<StructureId, PlanError> {
        let core = Structure::new(cells, f32::INFINITY).with_material(Material::CORE);
        self.build(grid, &core, Some(faction))
    }

    fn build(
        &mut self,
        grid: &mut Grid,
        structure: &Structure,
        core_of: Option<Faction>,
    ) -> Result<StructureId, PlanError> {
        self.check_grid(grid)?;
        let standing = self.base.add(grid, structure, core_of)?;
        self.history.add(structure.words().chain(core_of.map(|it| it.doors().0)));
        self.crews.reset(standing.id);
        self.note_edit(&standing);
        Ok(standing.id)
    }

    /// Takes a structure or a core off the map, and returns it as it was.
    pub fn remove_structure(
        &mut self,
        grid: &mut Grid,
        id: StructureId,
    ) -> Result<Standing, PlanError> {
        self.check_grid(grid)?;
        let standing = self.base.remove(grid, id)?;
        self.history.add([id.index() as u32]);
        self.note_removal(&standing);
        Ok(standing)
    }

    /// Records damage or repair, in O(1). At 0 or less the structure is removed.
    pub fn set_health(
        &mut self,
        grid: &mut Grid,
        id: StructureId,
        health: f32,
    ) -> Result<(), PlanError> {
        OutOfRange::check("health", health, f32::MIN..=f32::INFINITY)?;
        if self.base.get(id).is_some_and(|standing| health < standing.health) {
            self.crews.on_mut(id).has_struck = true;
        }
        if health <= 0.0 {
            return self.remove_structure(grid, id).map(drop);
        }
        let old = std::mem::replace(&mut self.base.get_mut(id)?.health, health);
        if old != health {
            self.wounds.add([id.index() as u32, health.to_bits()]);
        }
        Ok(())
    }

    /// Attaches a number of the host's own to a structure or a core.
    pub fn set_tag(&mut self, id: StructureId, tag: u64) -> Result<(), PlanError> {
        self.base.get_mut(id).map(|standing| standing.tag = tag)
    }

    /// The structure or core, if it stands.
    #[inline]
    pub fn structure(&self, id: StructureId) -> Option<&Standing> {
        self.base.get(id)
    }

    /// The structure or core on a cell.
    #[inline]
    pub fn structure_at(&self, grid: &Grid, cell: impl Into<Cell>) -> Option<&Standing> {
        self.base.at(grid, cell.into())
    }

    /// Every structure and core, by rising [`StructureId::index`].
    pub fn structures(&self) -> impl Iterator<Item = &Standing> {
        self.base.iter()
    }

    /// Every core, oldest first.
    pub fn cores(&self) -> impl Iterator<Item = &Standing> {
        self.base.cores.iter().filter_map(|&id| self.base.get(id))
    }

    /// A structure that goes with no crew striking it was not broken: the player took it away.
    fn note_removal(&mut self, standing: &Standing) {
        self.note_edit(standing);
        if self.grudges.against(standing.bounds) == 0.0 {
            return;
        }
        let crew = self.crews.on(standing.id);
        if crew.assigned > 0 && crew.has_struck {
            self.grudges.settle(standing.bounds);
        } else {
            self.grudges.add_bait(standing.bounds);
        }
        // A quick player moves again before the next refresh, so the new prices cannot wait for it.
        self.classes.iter_mut().for_each(Class::mark_stale);
    }

    fn note_edit(&mut self, standing: &Standing) {
        self.grudges.forget_baits(standing.bounds);
        // With no field to keep up to date, a host that never advances must not fill the list.
        if self.classes.iter().any(|class| !class.fields.is_empty()) {
            self.edits.structures.push(standing.id.index() as u32);
        }
    }
}
