//! Which way a unit walks.

use breachwork_nav::{Bounds, Cell, Crossing, Direction, Grid};

use super::view::View;
use crate::pricing::siege_cost::{FreeSteps, SiegeCost};
use crate::pricing::survey::{Survey, descend};
use crate::{ClassId, Planner, Walker};

/// A body keeps this far, in cells, from a corner that it is about to pass, if it has the room.
const ELBOW_ROOM: f32 = 0.05;

/// A unit this many cells from the end of a link is not in the open, as its plan may take that.
const LINK_CELLS: i32 = 3;

/// The next stretch of a unit's plan. It holds until the unit enters another cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "desired direction")]
pub struct Course {
    /// A unit vector, or zero where the unit stands in the very middle of its last square.
    pub heading: [f32; 2],
    /// False if a break comes next, or the plan ends here.
    pub is_clear: bool,
    /// Whether anything blocks a step from here, in any direction.
    pub is_by_wall: bool,
    /// The link that comes next, if it begins on this square or the next. Carry the unit over when it
    /// has got to the near end.
    pub crossing: Option<Crossing>,
}

impl Planner {
    /// Whether a walker of this class has no wall beside it at `cell`, on a map of plain floor. Plans
    /// bend sharply only at walls, so a unit may keep its course across a cell or two of these, at
    /// a small part of the cost of asking again.
    #[inline]
    pub fn is_in_the_open(&self, grid: &Grid, class: ClassId, cell: Cell) -> bool {
        let fields = self.classes.get(class).map_or(&[][..], |class| &class.fields);
        let mut known =
            fields.iter().filter(|it| it.ready).filter_map(|it| it.live.steps.known(cell));
        let is_by_link =
            || grid.link_ends_in(Bounds::from(cell).grown(LINK_CELLS)).next().is_some();
        grid.is_uniform() && known.next() == Some(u8::MAX) && !is_by_link()
    }

    /// Whether the unit's plan ends within so many steps, with no break or link on the way. For the other
    /// breachwork crates alone.
    #[doc(hidden)]
    pub fn ends_within(&self, grid: &Grid, walker: &Walker, steps: usize) -> bool {
        let Some(View { survey: Survey { field, costs, .. }, cell, .. }) = self.view(grid, walker)
        else {
            return false;
        };
        let is_open = |&cell: &Cell| field.direction(cell).is_none_or(|it| costs.is_free(cell, it));
        let is_end =
            |cell| field.direction(cell).is_none() && field.crossing(&costs, cell).is_none();
        field.cost(cell).is_some()
            && descend(field, cell).take(steps + 1).take_while(is_open).any(is_end)
    }

    /// Which way the unit should walk. `None` if it has no way, or no field yet.
    #[doc(alias = "flow field")]
    pub fn course(&self, grid: &Grid, walker: &Walker) -> Option<Course> {
        let view = self.view(grid, walker)?;
        course_from(&view.survey, view.cell, walker.point)
    }
}

/// The course of a unit at `point`, whose square is `cell`.
#[inline]
pub(super) fn course_from(survey: &Survey, cell: Cell, point: [f32; 2]) -> Option<Course> {
    let (field, costs) = (survey.field, survey.costs);
    field.cost(cell)?;
    let is_by_wall = costs.free_steps(cell) != u8::MAX;
    let centre = costs.attacker.mover.centre(cell);
    let offset = [point[0] - centre[0], point[1] - centre[1]];
    let Some(onward) = field.direction(cell) else {
        let (heading, crossing) = (unit([-offset[0], -offset[1]]), field.crossing(&costs, cell));
        return Some(Course { heading, is_clear: crossing.is_some(), is_by_wall, crossing });
    };
    let is_clear = costs.is_free(cell, onward);
    let lined_up = is_by_wall.then(|| line_up(&costs, cell, onward, offset)).flatten();
    let heading = lined_up
        .or_else(|| is_clear.then(|| field.heading(&FreeSteps(costs), cell)).flatten())
        .unwrap_or_else(|| unit(onward.offset().map(|step| step as f32)));
    let crossing = is_clear.then(|| field.crossing(&costs, cell.step(onward))).flatten();
    Some(Course { heading, is_clear, is_by_wall, crossing })
}

/// The heading that clears the corner ahead, for a body too far to one side to walk straight on.
fn line_up(costs: &SiegeCost, cell: Cell, onward: Direction, offset: [f32; 2]) -> Option<[f32; 2]> {
    if onward.is_diagonal() || !costs.is_free(cell, onward) {
        return None;
    }
    let [ahead, right] = [onward, onward.turned(2)].map(|it| it.offset().map(|step| step as f32));
    let along = |axis: [f32; 2]| axis[0] * offset[0] + axis[1] * offset[1];
    let aside = along(right);
    let room =
        (costs.attacker.mover.width() as f32 / 2.0 - costs.attacker.radius - ELBOW_ROOM).max(0.0);
    if aside.abs() <= room || costs.is_free(cell, onward.turned(if aside > 0.0 { 1 } else { -1 })) {
        return None;
    }
    let across = room.copysign(aside) - aside;
    let forward = (0.5 - along(ahead)).max(across.abs());
    Some(unit([0, 1].map(|axis| ahead[axis] * forward + right[axis] * across)))
}

fn unit([x, y]: [f32; 2]) -> [f32; 2] {
    let length = (x * x + y * y).sqrt();
    if length > 1e-6 { [x / length, y / length] } else { [0.0; 2] }
}
