//! The map as it stands when the recording starts.

use breachwork_agents::Cell;
use serde_json::{Value, json};

use super::reel::Reel;
use crate::Result;
use crate::scenario::{Kind, Level, Role, Scenario};
use crate::siege::Siege;

/// Only a huge map of pure noise takes more. It is then drawn coarser.
const MOST_BYTES: usize = 3_000_000;

/// A byte for each cell, and the side of the squares that had to share one symbol for it to fit.
pub(super) fn record(siege: &Siege) -> Result<(Reel, i32)> {
    let mut side = 1;
    loop {
        let sample = |cell: Cell| Cell::new(cell.x - cell.x % side, cell.y - cell.y % side);
        let cells = siege.scenario.level.bounds().cells();
        let kinds: Vec<u8> = cells.map(|cell| siege.kind_at(sample(cell)).0).collect();
        let mut reel = Reel::new(MOST_BYTES);
        reel.push(siege.ticks(), &kinds)?;
        reel.keep_waiting()?;
        if !reel.is_full() {
            return Ok((reel, side));
        }
        side *= 2;
    }
}

/// What each of those bytes stands for.
pub(super) fn legend(scenario: &Scenario) -> Vec<Value> {
    let level = &scenario.level;
    let described = level.legend.entries().map(|(kind, entry)| {
        let build = level.legend.build(kind);
        let role = match entry.role {
            Role::Floor if kind == Kind::SPAWN => "spawn",
            Role::Floor => "floor",
            Role::Rock => "rock",
            Role::Hidden => "hidden",
            Role::Structure(_) if kind == Kind::CORE => "core",
            Role::Structure(build) if build.tower.is_some() => "tower",
            Role::Structure(build) if build.doors.0 != 0 => "door",
            Role::Structure(_) => "wall",
        };
        json!({
            "symbol": entry.symbol,
            "role": role,
            "ground": entry.ground.index(),
            "groundName": super::page::shortened(level.legend.ground_name(entry)),
            "terrain": entry.terrain,
            "isLow": build.is_some_and(|it| it.low),
            "health": build.map(|it| it.health),
            "dps": build.and_then(|it| it.tower).map_or(0.0, |it| it.dps),
            "range": build.and_then(|it| it.tower).map_or(0.0, |it| it.range / level.cell_size),
        })
    });
    described.collect()
}

/// Each link's figures, and the middles of its ends.
pub(super) fn links(level: &Level) -> Vec<Value> {
    let described = level.links.iter().map(|link| {
        let middle = |end: Cell| end.centre().map(|it| it + (link.width - 1) as f32 / 2.0);
        json!({
            "kind": super::page::shortened(level.kind_of(link)),
            "ends": [middle(link.from), middle(link.to)],
            "isOneWay": link.one_way,
            "width": link.width,
            "seconds": link.seconds,
            "interval": link.interval,
        })
    });
    described.collect()
}
