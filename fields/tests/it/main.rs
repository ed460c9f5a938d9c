//! The crate, through its public API.

mod exactness;
mod flow;
mod headings;
mod lazy;
mod links;
mod memory;
mod reference;
mod work;
