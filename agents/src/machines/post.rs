//! A guard's standing orders.

use breachwork_planner::OutOfRange;

use crate::{Horde, HordeError};

/// Where a guard stands or walks, and how brave it is. Positions are in the world.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Post {
    pub(super) position: [f32; 2],
    pub(super) patrol: Vec<[f32; 2]>,
    pub(super) pause_seconds: f32,
    pub(super) fall_back: f32,
    pub(super) refuge: Option<[f32; 2]>,
}

impl Post {
    /// A guard that stands here, comes back here after a fight, and never falls back.
    pub fn at(position: impl Into<[f32; 2]>) -> Self {
        let position = position.into();
        Self { position, patrol: Vec::new(), pause_seconds: 0.5, fall_back: 0.0, refuge: None }
    }

    /// Has it walk round these points in order, for ever.
    #[must_use]
    pub fn with_patrol(self, points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Self {
        Self { patrol: points.into_iter().map(Into::into).collect(), ..self }
    }

    /// How long it stands at each point of its patrol. The default is 0.5.
    #[must_use]
    pub fn with_pause_seconds(self, pause_seconds: f32) -> Self {
        Self { pause_seconds, ..self }
    }

    /// How readily it retreats when hurt or outnumbered, from 0 (never) to 1.
    #[must_use]
    pub fn with_fall_back(self, fall_back: f32) -> Self {
        Self { fall_back, ..self }
    }

    /// Where it retreats to. The default is its faction's nearest core or, with none, its post.
    #[must_use]
    pub fn with_refuge(self, position: impl Into<[f32; 2]>) -> Self {
        Self { refuge: Some(position.into()), ..self }
    }

    pub(super) fn check(&self, horde: &Horde) -> Result<(), HordeError> {
        OutOfRange::check("fall_back", self.fall_back, 0.0..=1.0)?;
        OutOfRange::check("pause_seconds", self.pause_seconds, 0.0..=f32::MAX)?;
        let mut positions = [&self.position].into_iter().chain(&self.patrol).chain(&self.refuge);
        positions.try_for_each(|&position| horde.world.on_map(position).map(drop))
    }
}
