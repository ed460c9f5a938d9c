//! The first tick at which two runs differ in what is done. Names, symbols, health that is not
//! used up and the world's origin play no part.

use std::collections::BTreeSet;

use breachwork_agents::{Cell, StructureId, Target, Unit};
use serde::Serialize;

use crate::Result;
use crate::progress::Progress;
use crate::siege::{Siege, is_guard, number, order_name};

/// Where two runs part.
#[derive(Debug, Serialize)]
pub(super) struct Parting {
    /// From 1, so it is also the line of a trace.
    pub(super) tick: u64,
    pub(super) time: f64,
    #[serde(flatten)]
    pub(super) difference: Difference,
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Difference {
    /// The unit's id in a trace, if it is about one.
    pub(super) unit: Option<u64>,
    pub(super) cell: Option<[i32; 2]>,
    pub(super) a: String,
    pub(super) b: String,
}

/// What one unit did in a tick.
#[derive(Clone, Copy, PartialEq)]
struct Deed {
    number: u64,
    is_guard: bool,
    point: [f32; 2],
    order: &'static str,
    blow: Option<Blow>,
}

#[derive(Clone, Copy, PartialEq)]
enum Blow {
    Cell(Cell),
    Unit(u64),
}

/// What was done in a tick.
struct Deeds {
    /// The cells at which a structure fell, was built or was removed, with the word for it.
    structures: BTreeSet<(Cell, &'static str)>,
    units: Vec<Deed>,
}

/// Plays both in step until they part, or both end.
pub(super) fn find([a, b]: &mut [Siege; 2]) -> Result<Option<Parting>> {
    let events = a.scenario.events.iter().chain(&b.scenario.events);
    let edited: BTreeSet<Cell> = events.filter_map(|event| event.edit.cell()).collect();
    let mut progress = Progress::new();
    while a.outcome().is_none() || b.outcome().is_none() {
        let difference = match (play(a, &edited)?, play(b, &edited)?) {
            _ if a.scenario.tick_rate != b.scenario.tick_rate => {
                let [a, b] = [&a, &b].map(|it| format!("{} ticks a second", it.scenario.tick_rate));
                Some(Difference { a, b, ..Difference::default() })
            }
            (Some(of_a), Some(of_b)) => structures(&of_a, &of_b).or_else(|| units(&of_a, &of_b)),
            (of_a, of_b) => {
                let state = |it: Option<Deeds>| it.map_or("the run is over", |_| "the run goes on");
                let [a, b] = [of_a, of_b].map(|it| state(it).to_owned());
                Some(Difference { a, b, ..Difference::default() })
            }
        };
        if let Some(difference) = difference {
            let ahead = if a.ticks() >= b.ticks() { a } else { b };
            return Ok(Some(Parting { tick: ahead.ticks(), time: ahead.time(), difference }));
        }
        progress.show(a);
    }
    Ok(None)
}

/// Plays one tick, unless the run has ended.
fn play(siege: &mut Siege, edited: &BTreeSet<Cell>) -> Result<Option<Deeds>> {
    if siege.outcome().is_some() {
        return Ok(None);
    }
    let standing = |siege: &Siege, cell: Cell| -> Option<StructureId> {
        siege.horde().planner().structure_at(siege.horde().grid(), cell).map(|it| it.id)
    };
    let before: Vec<_> = edited.iter().map(|&cell| (cell, standing(siege, cell))).collect();
    siege.tick()?;
    let mut structures: BTreeSet<_> = siege.news.fell.iter().map(|&it| (it, "falls")).collect();
    for (cell, before) in before {
        match standing(siege, cell) {
            now if now == before || siege.news.fell.contains(&cell) => {}
            Some(_) => structures.extend([(cell, "is built")]),
            None => structures.extend([(cell, "goes")]),
        }
    }
    let mut units: Vec<Deed> = siege.horde().units().map(|unit| Deed::of(siege, unit)).collect();
    units.sort_unstable_by_key(|deed| deed.number);
    Ok(Some(Deeds { structures, units }))
}

fn structures(a: &Deeds, b: &Deeds) -> Option<Difference> {
    let &(cell, _) = a.structures.symmetric_difference(&b.structures).next()?;
    let [a, b] = [a, b].map(|deeds| match deeds.structures.iter().find(|it| it.0 == cell) {
        Some((_, verb)) => format!("a structure {verb} at {cell}"),
        None => format!("nothing changes at {cell}"),
    });
    Some(Difference { unit: None, cell: Some(cell.into()), a, b })
}

fn units(a: &Deeds, b: &Deeds) -> Option<Difference> {
    let place =
        (0..a.units.len().max(b.units.len())).find(|&i| a.units.get(i) != b.units.get(i))?;
    let pair = [a, b].map(|deeds| deeds.units.get(place).copied());
    let first = pair.into_iter().flatten().min_by_key(|deed| deed.number)?;
    let [a, b] = pair.map(|deed| match deed.filter(|it| it.number == first.number) {
        Some(deed) => deed.in_words(),
        None => format!("unit {} is not on the map", first.number),
    });
    let cell = Some(Cell::containing(first.point).into());
    Some(Difference { unit: Some(first.number), cell, a, b })
}

impl Deed {
    fn of(siege: &Siege, unit: Unit) -> Self {
        let victim = match unit.order().target() {
            Some(Target::Unit(other)) => siege.horde().unit(other).map(number),
            _ => None,
        };
        Self {
            number: number(unit),
            is_guard: is_guard(unit),
            point: unit.point(),
            order: order_name(unit.order()),
            blow: unit.striking().map(|cell| victim.map_or(Blow::Cell(cell), Blow::Unit)),
        }
    }

    /// The position has all of its digits, since runs often part in the last of them.
    fn in_words(self) -> String {
        let Self { number, point: [x, y], order, .. } = self;
        let noun = if self.is_guard { "guard" } else { "unit" };
        let blow = match self.blow {
            Some(Blow::Cell(cell)) => format!(", striking {cell}"),
            Some(Blow::Unit(other)) => format!(", striking unit {other}"),
            None => String::new(),
        };
        format!("{noun} {number} is at ({x}, {y}) with the order {order}{blow}")
    }
}
