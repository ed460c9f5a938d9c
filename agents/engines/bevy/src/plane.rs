//! Where the flat map lies in Bevy's three dimensions.

use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3};

/// The two axes of a `Transform` that the horde's positions lie on. The third is left to the game.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GroundPlane {
    /// For 2D games. Bevy's y points up, so row 0 of the map is at the bottom of the screen.
    #[default]
    Xy,
    /// For 3D games: the horde's y is Bevy's z.
    Xz,
}

impl GroundPlane {
    /// The horde's position for a translation.
    #[inline]
    pub fn flatten(self, translation: Vec3) -> Vec2 {
        match self {
            Self::Xy => Vec2::new(translation.x, translation.y),
            Self::Xz => Vec2::new(translation.x, translation.z),
        }
    }

    /// The translation, moved along the plane to one of the horde's positions.
    #[inline]
    pub fn place(self, translation: Vec3, position: Vec2) -> Vec3 {
        match self {
            Self::Xy => Vec3::new(position.x, position.y, translation.z),
            Self::Xz => Vec3::new(position.x, translation.y, position.y),
        }
    }
}
