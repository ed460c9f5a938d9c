//! When the plugin's systems run, and what they have been told to do.

use bevy_ecs::prelude::*;

/// For ordering a game's systems round the plugin's, and for pausing it with `run_if`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HordeSystems {
    /// In `FixedUpdate`: steps the horde, writes its messages, and brings the entities up to date.
    /// Give orders before it, and apply strikes after it.
    Step,
    /// In `RunFixedMainLoop`, after the fixed steps of a frame: writes each unit's `Transform`.
    Interpolate,
}

/// The choices that were made on the plugin.
#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct Options {
    pub(crate) deals_damage: bool,
    pub(crate) despawns: bool,
}
