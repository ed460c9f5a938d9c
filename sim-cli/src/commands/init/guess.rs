//! Which symbol the things in a level probably stand for, and by which names to give it to them.

use std::collections::{BTreeMap, BTreeSet};

use breachwork_nav::Cell;

use super::words::{Sense, sense};
use crate::levels::{Form, Format, Group, Name, Sort, Survey, fold};

/// What covers this share of a map is its ground, whatever it is called.
const NEARLY_ALL: f64 = 0.98;

/// A spawn or a core covers no more than this share of a map, or than a few cells of a tiny one.
const MOST_OF_AN_END: (f64, u64) = (0.25, 4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Guess {
    pub symbol: char,
    pub reason: &'static str,
}

#[derive(Debug, Default)]
pub(super) struct Guesses {
    /// By name. One that is left out stays floor, and hides nothing beneath it.
    pub symbols: BTreeMap<String, Guess>,
    /// By name, what was thought of and not taken, with the reason against it.
    pub doubts: BTreeMap<String, Guess>,
}

/// What the things of a group probably are, and which of their names says so.
#[derive(Clone, Copy)]
struct Verdict {
    evidence: usize,
    sense: Sense,
}

impl Verdict {
    fn symbol(self) -> char {
        match self.sense {
            Sense::Spawn => 'S',
            Sense::Core => 'C',
            Sense::Wall => 'W',
            _ => '#',
        }
    }

    /// To take a wall for rock is a small mistake, and any other is a large one.
    fn role(self) -> char {
        if self.symbol() == 'W' { '#' } else { self.symbol() }
    }
}

pub(super) fn guess(format: Format, survey: &Survey, map_cells: u64) -> Guesses {
    let groups: Vec<&Group> = survey.groups.iter().filter(|group| group.cells > 0).collect();
    let mut guesses = match format {
        Format::MovingAi | Format::Picture => Guesses::default(),
        _ => by_names(&groups, survey, map_cells),
    };
    for found in &survey.names {
        let known = match format {
            Format::MovingAi => {
                Some((if ".GS".contains(&found.name) { '.' } else { '#' }, "by its letter"))
            }
            Format::Picture => by_colour(&found.name).map(|symbol| (symbol, "by its colour")),
            Format::Text | Format::Spreadsheet => by_symbol(&found.name),
            Format::Tiled | Format::Ldtk => None,
        };
        guesses
            .symbols
            .extend(known.map(|(symbol, reason)| (found.name.clone(), Guess { symbol, reason })));
    }
    if !guesses.symbols.values().any(|guess| "W#".contains(guess.symbol)) {
        let guess = Guess { symbol: 'W', reason: "in a grid of 0 and 1, that is the usual wall" };
        guesses.symbols.extend(lone_one(&groups, &guesses).map(|name| (name, guess)));
    }
    if format == Format::Ldtk {
        let has_symbol = |name: &Name| guesses.symbols.contains_key(&*name.text);
        let left = groups.iter().filter(|group| !group.names.iter().any(has_symbol));
        guesses.doubts.extend(left.filter_map(|group| doubt_of_value(group)));
    }
    guesses
}

/// An IntGrid is painted for the game's rules, so a value that is left as floor is asked about,
/// unless its names agree that it is open.
fn doubt_of_value(group: &Group) -> Option<(String, Guess)> {
    let first = group.names.first().filter(|_| group.form == Form::Values)?;
    let senses: Vec<Sense> = group.names.iter().filter_map(|it| sense(it, group.form)).collect();
    let reason = match senses[..] {
        [] => "nothing says what this value is",
        [Sense::Ground, .., Sense::Solid] => "it sounds like ground, in a layer of what blocks",
        _ => return None,
    };
    Some((first.text.to_string(), Guess { symbol: '#', reason }))
}

/// The first and the last cell of the first line that marks a way to walk.
pub(super) fn route(survey: &Survey) -> Option<[Cell; 2]> {
    let is_route = |group: &&Group| {
        let says_so = |name| sense(name, group.form) == Some(Sense::Route);
        !group.has_symbol && group.cells > 0 && group.names.iter().any(says_so)
    };
    survey.groups.iter().filter(is_route).find_map(|group| group.ends)
}

fn by_names(groups: &[&Group], survey: &Survey, map_cells: u64) -> Guesses {
    let cells: BTreeMap<&str, u64> = survey.names.iter().map(|it| (&*it.name, it.cells)).collect();
    let mut verdicts: Vec<Option<Verdict>> = groups.iter().map(|group| judge(group)).collect();
    let shores = shores(groups, &verdicts);
    let mut guesses = Guesses::default();
    for (group, slot) in groups.iter().zip(&mut verdicts) {
        let Some(verdict) = *slot else { continue };
        let name = &*group.names[verdict.evidence].text;
        let is_covered = verdict.sense == Sense::Water && !shores.is_empty();
        if !is_covered && is_too_large(verdict.role(), cells[name], map_cells) {
            let doubt = Guess { symbol: verdict.symbol(), reason: "it covers too much of the map" };
            guesses.doubts.insert(name.to_owned(), doubt);
            *slot = None;
        }
    }
    let mut roles = roles_by_name(groups, &verdicts);
    for (group, verdict) in groups.iter().zip(&verdicts).filter_map(|(a, b)| Some((a, (*b)?))) {
        let (evidence, symbol) = (&group.names[verdict.evidence], verdict.symbol());
        let own = group.names.iter().filter(|name| matches!(name.sort, Sort::Own | Sort::Tile));
        // A name that nothing would get a symbol from yet goes to the first that asks for it.
        let is_safe = |name: &&Name| {
            let all = roles.entry(fold(&name.text)).or_insert_with(|| [verdict.role()].into());
            all.iter().eq([&verdict.role()])
        };
        let (name, reason, list) = match [evidence].into_iter().chain(own).find(is_safe) {
            Some(name) if name == evidence || evidence.sort == Sort::Collision => {
                (name, reason_for(evidence), &mut guesses.symbols)
            }
            Some(name) => (name, "by another of its names", &mut guesses.symbols),
            None => (evidence, "things of another sort have that name too", &mut guesses.doubts),
        };
        list.entry(name.text.to_string()).or_insert(Guess { symbol, reason });
    }
    let land = Guess { symbol: '.', reason: "it is ground that is drawn over water" };
    guesses.symbols.extend(shores.into_iter().map(|name| (name.to_owned(), land)));
    guesses
}

fn reason_for(name: &Name) -> &'static str {
    match name.sort {
        Sort::Collision => "tiles with collision shapes mostly block",
        Sort::Property => "by this property",
        _ => "by its name",
    }
}

fn is_too_large(role: char, cells: u64, map_cells: u64) -> bool {
    let (share, (most, few)) = (cells as f64 / map_cells as f64, MOST_OF_AN_END);
    if role == '#' { share >= NEARLY_ALL } else { share > most && cells > few }
}

/// For each folded name, the roles of all that would get a symbol from it. Floor is `.`.
fn roles_by_name(
    groups: &[&Group],
    verdicts: &[Option<Verdict>],
) -> BTreeMap<String, BTreeSet<char>> {
    let mut roles: BTreeMap<String, BTreeSet<char>> = BTreeMap::new();
    for (group, verdict) in groups.iter().zip(verdicts) {
        let reach = verdict.map_or(group.names.len(), |it| it.evidence + 1);
        for name in &group.names[..reach] {
            roles.entry(fold(&name.text)).or_default().insert(verdict.map_or('.', Verdict::role));
        }
    }
    roles
}

/// What a group's names say, the most particular first, weighed against its form.
fn judge(group: &Group) -> Option<Verdict> {
    use Sense::*;
    let Group { names, form, .. } = group;
    let senses = names
        .iter()
        .enumerate()
        .filter_map(|(evidence, name)| Some(Verdict { evidence, sense: sense(name, *form)? }));
    let senses: Vec<Verdict> = senses.collect();
    let sort = |it: &Verdict| names[it.evidence].sort;
    let outright = senses.iter().find(|it| matches!(it.sense, Solid | Passable)).copied();
    let first = senses.iter().find(|it| !matches!(it.sense, Solid | Passable)).copied();
    let any = |sense| senses.iter().filter(move |it| it.sense == sense);
    if let Some(end @ Verdict { sense: Spawn | Core, .. }) = first {
        // A line leads from a start or to an exit, and is neither. A player's start is no spawn.
        let is_another = *form == Form::Line || (end.sense == Spawn && any(Other).count() > 0);
        return (!is_another).then_some(end);
    }
    let is_route = any(Route)
        .any(|it| *form == Form::Line || (*form == Form::Object && sort(it) == Sort::Layer));
    // A structure's health must be above 0, so this one's means something else.
    let properties = || names.iter().filter_map(Name::as_property);
    let health =
        properties().find(|(key, value)| key.eq_ignore_ascii_case("health") && !value.is_empty());
    let is_frail = health.is_some_and(|(_, value)| !value.parse().is_ok_and(|it: f32| it > 0.0));
    let blocker = first.filter(|it| matches!(it.sense, Wall | Rock | Water));
    let blocker = blocker.filter(|it| !(it.sense == Wall && is_frail));
    match outright {
        Some(Verdict { sense: Passable, .. }) => None,
        Some(solid) if sort(&solid) == Sort::Property => {
            blocker.filter(|it| it.sense == Wall).or(Some(solid))
        }
        _ if is_route => None,
        // Whatever moves or can be picked up has collision shapes too.
        Some(solid)
            if sort(&solid) == Sort::Collision && any(Other).chain(any(Foe)).count() > 0 =>
        {
            None
        }
        Some(solid) => match first.filter(|it| it.evidence < solid.evidence) {
            Some(Verdict { sense: Other | Foe, .. }) => None,
            // Any tile will do to paint collisions with, but a value of an IntGrid is what it says.
            Some(Verdict { sense: Ground | Route | Decoration, .. }) if *form == Form::Values => {
                None
            }
            Some(_) => blocker.or(Some(solid)),
            None => blocker.filter(|it| it.sense == Wall).or(Some(solid)),
        },
        None => blocker,
    }
}

/// The layers of ground that lie over a layer of water, and under all else that has a symbol.
fn shores<'a>(groups: &[&'a Group], verdicts: &[Option<Verdict>]) -> BTreeSet<&'a str> {
    let layer = |group: &'a Group| group.names.iter().find(|name| name.sort == Sort::Layer);
    let all = groups.iter().zip(verdicts).skip_while(|(_, verdict)| verdict.is_none());
    let is_water = |group, it: Verdict| {
        it.sense == Sense::Water && layer(group) == Some(&group.names[it.evidence])
    };
    let mut all = all.peekable();
    if !all.peek().is_some_and(|(group, verdict)| verdict.is_some_and(|it| is_water(group, it))) {
        return BTreeSet::new();
    }
    let above = all.take_while(|(_, verdict)| verdict.is_none_or(|it| it.sense == Sense::Water));
    let layers =
        above.filter(|(group, _)| group.form == Form::Tiles).filter_map(|(group, _)| layer(group));
    let is_land =
        |name: &&Name| matches!(sense(name, Form::Tiles), Some(Sense::Ground | Sense::Route));
    layers.filter(is_land).map(|name| &*name.text).collect()
}

/// The value 1, if it is the only number in a sheet, a text or an IntGrid but for those of empty cells.
fn lone_one(groups: &[&Group], guesses: &Guesses) -> Option<String> {
    let values = groups.iter().filter(|group| group.form == Form::Values);
    let is_silent =
        |group: &Group| group.names.iter().all(|name| sense(name, group.form).is_none());
    let numbers = values.filter_map(|group| {
        let name = group.names.iter().find(|name| name.sort == Sort::Own)?;
        Some((name.text.parse::<u32>().ok().filter(|&number| number > 0)?, name, is_silent(group)))
    });
    match numbers.collect::<Vec<_>>()[..] {
        [(1, name, true)] if !guesses.symbols.contains_key(&*name.text) => {
            Some(name.text.to_string())
        }
        _ => None,
    }
}

fn by_symbol(name: &str) -> Option<(char, &'static str)> {
    let is_it =
        |symbol: &char| name.parse::<char>().is_ok_and(|it| it.eq_ignore_ascii_case(symbol));
    match name {
        // -1 is what Tiled exports.
        "0" | "-1" => Some(('.', "it is the usual empty cell")),
        _ => ".#SCW".chars().find(is_it).map(|symbol| (symbol, "it is that symbol")),
    }
}

/// White is floor, black rock, grey wall, red the core and green a spawn.
fn by_colour(name: &str) -> Option<char> {
    let Ok(colour) = u32::from_str_radix(name.trim_start_matches('#'), 16) else {
        return Some('.');
    };
    let [_, red, green, blue] = colour.to_be_bytes().map(|channel| channel / 64);
    match [red, green, blue] {
        [3, 3, 3] => Some('.'),
        [0, 0, 0] => Some('#'),
        [1, 1, 1] | [2, 2, 2] => Some('W'),
        [3, 0, 0] => Some('C'),
        [0 | 1, 2 | 3, 0] | [0, 2 | 3, 1] => Some('S'),
        _ => None,
    }
}
