//! The mazer: it spends pieces to lengthen the open way, and never closes it.

use breachwork_agents::{Cell, Preview, Question, Scratch};
use breachwork_nav::Occupant;

use super::threat::spread;
use super::{Bot, Player};
use crate::{Error, Result};

/// After finding nothing worth building, it looks again this much later.
const REST_SECONDS: f64 = 1.0;

/// A preview works out this many fields.
const FIELDS_A_PREVIEW: usize = 2;

#[derive(Default)]
pub(super) struct Mazer {
    scratch: Scratch,
    next_look: f64,
}

impl Bot for Mazer {
    fn prepare(&mut self, player: &mut Player) -> Result<()> {
        if super::sealing_cells(player.siege().scenario).is_ok_and(|it| it.is_empty()) {
            return Err(Error::new("there is no open way to lengthen"));
        }
        Ok(())
    }

    fn act(&mut self, player: &mut Player) -> Result<()> {
        let now = player.siege().time();
        if player.spares() == 0 || !player.is_ready() || now < self.next_look {
            return Ok(());
        }
        let first = player.siege().stage.first_question(player.siege().scenario);
        let question = player.threat().map_or(first, |threat| threat.question);
        match self.best_cell(player, &question) {
            Some(cell) => drop(player.spend(cell)?),
            None => self.next_look = now + REST_SECONDS,
        }
        Ok(())
    }
}

impl Mazer {
    /// One piece in the open often delays no one. It is still worth building beside something
    /// solid, since that is how a wall grows until it does.
    fn best_cell(&mut self, player: &mut Player, question: &Question) -> Option<Cell> {
        let horde = player.siege().horde();
        let plan = horde.planner().plan(horde.grid(), question, &mut self.scratch).ok()??;
        let mut cells = spread(&plan.cells, player.breadth());
        cells.retain(|&cell| player.may_build(cell));
        player.charge_fields(1 + cells.len() * FIELDS_A_PREVIEW);
        let scored = cells.into_iter().filter_map(|cell| {
            let after = self.preview(player, question, cell).filter(|it| it.open_after)?.after?;
            let beside = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy));
            let leans = beside.iter().any(|&it| player.grid().occupant(it) != Occupant::Open);
            (after.eta > plan.eta || leans).then_some((after.eta, cell))
        });
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
    }

    fn preview(&mut self, player: &Player, question: &Question, cell: Cell) -> Option<Preview> {
        let (siege, kind) = (player.siege(), player.spare_kind());
        let piece = siege.stage.structure(kind, siege.scenario.level.legend.build(kind)?, &[cell]);
        siege.horde().planner().preview(player.grid(), question, &piece, &mut self.scratch).ok()
    }
}
