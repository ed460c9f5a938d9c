//! Everything that stands, by id and by cell.

use breachwork_nav::{Cell, Grid, Occupant};

use super::faction::Hostility;
use super::geometry::cell_under;
use super::quarry::Quarries;
use super::raidable::Raidable;
use super::sectors::Sectors;
use crate::{Faction, PlanError, Standing, Structure, StructureId};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Base {
    /// By obstacle index. The host's own obstacles leave gaps, and cannot be broken.
    standing: Vec<Option<Standing>>,
    pub(crate) cores: Vec<StructureId>,
    pub(crate) quarries: Quarries,
    pub(crate) hostility: Hostility,
    /// How often the cores or hostility have changed.
    pub(crate) prize_changes: u32,
    pub(crate) sectors: Sectors,
    pub(super) raidable: Raidable,
}

impl Base {
    pub(crate) fn add(
        &mut self,
        grid: &mut Grid,
        structure: &Structure,
        core_of: Option<Faction>,
    ) -> Result<Standing, PlanError> {
        structure.check(grid)?;
        let &Structure { health, regeneration, material, kind, doors, tower, tag, .. } = structure;
        let bounds = grid.check_footprint(&structure.cells)?;
        let id = StructureId(grid.add_obstacle(structure.cells.iter().copied(), doors)?);
        grid.set_low(id.0, structure.is_low)?;
        let owner = core_of.or(structure.owner);
        let standing = Standing {
            id,
            bounds,
            health,
            regeneration,
            material,
            kind,
            tower,
            core_of,
            owner,
            tag,
        };
        self.standing.resize(self.standing.len().max(id.index() + 1), None);
        self.standing[id.index()] = Some(standing);
        self.cores.extend(core_of.map(|_| id));
        self.prize_changes = self.prize_changes.wrapping_add(core_of.is_some().into());
        self.sectors.add(&standing);
        self.raidable.count(&standing, 1);
        Ok(standing)
    }

    pub(crate) fn remove(
        &mut self,
        grid: &mut Grid,
        id: StructureId,
    ) -> Result<Standing, PlanError> {
        let standing = *self.get_mut(id)?;
        grid.remove_obstacle(id.0)?;
        self.standing[id.index()] = None;
        self.sectors.remove(&standing);
        self.raidable.count(&standing, -1);
        if standing.core_of.is_some() {
            self.cores.retain(|&core| core != id);
            self.prize_changes = self.prize_changes.wrapping_add(1);
        }
        Ok(standing)
    }

    /// Puts this in the place of the structure with its id and bounds.
    pub(crate) fn replace(&mut self, altered: Standing) -> Result<(), PlanError> {
        let before = std::mem::replace(self.get_mut(altered.id)?, altered);
        self.sectors.remove(&before);
        self.sectors.add(&altered);
        self.raidable.count(&before, -1);
        self.raidable.count(&altered, 1);
        Ok(())
    }

    /// Returns the health that it had.
    #[inline]
    pub(crate) fn set_health(&mut self, id: StructureId, health: f32) -> Result<f32, PlanError> {
        let standing = self.get_mut(id)?;
        let (before, after) = (*standing, Standing { health, ..*standing });
        standing.health = health;
        if before.health.is_finite() != health.is_finite() {
            self.raidable.count(&before, -1);
            self.raidable.count(&after, 1);
        }
        Ok(before.health)
    }

    #[inline]
    pub(crate) fn get(&self, id: StructureId) -> Option<&Standing> {
        self.by_index(id.index()).filter(|standing| standing.id == id)
    }

    pub(crate) fn get_mut(&mut self, id: StructureId) -> Result<&mut Standing, PlanError> {
        let standing = self.standing.get_mut(id.index()).and_then(Option::as_mut);
        standing.filter(|standing| standing.id == id).ok_or(PlanError::StaleStructure)
    }

    #[inline]
    pub(crate) fn by_index(&self, index: usize) -> Option<&Standing> {
        self.standing.get(index)?.as_ref()
    }

    /// One more than the highest index.
    pub(crate) fn span(&self) -> usize {
        self.standing.len()
    }

    #[inline]
    pub(crate) fn at(&self, grid: &Grid, cell: Cell) -> Option<&Standing> {
        match grid.occupant(cell) {
            Occupant::Obstacle(id) => self.get(StructureId(id)),
            Occupant::Open | Occupant::Rock => None,
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Standing> {
        self.standing.iter().flatten()
    }

    /// Whether the faction would strike it at all: anything but a friend's.
    pub(crate) fn is_fair_game(&self, standing: &Standing, faction: Faction) -> bool {
        self.hostility.may_harm(faction, standing.owner)
    }

    pub(crate) fn is_sound(&self, grid: &Grid) -> bool {
        let is_at = |index: usize, it: &Standing| it.id.index() == index && it.is_sound(grid);
        let towers = self.iter().filter(|it| it.tower.is_some()).count();
        self.standing
            .iter()
            .enumerate()
            .all(|(index, it)| it.as_ref().is_none_or(|it| is_at(index, it)))
            && self.quarries.all.iter().all(|it| cell_under(grid, it.point).is_some())
            && self.sectors.is_sound(grid, towers)
    }
}
