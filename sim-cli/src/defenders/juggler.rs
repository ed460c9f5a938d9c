//! The juggler: it closes the gap that the wave is heading for, and so opens another.

use breachwork_agents::{Cell, Plan, Scratch, Structure};

use super::threat::Threat;
use super::{Bot, HoldOut, Match, Player};
use crate::{Error, Result};

const LOOK_SECONDS: f64 = 0.1;

/// A gap is closed this long before it would be too late: two looks, and a shove from behind.
const MARGIN_SECONDS: f32 = 0.3;

/// How long a bait is left to work before another is tried.
const BAIT_SECONDS: f64 = 2.0;

/// One way to juggle.
#[derive(Clone, Copy, Debug)]
struct Style {
    /// Closes a gap at the last moment, so that the whole walk to it is wasted, or else at once.
    waits: bool,
    /// Opens the longest way that the wave will take, or else the shortest that can be closed again.
    swings_wide: bool,
    /// Opens a gap to draw off attackers who have turned to breaking.
    baits: bool,
}

/// As a player would, it tries each of these and keeps the best.
const STYLES: [Style; 5] = [
    Style { waits: true, swings_wide: true, baits: true },
    Style { waits: true, swings_wide: true, baits: false },
    Style { waits: true, swings_wide: false, baits: true },
    Style { waits: false, swings_wide: true, baits: true },
    Style { waits: false, swings_wide: false, baits: true },
];

pub(super) fn best_game(game: Match) -> Result<HoldOut> {
    game.best_of(STYLES, |game, style| {
        game.play(&mut Juggler { style, next_look: 0.0, next_bait: 0.0, baits: 0 })
    })
}

struct Juggler {
    style: Style,
    next_look: f64,
    next_bait: f64,
    baits: u32,
}

impl Bot for Juggler {
    fn act(&mut self, player: &mut Player) -> Result<()> {
        let now = player.siege().time();
        if !player.is_ready() || now < self.next_look {
            return Ok(());
        }
        self.next_look = now + LOOK_SECONDS;
        let Some(threat) = player.threat() else { return Ok(()) };
        match player.gap_ahead(&threat) {
            Some(gap) => self.close(player, &threat, &gap),
            None if self.style.baits && now >= self.next_bait && !threat.plan.is_open() => {
                self.next_bait = now + BAIT_SECONDS;
                self.bait(player, &threat)
            }
            None => Ok(()),
        }
    }
}

impl Juggler {
    fn close(&self, player: &mut Player, threat: &Threat, gap: &[Cell]) -> Result<()> {
        let needed = (gap.len() - 1) as f32 / player.limits().moves_per_second + MARGIN_SECONDS;
        let spare = gap.iter().map(|&it| player.seconds_to_spare(it)).fold(f32::INFINITY, f32::min);
        if self.style.waits && spare > needed {
            return Ok(());
        }
        // A wide gap is narrowed from what is in hand, which opens nothing.
        let from_hand = player.has_lifted() && gap.len() > 1;
        match best_source(player, threat, gap, self.style.swings_wide)?.filter(|_| !from_hand) {
            Some((source, _)) => player.shift(source, gap[0]).map(drop),
            None => player.put_back(gap[0]).map(drop),
        }
    }

    /// Long and short baits take turns: a long one wastes more, and a short one tempts more.
    fn bait(&mut self, player: &mut Player, threat: &Threat) -> Result<()> {
        self.baits += 1;
        let hole = player.holes().take(player.breadth()).find(|&it| player.may_build(it));
        let source = best_source(player, threat, hole.as_slice(), self.baits % 2 == 1)?;
        match (source.filter(|(_, plan)| plan.eta < threat.plan.eta), hole) {
            (Some((source, _)), Some(hole)) => player.shift(source, hole).map(drop),
            (Some((source, _)), None) if !player.has_lifted() => player.lift(source).map(drop),
            _ => Ok(()),
        }
    }
}

/// The piece to take for closing `gap`, and the threat's plan after that. It prefers a piece whose
/// hole can be closed in time, and then one that keeps the threat walking.
fn best_source(
    player: &mut Player,
    threat: &Threat,
    gap: &[Cell],
    longest: bool,
) -> Result<Option<(Cell, Plan)>> {
    let sources = player.pieces_spread_from(threat.cell, player.breadth());
    player.charge_fields(sources.len());
    let horde = player.siege().horde();
    let (mut planner, mut grid) = (horde.planner().clone(), horde.grid().clone());
    let piece = player.siege().scenario.level.legend.build(player.spare_kind());
    for &cell in gap {
        let closed = Structure::new([cell], piece.map_or(f32::INFINITY, |it| it.health));
        planner.add_structure(&mut grid, closed).map_err(Error::new)?;
    }
    let next_move = 1.0 / player.limits().moves_per_second + LOOK_SECONDS as f32;
    let (mut best, mut scratch) = (None, Scratch::default());
    for source in sources {
        let Some(&lifted) = planner.structure_at(&grid, source) else { continue };
        planner.remove_structure(&mut grid, lifted.id).map_err(Error::new)?;
        if let Ok(Some(plan)) = planner.plan(&grid, &threat.question, &mut scratch) {
            let is_safe = player.seconds_to_spare(source) > next_move;
            let is_taken = plan.cells.contains(&source);
            let score = (is_safe, is_taken, if longest { plan.eta } else { -plan.eta });
            if best.as_ref().is_none_or(|&(most, _)| score > most) {
                best = Some((score, (source, plan)));
            }
        }
        let restored = Structure::new([source], lifted.health).with_material(lifted.material);
        planner.add_structure(&mut grid, restored).map_err(Error::new)?;
    }
    Ok(best.map(|(_, choice)| choice))
}
