//! The horde as a JavaScript class. lib/index.d.ts documents every method and shape.
//!
//! Arguments arrive as JavaScript made them and are checked in `crossing`, so that a wrong one is
//! named in an exception and never coerced. Ranges are checked by the library alone.

mod crossing;
mod horde;
