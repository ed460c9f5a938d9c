//! What only some units have in mind: a task, an enemy, a friend to make way for, a guard's state, a route.
//!
//! A unit's note is written when it changes, as a list of items that each begin with a [`Topic`].

use breachwork_agents::machines::GuardState;
use breachwork_agents::{Stance, Target, Task, Unit, UnitId};

use super::budget::{NOTE_BYTES, label};
use super::ledger::Ledger;
use super::reel::{Record, Reel};
use crate::Result;
use crate::siege::{Siege, is_guard};

/// Finding whom a unit makes way for may look at every unit. A frame has this many looks.
const FRIEND_LOOKS: usize = 50_000;

#[derive(Clone, Copy)]
enum Topic {
    Guard,
    Enemy,
    Friend,
    WastedChase,
    Route,
    Task,
    Place,
    Stance,
}

/// What was last written of a unit.
#[derive(Clone, Debug, Default)]
struct Written {
    label: u64,
    note: Vec<u8>,
    friend: Option<UnitId>,
    route: Vec<[f32; 2]>,
}

#[derive(Debug)]
pub(super) struct Notes {
    pub(super) reel: Reel,
    /// By the index of a unit's id.
    written: Vec<Written>,
}

impl Notes {
    pub(super) fn new() -> Self {
        Self { reel: Reel::new(NOTE_BYTES), written: Vec::new() }
    }

    pub(super) fn record(
        &mut self,
        siege: &Siege,
        units: &[Unit],
        ledger: &mut Ledger,
        share: f64,
    ) -> Result<()> {
        if !self.reel.is_within(share * 0.9) {
            return Ok(());
        }
        let (mut record, mut note) = (Record::default(), Record::default());
        let mut searches = FRIEND_LOOKS.div_ceil(siege.horde().units().len().max(1));
        for &unit in units {
            let index = unit.id().index();
            self.written.resize_with(self.written.len().max(index + 1), Written::default);
            let written = &mut self.written[index];
            if written.label != label(unit) {
                *written = Written { label: label(unit), ..Written::default() };
            }
            if !unit.is_making_way() {
                written.friend = None;
            } else if searches > 0 {
                (written.friend, searches) = (unit.making_way_for(), searches - 1);
            }
            note.0.clear();
            note.mind(siege, unit, ledger);
            if let Some(friend) = written.friend.and_then(|id| siege.horde().unit(id)) {
                note.topic(Topic::Friend);
                note.who(friend);
            }
            let is_rerouted = written.follow(unit);
            // Most notes are empty, and some C libraries are very slow to compare two buffers that have no memory.
            let is_blank = note.0.is_empty() && written.note.is_empty();
            if is_rerouted || !is_blank && note.0 != written.note {
                written.note.clone_from(&note.0);
                if is_rerouted {
                    note.topic(Topic::Route);
                    note.count(written.route.len());
                    written.route.iter().for_each(|&gate| note.point(gate));
                }
                record.number(written.label);
                record.bytes(&note.0);
            }
        }
        self.reel.push(siege.ticks(), &record.0)
    }
}

impl Written {
    /// Takes in the unit's route, and says whether that is other than the rest of the last.
    fn follow(&mut self, unit: Unit) -> bool {
        let gates = unit.route().iter().map(|gate| gate.centre());
        let passed = self.route.len().checked_sub(gates.len());
        let is_rest = passed.is_some_and(|it| gates.clone().eq(self.route[it..].iter().copied()));
        let is_new = !is_rest || unit.route().is_empty() && !self.route.is_empty();
        if is_new {
            self.route = gates.collect();
        }
        is_new
    }
}

impl Record {
    fn topic(&mut self, topic: Topic) {
        self.number(topic as u64);
    }

    fn mind(&mut self, siege: &Siege, unit: Unit, ledger: &mut Ledger) {
        if let Some(state) = is_guard(unit).then(|| siege.guard_state(unit.id())).flatten() {
            self.topic(Topic::Guard);
            self.bytes(guard_words(state).as_bytes());
        }
        let reasons = unit.own_reasons();
        let grid = siege.horde().grid();
        if let Some(task) = reasons.task {
            self.topic(Topic::Task);
            self.bytes(task_words(task).as_bytes());
            self.count(task.destination().iter().len());
            task.destination().into_iter().for_each(|to| self.point(grid.to_cells(to)));
            self.target(siege, task.subject(), ledger);
            self.count(unit.queued_tasks().count());
        }
        if let Some(place) = unit.place() {
            self.topic(Topic::Place);
            self.point(grid.to_cells(place));
        }
        if unit.stance() != Stance::Aggressive {
            self.topic(Topic::Stance);
            self.number((unit.stance() == Stance::HoldFire).into());
        }
        if let Some(choice) = reasons.choice {
            self.topic(Topic::Enemy);
            self.target(siege, Some(choice.target), ledger);
            self.thousandths(choice.dps);
            self.thousandths((choice.seconds * 10.0).round() / 10.0);
            self.number(choice.is_pressing.into());
        }
        if let Some(seconds) = reasons.wasted_chase_seconds {
            self.topic(Topic::WastedChase);
            self.thousandths(seconds.round());
        }
    }

    /// 0 for nothing, 1 and a unit, or 2 more than a structure's place in the ledger.
    fn target(&mut self, siege: &Siege, target: Option<Target>, ledger: &mut Ledger) {
        match target {
            Some(Target::Unit(id)) => {
                let unit = siege.horde().unit(id);
                self.count(unit.iter().len());
                unit.into_iter().for_each(|unit| self.who(unit));
            }
            Some(Target::Structure(id)) => {
                self.count(ledger.place(siege, id).map_or(0, |it| it + 2))
            }
            _ => self.number(0),
        }
    }
}

/// The page adds its place or its subject, in cells and by name.
fn task_words(task: Task) -> &'static str {
    match task {
        Task::Move(_) => "move to",
        Task::AttackMove(_) => "attack-move to",
        Task::Patrol(_) => "patrol to",
        Task::Attack(_) => "attack",
        Task::Follow(_) => "follow",
        Task::Guard(_) | Task::GuardPlace(_) => "guard",
        Task::Hold => "hold its position",
        _ => "wait",
    }
}

/// The state's name in the manual, and what it means.
fn guard_words(state: GuardState) -> &'static str {
    match state {
        GuardState::Patrol => "Patrol: it walks to the next point of its beat",
        GuardState::Return => "Return: it walks back to its post",
        GuardState::Trace => "Trace: it makes for an enemy, or for where it last saw one",
        GuardState::Attack => "Attack: it strikes an enemy",
        GuardState::FallBack => "Fall back: it is hurt or outnumbered, and retreats to its refuge",
        GuardState::Rally => "Rally: it stands at its refuge, and fights there to the end",
        GuardState::Dead => "Dead",
        _ => "Idle: it stands at its post, or as near as it could get",
    }
}
