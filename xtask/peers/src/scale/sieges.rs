//! Whole sieges of real maps, where their files lie beside the checkout.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::apart;
use crate::row::Row;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/cases/real");

/// A frame at 60 Hz.
const FRAME_MS: f64 = 16.7;

/// `march` measures the mean tick of as many units as the larger siege has, on the march.
pub(super) fn rows(march: impl Fn() -> Result<Row>) -> Result<Vec<Row>> {
    let [small, large] = ["siege-10k", "siege-100k"].map(|name| format!("{FOLDER}/{name}.toml"));
    if !(Path::new(&small).exists() && Path::new(&large).exists()) {
        eprintln!("Leaving out the sieges, which are not in {FOLDER}");
        return Ok(vec![march()?]);
    }
    let measured = apart::run("siege", &[&small, "1", "1"])?;
    let ns = number(&measured, "/ns_per_unit")?;
    let row = Row::figure("siege-10k, one thread", ns, "ns a unit").with_note(shares(&measured)?);
    Ok([vec![row], largest(&large, march)?].concat())
}

pub(super) fn largest(file: &str, march: impl Fn() -> Result<Row>) -> Result<Vec<Row>> {
    // The march lasts seconds and the siege minutes, so one slow spell could flatter the ratio.
    let (before, measured, after) = (march()?, apart::run("siege", &[file, "3", "2"])?, march()?);
    let march = if before.value() < after.value() { before } else { after };
    let march_ms = march.value();
    let tick = |figure: &str| number(&measured, &format!("/tick_ms/{figure}"));
    let (mean, p99, max) = (tick("mean")?, tick("p99")?, tick("max")?);
    let name = Path::new(file).file_stem().unwrap_or_default().display();
    let row = |what: &str, value, unit: &str| Row::figure(format!("{name}, {what}"), value, unit);
    let mut rows = vec![
        march,
        row("two threads, mean tick", mean, "ms").with_note(shares(&measured)?),
        row("siege over march", mean / march_ms, "×").at_most(1.4),
        row("p99 tick", p99, "ms").at_most(FRAME_MS),
        row("p99 over mean", p99 / mean, "×").at_most(1.4),
        row("slowest over mean", max / mean, "×").at_most(4.0),
    ];
    let peak = measured["peak_memory_mb"].as_f64();
    rows.extend(peak.map(|peak| row("peak memory of the process", peak, "MB").at_most(300.0)));
    Ok(rows)
}

/// Where the time goes.
fn shares(measured: &Value) -> Result<String> {
    let mean = number(measured, "/tick_ms/mean")?;
    let phases = measured["phases"].as_object().context("no phases")?;
    let share = |(name, cost)| Ok((name, 100.0 * number(cost, "/ms")? / mean));
    let mut shares = phases.iter().map(share).collect::<Result<Vec<_>>>()?;
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    let shares: Vec<_> = shares.iter().map(|(name, share)| format!("{name} {share:.0}%")).collect();
    Ok(format!("of {} ticks, {}.", measured["ticks"], shares.join(", ")))
}

fn number(json: &Value, pointer: &str) -> Result<f64> {
    json.pointer(pointer).and_then(Value::as_f64).with_context(|| format!("no {pointer}"))
}
