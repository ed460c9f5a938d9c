//! Picking the enemy to attack (aggro).

use breachwork_planner::{Fire, Profile};
use breachwork_tactics::Body;
use glam::Vec2;

use crate::contract::counters::Tally;
use crate::contract::order::Target;
use crate::units::rows::Row;
use crate::units::threats::Threats;
use crate::world::World;
use crate::world::breeds::Breed;

/// A cache of enemies older than this may be missing one that has come nearer.
const RESCAN_SECONDS: f32 = 0.4;

/// A unit keeps the enemy that it has picked until that is this many times its sight away, so that
/// one at the edge of its sight is not picked and dropped by turns.
const LOSING_SIGHT: f32 = 1.25;

/// The enemy that it picked before, or else the one that hurt it, or else the nearest. One that it
/// can strike from here comes before one that it must chase.
pub(super) fn pick(
    world: &World,
    unit: &Row,
    threats: &mut Threats,
    tally: &mut Tally,
) -> Option<Target> {
    let (breed, point) = (&world.breeds[unit.mind.profile], unit.body.position);
    look_round(world, unit, threats, tally);
    let in_view = |gap: f32| gap.sqrt() <= breed.sight_cells * LOSING_SIGHT;
    let kept = threats.sighted.filter(|&it| gap_squared(world, point, it).is_some_and(in_view));
    let candidates = || {
        let nearest = threats.nearest.targets().map(|(target, _)| target);
        let all = kept.into_iter().chain(threats.assailant(world.clock)).chain(nearest);
        all.filter(|&target| can_harm(world, breed.attacker.profile(), target))
    };
    candidates().find(|&it| world.aim(&breed.attacker, point, it, 0.0).is_some()).or_else(|| {
        candidates()
            .filter(|&it| !threats.ignores(it, world.clock))
            .find(|&it| is_worth_chasing(world, breed, unit.body, it, tally))
    })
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

fn can_harm(world: &World, profile: &Profile, target: Target) -> bool {
    match target {
        Target::Structure(id) => world.planner.structure(id).is_some_and(|standing| {
            standing.health.is_finite() && profile.dps_against(standing.material) > 0.0
        }),
        _ => world.figure(target).is_some_and(|figure| {
            profile.dps > 0.0 && world.planner.is_hostile(profile.faction, figure.faction)
        }),
    }
}

/// Whether it might get in reach within its leash. Only a route can tell for sure, and the executor
/// reports if that turns out too long.
fn is_worth_chasing(
    world: &World,
    breed: &Breed,
    body: &Body,
    target: Target,
    tally: &mut Tally,
) -> bool {
    let (attacker, from) = (&breed.attacker, Vec2::from(body.position));
    let Some(end) = world.approach(attacker, from, target, tally) else { return false };
    // One who shoots over walls need not get to where its target stands.
    let lobs = !attacker.is_melee() && attacker.profile().fire == Fire::Indirect;
    from.distance(end) - attacker.reach() <= breed.leash_cells(body)
        && (body.flying
            || lobs
            || world.reach.connects(&world.grid, attacker, body.position, end.into()))
}
