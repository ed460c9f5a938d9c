//! Any number of guards, each on a machine of its own.

use breachwork_planner::OutOfRange;

use super::contacts::touch;
use super::duty::{Duty, Memory};
use super::guard_state::Node;
use super::machine::scramble;
use super::{GuardState, Machine, Post};
use crate::{Horde, HordeError, Order, Target, Unit, UnitId, threads};

/// Running this many guards is worth waking another thread for.
const GUARDS_PER_THREAD: usize = 400;

/// A thread takes this many guards at a time.
const RUN: usize = 64;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Guard {
    unit: UnitId,
    machine: Machine<Node>,
    memory: Memory,
    is_dead: bool,
    /// Whether its machine stands still, as it has a task or a patient.
    is_away: bool,
}

/// Units that keep a post or a patrol, fight what comes near, and go back.
///
/// One that is given a [task](Horde::order) leaves its post until it is released.
///
/// It is plain data. Its serde form holds only within a release: after loading a save of another,
/// enlist the guards again.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Guards {
    seed: u64,
    /// In order of id.
    all: Vec<Guard>,
    /// Scratch: the new order, if any, that each guard wants after an update.
    #[cfg_attr(feature = "serde", serde(skip))]
    wishes: Vec<Option<Order>>,
}

impl Guards {
    /// No guards yet. Each one's dice come from this seed and its id.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Takes a unit over and gives it a post, in place of any that it had.
    pub fn enlist(
        &mut self,
        horde: &mut Horde,
        unit: UnitId,
        post: Post,
    ) -> Result<(), HordeError> {
        post.check(horde)?;
        let body = horde.unit(unit).ok_or(HordeError::StaleUnit)?;
        let mut memory = Memory::new(post, body.position());
        let mut duty = Duty::new(horde, body, &mut memory).ok_or(HordeError::UnknownProfile)?;
        let is_placed = duty.patrol_point().is_some() || duty.is_near(duty.memory.post.position);
        let first = Node::Leaf(if is_placed { GuardState::Idle } else { GuardState::Return });
        let machine = Machine::start(first, scramble(self.seed) ^ unit.to_bits(), &mut duty);
        duty.order.map_or(Ok(()), |order| horde.command_on_leash(unit, order))?;
        let guard = Guard { unit, machine, memory, is_dead: false, is_away: false };
        match self.find(unit) {
            Ok(place) => self.all[place] = guard,
            Err(place) => self.all.insert(place, guard),
        }
        Ok(())
    }

    /// Stops giving a unit orders, and says whether it was a guard. It keeps its last order.
    pub fn dismiss(&mut self, unit: UnitId) -> bool {
        self.find(unit).map(|place| self.all.remove(place)).is_ok()
    }

    /// Runs every guard's machine, and gives their orders. Call it once before each step.
    ///
    /// The machines run on the threads that [`Horde::set_threads`] allows, which changes no result.
    pub fn update(&mut self, horde: &mut Horde, seconds: f32) -> Result<(), HordeError> {
        OutOfRange::check("seconds", seconds, 0.0..=f32::MAX)?;
        if seconds == 0.0 {
            return Ok(());
        }
        self.all.retain(|guard| !guard.is_dead);
        self.wishes.resize(self.all.len(), None);
        let threads = horde.threads.min(self.all.len() / GUARDS_PER_THREAD);
        let runs = self.all.chunks_mut(RUN).zip(self.wishes.chunks_mut(RUN));
        threads::share(threads, runs, |(guards, wishes), _| {
            guards.iter().filter_map(|guard| horde.unit(guard.unit)).for_each(fetch);
            for (guard, wish) in guards.iter_mut().zip(wishes) {
                *wish = guard.update(horde, seconds);
            }
        });
        self.all.iter().zip(&self.wishes).try_for_each(|(guard, wish)| {
            wish.map_or(Ok(()), |order| horde.command_on_leash(guard.unit, order))
        })
    }

    /// What a guard is doing. One that is gone is [`GuardState::Dead`] for one update, and is then
    /// forgotten.
    pub fn state(&self, unit: UnitId) -> Option<GuardState> {
        self.find(unit).ok().map(|place| self.all[place].state())
    }

    /// Every guard and what it is doing, in order of id.
    pub fn states(&self) -> impl ExactSizeIterator<Item = (UnitId, GuardState)> {
        self.all.iter().map(|guard| (guard.unit, guard.state()))
    }

    fn find(&self, unit: UnitId) -> Result<usize, usize> {
        self.all.binary_search_by_key(&unit, |guard| guard.unit)
    }
}

/// Guards are in order of id, so their rows lie anywhere. Reading a run of them before any machine
/// runs lets the cache misses overlap.
#[inline]
fn fetch(unit: Unit) {
    let fights = unit.errand().is_some_and(|it| it.threats.choice.is_some() | it.is_leashed);
    let sum = unit.health() + unit.point()[0] + unit.facing()[0];
    std::hint::black_box((sum, fights | unit.is_commanded()));
}

impl Guard {
    fn state(&self) -> GuardState {
        match self.machine.state() {
            Node::Leaf(state) if !self.is_dead => state,
            _ => GuardState::Dead,
        }
    }

    /// Runs its machine, and returns the order that it wants, unless it has that one already.
    fn update(&mut self, horde: &Horde, seconds: f32) -> Option<Order> {
        let alive = horde.unit(self.unit).filter(|unit| unit.health() > 0.0);
        let Some(mut duty) = alive.and_then(|unit| Duty::new(horde, unit, &mut self.memory)) else {
            self.is_dead = true;
            return None;
        };
        let patient = duty
            .unit
            .errand()
            .and_then(|it| it.threats.patient)
            .filter(|&it| horde.unit(it).is_some());
        let is_away = patient.is_some() || duty.unit.duty().is_some();
        let was_away = std::mem::replace(&mut self.is_away, is_away);
        if is_away {
            let aid = patient.filter(|_| duty.unit.duty().is_none()).map(Order::Aid);
            return aid.filter(|&order| !duty.unit.is_on_leash_with(order));
        } else if was_away {
            self.machine.go(Node::Leaf(GuardState::Idle), &mut duty);
            self.machine.go(Node::Leaf(GuardState::Return), &mut duty);
            return duty.order;
        }
        duty.pass_time(seconds);
        self.machine.update(&mut duty, seconds);
        if self.machine.state().minds_a_touch()
            && let Some(Target::Unit(enemy)) = duty.enemy()
            && horde.unit(enemy).is_some_and(|enemy| touch(horde, duty.unit, enemy))
        {
            self.machine.collide(&mut duty, enemy);
        }
        duty.order.filter(|&order| !duty.unit.is_on_leash_with(order))
    }
}
