//! What the host says and gets when it asks who is where.

use breachwork_planner::{Faction, Factions, Layers};

use super::ids::UnitId;
use super::order::Target;

/// A part of the world. A unit is in it if any of its body is.
///
/// Positions and lengths are in world units. [`Horde::units_in`](crate::Horde::units_in) refuses an area with
/// a NaN, a negative length, no direction, or a half angle that is not from 0 to π.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area(pub(crate) Outline);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outline {
    Rectangle([[f32; 2]; 2]),
    Cone { apex: [f32; 2], direction: [f32; 2], half_angle: f32, range: f32 },
}

impl Area {
    /// All within `radius` of a position.
    pub fn circle(centre: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::cone(centre, [1.0, 0.0], std::f32::consts::PI, radius)
    }

    /// An upright rectangle, by any two opposite corners.
    #[doc(alias("box", "box selection"))]
    pub fn rectangle(corner: impl Into<[f32; 2]>, opposite: impl Into<[f32; 2]>) -> Self {
        Self(Outline::Rectangle([corner.into(), opposite.into()]))
    }

    /// All within `range` of `apex`, and within `half_angle` radians of `direction` from there.
    pub fn cone(
        apex: impl Into<[f32; 2]>,
        direction: impl Into<[f32; 2]>,
        half_angle: f32,
        range: f32,
    ) -> Self {
        Self(Outline::Cone { apex: apex.into(), direction: direction.into(), half_angle, range })
    }
}

/// The units that a question is about. The default is all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// Their sides.
    pub factions: Factions,
    /// Whether they fly.
    pub layers: Layers,
    /// One to leave out, such as the unit that asks.
    pub except: Option<UnitId>,
}

impl Default for Filter {
    fn default() -> Self {
        Factions::ALL.into()
    }
}

impl From<Factions> for Filter {
    fn from(factions: Factions) -> Self {
        Self { factions, layers: Layers::Both, except: None }
    }
}

impl From<Faction> for Filter {
    fn from(faction: Faction) -> Self {
        Factions::from(faction).into()
    }
}

impl Filter {
    /// Sets [`factions`](Self::factions).
    #[must_use]
    pub fn with_factions(self, factions: impl Into<Factions>) -> Self {
        Self { factions: factions.into(), ..self }
    }

    /// Sets [`layers`](Self::layers).
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Sets [`except`](Self::except).
    #[must_use]
    pub fn with_except(self, unit: UnitId) -> Self {
        Self { except: Some(unit), ..self }
    }
}

/// What a ray meets first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// A unit or a structure. `None` for rock, the edge of the map, or an obstacle that the grid came with.
    pub target: Option<Target>,
    /// Where, in the world.
    pub position: [f32; 2],
    /// How far along the ray that is, in world units.
    pub distance: f32,
}
