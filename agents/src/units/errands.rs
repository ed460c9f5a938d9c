//! The column of errands. It is empty while no unit has one, so a plain march pays nothing for it.

use breachwork_nav::RouteQueue;

use super::errand::Errand;
use crate::contract::ids::UnitId;
use crate::contract::order::Order;

/// Errands are boxed, so that a row without one is small, and rows are cheap to reorder.
pub(super) type Entry = Option<Box<Errand>>;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Errands {
    /// An entry for every row, or none at all.
    column: Vec<Entry>,
    count: usize,
    /// Boxes to use again, so that a warm step allocates nothing.
    #[cfg_attr(feature = "serde", serde(skip))]
    #[allow(clippy::vec_box, reason = "it is the boxes that are kept")]
    spare: Vec<Box<Errand>>,
}

impl Errands {
    /// How many units have an errand.
    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub(crate) fn get(&self, row: usize) -> Option<&Errand> {
        self.column.get(row)?.as_deref()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, row: usize) -> Option<&mut Errand> {
        self.column.get_mut(row)?.as_deref_mut()
    }

    /// Each errand of the first so many rows, with its row.
    pub(super) fn up_to(&self, rows: usize) -> impl Iterator<Item = (usize, &Errand)> {
        self.column
            .iter()
            .take(rows)
            .enumerate()
            .filter_map(|(row, entry)| Some((row, entry.as_deref()?)))
    }

    /// Ends the errand of the unit in this row, if it has one, and withdraws its request for a route.
    pub(crate) fn end(&mut self, row: usize, unit: UnitId, routes: &mut RouteQueue) {
        let Some(errand) = self.column.get_mut(row).and_then(Option::take) else { return };
        routes.cancel(unit.to_bits());
        self.spare.push(errand);
        self.count -= 1;
        if self.count == 0 {
            self.column.clear();
        }
    }

    /// The other columns have `rows` rows, and room for `capacity`.
    #[inline]
    pub(super) fn get_or_begin(
        &mut self,
        row: usize,
        order: Order,
        rows: usize,
        capacity: usize,
    ) -> &mut Errand {
        if self.column.is_empty() {
            self.column.reserve_exact(capacity);
            self.column.resize_with(rows, || None);
        }
        self.column[row].get_or_insert_with(|| {
            self.count += 1;
            take_spare(&mut self.spare, self.count, order)
        })
    }

    pub(super) fn column(&mut self) -> &mut [Entry] {
        &mut self.column
    }

    pub(super) fn push_row(&mut self) {
        if self.count > 0 {
            self.column.push(None);
        }
    }

    pub(super) fn reserve_rows(&mut self, rows: usize) {
        if self.count > 0 {
            self.column.reserve_exact(rows);
        }
    }

    pub(super) fn swap_remove_row(&mut self, row: usize) {
        if self.count > 0 {
            self.column.swap_remove(row);
        }
    }

    #[inline]
    pub(super) fn swap_rows(&mut self, one: usize, other: usize) {
        if self.count > 0 {
            self.column.swap(one, other);
        }
    }
}

/// A fresh errand, which makes `in_use` of them. Boxes are made in batches, so that a battle a little
/// larger than the last allocates nothing.
#[allow(clippy::vec_box, reason = "it is the boxes that are kept")]
fn take_spare(spare: &mut Vec<Box<Errand>>, in_use: usize, order: Order) -> Box<Errand> {
    let fresh = || Box::new(Errand::new(order));
    let Some(mut errand) = spare.pop() else {
        let batch = in_use / 4 + 8;
        // With room for all of them, ending an errand never has to allocate.
        spare.reserve(in_use + batch);
        spare.resize_with(batch, fresh);
        return fresh();
    };
    errand.reuse(order);
    errand
}

#[cfg(feature = "serde")]
impl Errands {
    pub(super) fn is_sound(&self, rows: usize) -> bool {
        self.column.len() == if self.count == 0 { 0 } else { rows }
            && self.column.iter().flatten().count() == self.count
    }
}
