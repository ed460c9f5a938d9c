//! Where units lose speed to the crowd.

use std::collections::BTreeMap;

use breachwork_agents::Cell;

use super::reel::{Record, Reel};
use crate::Result;
use crate::siege::Siege;

/// A unit that loses less of its speed than this is jostled, not held up.
const JOSTLE: f32 = 0.25;

const TIMES_A_SECOND: u64 = 2;

/// Writes the side of a square, then each square in which units are held up, with the quarters of
/// a unit's speed that are being lost in each of its cells.
pub(super) fn record(reel: &mut Reel, siege: &Siege, share: f64) -> Result<()> {
    let gap = u64::from(siege.scenario.tick_rate) / TIMES_A_SECOND;
    if !reel.is_due(gap, siege.ticks()) || !reel.is_within(share * 0.9) {
        return Ok(());
    }
    let side = 1 + siege.horde().units().len().isqrt() as i32 / 80;
    let columns = siege.scenario.level.width() as i32;
    let mut lost: BTreeMap<i32, f32> = BTreeMap::new();
    let walking = siege.horde().units().filter(|unit| unit.striking().is_none());
    for unit in walking.filter(|unit| 1.0 - unit.pace() > JOSTLE) {
        let cell = Cell::containing(unit.point());
        *lost.entry(cell.y / side * columns + cell.x / side).or_default() += 1.0 - unit.pace();
    }
    let (mut record, mut previous) = (Record::default(), 0);
    record.number(side as u64);
    record.count(lost.len());
    for (square, lost) in lost {
        record.signed((square - std::mem::replace(&mut previous, square)).into());
        record.number((lost * 4.0 / (side * side) as f32).ceil() as u64);
    }
    reel.push(siege.ticks(), &record.0)
}
