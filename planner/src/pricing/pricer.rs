//! What breaking one structure costs one class, as things stand now.

use breachwork_fields::IMPASSABLE;
use breachwork_nav::Grid;

use super::capacity::slots_by_face;
use super::crews::{Crew, Crews};
use crate::base::Base;
use crate::base::goal::AFTER_RAIDS;
use crate::learning::grudge::discounted;
use crate::learning::lessons::Lessons;
use crate::{Attacker, Standing, StructureId};

/// Prices up to here, over 300,000 cells of walking, are exact. Those above are squeezed in order
/// into the next doubling, so that no sum wraps round and the weaker of two huge walls still wins.
const EXACT_PRICE: f32 = (1 << 27) as f32;

/// What infinite reluctance adds to a break: more than any open way but the longest of mazes.
const LAST_RESORT: f32 = (1 << 26) as f32;

/// Raiders give up a raid that is repaired faster than they strike when it weighs this much.
const RAID_PATIENCE_SECONDS: f32 = 30.0;

/// Whom a unit counts on at a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Help {
    /// Those who are on it already, out of so many living.
    Present(u32),
    /// The same, for a unit that is itself one of those on this structure.
    Among(u32, StructureId),
    /// As many as fit, out of so many living.
    Expected(u32),
}

impl Default for Help {
    fn default() -> Self {
        Self::Expected(1)
    }
}

impl Help {
    fn living(self) -> u32 {
        let (Self::Present(living) | Self::Among(living, _) | Self::Expected(living)) = self;
        living
    }

    /// The same help, for a unit with this commitment.
    #[inline]
    pub(crate) fn given(self, commitment: Option<StructureId>) -> Self {
        match (self, commitment) {
            (Self::Present(living), Some(id)) => Self::Among(living, id),
            _ => self,
        }
    }
}

/// One break, as a crew would make it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Breaking {
    /// The time that it is expected to take. Infinite if it cannot be made from this face.
    pub(crate) seconds: f32,
    /// The same, had nothing been learnt.
    pub(crate) promised_seconds: f32,
    pub(crate) dps: f32,
    pub(crate) crew: u32,
    pub(crate) slots: u32,
}

/// Standing at one structure to strike it, in a field's costs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Stay {
    /// How long it takes, by face.
    pub(crate) time: [u32; 4],
    /// What counts against it as a prize, if it is repaired faster than it is struck.
    pub(crate) futility: u32,
}

/// Works out prices from how things stand now.
#[derive(Clone, Copy)]
pub(crate) struct Pricer<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) base: &'a Base,
    pub(crate) attacker: &'a Attacker,
    pub(crate) help: Help,
    pub(crate) crews: Option<&'a Crews>,
    pub(crate) lessons: Option<&'a Lessons>,
    /// Seconds off for the structures that the class is already making for.
    pub(crate) head_starts: &'a [Option<(StructureId, f32)>],
}

impl Pricer<'_> {
    fn can_harm(&self, standing: &Standing) -> bool {
        self.base.is_fair_game(standing, self.attacker.profile.faction)
            && self.attacker.profile.dps_against(standing.material) > 0.0
            && standing.health.is_finite()
    }

    /// False if this class can neither break the structure nor expect it to be lifted.
    pub(crate) fn may_pass(&self, index: usize) -> bool {
        self.base
            .by_index(index)
            .is_some_and(|it| self.can_harm(it) || self.wait_seconds(it).is_some())
    }

    /// The time of a break, by face. `None` if this class cannot break it.
    pub(crate) fn breaking(&self, standing: &Standing) -> Option<[Breaking; 4]> {
        let own = self.attacker.profile.dps_against(standing.material);
        if !self.can_harm(standing) {
            return None;
        }
        let repair = self.lessons.and_then(|lessons| lessons.repair(standing));
        let there = self.crews.map_or(Crew::default(), |crews| crews.on(standing.id));
        Some(slots_by_face(self.grid, standing.id, self.attacker).map(|slots| {
            // When all who live are on it, the unit that asks is one of them, not one more.
            let size = match self.help {
                Help::Among(_, id) if id == standing.id => there.assigned,
                Help::Present(living) | Help::Among(living, _) => {
                    there.assigned.saturating_add(1).min(living)
                }
                Help::Expected(living) => slots.min(living),
            };
            let dps = there.dps(size, own, slots);
            let promised_seconds = if dps > standing.regeneration {
                (standing.health / (dps - standing.regeneration)).min(f32::MAX)
            } else {
                self.seconds_with_help(
                    standing,
                    there.dps(slots.min(self.help.living()), own, slots),
                )
            };
            let learnt = repair.map_or(0.0, |it| it.break_seconds(standing.health, dps));
            let seconds = promised_seconds.max(learnt.min(f32::MAX));
            Breaking {
                seconds,
                promised_seconds,
                dps,
                crew: size.max(there.assigned).clamp(1, slots),
                slots,
            }
        }))
    }

    /// For a structure that regenerates faster than those at hand strike. If nobody started on it
    /// until enough had, nobody ever would.
    #[cold]
    fn seconds_with_help(&self, standing: &Standing, full_dps: f32) -> f32 {
        if self.crews.is_none() {
            return f32::INFINITY;
        }
        // Where the whole class is too weak it is a last resort, as other classes may join in.
        (standing.health / (full_dps - standing.regeneration).max(0.0)).min(f32::MAX)
    }

    /// The seconds of grudge against a structure.
    pub(crate) fn grudge(&self, standing: &Standing) -> f32 {
        self.lessons.map_or(0.0, |lessons| lessons.grudge(standing.bounds))
    }

    pub(crate) fn rebuild_seconds(&self, standing: &Standing) -> f32 {
        self.lessons.map_or(0.0, |lessons| lessons.rebuild_seconds(standing.bounds))
    }

    /// How long it is worth waiting for an unbreakable block to be lifted.
    pub(crate) fn wait_seconds(&self, standing: &Standing) -> Option<f32> {
        self.lessons.filter(|_| standing.health.is_infinite())?.wait_seconds(standing.bounds)
    }

    /// The break from the roomiest face.
    pub(crate) fn best_breaking(&self, standing: &Standing) -> Option<Breaking> {
        self.breaking(standing)?.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds))
    }

    #[inline]
    pub(crate) fn doubts_breaks(&self) -> bool {
        self.lessons.is_some_and(Lessons::doubts_breaks)
    }

    /// The health of a plain wall that would take as long, for choosing among pieces in reach.
    #[inline]
    pub(crate) fn effective_health(&self, standing: &Standing) -> f32 {
        if standing.regeneration == 0.0 && !self.doubts_breaks() {
            return standing.health;
        }
        self.best_breaking(standing).map_or(standing.health, |it| {
            let extra = it.seconds - standing.health / it.dps + self.rebuild_seconds(standing);
            standing.health + extra * it.dps
        })
    }

    /// What a break weighs when choosing, by face.
    pub(crate) fn prices(&self, index: usize) -> [u32; 4] {
        let Some(standing) = self.base.by_index(index) else { return [IMPASSABLE; 4] };
        let (reluctance, rate) =
            (self.attacker.profile.reluctance, self.attacker.cost_per_second());
        let Some(faces) = self.breaking(standing) else {
            return [self.wait_seconds(standing).map_or(IMPASSABLE, |it| squeezed(it * rate)); 4];
        };
        let head_start = self.head_starts.iter().flatten().find(|(id, _)| *id == standing.id);
        let off = self.grudge(standing) + head_start.map_or(0.0, |&(_, seconds)| seconds);
        let rebuilt = self.rebuild_seconds(standing);
        faces.map(|Breaking { seconds, promised_seconds, dps, .. }| {
            if seconds.is_infinite() {
                return IMPASSABLE;
            }
            // Neither a grudge nor a taste for breaking makes wasted work any cheaper.
            let promised = if dps > standing.regeneration { promised_seconds } else { 0.0 };
            let wasted = seconds - promised + rebuilt;
            squeezed(if reluctance.is_finite() {
                (discounted((promised * reluctance).min(f32::MAX), off)
                    + wasted * reluctance.max(1.0))
                    * rate
            } else {
                LAST_RESORT + (seconds + rebuilt) * rate
            })
        })
    }

    /// What is known of standing and striking this structure, besides the price of a break.
    pub(crate) fn stay(&self, index: usize) -> Stay {
        let standing = self.base.by_index(index);
        let Some((standing, faces)) = standing.and_then(|it| Some((it, self.breaking(it)?))) else {
            return Stay::default();
        };
        let rate = self.attacker.cost_per_second();
        let best =
            faces.into_iter().fold(faces[0], |a, b| if b.seconds < a.seconds { b } else { a });
        let repair = self.lessons.and_then(|lessons| lessons.repair(standing));
        let is_futile = repair.is_some_and(|it| it.is_own && !it.is_outpaced_by(best.dps));
        let wasted = if is_futile { best.seconds - best.promised_seconds } else { 0.0 };
        let gives_up = standing.core_of.is_none() && wasted > RAID_PATIENCE_SECONDS;
        Stay {
            time: faces.map(|it| squeezed(it.seconds * rate)),
            futility: squeezed(wasted.max(0.0) * rate) + if gives_up { AFTER_RAIDS } else { 0 },
        }
    }
}

fn squeezed(price: f32) -> u32 {
    if price <= EXACT_PRICE {
        return (price + 0.5) as u32;
    }
    // The bits of positive floats rise with their values, and span less than 2^30 above here.
    EXACT_PRICE as u32 + (price.to_bits() - EXACT_PRICE.to_bits()) / 8
}
