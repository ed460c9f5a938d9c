//! Noticing that a quarry has slipped through where its chasers cannot follow.

use breachwork_fields::parts::Layer;
use breachwork_nav::{Bounds, Cell, DIAGONAL_COST};

use crate::PlannerWork;
use crate::base::geometry::cells_between;
use crate::learning::lessons::Delay;
use crate::pricing::siege_cost::SiegeCost;
use crate::pricing::survey::descend;

/// A quarry that moves further than this between two fields was put there, and did not walk.
const LEAP_CELLS: i32 = 12;

/// Following a quarry may take this many more steps than it took itself, besides those that a wide
/// body needs to round a corner.
const SLACK_STEPS: i32 = 3;

/// Where one chaser's plan ended, before its quarry moved.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Trail {
    scout: Cell,
    cost_before: u32,
    end: Cell,
    /// The quarry's cells then and now.
    moved: [Cell; 2],
}

impl Trail {
    pub(crate) fn new(
        old: &Layer,
        scout: Cell,
        moved: [Cell; 2],
        work: &mut PlannerWork,
    ) -> Option<Self> {
        if !(1..=LEAP_CELLS).contains(&cells_between(moved[0].into(), moved[1])) {
            return None;
        }
        let end = descend(old, scout).inspect(|_| work.cells_scouted += 1).last()?;
        Some(Self { scout, cost_before: old.cost(scout)?, end, moved })
    }

    /// The chaser's delay, if the new field cannot lead it the way that the quarry went.
    pub(crate) fn delay(
        &self,
        new: &Layer,
        costs: &SiegeCost,
        work: &mut PlannerWork,
    ) -> Option<Delay> {
        let [from, to] = self.moved;
        let own_steps = cells_between(from.into(), to);
        let steps = own_steps + SLACK_STEPS + 2 * costs.attacker.mover.width() as i32;
        let mut way = descend(new, self.end).inspect(|_| work.cells_scouted += 1).enumerate();
        let is_barred = |(step, cell): (usize, Cell)| {
            step > steps as usize || new.direction(cell).is_some_and(|it| !costs.is_free(cell, it))
        };
        if !way.any(is_barred) {
            return None;
        }
        let rise = new.cost(self.scout)?.saturating_sub(self.cost_before);
        let rise = rise.min(new.cost(self.end)?).saturating_sub(own_steps as u32 * DIAGONAL_COST);
        let place = Bounds::from(from).union(to.into());
        Some(Delay { seconds: costs.attacker.seconds(rise), place, unit: None })
    }
}
