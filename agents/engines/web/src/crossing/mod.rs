//! Values on their way between JavaScript and Rust.

pub(crate) mod answers;
pub(crate) mod areas;
pub(crate) mod column;
pub(crate) mod orders;
pub(crate) mod read;
pub(crate) mod refusal;
pub(crate) mod settings;
pub(crate) mod tasks;
pub(crate) mod things;
pub(crate) mod write;
