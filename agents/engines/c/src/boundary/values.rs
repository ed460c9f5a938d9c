//! Values for which any bits are valid, so that nothing C writes is undefined to Rust.

use std::marker::PhantomData;

use breachwork_ids::Id;

use super::failure::{Failure, Result, Status};

/// What may be copied from C.
///
/// # Safety
///
/// It has C's layout, and every pattern of bits is a value of it.
pub(crate) unsafe trait Data: Copy {
    /// Refuses NaN, anywhere within it.
    #[inline]
    fn check(&self, _name: &str) -> Result {
        Ok(())
    }
}

/// A struct that may grow at its end. The boundary reads and writes its `size`; `api/` leaves it 0.
///
/// # Safety
///
/// Its first field is `size: u32`, and `LEAST_SIZE` is from 4 to its own size.
pub(crate) unsafe trait Record: Data {
    /// Its size in the first release that had it.
    const LEAST_SIZE: usize;

    /// Refuses a size that it has had in no release up to this one.
    fn check_size(size: usize, name: &str) -> Result {
        let most = size_of::<Self>();
        if (Self::LEAST_SIZE..=most).contains(&size) && size.is_multiple_of(align_of::<Self>()) {
            return Ok(());
        }
        let message = format_args!(
            "the size of `{name}` is {size}, and this release's is {most}: \
             it was not set, or the header is newer than the library"
        );
        Err(Failure::new(Status::BadSize, message))
    }
}

// SAFETY: numbers, and arrays of them.
unsafe impl Data for u8 {}
unsafe impl Data for i32 {}
unsafe impl Data for u32 {}
unsafe impl Data for u64 {}
unsafe impl Data for f64 {}
unsafe impl Data for f32 {
    #[inline]
    fn check(&self, name: &str) -> Result {
        match self.is_nan() {
            true => Err(Failure::new(Status::BadValue, format_args!("`{name}` has NaN"))),
            false => Ok(()),
        }
    }
}
unsafe impl<T: Data, const N: usize> Data for [T; N] {
    fn check(&self, name: &str) -> Result {
        self.iter().try_for_each(|it| it.check(name))
    }
}

/// C's `bool`.
#[repr(transparent)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Flag(u8);

// SAFETY: a number.
unsafe impl Data for Flag {}

impl Flag {
    pub(crate) fn get(self) -> bool {
        self.0 != 0
    }
}

impl From<bool> for Flag {
    fn from(it: bool) -> Self {
        Self(it.into())
    }
}

/// The number of an id. It is 0 for none.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct Named<T>(pub(crate) u64, PhantomData<T>);

// SAFETY: a number.
unsafe impl<T: Copy> Data for Named<T> {}

impl<T> Named<T> {
    #[inline]
    pub(crate) fn new(number: u64) -> Self {
        Self(number, PhantomData)
    }
}

impl<T: Id> Named<T> {
    #[inline]
    pub(crate) fn get(self) -> Result<T> {
        Ok(T::from_number(self.0)?)
    }

    #[inline]
    pub(crate) fn or_none(id: Option<T>) -> Self {
        Self::new(id.map_or(0, T::to_number))
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<T: Id> From<T> for Named<T> {
    #[inline]
    fn from(id: T) -> Self {
        Self::new(id.to_number())
    }
}

/// An enum whose variants are numbered from 0.
pub(crate) trait Listed: Copy + 'static {
    const NAME: &str;
    const ALL: &[Self];

    fn number(self) -> u32;
}

/// The number of a variant, or one that C has made up.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct Code<T>(u32, PhantomData<T>);

// SAFETY: a number.
unsafe impl<T: Copy> Data for Code<T> {}

impl<T: Listed> Code<T> {
    pub(crate) fn get(self) -> Result<T> {
        let unknown = || format!("{} is not a value of {}", self.0, T::NAME);
        T::ALL
            .get(self.0 as usize)
            .copied()
            .ok_or_else(|| Failure::new(Status::BadValue, unknown()))
    }
}

impl<T> Default for Code<T> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<T: Listed> From<T> for Code<T> {
    #[inline]
    fn from(variant: T) -> Self {
        Self(variant.number(), PhantomData)
    }
}
