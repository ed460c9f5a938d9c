//! The player's part: a scenario's events, and the edits that they make.

use breachwork_agents::{Cell, StructureId};
use breachwork_nav::Occupant;

use super::Siege;
use crate::Result;
use crate::scenario::{Edit, Kind};

impl Siege<'_> {
    pub(super) fn apply_events(&mut self) -> Result<()> {
        for (index, event) in self.scenario.events.iter().enumerate() {
            let repeats = self.progress.applied[index];
            let wait = if repeats == 0 {
                0.0
            } else {
                repeats as f64 * event.every.unwrap_or(f64::INFINITY)
            };
            if self.is_due(event.time + wait) {
                self.progress.applied[index] += 1;
                self.news.events.push(index);
                match event.edit {
                    Edit::Build { kind, at } => drop(self.build(kind, at)?),
                    Edit::Remove(at) => drop(self.remove(at)?),
                }
            }
        }
        Ok(())
    }

    /// Builds one cell of a kind of structure, unless the cell is blocked.
    pub fn build(&mut self, kind: Kind, at: Cell) -> Result<Option<StructureId>> {
        let is_open = self.horde().grid().occupant(at) == Occupant::Open;
        let Some(build) = self.scenario.level.legend.build(kind).filter(|_| is_open) else {
            return Ok(None);
        };
        Ok(Some(self.stage.horde.add_structure(self.stage.structure(kind, build, &[at]))?))
    }

    /// Removes the structure on a cell, if there is one, and returns its kind.
    pub fn remove(&mut self, at: Cell) -> Result<Option<Kind>> {
        let standing = self.horde().planner().structure_at(self.horde().grid(), at);
        let Some(id) = standing.map(|standing| standing.id) else { return Ok(None) };
        let kind = self.stage.kind(id);
        self.stage.horde.remove_structure(id)?;
        Ok(kind)
    }
}
