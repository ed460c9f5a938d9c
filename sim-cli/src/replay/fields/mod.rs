//! The fields that units read, with their prices, from which the page explains any one unit.
//!
//! Rivals cost a search of the map for each unit, and hardly any are ever looked at. So none is worked
//! out here. Each field in use is copied now and then, as a *leaf*, and the page searches on a click.

mod quotes;
mod shelf;
mod squares;

use std::collections::BTreeMap;

use breachwork_agents::{Cell, Unit};
use breachwork_nav::Revision;
use breachwork_planner::ClassId;
use breachwork_planner::atlas::{Atlas, Onward, Reading};
use shelf::Shelf;
use squares::Squares;

use super::budget::FIELD_BYTES;
use super::reel::{Record, Reel};
use crate::Result;
use crate::siege::Siege;

/// Work is counted in cells copied. A structure's prices cost about as much as this many.
const STRUCTURE_WORK: f64 = 8.0;

/// The work that is earned by each second of the run, and by each tick of a unit in it.
const SECOND_WORK: f64 = 8000.0;
const UNIT_TICK_WORK: f64 = 0.4;

/// How many leaves may be taken before they are earned: of fields whose map has changed, and of
/// fields that have none yet.
const CHANGED_ADVANCE: f64 = 16.0;
const FIRST_ADVANCE: f64 = 128.0;

/// No field is copied oftener than this, unless the map changes.
const CLOSEST_SECONDS: f64 = 0.2;

#[derive(Debug)]
struct Field {
    /// The tick of its last leaf, and the map's revision then.
    copied: Option<(u64, Revision)>,
    /// The row of a unit that reads it in this frame.
    reader: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Fields {
    pub(super) reel: Reel,
    numbers: BTreeMap<(ClassId, usize), usize>,
    /// The entry that was looked up last, which the next unit most often wants too.
    latest: Option<((ClassId, usize), usize)>,
    fields: Vec<Field>,
    shelf: Shelf,
    squares: Squares,
    leaf_work: f64,
    credit: f64,
}

impl Fields {
    pub(super) fn new(siege: &Siege) -> Self {
        let level = &siege.scenario.level;
        let structures = siege.horde().planner().structures().count();
        Self {
            reel: Reel::new(FIELD_BYTES),
            numbers: BTreeMap::new(),
            latest: None,
            fields: Vec::new(),
            shelf: Shelf::default(),
            squares: Squares::default(),
            leaf_work: f64::from(level.width() * level.height())
                + structures as f64 * STRUCTURE_WORK,
            credit: 0.0,
        }
    }

    /// Call it after each tick.
    pub(super) fn earn(&mut self, siege: &Siege) {
        let units = siege.horde().units().len() as f64;
        self.credit += SECOND_WORK * f64::from(siege.dt()) + units * UNIT_TICK_WORK;
    }

    /// The number of the field that the unit in this row of a frame reads, and how it reads it.
    pub(super) fn reading(
        &mut self,
        siege: &Siege,
        row: usize,
        unit: Unit,
    ) -> Option<(usize, Reading)> {
        let reading = siege.horde().planner().reading(siege.horde().grid(), &unit.walker()?)?;
        let number = match self.latest {
            Some((field, number)) if field == reading.field => number,
            _ => *self.numbers.entry(reading.field).or_insert_with(|| {
                self.fields.push(Field { copied: None, reader: None });
                self.fields.len() - 1
            }),
        };
        self.latest = Some((reading.field, number));
        self.fields[number].reader = Some(row);
        Some((number, reading))
    }

    /// Copies those of the fields that were read in this frame which are due, the oldest first.
    pub(super) fn record(&mut self, siege: &Siege, units: &[Unit], share: f64) -> Result<()> {
        let (tick, revision) = (siege.ticks(), siege.horde().grid().revision());
        let read = self.fields.iter_mut().enumerate();
        let mut read: Vec<_> =
            read.filter_map(|(number, it)| Some((it.copied, number, it.reader.take()?))).collect();
        read.sort_by_key(|&(copied, ..)| copied.map(|it| it.0));
        let closest = CLOSEST_SECONDS * f64::from(siege.scenario.tick_rate);
        for (copied, number, row) in read {
            let (advance, room) = match copied {
                None => (FIRST_ADVANCE, 1.0),
                Some((_, then)) if then != revision => (CHANGED_ADVANCE, share * 0.8),
                Some((then, _)) if (tick - then) as f64 >= closest => (0.0, share * 0.7),
                Some(_) => continue,
            };
            if self.credit + advance * self.leaf_work >= 0.0 && self.reel.is_within(room) {
                self.credit -= self.leaf_work;
                self.fields[number].copied = Some((tick, revision));
                self.copy(siege, number, units[row])?;
            }
        }
        Ok(())
    }

    /// Writes the chunks that are new, and then the leaf that names them.
    fn copy(&mut self, siege: &Siege, number: usize, unit: Unit) -> Result<()> {
        let (horde, mut leaf) = (siege.horde(), Record::default());
        leaf.count(number);
        leaf.count(unit.profile().index());
        let write = |atlas: Atlas| self.write(siege, unit, &atlas, &mut leaf);
        if unit.walker().and_then(|it| horde.planner().atlas(horde.grid(), &it, write)).is_none() {
            return Ok(());
        }
        let mut record = self.shelf.take_news();
        record.0.extend(leaf.0);
        self.reel.push(siege.ticks(), &record.0)
    }

    fn write(&mut self, siege: &Siege, unit: Unit, atlas: &Atlas, leaf: &mut Record) {
        let (shelf, map) = (&mut self.shelf, siege.horde().grid().bounds());
        let onward = |square: Cell| match atlas.onward(square) {
            None => 0,
            Some(Onward::Step(direction)) => 1 + direction.index() as u32,
            Some(Onward::End) => 9,
            Some(Onward::Link) => 10,
        };
        leaf.thousandths(atlas.rate());
        leaf.number(
            u64::from(atlas.has_queues())
                | u64::from(atlas.is_flank()) << 1
                | u64::from(atlas.shuns_places()) << 2,
        );
        let profile = siege.profile(unit.profile());
        let chunks = [
            self.squares.steps(siege, profile, atlas, shelf),
            self.squares.structures(siege, shelf),
            shelf.plane(map, onward),
            shelf.plane(map, |square| atlas.toll(square)),
            if profile.stats.caution > 0.0 {
                shelf.plane(map, |square| atlas.fire(square))
            } else {
                shelf.list(&[])
            },
            quotes::quotes(siege, atlas, shelf),
            shelf.put(&quotes::ends(atlas)),
            shelf.put(&quotes::links(atlas)),
            shelf.put(&quotes::shut_ways(atlas)),
        ];
        chunks.into_iter().for_each(|chunk| leaf.number(chunk.into()));
    }
}
