//! `sim-cli check`.

mod access;
mod warnings;

use std::fmt::Write;

use serde_json::json;

use crate::args::{Output, ScenarioArgs};
use crate::map_view::MapView;
use crate::phrases::{counted, printable};
use crate::scenario::{Entry, Kind, Role, Scenario};
use crate::siege::classes;
use crate::{Exit, Result, suggest};

/// Read a scenario, draw its map as understood, and warn of likely mistakes
#[derive(Debug, clap::Args)]
pub(super) struct Check {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    output: Output,
}

impl Check {
    pub(super) fn run(self) -> Result<Exit> {
        let scenario = self.scenario.load()?;
        let level = &scenario.level;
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
    format!("{}\n{}", MapView::for_stdout(level).render(), lines.join("\n"))
}

fn meaning(scenario: &Scenario, kind: Kind, entry: &Entry) -> String {
    let mut text = match entry.role {
        Role::Floor if kind == Kind::SPAWN => "spawn".to_owned(),
        Role::Floor => "floor".to_owned(),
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
    if entry.terrain != 1.0 {
        let _ = write!(text, ", terrain {}", entry.terrain);
    }
    text
}
