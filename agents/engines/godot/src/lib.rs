//! The classes of breachwork's add-on for Godot: the node `Horde2D`, and the resources that it reads.
//!
//! The doc comments of those classes are also their pages in the editor's help.
//!
//! # Invariants
//!
//! - A refused call prints an error and changes nothing. It returns `FAILED`, or else 0 or something empty.
//! - Cells are in the tile map's own coordinates, and positions in the node's local space.
//! - The same calls give the same bits as they do in Rust. Tags are left to the game.

mod game;
mod node;
mod refusal;
mod resources;
mod tiles;
mod words;

#[allow(unsafe_code, reason = "Godot's entry point is declared so")]
mod entry {
    use godot::prelude::*;

    struct Breachwork;

    #[gdextension(entry_symbol = breachwork_init)]
    unsafe impl ExtensionLibrary for Breachwork {}
}
