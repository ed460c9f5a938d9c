//! Who is on each structure, and how fast they break it.

use breachwork_nav::{Bounds, Grid};

use crate::capacity::slots_by_face;
use crate::{ClassId, PlanError, Planner, StructureId};

/// Dps is summed in these parts, as integers, so that a crew that has left leaves exactly nothing.
const PARTS: f32 = 65_536.0;

/// The units assigned to one structure.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Crew {
    pub(crate) assigned: u32,
    dps_parts: u128,
    /// How many fit, of the size that joined first.
    slots: u32,
    /// Whether the structure has lost health since the first of them joined.
    pub(crate) has_struck: bool,
}

impl Crew {
    /// The dps once it has been made up to `size` with units of `own` dps, of whom `slots` fit.
    pub(crate) fn dps(&self, size: u32, own: f32, slots: u32) -> f32 {
        let size = size.max(self.assigned).max(1);
        let total = self.dps_parts as f32 / PARTS + (size - self.assigned) as f32 * own;
        own.max(total * (slots as f32 / size as f32).min(1.0))
    }
}

/// Crews, by structure index.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Crews(Vec<Crew>);

impl Crews {
    pub(crate) fn on(&self, id: StructureId) -> Crew {
        self.0.get(id.index()).copied().unwrap_or_default()
    }

    pub(crate) fn note_damage(&mut self, id: StructureId) {
        self.0[id.index()].has_struck = true;
    }

    pub(crate) fn reset(&mut self, id: StructureId) {
        self.0.resize(self.0.len().max(id.index() + 1), Crew::default());
        self.0[id.index()] = Crew::default();
    }
}

/// A stretch of wall under attack: structures that touch and each have a crew.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Front {
    /// Its pieces.
    pub structures: Vec<StructureId>,
    /// The smallest rectangle round them.
    pub bounds: Bounds,
    /// The units assigned to them.
    pub crew: u32,
    /// How many can strike at once, summed over the pieces.
    pub capacity: u32,
    /// The dps of those who fit.
    pub dps: f32,
    /// When the first piece will fall, at that rate. Infinite if none will.
    pub seconds_left: f32,
}

impl Planner {
    /// Puts one unit of the class on the structure's crew.
    pub fn assign(
        &mut self,
        grid: &Grid,
        class: ClassId,
        id: StructureId,
    ) -> Result<(), PlanError> {
        self.check_grid(grid)?;
        let parts = self.dps_parts(class, id)?;
        let attacker = &self.classes.get(class)?.attacker;
        let crew = &mut self.crews.0[id.index()];
        if crew.assigned == 0 {
            crew.has_struck = false;
            let slots = slots_by_face(grid, id, attacker);
            let is_core = self.base.get(id).is_some_and(|it| it.core_of.is_some());
            crew.slots = if is_core {
                slots.into_iter().fold(0, u32::saturating_add)
            } else {
                slots.into_iter().fold(1, u32::max)
            };
        }
        crew.assigned = crew.assigned.saturating_add(1);
        crew.dps_parts += parts;
        Ok(())
    }

    /// Takes one unit of the class off the structure's crew. A fallen structure has none.
    pub fn release(&mut self, class: ClassId, id: StructureId) {
        if let Ok(parts) = self.dps_parts(class, id) {
            let crew = &mut self.crews.0[id.index()];
            crew.assigned = crew.assigned.saturating_sub(1);
            crew.dps_parts = crew.dps_parts.saturating_sub(parts);
        }
    }

    fn dps_parts(&self, class: ClassId, id: StructureId) -> Result<u128, PlanError> {
        let material = self.base.get(id).ok_or(PlanError::StaleStructure)?.material;
        let dps = self.classes.get(class)?.attacker.profile.dps_against(material);
        Ok(u128::from((dps * PARTS) as u64))
    }

    /// The front on this one structure, if it has a crew.
    pub fn front(&self, id: StructureId) -> Option<Front> {
        let (standing, crew) = (self.base.get(id)?, self.crews.on(id));
        let dps = crew.dps(0, 0.0, crew.slots);
        (crew.assigned > 0).then(|| Front {
            structures: vec![id],
            bounds: standing.bounds,
            crew: crew.assigned,
            capacity: crew.slots,
            dps,
            seconds_left: standing.health / dps,
        })
    }

    /// Every front, with pieces that touch reported as one.
    pub fn fronts(&self, grid: &Grid) -> Vec<Front> {
        let mut taken = vec![false; self.base.span()];
        let mut take = |id: StructureId| {
            let fresh = !std::mem::replace(&mut taken[id.index()], true);
            fresh.then(|| self.front(id)).flatten()
        };
        let mut fronts = Vec::new();
        for standing in self.base.iter() {
            let Some(mut front) = take(standing.id) else { continue };
            let mut searched = 0;
            while let Some(piece) =
                front.structures.get(searched).and_then(|id| grid.obstacle(id.0))
            {
                searched += 1;
                let around =
                    piece.cells().iter().flat_map(|&cell| Bounds::from(cell).grown(1).cells());
                let touching = around.filter_map(|cell| self.base.at(grid, cell));
                touching.filter_map(|other| take(other.id)).for_each(|other| front.merge(other));
            }
            fronts.push(front);
        }
        fronts
    }
}

impl Front {
    fn merge(&mut self, other: Self) {
        self.structures.extend(other.structures);
        self.bounds = self.bounds.union(other.bounds);
        self.crew = self.crew.saturating_add(other.crew);
        self.capacity = self.capacity.saturating_add(other.capacity);
        self.dps += other.dps;
        self.seconds_left = self.seconds_left.min(other.seconds_left);
    }
}
