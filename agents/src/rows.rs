//! Working on the units row by row, on one thread or several.

use breachwork_tactics::Body;

use crate::columns::{Columns, Gait, Mind, Record, Spot};
use crate::signals::Signals;
use crate::stuck::Watch;
use crate::{Feedback, Order};

/// One unit's share of the columns that a phase may write to.
pub(crate) struct Row<'a> {
    pub(crate) body: &'a mut Body,
    pub(crate) mind: &'a mut Mind,
    pub(crate) gait: &'a mut Gait,
    pub(crate) watch: &'a mut Watch,
    pub(crate) signals: &'a mut Signals,
}

impl Row<'_> {
    /// Gives it an order. The one that it already has restarts nothing.
    #[inline]
    pub(crate) fn give(&mut self, order: Order) {
        if order != self.mind.order {
            self.mind.order = order;
            *self.gait = Gait {
                heading: self.gait.heading,
                is_by_wall: self.gait.is_by_wall,
                ..Gait::FRESH
            };
            self.body.planted = false;
            *self.watch = Watch::at(self.body.position);
            *self.signals |= Signals::ORDERED;
        }
    }

    #[inline]
    pub(crate) fn feed_back(&mut self, feedback: Feedback) {
        self.mind.feedback = Some(feedback);
        *self.signals |= Signals::RETHINK;
    }

    /// Has the executor look at its surroundings afresh.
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
    pub(crate) signals: &'a mut [Signals],
}

impl Columns {
    #[inline]
    pub(crate) fn rows(&mut self) -> Rows<'_> {
        self.rows_and_records().0
    }

    #[inline]
    pub(crate) fn rows_and_records(&mut self) -> (Rows<'_>, &[Record]) {
        let Self { bodies, minds, gaits, watches, signals, records, .. } = self;
        (Rows { start: 0, bodies, minds, gaits, watches, signals }, records)
    }

    #[inline]
    pub(crate) fn at(&mut self, row: usize) -> Row<'_> {
        let Self { bodies, minds, gaits, watches, signals, .. } = self;
        Row {
            body: &mut bodies[row],
            mind: &mut minds[row],
            gait: &mut gaits[row],
            watch: &mut watches[row],
            signals: &mut signals[row],
        }
    }
}

impl Rows<'_> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.bodies.len()
    }

    /// The row at this place in the run.
    #[inline]
    pub(crate) fn at(&mut self, place: usize) -> Row<'_> {
        Row {
            body: &mut self.bodies[place],
            mind: &mut self.minds[place],
            gait: &mut self.gaits[place],
            watch: &mut self.watches[place],
            signals: &mut self.signals[place],
        }
    }

    /// Calls `work` on runs that together cover these rows.
    #[cfg(not(feature = "rayon"))]
    pub(crate) fn share(self, _threads: usize, work: &(impl Fn(Rows) + Sync)) {
        work(self);
    }

    /// Calls `work` on runs that together cover these rows, on up to `threads` threads.
    #[cfg(feature = "rayon")]
    pub(crate) fn share(self, threads: usize, work: &(impl Fn(Rows) + Sync)) {
        /// A shorter run costs more to hand over than to do.
        const RUN: usize = 1024;
        if threads < 2 || self.len() < 4 * RUN {
            return work(self);
        }
        let threads = threads.min(self.len() / RUN);
        let rest = std::sync::Mutex::new(self);
        let next =
            || rest.lock().ok().filter(|rest| rest.len() > 0).map(|mut rest| rest.split_off(RUN));
        let drain = || std::iter::from_fn(next).for_each(work);
        rayon::in_place_scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(|_| drain()));
            drain();
        });
    }

    /// Takes up to `count` rows off the front.
    #[cfg(feature = "rayon")]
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
        }
    }
}
