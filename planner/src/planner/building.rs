//! What the host tells the planner of structures and cores.

use breachwork_nav::{Bounds, Cell, Grid};

use crate::base::sectors::is_met_in;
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
        self.lessons.note_building(&standing, &self.base);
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
        self.note_edit(&standing);
        if self.lessons.note_removal(&standing, self.crews.on(id).is_at_work()) {
            // A quick player moves again before the next refresh, so new prices cannot wait for it.
            self.classes.iter_mut().for_each(Class::mark_stale);
        }
        Ok(standing)
    }

    /// Records damage or repair, in O(1). At 0 or less the structure is removed.
    ///
    /// Health that comes back during an attack is learnt from, and makes the break dearer.
    pub fn set_health(
        &mut self,
        grid: &mut Grid,
        id: StructureId,
        health: f32,
    ) -> Result<(), PlanError> {
        OutOfRange::check("health", health, f32::MIN..=f32::INFINITY)?;
        let before = self.base.get(id).ok_or(PlanError::StaleStructure)?;
        if health <= 0.0 {
            self.check_grid(grid)?;
        }
        let crew = self.crews.on_mut(id);
        self.lessons.note_health(before, health.max(0.0), crew.is_at_work());
        crew.has_struck |= health < before.health;
        if health <= 0.0 {
            self.base.set_health(id, 0.0)?;
            return self.remove_structure(grid, id).map(drop);
        }
        if self.base.set_health(id, health)? != health {
            self.wounds.add([id.index() as u32, health.to_bits()]);
        }
        Ok(())
    }

    /// Says that a unit has dealt a blow, which ought to show in [`Planner::set_health`] within a
    /// second or so. Call it before that.
    ///
    /// This is optional. It lets the planner learn of armour, and of repair that the host sets off
    /// against damage, where health alone shows nothing amiss.
    #[inline]
    pub fn expect_damage(&mut self, id: StructureId, damage: f32) -> Result<(), PlanError> {
        OutOfRange::check("damage", damage, 0.0..=f32::INFINITY)?;
        let standing = self.base.get(id).ok_or(PlanError::StaleStructure)?;
        self.lessons.note_blow(standing, damage, self.crews.on(id).is_at_work());
        Ok(())
    }

    /// Says how much health a structure regains each second, as
    /// [`Structure::with_regeneration`] does.
    pub fn set_regeneration(&mut self, id: StructureId, per_second: f32) -> Result<(), PlanError> {
        OutOfRange::check("regeneration", per_second, 0.0..=f32::MAX)?;
        if std::mem::replace(&mut self.base.get_mut(id)?.regeneration, per_second) != per_second {
            self.history.add([id.index() as u32, per_second.to_bits()]);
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

    /// Those whose bounds overlap `area`, in no promised order. It costs by the area, not by the map.
    pub fn structures_in(&self, area: Bounds) -> impl Iterator<Item = &Standing> {
        self.base.sectors.over(area).flat_map(move |(cells, sector)| {
            let listed = sector.of_kinds(u32::MAX).filter_map(|it| self.base.by_index(it as usize));
            listed.filter(move |it| is_met_in(cells, it.bounds, area))
        })
    }

    /// Every core, oldest first.
    pub fn cores(&self) -> impl Iterator<Item = &Standing> {
        self.base.cores.iter().filter_map(|&id| self.base.get(id))
    }

    pub(super) fn note_edit(&mut self, standing: &Standing) {
        // With no field to keep up to date, a host that never advances must not fill the list.
        if self.classes.iter().any(|class| !class.fields.is_empty()) {
            self.edits.structures.push(standing.id.index() as u32);
        }
    }
}
