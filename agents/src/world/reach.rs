//! Who can walk where, without a search.

use std::sync::OnceLock;

use breachwork_nav::{Components, Grid, Mover, Revision};
use breachwork_planner::Attacker;

use crate::contract::counters::Counters;

/// The connected components of each mover that has needed them, and the grid's revision when they
/// were last brought up to date. That is done only when a unit waits for them, so a game with no
/// fights never pays for it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Reach(Vec<Known>);

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Known {
    mover: Mover,
    revision: Revision,
    /// They follow from the grid, so after a save they are worked out again on first use.
    #[cfg_attr(feature = "serde", serde(skip))]
    components: OnceLock<Components>,
}

impl Reach {
    /// Whether this attacker's questions can be answered now. A flyer has none.
    #[inline]
    pub(crate) fn is_ready(&self, grid: &Grid, attacker: &Attacker) -> bool {
        attacker.profile().flying || self.of(grid, attacker).is_some()
    }

    pub(crate) fn make_ready(&mut self, grid: &Grid, attacker: &Attacker, counters: &mut Counters) {
        if self.is_ready(grid, attacker) {
            return;
        }
        counters.component_updates += 1;
        let (mover, revision) = (attacker.mover(), grid.revision());
        match self.0.iter_mut().find(|it| it.mover == mover) {
            Some(known) => {
                known.components.get_mut().into_iter().for_each(|it| it.update(grid));
                known.revision = revision;
            }
            None => {
                let components = Components::new(grid, mover).into();
                self.0.push(Known { mover, revision, components });
            }
        }
    }

    /// The attacker's components, if they are up to date.
    #[inline]
    pub(crate) fn of(&self, grid: &Grid, attacker: &Attacker) -> Option<&Components> {
        let Known { mover, revision, components } =
            self.0.iter().find(|it| it.mover == attacker.mover())?;
        (*revision == grid.revision())
            .then(|| components.get_or_init(|| Components::new(grid, *mover)))
    }

    /// Whether the attacker, which must be ready, can walk from one point to beside the other.
    pub(crate) fn connects(
        &self,
        grid: &Grid,
        attacker: &Attacker,
        from: [f32; 2],
        to: [f32; 2],
    ) -> bool {
        let ends = attacker.footing(grid, from).zip(attacker.footing(grid, to));
        ends.zip(self.of(grid, attacker)).is_some_and(|((from, to), it)| it.can_reach(from, to))
    }
}
