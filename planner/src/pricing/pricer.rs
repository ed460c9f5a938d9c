//! What breaking one structure costs one class, as things stand now.

use breachwork_fields::IMPASSABLE;
use breachwork_nav::Grid;

use super::capacity::slots_by_face;
use super::crews::{Crew, Crews};
use super::grudge::{Grudges, discounted};
use crate::base::Base;
use crate::{Attacker, Standing, StructureId};

/// Prices up to here, over 300,000 cells of walking, are exact. Those above are squeezed in order
/// into the next doubling, so that no sum wraps round and the weaker of two huge walls still wins.
const EXACT_PRICE: f32 = (1 << 27) as f32;

/// What infinite reluctance adds to a break: more than any open way but the longest of mazes.
const LAST_RESORT: f32 = (1 << 26) as f32;

/// Whom a unit counts on at a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Help {
    /// Those who are on it already, out of so many living.
    Present(u32),
    /// The same, for a unit that is itself one of those on this structure.
    Among(u32, StructureId),
    /// As many as fit, out of so many living.
    Expected(u32),
}

impl Help {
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
    pub(crate) seconds: f32,
    pub(crate) crew: u32,
    pub(crate) slots: u32,
}

/// Works out prices from how things stand now.
#[derive(Clone, Copy)]
pub(crate) struct Pricer<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) base: &'a Base,
    pub(crate) attacker: &'a Attacker,
    pub(crate) help: Help,
    pub(crate) crews: Option<&'a Crews>,
    pub(crate) grudges: Option<&'a Grudges>,
    /// Seconds off for the structures that the class is already making for.
    pub(crate) head_starts: &'a [Option<(StructureId, f32)>],
}

impl Pricer<'_> {
    /// The true time of a break, by face. `None` if this class cannot break it.
    pub(crate) fn breaking(&self, standing: &Standing) -> Option<[Breaking; 4]> {
        let own = self.attacker.profile.dps_against(standing.material);
        let fair = self.base.is_fair_game(standing, self.attacker.profile.faction);
        if !fair || own <= 0.0 || standing.health.is_infinite() {
            return None;
        }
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
            let seconds = (standing.health / there.dps(size, own, slots)).min(f32::MAX);
            Breaking { seconds, crew: size.max(there.assigned).clamp(1, slots), slots }
        }))
    }

    /// The seconds of grudge against a structure.
    pub(crate) fn grudge(&self, standing: &Standing) -> f32 {
        self.grudges.map_or(0.0, |grudges| grudges.against(standing.bounds))
    }

    /// What a break weighs when choosing, by face.
    pub(crate) fn prices(&self, index: usize) -> [u32; 4] {
        let standing = self.base.by_index(index);
        let Some((standing, faces)) = standing.and_then(|it| Some((it, self.breaking(it)?))) else {
            return [IMPASSABLE; 4];
        };
        let head_start = self.head_starts.iter().flatten().find(|(id, _)| *id == standing.id);
        let off = self.grudge(standing) + head_start.map_or(0.0, |&(_, seconds)| seconds);
        let (reluctance, rate) =
            (self.attacker.profile.reluctance, self.attacker.cost_per_second());
        faces.map(|Breaking { seconds, .. }| {
            squeezed(if reluctance.is_finite() {
                discounted((seconds * reluctance).min(f32::MAX), off) * rate
            } else {
                LAST_RESORT + seconds * rate
            })
        })
    }
}

fn squeezed(price: f32) -> u32 {
    if price <= EXACT_PRICE {
        return (price + 0.5) as u32;
    }
    // The bits of positive floats rise with their values, and span less than 2^30 above here.
    EXACT_PRICE as u32 + (price.to_bits() - EXACT_PRICE.to_bits()) / 8
}
