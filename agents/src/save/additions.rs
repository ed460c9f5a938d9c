//! To and from what version 2 adds to the durable part.

use breachwork_nav::Obstacle;

use super::error::LoadError;
use super::{runs, v1, v2};
use crate::world::traffic::Transit;
use crate::{Grid, Ground, Horde, Link, LinkId, LinkKind, Locomotion, LocomotionId, NavError};

impl Horde {
    pub(super) fn record_additions(&self, world: &v1::World) -> v2::Additions {
        let (grid, clock) = (self.grid(), self.time());
        let those = |test: fn(&Obstacle) -> bool| {
            let places = (0..).zip(&world.obstacles);
            places.filter(|(_, it)| grid.obstacle(it.id).is_some_and(test)).map(|it| it.0).collect()
        };
        let mut grounds =
            runs::of(grid.bounds().cells().map(|cell| grid.ground(cell).index() as u8));
        if matches!(grounds[..], [(0, _)]) && world.map.terrain.iter().all(|it| it.0.is_finite()) {
            grounds.clear();
        }
        let ids = self.world.breeds.iter().map(|it| it.attacker.profile().locomotion.index() as u8);
        let passage = |it: &Transit| v2::Passage {
            unit: it.unit,
            link: it.link,
            from: it.from,
            exit: it.exit.into(),
            seconds: it.seconds,
            elapsed_seconds: (clock - it.since) as f32,
            is_ended: it.is_ended,
        };
        let transits = self.world.traffic.transits.iter().filter(|it| self.unit(it.unit).is_some());
        v2::Additions {
            low: those(Obstacle::is_low),
            open: those(Obstacle::is_open),
            grounds,
            locomotions: grid.locomotions().skip(1).map(|(_, it)| record_locomotion(&it)).collect(),
            profile_locomotions: (0..).zip(ids).filter(|it| it.1 != 0).collect(),
            links: grid.links().map(|(id, link)| self.record_link(id, link)).collect(),
            next_link_id: Some(grid.next_link_id()).filter(|id| id.number() > 0),
            passages: transits.map(passage).collect(),
            targeting: self.record_targeting(),
            tasks: self.record_tasks(),
        }
    }

    fn record_link(&self, id: LinkId, link: &Link) -> v2::Link {
        let Link { from, to, seconds, one_way, kind, width, interval, .. } = *link;
        let wait_seconds = (self.world.traffic.free_from(id) - self.time()).max(0.0) as f32;
        let (ends, kind) = ([from.into(), to.into()], kind.index() as u8);
        v2::Link { id, ends, seconds, one_way, kind, width, interval, wait_seconds }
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

    /// The units must be there.
    pub(super) fn restore_traffic(&mut self, additions: &v2::Additions) -> Result<(), LoadError> {
        let clock = self.time();
        for link in additions.links.iter().filter(|it| it.wait_seconds > 0.0) {
            self.world
                .traffic
                .hold(link.id, clock + f64::from(link.wait_seconds.min(link.interval)));
        }
        for saved in &additions.passages {
            let v2::Passage { unit, link, from, seconds, elapsed_seconds, is_ended, .. } = *saved;
            let (row, exit) = (self.units.row(unit)?, saved.exit.into());
            self.grid().index(exit).ok_or(NavError::OffMap(exit))?;
            let to = self.world.breeds[self.units.minds[row].profile].attacker.mover().centre(exit);
            let is_time = |seconds: f32| (-1.0..=f32::MAX).contains(&seconds);
            if !(self.world.has_point(from)
                && seconds >= 0.0
                && is_time(seconds)
                && is_time(elapsed_seconds))
            {
                return Err(LoadError::Corrupt("a unit's way over a link is out of range"));
            }
            let (since, point) =
                (clock - f64::from(elapsed_seconds), self.units.bodies[row].position);
            self.world.traffic.begin(Transit {
                unit,
                link,
                exit,
                from,
                to,
                seconds,
                since,
                point,
                is_ended,
            });
            self.units.minds[row].is_on_link = true;
        }
        Ok(())
    }
}

fn record_locomotion(locomotion: &Locomotion) -> v2::Locomotion {
    let grounds = (0..Ground::COUNT).filter_map(Ground::new);
    let kinds = (0..LinkKind::COUNT).filter_map(LinkKind::new).filter(|&it| locomotion.takes(it));
    v2::Locomotion {
        terrain: grounds
            .filter_map(|it| Some((it.index() as u8, locomotion.terrain(it)?)))
            .collect(),
        links: kinds.fold(0, |bits, kind| bits | 1 << kind.index()),
    }
}

/// Locomotions and links. The grid must have no rock yet, as that may since have covered a link's end.
pub(super) fn restore_ways(grid: &mut Grid, additions: &v2::Additions) -> Result<(), LoadError> {
    for (place, saved) in additions.locomotions.iter().enumerate() {
        let kinds = (0..LinkKind::COUNT).filter(|it| saved.links >> it & 1 == 1);
        let mut locomotion = Locomotion::default().with_links(kinds.filter_map(LinkKind::new));
        for &(index, terrain) in &saved.terrain {
            locomotion = locomotion.with_terrain(ground(index)?, terrain);
        }
        if grid.add_locomotion(locomotion)?.index() != place + 1 {
            return Err(LoadError::Corrupt("a locomotion is there twice"));
        }
    }
    for saved in &additions.links {
        let kind = LinkKind::new(saved.kind.into())
            .ok_or(LoadError::Corrupt("there is no such kind of link"))?;
        let link =
            Link::new(saved.ends[0], saved.ends[1], saved.seconds).with_one_way(saved.one_way);
        grid.skip_to_link_id(saved.id);
        let link = link.with_kind(kind).with_width(saved.width).with_interval(saved.interval);
        if grid.add_link(link)? != saved.id {
            return Err(LoadError::Corrupt("the ids of the links are out of order"));
        }
    }
    additions.next_link_id.into_iter().for_each(|id| grid.skip_to_link_id(id));
    Ok(())
}

pub(super) fn ground(index: u8) -> Result<Ground, LoadError> {
    Ground::new(index.into()).ok_or(LoadError::Corrupt("there is no such ground"))
}

/// That of the profile in this place.
pub(super) fn locomotion_of(
    grid: &Grid,
    additions: &v2::Additions,
    profile: usize,
) -> Result<LocomotionId, LoadError> {
    let saved = additions.profile_locomotions.iter().find(|it| usize::from(it.0) == profile);
    let known = grid.locomotions().nth(saved.map_or(0, |it| it.1.into()));
    Ok(known.ok_or(NavError::UnknownLocomotion)?.0)
}
