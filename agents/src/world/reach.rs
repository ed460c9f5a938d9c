//! Who can walk where, without a search.

use breachwork_nav::{Components, Grid, Revision};
use breachwork_planner::Attacker;

use crate::contract::counters::Counters;

/// The connected components of each mover that has needed them, and the grid's revision when they
/// were last brought up to date. That is done only when a unit waits for them, so a game with no
/// fights never pays for it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Reach(Vec<(Components, Revision)>);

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
        match self.0.iter_mut().find(|(it, _)| it.mover() == attacker.mover()) {
            Some((components, revision)) => {
                components.update(grid);
                *revision = grid.revision();
            }
            None => self.0.push((Components::new(grid, attacker.mover()), grid.revision())),
        }
    }

    /// The attacker's components, if they are up to date.
    #[inline]
    pub(crate) fn of(&self, grid: &Grid, attacker: &Attacker) -> Option<&Components> {
        let (components, revision) =
            self.0.iter().find(|(it, _)| it.mover() == attacker.mover())?;
        (*revision == grid.revision()).then_some(components)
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
