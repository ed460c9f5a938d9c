//! What the host tells the planner of quarries.

use breachwork_nav::{Cell, NavError};

use crate::{Faction, OutOfRange, PlanError, Planner, Quarry, QuarryId};

impl Planner {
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

    fn on_map(&self, point: [f32; 2]) -> Result<[f32; 2], PlanError> {
        for value in point {
            OutOfRange::check("a position", value, f32::MIN..=f32::MAX)?;
        }
        let cell = Cell::containing(point);
        if self.map.contains(cell) { Ok(point) } else { Err(NavError::OffMap(cell).into()) }
    }
}

/// For the saves of `breachwork-agents`, which must keep ids.
#[doc(hidden)]
impl Planner {
    /// The id that the next quarry will get.
    pub fn next_quarry_id(&self) -> QuarryId {
        self.base.quarries.next_id()
    }

    /// Has the next quarry get this id, unless that has been issued already.
    pub fn skip_to_quarry_id(&mut self, id: QuarryId) {
        self.base.quarries.skip_to(id);
    }
}
