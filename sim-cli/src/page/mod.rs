//! The pages of `playtest`, `sweep`, `evolve` and `learn`: one file each, with no script.

pub mod chart;
mod frame;
pub mod map;
pub mod markup;

pub use frame::{Page, settings_of, title_tag};
