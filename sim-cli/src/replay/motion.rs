//! Where each unit is and what it is doing, frame by frame.

use breachwork_agents::{HoldReason, Motive, Order, Target, Unit};

use super::ledger::Ledger;
use super::reel::{Record, Reel};
use crate::Result;
use crate::siege::{Siege, is_guard, number};

/// Every this many frames, one stands alone, so that the page can start decoding there.
pub(super) const KEY_FRAMES: usize = 48;

/// The columns are x, y, state, health in percent, target and profile.
type Row = (u64, [i64; 6]);

#[derive(Debug)]
pub(super) struct Motion {
    pub(super) reel: Reel,
    parts: f32,
    last: Vec<Row>,
}

impl Motion {
    pub(super) fn new(allowance: usize, parts: f32) -> Self {
        Self { reel: Reel::new(allowance), parts, last: Vec::new() }
    }

    /// Writes the numbers of the units, then each column as its change since the last frame.
    pub(super) fn record(
        &mut self,
        siege: &Siege,
        units: &[Unit],
        ledger: &mut Ledger,
    ) -> Result<()> {
        if self.reel.records().is_multiple_of(KEY_FRAMES) {
            self.last.clear();
        }
        let rows: Vec<Row> = units.iter().map(|&unit| self.row(siege, unit, ledger)).collect();
        let mut record = Record::default();
        record.count(rows.len());
        let mut previous = 0;
        for &(number, _) in &rows {
            record.number(number - std::mem::replace(&mut previous, number));
        }
        let mut earlier = self.last.iter().peekable();
        let changes = rows.iter().map(|(number, now)| {
            while earlier.next_if(|it| it.0 < *number).is_some() {}
            let before = earlier.next_if(|it| it.0 == *number).map_or([0; 6], |it| it.1);
            std::array::from_fn(|column| now[column] - before[column])
        });
        let changes: Vec<[i64; 6]> = changes.collect();
        for column in 0..6 {
            changes.iter().for_each(|change| record.signed(change[column]));
        }
        self.last = rows;
        self.reel.push(siege.ticks(), &record.0)
    }

    fn row(&self, siege: &Siege, unit: Unit, ledger: &mut Ledger) -> Row {
        let [x, y] = unit.point().map(|cells| (cells * self.parts).round() as i64);
        let health = (unit.health() / siege.profile(unit.profile()).stats.health * 100.0).ceil();
        // Above 0 a structure's place in the ledger, and below it a unit's number, each from 1.
        let target = match unit.order().target() {
            Some(Target::Structure(id)) => ledger.place(siege, id).map(|it| it as i64 + 1),
            Some(Target::Unit(id)) => siege.horde().unit(id).map(|it| -(number(it) as i64) - 1),
            _ => None,
        };
        let profile = unit.profile().index() as i64;
        (number(unit), [x, y, state(unit), health as i64, target.unwrap_or(0), profile])
    }
}

/// Three bits of order and three of motive, as the page lists them; then striking, guard and
/// making way.
fn state(unit: Unit) -> i64 {
    let order = match unit.order() {
        Order::AttackMove(_) => 0,
        Order::BreakBlocker(_) => 1,
        Order::Attack(_) => 2,
        Order::Move(_) => 3,
        Order::Hold(HoldReason::Planning) => 4,
        Order::Hold(HoldReason::NoWay) => 5,
        Order::Hold(_) => 6,
        _ => 7,
    };
    let motive = match unit.motive() {
        Motive::Commanded => 1,
        Motive::Enemy => 2,
        Motive::HittingBack => 3,
        Motive::IdleHands => 4,
        _ => 0,
    };
    let [striking, guard, making_way] =
        [unit.striking().is_some(), is_guard(unit), unit.is_making_way()].map(i64::from);
    order | motive << 3 | striking << 6 | guard << 7 | making_way << 8
}
