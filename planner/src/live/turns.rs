//! Sharing a budget among the fields that have work, on up to two threads.
//!
//! Two fields are worked on at a time, each with a share that is fixed before either starts. So the
//! number of threads changes nothing but the time.

use std::cmp::Reverse;

use super::class::{Class, Classes};
use super::siege_field::{Outcome, SiegeField};
use super::situation::{Purse, Situation};
use super::zones::demand;
use crate::PlannerWork;

/// A field's claim grows this many times faster while units stand waiting for it,
const AWAITED: u64 = 64;
/// and this many while they read one that is out of date.
const OUTDATED: u64 = 8;

/// After this much a field goes to the back, so that one long search holds up no other for long.
const LONGEST_TURN_CELLS: u32 = 200_000;

/// Most turns are over within this, which is too little to be worth another thread.
const FIRST_BITE_CELLS: u32 = 256;

/// Nor is a share of less than this.
const LEAST_SHARE_CELLS: u32 = 2000;

/// A class's index, and one of its fields.
type Turn = (usize, usize);

/// The fields that have work, greatest claim first. It is only scratch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Turns(Vec<(Reverse<u64>, Turn)>);

impl Turns {
    /// Gives each field that has work one turn, as far as the budget goes.
    pub(crate) fn take(&mut self, classes: &mut Classes, now: &Situation, purse: &mut Purse) {
        self.list(classes, now, |_| true);
        self.serve(classes, now, purse);
        // A flank is needed only once the field before it has found its front.
        for _ in 1..now.config.teamwork.spread {
            classes.iter_mut().for_each(|class| class.fit_fields(now));
            self.list(classes, now, |field| !field.ready);
            self.serve(classes, now, purse);
        }
    }

    fn list(
        &mut self,
        classes: &mut Classes,
        now: &Situation,
        admit: impl Fn(&SiegeField) -> bool,
    ) {
        self.0.clear();
        for class in classes.iter_mut().filter(|class| class.census.living > 0) {
            for index in 0..class.fields.len() {
                let has_work = class.needs(index, &now.config.teamwork)
                    && (class.fields[index].has_work() || class.is_due(now, index));
                let field = &mut class.fields[index];
                if has_work && admit(field) {
                    field.outdated_at = field.outdated_at.or(field.stale.then_some(now.clock));
                    let haste = match field.waiting {
                        Some(_) => AWAITED,
                        None if field.outdated_at.is_some() => OUTDATED,
                        None => 1,
                    };
                    field.credit += haste * u64::from(field.readers.max(1));
                    self.0.push((Reverse(field.credit), (class.id.index(), index)));
                }
            }
        }
        self.0.sort_unstable();
    }

    fn serve(&self, classes: &mut Classes, now: &Situation, purse: &mut Purse) {
        let (mut waiting, mut lanes) = (self.0.iter().map(|&(_, turn)| turn), [None; 2]);
        while purse.budget > 0 {
            if let Some(lane) = lanes.iter_mut().find(|lane| lane.is_none())
                && let Some(turn) = waiting.next()
            {
                class_of(classes, turn).begin(now, turn.1, purse);
                *lane = alone(classes, now, turn, FIRST_BITE_CELLS, purse);
                continue;
            }
            lanes = match lanes {
                [Some(one), Some(other)] if purse.budget >= 2 * LEAST_SHARE_CELLS => {
                    together(classes, now, [one, other], purse)
                }
                [Some(turn), other] | [other, Some(turn)] => {
                    [alone(classes, now, turn, u32::MAX, purse), other]
                }
                [None, None] => return,
            };
        }
    }
}

fn class_of(classes: &mut Classes, turn: Turn) -> &mut Class {
    classes.slots[turn.0].as_mut().expect("a listed class is not removed before its turn")
}

/// Works on one field for at most `most` cells. Returns the turn if it is not over.
fn alone(
    classes: &mut Classes,
    now: &Situation,
    turn: Turn,
    most: u32,
    purse: &mut Purse,
) -> Option<Turn> {
    let class = class_of(classes, turn);
    let scene = now.scene(&class.attacker, &class.marks, class.help(turn.1, &now.config.teamwork));
    let (demand, share) = (demand(&class.census, turn.1, now), purse.budget.min(most));
    let mut left = share;
    let outcome = class.fields[turn.1].work(scene, demand, &mut left, purse.work);
    settle(class, now, turn, outcome, share - left, purse)
}

/// The same for two, with half of the budget each.
fn together(
    classes: &mut Classes,
    now: &Situation,
    turns: [Turn; 2],
    purse: &mut Purse,
) -> [Option<Turn>; 2] {
    let [mut one, mut other] =
        turns.map(|it| std::mem::take(&mut class_of(classes, it).fields[it.1]));
    let (share, slots) = (purse.budget / 2, &classes.slots);
    let run = |(class, index): Turn, field: &mut SiegeField| {
        let (mut left, mut work) = (share, PlannerWork::default());
        let outcome = slots[class].as_ref().map_or(Outcome::Done, |class| {
            let help = class.help(index, &now.config.teamwork);
            let scene = now.scene(&class.attacker, &class.marks, help);
            field.work(scene, class.demand(index, now), &mut left, &mut work)
        });
        (outcome, share - left, work)
    };
    let results = join(now.threads, || run(turns[0], &mut one), || run(turns[1], &mut other));
    for (turn, field) in turns.into_iter().zip([one, other]) {
        class_of(classes, turn).fields[turn.1] = field;
    }
    [(turns[0], results.0), (turns[1], results.1)].map(|(turn, (outcome, used, work))| {
        purse.work.add(work);
        settle(class_of(classes, turn), now, turn, outcome, used, purse)
    })
}

fn join<T: Send>(
    threads: usize,
    one: impl FnOnce() -> T + Send,
    other: impl FnOnce() -> T + Send,
) -> (T, T) {
    match threads {
        #[cfg(feature = "rayon")]
        2.. => rayon::join(one, other),
        _ => (one(), other()),
    }
}

fn settle(
    class: &mut Class,
    now: &Situation,
    turn: Turn,
    outcome: Outcome,
    used: u32,
    purse: &mut Purse,
) -> Option<Turn> {
    purse.budget = purse.budget.saturating_sub(used);
    let (field, is_over) = (&mut class.fields[turn.1], outcome != Outcome::OutOfBudget);
    field.served = field.served.saturating_add(used);
    if is_over || field.served >= LONGEST_TURN_CELLS {
        (field.credit, field.served) = (0, 0);
    }
    class.end_turn(now, turn.1, outcome, purse);
    (!is_over).then_some(turn)
}
