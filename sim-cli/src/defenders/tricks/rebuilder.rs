//! The rebuilder: it replaces each wall as it falls, so that the work of breaking it is lost.

use super::hands::{Hands, Move, Trick};
use super::layout::Layout;
use super::scouting::next_backing;
use crate::Result;
use crate::defenders::game::{HoldOut, Match};
use crate::defenders::player::Player;

/// How many seconds sooner than it must it builds. Late hides the trick; early copes with a crowd.
const EARLINESS: [f32; 3] = [0.0, 2.0, 8.0];

pub(in crate::defenders) fn play(game: Match, layout: &Layout) -> Result<HoldOut> {
    game.best_of(EARLINESS, |game, early| {
        game.play_behind(&layout.seal, &mut Hands::new(Rebuilder { early }))
    })
}

struct Rebuilder {
    early: f32,
}

impl Trick for Rebuilder {
    /// A breach is filled again if the attackers stand far enough off. A melee attacker never does,
    /// so the new piece goes up just behind the one that it is about to break.
    fn decide(&mut self, player: &mut Player) -> Option<Move> {
        let spares = Some(player.spares() as usize).filter(|&spares| spares > 0)?;
        let refill = |player: &mut Player| {
            player.holes().next()?;
            let threat = player.threat()?;
            let mut way = threat.open_stretch().iter().copied();
            way.find(|&cell| player.is_site(cell) && player.may_build(cell))
        };
        refill(player).or_else(|| next_backing(player, self.early, spares)).map(Move::Spend)
    }
}
