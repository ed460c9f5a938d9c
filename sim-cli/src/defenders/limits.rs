//! What a player may do.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::command_line::CommandLine;
use crate::scenario::{Kind, Level};

// What a defender may do.
#[derive(clap::Args, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "clap would show a group's docs as the command's")]
pub struct Limits {
    /// Spare pieces; the juggler, the random and the learned defender move only what stands
    #[arg(long, value_name = "N", default_value_t = Self::default().pieces)]
    pub pieces: u32,
    /// How often a defender may place, lift or move a piece
    #[arg(long, value_name = "N", default_value_t = Self::default().moves_per_second)]
    #[arg(value_parser = within(0.01..=60.0))]
    pub moves_per_second: f32,
    /// The health that the repairer and the mender restore each second
    #[arg(long, value_name = "HEALTH", default_value_t = Self::default().repair_per_second)]
    #[arg(value_parser = within(0.0..=1e9))]
    pub repair_per_second: f32,
    /// Nothing is built on a unit, nor this near to an attacker's rim
    #[arg(long, value_name = "CELLS", default_value_t = Self::default().clearance)]
    #[arg(value_parser = within(0.0..=64.0))]
    pub clearance: f32,
    /// How long a trick takes from seeing to doing
    #[arg(long, value_name = "SECONDS", default_value_t = Self::default().reaction)]
    #[arg(value_parser = within(0.0..=60.0))]
    pub reaction: f32,
    /// How many of the plugger's spare pieces are unbreakable; 0 if your game has none
    #[arg(long, value_name = "N", default_value_t = Self::default().blocks)]
    pub blocks: u32,
    /// The baiter's fast and harmless guards; 0 if your game has none
    #[arg(long, value_name = "N", default_value_t = Self::default().scouts)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=100))]
    pub scouts: u32,
    /// The work after which a game is cut short, in millions of unit-ticks
    #[arg(long, value_name = "MILLIONS", default_value_t = Self::default().effort)]
    #[arg(value_parser = within(0.001..=1e9))]
    pub effort: f32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            pieces: 10,
            moves_per_second: 1.0,
            // Half of what one default unit deals, so that a lone attacker still gets through.
            repair_per_second: 5.0,
            // Melee reach. With less, a breach is refilled in the tick that it opens, and no
            // attacker, however clever, passes until the wall has run out of pieces.
            clearance: 0.5,
            // That of a quick player.
            reaction: 0.25,
            // One for the gap that the wave is at, and one for the gap that it turns to.
            blocks: 2,
            scouts: 3,
            effort: 50.0,
        }
    }
}

impl Limits {
    /// Each as its flag's name and value. They are read from the fields, so none can be forgotten.
    pub fn flags(&self) -> Vec<(String, String)> {
        let fields = serde_json::json!(self);
        let flag = |(name, value): (&String, &serde_json::Value)| {
            let short = value.as_f64().filter(|_| value.is_f64()).map(|it| (it as f32).to_string());
            (name.replace('_', "-"), short.unwrap_or_else(|| value.to_string()))
        };
        fields.as_object().into_iter().flatten().map(flag).collect()
    }

    /// The command, with a flag for each limit that differs from the `usual`.
    pub fn added_to(&self, command: CommandLine, usual: &Self) -> CommandLine {
        let usual = usual.flags();
        let changed = self.flags().into_iter().filter(|flag| !usual.contains(flag));
        changed.fold(command, |command, (name, value)| command.flag(&name, value))
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = self.flags().into_iter();
        flags.fold(CommandLine::default(), |all, (name, value)| all.flag(&name, value)).fmt(f)
    }
}

fn within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

/// Whether a player may pick this up: a breakable wall, and no core, door or tower.
pub(super) fn is_piece(level: &Level, kind: Kind) -> bool {
    let plain = |it: crate::scenario::Build| {
        it.health.is_finite() && it.tower.is_none() && it.doors == breachwork_nav::Doors::NONE
    };
    kind != Kind::CORE && level.legend.build(kind).is_some_and(plain)
}

/// Why a defender who only moves pieces cannot play.
pub(super) const NO_PIECE: &str = "the level has no wall piece to move";

/// Whether any piece stands at the start.
pub(super) fn has_piece(level: &Level) -> bool {
    let mut single = level.structures().filter(|it| it.cells.len() == 1);
    single.any(|it| it.build.health.is_finite() && is_piece(level, it.kind))
}

/// What a spare piece is: the level's most used wall of one cell, or else `W`.
pub fn usual_piece(level: &Level) -> Kind {
    let mut counts = [0_u32; 256];
    for piece in level.structures().filter(|it| it.cells.len() == 1 && is_piece(level, it.kind)) {
        counts[usize::from(piece.kind.0)] += 1;
    }
    let used = (0..=u8::MAX).rev().filter(|&kind| counts[usize::from(kind)] > 0);
    used.max_by_key(|&kind| counts[usize::from(kind)]).map_or(Kind::WALL, Kind)
}
