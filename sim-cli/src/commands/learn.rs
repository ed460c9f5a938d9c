//! `sim-cli learn`.

use std::path::PathBuf;

use clap::value_parser;
use serde_json::json;

use crate::args::{Output, ScenarioArgs, Threads};
use crate::defenders::{Defender, Ending, Limits, Stoppable};
use crate::learn::{SCORE_SEEDS, Training, score, train};
use crate::page::chart::{Chart, Series};
use crate::page::{self, Page};
use crate::phrases::{counted, printable};
use crate::replace::{Replacement, keep_apart, unclaimed};
use crate::sample::Sample;
use crate::{Exit, Result, terminal};

const TERMS: [(&str, &str); 7] = [
    (
        "Holds for",
        "The time from the first wave until an attacker that walls can stop strikes a core.",
    ),
    (
        "Episode",
        "A siege to learn from. The defender tries some moves by chance, and wins at four times what a sealed base holds for.",
    ),
    (
        "Test",
        "Three sieges to the time limit, with no move by chance. The policy that tests best is saved.",
    ),
    ("Policy", "What the defender has learned: which piece to move, and when."),
    ("Juggler", "A scripted defender that keeps closing the gap that the wave is heading for."),
    (
        "Never reached",
        "The game's time ran out first. That is no time, so it is marked above the chart and left out of means.",
    ),
    ("Cut short", "The game used up its --effort, and says nothing of how long the base holds."),
];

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
    /// Where to write the policy [default: policy.json]
    #[arg(long, value_name = "FILE.json", value_parser = crate::args::output_path)]
    out: Option<PathBuf>,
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
        let (whole, limits) = (self.scenario.load()?, &self.limits);
        let title = format!("Learning to defend {}", whole.name);
        let usual = || unclaimed("policy.json".as_ref(), "breachwork_policy");
        let out = self.out.clone().unwrap_or_else(usual);
        let beside = || unclaimed(&out.with_extension("html"), &page::title_tag(&title));
        let plot = self.plot.clone().unwrap_or_else(beside);
        keep_apart(whole.files(), [&out, &plot])?;
        let (file, page) = (Replacement::begin(&out)?, Replacement::begin(&plot)?);
        let waves = Stoppable::of(&whole);
        let scenario = waves.only(&whole);
        let (pool, seed) = (self.threads.pool()?, self.seed.unwrap_or(scenario.seed));
        let training = pool.install(|| train(&scenario, limits, self.episodes, seed));
        let training = training.map_err(|error| error.in_file(&scenario.path))?;
        file.commit_with(training.policy.to_text()?)?;

        // A low effort is for training quickly. These few games are the result, and are played out.
        let full = Limits { effort: limits.effort.max(Limits::default().effort), ..*limits };
        let score =
            |who| pool.install(|| score(who, &scenario, &full, &training.policy, SCORE_SEEDS));
        let scores =
            [score(Defender::Learned)?, score(Defender::Juggler)?, score(Defender::Random)?];
        let samples = scores.map(|it| it.sample);
        let [learned, juggler, random] = samples.map(|it| it.in_words("reached"));
        let result = format!(
            "After {} of training, the learned defender played {SCORE_SEEDS} games, and its core was \
             {learned}. The scripted juggler's was {juggler}. A random defender's was {random}.",
            counted(self.episodes.into(), "episode"),
        );
        let warnings = [whole.warnings, waves.warnings(), cut_short(&training, &samples)].concat();
        warnings.iter().for_each(|warning| terminal::warn(warning));
        let playtest = self.scenario.command("playtest").flag("only", "defenders");
        let next = full.added_to(playtest, &Limits::default()).flag("policy", out.display());
        let mut settings = page::settings_of(&self.scenario, &scenario);
        settings.extend([("--episodes", self.episodes.to_string()), ("--seed", seed.to_string())]);
        settings.push(("Defender's limits", limits.to_string()));
        let report = Page {
            title: &title,
            result: &result,
            warnings: &warnings,
            cards: vec![curve(&training, samples[1], samples[2])],
            next: &[("See whether what it learned is an exploit:".to_owned(), next.to_string())],
            settings,
            terms: &TERMS,
        };
        page.commit_with(report.html())?;

        let files = [&out, &plot].map(|path| path.display().to_string());
        let [learned, juggler, random] = scores.map(|it| it.played_seconds);
        let value = json!({
            "learned": learned, "juggler": juggler, "random": random, "curve": training, "files": files,
            "samples": { "learned": samples[0], "juggler": samples[1], "random": samples[2] },
            "warnings": warnings,
        });
        self.output.print(&value, || {
            let (wrote, next) = (printable(&files.join(" and ")), printable(&next.to_string()));
            format!("{result}\nwrote {wrote}\nnext: {next}")
        })?;
        Ok(Exit::Fine)
    }
}

fn cut_short(training: &Training, scores: &[Sample]) -> Vec<String> {
    let episodes = training.episode_endings.iter().filter(|&&it| it == Ending::CutShort).count();
    let games = |samples: &[Sample]| samples.iter().map(|it| u64::from(it.cut_short)).sum();
    let counts = [
        (episodes as u64, "episode"),
        (games(&training.test_samples), "test game"),
        (games(scores), "final game"),
    ];
    let cut = counts.into_iter().filter(|it| it.0 > 0);
    cut.map(|(count, noun)| format!("{} cut short; raise --effort", counted(count, noun))).collect()
}

fn curve(training: &Training, juggler: Sample, random: Sample) -> String {
    let Training { episodes, episode_endings, tests, test_samples, .. } = training;
    let level = |sample| [1.0, episodes.len() as f64].map(|x| (x, sample));
    let played = episodes.iter().zip(episode_endings).map(|(&seconds, it)| it.reading(seconds));
    let series = [
        Series::scatter("episodes", (1..=u32::MAX).map(f64::from).zip(played.map(Sample::from))),
        Series::line(
            "tests",
            tests.iter().map(|it| f64::from(it.0)).zip(test_samples.iter().copied()),
        ),
        Series::line("scripted juggler", level(juggler)),
        Series::line("random defender", level(random)),
    ];
    let (title, x_label, y_label) = ("Learning curve", "episodes", "holds for (s)");
    Chart { title, x_label, y_label, never: "never reached", series: &series, ..Chart::default() }
        .html()
}
