//! Who can walk where, without a search.

use breachwork_nav::{Components, Grid};
use breachwork_planner::Attacker;

/// Components for each mover that has asked, brought up to date only when it asks again.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Reach(Vec<Components>);

impl Reach {
    pub(crate) fn of(&mut self, grid: &Grid, attacker: &Attacker) -> &Components {
        let mover = attacker.mover();
        let place = self.0.iter().position(|it| it.mover() == mover).unwrap_or_else(|| {
            self.0.push(Components::new(grid, mover));
            self.0.len() - 1
        });
        self.0[place].update(grid);
        &self.0[place]
    }

    /// Whether the attacker can walk from one point to beside the other.
    pub(crate) fn connects(
        &mut self,
        grid: &Grid,
        attacker: &Attacker,
        from: [f32; 2],
        to: [f32; 2],
    ) -> bool {
        let ends = attacker.footing(grid, from).zip(attacker.footing(grid, to));
        ends.is_some_and(|(from, to)| self.of(grid, attacker).can_reach(from, to))
    }
}
