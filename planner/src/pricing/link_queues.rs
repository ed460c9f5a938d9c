//! For each link, how many units have lately been held up on their way to it.

use breachwork_nav::{Grid, LinkId};

use crate::Attacker;

/// A queue of fewer units than this is forgotten.
const FORGOTTEN: f32 = 0.005;

/// Waits are counted in steps of this, so that a queue's every change does not call for a new field.
const GRAIN_SECONDS: f32 = 0.5;

/// No wait counts for more than this cost, which is far from overflowing a sum.
const MOST_TOLL: u32 = 1 << 26;

/// Sorted by link.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct LinkQueues(Vec<(LinkId, f32)>);

impl LinkQueues {
    pub(crate) fn add(&mut self, link: LinkId, units: f32) {
        match self.0.binary_search_by_key(&link, |it| it.0) {
            Ok(place) => self.0[place].1 += units,
            Err(place) => self.0.insert(place, (link, units)),
        }
    }

    /// Keeps this share of each.
    pub(crate) fn fade(&mut self, kept: f32) {
        self.0.retain(|&(_, units)| units >= FORGOTTEN);
        self.0.iter_mut().for_each(|(_, units)| *units *= kept);
    }

    /// What the wait at each link costs. A unit in a queue has half of it ahead, on average.
    pub(crate) fn tolls(
        &self,
        grid: &Grid,
        attacker: &Attacker,
    ) -> impl Iterator<Item = (LinkId, u32)> {
        self.0.iter().filter_map(|&(id, units)| {
            let grains = (units / 2.0 * grid.link(id)?.interval / GRAIN_SECONDS).floor();
            let toll = (grains * GRAIN_SECONDS * attacker.cost_per_second()) as u32;
            (toll > 0).then_some((id, toll.min(MOST_TOLL)))
        })
    }
}
