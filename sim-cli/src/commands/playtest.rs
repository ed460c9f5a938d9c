//! `sim-cli playtest`.

use std::path::PathBuf;

use breachwork_agents::Cell;
use breachwork_agents::bot::{self, Bot, BotConfig, Timings};
use clap::{ValueEnum, ValueHint, value_parser};
use rayon::prelude::*;

use crate::args::{self, Output, ScenarioArgs, Threads};
use crate::defenders::{self, DefenderArgs, Ending, Limits, Policy};
use crate::phrases::counted;
use crate::playtest::exploits::Inquiry;
use crate::playtest::findings::{self, Finding, Sighting};
use crate::playtest::missions::Typed;
use crate::playtest::replays::{MOST_REPLAYS, Replay, Studio};
use crate::playtest::report::{
    Check, Coverage, Explained, LedgerLine, Report, Timing, Verdict, WalkerLine,
};
use crate::playtest::roll::{Roll, Wishes};
use crate::playtest::walker::{POWER, Walker};
use crate::playtest::{files, timed};
use crate::progress::Count;
use crate::replace::{Replacement, file_in, keep_apart, replace_file};
use crate::scenario::Scenario;
use crate::siege::Siege;
use crate::{Error, Exit, Result, page, terminal};

/// Enough to set the bot's cost beside the game's. A run that is saved or compared goes on to the
/// scenario's time limit instead.
const SAMPLE_SECONDS: f64 = 10.0;

/// Each is a siege of its own, for each profile.
const MOST_SPAWNS: u16 = 4096;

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
    /// Write a replay of each finding in this folder [default: beside --html, as FILE-replays]
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    replays: Option<PathBuf>,
    /// Exit with 1 also if a check was not judged
    #[arg(long)]
    strict: bool,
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
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u16).range(1..=i64::from(MOST_SPAWNS)))]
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
        warnings.iter().for_each(|warning| terminal::warn(warning));
        let mut report = Report { name: scenario.name.clone(), warnings, ..Report::default() };
        let left_out = Part::value_variants().iter().filter(|&&part| !self.plays(part));
        let left_out = left_out.filter_map(ValueEnum::to_possible_value);
        report.skipped.extend(left_out.map(|it| format!("--only leaves out `{}`", it.get_name())));
        let (config, limits, policy) = (self.config(), &self.defenders.limits, policy.as_ref());
        let studio = Studio { scenario: &scenario, walkers: &roll.walkers, config, limits, policy };
        let (replays, findings) = self.threads.pool()?.install(|| {
            let mut sightings = self.walk(&scenario, &roll, &mut report);
            sightings.extend(self.defend(&scenario, policy, &mut report));
            self.time(&scenario, &roll.walkers[0], earlier.as_ref(), &mut report)?;
            let findings = findings::merge(sightings);
            Ok::<_, Error>((self.record(studio, &findings), findings))
        })?;
        // The findings took long to come by, and are of use without them.
        let replays = replays.unwrap_or_else(|error| {
            let warning = format!("the replays were not all written: {error}");
            terminal::warn(&warning);
            report.warnings.push(warning);
            Vec::new()
        });
        report.findings = findings.iter().map(Explained::new).collect();
        report.conclude();
        report.next = self.next(&report);
        self.publish(&scenario, &replays, report)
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
        if let Some(folder) = &self.replays {
            Replacement::begin(&file_in(folder, "finding-1.html")?)?;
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

    fn walk(&self, scenario: &Scenario, roll: &Roll, report: &mut Report) -> Vec<Sighting> {
        let (mut sightings, config) = (Vec::new(), self.config());
        if !self.plays(Part::Walkers) {
            return sightings;
        }
        let count = Count::new(roll.walkers.len(), "walkers");
        let walks = roll.walkers.par_iter().map(|it| it.walk(scenario, config, &mut |_| Ok(())));
        let walks = walks.inspect(|_| count.step());
        for ((place, walker), walk) in
            roll.walkers.iter().enumerate().zip(walks.collect::<Vec<_>>())
        {
            let traps = walk.iter().flat_map(|walk| &walk.traps);
            sightings.extend(
                traps.map(|it| walker.sighting(place, it, &self.scenario, scenario, config)),
            );
            report.checks.extend(Check::of_missions(scenario, walker, &walk));
            report.walkers.push(WalkerLine::new(scenario, walker, walk));
        }
        let (spawns, spawns_tried) = (roll.spawns, roll.spawns.min(self.walkers.spawns.into()));
        if spawns_tried < spawns {
            let (name, reason) = (
                counted((spawns - spawns_tried) as u64, "more spawn"),
                "no walker was sent; raise --spawns",
            );
            report.checks.push(Check::not_judged("walkers", name, reason.to_owned()));
        }
        let WalkerArgs { profile, from, .. } = &self.walkers;
        report.skipped.extend(
            profile.iter().map(|it| format!("--profile leaves out every walker but `{it}`")),
        );
        report.skipped.extend_from_slice(&roll.skipped);
        report.skipped.extend(from.map(|it| format!("--from leaves out every start but {it}")));
        report.coverage =
            Some(Coverage { spawns, spawns_tried, tour_stops: config.tour_stops, power: POWER });
        sightings
    }

    fn defend(
        &self,
        scenario: &Scenario,
        policy: Option<&Policy>,
        report: &mut Report,
    ) -> Vec<Sighting> {
        if !self.plays(Part::Defenders) {
            return Vec::new();
        }
        let defence = defenders::defend(scenario, &self.defenders.limits, policy);
        report.checks.extend(defence.games.iter().filter_map(Check::of_game));
        report.defenders = defence.games;
        let played = &defence.waves.only(scenario);
        report.skipped.extend(defence.waves.left_out);
        let inquiry = Inquiry { args: &self.scenario, played, defenders: &self.defenders, policy };
        defence.exploits.into_par_iter().map(|it| inquiry.sighting(it)).collect()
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
            Err(error) => {
                report.checks.push(Check::not_judged(
                    "timing",
                    "the timed run".to_owned(),
                    error.to_string(),
                ));
                report.failures.push(format!("the timed run: {error}"));
            }
        }
        Ok(())
    }

    /// The replays of the first findings, if any are wanted.
    fn record(&self, studio: Studio, findings: &[Finding]) -> Result<Vec<Replay>> {
        // A page that goes to a pipe has nothing beside it.
        let beside = self.html.as_ref().filter(|it| it.is_file() || !it.exists()).map(|page| {
            let mut name = page.file_stem().unwrap_or_default().to_owned();
            name.push("-replays");
            page.with_file_name(name)
        });
        let Some(folder) = self.replays.clone().or(beside) else { return Ok(Vec::new()) };
        let first = findings.par_iter().take(MOST_REPLAYS).enumerate();
        first.map(|(index, it)| studio.record(it.first(), index + 1, &folder)).collect()
    }

    fn next(&self, report: &Report) -> (String, String) {
        let limits = self.defenders.limits;
        let again =
            |limits: Limits| limits.added_to(self.scenario.command("playtest"), &Limits::default());
        let mut endings = report.defenders.iter().filter_map(|game| Some(game.hold_out?.ending));
        let untried = report.coverage.as_ref().filter(|it| it.spawns_tried < it.spawns);
        let (what, command) = if let Some(first) = report.findings.first() {
            ("Mend the first finding, and check it again:", first.fault.reproduce.clone())
        } else if endings.any(|it| it == Ending::CutShort) {
            let effort = (limits.effort * 10.0).clamp(Limits::default().effort, 1e9);
            ("Play the games out:", again(Limits { effort, ..limits }).to_string())
        } else if let Some(coverage) = untried {
            (
                "Try more spawns:",
                again(limits).flag("spawns", coverage.spawns.min(MOST_SPAWNS.into())).to_string(),
            )
        } else {
            (
                "Watch the siege:",
                self.scenario.command("run").flag("replay", "siege-replay.html").to_string(),
            )
        };
        (what.to_owned(), command)
    }

    fn publish(&self, scenario: &Scenario, replays: &[Replay], mut report: Report) -> Result<Exit> {
        for (finding, replay) in report.findings.iter_mut().zip(replays) {
            finding.replay = Some(replay.url()?);
        }
        if let Some(path) = &self.ledger {
            let faults = report.findings.iter().map(|Explained { fault, .. }| {
                let finding = bot::Finding::new(fault.kind, fault.cell, &fault.detail);
                (finding.with_reproduce(&fault.reproduce), fault.count)
            });
            let ledger = files::add_run(path, &scenario.name, &faults.collect::<Vec<_>>())?;
            report.ledger = Some(LedgerLine::new(&ledger, &scenario.name));
        }
        if let Some(path) = &self.html {
            let links = replays.iter().map(|it| it.url_from(path)).collect::<Result<Vec<_>>>()?;
            replace_file(path, report.page(scenario, self.settings(scenario), &links))?;
        }
        self.output.print(&report, || report.text(self.timing.is_asked_for()))?;
        let is_enough = !self.strict || report.verdict == Verdict::Passed;
        Ok(if report.is_clean() && is_enough { Exit::Fine } else { Exit::Failed })
    }

    fn settings(&self, scenario: &Scenario) -> Vec<(&'static str, String)> {
        let mut settings = page::settings_of(&self.scenario, scenario);
        let WalkerArgs { spawns, tour_stops, .. } = self.walkers;
        settings.push(("Walkers' limits", format!("--spawns {spawns} --tour-stops {tour_stops}")));
        settings.push(("Defenders' limits", self.defenders.limits.to_string()));
        settings
            .extend(self.defenders.policy.iter().map(|it| ("--policy", it.display().to_string())));
        settings
    }
}

impl TimingArgs {
    fn is_asked_for(&self) -> bool {
        self.timed.is_some() || self.save_timings.is_some() || self.compare.is_some()
    }
}
