//! From seeing to doing: a trick's every move comes a reaction time after it was decided on.

use breachwork_agents::{Cell, StructureId, UnitId};

use crate::Result;
use crate::defenders::game::Bot;
use crate::defenders::player::Player;

const LOOK_SECONDS: f64 = 0.1;

/// Beyond the reaction time, a move is begun this long before it would be too late: two looks,
/// and a shove from behind.
const MARGIN_SECONDS: f32 = 0.3;

/// One thing that a player does. If it breaks a limit by the time that it is made, it is lost.
#[derive(Clone, Debug)]
pub(super) enum Move {
    /// Builds a spare piece.
    Spend(Cell),
    /// Moves a piece.
    Shift { from: Cell, to: Cell },
    /// Puts an unbreakable block down, taking it from another cell or else from the hand.
    Plug { from: Option<Cell>, to: Cell },
    /// Takes a block into the hand.
    Unplug(Cell),
    /// Turns the player's repair on a structure, until it has this much health.
    Mend(StructureId, f32),
    /// Sends guards to a cell.
    Send(Vec<UnitId>, Cell),
}

/// A way of choosing moves.
pub(super) trait Trick {
    /// Called before the first tick, when building takes no time.
    fn prepare(&mut self, _player: &mut Player) -> Result<()> {
        Ok(())
    }

    /// The next move, going by the siege as it now looks.
    fn decide(&mut self, player: &mut Player) -> Option<Move>;
}

/// The bot that carries out a [`Trick`].
pub(super) struct Hands<T> {
    trick: T,
    next_look: f64,
    /// The move that has been decided on, and when it can be made.
    pending: Option<(f64, Move)>,
    mending: Option<(StructureId, f32)>,
}

impl<T> Hands<T> {
    pub(super) fn new(trick: T) -> Self {
        Self { trick, next_look: 0.0, pending: None, mending: None }
    }
}

impl<T: Trick> Bot for Hands<T> {
    fn prepare(&mut self, player: &mut Player) -> Result<()> {
        self.trick.prepare(player)
    }

    fn act(&mut self, player: &mut Player) -> Result<()> {
        let (now, reaction) = (player.siege().time(), player.limits().reaction);
        if self.pending.is_none() && now >= self.next_look && player.seconds_to_ready() <= reaction
        {
            self.next_look = now + LOOK_SECONDS;
            self.pending = self.trick.decide(player).map(|it| (now + f64::from(reaction), it));
        }
        if let Some((_, next)) = self.pending.take_if(|it| now >= it.0 && player.is_ready()) {
            match next {
                Move::Spend(cell) => drop(player.spend(cell)?),
                Move::Shift { from, to } => drop(player.shift(from, to)?),
                Move::Plug { from, to } => drop(player.plug(from, to)?),
                Move::Unplug(cell) => drop(player.unplug(cell)?),
                Move::Send(guards, cell) => drop(player.send(&guards, cell)?),
                Move::Mend(id, most) => self.mending = player.turn_to(id).then_some((id, most)),
            }
        }
        if let Some((id, most)) = self.mending
            && player.siege().horde().health(id).is_ok_and(|health| health < most)
        {
            player.repair(id, most)?;
        }
        Ok(())
    }
}

/// How long before it is too late the player must set about this many moves.
pub(super) fn lead_seconds(player: &Player, moves: usize) -> f32 {
    let limits = player.limits();
    let between = (1.0 / limits.moves_per_second).max(limits.reaction);
    limits.reaction + moves.saturating_sub(1) as f32 * between + MARGIN_SECONDS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::defenders::limits::Limits;
    use crate::scenario::Scenario;

    /// Builds along the second row, as fast as it may.
    struct Eager;

    impl Trick for Eager {
        fn decide(&mut self, player: &mut Player) -> Option<Move> {
            Some(Move::Spend(Cell::new(player.moves() as i32, 1)))
        }
    }

    #[test]
    fn a_move_waits_for_the_reaction_time_and_the_rate_and_needs_a_piece() {
        let text =
            "format = 1\ntick_rate = 8\nmap.rows = \"....S.C\\n.......\"\n[[waves]]\ntime = 9";
        let scenario = Scenario::from_text(text, "a.toml".as_ref(), &[]).unwrap();
        let limits = Limits { reaction: 0.5, pieces: 3, ..Limits::default() };
        let (mut player, mut hands) =
            (Player::new(&scenario, &limits, &[]).unwrap(), Hands::new(Eager));
        let mut times = Vec::new();
        while player.siege().time() < 8.0 {
            hands.act(&mut player).unwrap();
            times.resize(player.moves() as usize, player.siege().time());
            player.tick().unwrap();
        }
        assert_eq!(times, [0.5, 1.5, 2.5]);
    }
}
