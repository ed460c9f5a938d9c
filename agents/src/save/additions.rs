//! To and from what version 2 adds to the durable part.

use breachwork_nav::Obstacle;

use super::error::LoadError;
use super::{v1, v2};
use crate::Horde;

impl Horde {
    pub(super) fn record_additions(&self, world: &v1::World) -> v2::Additions {
        let those = |test: fn(&Obstacle) -> bool| {
            let places = (0..).zip(&world.obstacles);
            places
                .filter(|(_, it)| self.grid().obstacle(it.id).is_some_and(test))
                .map(|it| it.0)
                .collect()
        };
        v2::Additions { low: those(Obstacle::is_low), open: those(Obstacle::is_open) }
    }

    /// The obstacles must stand.
    pub(super) fn restore_builds(
        &mut self,
        world: &v1::World,
        additions: &v2::Additions,
    ) -> Result<(), LoadError> {
        let id = |&place: &u32| {
            let obstacle = world.obstacles.get(place as usize);
            obstacle.map(|it| it.id).ok_or(LoadError::Corrupt("no such obstacle is low or open"))
        };
        for place in &additions.low {
            self.world.grid.set_low(id(place)?, true)?;
        }
        for place in &additions.open {
            self.world.grid.set_open(id(place)?, true)?;
        }
        Ok(())
    }
}
