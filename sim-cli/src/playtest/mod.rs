//! Playtesting: walkers that look for traps, a timed run among the waves, and what they report.

mod cause;
pub mod exploits;
pub mod files;
pub mod findings;
pub mod missions;
pub mod replays;
pub mod report;
pub mod roll;
pub mod timed;
pub mod walker;
