//! `sim-cli learn`.

use std::path::PathBuf;

use clap::value_parser;
use serde_json::json;

use crate::args::{Output, ScenarioArgs, Threads};
use crate::defenders::{Defender, Limits};
use crate::learn::{SCORE_SEEDS, Training, mean_seconds, train};
use crate::phrases::{counted, printable, seconds};
use crate::plot::{self, Plot, Point, Series};
use crate::replace::{Replacement, keep_apart};
use crate::{Exit, Result};

/// Train a defender to move pieces, and save its policy for `playtest --policy`
#[derive(Debug, clap::Args)]
pub(super) struct Learn {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// How many sieges to learn from
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u32).range(1..=100_000))]
    episodes: u32,
    /// The seed of the training [default: the scenario's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where to write the policy
    #[arg(long, value_name = "FILE.json", default_value = "policy.json", value_parser = crate::args::output_path)]
    out: PathBuf,
    /// Where to write the plot [default: beside --out, as .html]
    #[arg(long, value_name = "FILE.html", value_parser = crate::args::output_path)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

impl Learn {
    pub(super) fn run(self) -> Result<Exit> {
        let (scenario, limits) = (self.scenario.load()?, &self.limits);
        let plot = self.plot.clone().unwrap_or_else(|| self.out.with_extension("html"));
        keep_apart(scenario.files(), [&self.out, &plot])?;
        let (file, page) = (Replacement::begin(&self.out)?, Replacement::begin(&plot)?);
        let (pool, seed) = (self.threads.pool()?, self.seed.unwrap_or(scenario.seed));
        let training = pool.install(|| train(&scenario, limits, self.episodes, seed));
        let training = training.map_err(|error| error.in_file(&scenario.path))?;
        file.commit_with(training.policy.to_text()?)?;

        let score = |who| {
            pool.install(|| mean_seconds(who, &scenario, limits, &training.policy, SCORE_SEEDS))
        };
        let [learned, juggler, random] =
            [score(Defender::Learned)?, score(Defender::Juggler)?, score(Defender::Random)?];
        let verdict = format!(
            "After {}, it holds for {}; the scripted juggler for {}, and a random defender for {} \
             (means of {SCORE_SEEDS} seeds).",
            counted(self.episodes.into(), "episode"),
            seconds(learned),
            seconds(juggler),
            seconds(random),
        );
        let title = format!("Learning to defend {}", scenario.name);
        page.commit_with(plot::page(&title, &verdict, &[curve(&training, juggler, random)]))?;

        let files = [&self.out, &plot].map(|path| path.display().to_string());
        let value = json!({
            "learned": learned, "juggler": juggler, "random": random, "curve": training, "files": files,
        });
        self.output
            .print(&value, || format!("{verdict}\nwrote {}", printable(&files.join(" and "))))?;
        Ok(Exit::Fine)
    }
}

fn curve(Training { episodes, tests, .. }: &Training, juggler: f64, random: f64) -> String {
    let level = |y| [1.0, episodes.len() as f64].map(|x| Point::new(x, y));
    let played = (1..).zip(episodes).map(|(x, &y)| Point::new(f64::from(x), y));
    let series = vec![
        Series::scatter("episodes, which explore and end early", played),
        Series::line("scripted juggler", level(juggler)),
        Series::line("tests of the policy", tests.iter().map(|&(x, y)| Point::new(x.into(), y))),
        Series::line("random defender", level(random)),
    ];
    let (title, x_label, y_label) = ("Learning curve", "episodes", "held for (s)");
    Plot { title, x_label, y_label, series, ..Plot::default() }.html()
}
