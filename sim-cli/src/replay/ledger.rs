//! What befalls the structures, where units get stuck, and the scenario's noises and orders.
//!
//! A map may have millions of structures, so one is listed only when the map's symbol no longer
//! says all that there is to say about it. Edits are read from the map, whoever made them.

use std::collections::{BTreeMap, BTreeSet};

use breachwork_agents::{Cell, Event, Front, Horde, Standing, StructureId, Target};
use breachwork_nav::Revision;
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
    /// When whole.
    health: f32,
    /// The tick at which it was built, if that was in the recording.
    built: Option<u64>,
    cells: Vec<[i32; 2]>,
}

/// Its health, its crew and capacity, and the seconds left at their rate.
type State = (f32, u32, u32, Option<f32>);

/// All that is new since the last entry. JSON has `null` for an infinite number.
#[derive(Debug, Default, Serialize)]
struct Entry {
    pieces: Vec<Piece>,
    /// A piece, the tick, and whether it was broken rather than removed.
    gone: Vec<(usize, u64, bool)>,
    /// A piece, the tick, and whether it was opened rather than shut.
    doors: Vec<(usize, u64, bool)>,
    states: Vec<(usize, State)>,
    /// The corners, the crew and the capacity. `None` if the last list must serve.
    fronts: Option<Vec<([i32; 4], u32, u32)>>,
    stuck: BTreeSet<[i32; 2]>,
    /// The tick, the cell, and the radius in cells.
    noises: Vec<(u64, [i32; 2], f32)>,
    /// The tick of each order to a group.
    orders: Vec<u64>,
}

#[derive(Debug)]
struct Listed {
    place: usize,
    whole: f32,
    is_open: bool,
    is_gone: bool,
}

#[derive(Debug)]
pub(super) struct Ledger {
    pub(super) reel: Reel,
    entry: Entry,
    listed: BTreeMap<StructureId, Listed>,
    /// Those that are damaged or have a crew, with the state that was last written.
    busy: BTreeMap<StructureId, Option<State>>,
    /// The horde as the recording began, which still knows what has gone since.
    start: Horde,
    /// What has been built on each cell since, last.
    built: BTreeMap<Cell, StructureId>,
    revision: Revision,
}

impl Ledger {
    pub(super) fn new(siege: &Siege) -> Self {
        let (horde, legend) = (siege.horde(), &siege.scenario.level.legend);
        let (entry, listed, busy, built) = Default::default();
        let (reel, start, revision) =
            (Reel::new(LEDGER_BYTES), horde.clone(), horde.grid().revision());
        let mut ledger = Self { reel, entry, listed, busy, start, built, revision };
        let unusual = horde.planner().structures().filter(|it| {
            let usual = legend.build(Kind(it.tag as u8)).map(|build| build.health);
            let is_plain = it.bounds.min == it.bounds.max && usual == Some(it.health);
            it.core_of.is_none() && (!is_plain || is_open(horde, it.id))
        });
        let mut room = MOST_CELLS_AT_FIRST;
        for standing in horde.planner().cores().chain(unusual) {
            if let Some(left) = room.checked_sub(cells(horde, standing.id).len()) {
                room = left;
                ledger.place(siege, standing.id);
                ledger.note_swing(siege, standing.id);
            }
        }
        ledger
    }

    /// The structure's place in the list, to which it is added if need be.
    pub(super) fn place(&mut self, siege: &Siege, id: StructureId) -> Option<usize> {
        if let Some(listed) = self.listed.get(&id) {
            return Some(listed.place);
        }
        let is_new = self.start.planner().structure(id).is_none();
        let horde = if is_new { siege.horde() } else { &self.start };
        let (standing, place) = (horde.planner().structure(id)?, self.listed.len());
        let (cells, whole) = (cells(horde, id), siege.full_health(standing).max(standing.health));
        self.built.extend(cells.iter().filter(|_| is_new).map(|&cell| (cell, id)));
        self.busy.extend((standing.health < whole).then_some((id, None)));
        self.listed.insert(id, Listed { place, whole, is_open: false, is_gone: false });
        self.entry.pieces.push(Piece {
            kind: standing.tag as u8,
            health: whole,
            built: is_new.then(|| siege.ticks()),
            cells: cells.iter().map(|&cell| cell.into()).collect(),
        });
        Some(place)
    }

    /// Takes in the last tick.
    pub(super) fn watch(&mut self, siege: &Siege) {
        if self.reel.is_full() {
            self.entry = Entry::default();
            return;
        }
        let grid = siege.horde().grid();
        let revision = std::mem::replace(&mut self.revision, grid.revision());
        let areas =
            grid.changes_since(revision).map(|changes| changes.map(|it| it.bounds).collect());
        for cell in
            areas.unwrap_or_else(|| vec![grid.bounds()]).into_iter().flat_map(|it| it.cells())
        {
            self.note_edit(siege, cell);
        }
        for &event in &siege.news.events {
            match siege.scenario.events[event].edit {
                Edit::Noise { at, radius } => {
                    self.entry.noises.push((siege.ticks(), at.into(), radius / grid.cell_size()))
                }
                Edit::Order(_) => self.entry.orders.push(siege.ticks()),
                _ => {}
            }
        }
        let mut last = None;
        for strike in siege.report.strikes() {
            if let Target::Structure(id) = strike.target()
                && last.replace(id) != Some(id)
            {
                self.busy.entry(id).or_default();
            }
        }
        for event in siege.report.events() {
            if let Event::Stuck { position, .. } = event
                && self.entry.stuck.len() < MOST_STUCK
            {
                self.entry.stuck.insert(Cell::containing(grid.to_cells(*position)).into());
            }
        }
    }

    /// Notes what has gone from a cell, come to it, or been opened or shut on it.
    fn note_edit(&mut self, siege: &Siege, cell: Cell) {
        let on = |horde: &Horde| horde.planner().structure_at(horde.grid(), cell).map(|it| it.id);
        let (before, now) =
            (self.built.get(&cell).copied().or_else(|| on(&self.start)), on(siege.horde()));
        if let Some(id) = before.filter(|_| before != now)
            && self.place(siege, id).is_some()
            && let Some(listed) = self.listed.get_mut(&id).filter(|it| !it.is_gone)
        {
            listed.is_gone = true;
            let is_broken = siege.report.strikes().iter().any(|it| it.target() == id.into());
            self.entry.gone.push((listed.place, siege.ticks(), is_broken));
        }
        if let Some(id) = now {
            if before != now {
                self.place(siege, id);
            }
            self.note_swing(siege, id);
        }
    }

    fn note_swing(&mut self, siege: &Siege, id: StructureId) {
        let is_open = is_open(siege.horde(), id);
        if is_open != self.listed.get(&id).is_some_and(|it| it.is_open)
            && self.place(siege, id).is_some()
            && let Some(listed) = self.listed.get_mut(&id)
        {
            listed.is_open = is_open;
            self.entry.doors.push((listed.place, siege.ticks(), is_open));
        }
    }

    /// Writes an entry. Fronts, and the health of all but cores, wait while the reel is short of
    /// room, so that what cannot wait still fits.
    pub(super) fn record(&mut self, siege: &Siege, share: f64) -> Result<()> {
        let planner = siege.horde().planner();
        let due: Vec<StructureId> = if self.reel.is_within(share * 0.7) {
            let mut fronts = siege.horde().fronts();
            for &id in fronts.iter().flat_map(|it| &it.structures) {
                self.busy.entry(id).or_default();
            }
            fronts.sort_by_key(|front| std::cmp::Reverse(front.crew));
            let brief =
                fronts.iter().take(MOST_FRONTS).map(|Front { bounds, crew, capacity, .. }| {
                    ([bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y], *crew, *capacity)
                });
            self.entry.fronts = Some(brief.collect());
            self.busy.keys().copied().collect()
        } else {
            planner.cores().map(|core| core.id).filter(|id| self.busy.contains_key(id)).collect()
        };
        for id in due {
            match planner.structure(id) {
                Some(standing) => self.note_state(siege, standing),
                None => drop(self.busy.remove(&id)),
            }
        }
        let entry = std::mem::take(&mut self.entry);
        self.reel.push(siege.ticks(), &serde_json::to_vec(&entry).map_err(Error::new)?)
    }

    fn note_state(&mut self, siege: &Siege, &Standing { id, health, .. }: &Standing) {
        let Some(place) = self.place(siege, id) else { return };
        let front = siege.horde().planner().front(id);
        let (crew, capacity) = front.as_ref().map_or((0, 0), |it| (it.crew, it.capacity));
        let state = (tenths(health), crew, capacity, front.map(|it| tenths(it.seconds_left)));
        if self.busy.insert(id, Some(state)).flatten() != Some(state) {
            self.entry.states.push((place, state));
        }
        if crew == 0 && health >= self.listed[&id].whole {
            self.busy.remove(&id);
        }
    }
}

/// Rounded up, so that what still stands never reads as 0.
pub(super) fn tenths(value: f32) -> f32 {
    (value * 10.0).ceil() / 10.0
}

fn cells(horde: &Horde, id: StructureId) -> &[Cell] {
    horde.grid().obstacle(id.obstacle()).map_or(&[], |obstacle| obstacle.cells())
}

fn is_open(horde: &Horde, id: StructureId) -> bool {
    horde.grid().obstacle(id.obstacle()).is_some_and(|obstacle| obstacle.is_open())
}
