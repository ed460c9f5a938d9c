//! `heap UNITS`: the bytes that a marching horde holds. Counting them replaces the allocator, which
//! would slow every peer that allocates if it were done in the program that times them.

use anyhow::{Context, Result};
use peers::course::{Course, Ours, Runner};

fn main() -> Result<()> {
    let units = std::env::args().nth(1).context("usage: heap UNITS")?.parse()?;
    let mut course = Course::new(units)?;
    let crowd = held(&course)?;
    // A lone unit would not do: it has no crowd field, whose memory goes with the map.
    course.starts.truncate(units / 10);
    println!("{}", serde_json::json!({ "crowd": crowd, "tenth": held(&course)? }));
    Ok(())
}

fn held(course: &Course) -> Result<i64> {
    let mut kept = None;
    let counted = allocation_counter::measure(|| {
        kept = Some(Ours::new(course).map(|mut ours| {
            (0..2).for_each(|_| ours.round());
            ours
        }));
    });
    kept.transpose()?;
    Ok(counted.bytes_current)
}
