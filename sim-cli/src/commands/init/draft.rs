//! A level as `init` takes it to be, and the `[map]` table that says so.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use breachwork_nav::Cell;

use super::guess::{self, Guess, Guesses};
use super::placing::{self, Placing};
use crate::levels::{self, Drawing, Format, Found, Request, Sort};
use crate::phrases::printable;
use crate::scenario::{Kind, Legend};
use crate::{Error, Result, suggest};

/// A picture with soft edges has thousands of colours; only the most used are written out.
const MOST_NAMES: usize = 100;

/// The same for tiles, of which even a plain level has many.
const MOST_TILES: usize = 400;

/// A longer property is a line of dialogue or a script, which nobody would name a thing by.
const LONGEST_PROPERTY: usize = 80;

/// A Tiled project is looked for in the map's folder, and in this many above it.
const FOLDERS_UP: usize = 3;

pub(super) struct Draft {
    file: PathBuf,
    format: Format,
    /// Those of an LDtk project, and the one that is chosen.
    levels: Vec<String>,
    level: Option<String>,
    project: Option<PathBuf>,
    /// As they are with the guesses made.
    names: Vec<Found>,
    guesses: Guesses,
    pub placing: Placing,
    pub warnings: Vec<String>,
}

impl Draft {
    pub(super) fn new(file: &Path, level: Option<&str>) -> Result<Self> {
        let format = Format::of(file)?;
        let levels = if format == Format::Ldtk { levels::level_names(file)? } else { Vec::new() };
        let level = level.map(str::to_owned).or(levels.first().cloned());
        let project = if format == Format::Tiled { project_near(file) } else { None };
        let legend = Legend::default();
        let read = |symbols| {
            let (level, project) = (level.as_deref(), project.as_deref());
            let request = Request { file, level, project, symbols, links: &[] };
            levels::read(request, &legend).map_err(Error::without_key)
        };
        let (plain, survey) = read(None)?;
        let guesses = guess::guess(format, &survey, plain.kinds().len() as u64);
        let symbols =
            guesses.symbols.iter().map(|(name, it)| (name.clone(), it.symbol.to_string()));
        let symbols: BTreeMap<String, String> = symbols.collect();
        let (drawing, survey) =
            if symbols.is_empty() { (plain, survey) } else { read(Some(&symbols))? };
        let route = guess::route(&survey);
        let placing = placing::place(&drawing, route).map_err(|error| error.in_file(file))?;
        let warnings = warnings(&drawing, &guesses, &placing, route);
        let (file, mut names) = (file.to_owned(), survey.names);
        names.retain(|it| {
            it.sort != Sort::Property
                || it.name.len() <= LONGEST_PROPERTY
                || symbols.contains_key(&it.name)
        });
        Ok(Self { file, format, levels, level, project, names, guesses, placing, warnings })
    }

    /// The level that was read and how many the project has, if it has several.
    pub(super) fn choice(&self) -> Option<(&str, usize)> {
        Some((self.level.as_deref()?, self.levels.len())).filter(|&(_, count)| count > 1)
    }

    pub(super) fn guessed(&self) -> impl Iterator<Item = (&Found, Guess)> {
        self.names.iter().filter_map(|found| Some((found, *self.guesses.symbols.get(&found.name)?)))
    }

    /// The names of these sorts that have no symbol, and belong to something that has none.
    pub(super) fn unsure(&self, sorts: &'static [Sort]) -> impl Iterator<Item = &Found> {
        self.names.iter().filter(|found| found.unnamed > 0 && sorts.contains(&found.sort))
    }

    /// For a scenario at this path.
    pub(super) fn table(&self, scenario: &Path) -> Result<String> {
        let mut lines = vec![
            "[map]".to_owned(),
            format!("file = {}", quoted(&relative(&self.file, scenario)?)),
        ];
        if let Some(level) = &self.level {
            let all = printable(&suggest::list(self.levels.iter().map(String::as_str)));
            lines.push(format!("level = {} # the project has: {all}", quoted(level)));
        }
        if let Some(project) = &self.project {
            let project = quoted(&relative(project, scenario)?);
            lines.push(format!("project = {project} # for the defaults of custom classes"));
        }
        lines.push(
            "\n# The symbols are guesses, so correct them: . floor, # rock, S spawn, C core, W wall, or any\n\
             # of [legend]. What is not named is floor.\n[map.symbols]"
                .to_owned(),
        );
        lines.extend(
            self.guessed().map(|(found, it)| format!("{}; {}", line(found, it.symbol), it.reason)),
        );
        lines.extend(self.other_names());
        for (cell, symbol, noun) in &self.placing.overlays {
            lines.push(format!("\n# No {noun} was found in the level, so one is drawn here. Move it, or name one above."));
            lines.push(format!("[[map.overlays]]\nat = {cell}\nrows = \"{symbol}\""));
        }
        Ok(lines.join("\n") + "\n")
    }

    /// Lines that are ready to be given a symbol.
    fn other_names(&self) -> Vec<String> {
        // In an editor's level, to name a thing floor would clear what is beneath it.
        let is_layered = matches!(self.format, Format::Tiled | Format::Ldtk);
        let ready =
            |found| if is_layered { format!("# {}", line(found, 'W')) } else { line(found, '.') };
        let mut lines = Vec::new();
        for (sorts, most, heading) in [
            (
                &[Sort::Own, Sort::Layer, Sort::Collision][..],
                MOST_NAMES,
                "Names that were not guessed.",
            ),
            (&[Sort::Property], MOST_NAMES, "Properties."),
            (
                &[Sort::Tile],
                MOST_TILES,
                "Tiles, by the id that the editor shows. Several go on a line as \"set:3,12-15\".",
            ),
        ] {
            let is_open =
                |it: &&Found| it.cells > 0 && !self.guesses.symbols.contains_key(&it.name);
            let all: Vec<&Found> =
                self.names.iter().filter(|it| sorts.contains(&it.sort)).filter(is_open).collect();
            lines.extend((!all.is_empty()).then(|| format!("\n# {heading}")));
            lines.extend(all.iter().copied().take(most).map(ready));
            lines.extend((all.len() > most).then(|| format!("# And {} more.", all.len() - most)));
        }
        lines
    }
}

fn warnings(
    drawing: &Drawing,
    guesses: &Guesses,
    placing: &Placing,
    route: Option<[Cell; 2]>,
) -> Vec<String> {
    let doubts = guesses.doubts.iter().map(|(name, Guess { symbol, reason })| {
        format!("`{name}` may be {symbol}, but is left unnamed: {reason}")
    });
    let mut warnings: Vec<String> = doubts.take(MOST_NAMES).collect();
    if !drawing.kinds().iter().any(|kind| [Kind::WALL, Kind::ROCK].contains(kind)) {
        let help = "under [map.symbols], give W or # to the names or tiles that do";
        warnings.push(format!("nothing blocks the way, as far as can be told; {help}"));
    }
    warnings.extend(placing.overlays.iter().map(|(cell, _, noun)| {
        let is_end = route.is_some_and(|ends| ends.contains(cell));
        let why = if is_end { ", at an end of the line that marks a path" } else { "" };
        format!("no {noun} was found in the level, so one is drawn at {cell}{why}")
    }));
    warnings
}

fn line(found: &Found, symbol: char) -> String {
    format!("{} = \"{symbol}\" # cells: {}", quoted(&found.name), found.cells)
}

/// The project file in the nearest folder that has any, if it has just one.
fn project_near(map: &Path) -> Option<PathBuf> {
    let map = map.canonicalize().ok()?;
    let projects_in = |folder: &Path| {
        let files = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
        let found: Vec<PathBuf> =
            files.filter(|it| it.extension().is_some_and(|it| it == "tiled-project")).collect();
        (!found.is_empty()).then_some(found)
    };
    let [only] =
        map.ancestors().skip(1).take(1 + FOLDERS_UP).find_map(projects_in)?.try_into().ok()?;
    Some(only)
}

/// A TOML string on one line, which is safe as a key and in a comment.
fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if crate::phrases::steers(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// The way from the scenario's folder to `file`, so that the two can be moved together.
fn relative(file: &Path, scenario: &Path) -> Result<String> {
    let folder = |path: &Path| {
        let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
        folder.canonicalize().map_err(|cause| Error::new(cause).in_file(path))
    };
    let (from, to) = (folder(scenario)?, folder(file)?.join(file.file_name().unwrap_or_default()));
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let ups = from.components().skip(shared).map(|_| Component::ParentDir);
    // With no more than the root in common, the two will not be moved together.
    let way = if shared > 1 { ups.chain(to.components().skip(shared)).collect() } else { to };
    let way = way.to_str().ok_or_else(|| Error::new("its path is not UTF-8").in_file(file))?;
    Ok(if shared > 1 { way.replace(std::path::MAIN_SEPARATOR, "/") } else { way.to_owned() })
}
