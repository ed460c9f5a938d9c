//! Missions as people type them.

use super::Mission;
use crate::Cell;

/// Each name, and how its mission is written.
const NAMES: [(&str, &str); 6] = [
    ("go to", "go to 12,5"),
    ("attack", "attack, or attack 12,5"),
    ("wait", "wait 2.5, in seconds up to 86400"),
    ("patrol", "patrol 1,1 8,1 8,6 x3, with two cells or more and 1 to 10000 laps"),
    ("tour", "tour"),
    ("tour the map", "tour"),
];

/// A name is taken for a known one when at least this share of it needs no edit.
const LIKENESS: f64 = 0.75;

/// A name this long is like none, and comparing takes the product of two lengths.
const LONGEST_NAME: usize = 40;

/// A mission that was typed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parsed {
    /// What was meant.
    pub mission: Mission,
    /// What to tell whoever typed it, if the name was misspelt.
    pub warning: Option<String>,
}

/// Why some text is not a mission.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MissionError {
    /// The name is like no known name, or like several.
    #[error("unknown mission `{0}`; the missions are go to, attack, wait, patrol and tour")]
    UnknownName(String),
    /// What follows the name does not suit it. This says how the mission is written.
    #[error("expected a mission such as: {0}")]
    BadArguments(&'static str),
}

impl Mission {
    /// Reads `go to 12,5`, `attack`, `attack 12,5`, `wait 2.5`, `patrol 1,1 8,1 x3` or `tour`.
    ///
    /// Case, spacing and brackets round a cell do not matter. A name that is at least 75% like
    /// exactly one known name, by Levenshtein distance, is accepted with a warning.
    pub fn parse(text: &str) -> Result<Parsed, MissionError> {
        let text = text.to_lowercase();
        // The hyphen of `go-to` is no minus sign.
        let begins_arguments = |&(at, c): &(usize, char)| {
            c.is_ascii_digit()
                || "[(+-.".contains(c) && !text[at + 1..].starts_with(char::is_alphabetic)
        };
        let start = text.char_indices().find(begins_arguments).map(|(at, _)| at);
        let (typed, rest) = text.split_at(start.unwrap_or(text.len()));
        let typed = typed.split_whitespace().collect::<Vec<_>>().join(" ");
        let Some((name, usage)) = known_name(&typed, &NAMES) else {
            return Err(MissionError::UnknownName(typed.chars().take(LONGEST_NAME).collect()));
        };
        let mission = Self::with_arguments(name, rest).ok_or(MissionError::BadArguments(usage))?;
        let warning = (typed != name).then(|| format!("mission `{typed}` is taken as `{name}`"));
        Ok(Parsed { mission, warning })
    }

    fn with_arguments(name: &str, text: &str) -> Option<Self> {
        if name == "wait" {
            let unit =
                ["seconds", "second", "s"].iter().find_map(|it| text.trim().strip_suffix(it));
            let seconds = unit.unwrap_or(text).trim().parse().ok()?;
            return (0.0..=Self::MAX_WAIT_SECONDS)
                .contains(&seconds)
                .then_some(Self::Wait(seconds));
        }
        let (text, laps) = match text.split_once(['x', '×']) {
            Some((cells, laps)) => (cells, Some(laps.trim().parse().ok()?)),
            None => (text, None),
        };
        match (name, &cells(text)?[..], laps) {
            ("go to", &[cell], None) => Some(Self::GoTo(cell)),
            ("attack", cells @ ([] | [_]), None) => Some(Self::Attack(cells.first().copied())),
            ("patrol", cells @ [_, _, ..], None | Some(1..=Self::MAX_LAPS)) => {
                Some(Self::Patrol(cells.to_vec(), laps.unwrap_or(1)))
            }
            ("tour" | "tour the map", [], None) => Some(Self::Tour),
            _ => None,
        }
    }
}

fn known_name<T: Copy>(typed: &str, known: &[(&'static str, T)]) -> Option<(&'static str, T)> {
    if typed.len() > LONGEST_NAME {
        return None;
    }
    let exact = known.iter().find(|it| it.0 == typed);
    let mut alike =
        known.iter().filter(|it| strsim::normalized_levenshtein(typed, it.0) >= LIKENESS);
    exact.or(alike.next().filter(|_| alike.next().is_none())).copied()
}

/// Whole numbers, two to a cell.
fn cells(text: &str) -> Option<Vec<Cell>> {
    let words = text.split(|c: char| c.is_whitespace() || ",[]()".contains(c));
    let numbers = words.filter(|it| !it.is_empty()).map(|it| it.parse().ok());
    let numbers: Vec<i32> = numbers.collect::<Option<_>>()?;
    let (pairs, odd) = numbers.as_chunks::<2>();
    odd.is_empty().then(|| pairs.iter().map(|&pair| pair.into()).collect())
}

#[cfg(test)]
mod tests {
    use super::known_name;

    #[test]
    fn a_name_that_is_like_two_is_taken_for_neither() {
        let known = [("wait", ()), ("wail", ())];
        assert_eq!(known_name("wain", &known), None);
        assert_eq!(known_name("wail", &known), Some(("wail", ())));
        assert_eq!(known_name("bait", &known), Some(("wait", ())));
    }
}
