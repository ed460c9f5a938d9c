//! Which link a unit that is held up is queueing for.

use breachwork_nav::{Bounds, Cell, Grid, LinkId};

use super::class::Class;
use crate::Teamwork;
use crate::pricing::survey::descend;

/// A queue reaches no further than this many steps back from its link.
const QUEUE_STEPS: usize = 12;

impl Class {
    /// The link that the way from this point of the map soon takes, if that has an interval.
    #[inline]
    pub(crate) fn link_ahead(
        &self,
        grid: &Grid,
        point: [f32; 2],
        teamwork: &Teamwork,
    ) -> Option<LinkId> {
        let cell = Cell::containing(point);
        let reach = QUEUE_STEPS as i32 + self.attacker.mover.width() as i32;
        grid.link_ends_in(Bounds::from(cell).grown(reach)).next()?;
        let square = self.attacker.footing(grid, point)?;
        let field = &self.fields[self.reading(self.field_for(cell, 0, teamwork), square)?];
        let (layer, costs) = (field.field.layer(), field.live.costs(grid, &self.attacker));
        let end = descend(layer, square).take(QUEUE_STEPS + 1).last()?;
        let id = layer.crossing(&costs, end)?.link;
        (grid.link(id)?.interval > 0.0).then_some(id)
    }
}
