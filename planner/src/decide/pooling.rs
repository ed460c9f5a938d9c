//! Pooling blows on one piece of a wall. Four who each start on their own get through no sooner
//! than one, and a field, which prices every piece for a full crew, cannot tell them so.

use breachwork_nav::{Cell, Grid};

use super::view::View;
use crate::pricing::survey::{Survey, descend};
use crate::{Planner, StructureId, Walker};

/// A unit that is held up does not start on what would take it longer than this alone.
const IDLE_HANDS_MOST_SECONDS: f32 = 120.0;

/// One who stops to strike in a doorway, or on the square before it, corks it for all the rest.
const DOORWAY_SQUARES: usize = 2;

/// How far a unit shuffles, in cells, to join its comrades' piece. With more, units keep
/// pushing each other off the wall.
const SHUFFLE_CELLS: f32 = 0.45;

impl Planner {
    /// For a unit that the crowd holds up: the weakest structure beside it that lies nearer the
    /// goal, if [`idle_hands`](crate::Teamwork::idle_hands) is on and it is not in a doorway.
    pub fn idle_target(&self, grid: &Grid, walker: &Walker) -> Option<StructureId> {
        let view =
            self.view(grid, walker).filter(|it| self.config.teamwork.idle_hands && !it.is_rough)?;
        let Survey { field, costs, .. } = view.survey;
        let is_doorway = |cell: Cell| {
            field.direction(cell).is_some_and(|onward| {
                let is_free = |turn| costs.is_free(cell, onward.turned(turn));
                is_free(0) && !is_free(2) && !is_free(-2) && !onward.is_diagonal()
            })
        };
        if costs.attacker.profile.flying
            || descend(field, view.cell).take(DOORWAY_SQUARES).any(is_doorway)
        {
            return None;
        }
        let is_worthwhile =
            |seconds, _| seconds * costs.attacker.profile.reluctance <= IDLE_HANDS_MOST_SECONDS;
        Some(self.pooled(&view, walker, self.weakest(&view, walker, 0.0, is_worthwhile)?))
    }

    /// The chosen piece, or a weaker one beside it that comrades are on.
    pub(crate) fn pooled(&self, view: &View, walker: &Walker, chosen: StructureId) -> StructureId {
        let Some(own) = self.base.get(chosen).filter(|_| self.config.teamwork.crews) else {
            return chosen;
        };
        let own = (
            view.survey.pricer.effective_health(own)
                / view.survey.costs.attacker.profile.dps_against(own.material),
            chosen,
        );
        // Moving only to the weaker, and then to the lower id, keeps two from changing places.
        let is_better = |seconds, id| {
            (seconds, id) < own
                && self.crews.on(id).assigned > u32::from(walker.commitment == Some(id))
        };
        self.weakest(view, walker, SHUFFLE_CELLS, is_better).unwrap_or(chosen)
    }

    /// The quickest to break of the structures that are nearer the goal, at most `extra_cells` out
    /// of reach, and accepted by their seconds for one unit.
    fn weakest(
        &self,
        view: &View,
        walker: &Walker,
        extra_cells: f32,
        accept: impl Fn(f32, StructureId) -> bool,
    ) -> Option<StructureId> {
        let Survey { field, costs, .. } = view.survey;
        let (grid, attacker, here) = (costs.grid, costs.attacker, field.cost(view.cell)?);
        let mut weakest: Option<(f32, StructureId)> = None;
        for cell in attacker.mover.square(view.cell).grown(1).cells() {
            let Some(standing) = self.base.at(grid, cell) else { continue };
            let seconds = view.survey.pricer.effective_health(standing)
                / attacker.profile.dps_against(standing.material);
            if standing.core_of.is_none()
                && !grid.is_open(cell, attacker.mover.doors())
                && weakest.is_none_or(|least| (seconds, standing.id) < least)
                && field.cost(view.square_over(cell)).is_some_and(|there| there < here)
                && accept(seconds, standing.id)
                && attacker.aim(grid, walker.point, standing.id, extra_cells).is_some()
            {
                weakest = Some((seconds, standing.id));
            }
        }
        weakest.map(|(_, id)| id)
    }
}
