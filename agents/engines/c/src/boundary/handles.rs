//! Objects that C holds by pointer.
//!
//! Each function needs a pointer that is null, or came from [`Handle::boxed`] and is not yet freed.

use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};

use super::failure::{Failure, Result, Status};
use super::inputs::check_pointer;

/// The lock is never waited for. It turns a race into an error, and remembers a panic.
pub(crate) struct Handle<T>(RwLock<T>);

impl<T: Send + Sync> Handle<T> {
    pub(crate) fn boxed(value: T) -> *mut Self {
        Box::into_raw(Box::new(Self(RwLock::new(value))))
    }
}

pub(crate) unsafe fn lend<'a, T>(
    handle: *const Handle<T>,
    name: &str,
) -> Result<RwLockReadGuard<'a, T>> {
    check_pointer(handle, 1, 1, name)?;
    // SAFETY: it is a live handle.
    unsafe { &*handle }.0.try_read().map_err(|error| refusal(&error, name))
}

pub(crate) unsafe fn lend_mut<'a, T>(
    handle: *mut Handle<T>,
    name: &str,
) -> Result<RwLockWriteGuard<'a, T>> {
    check_pointer(handle, 1, 1, name)?;
    // SAFETY: it is a live handle.
    unsafe { &*handle }.0.try_write().map_err(|error| refusal(&error, name))
}

/// No other call may be using it.
pub(crate) unsafe fn free<T>(handle: *mut Handle<T>) -> Result {
    if !handle.is_null() {
        check_pointer(handle, 1, 1, "the object")?;
        // SAFETY: it is a live handle, and is ours alone.
        drop(unsafe { Box::from_raw(handle) });
    }
    Ok(())
}

fn refusal<G>(error: &TryLockError<G>, name: &str) -> Failure {
    match error {
        TryLockError::WouldBlock => {
            Failure::new(Status::Busy, format_args!("another thread is using `{name}`"))
        }
        TryLockError::Poisoned(_) => {
            Failure::new(Status::Panic, format_args!("a bug in an earlier call broke `{name}`"))
        }
    }
}
