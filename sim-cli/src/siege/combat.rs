//! The game's damage rules: strikes, towers, deaths and arrivals.

use breachwork_agents::{Bounds, Cell, Event, Layers, Standing, StructureId, Target, Unit, UnitId};
use breachwork_nav::Revision;
use breachwork_tactics::SpatialIndex;
use serde::{Deserialize, Serialize};

use super::{Fall, Siege, is_guard};
use crate::scenario::Kind;
use crate::{Error, Result};

/// Health below this share of a blow is gone: ten blows of a tenth must add up to one.
const ROUNDING: f64 = 1e-3;

/// What the horde's `f32` health has lost to rounding, by structure and by unit index. Without it,
/// small blows would never wear down a great health.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Wounds([Vec<Option<(Target, f64)>>; 2]);

impl Wounds {
    /// The health that is left after a blow.
    fn deal(&mut self, target: Target, index: usize, health: f32, damage: f32) -> f32 {
        let left = self.exact(target, index, health);
        *left -= f64::from(damage);
        if *left <= f64::from(damage) * ROUNDING { 0.0 } else { *left as f32 }
    }

    /// A structure's health after a repair.
    pub(super) fn mend(&mut self, id: StructureId, health: f32, gain: f32, full: f32) -> f32 {
        let mended = self.exact(id.into(), id.index(), health);
        *mended = (*mended + f64::from(gain)).min(full.into());
        *mended as f32
    }

    fn exact(&mut self, target: Target, index: usize, health: f32) -> &mut f64 {
        let table = &mut self.0[usize::from(matches!(target, Target::Unit(_)))];
        table.resize(table.len().max(index + 1), None);
        let known =
            table[index].filter(|&(known, exact)| known == target && exact as f32 == health);
        &mut table[index].insert(known.unwrap_or((target, health.into()))).1
    }
}

/// The towers, and the attackers near them. All of it is worked out from the horde.
#[derive(Clone, Debug, Default)]
pub(super) struct Towers {
    standing: Vec<StructureId>,
    /// The grid's revision when those were listed, and the ground that they cover.
    listed: Option<(Revision, Option<Bounds>)>,
    index: SpatialIndex,
    /// Each with its centre and radius.
    near: Vec<(UnitId, [f32; 2], f32)>,
}

impl Siege<'_> {
    pub(super) fn fight(&mut self) -> Result<()> {
        for index in 0..self.report.events().len() {
            if let Event::Arrived { unit, target: Some(_), .. } = self.report.events()[index]
                && !self.is_visitor(unit)
            {
                self.progress.arrivals.push(self.progress.ticks as u32);
                if self.scenario.absorbs {
                    self.news.absorbed.push(unit);
                    self.dismiss(unit);
                }
            }
        }
        self.heal()?;
        self.fire_towers()?;
        for index in 0..self.report.strikes().len() {
            let strike = self.report.strikes()[index];
            self.hurt(strike.target(), strike.damage(), strike.unit().into())?;
        }
        // One who is absorbed in the tick in which it dies leaves only once.
        self.progress.leaving.sort_unstable();
        self.progress.leaving.dedup();
        for unit in self.progress.leaving.iter().filter_map(|&unit| self.stage.horde.unit(unit)) {
            *if is_guard(unit) {
                &mut self.progress.guards
            } else {
                &mut self.progress.attackers
            } -= 1;
        }
        Ok(())
    }

    fn heal(&mut self) -> Result<()> {
        for aid in self.report.aids() {
            let Some(friend) = self.stage.horde.unit(aid.target()) else { continue };
            let health =
                (friend.health() + aid.health()).min(self.profile(friend.profile()).stats.health);
            self.stage.horde.set_health(aid.target(), health)?;
        }
        Ok(())
    }

    fn dismiss(&mut self, unit: UnitId) {
        self.progress.leaving.push(unit);
    }

    fn hurt(&mut self, target: Target, damage: f32, by: Target) -> Result<()> {
        // An earlier blow of this tick may have brought it down.
        let Ok(health) = self.horde().health(target) else { return Ok(()) };
        match target {
            Target::Unit(unit) => {
                match self.progress.wounds.deal(target, unit.index(), health, damage) {
                    0.0 => {
                        self.news.deaths.push((unit, by));
                        self.dismiss(unit);
                    }
                    left => {
                        self.stage.horde.set_health(unit, left)?;
                        self.stage.horde.report_hit(unit, by)?;
                    }
                }
            }
            Target::Structure(id)
                if self.scenario.absorbs && self.stage.kind(id) == Some(Kind::CORE) => {}
            Target::Structure(id) => {
                match self.progress.wounds.deal(target, id.index(), health, damage) {
                    0.0 => self.bring_down(id)?,
                    left => self.stage.horde.set_health(id, left)?,
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn bring_down(&mut self, id: StructureId) -> Result<()> {
        let cells = self.horde().grid().obstacle(id.obstacle()).map_or(&[][..], |it| it.cells());
        let cells: Vec<[i32; 2]> = cells.iter().map(|&cell| cell.into()).collect();
        let kind = Kind(self.stage.horde.remove_structure(id)?.tag as u8);
        self.news.fell.push(cells[0].into());
        let (kind, time) = (self.scenario.level.legend[kind].symbol, self.time());
        self.progress.falls.push(Fall { kind, cell: cells[0], time, cells });
        Ok(())
    }

    /// Each tower shoots the attacker whose rim is nearest its edge, if that is in range. One with an owner
    /// shoots the units of every other faction instead.
    fn fire_towers(&mut self) -> Result<()> {
        let (horde, cell_size) = (&self.stage.horde, self.scenario.level.cell_size);
        let legend = &self.scenario.level.legend;
        let Some(ground) = self.towers.list(horde, self.scenario) else { return Ok(()) };
        let any_is_owned = legend
            .entries()
            .filter_map(|(kind, _)| legend.build(kind))
            .any(|it| it.tower.and(it.owner).is_some());
        let Towers { near, index, .. } = &mut self.towers;
        let attackers = horde
            .units()
            .filter(|&it| {
                ground.contains(Cell::containing(it.point())) && (any_is_owned || !is_guard(it))
            })
            .filter(|it| it.passage().is_none());
        near.clear();
        near.extend(attackers.map(|it| {
            (
                it.id(),
                it.point(),
                self.scenario.profiles[it.profile().index()].stats.radius / cell_size,
            )
        }));
        index.rebuild(near.iter().map(|&(_, point, _)| (point, 0))).map_err(Error::new)?;
        let widest = near.iter().fold(0.0, |widest: f32, &(.., radius)| widest.max(radius));
        for place in 0..self.towers.standing.len() {
            let id = self.towers.standing[place];
            let Some(&Standing { bounds, tower: Some(tower), owner, .. }) =
                self.horde().planner().structure(id)
            else {
                continue;
            };
            let is_prey = |unit: Unit| {
                let profile = self.profile(unit.profile());
                tower.targets.admit(profile.stats.flying)
                    && owner.map_or(!is_guard(unit), |it| it.index() != profile.faction.index())
            };
            let is_choosy = any_is_owned || tower.targets != Layers::Both;
            let is_prey = |id| !is_choosy || self.horde().unit(id).is_some_and(is_prey);
            if let Some(unit) =
                self.towers.nearest(bounds, tower.range / cell_size, widest, is_prey)
            {
                self.news.shots.push((id, unit));
                self.hurt(unit.into(), tower.dps * self.dt(), id.into())?;
            }
        }
        Ok(())
    }
}

impl Towers {
    /// Lists the towers if the map has changed, and returns the ground that they cover.
    fn list(
        &mut self,
        horde: &breachwork_agents::Horde,
        scenario: &crate::scenario::Scenario,
    ) -> Option<Bounds> {
        let legend = &scenario.level.legend;
        legend.entries().find_map(|(kind, _)| legend.build(kind)?.tower)?;
        let revision = horde.grid().revision();
        if self.listed.is_none_or(|(listed, _)| listed != revision) {
            let towers = || horde.planner().structures().filter_map(|it| Some((it, it.tower?)));
            self.standing.clear();
            self.standing.extend(towers().map(|(standing, _)| standing.id));
            let widest = breachwork_nav::Mover::MAX_WIDTH as i32;
            let covered = towers().map(|(it, tower)| {
                it.bounds.grown((tower.range / scenario.level.cell_size) as i32 + widest)
            });
            self.listed = Some((revision, covered.reduce(Bounds::union)));
        }
        self.listed?.1
    }

    fn nearest(
        &self,
        tower: Bounds,
        range: f32,
        widest: f32,
        is_prey: impl Fn(UnitId) -> bool,
    ) -> Option<UnitId> {
        let (min, max) = (tower.min.centre(), tower.max.centre());
        let centre = [0, 1].map(|axis| min[axis].midpoint(max[axis]));
        let half = [0, 1].map(|axis| (max[axis] - min[axis] + 1.0) / 2.0);
        let length = |[x, y]: [f32; 2]| (x * x + y * y).sqrt();
        let mut best: Option<(f32, UnitId)> = None;
        self.index.for_each_within(centre, length(half) + range + widest, u32::MAX, |found| {
            let (unit, point, radius) = self.near[found.index];
            let gap = length(
                [0, 1].map(|axis| ((point[axis] - centre[axis]).abs() - half[axis]).max(0.0)),
            ) - radius;
            if gap <= range && best.is_none_or(|best| (gap, unit) < best) && is_prey(unit) {
                best = Some((gap, unit));
            }
        });
        best.map(|(_, unit)| unit)
    }
}
