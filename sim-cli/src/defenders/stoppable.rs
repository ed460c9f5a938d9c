//! The waves that walls can stop. A hold-out is judged by those alone, or one bat would end every
//! game at the same moment, whatever the defender did.

use std::collections::BTreeMap;

use breachwork_agents::Scratch;

use super::limits::usual_piece;
use super::seal::sealing_cells;
use crate::Result;
use crate::scenario::{Scenario, Wave};
use crate::siege::Siege;

/// Which of a scenario's waves are played against a defender.
#[derive(Clone, Debug, PartialEq)]
pub struct Stoppable {
    is_played: Vec<bool>,
    /// Each wave that is not, and why. These hold a user's text.
    pub left_out: Vec<String>,
    /// False if sealing the base stops no wave. Then none is left out for that reason.
    pub are_any: bool,
}

impl Stoppable {
    /// Sorts the waves.
    pub fn of(scenario: &Scenario) -> Self {
        let is_played = scenario.waves.iter().map(|wave| wave.count > 0).collect();
        let mut sorted = Self { is_played, left_out: Vec::new(), are_any: true };
        sorted.leave_out(scenario, "is due after the time limit", |it| {
            it.time >= scenario.time_limit
        });
        sorted.leave_out(scenario, "is not bound for a core", |it| it.waits.is_some());
        let flies = |wave: &Wave| scenario.profiles[wave.profile].stats.flying;
        sorted.are_any = sorted.leave_out(scenario, "flies over walls", flies) && {
            let on_foot = sorted.only(scenario);
            let (sealed, mut known) = (sealed(&on_foot).ok(), BTreeMap::new());
            sorted.leave_out(scenario, "shoots the core of a sealed base", |wave| {
                let shoots = || sealed.as_ref().is_some_and(|it| shoots_past(it, wave));
                *known.entry((wave.profile, wave.at, wave.goal)).or_insert_with(shoots)
            })
        };
        sorted
    }

    /// The scenario with only those waves. It may be another layout of the one that was sorted.
    pub fn only(&self, scenario: &Scenario) -> Scenario {
        let mut only = scenario.clone();
        let first = &scenario.waves[self.is_played.iter().position(|&it| it).unwrap_or(0)];
        // Waves are known by their places, so each of the rest stays as an empty twin of a played one.
        for (wave, _) in only.waves.iter_mut().zip(&self.is_played).filter(|it| !it.1) {
            *wave = Wave { name: wave.name.take(), count: 0, ..first.clone() };
        }
        only
    }

    /// What a report of hold-outs must say of this.
    pub fn warnings(&self) -> Vec<String> {
        let none = "sealing the base stops none of the waves, so walls may change little";
        self.left_out.iter().cloned().chain((!self.are_any).then(|| none.to_owned())).collect()
    }

    /// Leaves out the waves that pass the test, unless all do: then it returns false.
    fn leave_out(
        &mut self,
        scenario: &Scenario,
        why: &str,
        mut test: impl FnMut(&Wave) -> bool,
    ) -> bool {
        let played = scenario.waves.iter().enumerate().filter(|&(index, _)| self.is_played[index]);
        let (leaving, staying): (Vec<_>, Vec<_>) = played.partition(|(_, wave)| test(wave));
        for (index, wave) in leaving.into_iter().filter(|_| !staying.is_empty()) {
            let name = &scenario.profiles[wave.profile].name;
            self.is_played[index] = false;
            self.left_out.push(format!(
                "waves.{index} (`{name}`) {why}, so hold-outs are played without it"
            ));
        }
        !staying.is_empty()
    }
}

fn sealed(scenario: &Scenario) -> Result<Siege<'_>> {
    let (mut siege, piece) = (Siege::new(scenario)?, usual_piece(&scenario.level));
    sealing_cells(scenario)?.into_iter().try_for_each(|cell| siege.build(piece, cell).map(drop))?;
    Ok(siege)
}

fn shoots_past(sealed: &Siege, wave: &Wave) -> bool {
    let (profile, horde) = (&sealed.scenario.profiles[wave.profile], sealed.horde());
    let plan = || {
        let from = wave.at.cells(&sealed.scenario.level)[0];
        let question = sealed.stage.question(profile, from, wave.goal);
        horde.planner().plan(horde.grid(), &question, &mut Scratch::default())
    };
    profile.stats.range > 0.0 && plan().is_ok_and(|plan| plan.is_some_and(|it| it.is_open()))
}
