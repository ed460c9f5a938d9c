//! One line of JSON for each tick.

use std::io::Write;

use breachwork_agents::{Order, Target, Unit};
use serde::Serialize;

use super::{Siege, is_guard, number};

#[derive(Serialize)]
struct Line<'a> {
    time: f64,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    events: &'a [usize],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    units: Vec<Entry<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fell: Vec<[i32; 2]>,
}

#[derive(Serialize)]
struct Entry<'a> {
    id: u64,
    profile: &'a str,
    side: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    at: [f64; 2],
    order: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strikes: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strikes_unit: Option<u64>,
}

/// An order's name in traces and replays.
pub fn order_name(order: Order) -> &'static str {
    match order {
        Order::Move(_) => "move",
        Order::Hold(_) => "hold",
        Order::AttackMove(_) => "attack_move",
        Order::Attack(_) => "attack",
        Order::BreakBlocker(_) => "break_blocker",
        Order::Follow(_) => "follow",
        Order::Aid(_) => "aid",
        _ => "idle",
    }
}

impl Siege<'_> {
    /// Writes the last tick's line of the trace.
    pub fn write_trace(&self, out: &mut impl Write) -> std::io::Result<()> {
        let mut units: Vec<Entry> = self.horde().units().map(|unit| self.entry(unit)).collect();
        units.sort_unstable_by_key(|entry| entry.id);
        let fell = self.news.fell.iter().map(|&cell| cell.into()).collect();
        serde_json::to_writer(
            &mut *out,
            &Line { time: self.time(), events: &self.news.events, units, fell },
        )?;
        out.write_all(b"\n")
    }

    fn entry(&self, unit: Unit) -> Entry<'_> {
        let level = &self.scenario.level;
        // Five digits past the cell keep lines short, and lose less than an `f32` far from the origin.
        let scale = libm::pow(10.0, 5.0 - libm::log10(level.cell_size.into()).floor());
        let world = |axis: usize| {
            f64::from(level.origin[axis])
                + f64::from(unit.point()[axis]) * f64::from(level.cell_size)
        };
        let (strikes, strikes_unit) = match (unit.striking(), unit.order().target()) {
            (Some(cell), Some(Target::Structure(_))) => (Some(cell.into()), None),
            (Some(_), Some(Target::Unit(other))) => (None, self.horde().unit(other).map(number)),
            _ => (None, None),
        };
        Entry {
            id: number(unit),
            profile: &self.profile(unit.profile()).name,
            side: if is_guard(unit) { "defenders" } else { "attackers" },
            group: self.group(unit),
            at: [0, 1].map(|axis| (world(axis) * scale).round() / scale),
            order: order_name(unit.order()),
            link: unit.passage().map(|it| it.link.number()),
            strikes,
            strikes_unit,
        }
    }
}
