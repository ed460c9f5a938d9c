//! The tables that a pathfinder keeps for each mover.

use super::hierarchy::Regions;
use super::stops::Stops;
use crate::clearance::footing::Access;
use crate::clearance::step_map::Steps;
use crate::memory::bytes_of;
use crate::{Components, Counters, Grid};

/// Tables are kept for this many movers, which bounds the memory. The least recent makes way.
const KEPT: usize = 16;

/// Each part but the components is built, and brought up to date, only when a search needs it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Layer {
    pub(super) components: Components,
    pub(super) steps: Steps,
    pub(super) stops: Stops,
    /// For four directions and for eight.
    pub(super) regions: [Regions; 2],
}

/// The most recently used comes first.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Layers(Vec<Layer>);

impl Layers {
    /// Makes this mover's layer the current one, with its components up to date.
    pub(super) fn select(
        &mut self,
        grid: &Grid,
        access: Access,
        counters: &mut Counters,
    ) -> &Components {
        match self.0.iter().position(|layer| layer.components.footing.access == access) {
            Some(place) => self.0[..=place].rotate_right(1),
            None => {
                self.0.truncate(KEPT - 1);
                self.0.insert(
                    0,
                    Layer { components: Components::unbuilt(access), ..Layer::default() },
                );
            }
        }
        let components = &mut self.current().components;
        if components.footing.seen != grid.version() {
            let patched = grid.follows(components.footing.seen);
            counters.repairs += u64::from(patched);
            counters.rebuilds += u64::from(!patched);
            components.update(grid);
        }
        components
    }

    pub(super) fn current(&mut self) -> &mut Layer {
        &mut self.0[0]
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let bytes = |it: &Layer| {
            it.components.heap_bytes()
                + it.steps.heap_bytes()
                + it.stops.heap_bytes()
                + it.regions.iter().map(Regions::heap_bytes).sum::<usize>()
        };
        bytes_of(&self.0) + self.0.iter().map(bytes).sum::<usize>()
    }
}
