//! `--set key=value`.

use std::fmt;
use std::str::FromStr;

use serde_json::Value as Schema;
use toml::{Table, Value};

use super::{schema, shape};
use crate::{Error, Result};

/// A change to one key of a scenario, such as `waves.0.count=2000`.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    key: Vec<String>,
    value: String,
    /// The flag and its text, for errors.
    typed: String,
}

impl FromStr for Override {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let mut key = vec![String::new()];
        let mut quote = None;
        for (at, c) in typed.char_indices() {
            match (quote, c) {
                (None, '"' | '\'') => quote = Some(c),
                (Some(open), _) if c == open => quote = None,
                (None, '.' | '[') => key.push(String::new()),
                (None, ']') => {}
                (None, '=') if key.iter().all(|part| !part.trim().is_empty()) => {
                    let key = key.iter().map(|part| part.trim().to_owned()).collect();
                    let value = typed[at + 1..].trim().to_owned();
                    return Ok(Self { key, value, typed: format!("--set {typed}") });
                }
                (None, '=') => break,
                _ => key.last_mut().into_iter().for_each(|part| part.push(c)),
            }
        }
        Err(Error::new("expected a key, `=` and a value, such as waves.0.count=2000"))
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.typed)
    }
}

impl Override {
    /// A change that came from another flag than `--set`.
    pub fn from_flag(flag: &str, typed: &str) -> Result<Self> {
        let change: Result<Self> = typed.parse();
        let typed = format!("{flag} {typed}");
        Ok(Self { typed: typed.clone(), ..change.map_err(|error| error.in_flag(typed))? })
    }

    /// Its value, if it sets this top-level key to a number.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.value.parse().ok().filter(|_| self.key == [key])
    }

    /// Its key and value, as they were typed.
    pub fn setting(&self) -> &str {
        self.typed.split_once(' ').map_or(&self.typed, |(_flag, setting)| setting)
    }

    /// The entry of this top-level table that it changes, if it changes one.
    pub(super) fn entry_of(&self, table: &str) -> Option<&str> {
        self.key.get(1).filter(|_| self.key[0] == table).map(String::as_str)
    }

    /// Sets the key, and makes the tables that lead to it. An index one past a list's end adds to it.
    pub(crate) fn apply(&self, root: &mut Value) -> Result<()> {
        let (mut slot, mut rule) = (root, schema());
        for part in &self.key {
            rule = shape::inside(rule, part)?;
            let list = shape::allows(rule, "array") && rule.get("items").is_some();
            let empty = if list { Value::Array(Vec::new()) } else { Value::Table(Table::new()) };
            slot = enter(slot, part, empty)?;
        }
        *slot = self.value_for(rule);
        Ok(())
    }

    /// Whether a fault in `key` is this override's doing. `in_file`: the file has that key too.
    pub(super) fn wrote(&self, key: &[String], in_file: bool) -> bool {
        key.starts_with(&self.key) || (!in_file && !key.is_empty() && self.key.starts_with(key))
    }

    /// A shell eats quotes, so text needs none.
    fn value_for(&self, rule: &Schema) -> Value {
        match self.value.parse::<Value>() {
            Ok(value) if value.is_str() || !shape::allows(rule, "string") => value,
            Ok(value) if rule.get("anyOf").is_some() => value,
            _ => Value::String(self.value.clone()),
        }
    }
}

fn enter<'a>(outer: &'a mut Value, part: &str, empty: Value) -> Result<&'a mut Value> {
    match outer {
        Value::Table(table) => Ok(table.entry(part).or_insert(empty)),
        Value::Array(items) => {
            let count = items.len();
            let index = part.parse().ok().filter(|&index: &usize| index <= count);
            let index = index.ok_or_else(|| {
                Error::new(format!("there is no item `{part}` in a list of {count}"))
                    .help(format!("items are numbered from 0, and {count} adds one"))
            })?;
            if index == count {
                items.push(empty);
            }
            Ok(&mut items[index])
        }
        other => Err(Error::new(format!("there is no `{part}` inside {}", shape::describe(other)))),
    }
}
