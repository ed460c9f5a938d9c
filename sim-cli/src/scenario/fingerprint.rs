//! What tells one scenario from another, in a way that later releases keep.
//!
//! Saves and journals hold these sums, so they stay CRC-32 and not the workspace's own hash.

use std::collections::BTreeMap;

use crc32fast::Hasher;
use serde::{Deserialize, Serialize};
use toml::Value;

use super::Level;

/// These change nothing in how a siege is played.
const IDLE_KEYS: [&str; 3] = ["expect", "format", "name"];

/// A checksum of each top-level key as it was written or set. Comments, layout and the order of keys
/// do not count, nor do defaults, which a later release may have more of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint(BTreeMap<String, u32>);

impl Fingerprint {
    pub(super) fn of(root: &Value) -> Self {
        let keys = root.as_table().into_iter().flatten();
        let keys = keys.filter(|(key, _)| !IDLE_KEYS.contains(&key.as_str()));
        Self(keys.map(|(key, value)| (key.clone(), sum(value))).collect())
    }

    /// The map counts as it was understood, since it may be in a file of its own. The first
    /// `listed_links` are not in that.
    pub(super) fn with_level(mut self, level: &Level, listed_links: usize) -> Self {
        let mut sum = Hasher::new();
        sum.update(level.rows().join("\n").as_bytes());
        let healths = level.standing().map(|it| it.build.health);
        for number in [level.cell_size].into_iter().chain(level.origin).chain(healths) {
            sum.update(&number.to_le_bytes());
        }
        level.standing().for_each(|it| sum.update(&[it.build.material.index() as u8]));
        for link in &level.links[listed_links..] {
            let ends = [link.from.x, link.from.y, link.to.x, link.to.y].map(|it| it as u32);
            let build =
                [link.seconds.to_bits(), link.interval.to_bits(), link.width, link.one_way.into()];
            ends.iter().chain(&build).for_each(|number| sum.update(&number.to_le_bytes()));
            sum.update(level.kind_of(link).as_bytes());
        }
        self.0.insert("map".to_owned(), sum.finalize());
        self
    }

    /// The first key in which the two differ.
    pub fn difference<'a>(&'a self, other: &'a Self) -> Option<&'a str> {
        let mut keys = self.0.keys().chain(other.0.keys());
        keys.find(|&key| self.0.get(key) != other.0.get(key)).map(String::as_str)
    }
}

fn sum(value: &Value) -> u32 {
    let text = match value {
        Value::Table(table) => {
            let sorted: BTreeMap<_, _> = table.iter().collect();
            sorted.iter().map(|(key, value)| format!("{key}={},", sum(value))).collect()
        }
        Value::Array(items) => items.iter().map(|item| format!("{},", sum(item))).collect(),
        Value::String(text) => text.clone(),
        // 3.0 is written "3", as the integer is.
        Value::Float(number) => number.to_string(),
        other => other.to_string(),
    };
    crc32fast::hash(text.as_bytes())
}
