//! What a tile's custom data says of its cell.

use std::collections::HashMap;

use breachwork_agents::{Faction, Ground};
use godot::prelude::*;

use crate::refusal::{Refusal, Result};
use crate::resources::structure::HordeStructure;
use crate::words::arguments::{Numbered, not};

#[derive(Clone, Default)]
pub(super) struct Meaning {
    pub(super) is_rock: bool,
    /// Its ground and terrain, if it says either.
    pub(super) surface: Option<(Ground, f32)>,
    pub(super) building: Option<Building>,
}

#[derive(Clone)]
pub(super) enum Building {
    Structure(HordeStructure),
    Core { faction: Faction, health: f32 },
}

impl Meaning {
    /// Godot gives every tile a value in every data layer, so 0 and false must mean "not said".
    pub(super) fn of(
        mut tile: Gd<Object>,
        tile_set: &mut Gd<Resource>,
        collision_is_rock: bool,
    ) -> Result<Self> {
        let data = Data::of(&mut tile, tile_set);
        let (ground, terrain) = (data.whole("ground")?, data.real("terrain")?);
        let surface = (Ground::numbered(ground)?, if terrain == 0.0 { 1.0 } else { terrain });
        let surface = (ground != 0 || terrain != 0.0).then_some(surface);
        let building = data.building()?;
        let is_rock = data.flag("rock")?;
        let is_silent = surface.is_none() && building.is_none();
        let blocks = collision_is_rock && is_silent && has_collision(&mut tile, tile_set);
        Self { is_rock: is_rock || blocks, surface, building: None }
            .under(Self { building, ..Self::default() })
    }

    /// With a tile of a higher layer on it.
    pub(super) fn under(self, upper: Self) -> Result<Self> {
        let is_rock = self.is_rock || upper.is_rock;
        match (self.building, upper.building) {
            (Some(_), Some(_)) => Err(Refusal::new("a lower layer has a structure there too")),
            (Some(_), _) | (_, Some(_)) if is_rock => {
                Err(Refusal::new("a structure cannot be rock, or stand on it"))
            }
            (lower, higher) => Ok(Self {
                is_rock,
                surface: upper.surface.or(self.surface),
                building: higher.or(lower),
            }),
        }
    }
}

fn has_collision(tile: &mut Gd<Object>, tile_set: &mut Gd<Resource>) -> bool {
    (0..tile_set.call("get_physics_layers_count", &[]).to::<i64>())
        .any(|layer| tile.call("get_collision_polygons_count", vslice![layer]).booleanize())
}

/// A tile's custom data, by the names of the layers in snake case.
struct Data(HashMap<String, Variant>);

impl Data {
    fn of(tile: &mut Gd<Object>, tile_set: &mut Gd<Resource>) -> Self {
        let layers = 0..tile_set.call("get_custom_data_layers_count", &[]).to::<i64>();
        let entries = layers.map(|layer| {
            let name = tile_set.call("get_custom_data_layer_name", vslice![layer]).to_string();
            let value = tile.call("get_custom_data_by_layer_id", vslice![layer]);
            (name.trim().to_lowercase().replace(' ', "_"), value)
        });
        Self(entries.filter(|it| !it.1.is_nil()).collect())
    }

    fn building(&self) -> Result<Option<Building>> {
        let health = self.real("health")?;
        if health.is_nan() || health < 0.0 {
            return Err(Refusal::new(format!("health must be 0 or more, not {health}")));
        }
        if self.flag("core")? {
            let health = if health == 0.0 { f32::INFINITY } else { health };
            return Ok(Some(Building::Core { faction: self.faction()?, health }));
        }
        if health == 0.0 {
            return Ok(None);
        }
        Ok(Some(Building::Structure(HordeStructure {
            health,
            regeneration: self.real("regeneration")?,
            material: self.whole("material")?,
            kind: self.whole("kind")?,
            faction: if self.flag("owned")? { self.faction()?.index() as i64 } else { -1 },
            door_for: self.whole("door_for")?,
            low: self.flag("low")?,
            tower_range: self.real("tower_range")?,
            tower_dps: self.real("tower_dps")?,
            tower_targets: self.whole("tower_targets")?,
        })))
    }

    fn faction(&self) -> Result<Faction> {
        match self.0.contains_key("faction") {
            true => Faction::numbered(self.whole("faction")?),
            false => Ok(Faction::DEFENDERS),
        }
    }

    fn number(&self, name: &str) -> Result<f64> {
        let Some(value) = self.0.get(name) else { return Ok(0.0) };
        match value.get_type() {
            VariantType::BOOL => Ok(u8::from(value.booleanize()).into()),
            VariantType::INT => Ok(value.to::<i64>() as f64),
            VariantType::FLOAT => Ok(value.to()),
            _ => Err(not(value, "a number or a bool").at(format!("custom data `{name}`"))),
        }
    }

    fn real(&self, name: &str) -> Result<f32> {
        Ok(self.number(name)? as f32)
    }

    fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.number(name)? != 0.0)
    }

    fn whole(&self, name: &str) -> Result<i64> {
        let number = self.number(name)?;
        let fault =
            || Refusal::new(format!("custom data `{name}`: {number} is not a whole number"));
        (number.fract() == 0.0).then_some(number as i64).ok_or_else(fault)
    }
}
