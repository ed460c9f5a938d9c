//! Time and memory for each unit, as the crowd grows at one density.

use anyhow::{Context, Result};

use crate::apart;
use crate::course::{Course, Ours, Runner, TICKS_PER_ROUND};
use crate::race::{median, seconds};
use crate::row::Row;

const ROUNDS: usize = 3;

pub(super) fn rows(sizes: [usize; 3]) -> Result<Vec<Row>> {
    let crowds = sizes.iter().map(|&units| Ours::new(&Course::new(units)?));
    let mut crowds = crowds.collect::<Result<Vec<_>>>()?;
    // The first tick builds the fields.
    crowds.iter_mut().for_each(Ours::tick);
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        for ((crowd, times), units) in crowds.iter_mut().zip(&mut times).zip(sizes) {
            times.push(seconds(|| crowd.round()) * 1e9 / (TICKS_PER_ROUND * units) as f64);
        }
    }
    let ns = times.map(median);
    let cost = |i: usize| {
        Row::figure(format!("{} units marching, one thread", sizes[i]), ns[i], "ns a unit")
    };
    let step = |i: usize| {
        let work = format!("time for each unit, {} over {}", sizes[i], sizes[i - 1]);
        Row::figure(work, ns[i] / ns[i - 1], "×").at_most(1.5)
    };
    Ok((0..3).map(cost).chain((1..3).map(step)).collect())
}

pub(super) fn heap(units: usize) -> Result<Row> {
    let bytes = apart::run("heap", &[&units.to_string()])?;
    let [crowd, tenth] = ["crowd", "tenth"].map(|key| bytes[key].as_f64().context(key));
    let (crowd, tenth) = (crowd?, tenth?);
    let note = format!(
        "what each further unit adds to a marching horde, with scratch and spare capacity. With \
         its map and fields it holds {:.1} MB, and {:.1} MB with a tenth of the units.",
        crowd / 1e6,
        tenth / 1e6
    );
    let each = (crowd - tenth) / (units - units / 10) as f64;
    Ok(Row::figure(format!("heap, {units} units"), each, "bytes a unit")
        .at_most(252.0)
        .with_note(note))
}
