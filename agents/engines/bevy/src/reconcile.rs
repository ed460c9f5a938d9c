//! From the horde to entities: what has gone loses its entity, and what has none gets one.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use breachwork_agents::{Faction, Horde, QuarryId, Standing, Structure};

use crate::components::{HordeId, HordeLink, HordeQuarry, HordeStructure, HordeUnit, UnitState};
use crate::enrol::bind;
use crate::messages::Gone;
use crate::plane::GroundPlane;
use crate::schedule::Options;
use crate::world::{HordeWorld, id_of};

/// What changes whenever a structure, a link or a quarry comes or goes, as it was at the last check.
#[derive(Resource, PartialEq)]
struct Mark {
    revision: breachwork_nav::Revision,
    quarries: usize,
    newest_quarry: Option<QuarryId>,
}

impl Mark {
    fn of(horde: &Horde) -> Self {
        let quarries = || horde.planner().quarries();
        let newest_quarry = quarries().last().map(|it| it.id);
        Self { revision: horde.grid().revision(), quarries: quarries().count(), newest_quarry }
    }
}

pub(crate) fn reconcile(world: &mut World) {
    let Some(horde) = world.get_resource::<HordeWorld>() else { return };
    let (is_new, mark) = (horde.is_new, Mark::of(horde));
    let (mut gone, mut unbound) = (horde.roll.displaced.clone(), Vec::new());
    let is_gone = |&(id, _): &(HordeId, Entity)| !horde.has(id);
    let is_unbound = |&id: &HordeId| horde.roll.get(id).is_none();
    if horde.is_touched || horde.units().len() != horde.roll.unit_count() {
        gone.extend(horde.roll.units().filter(is_gone));
        if horde.is_touched {
            unbound.extend(horde.units().map(|it| HordeId::Unit(it.id())).filter(is_unbound));
        }
    }
    if is_new || world.get_resource() != Some(&mark) {
        gone.extend(horde.roll.others().filter(is_gone));
        let structures = horde.planner().structures().map(|it| HordeId::Structure(it.id));
        let quarries = horde.planner().quarries().map(|it| HordeId::Quarry(it.id));
        let links = horde.grid().links().map(|(id, _)| HordeId::Link(id));
        unbound.extend(structures.chain(quarries).chain(links).filter(is_unbound));
        world.insert_resource(mark);
    }

    let mut horde = world.resource_mut::<HordeWorld>();
    let horde = horde.bypass_change_detection();
    (horde.is_new, horde.is_touched) = (false, false);
    horde.roll.displaced.clear();
    gone.iter().for_each(|&(id, _)| horde.roll.remove(id));
    gone.into_iter().for_each(|(id, entity)| bury(world, Gone { entity, id }));
    if is_new {
        despawn_strays(world);
    }
    for id in unbound {
        adopt(world, id);
    }
}

fn bury(world: &mut World, gone: Gone) {
    if world.get::<HordeId>(gone.entity) != Some(&gone.id) {
        return;
    }
    world.write_message(gone);
    world.trigger(gone);
    world.flush();
    let despawns = world.resource::<Options>().despawns;
    match world.get_entity_mut(gone.entity) {
        Ok(entity) if despawns => entity.despawn(),
        Ok(mut entity) => {
            entity.remove::<(HordeId, UnitState)>();
            entity.remove::<(HordeUnit, HordeStructure, HordeQuarry, HordeLink)>();
        }
        // An observer has despawned it.
        Err(_) => {}
    }
}

/// Despawns the entities of an earlier horde.
fn despawn_strays(world: &mut World) {
    let mut members = world.query_filtered::<Entity, With<HordeId>>();
    let strays: Vec<_> = members.iter(world).filter(|&it| id_of(world, it).is_none()).collect();
    for entity in strays {
        // It may have gone with its parent.
        let _ = world.try_despawn(entity);
    }
}

/// Spawns the entity that would have made this, unless an observer has removed it meanwhile.
fn adopt(world: &mut World, id: HordeId) -> Option<()> {
    let (horde, plane) = (world.get_resource::<HordeWorld>()?, *world.resource::<GroundPlane>());
    match id {
        HordeId::Unit(unit) => {
            let unit = horde.unit(unit)?;
            let mut member = HordeUnit::new(unit.profile(), unit.position()).with_goal(unit.goal());
            member.is_waiting = unit.is_waiting();
            spawn(world, id, Vec3::ZERO, member);
        }
        HordeId::Structure(structure) => {
            let structure = blueprint(horde, horde.planner().structure(structure)?)?;
            spawn(world, id, Vec3::ZERO, structure);
        }
        HordeId::Quarry(quarry) => {
            let (quarry, grid) = (horde.planner().quarry(quarry)?, horde.grid());
            let translation = plane.place(Vec3::ZERO, grid.to_world(quarry.point).into());
            let quarry = HordeQuarry::new(quarry.radius * grid.cell_size(), quarry.faction);
            spawn(world, id, translation, quarry);
        }
        HordeId::Link(link) => {
            let link = HordeLink(*horde.grid().link(link)?);
            spawn(world, id, Vec3::ZERO, link);
        }
    }
    Some(())
}

fn spawn(world: &mut World, id: HordeId, translation: Vec3, member: impl Bundle) {
    let entity = world.spawn(Transform::from_translation(translation)).id();
    bind(world, entity, id, member);
}

fn blueprint(horde: &Horde, standing: &Standing) -> Option<HordeStructure> {
    let obstacle = horde.grid().obstacle(standing.id.obstacle())?;
    let cells = obstacle.cells().iter().copied();
    if let Some(faction) = standing.core_of {
        return Some(HordeStructure::core(cells, faction, standing.health));
    }
    let plain = Structure::new(cells, standing.health)
        .with_material(standing.material)
        .with_kind(standing.kind)
        .with_low(obstacle.is_low())
        .with_regeneration(standing.regeneration)
        .with_tag(standing.tag);
    let owned = standing.owner.into_iter().fold(plain, Structure::with_owner);
    let armed = standing.tower.iter().fold(owned, |it, fire| {
        it.with_tower(fire.range, fire.dps).with_tower_targets(fire.targets)
    });
    let factions = (0..Faction::COUNT).filter_map(Faction::new);
    let keyholders = factions.filter(|it| obstacle.doors().admit(it.doors()));
    Some(HordeStructure::new(keyholders.fold(armed, Structure::with_door_for)))
}
