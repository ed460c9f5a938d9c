//! Where each unit is and what it is doing, frame by frame.

use std::collections::BTreeMap;

use breachwork_agents::{HoldReason, Motive, Order, Target, Unit, UnitId};
use breachwork_planner::atlas::Reading;

use super::budget::{Budget, label};
use super::fields::Fields;
use super::ledger::Ledger;
use super::reel::{Record, Reel};
use crate::Result;
use crate::siege::{Siege, is_guard};

/// Every this many frames, one stands alone, so that the page can start decoding there.
pub(super) const KEY_FRAMES: usize = 48;

/// They are x, y, state, health in percent, target, profile, field and square.
const COLUMNS: usize = 8;
type Row = (u64, [i64; COLUMNS]);

/// A unit's square is less than this many cells from its centre, each way.
const SQUARE_REACH: i64 = 64;

#[derive(Debug)]
pub(super) struct Motion {
    pub(super) reel: Reel,
    parts: f32,
    last: Vec<Row>,
    /// Each unit that is giving aid, and the time by which it must give more to count as doing so.
    aiding: BTreeMap<UnitId, f64>,
}

impl Motion {
    pub(super) fn new(allowance: usize, budget: &Budget) -> Self {
        let reel = if budget.is_roomy { Reel::quick(allowance) } else { Reel::new(allowance) };
        Self { reel, parts: budget.parts(), last: Vec::new(), aiding: BTreeMap::new() }
    }

    /// Takes in the last tick.
    pub(super) fn watch(&mut self, siege: &Siege) {
        self.aiding.retain(|_, until| *until >= siege.time());
        for giver in siege.report.aids().iter().filter_map(|aid| siege.horde().unit(aid.unit())) {
            let interval = siege.profile(giver.profile()).stats.attack_interval;
            self.aiding.insert(giver.id(), siege.time() + f64::from(interval + siege.dt()));
        }
    }

    /// Writes the numbers of the units, then each column as its change since the last frame.
    pub(super) fn record(
        &mut self,
        siege: &Siege,
        units: &[Unit],
        ledger: &mut Ledger,
        fields: &mut Fields,
    ) -> Result<()> {
        if self.reel.records().is_multiple_of(KEY_FRAMES) {
            self.last.clear();
        }
        let rows: Vec<Row> = units
            .iter()
            .enumerate()
            .map(|(row, &unit)| self.row(siege, unit, ledger, fields.reading(siege, row, unit)))
            .collect();
        let mut record = Record(Vec::with_capacity(rows.len() * (COLUMNS + 2)));
        record.count(rows.len());
        let mut previous = 0;
        for &(number, _) in &rows {
            record.number(number - std::mem::replace(&mut previous, number));
        }
        let (mut earlier, mut changes) =
            (self.last.iter().peekable(), Vec::with_capacity(rows.len()));
        for &(number, mut change) in &rows {
            while earlier.next_if(|it| it.0 < number).is_some() {}
            if let Some((_, before)) = earlier.next_if(|it| it.0 == number) {
                change.iter_mut().zip(before).for_each(|(now, before)| *now -= before);
            }
            changes.push(change);
        }
        for column in 0..COLUMNS {
            changes.iter().for_each(|change| record.signed(change[column]));
        }
        self.last = rows;
        self.reel.push(siege.ticks(), &record.0)
    }

    fn row(
        &self,
        siege: &Siege,
        unit: Unit,
        ledger: &mut Ledger,
        reading: Option<(usize, Reading)>,
    ) -> Row {
        // No point is negative, so this rounds it, and without the library call that `round` is.
        let rounded = |cells: f32| (f64::from(cells * self.parts) + 0.5) as i64;
        let (x, y) = (rounded(unit.point()[0]), rounded(unit.point()[1]));
        let health = (unit.health() / siege.profile(unit.profile()).stats.health * 100.0).ceil();
        // Above 0 a structure's place in the ledger, and below it a unit's number, each from 1.
        let subject = match unit.order() {
            Order::Follow(friend) | Order::Aid(friend) => Some(friend.into()),
            order => order.target(),
        };
        let target = match subject {
            Some(Target::Structure(id)) => ledger.place(siege, id).map(|it| it as i64 + 1),
            Some(Target::Unit(id)) => siege.horde().unit(id).map(|it| -(label(it) as i64) - 1),
            _ => None,
        };
        let profile = unit.profile().index() as i64;
        // The field is from 1, and the square is told by how far it is from the cell under the centre.
        let [field, square] = reading.map_or([0; 2], |(field, Reading { square, .. })| {
            let offset =
                |cell: i32, at: i64| i64::from(cell) - at / self.parts as i64 + SQUARE_REACH;
            [field as i64 + 1, offset(square.y, y) * 2 * SQUARE_REACH + offset(square.x, x)]
        });
        let is_aiding = self.aiding.contains_key(&unit.id());
        let state = state(unit, reading.is_some_and(|it| it.1.is_committed), is_aiding);
        (label(unit), [x, y, state, health as i64, target.unwrap_or(0), profile, field, square])
    }
}

/// Four bits of order and four of motive, as the page lists them; then a bit for each flag.
fn state(unit: Unit, is_committed: bool, is_aiding: bool) -> i64 {
    let order = match unit.order() {
        Order::AttackMove(_) => 0,
        Order::BreakBlocker(_) => 1,
        Order::Attack(_) => 2,
        Order::Move(_) => 3,
        Order::Hold(HoldReason::Planning) => 4,
        Order::Hold(HoldReason::NoWay) => 5,
        Order::Hold(_) => 6,
        Order::Follow(_) => 8,
        Order::Aid(_) => 9,
        _ => 7,
    };
    let motive = match unit.motive() {
        Motive::Commanded => 1,
        Motive::Enemy => 2,
        Motive::HittingBack => 3,
        Motive::IdleHands => 4,
        Motive::Task => 5,
        Motive::Noise => 6,
        Motive::Waiting => 7,
        Motive::Aid => 8,
        _ => 0,
    };
    let flags = [
        unit.striking().is_some(),
        is_guard(unit),
        unit.is_making_way(),
        is_committed,
        unit.passage().is_some(),
        is_aiding,
    ];
    flags
        .into_iter()
        .zip(8..)
        .fold(order | motive << 4, |state, (flag, bit)| state | i64::from(flag) << bit)
}
