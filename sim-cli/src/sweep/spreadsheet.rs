//! A sweep as CSV: a line for each run.

use serde_json::{Value, json};

use super::{Design, Row};
use crate::phrases::printable;
use crate::{Error, Result};

const FIGURES: [&str; 9] = [
    "outcome",
    "time",
    "attackers",
    "arrived",
    "first_arrival",
    "half_arrived",
    "all_arrived",
    "destroyed",
    "guards_alive",
];

/// The timings come last, so that they are easy to leave out of a comparison.
const REST: [&str; 5] = ["hash", "error", "tick_ms_mean", "tick_ms_p99", "tick_ms_max"];

/// What the heading of every such file has in it.
pub(super) const MARK: &str = ",seed,outcome,time,attackers,";

pub(super) fn render(design: &Design, rows: &[Row]) -> Result<String> {
    let keys = design.axes.iter().map(|axis| axis.key.as_str());
    let heading = ["run"].into_iter().chain(keys).chain(["seed"]).chain(FIGURES).chain(REST);
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(heading.map(inert)).map_err(Error::new)?;
    for row in rows {
        csv.write_record(cells(design, row).iter().map(|it| inert(it))).map_err(Error::new)?;
    }
    let text = String::from_utf8(csv.into_inner().map_err(Error::new)?).map_err(Error::new)?;
    // Without the mark, Excel reads UTF-8 as the local code page.
    Ok(if text.is_ascii() { text } else { format!("\u{feff}{text}") })
}

fn cells(design: &Design, row: &Row) -> Vec<String> {
    let ((configuration, seed), figures) = (design.place(row.run), json!(row.result));
    let mut cells = [vec![row.run.to_string()], design.values(configuration)].concat();
    cells.push(seed.to_string());
    cells.extend(FIGURES.map(|name| match &figures[name] {
        Value::Null => String::new(),
        Value::String(word) => word.clone(),
        number => number.to_string(),
    }));
    // A bare hash such as 1234e56 would be read as a number.
    cells.push(row.result.as_ref().map_or(String::new(), |it| format!("0x{}", it.hash)));
    cells.push(row.error.clone().unwrap_or_default());
    cells.extend([0, 1, 2].map(|it| row.tick_ms.map_or(String::new(), |ms| ms[it].to_string())));
    cells
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn inert(cell: &str) -> String {
    let is_number = cell.parse().is_ok_and(f64::is_finite);
    let is_formula = !is_number && cell.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(cell))
}
