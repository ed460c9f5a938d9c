//! All that has been learnt: what the planner tells it, and what pricing asks of it.

use breachwork_nav::{Bounds, Cell};

use super::attacks::Attacks;
use super::grudge::Grudges;
use super::rebuilds::{Rebuilds, Unentered};
use super::repairs::{Repair, Repairs};
use super::shut_ways::{ShutWay, ShutWays};
use crate::base::Base;
use crate::{Standing, StructureId, Teamwork};

/// A rise in one unit's time to its goal that the player caused.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Delay {
    pub(crate) seconds: f32,
    /// What was built, or where a quarry slipped through.
    pub(crate) place: Bounds,
    /// Where the unit stood. `None` if it was a quarry that delayed it.
    pub(crate) unit: Option<Cell>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Lessons {
    /// [`Teamwork::grudge`]. At 0 nothing is learnt.
    weight: f32,
    memory_seconds: f32,
    pub(crate) clock: f64,
    attacks: Attacks,
    /// The structure that has just been built. Setting its health at once is no attack on it.
    newest: Option<StructureId>,
    repairs: Repairs,
    rebuilds: Rebuilds,
    shut_ways: ShutWays,
    grudges: Grudges,
}

/// What happened. `has_crew` says whether units that have struck the structure are still on it.
impl Lessons {
    pub(crate) fn new(teamwork: &Teamwork) -> Self {
        Self {
            weight: teamwork.grudge,
            memory_seconds: teamwork.grudge_memory_seconds,
            ..Self::default()
        }
    }

    pub(crate) fn pass(&mut self, seconds: f32, base: &Base) {
        self.finish_building(base);
        self.clock += f64::from(seconds);
        self.repairs.fade(seconds, self.memory_seconds, &self.attacks);
        self.rebuilds.fade(seconds, self.memory_seconds);
        self.shut_ways.fade(seconds, self.memory_seconds);
        self.grudges.fade(seconds, self.memory_seconds);
    }

    fn can_learn_from(&self, health: f32) -> bool {
        self.weight > 0.0 && health.is_finite()
    }

    /// A blow was dealt, which should take `damage` off the structure.
    #[inline]
    pub(crate) fn note_blow(&mut self, standing: &Standing, damage: f32, has_crew: bool) {
        if self.can_learn_from(standing.health) {
            let attack = self.attacks.strike(standing.id, standing.health, self.clock, has_crew);
            let overdue = attack.promise(damage, self.clock);
            if overdue > 0.0 {
                self.repairs.add(standing, overdue, attack, self.clock);
            }
        }
    }

    /// The health of the structure, which is given as it was, has been set.
    #[inline]
    pub(crate) fn note_health(&mut self, before: &Standing, health: f32, has_crew: bool) {
        let (id, clock) = (before.id, self.clock);
        if !self.can_learn_from(before.health.max(health)) || self.newest == Some(id) {
            return;
        }
        if health < before.health {
            self.attacks.strike(id, before.health, clock, has_crew).deliver(before.health - health);
        } else if health > before.health
            // Repairs between waves cost the attackers nothing.
            && let Some(attack) = self.attacks.on(id).filter(|it| it.is_on(clock, has_crew))
        {
            self.repairs.add(
                &Standing { health, ..*before },
                health - before.health,
                attack,
                clock,
            );
        }
    }

    pub(crate) fn note_building(&mut self, standing: &Standing, base: &Base) {
        if self.weight > 0.0 {
            self.finish_building(base);
            self.newest = Some(standing.id);
            self.attacks.take(standing.id);
            self.grudges.forget_baits(standing.bounds);
        }
    }

    /// A door has been opened or shut, which is as if it were lifted or built. True if prices change.
    pub(crate) fn note_door(&mut self, ground: Bounds, is_open: bool) -> bool {
        self.grudges.forget_baits(ground);
        let is_grudged = is_open && self.grudges.against(ground) > 0.0;
        if is_grudged {
            self.grudges.add_bait(ground);
        }
        is_open && self.shut_ways.note_lift(ground, self.clock) || is_grudged
    }

    fn finish_building(&mut self, base: &Base) {
        if let Some(standing) = self.newest.take().and_then(|id| base.get(id)) {
            self.rebuilds.note_building(standing, self.clock);
        }
    }

    /// With no crew on it, it was not broken: the player took it away. True if prices change.
    pub(crate) fn note_removal(&mut self, standing: &Standing, has_crew: bool) -> bool {
        if self.weight == 0.0 {
            return false;
        }
        let (ground, clock) = (standing.bounds, self.clock);
        let attack = self.attacks.take(standing.id).filter(|it| it.is_on(clock, has_crew));
        self.repairs.note_removal(standing);
        let was_shut = match attack {
            Some(attack) => {
                self.rebuilds.note_breach(standing, &attack, clock);
                self.shut_ways.note_breach(ground)
            }
            None => self.shut_ways.note_lift(ground, clock),
        };
        self.grudges.forget_baits(ground);
        let is_grudged = self.grudges.against(ground) > 0.0;
        if is_grudged && has_crew {
            self.grudges.settle(ground);
        } else if is_grudged {
            self.grudges.add_bait(ground);
        }
        was_shut || is_grudged
    }

    /// Where [`Self::note_unit`] would tell something new, if anywhere.
    pub(crate) fn unentered_breaches(&self) -> Option<Unentered> {
        self.rebuilds.unentered(self.clock)
    }

    /// A unit on foot has been seen here.
    pub(crate) fn note_unit(&mut self, cell: Cell) {
        self.rebuilds.note_unit(cell, self.clock);
    }

    /// Takes in the delays that have just come to light. True if a way is newly worth waiting at.
    pub(crate) fn note_delays(&mut self, delays: &mut [Delay]) -> bool {
        delays.sort_unstable_by(|a, b| b.seconds.total_cmp(&a.seconds));
        // Many units and classes suffer one edit, so only the worst delay earns a grudge.
        if let Some(&Delay { seconds, place, unit }) = delays.first() {
            let ground = unit.map_or(place, |unit| place.union(unit.into()));
            self.grudges.add(ground, seconds, unit.is_none(), self.weight);
        }
        let mut is_worth_waiting = false;
        for &Delay { seconds, place, unit } in delays.iter().filter(|it| it.seconds > 0.0) {
            is_worth_waiting |= unit
                .is_some_and(|unit| self.shut_ways.add(place, unit, seconds, self.clock))
                && self.wait_seconds(place).is_some();
        }
        is_worth_waiting
    }
}

/// What it costs.
impl Lessons {
    /// Whether nothing that has been learnt bears on the price of any structure.
    pub(crate) fn is_blank(&self) -> bool {
        !self.doubts_breaks() && self.grudges.is_empty() && self.shut_ways.all().is_empty()
    }

    /// Whether any break is expected to take longer than its health says.
    #[inline]
    pub(crate) fn doubts_breaks(&self) -> bool {
        !(self.repairs.is_empty() && self.rebuilds.is_empty())
    }

    #[inline]
    pub(crate) fn repair(&self, standing: &Standing) -> Option<Repair> {
        if self.repairs.is_empty() {
            return None;
        }
        let is_struck = self.attacks.on(standing.id).is_some_and(|it| it.is_on(self.clock, false));
        self.repairs.of(standing.bounds, is_struck, self.weight)
    }

    /// The seconds that a break here is expected to waste, by being rebuilt.
    #[inline]
    pub(crate) fn rebuild_seconds(&self, ground: Bounds) -> f32 {
        if self.rebuilds.is_empty() {
            0.0
        } else {
            (self.rebuilds.seconds(ground) * self.weight).min(f32::MAX)
        }
    }

    pub(crate) fn times_rebuilt(&self, ground: Bounds) -> u32 {
        self.rebuilds.times(ground)
    }

    /// Each way that has been shut on units, with the seconds that it costs.
    pub(crate) fn shut_ways(&self) -> impl Iterator<Item = (&ShutWay, f32)> {
        self.shut_ways.all().iter().map(|it| (it, it.lost * self.weight))
    }

    /// How soon an unbreakable block here is likely to be lifted, if that is worth waiting for.
    pub(crate) fn wait_seconds(&self, ground: Bounds) -> Option<f32> {
        self.shut_ways.wait_seconds(ground, self.clock)
    }

    /// Each gap that is probably a bait, and the seconds that a cell of it costs.
    pub(crate) fn baits(&self) -> impl Iterator<Item = (Bounds, f32)> {
        self.grudges.baits()
    }

    /// The seconds that come off a break here.
    pub(crate) fn grudge(&self, ground: Bounds) -> f32 {
        self.grudges.against(ground)
    }

    pub(crate) fn is_grudge_for_quarry(&self, ground: Bounds) -> bool {
        self.grudges.is_for_quarry(ground)
    }

    pub(crate) fn is_sound(&self, teamwork: &Teamwork, base: &Base, map: Bounds) -> bool {
        (self.weight, self.memory_seconds) == (teamwork.grudge, teamwork.grudge_memory_seconds)
            && (self.weight == 0.0 || base.iter().all(|it| self.attacks.has_room_for(it.id)))
            && self.repairs.is_sound()
            && self.rebuilds.is_sound(map)
            && self.shut_ways.is_sound()
    }
}
