//! One query of a benchmark, with the length that its file expects.

use breachwork_nav::{Cell, Grid};

use super::line::Line;
use crate::Result;

#[derive(Clone, Copy, Debug)]
pub(super) struct Question {
    /// From 1.
    pub(super) line: usize,
    pub(super) start: Cell,
    pub(super) goal: Cell,
    /// `None` if there should be no route.
    pub(super) length: Option<f64>,
}

impl Question {
    /// Reads the last five words of a line that has them.
    pub(super) fn read(line: &Line, grid: &Grid) -> Result<Self> {
        let first = line.words.len() - 5;
        let (start, goal) = (line.cell(first, "start", grid)?, line.cell(first + 2, "goal", grid)?);
        let length = line.length()?.filter(|&length| length > 0.0 || start == goal);
        Ok(Self { line: line.number + 1, start, goal, length })
    }
}
