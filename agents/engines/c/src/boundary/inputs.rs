//! What C lends to be read.
//!
//! Each function needs a pointer that is null, or points to as much as it is said to until the call ends.

use super::failure::{Failure, Result, Status};
use super::values::{Data, Record};

/// Refuses a pointer at which `count` items of `size` bytes cannot be.
pub(super) fn check_pointer<T>(start: *const T, count: usize, size: usize, name: &str) -> Result {
    let fault = match count.checked_mul(size).map(isize::try_from) {
        _ if start.is_null() => "is null",
        _ if !start.is_aligned() => "is misaligned",
        Some(Ok(_)) => return Ok(()),
        _ => "is said to be longer than memory",
    };
    Err(Failure::new(Status::BadPointer, format_args!("`{name}` {fault}")))
}

/// An array, which may be null if it is empty.
pub(crate) unsafe fn slice<'a, T: Data>(
    start: *const T,
    count: usize,
    name: &str,
) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_pointer(start, count, size_of::<T>(), name)?;
    // SAFETY: the caller vouches for the length, and any bits are a `T`.
    let items = unsafe { std::slice::from_raw_parts(start, count) };
    items.iter().enumerate().try_for_each(|(n, it)| it.check(name).map_err(|it| it.at(n)))?;
    Ok(items)
}

pub(crate) unsafe fn text<'a>(start: *const u8, length: usize, name: &str) -> Result<&'a str> {
    // SAFETY: as for this function.
    str::from_utf8(unsafe { slice(start, length, name) }?).map_err(|error| {
        let message = format_args!("`{name}` is not UTF-8 at byte {}", error.valid_up_to());
        Failure::new(Status::NotUtf8, message)
    })
}

/// A struct of this or an earlier release. The fields that it lacks take their defaults.
pub(crate) unsafe fn record<T: Record + Default>(start: *const T, name: &str) -> Result<T> {
    // SAFETY: as for this function, and the struct is as long as it says.
    unsafe { copy(start, size_at(start, name)?, name) }
}

/// An array of them, each of this size.
pub(crate) unsafe fn records<T: Record + Default>(
    start: *const T,
    size: usize,
    count: usize,
    name: &str,
) -> Result<Vec<T>> {
    T::check_size(size, name)?;
    if count == 0 {
        return Ok(Vec::new());
    }
    check_pointer(start, count, size, name)?;
    // SAFETY: there are `count` of them, each of that size.
    let item = |n| unsafe { copy(start.byte_add(n * size), size, name) }.map_err(|it| it.at(n));
    (0..count).map(item).collect()
}

unsafe fn size_at<T: Record>(start: *const T, name: &str) -> Result<usize> {
    check_pointer(start, 1, T::LEAST_SIZE, name)?;
    // SAFETY: a record begins with its size.
    let size = unsafe { start.cast::<u32>().read() } as usize;
    T::check_size(size, name).map(|()| size)
}

unsafe fn copy<T: Record + Default>(start: *const T, size: usize, name: &str) -> Result<T> {
    let mut value = T::default();
    // SAFETY: `size` is at most that of a `T`, and any bits are one.
    unsafe { start.cast::<u8>().copy_to_nonoverlapping((&raw mut value).cast(), size) };
    value.check(name).map(|()| value)
}
