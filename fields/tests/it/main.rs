//! The crate, through its public API.

mod exactness;
mod flow;
mod headings;
mod memory;
mod reference;
mod work;
