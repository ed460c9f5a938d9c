//! What C lends to be written. It is checked before a call does its work, and written after.
//!
//! Each constructor needs a pointer that is null, or has the room that it is said to until the call ends.

use super::failure::{Failure, Result, Status};
use super::inputs::check_pointer;
use super::values::Record;

/// Room for one value.
pub(crate) struct Out<T> {
    start: *mut T,
    /// For a record, how much of it the caller knows.
    size: Option<usize>,
}

impl<T: Copy> Out<T> {
    pub(crate) unsafe fn new(start: *mut T) -> Result<Self> {
        check_pointer(start, 1, size_of::<T>(), "result").map(|()| Self { start, size: None })
    }

    pub(crate) unsafe fn sized(start: *mut T, size: usize) -> Result<Self>
    where
        T: Record,
    {
        T::check_size(size, "result")?;
        check_pointer(start, 1, size, "result").map(|()| Self { start, size: Some(size) })
    }

    #[inline]
    pub(crate) fn put(self, value: T) {
        // SAFETY: there is room for the whole, or for the part of a record that `size` says.
        unsafe {
            match self.size {
                Some(size) if size < size_of::<T>() => {
                    (&raw const value).cast::<u8>().copy_to(self.start.cast(), size);
                }
                _ => self.start.write(value),
            }
            if let Some(size) = self.size {
                self.start.cast::<u32>().write(size as u32);
            }
        }
    }
}

/// Room for many values, and for their count. A null buffer of no capacity asks for the count alone.
pub(crate) struct List<T> {
    first: Out<T>,
    capacity: usize,
    count: *mut usize,
}

impl<T: Copy> List<T> {
    pub(crate) unsafe fn new(start: *mut T, capacity: usize, count: *mut usize) -> Result<Self> {
        Self::checked(Out { start, size: None }, capacity, count)
    }

    pub(crate) unsafe fn sized(
        start: *mut T,
        size: usize,
        capacity: usize,
        count: *mut usize,
    ) -> Result<Self>
    where
        T: Record,
    {
        T::check_size(size, "buffer")?;
        Self::checked(Out { start, size: Some(size) }, capacity, count)
    }

    fn checked(first: Out<T>, capacity: usize, count: *mut usize) -> Result<Self> {
        if capacity > 0 {
            check_pointer(first.start, capacity, first.size.unwrap_or(size_of::<T>()), "buffer")?;
        }
        check_pointer(count, 1, size_of::<usize>(), "count")?;
        Ok(Self { first, capacity, count })
    }

    #[inline]
    pub(crate) fn fill(
        self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    ) -> Result {
        let (items, Out { start, size }) = (items.into_iter(), self.first);
        let (needed, capacity) = (items.len(), self.capacity);
        // SAFETY: it was checked.
        unsafe { self.count.write(needed) };
        if needed > capacity && !start.is_null() {
            let message = format_args!("the buffer holds {capacity}, and {needed} are needed");
            return Err(Failure::new(Status::ShortBuffer, message));
        }
        let stride = size.unwrap_or(size_of::<T>());
        for (n, item) in items.enumerate().take(capacity) {
            // SAFETY: `n` is below the capacity.
            Out { start: unsafe { start.byte_add(n * stride) }, size }.put(item);
        }
        Ok(())
    }
}
