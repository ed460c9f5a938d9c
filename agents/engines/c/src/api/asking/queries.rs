//! Who is where, for the game's own rules: splash, auras, selection and shots.

use breachwork_agents as rust;

use crate::api::vocabulary::{Layers, StructureId, Target, UnitId, Vec2};
use crate::api::world::horde::Horde;
use crate::boundary::{Code, Flag, Named, Result};

/// The units that a query is about.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Filter {
    pub size: u32,
    /// A bit for each of their sides.
    pub factions: u32,
    /// Whether they fly.
    pub layers: Code<Layers>,
    /// One to leave out, such as the unit that asks, or 0.
    pub excepted: UnitId,
}

impl Default for Filter {
    fn default() -> Self {
        let (layers, excepted) = Default::default();
        Self { size: 0, factions: rust::Factions::ALL.to_bits(), layers, excepted }
    }
}

impl Filter {
    fn get(&self) -> Result<rust::Filter> {
        let mut filter = rust::Filter::from(rust::Factions::from_bits(self.factions));
        filter.except = (self.excepted.0 != 0).then(|| self.excepted.get()).transpose()?;
        Ok(filter.with_layers(self.layers.rust()?))
    }
}

/// One that lets every unit through.
pub(crate) fn filter_default() -> Result<Filter> {
    Ok(Filter::default())
}

fn units_in(horde: &Horde, area: rust::Area, filter: &Filter) -> Result<Vec<UnitId>> {
    let mut found = Vec::new();
    horde.rust.units_in(area, filter.get()?, &mut found)?;
    Ok(found.into_iter().map(UnitId::from).collect())
}

/// The units that have any of their bodies within `radius` of a position, in order of id.
pub(crate) fn units_in_circle(
    horde: &Horde,
    centre: Vec2,
    radius: f32,
    filter: &Filter,
) -> Result<Vec<UnitId>> {
    units_in(horde, rust::Area::circle(centre, radius), filter)
}

/// The same for an upright rectangle, by any two opposite corners.
pub(crate) fn units_in_rectangle(
    horde: &Horde,
    corner: Vec2,
    opposite: Vec2,
    filter: &Filter,
) -> Result<Vec<UnitId>> {
    units_in(horde, rust::Area::rectangle(corner, opposite), filter)
}

/// The same for all within `range` of `apex`, and within `half_angle` radians of `direction` from there.
pub(crate) fn units_in_cone(
    horde: &Horde,
    apex: Vec2,
    direction: Vec2,
    half_angle: f32,
    range: f32,
    filter: &Filter,
) -> Result<Vec<UnitId>> {
    units_in(horde, rust::Area::cone(apex, direction, half_angle, range), filter)
}

/// The unit whose rim is nearest to a position, or 0 if none is within `radius`.
pub(crate) fn nearest_unit(
    horde: &Horde,
    position: Vec2,
    radius: f32,
    filter: &Filter,
) -> Result<UnitId> {
    Ok(Named::or_none(horde.rust.nearest_unit(position, radius, filter.get()?)?))
}

/// The unit that a tower would best shoot, or 0: of the enemies that it can strike, the nearest of the
/// greatest appeal. A tower with no owner is the defenders'.
pub(crate) fn tower_target(horde: &Horde, tower: StructureId) -> Result<UnitId> {
    Ok(Named::or_none(horde.rust.tower_target(tower.get()?)?))
}

/// What a ray meets first. If that is nothing, every field is 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Hit {
    pub size: u32,
    /// Whether it meets anything.
    pub is_hit: Flag,
    /// Where.
    pub position: Vec2,
    /// How far along the ray that is.
    pub distance: f32,
    /// A unit or a structure, or 0 for rock and the edge of the map.
    pub target: Target,
}

/// What a straight line meets first: a unit that passes the filter, or whatever stops sight. A structure
/// at `from` is passed over, so that a tower can shoot.
pub(crate) fn cast_ray(horde: &Horde, from: Vec2, to: Vec2, filter: &Filter) -> Result<Hit> {
    Ok(horde.rust.cast_ray(from, to, filter.get()?)?.map_or(Hit::default(), |it| Hit {
        size: 0,
        is_hit: true.into(),
        position: it.position.into(),
        distance: it.distance,
        target: Named::or_none(it.target),
    }))
}
