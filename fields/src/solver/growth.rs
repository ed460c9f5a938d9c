//! Lists grow by a quarter: doubling could leave room unused that takes a field past its memory.

/// How much to reserve before a push.
#[inline]
pub(crate) fn room(len: usize, capacity: usize) -> usize {
    const LEAST: usize = 64;
    if len < capacity { 0 } else { LEAST.max(len / 4) }
}

#[inline]
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) {
    list.reserve_exact(room(list.len(), list.capacity()));
    list.push(item);
}
