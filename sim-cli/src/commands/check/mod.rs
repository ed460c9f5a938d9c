//! `sim-cli check`.

mod access;
mod warnings;

use std::fmt::Write;
use std::path::PathBuf;

use breachwork_nav::{Ground, Link};
use serde_json::{Value, json};

use crate::args::{Output, ScenarioArgs};
use crate::map_view::{Ink, MapView};
use crate::phrases::{counted, printable, seconds};
use crate::scenario::{Entry, Kind, Level, Role, Scenario};
use crate::siege::classes;
use crate::{Exit, Result, picture, suggest};

/// What both ends of each link are drawn as, for as long as these last.
const LINK_MARKS: &str = "0123456789abcdefghijklmnopqrstuvwxyz";

/// A longer list is cut short. The JSON has them all.
const MOST_LINKS: usize = 36;

/// Read a scenario, draw its map as understood, and warn of likely mistakes
#[derive(Debug, clap::Args)]
pub(super) struct Check {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Draw the map as understood, with every cell however large it is
    #[arg(long, value_name = "FILE.png", value_hint = clap::ValueHint::FilePath)]
    picture: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Check {
    pub(super) fn run(self) -> Result<Exit> {
        let scenario = self.scenario.load()?;
        let level = &scenario.level;
        if let Some(path) = &self.picture {
            crate::replace::keep_apart(scenario.files(), [path])?;
            picture::write_level(path, level)?;
        }
        let crowded = classes::warning(&scenario)?;
        let warnings: Vec<String> = warnings::of(&scenario).into_iter().chain(crowded).collect();
        let unnamed = level.names.iter().filter(|found| found.foremost && found.unnamed > 0);
        let unnamed: Vec<&str> = unnamed.map(|found| found.name.as_str()).collect();
        let value = json!({
            "name": scenario.name,
            "width": level.width(),
            "height": level.height(),
            "rows": level.rows(),
            "structures": level.structures().count(),
            "cores": level.cores().count(),
            "links": level.links.iter().map(|it| link_json(level, it)).collect::<Vec<_>>(),
            "unnamed": unnamed,
            "warnings": warnings,
        });
        self.output.print(&value, || for_people(&scenario, &unnamed, &warnings))?;
        Ok(Exit::Fine)
    }
}

fn for_people(scenario: &Scenario, unnamed: &[&str], warnings: &[String]) -> String {
    let level = &scenario.level;
    let guards: u32 = scenario.guards.iter().map(|guard| guard.count).sum();
    let mut lines = Vec::new();
    let mut cells = [0_u64; 256];
    level.cells().for_each(|(_, kind)| cells[usize::from(kind.0)] += 1);
    for (kind, entry) in level.legend.entries().filter(|(kind, _)| cells[usize::from(kind.0)] > 0) {
        let count = counted(cells[usize::from(kind.0)], "cell");
        lines.push(format!("  {}  {} ({count})", entry.symbol, meaning(scenario, kind, entry)));
    }
    let mut view = MapView::for_stdout(level);
    let marks: Vec<char> =
        LINK_MARKS.chars().filter(|&it| level.legend.find(it).is_none()).collect();
    for (index, link) in level.links.iter().enumerate() {
        let mark = marks.get(index).copied().unwrap_or_else(|| view.spare_symbol("=^~"));
        [link.from, link.to].into_iter().for_each(|end| view.mark(end, mark, Ink::Cyan));
        lines.extend(
            (index < MOST_LINKS).then(|| format!("  {mark}  {}", link_in_words(level, link))),
        );
    }
    if let more @ 1.. = level.links.len().saturating_sub(MOST_LINKS) {
        lines.push(format!("     and {}", counted(more as u64, "more link")));
    }
    if !unnamed.is_empty() {
        lines.push(format!("  not named, so floor: {}", suggest::list(unnamed.iter().copied())));
    }
    lines.push(String::new());
    lines.push(format!(
        "{}: {} × {} cells, {}, {}, {} in {}, {}",
        scenario.name,
        level.width(),
        level.height(),
        counted(level.cores().count() as u64, "core"),
        counted(level.structures().count() as u64, "structure"),
        counted(scenario.attackers().into(), "attacker"),
        counted(scenario.waves.len() as u64, "wave"),
        counted(guards.into(), "guard"),
    ));
    lines.extend(warnings.iter().map(|warning| format!("warning: {warning}")));
    lines.extend(warnings.is_empty().then(|| "No warnings.".to_owned()));
    let lines: Vec<String> = lines.iter().map(|line| printable(line)).collect();
    format!("{}\n{}", view.render(), lines.join("\n"))
}

fn link_json(level: &Level, link: &Link) -> Value {
    json!({
        "from": <[i32; 2]>::from(link.from),
        "to": <[i32; 2]>::from(link.to),
        "seconds": link.seconds,
        "one_way": link.one_way,
        "kind": level.kind_of(link),
        "width": link.width,
        "interval": link.interval,
    })
}

fn link_in_words(level: &Level, link: &Link) -> String {
    let Link { from, to, width, interval, .. } = *link;
    let ends = if link.one_way {
        format!("from {from} to {to} only")
    } else {
        format!("between {from} and {to}")
    };
    let mut text = format!("{} {ends}, {}", level.kind_of(link), seconds(link.seconds));
    text.extend((width > 1).then(|| format!(", {width} cells wide")));
    text.extend((interval > 0.0).then(|| format!(", one unit every {}", seconds(interval))));
    text
}

fn meaning(scenario: &Scenario, kind: Kind, entry: &Entry) -> String {
    let mut text = match entry.role {
        Role::Floor if kind == Kind::SPAWN => "spawn".to_owned(),
        Role::Floor => scenario.level.legend.ground_name(entry).to_owned(),
        Role::Rock => "rock".to_owned(),
        Role::Hidden => "hidden from the AI".to_owned(),
        Role::Structure(build) => {
            let noun = match (build.tower, build.doors.0) {
                _ if kind == Kind::CORE => "core".to_owned(),
                (Some(_), _) => "tower".to_owned(),
                (None, 0) => {
                    format!("{} wall", scenario.materials.as_slice()[build.material.index()])
                }
                (None, _) => "door".to_owned(),
            };
            let own = scenario.level.standing().any(|it| it.kind == kind && it.build != build);
            format!(
                "{}{noun}, health {}{}",
                if build.low { "low " } else { "" },
                build.health,
                if own { " unless set in the editor" } else { "" }
            )
        }
    };
    if entry.role != Role::Floor && entry.ground != Ground::FLOOR {
        let _ = write!(text, ", on {}", scenario.level.legend.ground_name(entry));
    }
    if entry.terrain != 1.0 {
        let _ = write!(text, ", terrain {}", entry.terrain);
    }
    text
}
