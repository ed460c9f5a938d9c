//! Who is waiting, in order.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use crate::{Cell, Query};

/// So many gaps in the line are never worth closing.
const FEW_GAPS: usize = 8;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Ticket {
    pub(super) requester: u64,
    pub(super) query: Query,
    /// How often it was replaced in the middle of its search.
    pub(super) setbacks: u8,
}

/// Each requester has at most one ticket. The front is never a gap.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Line {
    tickets: VecDeque<Option<Ticket>>,
    /// How many places have left the front.
    served: u64,
    len: usize,
    /// The two maps are worked out from the tickets, and never iterated.
    #[cfg_attr(feature = "serde", serde(skip))]
    places: FxHashMap<u64, u64>,
    #[cfg_attr(feature = "serde", serde(skip))]
    sharing_ends: FxHashMap<[Cell; 2], u32>,
}

impl Line {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn front(&self) -> Option<Ticket> {
        *self.tickets.front()?
    }

    pub(super) fn holds(&self, requester: u64) -> bool {
        if self.places.len() == self.len {
            return self.places.contains_key(&requester);
        }
        self.tickets.iter().flatten().any(|ticket| ticket.requester == requester)
    }

    /// A requester who is waiting already keeps their place.
    pub(super) fn put(&mut self, mut ticket: Ticket) {
        let place = self.place_of(ticket.requester).unwrap_or_else(|| {
            // Tickets are large, so doubling would leave much unused after one busy moment.
            if self.tickets.len() == self.tickets.capacity() {
                self.tickets.reserve_exact(self.tickets.len() / 8 + 16);
            }
            self.tickets.push_back(None);
            self.tickets.len() - 1
        });
        ticket.setbacks += self.vacate(place).map_or(0, |old| old.setbacks);
        self.tickets[place] = Some(ticket);
        self.len += 1;
        self.index(place);
    }

    pub(super) fn remove(&mut self, requester: u64) -> Option<Ticket> {
        let ticket = self.place_of(requester).and_then(|place| self.vacate(place));
        self.close_up();
        ticket
    }

    /// Removes all who ask this very query, and names each in order.
    pub(super) fn serve(&mut self, query: &Query, mut each: impl FnMut(u64)) {
        self.restore_index();
        let mut unseen = self.sharing_ends.get(&ends(query)).copied().unwrap_or(0);
        for place in 0..self.tickets.len() {
            if unseen == 0 {
                break;
            }
            let Some(ticket) = &self.tickets[place] else { continue };
            unseen -= u32::from(ends(&ticket.query) == ends(query));
            if ticket.query == *query {
                each(ticket.requester);
                self.vacate(place);
            }
        }
        self.close_up();
    }

    fn place_of(&mut self, requester: u64) -> Option<usize> {
        self.restore_index();
        self.places.get(&requester).map(|number| (number - self.served) as usize)
    }

    fn restore_index(&mut self) {
        if self.places.len() != self.len {
            (0..self.tickets.len()).for_each(|place| self.index(place));
        }
    }

    fn index(&mut self, place: usize) {
        if let Some(ticket) = &self.tickets[place] {
            self.places.insert(ticket.requester, self.served + place as u64);
            *self.sharing_ends.entry(ends(&ticket.query)).or_default() += 1;
        }
    }

    fn vacate(&mut self, place: usize) -> Option<Ticket> {
        let ticket = self.tickets[place].take()?;
        self.len -= 1;
        self.places.remove(&ticket.requester);
        if let Some(count @ 2..) = self.sharing_ends.remove(&ends(&ticket.query)) {
            self.sharing_ends.insert(ends(&ticket.query), count - 1);
        }
        Some(ticket)
    }

    fn close_up(&mut self) {
        while self.tickets.front().is_some_and(Option::is_none) {
            self.tickets.pop_front();
            self.served += 1;
        }
        // Behind one long search, those who cancel and ask again would leave gaps without end.
        if self.tickets.len() - self.len > self.len / 8 + FEW_GAPS {
            self.tickets.retain(Option::is_some);
            self.places.clear();
            self.sharing_ends.clear();
            self.restore_index();
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        let requesters: BTreeSet<_> =
            self.tickets.iter().flatten().map(|it| it.requester).collect();
        self.len == requesters.len()
            && self.len == self.tickets.iter().flatten().count()
            && self.tickets.front().is_none_or(Option::is_some)
    }
}

fn ends(query: &Query) -> [Cell; 2] {
    [query.start, query.goal]
}
