//! The guards' posts and orders.

use breachwork_agents::machines::{GuardState, Post};
use breachwork_agents::{Order, UnitId};

use super::Siege;
use crate::Result;

/// All that is needed to give a guard its post again.
#[derive(Clone, Copy, Debug)]
pub(super) struct Posting {
    pub(super) unit: UnitId,
    /// Its place among the scenario's guards.
    pub(super) post: usize,
    /// Where it appeared. Those who share a post each keep a place of their own.
    pub(super) position: [f32; 2],
}

impl Siege<'_> {
    /// What a guard is doing.
    pub fn guard_state(&self, unit: UnitId) -> Option<GuardState> {
        self.progress.sentries.state(unit)
    }

    /// Takes a guard off its post, and gives it an order. One that is gone is passed over.
    pub fn command_guard(&mut self, unit: UnitId, order: Order) -> Result<()> {
        if self.horde().unit(unit).is_some_and(super::is_guard) {
            self.progress.sentries.dismiss(unit);
            self.stage.horde.command(unit, order)?;
        }
        Ok(())
    }

    pub(super) fn post_guard(&mut self, posting: Posting) -> Result<()> {
        let guard = &self.scenario.guards[posting.post];
        let (profile, grid) = (&self.scenario.profiles[guard.profile], self.horde().grid());
        let patrol = guard.patrol.iter().map(|&cell| {
            grid.to_world(profile.mover.centre(self.stage.open_square(profile, cell)))
        });
        let post =
            Post::at(posting.position).with_patrol(patrol).with_fall_back(profile.stats.fall_back);
        self.progress.sentries.enlist(&mut self.stage.horde, posting.unit, post)?;
        self.progress.postings.push(posting);
        Ok(())
    }

    pub(super) fn order_guards(&mut self) -> Result<()> {
        let dt = self.dt();
        Ok(self.progress.sentries.update(&mut self.stage.horde, dt)?)
    }
}
