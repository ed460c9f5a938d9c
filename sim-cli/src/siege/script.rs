//! The player's part: a scenario's events, and the edits that they make.

use breachwork_agents::{Cell, Standing, StructureId};
use breachwork_nav::Occupant;

use super::Siege;
use crate::Result;
use crate::scenario::{Build, Edit, Kind};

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
                    Edit::Repair { at, health } => {
                        if let Some(id) = self.structure_at(at) {
                            self.repair(id, health)?;
                        }
                    }
                    Edit::Door { at, open } => {
                        if let Some(id) = self.structure_at(at) {
                            self.stage.horde.set_open(id, open)?;
                        }
                    }
                    // Those who appear in this tick must hear it too.
                    Edit::Noise { .. } | Edit::Order(_) => {}
                }
            }
        }
        Ok(())
    }

    pub(super) fn structure_at(&self, cell: Cell) -> Option<StructureId> {
        self.horde().planner().structure_at(self.horde().grid(), cell).map(|standing| standing.id)
    }

    /// Builds one cell of a kind of structure, unless the cell is blocked.
    pub fn build(&mut self, kind: Kind, at: Cell) -> Result<Option<StructureId>> {
        let Some(build) = self.scenario.level.legend.build(kind) else { return Ok(None) };
        self.build_with_health(kind, build.health, at)
    }

    /// The same, with another health than its symbol's.
    pub fn build_with_health(
        &mut self,
        kind: Kind,
        health: f32,
        at: Cell,
    ) -> Result<Option<StructureId>> {
        let is_open = self.horde().grid().occupant(at) == Occupant::Open;
        let Some(build) = self.scenario.level.legend.build(kind).filter(|_| is_open) else {
            return Ok(None);
        };
        let structure = self.stage.structure(kind, Build { health, ..build }, &[at]);
        Ok(Some(self.stage.horde.add_structure(structure)?))
    }

    /// The health that a structure had when it was built.
    pub fn full_health(&self, standing: &Standing) -> f32 {
        let usual = || self.scenario.level.legend.build(Kind(standing.tag as u8));
        let own = self.stage.own_healths.get(&standing.id).copied();
        own.or_else(|| Some(usual()?.health)).unwrap_or(standing.health)
    }

    /// Gives a structure this much health, up to its full health, and says whether it is then whole.
    pub fn repair(&mut self, id: StructureId, gain: f32) -> Result<bool> {
        let Some(&standing) = self.horde().planner().structure(id) else { return Ok(false) };
        let full = self.full_health(&standing);
        if standing.health >= full {
            return Ok(true);
        }
        let health = self.progress.wounds.mend(id, standing.health, gain, full);
        self.stage.horde.set_health(id, health)?;
        Ok(health >= full)
    }

    /// Removes the structure on a cell, if there is one, and returns its kind.
    pub fn remove(&mut self, at: Cell) -> Result<Option<Kind>> {
        let Some(id) = self.structure_at(at) else { return Ok(None) };
        let kind = self.stage.kind(id);
        self.stage.horde.remove_structure(id)?;
        Ok(kind)
    }
}
