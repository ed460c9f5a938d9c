//! The keys of `[map.symbols]` that name tiles by id, such as `dungeon:3,12-15`.

use std::collections::BTreeMap;

use super::name::{fold, narrow};
use crate::legend::Kind;
use crate::{Error, Result, suggest};

/// Some ids in a row, with both ends.
struct Run<'a> {
    key: &'a str,
    first: u32,
    last: u32,
    kind: Kind,
}

#[derive(Default)]
pub(super) struct Ranges<'a> {
    /// By the folded name of their tileset.
    runs: BTreeMap<String, Vec<Run<'a>>>,
    /// The file's tilesets by folded name, each as it is spelt and with its highest id.
    tilesets: BTreeMap<String, (String, u32)>,
}

/// The tileset that a key names, and the first and last id of each of its runs.
fn parse(key: &str) -> Option<(String, Vec<[u32; 2]>)> {
    let key = narrow(key);
    let (tileset, ids) = key.rsplit_once(':')?;
    let run = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Some([first.trim().parse().ok()?, last.trim().parse().ok()?])
    };
    Some((tileset.trim().to_owned(), ids.split(',').map(run).collect::<Option<_>>()?))
}

impl<'a> Ranges<'a> {
    /// Takes note of a key, if it has the form of a range.
    pub(super) fn add(&mut self, key: &'a str, kind: Kind) {
        if let Some((tileset, runs)) = parse(key) {
            let runs = runs.into_iter().map(|[first, last]| Run { key, first, last, kind });
            self.runs.entry(fold(&tileset)).or_default().extend(runs);
        }
    }

    /// Takes note that the file has a tileset whose ids reach this far, at least.
    pub(super) fn offer(&mut self, tileset: &str, highest: u32) {
        let known = self.tilesets.entry(fold(tileset)).or_insert_with(|| (tileset.to_owned(), 0));
        known.1 = known.1.max(highest);
    }

    /// The symbol of the shortest run that holds a tile.
    pub(super) fn look_up(&self, tileset: &str, id: u32) -> Result<Option<Kind>> {
        let runs = self.runs.get(&fold(tileset)).into_iter().flatten();
        let mut holding = runs.filter(|run| (run.first..=run.last).contains(&id));
        let length = |run: &Run| run.last - run.first;
        let Some(best) = holding.clone().min_by_key(|run| length(run)) else { return Ok(None) };
        match holding.find(|run| length(run) == length(best) && run.kind != best.kind) {
            None => Ok(Some(best.kind)),
            Some(rival) => Err(Error::new(format!(
                "`{}` and `{}` give tile {id} different symbols",
                best.key, rival.key
            ))),
        }
    }

    /// Whether the file has the tiles of a key, be they drawn or not. `None` if it names no tiles.
    pub(super) fn check(&self, key: &str) -> Option<Result<()>> {
        let (tileset, runs) = parse(key).filter(|_| !self.tilesets.is_empty())?;
        let Some((name, highest)) = self.tilesets.get(&fold(&tileset)) else {
            let known = self.tilesets.values().map(|(name, _)| name.as_str());
            return Some(Err(suggest::unmatched("tileset", &tileset, known)));
        };
        Some(runs.into_iter().try_for_each(|[first, last]| {
            if first > last {
                Err(Error::new(format!("the range {first}-{last} runs backwards")))
            } else if first > *highest {
                Err(Error::new(format!("`{name}` has no tile {first}"))
                    .help(format!("its ids run from 0 to {highest}")))
            } else {
                Ok(())
            }
        }))
    }
}
