//! The planner, and what the host tells it about the base.

use breachwork_fields::FieldCounters;
use breachwork_nav::{Bounds, Cell, Grid, NavError, StableHasher};

use crate::base::Base;
use crate::class::Classes;
use crate::edits::Edits;
use crate::fronts::Crews;
use crate::grudge::Grudges;
use crate::snags::Snags;
use crate::sparse::Sparse;
use crate::{
    Attacker, ClassId, Faction, Goal, Material, OutOfRange, PlanError, PlannerConfig, Profile,
    Quarry, QuarryId, Standing, Structure, StructureId,
};

/// Decides, in seconds, between walking round and breaking through.
///
/// It holds the structures, their health and the cores. The grid is lent to it for each call, and
/// must always be the same one.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Planner {
    pub(crate) config: PlannerConfig,
    map: Bounds,
    pub(crate) base: Base,
    pub(crate) classes: Classes,
    pub(crate) crews: Crews,
    /// For each cell, how many units have lately been held up in it.
    pub(crate) queues: Sparse<f32>,
    pub(crate) grudges: Grudges,
    pub(crate) snags: Snags,
    pub(crate) edits: Edits,
    /// The seconds given to [`Planner::advance`] so far.
    pub(crate) clock: f64,
    /// The class and the field that have first call on the next budget.
    pub(crate) turn: (u32, u32),
    /// The changes to health, and those to structures and hostility. They date a [`crate::Scratch`].
    pub(crate) wounds: StableHasher,
    pub(crate) history: StableHasher,
}

impl Planner {
    /// How many classes there can be at once.
    pub const MAX_CLASSES: usize = 64;

    /// A planner for this grid, with nothing built on it.
    pub fn new(grid: &Grid, config: PlannerConfig) -> Result<Self, PlanError> {
        config.check()?;
        Ok(Self {
            config,
            map: grid.bounds(),
            base: Base::default(),
            classes: Classes::default(),
            crews: Crews::default(),
            queues: Sparse::default(),
            grudges: Grudges::default(),
            snags: Snags::default(),
            edits: Edits::default(),
            clock: 0.0,
            turn: (0, 0),
            wounds: StableHasher::default(),
            history: StableHasher::default(),
        })
    }

    /// Its settings.
    #[inline]
    pub fn config(&self) -> &PlannerConfig {
        &self.config
    }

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
            self.crews.note_damage(id);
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

    /// Sets two factions at war or at peace. At first, each is at war with all the others.
    pub fn set_hostile(&mut self, one: Faction, other: Faction, hostile: bool) {
        self.base.hostility.set(one, other, hostile);
        self.history.add([one.doors().0, other.doors().0, hostile.into()]);
    }

    /// Whether two factions are at war.
    #[inline]
    pub fn is_hostile(&self, one: Faction, other: Faction) -> bool {
        self.base.hostility.between(one, other)
    }

    /// Adds a target that the host moves. Its centre and radius are in cells.
    pub fn add_quarry(
        &mut self,
        point: impl Into<[f32; 2]>,
        radius: f32,
        faction: Faction,
    ) -> Result<QuarryId, PlanError> {
        let radius = OutOfRange::check("radius in cells", radius, 0.0..=8.0)?;
        Ok(self.base.quarries.add(self.on_map(point.into())?, radius, faction))
    }

    /// Moves a quarry. Fields follow when it enters another cell.
    pub fn move_quarry(
        &mut self,
        id: QuarryId,
        point: impl Into<[f32; 2]>,
    ) -> Result<(), PlanError> {
        let (index, point) = (self.base.quarries.find(id)?, self.on_map(point.into())?);
        self.base.quarries.all[index].point = point;
        Ok(())
    }

    /// Removes a quarry, and returns it as it was.
    pub fn remove_quarry(&mut self, id: QuarryId) -> Result<Quarry, PlanError> {
        let index = self.base.quarries.find(id)?;
        Ok(self.base.quarries.all.remove(index))
    }

    /// The quarry, unless it has been removed.
    pub fn quarry(&self, id: QuarryId) -> Option<&Quarry> {
        self.base.quarries.get(id)
    }

    /// Every quarry, oldest first.
    pub fn quarries(&self) -> impl Iterator<Item = &Quarry> {
        self.base.quarries.all.iter()
    }

    /// The class of the units with this profile and goal. It costs nothing until one is observed.
    pub fn add_class(
        &mut self,
        grid: &Grid,
        profile: Profile,
        goal: Goal,
    ) -> Result<ClassId, PlanError> {
        self.check_grid(grid)?;
        self.base.check_goal(goal)?;
        self.classes.add(Attacker::new(grid, profile)?, goal)
    }

    /// Frees a class and its fields. Release its units from their crews first.
    pub fn remove_class(&mut self, id: ClassId) -> Result<(), PlanError> {
        self.classes.remove(id)
    }

    /// The work done on fields so far.
    pub fn counters(&self) -> FieldCounters {
        self.classes.counters()
    }

    #[inline]
    pub(crate) fn check_grid(&self, grid: &Grid) -> Result<(), PlanError> {
        if grid.bounds() == self.map { Ok(()) } else { Err(PlanError::OtherGrid) }
    }

    fn on_map(&self, point: [f32; 2]) -> Result<[f32; 2], PlanError> {
        for value in point {
            OutOfRange::check("a position", value, f32::MIN..=f32::MAX)?;
        }
        let cell = Cell::containing(point);
        if self.map.contains(cell) { Ok(point) } else { Err(NavError::OffMap(cell).into()) }
    }
}
