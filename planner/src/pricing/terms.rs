//! The terms on which a field is priced, which hold until it is next rebuilt.

use breachwork_nav::{Bounds, LinkId, Revision, StableHasher};

use super::ledger::Price;
use super::pricer::{Help, Pricer, Stay};
use super::tolls::AreaToll;
use crate::StructureId;

/// How many units stand for a class when the planner asks what its plans are.
pub(crate) const SCOUTS: usize = 8;

/// Changes whenever the price of any structure may have.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Stamp {
    pub(crate) revision: Revision,
    pub(crate) wounds: StableHasher,
    pub(crate) history: StableHasher,
    pub(crate) crews: u32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Terms {
    pub(crate) help: Help,
    pub(crate) head_starts: [Option<(StructureId, f32)>; SCOUTS],
    /// Whether towers' fire is tolled.
    pub(crate) fears_fire: bool,
    /// Whether the time spent standing at a structure matters, for fire or for repair.
    pub(crate) weighs_stays: bool,
    pub(crate) areas: Vec<AreaToll>,
    /// For the queues at links, sorted.
    pub(crate) link_tolls: Vec<(LinkId, u32)>,
    /// `None` while anything that has been learnt is fading.
    pub(crate) stamp: Option<Stamp>,
}

impl Terms {
    /// Those of this pricer, with no head starts, tolls on areas or links, or stamp.
    pub(crate) fn reset(&mut self, pricer: &Pricer) {
        (self.help, self.head_starts, self.stamp) = (pricer.help, [None; SCOUTS], None);
        self.fears_fire = pricer.attacker.profile.caution > 0.0 && pricer.base.sectors.towers > 0;
        self.weighs_stays = self.fears_fire || pricer.doubts_breaks();
        self.areas.clear();
        self.link_tolls.clear();
    }

    /// Adds a toll for each step that ends with the body's centre on this ground.
    pub(crate) fn toll_over(&mut self, pricer: &Pricer, ground: Bounds, seconds: f32) {
        let half = pricer.attacker.mover.width() as i32 / 2;
        let squares = Bounds::new(ground.min.offset(-half, -half), ground.max.offset(-half, -half));
        self.areas.push(AreaToll::new(pricer.attacker, squares, seconds));
    }

    /// What a structure costs on these terms, as things stand now.
    pub(crate) fn price(&self, pricer: &Pricer, index: usize) -> Price {
        let pricer = Pricer { help: self.help, head_starts: &self.head_starts, ..*pricer };
        let stay = if self.weighs_stays { pricer.stay(index) } else { Stay::default() };
        Price { index: index as u32, faces: pricer.prices(index), stay }
    }

    /// Whether every structure is sure to cost the same on both.
    pub(crate) fn price_alike(&self, other: &Self) -> bool {
        let of = |it: &Self| (it.stamp, it.help, it.head_starts, it.weighs_stays);
        self.stamp.is_some() && of(self) == of(other)
    }
}
