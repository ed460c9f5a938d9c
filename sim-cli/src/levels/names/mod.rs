//! What the things in a level's file are called, and the symbols that a scenario gives those names.

mod name;
mod palette;
mod ranges;
mod survey;

pub use name::Sort;
pub(super) use name::{COLLISION_SHAPES, narrow};
pub(crate) use name::{Form, Name, fold};
pub(super) use palette::{Brush, MAX_VALUES, Palette};
pub use survey::Found;
pub(crate) use survey::{Group, Survey};
