//! Putting units on crews, and reporting the stretches of wall that they attack.

use breachwork_nav::{Bounds, Grid};

use crate::pricing::capacity::slots_by_face;
use crate::{ClassId, OutOfRange, PlanError, Planner, StructureId};

/// A stretch of wall under attack: structures that touch and each have a crew.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("breach", "attack slots"))]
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
    /// When the first piece will fall, at that rate less its repair. Infinite if none will.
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
        self.assign_with_power(grid, class, id, 1.0)
    }

    /// The same for a unit that deals `power` times its profile's dps. At 0 it is no part of the
    /// crew. When its power changes, release it with the old and assign it with the new.
    pub fn assign_with_power(
        &mut self,
        grid: &Grid,
        class: ClassId,
        id: StructureId,
        power: f32,
    ) -> Result<(), PlanError> {
        self.check_grid(grid)?;
        let dps = self.dps_on(class, id)? * OutOfRange::check("power", power, 0.0..=f32::MAX)?;
        if power == 0.0 {
            return Ok(());
        }
        let attacker = &self.classes.get(class)?.attacker;
        let crew = self.crews.on_mut(id);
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
        crew.join(dps);
        Ok(())
    }

    /// Takes one unit of the class off the structure's crew. A fallen structure has none.
    pub fn release(&mut self, class: ClassId, id: StructureId) {
        self.leave_crew(class, id, 1.0);
    }

    /// The same for a unit that was assigned with this power. One that is negative or not finite is an
    /// error.
    pub fn release_with_power(
        &mut self,
        class: ClassId,
        id: StructureId,
        power: f32,
    ) -> Result<(), PlanError> {
        self.leave_crew(class, id, OutOfRange::check("power", power, 0.0..=f32::MAX)?);
        Ok(())
    }

    fn leave_crew(&mut self, class: ClassId, id: StructureId, power: f32) {
        if let Some(dps) = self.dps_on(class, id).ok().filter(|_| power > 0.0) {
            self.crews.on_mut(id).leave(dps * power);
        }
    }

    fn dps_on(&self, class: ClassId, id: StructureId) -> Result<f32, PlanError> {
        let material = self.base.get(id).ok_or(PlanError::StaleStructure)?.material;
        Ok(self.classes.get(class)?.attacker.profile.dps_against(material))
    }

    /// The front on this one structure, if it has a crew.
    pub fn front(&self, id: StructureId) -> Option<Front> {
        let (standing, crew) = (self.base.get(id)?, self.crews.on(id));
        if crew.assigned == 0 {
            return None;
        }
        let dps = crew.dps(0, 0.0, crew.slots);
        let regain = self.lessons.repair(standing).filter(|it| it.is_own).map_or(0.0, |it| it.rate);
        Some(Front {
            structures: vec![id],
            bounds: standing.bounds,
            crew: crew.assigned,
            capacity: crew.slots,
            dps,
            seconds_left: standing.health / (dps - regain.max(standing.regeneration)).max(0.0),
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
