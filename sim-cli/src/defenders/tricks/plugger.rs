//! The plugger: it leaves gaps open, and puts an unbreakable block in each as an attacker nears it.

use breachwork_agents::{Action, Cell};

use super::hands::{Hands, Move, Trick, lead_seconds};
use super::layout::Layout;
use super::scouting::{Ground, beside, next_backing};
use crate::Result;
use crate::defenders::game::{HoldOut, Match};
use crate::defenders::player::Player;
use crate::defenders::threat::distance_squared;

/// Which gaps it opens before the wave comes. In every style it also plugs breaches from behind.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Gaps {
    None,
    /// The one that is farthest from the spawn, shut and opened by turns.
    One,
    /// That, and another as near as can be to this many cells from it.
    Two(i32),
}

/// Gaps far apart waste the most time, and near ones are worth the walk for longer.
const STYLES: [Gaps; 5] = [Gaps::Two(10_000), Gaps::Two(16), Gaps::Two(8), Gaps::One, Gaps::None];

pub(in crate::defenders) fn play(game: Match, layout: &Layout) -> Result<HoldOut> {
    game.best_of(STYLES, |game, style| {
        let plugger = Plugger { layout, style, gaps: Vec::new() };
        game.play_behind(&layout.seal, &mut Hands::new(plugger))
    })
}

struct Plugger<'a> {
    layout: &'a Layout,
    style: Gaps,
    /// Every cell that only a block can close, whether or not one does.
    gaps: Vec<Cell>,
}

impl Trick for Plugger<'_> {
    fn prepare(&mut self, player: &mut Player) -> Result<()> {
        let ordinary = player.spares().saturating_sub(player.limits().blocks);
        if self.style == Gaps::None {
            return player.spend_beforehand(self.layout.first_spares(ordinary));
        }
        let siege = player.siege();
        let spawn = siege.scenario.waves[0].at.cells(&siege.scenario.level)[0];
        let doors = doors(player, spawn);
        let first = doors.iter().copied().max_by_key(|&it| distance_squared(it, spawn));
        self.gaps.extend(first);
        if let (Some(first), Gaps::Two(apart)) = (first, self.style) {
            let others = doors.iter().copied().filter(|&it| it != first);
            self.gaps.extend(
                others.min_by_key(|&it| distance_squared(it, first).abs_diff(apart * apart)),
            );
        }
        self.gaps.iter().try_for_each(|&gap| player.lift_beforehand(gap))?;
        let mut spares = self.layout.first_spares(ordinary).to_vec();
        spares.retain(|&cell| self.gaps.iter().all(|&gap| !beside(gap).contains(&cell)));
        player.spend_beforehand(&spares)
    }

    fn decide(&mut self, player: &mut Player) -> Option<Move> {
        let by_urgency = |player: &Player, cells: &mut dyn Iterator<Item = Cell>| {
            let mut timed: Vec<_> = cells.map(|it| (player.seconds_to_spare(it), it)).collect();
            timed.sort_by(|a, b| a.0.total_cmp(&b.0));
            timed
        };
        let open =
            by_urgency(player, &mut self.gaps.iter().copied().filter(|&it| player.may_build(it)));
        let farthest = by_urgency(player, &mut player.blocks().iter().copied()).pop();
        player.charge(self.gaps.len() as u64 * u64::from(player.siege().attackers()) / 4);
        // A block can be spared if its gap could be plugged again in time.
        let free = farthest.filter(|&(spare, _)| spare > lead_seconds(player, 2)).map(|it| it.1);

        let due =
            open.first().filter(|&&(spare, _)| spare <= lead_seconds(player, open.len().min(2)));
        if let Some(to) = due.map(|it| it.1).or_else(|| next_backing(player, 0.0, 1)) {
            if !self.gaps.contains(&to) {
                self.gaps.push(to);
            }
            let last_resort = farthest.filter(|_| !player.has_a_block()).map(|it| it.1);
            return Some(Move::Plug { from: free.or(last_resort), to });
        }
        // With every gap shut they turn to breaking, and are let walk all the way there first.
        let free = free.filter(|_| open.is_empty())?;
        let first = *player.threat()?.plan.legs.first()?;
        let is_there = first.action != Action::Walk || first.seconds <= lead_seconds(player, 1);
        is_there.then_some(Move::Unplug(free))
    }
}

/// The pieces that stand between the spawn's ground and a core's, so that lifting one opens a way.
fn doors(player: &mut Player, spawn: Cell) -> Vec<Cell> {
    let cores = player.siege().scenario.level.cores().flat_map(|core| core.cells);
    let round_cores = cores.flat_map(|&cell| beside(cell)).collect();
    let sides = [Ground::open_to(player, vec![spawn]), Ground::open_to(player, round_cores)];
    let grid = player.grid();
    let touches = |piece, side: &Ground| beside(piece).iter().any(|&it| side.has(grid, it));
    player.pieces().filter(|&piece| sides.iter().all(|side| touches(piece, side))).collect()
}
