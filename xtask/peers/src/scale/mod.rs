//! How the cost of a tick goes with threads, units and the map, from small games to the largest.

mod growth;
mod large;
mod march;
mod orders;
mod sieges;
mod small;
mod threads;
mod unused;
mod worlds;

use anyhow::Result;

use crate::maps::Maps;
use crate::row::Row;

pub(crate) fn run(_: &Maps) -> Result<Vec<Row>> {
    let mut rows = vec![threads::row(100_000)?];
    rows.extend(growth::rows([10_000, 100_000, 1_000_000])?);
    rows.push(growth::heap(100_000)?);
    rows.extend(small::rows(200, 64)?);
    rows.extend(small::rows(1000, 256)?);
    rows.extend([unused::idle(0, 4096)?, unused::idle(10_000, 4096)?, unused::classes(1000)?]);
    rows.extend([orders::sleepers(100_000)?, orders::fifty_groups(100)?]);
    rows.extend(large::rows(4096)?);
    rows.extend(large::slowest_ticks(large::TRIAL)?);
    rows.extend(sieges::rows(|| march::row(100_000))?);
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use sim_cli::measure::Trial;

    use super::*;

    #[test]
    fn every_row_is_measured_at_a_small_size() -> Result<()> {
        let mut rows = vec![threads::row(300)?, unused::idle(100, 256)?, unused::classes(100)?];
        rows.extend(growth::rows([10, 100, 1000])?);
        rows.push(growth::heap(1000)?);
        rows.extend(small::rows(50, 64)?);
        rows.extend([orders::sleepers(300)?, orders::fifty_groups(2)?]);
        rows.extend(large::rows(512)?);
        rows.extend(large::slowest_ticks(Trial { ticks: Some(3), runs: 1, threads: 1 })?);
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../sim-cli/scenarios/two-doors.toml");
        rows.extend(sieges::largest(file, || march::row(1000))?);
        for row in rows {
            println!("{}: {:.2}. {}", row.work, row.value(), row.note);
            assert!(row.value() > 0.0 && row.value().is_finite());
        }
        Ok(())
    }
}
