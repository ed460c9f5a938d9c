//! Links, and the units that are on them.

use breachwork_nav::{Link, LinkId};
use glam::Vec2;

use super::unit::Unit;
use crate::contract::config::Movement;
use crate::contract::error::HordeError;
use crate::contract::ids::UnitId;
use crate::horde::Horde;
use crate::world::traffic::ENTRY_CELLS;

/// A unit's way over a link, for animating it or carrying it over.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("climbing", "traversal"))]
pub struct Passage {
    /// Which link. One that is removed still brings those on it to its far end.
    pub link: LinkId,
    /// The world position at which it entered.
    pub from: [f32; 2],
    /// That of the far end.
    pub to: [f32; 2],
    /// The share of the link's seconds that has passed. It stays at 1 while the unit waits for room
    /// to come out, or for [`Horde::leave_link`].
    pub progress: f32,
}

impl Unit<'_> {
    /// Its way over a link, if it is on one. It is then no body: it strikes nothing, and nothing finds,
    /// strikes or pushes it. Its position runs in a straight line from end to end.
    pub fn passage(self) -> Option<Passage> {
        let world = &self.horde.world;
        let is_on_link = self.horde.units.minds[self.row].is_on_link;
        let transit = is_on_link.then(|| world.traffic.of(self.id()))??;
        let [from, to] = [transit.from, transit.to].map(|it| world.grid.to_world(it));
        Some(Passage { link: transit.link, from, to, progress: transit.progress(world.clock) })
    }
}

impl Horde {
    /// Adds a ladder, stair, jump, drop, tunnel or portal.
    #[doc(alias("off-mesh link", "ladder", "portal"))]
    pub fn add_link(&mut self, link: Link) -> Result<LinkId, HordeError> {
        Ok(self.world.grid.add_link(link)?)
    }

    /// Takes a link away, and returns it. Those who are on it go on to its far end, unless they are
    /// put down with [`Horde::leave_link`].
    pub fn remove_link(&mut self, id: LinkId) -> Result<Link, HordeError> {
        Ok(self.world.grid.remove_link(id)?)
    }

    /// Puts a unit that is on a link down at a position, or on the open ground nearest to that. It is a
    /// body again after the next step.
    ///
    /// Under [`Movement::Host`] every passage ends this way, whenever the host
    /// has carried the unit over. Otherwise it is for knocking one off.
    pub fn leave_link(
        &mut self,
        unit: UnitId,
        position: impl Into<[f32; 2]>,
    ) -> Result<(), HordeError> {
        let (row, point) = (self.units.row(unit)?, self.world.on_map(position.into())?);
        let transit = self.world.traffic.of_mut(unit).ok_or(HordeError::NotOnLink)?;
        let (unit, errand) = self.units.with_errand(row);
        let open = self.world.breeds[unit.mind.profile]
            .hull()
            .nearest_open_ground(&self.world.grid, point);
        (transit.point, transit.is_ended) = (open.ok_or(HordeError::NoOpenGround)?, true);
        unit.body.position = transit.point;
        // Its route goes on from the far end.
        if Vec2::from(transit.point).distance(transit.to.into()) > ENTRY_CELLS {
            errand.into_iter().for_each(|errand| errand.journey.forget_way());
        }
        Ok(())
    }

    /// [`Horde::set_position`] for a unit on a link.
    pub(super) fn move_on_link(
        &mut self,
        unit: UnitId,
        row: usize,
        position: [f32; 2],
    ) -> Result<(), HordeError> {
        let is_ended = self.world.traffic.of(unit).is_some_and(|it| it.is_ended);
        if self.world.config.movement == Movement::Horde || is_ended {
            return self.leave_link(unit, position);
        }
        let point = self.world.on_map(position)?;
        self.world.traffic.of_mut(unit).ok_or(HordeError::NotOnLink)?.point = point;
        self.units.bodies[row].position = point;
        Ok(())
    }
}
