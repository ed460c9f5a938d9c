//! A value for each cell, as runs of equal ones.

use super::error::LoadError;
use super::v1::Runs;
use crate::Grid;

pub(super) fn of<T: PartialEq>(values: impl Iterator<Item = T>) -> Runs<T> {
    let mut runs = Runs::new();
    for value in values {
        match runs.last_mut() {
            Some((last, count)) if *last == value => *count += 1,
            _ => runs.push((value, 1)),
        }
    }
    runs
}

pub(super) fn expand<'a, T: Copy>(
    runs: &'a Runs<T>,
    grid: &Grid,
) -> Result<impl Iterator<Item = T> + use<'a, T>, LoadError> {
    let cells: u64 = runs.iter().map(|&(_, count)| u64::from(count)).sum();
    if cells != u64::from(grid.width() * grid.height()) {
        return Err(LoadError::Corrupt("the map's cells do not match its size"));
    }
    Ok(runs.iter().flat_map(|&(value, count)| std::iter::repeat_n(value, count as usize)))
}
