//! Who can get where, without a search.
//!
//! Every legal diagonal step can be made as two straight ones, so only shared edges count, whatever
//! the corner rule. The map is cut into tiles of 64 by 64 cells. An edit finds the pieces of its own
//! tile again and then joins up the pieces of all tiles, of which there are few. Closing the last
//! gap in a wall therefore costs no more than any other edit.

mod components;
mod nearest;
mod one_way;
mod sets;
mod tile;

pub use components::Components;
