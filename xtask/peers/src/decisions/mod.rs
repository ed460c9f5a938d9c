//! How good the horde's decisions are. These are simulated seconds, the same on every machine.

mod bases;
mod forcing;
mod march;
mod tricks;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use rayon::prelude::*;
use sim_cli::scenario::{Override, Scenario};

use crate::maps::Maps;
use crate::race::Times;
use crate::row::Row;

const BASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/cases/bases");

/// Units, and the most for the share of the time without teamwork and for the seconds with it.
const HORDES: [(u32, f64, f64); 3] = [(20, 1.02, 33.0), (200, 0.85, 43.0), (2000, 0.30, 57.0)];

/// The sizes of wave that the bots play against: that of the bases, and one that tricks bite harder on.
const TRICKED: [u32; 2] = [20, 200];

const RIVALS: [(&str, &str); 3] = [
    ("no teamwork", "tuning.teamwork=false"),
    ("reluctance 0", "profiles.grunt.reluctance=0"),
    ("reluctance 1000", "profiles.grunt.reluctance=1000"),
];

pub(crate) fn run(_: &Maps) -> Result<Vec<Row>> {
    let bases = bases()?;
    let mut rows = Vec::new();
    for (count, most_share, most_seconds) in HORDES {
        let size = format!("waves.0.count={count}");
        let (ours, u_turns): (Vec<f64>, Vec<f64>) =
            each(&bases, &[&size], march::with_u_turns)?.into_iter().unzip();
        let work = |what: &str| format!("{count} units, {} bases: {what}", bases.len());
        rows.push(
            Row::figure(work("until half have arrived"), geometric_mean(&ours), "s")
                .at_most(most_seconds),
        );
        for (name, setting) in RIVALS {
            let theirs = each(&bases, &[&size, setting], march::until_half)?;
            let times = Times { ours: geometric_mean(&ours), peer: geometric_mean(&theirs) };
            rows.push(Row::ratio(work("until half have arrived"), name, times));
            if name == RIVALS[0].0 {
                let worst = ours
                    .iter()
                    .zip(&theirs)
                    .map(|(ours, theirs)| ours / theirs)
                    .fold(0.0, f64::max);
                rows.push(
                    Row::figure(work("with teamwork over without"), 1.0 / times.ratio(), "×")
                        .at_most(most_share),
                );
                rows.push(
                    Row::figure(work("the same on the worst base"), worst, "×").at_most(1.10),
                );
            }
        }
        rows.push(Row::figure(work("U-turns"), mean(&u_turns), "a unit").at_most(0.3));
    }
    let shares: sim_cli::Result<Vec<f64>> =
        (0..20_u64).into_par_iter().map(forcing::over_best).collect();
    let excess = 100.0 * (mean(&shares?) - 1.0);
    let work =
        "20 units, 20 generated bases: time for the core to fall, above the best set of breaches";
    rows.push(Row::figure(work, excess, "%").at_most(3.0));
    for count in TRICKED {
        let defences = each(&bases, &[&format!("waves.0.count={count}")], tricks::play)?;
        rows.extend(tricks::rows(count, &defences)?);
    }
    Ok(rows)
}

/// The path and text of each base: those beside the checkout, or else generated ones.
fn bases() -> Result<Vec<(PathBuf, String)>> {
    if !Path::new(BASES).is_dir() {
        let text = |seed| bases::Base::new(seed, 'W').scenario(u32::MAX, "absorbs = true");
        return Ok((0..8).map(|seed| (format!("base-{seed}.toml").into(), text(seed))).collect());
    }
    let mut paths: Vec<PathBuf> =
        fs::read_dir(BASES)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.sort();
    paths.into_iter().map(|path| Ok((path.clone(), fs::read_to_string(path)?))).collect()
}

fn each<T: Send>(
    bases: &[(PathBuf, String)],
    settings: &[&str],
    play: fn(&Scenario) -> sim_cli::Result<T>,
) -> Result<Vec<T>> {
    let settings = settings.iter().map(|text| text.parse().map_err(|cause| anyhow!("{cause}")));
    let settings: Vec<Override> = settings.collect::<Result<_>>()?;
    bases
        .par_iter()
        .map(|(path, text)| Ok(play(&Scenario::from_text(text, path, &settings)?)?))
        .collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn geometric_mean(values: &[f64]) -> f64 {
    libm::exp(values.iter().map(|&value| libm::log(value)).sum::<f64>() / values.len() as f64)
}
