//! Picking the enemy to attack (aggro).

use glam::Vec2;

use super::way_in::Seeker;
use super::worth;
use crate::contract::choice::Choice;
use crate::contract::counters::Tally;
use crate::contract::order::Target;
use crate::units::rows::Row;
use crate::units::threats::{RESENTED, Threats, WEIGHED};
use crate::world::World;
use crate::world::lookout::DEADLIER;

/// A cache of enemies older than this may be missing one that has come nearer.
const RESCAN_SECONDS: f32 = 0.4;

/// A unit keeps the enemy that it has picked until that is this many times its sight away, so that
/// one at the edge of its sight is not picked and dropped by turns.
const LOSING_SIGHT: f32 = 1.25;

/// Weighs the enemy that it picked before, those that hurt it, the nearest, and any deadlier ones
/// that those would hide.
pub(super) fn pick(world: &World, unit: &Row, threats: &mut Threats, tally: &mut Tally) {
    let (breed, point) = (&world.breeds[unit.mind.profile], unit.body.position);
    settle_allowance(world, unit, threats);
    look_round(world, unit, threats, tally);
    let in_view = |gap: f32| gap.sqrt() <= breed.sight_cells * LOSING_SIGHT;
    let kept = threats.sighted().filter(|&it| {
        gap_squared(world, point, it).is_some_and(in_view) || threats.resents(it, world.clock)
    });
    let nearest = || threats.nearest.targets().map(|(target, _)| target);
    let may_hide = !world.config.nearest_first && nearest().count() == WEIGHED;
    let deadlier = may_hide
        .then(|| world.lookout.deadlier_than(nearest(), breed.faction(), point, breed.sight_cells));
    let deadlier = deadlier.into_iter().flatten().flatten().inspect(|_| tally.bodies_sighted += 1);
    let seen = nearest().chain(deadlier).filter(|&it| !threats.resents(it, world.clock));
    let others = threats.assailants.at(world.clock).chain(seen).filter(|&it| Some(it) != kept);
    let seeker = Seeker { world, breed, body: unit.body, threats };
    let (mut prospects, mut count) = ([None; 1 + RESENTED + WEIGHED + DEADLIER], 0);
    for (entry, target) in prospects.iter_mut().zip(kept.into_iter().chain(others)) {
        (*entry, count) = (worth::size_up(seeker, unit.record.power, target), count + 1);
    }
    let choice = if world.config.nearest_first {
        worth::first(seeker, unit, &prospects[..count], tally)
    } else {
        worth::best(seeker, unit, &mut prospects[..count], tally)
    };
    // The way round was too long, but it has broken a shorter one.
    if let Some(Choice { target, through: Some(_), .. }) = threats.choice
        && choice.is_some_and(|it| it.target == target && it.through.is_none())
    {
        threats.stop_ignoring(target);
    }
    threats.choice = choice;
}

/// Gives back as much of its allowance as has faded, or has been earned, since its last think.
fn settle_allowance(world: &World, unit: &Row, threats: &mut Threats) {
    if threats.allowance.is_whole() {
        return;
    }
    let (breed, elapsed) =
        (&world.breeds[unit.mind.profile], (world.clock - threats.looked_at) as f32);
    let taken = threats.choice.map_or(0.0, |it| match it.target {
        _ if !world.has(it.target) => it.health,
        Target::Unit(id) => {
            world.lookout.figure(id).and_then(|now| now.arms).map_or(0.0, |now| it.health - now.health)
        }
        Target::Structure(id) => world.planner.structure(id).map_or(0.0, |now| it.health - now.health),
        // The host does not say what a quarry has left.
        Target::Quarry(_) if unit.body.planted => breed.attacker.profile().dps * elapsed,
        Target::Quarry(_) => 0.0,
    } / it.health);
    let faded = elapsed / world.config.planner.teamwork.grudge_memory_seconds;
    // One that has been healed, or has endless health, has lost nothing.
    threats.allowance.settle(breed.chase_seconds(), faded, if taken > 0.0 { taken } else { 0.0 });
}

/// Brings the nearest enemies up to date, and the odds too for a commanded unit.
fn look_round(world: &World, unit: &Row, threats: &mut Threats, tally: &mut Tally) {
    let (breed, point) = (&world.breeds[unit.mind.profile], unit.body.position);
    let (faction, sight) = (breed.faction(), breed.sight_cells);
    let elapsed = (world.clock - std::mem::replace(&mut threats.looked_at, world.clock)) as f32;
    let nearest = &mut threats.nearest;
    nearest
        .refresh(elapsed, |it| gap_squared(world, point, it).filter(|&gap| gap <= sight * sight));
    if nearest.needs_scan(RESCAN_SECONDS) {
        let found = world.lookout.nearest_enemies(faction, point, sight);
        nearest.scan(found.inspect(|_| tally.bodies_sighted += 1));
    }
    let wants_odds = unit.mind.commanded && nearest.nearest().is_some();
    threats.odds = if wants_odds { world.lookout.odds(faction, point, sight) } else { [0; 2] };
    tally.bodies_sighted += u64::from(threats.odds[0] + threats.odds[1]);
}

fn gap_squared(world: &World, point: [f32; 2], target: Target) -> Option<f32> {
    Some(Vec2::from(world.figure(target)?.point).distance_squared(point.into()))
}
