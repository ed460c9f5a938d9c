//! Taking values from C and handing them back. A call checks all its arguments here before it does
//! anything, which is why one that is refused changes nothing.

mod failure;
mod handles;
mod inputs;
mod outputs;
mod registers;
mod values;

pub(crate) use failure::{Failure, Result, Status, guard, last_error};
pub(crate) use handles::{Handle, free, lend, lend_mut};
pub(crate) use inputs::{record, records, slice, text};
pub(crate) use outputs::{List, Out};
pub(crate) use values::{Code, Data, Flag, Listed, Named, Record};

#[cfg(test)]
mod tests;
