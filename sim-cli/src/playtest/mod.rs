//! Playtesting: walkers that look for traps, a timed run among the waves, and what they report.

pub mod files;
mod map;
pub mod missions;
pub mod page;
pub mod report;
pub mod reproduce;
pub mod roll;
pub mod text;
pub mod timed;
pub mod walker;
