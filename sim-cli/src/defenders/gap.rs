//! The gap in the wall that an attacker is heading for.

use breachwork_agents::Cell;
use breachwork_nav::Occupant;

use super::Player;
use super::threat::Threat;

/// An opening wider than this is open ground.
const WIDEST: usize = 6;

impl Player<'_> {
    /// The open cells of the narrowest gap on the threat's way that may still be built on, starting
    /// with the cell that it would cross.
    pub(super) fn gap_ahead(&self, threat: &Threat) -> Option<Vec<Cell>> {
        let mut gaps: Vec<Vec<Cell>> = (threat.open_stretch().windows(2))
            .flat_map(|step| {
                let crossed = [(step[0].y != step[1].y, (1, 0)), (step[0].x != step[1].x, (0, 1))];
                let lines = crossed.into_iter().filter(|&(is_crossed, _)| is_crossed);
                lines.filter_map(|(_, along)| self.gap_through(step[1], along))
            })
            .collect();
        gaps.sort_by_key(Vec::len);
        gaps.into_iter().find(|gap| self.may_build(gap[0]))
    }

    /// A short run of open cells is a gap if it is in line with a wall at both ends, or if pieces
    /// once stood on all of it. The floor between two walls that run side by side is neither, and
    /// nor is the whole breadth of a small map.
    fn gap_through(&self, cell: Cell, (dx, dy): (i32, i32)) -> Option<Vec<Cell>> {
        let is_open = |cell| self.grid().occupant(cell) == Occupant::Open;
        let (mut gap, mut in_line, mut meets_a_wall) = (vec![cell], true, false);
        for sign in [1, -1] {
            let mut end = cell.offset(dx * sign, dy * sign);
            while is_open(end) && gap.len() <= WIDEST {
                gap.push(end);
                end = end.offset(dx * sign, dy * sign);
            }
            in_line &= !is_open(end.offset(dx * sign, dy * sign));
            meets_a_wall |= self.grid().index(end).is_some();
        }
        let is_wall =
            (in_line && meets_a_wall) || gap.len() == 1 || gap.iter().all(|&it| self.is_site(it));
        (gap.len() <= WIDEST && is_wall).then_some(gap)
    }
}
