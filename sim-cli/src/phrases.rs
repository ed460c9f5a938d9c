//! Figures put into words, the same way by every command.

use crate::scenario::Outcome;
use crate::siege::Summary;

/// "1 wave", "2 waves".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A number of seconds, to the hundredth.
pub fn figure(seconds: impl Into<f64>) -> String {
    /// Past this many seconds, an `f32` has no digits left for a fraction.
    const AGES: f64 = 1e7;
    let seconds = seconds.into();
    if seconds.abs() < AGES { format!("{seconds:.2}") } else { format!("{seconds:.2e}") }
}

/// The same, with its unit.
pub fn seconds(seconds: impl Into<f64>) -> String {
    format!("{} s", figure(seconds))
}

/// How and when a run ended.
pub fn ending(summary: &Summary) -> String {
    let how = match summary.outcome {
        Some(Outcome::CoreFell) if summary.cores_destroyed.len() > 1 => "every core fell by",
        Some(Outcome::CoreFell) => "the core fell at",
        Some(Outcome::NoAttackers) => "no attacker was left at",
        Some(Outcome::TimeLimit) => "time ran out at",
        None => "stopped at",
    };
    format!("{how} {}", seconds(summary.time))
}
