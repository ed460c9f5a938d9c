//! The march that a siege is set against: the course as a scenario, timed as `sim-cli bench` would.

use std::path::Path;

use anyhow::Result;
use sim_cli::measure::{Trial, measure};
use sim_cli::scenario::Scenario;

use crate::course::{Course, in_pillar};
use crate::row::Row;

/// It ends before anyone arrives.
const TRIAL: Trial = Trial { ticks: Some(320), runs: 3, threads: 2 };

pub(super) fn row(units: usize) -> Result<Row> {
    let scenario = Scenario::from_text(&scenario(units)?, Path::new("march.toml"), &[])?;
    let mean = measure(&scenario, TRIAL)?.tick_ms.mean;
    Ok(Row::figure(format!("march of {units}, two threads, mean tick"), mean, "ms"))
}

fn scenario(units: usize) -> Result<String> {
    let course = Course::new(units)?;
    let (width, height) = (course.grid.width() as usize, course.grid.height() as usize);
    let row = |y| (0..width).map(|x| if in_pillar([x, y]) { '#' } else { '.' }).collect();
    let mut rows: Vec<Vec<char>> = (0..height).map(row).collect();
    course.starts.iter().for_each(|&[x, y]| rows[y as usize][x as usize] = 'S');
    course.finish().for_each(|[x, y]| rows[y as usize][x as usize] = 'C');
    let rows = rows.iter().map(String::from_iter).collect::<Vec<_>>().join("\n");
    Ok(format!("format = 1\nseed = 1\n[[waves]]\ncount = {units}\n[map]\nrows = '''\n{rows}\n'''"))
}
