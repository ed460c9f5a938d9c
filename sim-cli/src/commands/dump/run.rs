//! Playing a dump on, with every strike taken at face value.

use std::collections::BTreeSet;
use std::path::Path;

use breachwork_agents::{Cell, Event, Horde, Movement, Report, Target};
use serde::Serialize;

use crate::args::{Output, Overrides, Threads};
use crate::phrases::seconds;
use crate::scenario::Outcome;
use crate::siege::read_save;
use crate::{Error, Exit, Result};

#[derive(Default, Serialize)]
struct Played {
    outcome: Option<Outcome>,
    /// Times are on the game's own clock.
    start: f64,
    time: f64,
    alive: usize,
    arrived: u32,
    destroyed: Vec<Fall>,
    /// The indices of the units that were stuck at some time.
    stuck: BTreeSet<usize>,
    hash: String,
}

#[derive(Serialize)]
struct Fall {
    kind: char,
    cell: [i32; 2],
    time: f64,
}

pub(in crate::commands) fn run(
    path: &Path,
    overrides: &Overrides,
    threads: Threads,
    output: Output,
) -> Result<Exit> {
    let (tick_rate, time_limit) = pace(overrides)?;
    let mut horde = read_save(path)?.horde;
    horde.set_threads(threads.count());
    let mut played = Played { start: horde.time(), ..Played::default() };
    let (had_core, mut report) = (horde.planner().cores().next().is_some(), Report::default());
    let mut ticks = 0..(time_limit * tick_rate).round() as u64;
    played.outcome = Some(loop {
        if had_core && horde.planner().cores().next().is_none() {
            break Outcome::CoreFell;
        } else if horde.units().len() == 0 {
            break Outcome::NoAttackers;
        } else if ticks.next().is_none() {
            break Outcome::TimeLimit;
        }
        played.tick(&mut horde, 1.0 / tick_rate as f32, &mut report)?;
    });
    (played.time, played.alive) = (horde.time(), horde.units().len());
    played.hash = format!("{:016x}", horde.state_hash());
    output.print(&played, || played.for_people())?;
    Ok(Exit::Fine)
}

/// The tick rate, and the seconds to play.
fn pace(overrides: &Overrides) -> Result<(f64, f64)> {
    let (mut tick_rate, mut time_limit) = (60.0, 60.0);
    for change in &overrides.set {
        match (change.number("tick_rate"), change.number("time_limit")) {
            (Some(rate @ 1.0..=1000.0), _) => tick_rate = rate,
            (_, Some(limit @ 0.0..=86_400.0)) => time_limit = limit,
            _ => {
                let cause = "a dump takes only tick_rate, 1 to 1000, and time_limit, 0 to 86400";
                return Err(Error::new(cause).in_flag(change));
            }
        }
    }
    Ok((tick_rate, time_limit))
}

impl Played {
    fn tick(&mut self, horde: &mut Horde, dt: f32, report: &mut Report) -> Result<()> {
        horde.step(dt, report)?;
        if horde.config().movement == Movement::Host {
            move_bodies(horde, dt)?;
        }
        for event in report.events() {
            match *event {
                Event::Arrived { target: Some(_), .. } => self.arrived += 1,
                Event::Stuck { unit, .. } => drop(self.stuck.insert(unit.index())),
                _ => {}
            }
        }
        for strike in report.strikes() {
            let (target, health) = (strike.target(), horde.health(strike.target())?);
            horde.set_health(target, health - strike.damage())?;
            if let Target::Structure(id) = target
                && health > 0.0
                && horde.health(id)? == 0.0
            {
                let (kind, time) = (super::symbol(horde, id), horde.time());
                self.destroyed.push(Fall { kind, cell: strike.cell().into(), time });
            }
        }
        Ok(())
    }

    fn for_people(&self) -> String {
        let how = match self.outcome {
            Some(Outcome::CoreFell) => "the last core fell",
            Some(Outcome::NoAttackers) => "no unit was left",
            _ => "time ran out",
        };
        let first = self.destroyed.first().map_or(String::new(), |it| {
            format!("; first {} at {} at {}", it.kind, Cell::from(it.cell), seconds(it.time))
        });
        let example = self.stuck.first().map_or(String::new(), |it| format!(", such as unit {it}"));
        [
            format!("from {}: {how} at {}", seconds(self.start), seconds(self.time)),
            format!("  units    {} on the map, {} arrived", self.alive, self.arrived),
            format!("  broken   {}{first}", self.destroyed.len()),
            format!("  stuck    {}{example}", self.stuck.len()),
            format!("  hash     {}", self.hash),
        ]
        .join("\n")
    }
}

/// Stands in for the game's physics.
fn move_bodies(horde: &mut Horde, dt: f32) -> Result<()> {
    let moves: Vec<_> = horde.units().map(|it| (it.id(), it.velocity().map(|v| v * dt))).collect();
    Ok(moves.into_iter().try_for_each(|(unit, by)| horde.knock_back(unit, by))?)
}
