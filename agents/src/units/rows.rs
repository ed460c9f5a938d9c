//! Working on the units row by row, on one thread or several.

use breachwork_tactics::{Body, Priority};

use super::columns::Units;
use super::errand::Errand;
use super::errands::Entry;
use super::signals::Signals;
use super::state::{Gait, Mind, Record, Spot};
use super::watch::Watch;
use crate::contract::config::StuckConfig;
use crate::contract::counters::Tally;
use crate::contract::order::{Feedback, Order};
use crate::threads;

/// The work of this many plain rows is worth waking another thread for.
const ROWS_PER_THREAD: usize = 2048;

/// A unit with an errand takes about as long as this many without.
const ROWS_PER_ERRAND: usize = 8;

/// A thread takes this many rows at a time. With fewer, handing them out would cost too much,
const PLAIN_RUN: usize = 1024;
/// but those whose turn it is to think are neighbours, and in a battle one run must not hold them all.
const BUSY_RUN: usize = 128;

/// One unit's share of the columns.
pub(crate) struct Row<'a> {
    pub(crate) body: &'a mut Body,
    pub(crate) mind: &'a mut Mind,
    pub(crate) gait: &'a mut Gait,
    pub(crate) watch: &'a mut Watch,
    pub(crate) signals: &'a mut Signals,
    pub(crate) record: &'a Record,
}

impl Row<'_> {
    /// Gives it an order. The one that it already has restarts nothing.
    #[inline]
    pub(crate) fn give(&mut self, order: Order) {
        if order != self.mind.order {
            self.mind.order = order;
            *self.gait = Gait { heading: self.gait.heading, going: self.gait.going, ..Gait::FRESH };
            self.body.planted = false;
            // Only an order to strike goes on with what made it vital: getting to the front.
            if order.target().is_none() {
                self.body.set_priority(Priority::Normal);
            }
            *self.watch = Watch::at(self.body.position);
            *self.signals |= Signals::ORDERED;
        }
    }

    /// The same, but a shooter whose shot was not needed takes what it has wound up to its next target.
    #[inline]
    pub(crate) fn turn_to(&mut self, order: Order, errand: Option<&Errand>) {
        let spare = errand.and_then(|it| it.threats.volley).filter(|it| !it.is_needed);
        let is_spare = spare.is_some_and(|it| self.mind.order == Order::Attack(it.at.into()));
        let wind_up = self.gait.wind_up;
        self.give(order);
        if is_spare && order.target().is_some() {
            self.gait.wind_up = wind_up;
        }
    }

    #[inline]
    pub(crate) fn feed_back(&mut self, feedback: Feedback) {
        self.mind.feedback = Some(feedback);
        *self.signals |= Signals::RETHINK;
    }

    /// Reads its stuck clocks, `seconds` after the last time. True, and signalled, if it is stuck.
    #[inline]
    pub(crate) fn read_watch(
        &mut self,
        config: &StuckConfig,
        seconds: f32,
        cells_left: impl FnOnce() -> Option<f32>,
    ) -> bool {
        let is_stuck = self.watch.check(config, seconds, self.body, cells_left);
        if is_stuck {
            *self.signals |= Signals::STUCK;
        }
        is_stuck
    }

    /// Drops its route. It gives up its way to a slot too, as that was checked for walls only from
    /// where it stood then.
    pub(crate) fn forget_route(&mut self, errand: Option<&mut Errand>) {
        self.gait.has_slot = false;
        errand.into_iter().for_each(|errand| errand.journey.forget_way());
    }

    /// Has the executor read its field afresh.
    #[inline]
    pub(crate) fn forget_course(&mut self) {
        if !self.body.planted {
            self.gait.spot = Spot::NOWHERE;
        }
    }
}

/// A run of rows.
pub(crate) struct Rows<'a> {
    /// The number of the first.
    pub(crate) start: usize,
    bodies: &'a mut [Body],
    minds: &'a mut [Mind],
    gaits: &'a mut [Gait],
    watches: &'a mut [Watch],
    signals: &'a mut [Signals],
    records: &'a [Record],
    /// Empty while no unit has one.
    errands: &'a mut [Entry],
}

/// Cuts rows into runs of a length, from either end.
struct Runs<'a> {
    rest: Rows<'a>,
    run: usize,
}

impl<'a> Iterator for Runs<'a> {
    type Item = Rows<'a>;

    fn next(&mut self) -> Option<Rows<'a>> {
        (self.rest.len() > 0).then(|| self.rest.split_off(self.run))
    }
}

impl DoubleEndedIterator for Runs<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let front = self.rest.split_off(self.rest.len().saturating_sub(self.run));
        Some(std::mem::replace(&mut self.rest, front)).filter(|last| last.len() > 0)
    }
}

impl Units {
    #[inline]
    pub(crate) fn at(&mut self, row: usize) -> Row<'_> {
        self.with_errand(row).0
    }

    #[inline]
    pub(crate) fn with_errand(&mut self, row: usize) -> (Row<'_>, Option<&mut Errand>) {
        self.rows().into_row(row)
    }

    /// Calls `work` on runs that together cover the rows that are awake, on up to `threads` threads.
    pub(crate) fn share(
        &mut self,
        threads: usize,
        work: impl Fn(Rows, &mut Tally) + Sync,
    ) -> Tally {
        let extra = ROWS_PER_ERRAND * self.errands.count();
        let threads = threads.min((self.awake() + extra) / ROWS_PER_THREAD);
        let run = match threads {
            0 | 1 => usize::MAX,
            _ if extra > self.awake() / 4 => BUSY_RUN,
            _ => PLAIN_RUN,
        };
        let awake = self.awake();
        threads::share(threads, Runs { rest: self.rows().split_off(awake), run }, work)
    }

    /// Runs again the units that were [waiting](Signals::WAITING), of whom there are `count`.
    pub(crate) fn resume(
        &mut self,
        count: usize,
        threads: usize,
        work: impl Fn(&mut Row, Option<&mut Errand>, &mut Tally) + Sync,
    ) -> Tally {
        if count == 0 {
            return Tally::default();
        }
        let threads = threads.min(count * ROWS_PER_ERRAND / ROWS_PER_THREAD);
        self.share(threads, |mut rows, tally| {
            rows.answer(Signals::WAITING, |unit, errand| work(unit, errand, tally));
        })
    }

    /// Calls `work` for each unit that has any of these signals, in row order.
    #[inline]
    pub(crate) fn for_each_with(&mut self, of: Signals, mut work: impl FnMut(&mut Self, usize)) {
        let mut next = 0;
        while let Some(row) = Signals::find(&self.signals[..self.awake()], next, of) {
            work(self, row);
            next = row + 1;
        }
    }

    #[inline]
    fn rows(&mut self) -> Rows<'_> {
        let Self { bodies, minds, gaits, watches, signals, records, errands, .. } = self;
        let errands = errands.column();
        Rows { start: 0, bodies, minds, gaits, watches, signals, records, errands }
    }
}

impl<'a> Rows<'a> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.bodies.len()
    }

    /// Errands lie all over the heap. Called before each row, this fetches them a batch at a time, so
    /// that their cache misses overlap.
    #[inline]
    pub(crate) fn fetch_errands(&self, place: usize) {
        const BATCH: usize = 32;
        if place < self.errands.len() && place.is_multiple_of(BATCH) {
            self.errands[place..].iter().take(BATCH).flatten().for_each(|errand| errand.fetch());
        }
    }

    /// The unit at this place in the run, and its errand.
    #[inline]
    pub(crate) fn at(&mut self, place: usize) -> (Row<'_>, Option<&mut Errand>) {
        let Self { start, bodies, minds, gaits, watches, signals, records, errands } = self;
        Rows { start: *start, bodies, minds, gaits, watches, signals, records, errands }
            .into_row(place)
    }

    /// Calls `work` for each unit of the run that has this signal, which is cleared first.
    #[inline]
    pub(crate) fn answer(
        &mut self,
        signal: Signals,
        mut work: impl FnMut(&mut Row, Option<&mut Errand>),
    ) {
        let mut next = 0;
        while let Some(place) = Signals::find(self.signals, next, signal) {
            let (mut unit, errand) = self.at(place);
            unit.signals.remove(signal);
            work(&mut unit, errand);
            next = place + 1;
        }
    }

    #[inline]
    fn into_row(self, place: usize) -> (Row<'a>, Option<&'a mut Errand>) {
        let unit = Row {
            body: &mut self.bodies[place],
            mind: &mut self.minds[place],
            gait: &mut self.gaits[place],
            watch: &mut self.watches[place],
            signals: &mut self.signals[place],
            record: &self.records[place],
        };
        (unit, self.errands.get_mut(place).and_then(|entry| entry.as_deref_mut()))
    }

    /// Takes up to `count` rows off the front.
    fn split_off(&mut self, count: usize) -> Self {
        let count = count.min(self.len());
        self.start += count;
        Self {
            start: self.start - count,
            bodies: self.bodies.split_off_mut(..count).unwrap_or_default(),
            minds: self.minds.split_off_mut(..count).unwrap_or_default(),
            gaits: self.gaits.split_off_mut(..count).unwrap_or_default(),
            watches: self.watches.split_off_mut(..count).unwrap_or_default(),
            signals: self.signals.split_off_mut(..count).unwrap_or_default(),
            records: self.records.split_off(..count).unwrap_or_default(),
            errands: self.errands.split_off_mut(..count).unwrap_or_default(),
        }
    }
}
