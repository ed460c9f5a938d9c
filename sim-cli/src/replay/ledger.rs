//! What befalls the structures, and where units get stuck.
//!
//! A map may have millions of structures, so one is listed only when the map's symbol no longer
//! says all that there is to say about it.

use std::collections::{BTreeMap, BTreeSet};

use breachwork_agents::{Cell, Event, Front, StructureId, Target};
use serde::Serialize;

use super::budget::LEDGER_BYTES;
use super::reel::Reel;
use crate::scenario::{Edit, Kind};
use crate::siege::Siege;
use crate::{Error, Result};

/// The cells of the large or unusual structures that are listed before anything happens to them.
const MOST_CELLS_AT_FIRST: usize = 100_000;

/// More of either than this in one frame could not be read on a screen.
const MOST_FRONTS: usize = 64;
const MOST_STUCK: usize = 64;

#[derive(Debug, Serialize)]
struct Piece {
    kind: u8,
    health: f32,
    /// The tick at which an event built it.
    built: Option<u64>,
    cells: Vec<[i32; 2]>,
}

/// All that is new since the last entry. JSON has `null` for an infinite number.
#[derive(Debug, Default, Serialize)]
struct Entry {
    pieces: Vec<Piece>,
    /// A piece, the tick, and whether it was broken rather than removed.
    gone: Vec<(usize, u64, bool)>,
    /// A piece, the tick, and whether it was opened rather than shut.
    doors: Vec<(usize, u64, bool)>,
    /// A piece, its health, its crew and capacity, and the seconds left at their rate.
    states: Vec<(usize, f32, u32, u32, Option<f32>)>,
    /// The corners, the crew and the capacity. `None` if the last list must serve.
    fronts: Option<Vec<([i32; 4], u32, u32)>>,
    stuck: BTreeSet<[i32; 2]>,
}

#[derive(Debug)]
pub(super) struct Ledger {
    pub(super) reel: Reel,
    entry: Entry,
    places: BTreeMap<StructureId, usize>,
    listed: usize,
    /// Those that have been struck or repaired, or had a crew, since their states were written.
    busy: BTreeSet<StructureId>,
    /// What stands on the cell of each of the scenario's events.
    edited: BTreeMap<[i32; 2], StructureId>,
}

impl Ledger {
    pub(super) fn new(siege: &Siege) -> Self {
        let (entry, places, busy, edited) = Default::default();
        let mut ledger =
            Self { reel: Reel::new(LEDGER_BYTES), entry, places, listed: 0, busy, edited };
        let (horde, legend) = (siege.horde(), &siege.scenario.level.legend);
        let unusual = horde.planner().structures().filter(|it| {
            let usual = legend.build(Kind(it.tag as u8)).map(|build| build.health);
            it.core_of.is_none() && (it.bounds.min != it.bounds.max || usual != Some(it.health))
        });
        let mut room = MOST_CELLS_AT_FIRST;
        for standing in horde.planner().cores().chain(unusual) {
            if let Some(left) = room.checked_sub(cells(siege, standing.id).len()) {
                room = left;
                ledger.place(siege, standing.id);
            }
        }
        (0..siege.scenario.events.len())
            .for_each(|event| ledger.follow(siege, event, None, |_| false));
        ledger
    }

    /// The structure's place in the list. One that stands is added if need be.
    pub(super) fn place(&mut self, siege: &Siege, id: StructureId) -> Option<usize> {
        if let Some(standing) = siege.horde().planner().structure(id)
            && !self.places.contains_key(&id)
        {
            let (kind, health) = (standing.tag as u8, siege.full_health(standing));
            let cells = cells(siege, id).iter().map(|&cell| cell.into()).collect();
            self.list(id, Piece { kind, health, built: None, cells });
            if standing.health < health {
                self.busy.insert(id);
            }
        }
        self.places.get(&id).copied()
    }

    fn list(&mut self, id: StructureId, piece: Piece) {
        self.places.insert(id, self.listed);
        self.listed += 1;
        self.entry.pieces.push(piece);
    }

    /// Takes in the last tick.
    pub(super) fn watch(&mut self, siege: &Siege) {
        if self.reel.is_full() {
            self.entry = Entry::default();
            return;
        }
        let mut struck = BTreeMap::new();
        for strike in siege.report.strikes() {
            if let Target::Structure(id) = strike.target() {
                struck.insert(id, strike.cell());
            }
        }
        // Events first, since a structure may be struck in the tick in which it is built.
        for &event in &siege.news.events {
            self.follow(siege, event, Some(siege.ticks()), |id| struck.contains_key(&id));
        }
        struck.into_iter().for_each(|(id, cell)| self.strike(siege, id, cell));
        for event in siege.report.events() {
            if let Event::Stuck { position, .. } = event
                && self.entry.stuck.len() < MOST_STUCK
            {
                let cell = Cell::containing(siege.horde().grid().to_cells(*position));
                self.entry.stuck.insert(cell.into());
            }
        }
    }

    fn strike(&mut self, siege: &Siege, id: StructureId, cell: Cell) {
        // The blow has landed already, so what the structure was is read from the level.
        let level = &siege.scenario.level;
        if let Some(build) = level.legend.build(level.kind(cell))
            && !self.places.contains_key(&id)
        {
            let mut cells: Vec<_> = cells(siege, id).iter().map(|&cell| cell.into()).collect();
            cells.extend(cells.is_empty().then_some(<[i32; 2]>::from(cell)));
            let kind = siege.stage.kind(id).unwrap_or(level.kind(cell)).0;
            self.list(id, Piece { kind, health: build.health, built: None, cells });
        }
        self.busy.insert(id);
        self.note_if_gone(siege, id, true);
    }

    /// Notes what has come, gone, been repaired, opened or shut on an event's cell.
    fn follow(
        &mut self,
        siege: &Siege,
        event: usize,
        built: Option<u64>,
        was_struck: impl Fn(StructureId) -> bool,
    ) {
        let edit = siege.scenario.events[event].edit;
        let Some(at) = edit.cell() else { return };
        if let Some(id) = self.edited.remove(&<[i32; 2]>::from(at)) {
            self.note_if_gone(siege, id, was_struck(id));
        }
        let Some(standing) = siege.horde().planner().structure_at(siege.horde().grid(), at) else {
            return;
        };
        let before = self.listed;
        let place = self.place(siege, standing.id);
        let obstacle = siege.horde().grid().obstacle(standing.id.obstacle());
        if let (Edit::Door { .. }, Some(place), Some(obstacle)) = (edit, place, obstacle) {
            self.entry.doors.push((place, siege.ticks(), obstacle.is_open()));
        }
        if let Some(piece) = self.entry.pieces.last_mut().filter(|_| self.listed > before) {
            piece.built = built;
        }
        self.edited.insert(at.into(), standing.id);
        if matches!(edit, Edit::Repair { .. }) {
            self.busy.insert(standing.id);
        }
    }

    fn note_if_gone(&mut self, siege: &Siege, id: StructureId, is_broken: bool) {
        if siege.horde().planner().structure(id).is_none()
            && let Some(place) = self.places.remove(&id)
        {
            self.entry.gone.push((place, siege.ticks(), is_broken));
        }
    }

    /// Writes an entry. Health and fronts wait while the reel is short of room, so that what
    /// cannot wait still fits.
    pub(super) fn record(&mut self, siege: &Siege, share: f64) -> Result<()> {
        if self.reel.is_within(share * 0.7) {
            let mut fronts = siege.horde().fronts();
            self.note_states(siege, &fronts);
            fronts.sort_by_key(|front| std::cmp::Reverse(front.crew));
            let brief =
                fronts.iter().take(MOST_FRONTS).map(|Front { bounds, crew, capacity, .. }| {
                    ([bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y], *crew, *capacity)
                });
            self.entry.fronts = Some(brief.collect());
        }
        let entry = std::mem::take(&mut self.entry);
        self.reel.push(siege.ticks(), &serde_json::to_vec(&entry).map_err(Error::new)?)
    }

    fn note_states(&mut self, siege: &Siege, fronts: &[Front]) {
        let planner = siege.horde().planner();
        let crewed: BTreeSet<_> = fronts.iter().flat_map(|it| &it.structures).copied().collect();
        let mut busy = std::mem::replace(&mut self.busy, crewed);
        busy.extend(&self.busy);
        for id in busy {
            let Some((standing, place)) = planner.structure(id).zip(self.place(siege, id)) else {
                continue;
            };
            let tenths = |value: f32| (value * 10.0).ceil() / 10.0;
            let (crew, capacity, left) = planner
                .front(id)
                .map_or((0, 0, None), |it| (it.crew, it.capacity, Some(tenths(it.seconds_left))));
            self.entry.states.push((place, tenths(standing.health), crew, capacity, left));
        }
    }
}

fn cells<'a>(siege: &'a Siege, id: StructureId) -> &'a [Cell] {
    siege.horde().grid().obstacle(id.obstacle()).map_or(&[], |obstacle| obstacle.cells())
}
