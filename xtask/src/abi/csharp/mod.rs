//! Writing the C# of the Unity package: its values, its P/Invoke and the safe classes over that.

mod calls;
mod names;
mod values;

pub(super) use calls::{classes, imports};
pub(super) use values::values;
