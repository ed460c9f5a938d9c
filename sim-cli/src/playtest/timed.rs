//! One bot among the waves, measuring the game along its route.

use std::time::Instant;

use breachwork_agents::bot::{BotConfig, Timings};

use super::walker::Walker;
use crate::Result;
use crate::scenario::Scenario;
use crate::siege::Siege;

/// What the ticks took.
#[derive(Debug)]
pub struct Timed {
    /// By mission and by place.
    pub timings: Timings,
    /// The mean number of units on the map, the bot's included.
    pub units: f64,
    /// The seconds of the game that were played.
    pub seconds: f64,
    /// Whether the missions ended in that time.
    pub finished: bool,
}

/// Plays the whole scenario with the walker in it, until its missions end or `most_seconds` pass.
pub fn play(
    scenario: &Scenario,
    walker: &Walker,
    config: BotConfig,
    most_seconds: f64,
    threads: usize,
) -> Result<Timed> {
    let mut siege = Siege::new(scenario)?;
    siege.stage.horde.set_threads(threads);
    walker.await_start(&mut siege)?;
    let (_, mut bot) = walker.enter(&mut siege, config)?;
    // This tick musters a wave and may build every field. It is setup, and is not timed.
    siege.tick()?;
    let (mut ticks, mut units) = (0_u64, 0_u64);
    let seconds = |ticks: u64| ticks as f64 / f64::from(scenario.tick_rate);
    let ms = |since: Instant| since.elapsed().as_secs_f32() * 1000.0;
    while !bot.is_done() && seconds(ticks) < most_seconds {
        let start = Instant::now();
        bot.update(&mut siege.stage.horde, &siege.report);
        let own_ms = ms(start);
        siege.tick()?;
        bot.record_frame(ms(start), own_ms)?;
        ticks += 1;
        units += siege.horde().units().len() as u64;
    }
    let units = units as f64 / ticks.max(1) as f64;
    Ok(Timed { timings: bot.timings(), units, seconds: seconds(ticks), finished: bot.is_done() })
}
