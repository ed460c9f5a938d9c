//! `[map.symbols]`: from the names in an editor's file to symbols.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::error::Under;
use crate::legend::{Kind, Legend};
use crate::{Result, suggest};

/// A file with more different values than this is a photograph or a table of data.
pub(super) const MAX_VALUES: usize = 1 << 16;

/// Larger whole numbers would run together.
const EXACT_IN_F32: f32 = (1 << f32::MANTISSA_DIGITS) as f32;

/// A name that a level file has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// As the file spells it. This is a user's text.
    pub name: String,
    /// How many cells it was drawn on.
    pub cells: u64,
    /// How many of those were given no symbol.
    pub unnamed: u64,
    /// Whether it is the most particular name of something: a class, say, and not its layer.
    pub foremost: bool,
}

/// What things of the same names are drawn with. Names are looked up once, not for every cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Brush {
    index: usize,
    pub kind: Option<Kind>,
}

pub(super) struct Palette<'a> {
    pub legend: &'a Legend,
    /// Whether the file is only being looked through for its names.
    pub surveying: bool,
    /// The names of the things that are links.
    pub links: &'a [&'a str],
    fold: fn(&str) -> String,
    exact: BTreeMap<&'a str, Kind>,
    folded: BTreeMap<String, Kind>,
    brushes: HashMap<Vec<String>, Brush>,
    /// By brush.
    cells: Vec<u64>,
}

/// A name without what does not count: case, outer spaces, and how a whole number is written.
pub(super) fn fold(name: &str) -> String {
    let name = name.trim();
    // 1,000 and 1.000 are each a thousand somewhere, so they match only as written.
    let grouped = name.rsplit_once(['.', ',']).is_some_and(|(_, digits)| digits.len() == 3);
    match name.replace(',', ".").parse::<f32>() {
        Ok(number) if !grouped && number.fract() == 0.0 && number.abs() < EXACT_IN_F32 => {
            (number as i32).to_string()
        }
        _ => name.to_lowercase(),
    }
}

impl<'a> Palette<'a> {
    pub(super) fn new(
        symbols: Option<&'a BTreeMap<String, String>>,
        legend: &'a Legend,
        fold: fn(&str) -> String,
    ) -> Result<Self> {
        let surveying = symbols.is_none();
        let (mut exact, mut folded) = (BTreeMap::new(), BTreeMap::new());
        for (name, symbol) in symbols.into_iter().flatten() {
            let kind = legend.named(symbol).under(name)?;
            exact.insert(name.as_str(), kind);
            folded.insert(fold(name), kind);
        }
        Ok(Self {
            legend,
            surveying,
            links: &[],
            fold,
            exact,
            folded,
            brushes: HashMap::new(),
            cells: Vec::new(),
        })
    }

    /// Whether the scenario names nothing.
    pub(super) fn is_empty(&self) -> bool {
        self.exact.is_empty()
    }

    /// The brush for a thing with these names, the most particular first.
    pub(super) fn brush<'n>(&mut self, names: impl IntoIterator<Item = &'n str>) -> Brush {
        let names = names.into_iter().map(str::trim).filter(|name| !name.is_empty());
        let names: Vec<String> = names.map(str::to_owned).collect();
        let kind = names.iter().find_map(|name| self.look_up(name));
        self.keep(names, kind)
    }

    /// The brush for a name that means `own` unless the scenario spells out exactly that name. So
    /// in a map of letters, naming `w` leaves `W` a wall.
    pub(super) fn brush_or(&mut self, name: &str, own: Option<Kind>) -> Brush {
        let kind = self.exact.get(name).copied().or(own).or_else(|| self.look_up(name));
        self.keep(vec![name.to_owned()], kind)
    }

    /// The symbol that the scenario gives a name.
    pub(super) fn look_up(&self, name: &str) -> Option<Kind> {
        self.exact.get(name).or_else(|| self.folded.get(&(self.fold)(name))).copied()
    }

    /// The first of a thing's names that the scenario calls a link, as the scenario spells it.
    pub(super) fn link_among<'n>(
        &self,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Option<&'a str> {
        let known = |name| self.links.iter().copied().find(|&link| fold(link) == fold(name));
        names.into_iter().find_map(known)
    }

    fn keep(&mut self, names: Vec<String>, kind: Option<Kind>) -> Brush {
        *self.brushes.entry(names).or_insert_with(|| {
            self.cells.push(0);
            Brush { index: self.cells.len() - 1, kind }
        })
    }

    /// Counts one cell as drawn with the brush, and gives its symbol.
    pub(super) fn stroke(&mut self, brush: Brush) -> Option<Kind> {
        self.cells[brush.index] += 1;
        brush.kind
    }

    /// The file's names, the most used first, or an error if the scenario has one that is not there.
    pub(super) fn finish(self) -> Result<Vec<Found>> {
        let mut found = BTreeMap::new();
        for (names, brush) in &self.brushes {
            for name in names.iter().collect::<BTreeSet<_>>() {
                let blank = || Found { name: name.clone(), cells: 0, unnamed: 0, foremost: false };
                let entry = found.entry(name).or_insert_with(blank);
                let cells = self.cells[brush.index];
                entry.cells += cells;
                entry.unnamed += if brush.kind.is_none() { cells } else { 0 };
                entry.foremost |= cells > 0 && *name == names[0];
            }
        }
        let mut found: Vec<Found> = found.into_values().collect();
        found.sort_by_key(|found| std::cmp::Reverse(found.cells));
        let present: BTreeSet<String> = found.iter().map(|it| (self.fold)(&it.name)).collect();
        match self.exact.keys().find(|name| !present.contains(&(self.fold)(name))) {
            Some(name) => {
                let names = found.iter().map(|found| found.name.as_str());
                Err(suggest::unmatched("name", name, names).under(name))
            }
            None => Ok(found),
        }
    }
}
