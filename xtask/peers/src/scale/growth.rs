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
    let [crowd, lone] = ["crowd", "lone"].map(|key| bytes[key].as_f64().context(key));
    let (crowd, lone) = (crowd?, lone?);
    let note = format!(
        "what a marching horde holds, with its scratch and spare capacity, less the {:.1} MB that \
         one unit needs on the same map.",
        lone / 1e6
    );
    let each = (crowd - lone) / (units - 1) as f64;
    Ok(Row::figure(format!("heap, {units} units"), each, "bytes a unit")
        .at_most(256.0)
        .with_note(note))
}
