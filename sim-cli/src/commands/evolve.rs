//! `sim-cli evolve`.

use std::path::PathBuf;

use clap::{ValueHint, value_parser};
use serde_json::json;

use crate::args::{Output, ScenarioArgs, Threads};
use crate::command_line::CommandLine;
use crate::defenders::{Ending, HoldOut};
use crate::evolve::{Found, Generation, Layout, Search, Site};
use crate::map_view::{Ink, MapView};
use crate::page::chart::{Chart, Series};
use crate::page::map::{self, Overlay};
use crate::page::{self, Page};
use crate::phrases::{counted, printable, seconds};
use crate::replace::{Replacement, keep_apart, unclaimed};
use crate::sample::Sample;
use crate::{Exit, Result, terminal};

/// How the comment at the top of the written scenario begins.
const HEADING: &str = "# The best of";

const TERMS: [(&str, &str); 5] = [
    ("Piece", "A structure of one cell that a player could add."),
    ("Layout", "A place for each of the pieces."),
    (
        "Holds for",
        "The time from the first wave until an attacker that walls can stop strikes a core.",
    ),
    (
        "Never reached",
        "No such attacker struck a core within the time limit. That is no time, so it is marked above the chart and left out of means.",
    ),
    ("Generation", "A batch of layouts, bred from the best of those before."),
];

/// The columns in which the best layout is drawn.
const MAP_COLUMNS: u32 = 64;

/// Search for the layout of wall pieces that holds longest, and write it as a scenario
#[derive(Debug, clap::Args)]
pub(super) struct Evolve {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// How many pieces to place
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=10_000))]
    pieces: u32,
    /// The symbol of a piece [default: the level's most used wall, or W]
    #[arg(long, value_name = "SYMBOL")]
    piece: Option<String>,
    /// The layouts played in each generation
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u32).range(2..=10_000))]
    population: u32,
    /// How many generations to play
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u32).range(1..=100_000))]
    generations: u32,
    /// The seed of the search [default: the scenario's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Also play as many layouts drawn at random, for comparison
    #[arg(long)]
    baseline: bool,
    /// Where to write the scenario with the best layout [default: evolved.toml]
    #[arg(long, value_name = "FILE.toml", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,
    /// Where to write the plot [default: beside --out, as .html]
    #[arg(long, value_name = "FILE.html", value_parser = crate::args::output_path)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

impl Evolve {
    pub(super) fn run(self) -> Result<Exit> {
        let ScenarioArgs { path, overrides } = &self.scenario;
        let site = Site::new(path, &overrides.set, self.pieces as usize, self.piece.as_deref())?;
        let title = format!("Walls for {}", site.scenario.name);
        let out = self.out.clone().unwrap_or_else(|| unclaimed("evolved.toml".as_ref(), HEADING));
        let beside = || unclaimed(&out.with_extension("html"), &page::title_tag(&title));
        let plot = self.plot.clone().unwrap_or_else(beside);
        keep_apart(site.scenario.files(), [&out, &plot])?;
        let (file, page) = (Replacement::begin(&out)?, Replacement::begin(&plot)?);
        let seed = self.seed.unwrap_or(site.scenario.seed);
        let search = Search { population: self.population, generations: self.generations, seed };
        let pool = self.threads.pool()?;
        let bare = site.play(Layout::new())?.hold_out;
        let found = pool.install(|| search.evolve(&site))?;
        let random = self.baseline.then(|| pool.install(|| search.at_random(&site))).transpose()?;

        let result = self.result(&found, bare, random.as_ref());
        let warnings = warnings(&site, found.best.hold_out, bare);
        warnings.iter().for_each(|warning| terminal::warn(warning));
        file.commit_with(format!("# {result}\n{}", site.text(&found.best.layout, Some(&out))?))?;
        let overlay =
            Overlay { added: found.best.layout.iter().copied().collect(), ..Overlay::default() };
        let picture = map::card("The best layout", &site.scenario, &overlay);
        let watch = CommandLine::new("run", &out)
            .flag("replay", out.with_extension("replay.html").display());
        let report = Page {
            title: &title,
            result: &result,
            warnings: &warnings,
            cards: vec![picture, progress(&found, random.as_ref())],
            next: &[("Watch the siege of the best layout:".to_owned(), watch.to_string())],
            settings: self.settings(&site, seed),
            terms: &TERMS,
        };
        page.commit_with(report.html())?;

        let files = [&out, &plot].map(|path| path.display().to_string());
        let random = random.map(|it| it.best.hold_out);
        let value = json!({
            "seconds": found.best.hold_out.seconds,
            "ending": found.best.hold_out.ending,
            "bare_seconds": bare.seconds,
            "bare_ending": bare.ending,
            "random_seconds": random.map(|it| it.seconds),
            "random_ending": random.map(|it| it.ending),
            "piece": site.symbol,
            "cells": found.best.layout.iter().map(|it| [it.x, it.y]).collect::<Vec<_>>(),
            "generations": found.history,
            "files": files,
            "warnings": warnings,
        });
        self.output.print(&value, || {
            let (wrote, watch) = (printable(&files.join(" and ")), printable(&watch.to_string()));
            format!("{}{result}\nwrote {wrote}\nnext: {watch}", drawing(&site, &found.best.layout))
        })?;
        Ok(Exit::Fine)
    }

    fn result(&self, found: &Found, bare: HoldOut, random: Option<&Found>) -> String {
        let holds = |it: HoldOut| match it.ending {
            Ending::Reached => format!("holds for {}", seconds(it.seconds)),
            Ending::Held | Ending::CutShort => "is never reached within the time limit".to_owned(),
        };
        let tried = u64::from(self.population) * u64::from(self.generations);
        let random = random
            .map(|it| format!(" The best of as many drawn at random {}.", holds(it.best.hold_out)));
        format!(
            "The best of {tried} layouts of {} {}. With none, the base {}.{}",
            counted(self.pieces.into(), "piece"),
            holds(found.best.hold_out),
            holds(bare),
            random.unwrap_or_default()
        )
    }

    fn settings(&self, site: &Site, seed: u64) -> Vec<(&'static str, String)> {
        let mut settings = page::settings_of(&self.scenario, &site.scenario);
        settings.extend([
            ("--pieces", self.pieces.to_string()),
            ("--piece", site.symbol.to_string()),
            ("--population", self.population.to_string()),
            ("--generations", self.generations.to_string()),
            ("--seed", seed.to_string()),
        ]);
        settings
    }
}

fn warnings(site: &Site, best: HoldOut, bare: HoldOut) -> Vec<String> {
    let mut warnings = [site.scenario.warnings.clone(), site.waves.warnings()].concat();
    // The map may well lack the piece, until it is built.
    warnings.retain(|it| !it.starts_with(&format!("legend.{}: no cell", site.symbol)));
    let limit = match (bare.ending, best.ending) {
        (Ending::Held, _) => {
            "the base is never reached with no piece added, so there is nothing to improve"
        }
        (_, Ending::Held) => {
            "layouts that outlast the time limit cannot be told apart; raise time_limit"
        }
        _ if best.seconds <= bare.seconds => {
            "no layout holds longer than none; try more --pieces or --generations"
        }
        _ => return warnings,
    };
    warnings.push(limit.to_owned());
    warnings
}

fn drawing(site: &Site, layout: &Layout) -> String {
    let mut view = MapView::new(&site.scenario.level, MAP_COLUMNS);
    let added = view.spare_symbol("+*%");
    layout.iter().for_each(|&cell| view.mark(cell, added, Ink::Yellow));
    view.render_with_key([format!("{added} added {}", site.symbol)])
}

fn progress(found: &Found, random: Option<&Found>) -> String {
    let line = |name, found: &Found, of: fn(&Generation) -> Sample| {
        Series::line(name, found.history.iter().map(|it| (it.evaluations as f64, of(it))))
    };
    let best = |it: &Generation| it.best_ending.reading(it.best).into();
    let mut series = vec![
        line("best so far", found, best),
        line("each generation's mean and range", found, |it| it.sample),
    ];
    series.extend(random.map(|found| line("best of random search", found, best)));
    let (title, x_label, y_label) = ("Progress", "layouts played", "holds for (s)");
    Chart { title, x_label, y_label, never: "never reached", series: &series, ..Chart::default() }
        .html()
}
