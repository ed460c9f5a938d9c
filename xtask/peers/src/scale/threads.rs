//! What a second thread gives us, beside what it gives a loop that shares nothing.

use std::hint::black_box;

use anyhow::{Result, ensure};

use crate::course::{Course, Ours, Runner};
use crate::race::{median, seconds};
use crate::row::Row;

const ROUNDS: usize = 5;

/// Makes the loop last about as long as a round of ticks.
const SPINS_PER_UNIT: usize = 500;

pub(super) fn row(units: usize) -> Result<Row> {
    let course = Course::new(units)?;
    let (mut one, mut two) = (Ours::new(&course)?, Ours::new(&course)?);
    two.horde.set_threads(2);
    let spin = || spin(units * SPINS_PER_UNIT);
    let mut gains = || {
        let ours = seconds(|| one.round()) / seconds(|| two.round());
        (ours, seconds(|| (spin(), spin())) / seconds(|| rayon::join(spin, spin)))
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    let (ours, perfect) = pool.install(|| (0..=ROUNDS).map(|_| gains()).skip(1).unzip());
    ensure!(one.horde.state_hash() == two.horde.state_hash(), "threads changed the result");
    let (ours, perfect) = (median(ours), median(perfect));
    let work = format!("two threads over one, {units} units, as a share of a perfect loop's gain");
    let note = format!("we gain {ours:.2}×, and the loop {perfect:.2}×.");
    Ok(Row::figure(work, 100.0 * ours / perfect, "%").at_least(80.0).with_note(note))
}

/// Enough independent sums to fill a core, as steering does. A single chain would run at full
/// speed on each of two threads that share one core, which no real work does.
fn spin(turns: usize) -> [f32; 64] {
    let mut sums: [f32; 64] = black_box(std::array::from_fn(|i| i as f32));
    for _ in 0..black_box(turns) {
        sums.iter_mut().for_each(|sum| *sum = *sum * 0.999 + 1.0);
    }
    black_box(sums)
}
