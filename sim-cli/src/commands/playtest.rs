//! `sim-cli playtest`.

use std::path::PathBuf;

use breachwork_agents::Cell;
use breachwork_agents::bot::{Bot, BotConfig, Finding, FindingKind, Ledger, Timings};
use clap::{ValueEnum, ValueHint, value_parser};
use rayon::prelude::*;

use crate::args::{self, Output, ScenarioArgs, Threads};
use crate::defenders::{self, DefenderArgs, Exploit, Policy};
use crate::phrases::counted;
use crate::playtest::missions::Typed;
use crate::playtest::report::{Coverage, LedgerLine, Report, Timing, WalkerLine};
use crate::playtest::reproduce::Command;
use crate::playtest::roll::{Roll, Wishes};
use crate::playtest::walker::Walker;
use crate::playtest::{files, page, text, timed};
use crate::replace::{Replacement, keep_apart, replace_file};
use crate::scenario::Scenario;
use crate::siege::Siege;
use crate::{Error, Exit, Result, terminal};

/// Enough to set the bot's cost beside the game's. A run that is saved or compared goes on to the
/// scenario's time limit instead.
const SAMPLE_SECONDS: f64 = 10.0;

/// Send bots through a level, to find its snags, dead ends and exploits
#[derive(Debug, clap::Args)]
pub(super) struct Playtest {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Play only these parts [default: all]
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    only: Vec<Part>,
    /// Write the report, with a map, to this file
    #[arg(long, value_name = "FILE.html", value_parser = args::output_path)]
    html: Option<PathBuf>,
    /// Count the findings across runs in this file, which is begun if there is none
    #[arg(long, value_name = "FILE.json", value_hint = ValueHint::FilePath)]
    ledger: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
    #[command(flatten, next_help_heading = "Walkers")]
    walkers: WalkerArgs,
    #[command(flatten, next_help_heading = "Timing")]
    timing: TimingArgs,
    #[command(flatten, next_help_heading = "Defenders")]
    defenders: DefenderArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Part {
    Walkers,
    Defenders,
    Timing,
}

#[derive(Debug, clap::Args)]
struct WalkerArgs {
    /// go to X,Y | attack [X,Y] | wait SECONDS | patrol X,Y X,Y.. [xLAPS] | tour; may be repeated
    /// [default: attack; tour]
    #[arg(long, value_name = "TEXT")]
    mission: Vec<String>,
    /// Read missions from this file, one a line
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    missions: Option<PathBuf>,
    /// Send only this profile [default: each attacker]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Start from this cell [default: the spawns]
    #[arg(long, value_name = "X,Y", value_parser = args::cell, allow_hyphen_values = true)]
    from: Option<Cell>,
    /// The most spawns to try for each profile
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u16).range(1..=4096))]
    spawns: u16,
    /// The most stops that a tour makes
    #[arg(long, value_name = "N", default_value_t = BotConfig::default().tour_stops)]
    #[arg(value_parser = value_parser!(u32).range(1..=65_536))]
    tour_stops: u32,
}

#[derive(Debug, clap::Args)]
struct TimingArgs {
    /// Time this much of the game [default: 10, or the time limit when saving or comparing]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..=86_400))]
    timed: Option<u32>,
    /// Save the tick times by mission and by place
    #[arg(long, value_name = "FILE.json", value_parser = args::output_path)]
    save_timings: Option<PathBuf>,
    /// Show the tick times beside those saved in this file
    #[arg(long, value_name = "FILE.json", value_hint = ValueHint::FilePath)]
    compare: Option<PathBuf>,
}

impl Playtest {
    pub(super) fn run(self) -> Result<Exit> {
        let scenario = self.scenario.load()?;
        let typed = Typed::read(self.walkers.missions.as_deref(), &self.walkers.mission)?;
        let WalkerArgs { ref profile, from, spawns, .. } = self.walkers;
        let (profile, most_spawns) = (profile.as_deref(), spawns.into());
        let roll = Roll::call(
            &scenario,
            Wishes { profile, from, most_spawns, missions: &typed.missions },
        )?;
        let policy = self.defenders.load_policy()?;
        let earlier = self.earlier_timings(&scenario, &roll.walkers[0])?;
        self.check_outputs(&scenario)?;

        let warnings = [&scenario.warnings[..], &typed.warnings].concat();
        warnings
            .iter()
            .for_each(|it| terminal::note(&format!("warning: {}", crate::phrases::printable(it))));
        let mut report = Report { name: scenario.name.clone(), warnings, ..Report::default() };
        let mut findings = Vec::new();
        self.threads.pool()?.install(|| {
            findings.extend(self.walk(&scenario, &roll, &mut report)?);
            findings.extend(self.defend(&scenario, policy.as_ref(), &mut report)?);
            self.time(&scenario, &roll.walkers[0], earlier.as_ref(), &mut report)
        })?;
        self.publish(&scenario, &findings, report)
    }

    fn plays(&self, part: Part) -> bool {
        self.only.is_empty() || self.only.contains(&part)
    }

    fn config(&self) -> BotConfig {
        BotConfig::default().with_tour_stops(self.walkers.tour_stops)
    }

    /// Refuses before the long work what would otherwise fail after it.
    fn check_outputs(&self, scenario: &Scenario) -> Result<()> {
        if !self.plays(Part::Timing) && self.timing.is_asked_for() {
            let cause =
                "--only leaves out `timing`, which --timed, --save-timings and --compare need";
            return Err(Error::new(cause));
        }
        self.ledger.as_deref().map(files::read_ledger).transpose()?;
        let (reports, timing) = ([&self.html, &self.ledger].into_iter().flatten(), &self.timing);
        let inputs = scenario.files().chain(&self.walkers.missions).chain(&self.defenders.policy);
        // New timings may replace those that they are compared with.
        keep_apart(&timing.compare, reports.clone())?;
        let mut outputs = reports.chain(&timing.save_timings);
        keep_apart(inputs, outputs.clone())?;
        outputs.try_for_each(|path| Replacement::begin(path).map(drop))
    }

    fn earlier_timings(&self, scenario: &Scenario, walker: &Walker) -> Result<Option<Timings>> {
        let Some(path) = &self.timing.compare else { return Ok(None) };
        let earlier = files::read_timings(path)?;
        let unit = Siege::new(scenario)?.admit_visitor(walker.profile, walker.from)?;
        let unplayed = Bot::new(unit, walker.missions.clone(), self.config())?.timings();
        unplayed.compare(&earlier).map_err(|cause| {
            Error::new(cause).help("give the missions that the file was saved with").in_file(path)
        })?;
        Ok(Some(earlier))
    }

    fn walk(&self, scenario: &Scenario, roll: &Roll, report: &mut Report) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        if !self.plays(Part::Walkers) {
            return Ok(findings);
        }
        let config = self.config();
        let walks: Vec<_> = roll.walkers.par_iter().map(|it| it.walk(scenario, config)).collect();
        for (walker, walk) in roll.walkers.iter().zip(walks) {
            for found in walk.iter().flat_map(|walk| &walk.findings) {
                let command =
                    Command::walker(&self.scenario, scenario, walker, config, &found.reproduce)?;
                let detail =
                    format!("{}: {}", scenario.profiles[walker.profile].name, found.detail);
                findings.push(Finding::new(found.kind, found.cell, detail).with_reproduce(command));
            }
            report.walkers.push(WalkerLine::new(scenario, walker, walk));
        }
        let spawns_tried = roll.spawns.min(self.walkers.spawns.into());
        report.coverage =
            Some(Coverage { spawns: roll.spawns, spawns_tried, tour_stops: config.tour_stops });
        Ok(findings)
    }

    fn defend(
        &self,
        scenario: &Scenario,
        policy: Option<&Policy>,
        report: &mut Report,
    ) -> Result<Vec<Finding>> {
        if !self.plays(Part::Defenders) {
            return Ok(Vec::new());
        }
        let defence = defenders::defend(scenario, &self.defenders.limits, policy);
        report.defenders = defence.games;
        let finding = |Exploit { defender, cell, seconds, sealed_seconds, moves }| {
            let (method, sealing) =
                (defender.method(), defender.baseline().unwrap_or(defender).method());
            let detail = format!(
                "{defender}: {method} ({} in all) holds the wave off for {seconds:.0} s; \
                 {sealing} holds it for {sealed_seconds:.0} s",
                counted(moves.into(), "move")
            );
            let command = Command::defenders(&self.scenario, &self.defenders)?;
            Ok(Finding::new(FindingKind::Exploit, cell, detail).with_reproduce(command))
        };
        defence.exploits.into_iter().map(finding).collect()
    }

    fn time(
        &self,
        scenario: &Scenario,
        walker: &Walker,
        earlier: Option<&Timings>,
        report: &mut Report,
    ) -> Result<()> {
        if !self.plays(Part::Timing) {
            return Ok(());
        }
        let default = if self.timing.is_asked_for() { scenario.time_limit } else { SAMPLE_SECONDS };
        let seconds = self.timing.timed.map_or(default, f64::from);
        match timed::play(scenario, walker, self.config(), seconds, self.threads.count()) {
            Ok(timed) => {
                report.timing = Some(Timing::new(&timed, earlier));
                self.timing
                    .save_timings
                    .iter()
                    .try_for_each(|path| files::write(path, &timed.timings))?;
            }
            Err(error) => report.failures.push(format!("the timed run: {error}")),
        }
        Ok(())
    }

    fn publish(
        &self,
        scenario: &Scenario,
        findings: &[Finding],
        mut report: Report,
    ) -> Result<Exit> {
        let mut merged = Ledger::default();
        merged.record(&scenario.name, findings.iter().cloned());
        let lines = LedgerLine::new(&merged, &scenario.name).findings;
        report.findings = lines.into_iter().map(|line| line.fault).collect();
        if let Some(path) = &self.ledger {
            let ledger = files::add_run(path, &scenario.name, findings)?;
            report.ledger = Some(LedgerLine::new(&ledger, &scenario.name));
        }
        if let Some(path) = &self.html {
            replace_file(path, page::render(&scenario.level, &report))?;
        }
        self.output.print(&report, || text::render(&report, self.timing.is_asked_for()))?;
        Ok(if report.is_clean() { Exit::Fine } else { Exit::Failed })
    }
}

impl TimingArgs {
    fn is_asked_for(&self) -> bool {
        self.timed.is_some() || self.save_timings.is_some() || self.compare.is_some()
    }
}
