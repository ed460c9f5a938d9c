//! The states of a guard, and the rules that lead from one to another.

use super::duty::{Backoff, Duty, Walk};
use super::{Fuzzy, State, Turn};
use crate::{Order, UnitId};

/// A walk that gets nowhere for this long is given up. It leaves time to recover from being stuck.
const PATIENCE_SECONDS: f32 = 10.0;

/// The same for a retreat, which ends in a crowd and must not keep a guard from fighting.
const RETREAT_PATIENCE_SECONDS: f32 = 1.0;

/// After a chase fails, even an enemy in range is let be for this long: a wall may be between them.
const SECOND_LOOK_SECONDS: f32 = 1.0;

/// The mean time to break, for a guard with a `fall_back` of 1 that is wholly hurt or outnumbered.
const BREAKING_SECONDS: f32 = 0.5;

/// The mean time for which an unhurt guard stays at its refuge, once no enemy is in sight.
const RALLYING_SECONDS: f32 = 5.0;

/// A retreating guard that an enemy keeps under this share of its speed turns and fights.
const CORNERED_SHARE: f32 = 0.3;

/// What a guard is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum GuardState {
    /// Standing at its post, at a point of its patrol, or as near as it could get.
    Idle,
    /// Walking to the next point of its patrol.
    Patrol,
    /// Walking back to its post.
    Return,
    /// Making for an enemy, or for where it last saw one.
    Trace,
    /// Striking one.
    Attack,
    /// Retreating to its refuge.
    FallBack,
    /// Standing at its refuge, where it fights to the end.
    Rally,
    /// It has died or been despawned.
    Dead,
}

/// The states that a host sees, and the outer ones that hold their shared rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Node {
    Watching,
    Fighting,
    Leaf(GuardState),
}

use GuardState::{Attack, Dead, FallBack, Idle, Patrol, Rally, Return, Trace};
use Node::{Fighting, Leaf, Watching};

impl Node {
    /// Whether [`State::on_collision`] applies to it. Looking for a touch costs a cache miss.
    pub(super) fn minds_a_touch(self) -> bool {
        self == Leaf(FallBack)
    }
}

impl State<Duty<'_>> for Node {
    fn parent(self) -> Option<Self> {
        match self {
            Leaf(Idle | Patrol | Return | Rally) => Some(Watching),
            Leaf(Trace | Attack) => Some(Fighting),
            Leaf(FallBack | Dead) | Watching | Fighting => None,
        }
    }

    fn begin(self, duty: &mut Duty) {
        match self {
            Leaf(Idle | Rally) => {
                duty.order = Some(Order::Idle);
                duty.memory.station = duty.unit.position();
            }
            Leaf(Patrol | Return) => {
                duty.set_out(duty.patrol_point().unwrap_or(duty.memory.post.position));
            }
            Leaf(FallBack) => {
                let refuge = duty.memory.refuge.unwrap_or_else(|| duty.find_refuge());
                duty.memory.refuge = Some(refuge);
                duty.set_out(refuge);
            }
            Fighting => duty.order = duty.enemy().map(Order::Attack),
            Leaf(Attack) => duty.memory.chases = Backoff::default(),
            Leaf(Trace | Dead) | Watching => {}
        }
    }

    fn update(self, duty: &mut Duty, turn: &mut Turn) -> Option<Self> {
        let is_striking = duty.unit.striking().is_some();
        let next = match self {
            Watching => takes_on_enemy(duty).then_some(Trace),
            Fighting => fight(duty, turn),
            Leaf(Idle) => stand(duty, turn),
            Leaf(Patrol | Return) => walk(duty),
            Leaf(Trace) => is_striking.then_some(Attack),
            Leaf(Attack) => {
                let is_after_one = duty.enemy().is_some() || duty.unit.last_seen().is_some();
                (!is_striking && is_after_one).then_some(Trace)
            }
            Leaf(FallBack) => (duty.walk(RETREAT_PATIENCE_SECONDS) != Walk::Going).then_some(Rally),
            Leaf(Rally) => rally(duty, turn),
            Leaf(Dead) => None,
        };
        next.map(Leaf)
    }

    fn end(self, duty: &mut Duty) {
        // One that is drawn off again and again on its way back still gets no further from here.
        if self == Leaf(Patrol) && !duty.has_strayed() {
            duty.memory.station = duty.unit.position();
        }
    }

    fn on_collision(self, duty: &mut Duty, _enemy: UnitId, turn: &mut Turn) -> Option<Self> {
        let has_tried = turn.seconds_in_state() >= RETREAT_PATIENCE_SECONDS;
        (self.minds_a_touch() && has_tried && duty.unit.pace() < CORNERED_SHARE)
            .then_some(Leaf(Rally))
    }
}

fn takes_on_enemy(duty: &Duty) -> bool {
    let chases = duty.memory.chases;
    duty.enemy().is_some_and(|enemy| {
        chases.is_over()
            || chases.waited_seconds() >= SECOND_LOOK_SECONDS && duty.is_in_range(enemy)
    })
}

fn fight(duty: &mut Duty, turn: &mut Turn) -> Option<GuardState> {
    let afraid = duty.is_hurt().or(duty.is_outnumbered());
    let breaks = Fuzzy::new(afraid.degree() * duty.memory.post.fall_back);
    if duty.memory.refuge.is_none() && turn.sooner_or_later(breaks, BREAKING_SECONDS) {
        return Some(FallBack);
    }
    let is_lured = duty.has_strayed() && duty.enemy().is_some_and(|it| !duty.is_in_range(it));
    if duty.has_no_way() || is_lured {
        duty.memory.chases.fail();
    } else if let Some(enemy) = duty.enemy() {
        duty.order = Some(Order::Attack(enemy));
        return None;
    } else if duty.unit.sighted().is_some() {
        // Its enemy has only just died, and it has not yet looked for the next.
        return None;
    } else if let Some(place) = duty.unit.last_seen().filter(|_| !duty.has_strayed()) {
        duty.order = Some(Order::Move(place));
        return None;
    }
    let is_in_place = duty.is_near(duty.memory.station);
    Some(match duty.memory.refuge {
        Some(_) if is_in_place => Rally,
        Some(_) => FallBack,
        None if is_in_place => Idle,
        None if duty.patrol_point().is_some() => Patrol,
        None => Return,
    })
}

fn stand(duty: &mut Duty, turn: &Turn) -> Option<GuardState> {
    let memory = &duty.memory;
    if !memory.walks.is_over() || turn.seconds_in_state() < memory.post.pause_seconds {
        return None;
    }
    let Some(point) = duty.patrol_point() else {
        // One that a crowd has kept a little way off stays there, unless it is pushed again.
        let is_settled = !memory.walks.has_failed() && duty.is_near(memory.station);
        return (!is_settled && !duty.is_near(memory.post.position)).then_some(Return);
    };
    if duty.is_near(point) {
        duty.skip_patrol_point();
        return None;
    }
    Some(Patrol)
}

fn walk(duty: &mut Duty) -> Option<GuardState> {
    match duty.walk(PATIENCE_SECONDS) {
        Walk::Going => return None,
        Walk::Arrived => duty.memory.walks = Backoff::default(),
        Walk::Failed => duty.memory.walks.fail(),
    }
    duty.skip_patrol_point();
    Some(Idle)
}

fn rally(duty: &mut Duty, turn: &mut Turn) -> Option<GuardState> {
    let is_quiet = duty.unit.odds()[1] == 0;
    (is_quiet && turn.sooner_or_later(!duty.is_hurt(), RALLYING_SECONDS)).then(|| {
        duty.memory.refuge = None;
        if duty.patrol_point().is_some() { Patrol } else { Return }
    })
}
