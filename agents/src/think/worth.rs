//! What an enemy's death is worth: the harm that it prevents, for each second that it takes.

use glam::Vec2;

use super::way_in::Seeker;
use crate::contract::choice::Choice;
use crate::contract::counters::Tally;
use crate::contract::order::Target;
use crate::units::rows::Row;
use crate::units::threats::{RESENTED, WEIGHED};
use crate::world::lookout::DEADLIER;

/// How many enemies a unit may have in mind: its last choice, assailants, the nearest and the deadlier.
pub(super) const MOST_IN_MIND: usize = 1 + RESENTED + WEIGHED + DEADLIER;

/// Another enemy must be worth this many times the one that a unit is on.
const SWITCH_RATIO: f32 = 1.5;

/// One of no deadlier kind must be worth this many times. Wounds and steps make the worth of equals
/// swing, and following that would only shuffle a battle.
const PEER_SWITCH_RATIO: f32 = 4.0;

/// Added to every kill, so that a unit does not turn for each enemy that is about to die anyway.
const TURNING_SECONDS: f32 = 1.0;

/// An enemy that does not have the unit under fire counts for this share of its dps.
const DISTANT_SHARE: f32 = 0.25;

/// The harmless count for this much dps, so that the quickest kill among them comes first.
const LEAST_DPS: f32 = 1e-6;

/// An enemy has a unit under fire from this many cells beyond its reach, as both are jostled.
const JOSTLE_CELLS: f32 = 0.5;

/// An enemy, with the time that a straight walk to it and the blows would take.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub(super) choice: Choice,
    pub(super) point: Vec2,
    /// See [`Arms::rank`](crate::world::lookout::Arms::rank). Only units have one.
    rank: Option<u8>,
}

impl Prospect {
    /// Whether it is of no deadlier kind than the other, and no more pressing.
    fn is_no_worse_than(&self, other: &Self) -> bool {
        self.rank.zip(other.rank).is_some_and(|(own, others)| own <= others)
            && (other.choice.is_pressing || !self.choice.is_pressing)
    }
}

/// `None` for one that is gone, or that the unit cannot or may not harm.
pub(super) fn size_up(seeker: Seeker, power: f32, target: Target) -> Option<Prospect> {
    let Seeker { world, breed, body, threats } = seeker;
    let (attacker, profile) = (&breed.attacker, breed.attacker.profile());
    let (from, mut is_pressing) = (Vec2::from(body.position), threats.resents(target, world.clock));
    let (mut ours, mut rank) = (profile.dps, None);
    let (point, radius, dps, health) = if let Target::Structure(id) = target {
        let standing = world.planner.structure(id).filter(|it| it.health.is_finite())?;
        ours = profile.dps_against(standing.material);
        let dps = standing.tower.map_or(profile.dps, |tower| tower.dps);
        (seeker.nearest_cell(id)?, 0.5, dps, standing.health)
    } else {
        let figure = world.figure(target)?;
        if !world.planner.is_hostile(profile.faction, figure.faction) {
            return None;
        }
        let point = Vec2::from(figure.point);
        let (dps, health) = figure.arms.map_or((profile.dps, breed.behaviour.health), |arms| {
            let theirs = &world.breeds[arms.profile].attacker;
            let reach = theirs.reach() + body.radius + JOSTLE_CELLS;
            is_pressing |= point.distance_squared(from) <= reach * reach;
            rank = Some(arms.rank);
            (theirs.profile().dps * arms.power, arms.health)
        });
        (point, figure.radius, dps, health)
    };
    let walk = (from.distance(point) - radius - attacker.reach()).max(0.0) / attacker.speed();
    // A stun passes, and must not make all enemies look alike meanwhile.
    let seconds = walk + health / (ours * if power > 0.0 { power } else { 1.0 });
    let is_pressing = is_pressing && dps > 0.0;
    let choice = Choice {
        target,
        dps,
        health,
        is_pressing,
        seconds,
        through: None,
        appeal: 1.0,
        is_preferred: false,
    };
    (ours > 0.0).then_some(Prospect { choice, point, rank })
}

/// The one to attack, by the horde's rule.
#[inline]
pub(super) fn choose(
    seeker: Seeker,
    unit: &Row,
    prospects: &mut [Option<Prospect>],
    tally: &mut Tally,
) -> Option<Choice> {
    if seeker.world.config.nearest_first {
        first(seeker, unit, prospects, tally)
    } else {
        best(seeker, unit, prospects, tally)
    }
}

/// The enemy whose death is worth most, among those that the unit can get at. Of two that are worth
/// the same, the earlier.
fn best(
    seeker: Seeker,
    unit: &Row,
    prospects: &mut [Option<Prospect>],
    tally: &mut Tally,
) -> Option<Choice> {
    let Seeker { world, breed, body, threats } = seeker;
    let last = prospects.iter().flatten().find(|it| threats.sighted() == Some(it.choice.target));
    let last = last.copied();
    let worth = |it: &Prospect| {
        let Choice { target, dps, is_pressing, seconds, .. } = it.choice;
        let harm = (dps * if is_pressing { 1.0 } else { DISTANT_SHARE }).clamp(LEAST_DPS, f32::MAX);
        let (ratio, lost) = match last {
            Some(last) if last.choice.target == target => (1.0, 0.0),
            // Turning away loses the blow that it has wound up.
            Some(last) if it.is_no_worse_than(&last) => (PEER_SWITCH_RATIO, unit.gait.wind_up),
            _ => (SWITCH_RATIO, unit.gait.wind_up),
        };
        harm / ratio / (seconds + TURNING_SECONDS + lost.max(0.0))
    };
    let mut best: Option<(f32, Choice)> = None;
    let beats =
        |best: &Option<(f32, Choice)>, it: &Prospect| best.is_none_or(|best| worth(it) > best.0);
    // Lines of fire and ways are what costs, so each is looked at only for one that would win.
    let mut held = None;
    for entry in prospects.iter_mut() {
        let Some(it) = entry.filter(|it| beats(&best, it)) else { continue };
        if world.aim(&breed.attacker, body.position, it.choice.target, 0.0).is_some() {
            (best, held, *entry) = (Some((worth(&it), it.choice)), Some(it), None);
        }
    }
    for it in prospects.iter().flatten() {
        // The wounded of a melee are behind other bodies, so it keeps to what it has at hand,
        // or is on its way to.
        let is_no_worse = held.is_some_and(|near| it.is_no_worse_than(&near));
        if is_no_worse || !beats(&best, it) || !may_chase(seeker, unit, &it.choice) {
            continue;
        }
        let way = seeker.way_to(it.choice, it.point, !unit.mind.commanded, tally);
        let way = way.map(|choice| Prospect { choice, ..*it });
        if let Some(it) = way.filter(|it| beats(&best, it)) {
            best = Some((worth(&it), it.choice));
            held = held.or(last.filter(|last| last.choice.target == it.choice.target));
        }
    }
    best.map(|(_, choice)| choice)
}

/// The first in reach, or else the first that it can walk to.
fn first(
    seeker: Seeker,
    unit: &Row,
    prospects: &[Option<Prospect>],
    tally: &mut Tally,
) -> Option<Choice> {
    let Seeker { world, breed, body, .. } = seeker;
    let choices = || prospects.iter().flatten().map(|it| it.choice);
    choices()
        .find(|it| world.aim(&breed.attacker, body.position, it.target, 0.0).is_some())
        .or_else(|| {
            choices().find(|it| may_chase(seeker, unit, it) && seeker.can_walk_to(it.target, tally))
        })
}

fn may_chase(seeker: Seeker, unit: &Row, choice: &Choice) -> bool {
    (unit.mind.commanded || seeker.threats.allowance.allows(choice.is_pressing))
        && seeker.world.may_stir(unit.mind, unit.record)
}
