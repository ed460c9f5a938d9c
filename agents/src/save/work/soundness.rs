//! Whether the parts of a horde that was read from a save agree with each other.
//!
//! Sound is less than honest. A forged field may lead its units anywhere, and nothing here minds.
//! What is checked is what a step takes for granted: an index that it follows, a count that it
//! takes from, a list that it walks to its end.

use breachwork_nav::Cell;

use crate::Horde;
use crate::api::roster::MOST_BUFF;
use crate::units::signals::Signals;
use crate::world::World;

impl Horde {
    /// Its grid must be sound, and its numbers within their [limits](super::limits).
    pub(super) fn is_sound(&self) -> bool {
        let World { config, grid, planner, breeds, census, groups, sites, duties, beds, .. } =
            &self.world;
        let (units, map) = (&self.units, grid.bounds());
        let held = || units.records.iter().filter_map(|it| duties.of(it));
        let classes = units.minds.iter().map(|it| it.class).chain(held().map(|it| it.former_class));
        let pinned = duties.missions.values().flat_map(|it| it.groups.iter().copied());
        let followed = (0..units.len()).filter_map(|row| units.errands.get(row)?.journey.group);
        config.check().is_ok()
            && planner.is_sound(grid, &config.planner, census.classes())
            && units.is_sound()
            && breeds.is_sound(grid, units.minds.iter().map(|it| it.profile))
            && duties.is_sound(&units.records)
            && census.is_sound(classes)
            && groups.is_sound(map, pinned, followed.chain(held().filter_map(|it| it.group)))
            && sites.is_sound()
            && beds.is_sound(map)
            && (0..units.len()).all(|row| self.is_row_sound(row))
    }

    fn is_row_sound(&self, row: usize) -> bool {
        let (units, near) = (&self.units, super::limits::surroundings(self.grid()));
        let (body, breed) = (units.bodies[row], &self.world.breeds[units.minds[row].profile]);
        let mut shaped = body;
        breed.shape(&mut shaped, MOST_BUFF);
        let top_speed = std::mem::replace(&mut shaped.speed, body.speed);
        let journey = units.errands.get(row).map(|it| &it.journey);
        let detour = journey.and_then(|it| it.snag?.detour);
        body == shaped
            && (0.0..=top_speed).contains(&body.speed)
            // A step ends by writing down every blow. One left over might be at what has gone.
            && !units.signals[row].intersects(Signals::ENGAGED | Signals::STRUCK)
            && journey.is_none_or(|it| it.follower.is_sound())
            && detour.is_none_or(|([x, y], _)| (x + y).is_finite() && near.contains(Cell::containing([x, y])))
    }
}
