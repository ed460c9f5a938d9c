//! Who is where.

use breachwork_agents::{Area, Faction, Factions, Filter, Layers};
use godot::prelude::*;

use super::Horde2D;
use crate::refusal::Result;
use crate::words::arguments::{Numbered, id};
use crate::words::{maybe, numbers, record, vector};

#[godot_api(secondary)]
impl Horde2D {
    /// The units with any of their bodies in a rectangle, as for a box selection.
    ///
    /// `factions` has bit 0 for faction 0 and so on, as from `get_enemies_of`; -1 is all. `layers` may be
    /// LAYERS_GROUND or LAYERS_AIR, and `except` a unit to leave out.
    #[func]
    fn get_units_in_rect(
        &self,
        rect: Rect2,
        #[opt(default = -1)] factions: i64,
        #[opt(default = 0)] layers: i64,
        #[opt(default = 0)] except: i64,
    ) -> Result<PackedInt64Array> {
        let area = Area::rectangle(rect.position.to_array(), rect.end().to_array());
        self.units_in(area, filter(factions, layers, except)?)
    }

    /// The same in a circle, as for a blast.
    #[func]
    fn get_units_in_circle(
        &self,
        center: Vector2,
        radius: f32,
        #[opt(default = -1)] factions: i64,
        #[opt(default = 0)] layers: i64,
        #[opt(default = 0)] except: i64,
    ) -> Result<PackedInt64Array> {
        self.units_in(Area::circle(center.to_array(), radius), filter(factions, layers, except)?)
    }

    /// The same within `half_angle` radians of the line from `apex` to `tip`, and no further off than `tip`.
    #[func]
    fn get_units_in_cone(
        &self,
        apex: Vector2,
        tip: Vector2,
        half_angle: f32,
        #[opt(default = -1)] factions: i64,
        #[opt(default = 0)] layers: i64,
        #[opt(default = 0)] except: i64,
    ) -> Result<PackedInt64Array> {
        let axis = tip - apex;
        let area = Area::cone(apex.to_array(), axis.to_array(), half_angle, axis.length());
        self.units_in(area, filter(factions, layers, except)?)
    }

    /// The nearest unit within `radius`, or 0.
    #[func]
    fn get_nearest_unit(
        &self,
        position: Vector2,
        radius: f32,
        #[opt(default = -1)] factions: i64,
        #[opt(default = 0)] layers: i64,
        #[opt(default = 0)] except: i64,
    ) -> Result<i64> {
        let filter = filter(factions, layers, except)?;
        Ok(maybe(self.game()?.horde.nearest_unit(position.to_array(), radius, filter)?))
    }

    /// The nearest enemy that a tower can strike, or 0.
    #[func]
    fn get_tower_target(&self, tower: i64) -> Result<i64> {
        Ok(maybe(self.game()?.horde.tower_target(id(tower)?)?))
    }

    /// What a shot meets first: its `position`, `distance` and `target`, which is 0 for rock or the map's edge.
    /// It is empty if the shot meets nothing.
    #[func]
    fn cast_ray(
        &self,
        from: Vector2,
        to: Vector2,
        #[opt(default = -1)] factions: i64,
        #[opt(default = 0)] layers: i64,
        #[opt(default = 0)] except: i64,
    ) -> Result<VarDictionary> {
        let filter = filter(factions, layers, except)?;
        let hit = self.game()?.horde.cast_ray(from.to_array(), to.to_array(), filter)?;
        Ok(hit.map_or_else(VarDictionary::new, |hit| {
            record! { target: maybe(hit.target), position: vector(hit.position), distance: hit.distance }
        }))
    }

    /// The factions that one is at war with: bit 0 for faction 0, and so on.
    #[func]
    fn get_enemies_of(&self, faction: i64) -> Result<i64> {
        Ok(self.game()?.horde.enemies_of(Faction::numbered(faction)?).to_bits().into())
    }
}

impl Horde2D {
    fn units_in(&self, area: Area, filter: Filter) -> Result<PackedInt64Array> {
        let mut found = Vec::new();
        self.game()?.horde.units_in(area, filter, &mut found)?;
        Ok(numbers(found))
    }
}

fn filter(factions: i64, layers: i64, except: i64) -> Result<Filter> {
    let filter = Filter::from(Factions::from_bits(factions as u32));
    let filter = filter.with_layers(Layers::numbered(layers)?);
    Ok(if except == 0 { filter } else { filter.with_except(id(except)?) })
}
