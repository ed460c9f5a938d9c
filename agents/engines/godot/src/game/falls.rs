//! Where things stood when their health ran out, which the horde forgets as it removes them.

use breachwork_agents::{Cell, Horde, Report, Target};

use crate::refusal::Result;

pub(crate) struct Fall {
    pub(crate) target: Target,
    /// A unit's or a quarry's.
    pub(crate) position: [f32; 2],
    /// A structure's.
    pub(crate) cells: Vec<Cell>,
}

/// Those whose health has run out since the last step.
#[derive(Default)]
pub(crate) struct Falls(Vec<Target>);

impl Falls {
    /// Those that a save holds.
    pub(crate) fn pending_in(horde: &Horde) -> Self {
        let units = horde.units().map(|it| Target::from(it.id()));
        let structures = horde.planner().structures().map(|it| it.id.into());
        let quarries = horde.planner().quarries().map(|it| it.id.into());
        let all = units.chain(structures).chain(quarries);
        Self(all.filter(|&it| horde.health(it) == Ok(0.0)).collect())
    }

    /// [`Horde::set_health`], by which alone anything falls.
    #[inline]
    pub(crate) fn set_health(&mut self, horde: &mut Horde, target: Target, health: f32) -> Result {
        let before = horde.health(target)?;
        horde.set_health(target, health)?;
        match (before == 0.0, horde.health(target)? == 0.0) {
            (false, true) => self.0.push(target),
            (true, false) => self.0.retain(|&it| it != target),
            _ => {}
        }
        Ok(())
    }

    /// Deals a step's damage, and then heals those who have lived through it, up to their profiles' health.
    pub(crate) fn apply(&mut self, horde: &mut Horde, report: &Report) -> Result {
        for strike in report.strikes() {
            self.set_health(
                horde,
                strike.target(),
                horde.health(strike.target())? - strike.damage(),
            )?;
        }
        for aid in report.aids() {
            let Some(friend) = horde.unit(aid.target()) else { continue };
            let (health, full) =
                (friend.health(), horde.profile(friend.profile()).map_or(0.0, |it| it.1.health));
            if 0.0 < health && health < full {
                horde.set_health(aid.target(), full.min(health + aid.health()))?;
            }
        }
        Ok(())
    }

    /// What the next step will remove.
    pub(crate) fn coming(&self, horde: &Horde) -> Vec<Fall> {
        self.0.iter().filter_map(|&target| Fall::of(target, horde)).collect()
    }

    /// Forgets those that have gone.
    pub(crate) fn settle(&mut self, horde: &Horde) {
        self.0.retain(|&it| horde.health(it).is_ok());
    }
}

impl Fall {
    fn of(target: Target, horde: &Horde) -> Option<Self> {
        let (grid, mut fall) =
            (horde.grid(), Self { target, position: [0.0; 2], cells: Vec::new() });
        match target {
            Target::Unit(id) => fall.position = horde.unit(id)?.position(),
            Target::Structure(id) => fall.cells = grid.obstacle(id.obstacle())?.cells().to_vec(),
            Target::Quarry(id) => fall.position = grid.to_world(horde.planner().quarry(id)?.point),
            _ => return None,
        }
        Some(fall)
    }
}
