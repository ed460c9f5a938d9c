//! `--vary` and `--shard`, as they are typed.

use std::collections::BTreeSet;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// For a whole sweep, and so for one axis.
pub(super) const MAX_CONFIGURATIONS: usize = 10_000;

/// A key of the scenario, and the values that it takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// As `--set` takes it.
    pub key: String,
    /// At least one, and no two the same.
    pub values: Vec<String>,
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let parts = split_outside(typed, '=');
        let (key, Some(list)) = (parts[0].trim(), typed.get(parts[0].len() + 1..)) else {
            return Err("expected a key, `=` and values, such as waves.0.count=10,20,40".into());
        };
        if key == "seed" {
            return Err("use --seeds N for seeds, and --set seed=S for the first of them".into());
        }
        let mut values = Vec::new();
        for item in split_outside(list, ',').into_iter().map(str::trim) {
            match range(item) {
                _ if item.is_empty() => return Err("a value is missing".into()),
                Some(steps) => values.extend(steps?),
                None => values.push(item.to_owned()),
            }
        }
        let mut seen = BTreeSet::new();
        match values.iter().find(|&value| !seen.insert(value)) {
            Some(value) => Err(format!("{value:?} is given twice")),
            None => Ok(Self { key: key.to_owned(), values }),
        }
    }
}

/// Splits at each `mark` that is in no quotes or brackets.
fn split_outside(text: &str, mark: char) -> Vec<&str> {
    let (mut depth, mut quote) = (0, None);
    let is_cut = |c: char| {
        match (quote, c) {
            (Some(open), _) => quote = (c != open).then_some(open),
            (None, '"' | '\'') => quote = Some(c),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth -= 1,
            _ => return c == mark && depth == 0,
        }
        false
    };
    text.split(is_cut).collect()
}

/// The values of `FIRST..LAST` or `FIRST..LAST:STEP`, if the item has that form.
fn range(item: &str) -> Option<Result<Vec<String>, String>> {
    /// A step such as 0.1 is not exact, so its multiples are rounded to this many parts of 1.
    const GRAIN: f64 = 1e9;
    let (first, rest) = item.split_once("..")?;
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let [first, last, step] = [first, last, step].map(|it| it.trim().parse::<f64>().ok());
    let (first, last, step) = (first?, last?, step?);
    let steps = ((last - first) / step + 1.0 / GRAIN).floor();
    if !(step > 0.0 && step.is_finite() && (0.0..MAX_CONFIGURATIONS as f64).contains(&steps)) {
        return Some(Err(format!("{item} must rise, in fewer than {MAX_CONFIGURATIONS} steps")));
    }
    let value = |count: u32| ((first + step * f64::from(count)) * GRAIN).round() / GRAIN;
    Some(Ok((0..=steps as u32).map(|count| value(count).to_string()).collect()))
}

/// One of several equal parts of a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// Runs are dealt in turn, so that each shard has its share of the slow ones.
    pub fn has(self, run: usize) -> bool {
        run % self.count == self.number - 1
    }

    pub(super) fn file_name(self) -> String {
        format!("shard-{}-of-{}.jsonl", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let pair = typed.split_once('/').and_then(|(number, count)| {
            Some(Self { number: number.trim().parse().ok()?, count: count.trim().parse().ok()? })
        });
        pair.filter(|it| (1..=it.count).contains(&it.number))
            .ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}
