//! Picking the enemy to attack (aggro).

use glam::Vec2;

use super::way_in::Seeker;
use super::{tiers, worth};
use crate::contract::choice::Choice;
use crate::contract::counters::Tally;
use crate::contract::order::Target;
use crate::units::rows::Row;
use crate::units::threats::{Threats, Trail, WEIGHED};
use crate::world::World;
use crate::world::lookout::Figure;

/// A cache of enemies older than this may be missing one that has come nearer.
const RESCAN_SECONDS: f32 = 0.4;

/// A unit keeps the enemy that it has picked until that is this many times its sight away, so that
/// one at the edge of its sight is not picked and dropped by turns.
const LOSING_SIGHT: f32 = 1.25;

/// Weighs the enemy that it picked before, those that hurt it, the nearest, and any deadlier ones
/// that those would hide. Unless it `fights`, it only looks round.
pub(super) fn pick(
    world: &World,
    unit: &Row,
    threats: &mut Threats,
    fights: bool,
    tally: &mut Tally,
) {
    let (breed, point) = (&world.breeds[unit.mind.profile], unit.body.position);
    let elapsed = (world.clock - threats.looked_at) as f32;
    settle_allowance(world, unit, threats);
    look_round(world, unit, threats, tally);
    if !fights {
        (threats.choice, threats.trail) = (None, None);
        return;
    }
    let has_nobody_in_mind = threats.choice.is_none()
        && threats.trail.is_none()
        && threats.nearest.nearest().is_none()
        && threats.assailants.at(world.clock).next().is_none();
    if has_nobody_in_mind && !tiers::matter(Seeker { world, breed, body: unit.body, threats }, unit)
    {
        return;
    }
    let in_view = |gap: f32| gap.sqrt() <= breed.sight_cells * LOSING_SIGHT;
    // One that has gone over a link is as near as the walks to that and from it make it.
    let is_over_link = |it: Figure| {
        world.cells_by_link(breed, point.into(), it.point.into())
            <= breed.sight_cells * LOSING_SIGHT
    };
    let kept = threats.sighted().filter(|&it| {
        gap_squared(world, unit, it).is_some_and(in_view)
            || threats.resents(it, world.clock)
            || world.grid.has_links() && world.figure(it).is_some_and(is_over_link)
    });
    let nearest = || threats.nearest.targets().map(|(target, _)| target);
    let may_hide = !world.config.nearest_first && nearest().count() == WEIGHED;
    let deadlier = may_hide
        .then(|| world.lookout.deadlier_than(nearest(), breed.faction(), point, breed.sight_cells));
    let deadlier = deadlier.into_iter().flatten().flatten();
    tally.bodies_sighted += deadlier.clone().count() as u64;
    let deadlier = deadlier.filter(|&it| gap_squared(world, unit, it).is_some());
    let seen = nearest().chain(deadlier).filter(|&it| !threats.resents(it, world.clock));
    let others = threats.assailants.at(world.clock).chain(seen).filter(|&it| Some(it) != kept);
    let seeker = Seeker { world, breed, body: unit.body, threats };
    let in_mind = kept.into_iter().chain(others);
    let choice = if tiers::matter(seeker, unit) {
        tiers::choose(seeker, unit, in_mind, tally)
    } else {
        let (mut prospects, mut count) = ([None; worth::MOST_IN_MIND], 0);
        for (entry, target) in prospects.iter_mut().zip(in_mind) {
            (*entry, count) = (worth::size_up(seeker, unit.record.power, target), count + 1);
        }
        worth::choose(seeker, unit, &mut prospects[..count], tally)
    };
    // The way round was too long, but it has broken a shorter one.
    if let Some(Choice { target, through: Some(_), .. }) = threats.choice
        && choice.is_some_and(|it| it.target == target && it.through.is_none())
    {
        threats.stop_ignoring(target);
    }
    let last = std::mem::replace(&mut threats.choice, choice);
    if !world.may_stir(unit.mind, unit.record) {
        threats.trail = None;
    } else if breed.behaviour.line_of_sight || threats.trail.is_some() {
        let is_hidden = last.is_none_or(|it| kept.is_none() && world.has(it.target));
        follow_trail(world, unit, threats, is_hidden, elapsed);
    }
}

/// Notes where its enemy is while it has one, and keeps that for a while after it has lost sight of
/// it. Looking for an enemy is a chase like any other, and is paid for from the same allowance.
fn follow_trail(world: &World, unit: &Row, threats: &mut Threats, is_hidden: bool, elapsed: f32) {
    if let Some(choice) = threats.choice {
        let seconds_left = world.breeds[unit.mind.profile].chase_seconds();
        threats.trail =
            world.figure(choice.target).map(|it| Trail { point: it.point, seconds_left });
    } else if let Some(trail) = threats.trail.take().filter(|_| is_hidden) {
        if !unit.mind.commanded {
            threats.allowance.spend(elapsed * world.config.planner.teamwork.grudge, false);
        }
        let seconds_left = trail.seconds_left - elapsed;
        let goes_on =
            seconds_left > 0.0 && (unit.mind.commanded || threats.allowance.allows(false));
        threats.trail = goes_on.then_some(Trail { seconds_left, ..trail });
    }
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
    nearest.refresh(elapsed, |it| gap_squared(world, unit, it).filter(|&gap| gap <= sight * sight));
    let (is_due, needs_line) = (nearest.needs_scan(RESCAN_SECONDS), breed.behaviour.line_of_sight);
    if is_due && (needs_line || !world.tastes.appeals.is_empty()) {
        let rank = |target, gap| (world.tastes.appeal(target, faction) > 0.0).then_some(gap);
        let found =
            world.lookout.first_enemies::<_, WEIGHED>(faction, point, sight, rank, |there| {
                tally.bodies_sighted += 1;
                !needs_line || world.grid.sees(point, there)
            });
        nearest.scan(found.into_iter().flatten());
    } else if is_due {
        let found = world.lookout.nearest_enemies(faction, point, sight);
        nearest.scan(found.inspect(|_| tally.bodies_sighted += 1));
    }
    let wants_odds = unit.mind.commanded && nearest.nearest().is_some();
    let in_view = needs_line.then_some(|there| world.grid.sees(point, there));
    threats.odds =
        if wants_odds { world.lookout.odds(faction, point, sight, in_view) } else { [0; 2] };
    tally.bodies_sighted += u64::from(threats.odds[0] + threats.odds[1]);
}

/// `None` for one that is gone, or hidden from the unit.
fn gap_squared(world: &World, unit: &Row, target: Target) -> Option<f32> {
    let (here, there) = (unit.body.position, world.figure(target)?.point);
    let breed = &world.breeds[unit.mind.profile];
    let is_hidden = breed.behaviour.line_of_sight && !world.grid.sees(here, there)
        || !world.tastes.appeals.is_empty() && world.tastes.appeal(target, breed.faction()) == 0.0;
    (!is_hidden).then(|| Vec2::from(there).distance_squared(here.into()))
}
