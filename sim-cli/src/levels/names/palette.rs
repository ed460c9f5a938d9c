//! `[map.symbols]`: from the names in an editor's file to symbols.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use breachwork_nav::Cell;

use super::name::{Form, Name, Sort, fold};
use super::ranges::Ranges;
use super::survey::{Group, Survey};
use crate::error::Under;
use crate::legend::{Kind, Legend};
use crate::{Error, Result, suggest};

/// A file with more different values than this is a photograph or a table of data.
pub(crate) const MAX_VALUES: usize = 1 << 16;

/// Things inherit names, so a small file can have very many. Past this, it would look like a hang.
const MAX_NAMES: usize = 1 << 24;

/// What things of the same names are drawn with. Names are looked up once, not for every cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brush {
    group: usize,
    pub kind: Option<Kind>,
    /// The sort of the name that gave it its symbol.
    pub named_by: Option<Sort>,
}

pub(crate) struct Palette<'a> {
    pub legend: &'a Legend,
    /// Whether the file is only being looked through for its names.
    pub surveying: bool,
    /// The names of the things that are links.
    pub links: &'a [&'a str],
    fold: fn(&str) -> String,
    exact: BTreeMap<&'a str, Kind>,
    folded: BTreeMap<String, Kind>,
    ranges: Ranges<'a>,
    brushes: HashMap<(Vec<Name>, Form), Brush>,
    groups: Vec<Group>,
    names_met: usize,
}

impl<'a> Palette<'a> {
    pub(crate) fn new(
        symbols: Option<&'a BTreeMap<String, String>>,
        legend: &'a Legend,
        fold: fn(&str) -> String,
    ) -> Result<Self> {
        let (mut exact, mut folded, mut ranges) =
            (BTreeMap::new(), BTreeMap::new(), Ranges::default());
        for (name, symbol) in symbols.into_iter().flatten() {
            let kind = legend.named(symbol).under(name)?;
            exact.insert(name.as_str(), kind);
            folded.insert(fold(name), kind);
            ranges.add(name, kind);
        }
        Ok(Self {
            legend,
            surveying: symbols.is_none(),
            links: &[],
            fold,
            exact,
            folded,
            ranges,
            brushes: HashMap::new(),
            groups: Vec::new(),
            names_met: 0,
        })
    }

    /// Whether the scenario names nothing.
    pub(crate) fn is_empty(&self) -> bool {
        self.exact.is_empty()
    }

    /// Whether the scenario has exactly this name.
    pub(crate) fn spells(&self, name: &str) -> bool {
        self.exact.contains_key(name)
    }

    /// The brush for a thing with these names, the most particular first.
    pub(crate) fn brush(&mut self, mut names: Vec<Name>, form: Form) -> Result<Brush> {
        names.retain(|name| !name.text.is_empty());
        self.names_met += names.len();
        if self.names_met > MAX_NAMES {
            return Err(Error::new(format!(
                "its things have more than the limit of {MAX_NAMES} names and properties in all"
            )));
        }
        let key = (names, form);
        if let Some(&known) = self.brushes.get(&key) {
            return Ok(known);
        }
        let mut choice = None;
        for name in &key.0 {
            let mut kind = self.look_up(&name.text);
            if let Some((tileset, id)) = name.as_tile() {
                self.ranges.offer(tileset, id);
                kind = if kind.is_some() { kind } else { self.ranges.look_up(tileset, id)? };
            }
            choice = choice.or(kind.map(|kind| (kind, name.sort)));
        }
        Ok(self.keep(key, choice))
    }

    /// The brush for a value that means `own` unless the scenario spells out exactly that name. So
    /// in a map of letters, naming `w` leaves `W` a wall.
    pub(crate) fn brush_or(&mut self, name: &str, own: Option<Kind>) -> Brush {
        let kind = self.exact.get(name).copied().or(own).or_else(|| self.look_up(name));
        let key = (vec![Name::new(Sort::Own, name)], Form::Values);
        self.keep(key, kind.map(|kind| (kind, Sort::Own)))
    }

    /// Lets the scenario use names that nothing may be drawn with: one tileset serves many maps.
    pub(crate) fn offer(&mut self, names: Vec<Name>) -> Result<()> {
        self.brush(names, Form::Values).map(drop)
    }

    /// The same for the tiles of a tileset, up to this id.
    pub(crate) fn offer_tiles(&mut self, tileset: &str, highest: u32) {
        self.ranges.offer(tileset, highest);
    }

    /// The symbol that the scenario gives a name.
    pub(crate) fn look_up(&self, name: &str) -> Option<Kind> {
        self.exact.get(name).or_else(|| self.folded.get(&(self.fold)(name))).copied()
    }

    /// The first of a thing's names that the scenario calls a link, as the scenario spells it.
    pub(crate) fn link_among(&self, names: &[Name]) -> Option<&'a str> {
        let known =
            |name: &Name| self.links.iter().copied().find(|&link| fold(link) == fold(&name.text));
        names.iter().find_map(known)
    }

    fn keep(&mut self, key: (Vec<Name>, Form), choice: Option<(Kind, Sort)>) -> Brush {
        let (kind, named_by) = choice.unzip();
        *self.brushes.entry(key).or_insert_with_key(|(names, form)| {
            let (names, has_symbol) = (names.clone(), kind.is_some());
            self.groups.push(Group { names, form: *form, cells: 0, has_symbol, ends: None });
            Brush { group: self.groups.len() - 1, kind, named_by }
        })
    }

    /// Counts one cell as drawn with the brush, and gives its symbol.
    pub(crate) fn stroke(&mut self, brush: Brush) -> Option<Kind> {
        self.groups[brush.group].cells += 1;
        brush.kind
    }

    /// Takes note of where a line that is drawn with the brush starts and ends.
    pub(crate) fn note_ends(&mut self, brush: Brush, ends: [Cell; 2]) {
        self.groups[brush.group].ends.get_or_insert(ends);
    }

    /// What the file holds, or an error if the scenario has a name that is not there.
    pub(crate) fn finish(self) -> Result<Survey> {
        let survey = Survey::of(self.groups);
        let names = || survey.names.iter().map(|found| found.name.as_str());
        let present: BTreeSet<String> = names().map(self.fold).collect();
        for key in self.exact.keys().filter(|key| !present.contains(&(self.fold)(key))) {
            let missing = || Err(suggest::unmatched("name", key, names()));
            self.ranges.check(key).unwrap_or_else(missing).under(key)?;
        }
        Ok(survey)
    }
}
