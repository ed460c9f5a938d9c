//! The crate, through its public API.

mod exactness;
mod reference;
