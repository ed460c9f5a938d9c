//! The mender: a repairer who baits. It shows the wave one weak piece, and keeps that piece standing.

use breachwork_agents::{Cell, Scratch, StructureId};

use super::hands::{Hands, Move, Trick};
use super::layout::Layout;
use super::scouting::{beside, breaches};
use crate::defenders::game::{HoldOut, Match};
use crate::defenders::player::Player;
use crate::{Error, Result};

/// A bait takes this many seconds of the player's repair: enough to last until the repair is on it.
const BAIT_SECONDS: f32 = 2.0;

/// What it does to the first piece on the wave's way.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Bait {
    /// Nothing. A bait that cannot be kept standing is only a weak spot.
    None,
    /// Leaves it weak.
    Weak,
    /// Leaves it weak, and builds on both sides in front of it, so that only one can strike.
    Recessed,
}

pub(in crate::defenders) fn play(game: Match, layout: &Layout) -> Result<HoldOut> {
    game.best_of([Bait::None, Bait::Weak, Bait::Recessed], |game, style| {
        let mender = Mender { layout, style, bait: None, mending: None };
        game.play_behind(&layout.seal, &mut Hands::new(mender))
    })
}

struct Mender<'a> {
    layout: &'a Layout,
    style: Bait,
    /// With the health that it is kept at.
    bait: Option<(StructureId, f32)>,
    mending: Option<StructureId>,
}

impl Trick for Mender<'_> {
    fn prepare(&mut self, player: &mut Player) -> Result<()> {
        let mut kept_open = Vec::new();
        if self.style != Bait::None {
            kept_open = self.lay_bait(player)?;
        }
        let mut spares = self.layout.first_spares(player.spares()).to_vec();
        spares.retain(|cell| !kept_open.contains(cell));
        player.spend_beforehand(&spares)
    }

    /// The bait while it is struck, and otherwise whatever is nearest to falling.
    fn decide(&mut self, player: &mut Player) -> Option<Move> {
        let struck = breaches(player);
        let bait = self.bait.filter(|&(id, _)| struck.iter().any(|it| it.standing.id == id));
        let weakest =
            struck.first().map(|it| (it.standing.id, player.siege().full_health(&it.standing)));
        let (id, most) = bait.or(weakest)?;
        (self.mending.replace(id) != Some(id)).then_some(Move::Mend(id, most))
    }
}

impl Mender<'_> {
    /// Returns the way through the bait, which must stay as tempting as it is.
    fn lay_bait(&mut self, player: &mut Player) -> Result<Vec<Cell>> {
        player.charge_fields(1);
        let (siege, grid) = (player.siege(), player.grid());
        let (planner, question) =
            (siege.horde().planner(), siege.stage.first_question(siege.scenario));
        let plan = planner.plan(grid, &question, &mut Scratch::default()).map_err(Error::new)?;
        let way = plan.map(|plan| plan.cells).unwrap_or_default();
        let first = way
            .windows(2)
            .find_map(|step| Some((step[0], step[1], *planner.structure_at(grid, step[1])?)));
        let Some((front, cell, standing)) = first else { return Ok(way) };
        let health = standing.health.min(player.limits().repair_per_second * BAIT_SECONDS);
        player.weaken_beforehand(standing.id, health)?;
        self.bait = Some((standing.id, health));
        if self.style == Bait::Recessed {
            let is_flank = |it: &Cell| (it.x == front.x) != (cell.x == front.x);
            player.spend_beforehand(
                &beside(front).into_iter().filter(is_flank).collect::<Vec<_>>(),
            )?;
        }
        Ok(way)
    }
}
