//! The hurt friend that a support unit tends to.

use glam::Vec2;

use crate::contract::ids::UnitId;
use crate::units::rows::Row;
use crate::units::threats::Threats;
use crate::world::World;

/// It turns from its patient only for one that has this much less of its health.
const WORSE_BY: f32 = 0.25;

/// The friend in sight that has the least share of its health.
pub(super) fn pick(world: &World, unit: &Row, threats: Option<&Threats>) -> Option<UnitId> {
    let (breed, point) = (&world.breeds[unit.mind.profile], unit.body.position);
    let (may_stir, kept) =
        (world.may_stir(unit.mind, unit.record), threats.and_then(|it| it.patient));
    let mut best: Option<((f32, f32), UnitId)> = None;
    world.lookout.for_each_friend(breed.faction(), point, breed.sight_cells, |id| {
        let Some((share, figure)) =
            world.health_share(id).filter(|&it| it < 1.0).zip(world.lookout.figure(id))
        else {
            return;
        };
        let gap = Vec2::from(figure.point).distance(point.into());
        let need = (if kept == Some(id) { share - WORSE_BY } else { share }, gap);
        if id != unit.record.id
            && best.is_none_or(|best| (need, id) < best)
            && threats.is_none_or(|it| !it.ignores(id.into(), world.clock))
            && (!breed.behaviour.line_of_sight || world.grid.sees(point, figure.point))
            && (may_stir || world.aim(&breed.attacker, point, id.into(), 0.0).is_some())
        {
            best = Some((need, id));
        }
    });
    best.map(|(_, id)| id)
}
