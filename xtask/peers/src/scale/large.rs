//! Large worlds: how soon units have their ways, what memory that takes, and the slowest tick.

use std::path::Path;

use anyhow::{Result, bail};
use breachwork_agents::{Order, Unit};
use sim_cli::measure::{Trial, measure};
use sim_cli::scenario::Scenario;
use sim_cli::siege::Siege;

use super::worlds;
use crate::apart;
use crate::row::Row;

/// Fifteen seconds, in which the units reach the walls and break some.
pub(super) const TRIAL: Trial = Trial { ticks: Some(900), runs: 5, threads: 1 };

const SLOWEST_NOTE: &str = "500 units, on one thread, over the same among 10 walls on 512².";

/// `side` is that of the largest map.
pub(super) fn rows(side: usize) -> Result<Vec<Row>> {
    let (half, quarter) = (side / 2, side / 4);
    let heads_north = |unit: Unit| unit.velocity()[1] < -0.3;
    let turn = seconds_until(&worlds::shut_door(half, false), heads_north)?;
    let late = seconds_until(&worlds::shut_door(half, true), heads_north)?;
    let march = worlds::far_march(side);
    let under_way = seconds_until(&march, |unit| matches!(unit.order(), Order::AttackMove(_)))?;
    let mut rows = vec![
        Row::figure(format!("a door shuts on {half}²: until 16 classes have turned"), turn, "s")
            .at_most(1.0),
        Row::figure("the same, until a late wave sets off", late, "s").at_most(1.0),
        Row::figure(
            format!("16 classes far off on {side}²: until all are under way"),
            under_way,
            "s",
        )
        .at_most(3.0),
    ];
    let memory = |work: String, most| move |peak| Row::figure(work, peak, "MB").at_most(most);
    rows.extend(peak(&march)?.map(memory("the same, peak memory of the process".into(), 500.0)));
    let work = format!("64 classes on {quarter}², peak memory of the process");
    rows.extend(peak(&worlds::classes(quarter))?.map(memory(work, 150.0)));
    Ok(rows)
}

pub(super) fn slowest_ticks(trial: Trial) -> Result<Vec<Row>> {
    let slowest = |text: &str| anyhow::Ok(measure(&load(text)?, trial)?.tick_ms.max);
    let plain = worlds::strewn(10, "health = 100", "");
    let games = [
        ("shooters of range 64", worlds::shooters(64)),
        ("50,000 walls", worlds::strewn(50_000, "health = 100", "")),
        (
            "1,000 towers of range 64, with caution",
            worlds::strewn(1000, "health = 100, range = 64, dps = 0.01", "caution = 1"),
        ),
        (
            "1,000 towers, raided from range 10",
            worlds::strewn(1000, "health = 100, range = 6, dps = 0.1", "range = 10\nraids = ['T']"),
        ),
    ];
    let row = |(name, text): (&str, String)| {
        let ratio = slowest(&text)? / slowest(&plain)?;
        Ok(Row::figure(format!("slowest tick, {name}"), ratio, "×").at_most(3.0))
    };
    let mut rows = games.into_iter().map(row).collect::<Result<Vec<_>>>()?;
    rows[0].note = SLOWEST_NOTE.into();
    Ok(rows)
}

fn load(text: &str) -> Result<Scenario> {
    Ok(Scenario::from_text(text, Path::new("large.toml"), &[])?)
}

/// The game time from [`worlds::MOMENT`] until this has been true of every unit.
fn seconds_until(text: &str, holds: impl Fn(Unit) -> bool) -> Result<f64> {
    let scenario = load(text)?;
    let (mut siege, mut done) = (Siege::new(&scenario)?, std::collections::BTreeSet::new());
    while siege.outcome().is_none() {
        siege.tick()?;
        let units =
            siege.horde().units().filter(|&unit| siege.time() > worlds::MOMENT && holds(unit));
        done.extend(units.map(|unit| unit.id().to_bits()));
        if done.len() == scenario.attackers() as usize {
            return Ok(siege.time() - worlds::MOMENT);
        }
    }
    bail!("the run ended while some units were still waiting")
}

fn peak(text: &str) -> Result<Option<f64>> {
    let file = std::env::temp_dir().join(format!("breachwork-large-{}.toml", std::process::id()));
    std::fs::write(&file, text)?;
    let measured = apart::run("siege", &[&file.to_string_lossy(), "1", "2"]);
    std::fs::remove_file(file)?;
    Ok(measured?["peak_memory_mb"].as_f64())
}
