//! `sim-cli evolve`.

use std::path::PathBuf;

use clap::{ValueHint, value_parser};
use serde_json::json;

use crate::args::{Output, ScenarioArgs, Threads};
use crate::evolve::{Found, Generation, Layout, Search, Site};
use crate::map_view::{Ink, MapView};
use crate::phrases::{counted, printable, seconds};
use crate::plot::{self, Plot, Point, Series};
use crate::replace::{Replacement, keep_apart};
use crate::{Exit, Result};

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
    /// Where to write the scenario with the best layout
    #[arg(long, value_name = "FILE.toml", default_value = "evolved.toml", value_hint = ValueHint::FilePath)]
    out: PathBuf,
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
        let plot = self.plot.clone().unwrap_or_else(|| self.out.with_extension("html"));
        keep_apart(site.scenario.files(), [&self.out, &plot])?;
        let (file, page) = (Replacement::begin(&self.out)?, Replacement::begin(&plot)?);
        let seed = self.seed.unwrap_or(site.scenario.seed);
        let search = Search { population: self.population, generations: self.generations, seed };
        let pool = self.threads.pool()?;
        let bare = site.play(Layout::new())?.hold_out;
        let found = pool.install(|| search.evolve(&site))?;
        let random = self.baseline.then(|| pool.install(|| search.at_random(&site))).transpose()?;

        let verdict = self.verdict(&found, bare.seconds, random.as_ref());
        let mut view = MapView::new(&site.scenario.level, MAP_COLUMNS);
        let added = view.spare_symbol("+*%");
        found.best.layout.iter().for_each(|&cell| view.mark(cell, added, Ink::Yellow));
        let map = view.render_with_key([format!("{added} added {}", site.symbol)]);
        file.commit_with(format!(
            "# {verdict}\n{}",
            site.text(&found.best.layout, Some(&self.out))?
        ))?;
        let lines: Vec<String> = map.lines().map(String::from).collect();
        let cards = [progress(&found, random.as_ref()), plot::listing("The best layout", &lines)];
        page.commit_with(plot::page(
            &format!("Walls for {}", site.scenario.name),
            &verdict,
            &cards,
        ))?;

        let files = [&self.out, &plot].map(|path| path.display().to_string());
        let value = json!({
            "seconds": found.best.hold_out.seconds,
            "ending": found.best.hold_out.ending,
            "bare_seconds": bare.seconds,
            "random_seconds": random.map(|it| it.best.hold_out.seconds),
            "piece": site.symbol,
            "cells": found.best.layout.iter().map(|it| [it.x, it.y]).collect::<Vec<_>>(),
            "generations": found.history,
            "files": files,
        });
        let wrote = printable(&files.join(" and "));
        self.output.print(&value, || format!("{}\n{verdict}\nwrote {wrote}", map.trim_end()))?;
        Ok(Exit::Fine)
    }

    fn verdict(&self, found: &Found, bare: f64, random: Option<&Found>) -> String {
        let tried = u64::from(self.population) * u64::from(self.generations);
        let (pieces, bare) = (counted(self.pieces.into(), "piece"), seconds(bare));
        let held = |found: &Found| seconds(found.best.hold_out.seconds);
        let random = random.map(|it| format!(" Random search reached {}.", held(it)));
        let (best, random) = (held(found), random.unwrap_or_default());
        format!(
            "The best of {tried} layouts of {pieces} holds for {best}; with none, {bare}.{random}"
        )
    }
}

fn progress(found: &Found, random: Option<&Found>) -> String {
    let line = |name, found: &Found, of: fn(&Generation) -> f64| {
        Series::line(name, found.history.iter().map(|it| Point::new(it.evaluations as f64, of(it))))
    };
    let mut series = vec![
        line("best so far", found, |it| it.best),
        line("generation's mean", found, |it| it.mean),
    ];
    series.extend(random.map(|found| line("best of random search", found, |it| it.best)));
    let (title, x_label, y_label) = ("Progress", "layouts played", "held for (s)");
    Plot { title, x_label, y_label, series, ..Plot::default() }.html()
}
