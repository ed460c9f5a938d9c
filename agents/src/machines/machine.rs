//! A machine of nested states.

use std::hash::Hasher;

use breachwork_nav::StableHasher;

use super::Fuzzy;
use crate::UnitId;

/// How deep states can nest. It also ends a chain of parents that runs in a circle.
const MAX_DEPTH: usize = 8;

/// The states of a [`Machine`], usually an enum. `C` is whatever they read and act on.
///
/// A hook that returns a state moves the machine there. If that is the state that it is in, it
/// stays, and nothing ends or begins.
pub trait State<C: ?Sized>: Copy + PartialEq {
    /// The state that this one is nested in. States nest up to 8 deep.
    fn parent(self) -> Option<Self> {
        None
    }

    /// Called on entering it: outer states first.
    fn begin(self, _context: &mut C) {}

    /// Called in each update, outer states first, until one returns a state. So a rule of an outer
    /// state holds for all that are in it.
    fn update(self, context: &mut C, turn: &mut Turn) -> Option<Self>;

    /// Called on leaving it: inner states first.
    fn end(self, _context: &mut C) {}

    /// Called for a collision, inner states first, until one returns a state.
    fn on_collision(self, _context: &mut C, _other: UnitId, _turn: &mut Turn) -> Option<Self> {
        None
    }
}

/// A machine's clock and dice, lent to its states.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Turn {
    seconds: f32,
    seconds_in_state: f64,
    dice: u64,
}

impl Turn {
    /// The length of the latest update.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// How long the machine has been in its innermost state.
    pub fn seconds_in_state(&self) -> f32 {
        self.seconds_in_state as f32
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: Fuzzy) -> bool {
        const SIDES: u32 = 1 << 24;
        self.dice = self.dice.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let side = scramble(self.dice) as u32 % SIDES;
        (side as f32) < probability.degree() * SIDES as f32
    }

    /// A fuzzy transition. It fires after `mean_seconds` on average while `condition` is wholly
    /// true, after twice that while it is half true, and so on, whatever the tick rate.
    pub fn sooner_or_later(&mut self, condition: Fuzzy, mean_seconds: f32) -> bool {
        let expected = condition.degree() * self.seconds / mean_seconds;
        self.chance(Fuzzy::new(if expected == 0.0 { 0.0 } else { -libm::expm1f(-expected) }))
    }
}

/// Turns a seed or a count into bits that look random, as SplitMix64 does.
pub(super) fn scramble(bits: u64) -> u64 {
    StableHasher::with_seed(bits).finish()
}

/// One of a set of [`State`]s, a clock and seeded dice. It is plain data, and allocates nothing.
#[doc(alias("FSM", "HFSM", "state machine"))]
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Machine<S> {
    state: S,
    turn: Turn,
}

impl<S: Copy> Machine<S> {
    /// Begins a state and those that it is nested in. The same seed gives the same rolls.
    pub fn start<C: ?Sized>(state: S, seed: u64, context: &mut C) -> Self
    where
        S: State<C>,
    {
        outward(state).rev().for_each(|state| state.begin(context));
        Self { state, turn: Turn { seconds: 0.0, seconds_in_state: 0.0, dice: scramble(seed) } }
    }

    /// The innermost state that it is in.
    pub fn state(&self) -> S {
        self.state
    }

    /// Whether it is in this state, or in one that is nested in it.
    pub fn is_in<C: ?Sized>(&self, state: S) -> bool
    where
        S: State<C>,
    {
        outward(self.state).any(|it| it == state)
    }

    /// Lets time pass, and makes at most one transition. Nothing happens unless `seconds` is finite
    /// and above 0.
    pub fn update<C: ?Sized>(&mut self, context: &mut C, seconds: f32)
    where
        S: State<C>,
    {
        if !(seconds > 0.0 && seconds.is_finite()) {
            return;
        }
        self.turn.seconds = seconds;
        self.turn.seconds_in_state += f64::from(seconds);
        let next = update_inward(self.state, MAX_DEPTH, context, &mut self.turn);
        next.into_iter().for_each(|next| self.go(next, context));
    }

    /// Tells it of a collision, which the host's physics or [`Contacts`](super::Contacts) has found.
    pub fn collide<C: ?Sized>(&mut self, context: &mut C, other: UnitId)
    where
        S: State<C>,
    {
        let next =
            outward(self.state).find_map(|it| it.on_collision(context, other, &mut self.turn));
        self.go(next.unwrap_or(self.state), context);
    }

    /// Moves it to a state. The outer states that the old and the new share neither end nor begin.
    pub fn go<C: ?Sized>(&mut self, next: S, context: &mut C)
    where
        S: State<C>,
    {
        let last = std::mem::replace(&mut self.state, next);
        if last == next {
            return;
        }
        let only_in = |one: S, other: S| {
            outward(one).filter(move |&state| outward(other).all(|shared| shared != state))
        };
        only_in(last, next).for_each(|state| state.end(context));
        only_in(next, last).rev().for_each(|state| state.begin(context));
        self.turn.seconds_in_state = 0.0;
    }
}

/// Updates a state and those that it is nested in, `depth` at most, outermost first, until one moves on.
#[inline]
fn update_inward<C: ?Sized, S: State<C>>(
    state: S,
    depth: usize,
    context: &mut C,
    turn: &mut Turn,
) -> Option<S> {
    let outer = state.parent().filter(|_| depth > 1);
    outer
        .and_then(|it| update_inward(it, depth - 1, context, turn))
        .or_else(|| state.update(context, turn))
}

/// A state, and then each that it is nested in.
fn outward<C: ?Sized, S: State<C>>(state: S) -> impl DoubleEndedIterator<Item = S> {
    let mut chain = std::iter::successors(Some(state), |state| state.parent());
    std::array::from_fn::<_, MAX_DEPTH, _>(|_| chain.next()).into_iter().flatten()
}
