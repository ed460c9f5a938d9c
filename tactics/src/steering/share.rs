//! Shares work out among threads.

#[cfg(feature = "rayon")]
use rayon::prelude::*;

/// The most pieces that a pass is cut into.
pub(super) const MOST_PARTS: usize = 32;

/// Small enough to keep every thread busy to the end. Waking a thread costs about as much as moving
/// this many bodies.
pub(super) const BODIES_PER_TASK: usize = 512;

/// How many pieces are worth making.
pub(super) fn parts_for(bodies: usize, threads: usize) -> usize {
    let threads = if cfg!(feature = "rayon") { threads } else { 1 };
    threads.min(bodies / BODIES_PER_TASK).clamp(1, MOST_PARTS)
}

/// Does `work` on every item, on as many threads as there are `workers`. Each takes the next item
/// when it is free, so a slow piece holds nobody up. They work from both ends, so that of two threads
/// each finds in its own cache the bodies that it had in the last pass.
pub(super) fn share<W: Send, T>(
    workers: &mut [W],
    items: impl DoubleEndedIterator<Item = T> + Send,
    work: impl Fn(&mut W, T) + Sync,
) {
    match workers {
        [] => {}
        #[cfg(feature = "rayon")]
        [_, _, ..] => {
            let items = std::sync::Mutex::new(items);
            let run = |(number, worker): (usize, &mut W)| {
                let next = || {
                    if number % 2 == 1 {
                        items.lock().ok()?.next_back()
                    } else {
                        items.lock().ok()?.next()
                    }
                };
                std::iter::from_fn(next).for_each(|item| work(worker, item));
            };
            workers.par_iter_mut().enumerate().with_max_len(1).for_each(run);
        }
        [worker, ..] => items.for_each(|item| work(worker, item)),
    }
}

/// Makes the first [`MOST_PARTS`] items at once and in order, so that they can be taken from either end.
pub(super) fn made<T>(mut items: impl Iterator<Item = T>) -> impl DoubleEndedIterator<Item = T> {
    std::array::from_fn::<_, MOST_PARTS, _>(|_| items.next()).into_iter().flatten()
}

/// Cuts the first `count` items off a slice.
pub(super) fn take<'a, T>(rest: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    rest.split_off_mut(..count).unwrap_or_default()
}

/// Sets a column's length. It grows by 3% more than it must, where `Vec` would double.
pub(super) fn set_len<T: Default>(column: &mut Vec<T>, len: usize) {
    if len > column.capacity() {
        column.reserve_exact(len + len / 32 - column.len());
    }
    column.resize_with(len, T::default);
}
