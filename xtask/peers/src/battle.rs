//! Two armies in contact, on two threads beside one, and beside our own 0.1.0.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use sim_cli::measure::{Trial, measure};
use sim_cli::scenario::Scenario;

use crate::maps::Maps;
use crate::race::{Times, median};
use crate::releases::{FIRST, Release, output};
use crate::row::Row;

const MELEE: &str = "health = 400";
const RANGED: &str = "range = 8\nsight = 12\nhealth = 400";

/// Eight seconds, in which the armies meet and the first fall.
const TICKS: u64 = 480;
const ROUNDS: usize = 3;

/// The length of the front, in cells. A post of guards stands in every tenth row.
const FRONT: usize = 1000;
const POSTS: usize = FRONT / 10;

pub(crate) fn run(_: &Maps) -> Result<Vec<Row>> {
    let mut rows = vec![
        row("melee", MELEE, 1000, TICKS)?,
        row("melee", MELEE, 10_000, TICKS)?,
        row("ranged", RANGED, 1000, TICKS)?,
        row("ranged", RANGED, 10_000, TICKS)?.at_least(1.5),
    ];
    if let Some(first) = Release::first()? {
        let programs = [Release::today().build("sim-cli")?, first.build("sim-cli")?];
        for (name, profile) in [("melee", MELEE), ("ranged", RANGED)] {
            let file = first.write("battle.toml", scenario(10_000, profile).as_bytes())?;
            let work = format!("{name}, 10000 a side, one thread");
            rows.push(since_first(&work, &programs, &file).context(work)?.at_least(1.5));
        }
    }
    Ok(rows)
}

/// Today's `sim-cli` and that of 0.1.0 take turns at the same scenario.
fn since_first(work: &str, programs: &[impl AsRef<Path>; 2], file: &Path) -> Result<Row> {
    let (mut seconds, mut units) = ([Vec::new(), Vec::new()], [0.0; 2]);
    for side in [0, 1].repeat(ROUNDS) {
        let mut bench = Command::new(programs[side].as_ref());
        bench.arg("bench").arg(file).args(["--json", "--threads=1", &format!("--ticks={TICKS}")]);
        let measured: Value = serde_json::from_slice(&output(&mut bench)?)?;
        let number = |pointer| measured.pointer(pointer).and_then(Value::as_f64).context(pointer);
        ensure!(number("/counters/strikes")? > 0.0, "the armies never met");
        seconds[side].push(number("/tick_ms/mean")? / 1e3);
        units[side] = number("/units")?;
    }
    let [ours, peer] = seconds.map(median);
    let note = format!(
        "{:.0} ns a unit today, and {:.0} in 0.1.0. The rules have changed since, so the two battles \
        differ: {:.0} units are alive on average today, and {:.0} in 0.1.0.",
        ours * 1e9 / units[0],
        peer * 1e9 / units[1],
        units[0],
        units[1]
    );
    Ok(Row::ratio(work, FIRST, Times { ours, peer }).with_note(note))
}

fn row(name: &str, profile: &str, each: usize, ticks: u64) -> Result<Row> {
    let scenario = Scenario::from_text(&scenario(each, profile), Path::new("battle.toml"), &[])?;
    let play = |threads| measure(&scenario, Trial { ticks: Some(ticks), runs: 1, threads });
    let (mut ours, mut peer, mut units) = (Vec::new(), Vec::new(), 0.0);
    for _ in 0..ROUNDS {
        let (two, one) = (play(2)?, play(1)?);
        ensure!(one.hash == two.hash, "{name}, {each} a side: a second thread changed the hash");
        ensure!(one.counters.strikes > 0, "{name}, {each} a side: the armies never met");
        ours.push(two.tick_ms.mean / 1e3);
        peer.push(one.tick_ms.mean / 1e3);
        units = one.units;
    }
    let times = Times { ours: median(ours), peer: median(peer) };
    let (two, one) = (times.ours * 1e9 / units, times.peer * 1e9 / units);
    Ok(Row::ratio(format!("{name}, {each} a side, two threads"), "our one thread", times)
        .with_note(format!("{one:.0} ns a unit on one thread, and {two:.0} on two.")))
}

/// A wave in ranks, and a line of guards four cells east of it. Both sides have this profile.
fn scenario(each: usize, profile: &str) -> String {
    let depth = each.div_ceil(FRONT);
    let mut text = "format = 1\n[core]\nhealth = inf\n[map]\nrows = '''\n".to_owned();
    for y in 0..FRONT {
        let last = if y == FRONT / 2 { 'C' } else { '.' };
        let _ = writeln!(text, "{:.>60}{last:.>68}", "S".repeat(depth));
    }
    let _ = writeln!(text, "'''\n[profiles.a]\n{profile}\n[profiles.d]\n{profile}");
    let _ = writeln!(text, "[[waves]]\nprofile = 'a'\ncount = {each}");
    for post in 0..POSTS {
        let (count, x, y) = (each / POSTS, 64 + depth / 2, 5 + 10 * post);
        let _ = writeln!(text, "[[guards]]\nprofile = 'd'\ncount = {count}\nat = [{x}, {y}]");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_battle_is_fought_and_measured() {
        assert!(row("ranged", RANGED, 100, 30).unwrap().value() > 0.0);
    }
}
