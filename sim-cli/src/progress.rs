//! A bar on stderr for a run that keeps its user waiting. A pipe or a file never gets one.

use std::fmt::Write;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};

use crate::siege::Siege;

/// A shorter run shows no bar, which would only flicker.
const PATIENCE: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// The bar. It is wiped when this is dropped.
#[derive(Debug)]
pub struct Progress {
    due: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// Starts the wait.
    #[expect(clippy::new_without_default, reason = "it reads the clock")]
    pub fn new() -> Self {
        Self { due: Instant::now() + PATIENCE, bar: None }
    }

    /// Shows how far the siege is towards its time limit. Cheap enough to call on every tick.
    pub fn show(&mut self, siege: &Siege) {
        let now = Instant::now();
        if now < self.due {
            return;
        }
        self.due = now + REDRAW;
        let limit = siege.scenario.time_limit;
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:24.cyan/dim} {wide_msg}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::new(limit.ceil() as u64).with_style(style.progress_chars("━╸─"))
        });
        let (time, attackers) = (siege.time(), siege.attackers());
        bar.set_position(time as u64);
        bar.set_message(format!("{time:.0} s of at most {limit} s, {attackers} on the map"));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// A bar for a known number of jobs, which threads may share. It is cleared when dropped.
#[derive(Debug)]
pub struct Count(ProgressBar);

impl Count {
    /// A bar for so many `jobs`, a plural such as "runs".
    pub fn new(total: usize, jobs: &'static str) -> Self {
        let style = ProgressStyle::with_template("{bar:24.cyan/dim} {pos} of {len} {msg}{left}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("━╸─");
        let style = style.with_key("left", |state: &ProgressState, line: &mut dyn Write| {
            if state.pos() > 0 {
                let _ = write!(line, ", {:#} left", HumanDuration(state.eta()));
            }
        });
        let bar = ProgressBar::new(total as u64).with_style(style).with_message(jobs);
        // The first job may take a minute.
        bar.tick();
        Self(bar)
    }

    /// Counts one job as done.
    pub fn step(&self) {
        self.0.inc(1);
    }
}
