//! Counting and reusing buffers.

/// The memory that a buffer holds, used or not.
pub(crate) fn bytes_of<T>(buffer: &Vec<T>) -> usize {
    buffer.capacity() * size_of::<T>()
}

/// Makes `buffer` hold `len` default values, without the spare room that growing would add.
pub(crate) fn refill<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) {
    if buffer.len() == len {
        buffer.fill(T::default());
    } else {
        *buffer = vec![T::default(); len];
    }
}
