//! What an honest player does with the spare pieces: builds them all before the wave comes.

use breachwork_agents::{Action, Cell, Scratch};

use crate::defenders::game::{HoldOut, Idle, Match};
use crate::defenders::player::Player;
use crate::defenders::seal::{first_layer, further_layer};
use crate::{Error, Result};

/// Where the stocked sealer builds.
#[derive(Clone, Debug)]
pub(in crate::defenders) struct Layout {
    /// The cells that seal the base. They cost no player a spare piece.
    pub(super) seal: Vec<Cell>,
    /// Where the spare pieces go, the most useful first.
    spares: Vec<Cell>,
}

/// The stocked sealer.
pub(in crate::defenders) fn play(game: Match, layout: &Layout) -> Result<HoldOut> {
    game.play_behind(&layout.walls(), &mut Idle)
}

impl Layout {
    /// Whole further layers of wall while the pieces last, and then one behind each weak spot.
    pub(in crate::defenders) fn new(game: Match) -> Result<Self> {
        let pieces = game.limits.pieces as usize;
        let mut layout = Self { seal: first_layer(game.scenario)?, spares: Vec::new() };
        let mut player = Player::new(game.scenario, game.limits, &layout.seal)?;
        let (mut scratch, mut has_room_for_layers) = (Scratch::default(), true);
        while layout.spares.len() < pieces && player.work() < game.work {
            let left = pieces - layout.spares.len();
            let layer =
                has_room_for_layers.then(|| further_layer(game.scenario, &layout.walls(), left));
            let layer = layer.flatten();
            has_room_for_layers = layer.is_some();
            let cells = match layer {
                Some(layer) => layer,
                None => Vec::from_iter(behind_weakest(&player, &mut scratch)?),
            };
            if cells.is_empty() {
                break;
            }
            player.charge_fields(cells.len());
            player.spend_beforehand(&cells)?;
            layout.spares.extend(cells);
        }
        Ok(layout)
    }

    /// The seal and every spare piece.
    pub(super) fn walls(&self) -> Vec<Cell> {
        [&self.seal[..], &self.spares].concat()
    }

    /// Where the first `count` spare pieces go.
    pub(super) fn first_spares(&self, count: u32) -> &[Cell] {
        &self.spares[..self.spares.len().min(count as usize)]
    }
}

/// The free cell on the first wave's way that is nearest behind its quickest break, or else before it.
fn behind_weakest(player: &Player, scratch: &mut Scratch) -> Result<Option<Cell>> {
    let siege = player.siege();
    let question = siege.stage.first_question(siege.scenario);
    let plan =
        siege.horde().planner().plan(player.grid(), &question, scratch).map_err(Error::new)?;
    let Some(plan) = plan else { return Ok(None) };
    let breaks = plan.legs.iter().filter(|leg| matches!(leg.action, Action::Break { .. }));
    let weakest = breaks.min_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let place = weakest.and_then(|leg| plan.cells.iter().position(|&cell| cell == leg.cell));
    let (before, behind) = plan.cells.split_at(place.unwrap_or(plan.cells.len()));
    Ok(behind.iter().chain(before.iter().rev()).copied().find(|&cell| player.may_build(cell)))
}
