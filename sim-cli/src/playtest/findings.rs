//! Sightings, merged into findings by what they come down to.

use breachwork_agents::Cell;
use breachwork_agents::bot::FindingKind;

use super::cause::{Cause, Root};
use crate::command_line::CommandLine;
use crate::defenders::Exploit;

/// Sightings that nothing accounts for are one fault if they are this near: both sides of a door.
const NEAR_CELLS: i32 = 3;

/// One fault, seen once.
#[derive(Clone, Debug)]
pub struct Sighting {
    /// What kind it is.
    pub kind: FindingKind,
    /// Where it was seen.
    pub cell: Cell,
    /// The siege's time then.
    pub time: f64,
    /// The names of the profiles that it was seen of.
    pub profiles: Vec<String>,
    /// Why, and what to do.
    pub cause: Cause,
    /// What brings it about again.
    pub reproduce: CommandLine,
    /// The game that it was seen in.
    pub scene: Scene,
}

/// A game that can be played again.
#[derive(Clone, Copy, Debug)]
pub enum Scene {
    /// That of the walker with this place in the roll.
    Walk(usize),
    /// That of a defender.
    Game(Exploit),
}

/// Every sighting of one fault. There is at least one.
#[derive(Clone, Debug)]
pub struct Finding(Vec<Sighting>);

/// The gravest kind first.
pub fn merge(sightings: impl IntoIterator<Item = Sighting>) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for sighting in sightings {
        match findings.iter_mut().find(|it| it.takes(&sighting)) {
            Some(finding) => finding.0.push(sighting),
            None => findings.push(Finding(vec![sighting])),
        }
    }
    findings.sort_by_key(|it| it.first().kind);
    findings
}

impl Finding {
    /// The sighting that stands for all.
    pub fn first(&self) -> &Sighting {
        &self.0[0]
    }

    /// How often it was seen.
    pub fn count(&self) -> u64 {
        self.0.len() as u64
    }

    /// Every profile that it affects.
    pub fn profiles(&self) -> Vec<String> {
        distinct(self.0.iter().flat_map(|it| it.profiles.iter().cloned()))
    }

    /// Each different cause, after who it holds up or who plays it.
    pub fn detail(&self) -> String {
        if let Scene::Game(exploit) = self.first().scene {
            return format!("{}: {}", exploit.defender, self.cause());
        }
        let sentence = |text: &String| {
            let alike = self.one_a_profile().filter(|it| it.cause.text == *text);
            format!(
                "{}: {text}",
                alike.flat_map(|it| it.profiles.clone()).collect::<Vec<_>>().join(", ")
            )
        };
        self.each(|it| &it.text).iter().map(sentence).collect::<Vec<_>>().join(". ")
    }

    /// Why it happens.
    pub fn cause(&self) -> String {
        self.each(|it| &it.text).join(". ")
    }

    /// What ends it, for every profile.
    pub fn remedy(&self) -> String {
        let all = self.each(|it| &it.remedy);
        let is_in_another =
            |it: &&String| all.iter().any(|other| other != *it && other.starts_with(*it));
        all.iter().filter(|it| !is_in_another(it)).cloned().collect::<Vec<_>>().join("; ")
    }

    fn each(&self, part: fn(&Cause) -> &String) -> Vec<String> {
        distinct(self.one_a_profile().map(|it| part(&it.cause).clone()))
    }

    fn one_a_profile(&self) -> impl Iterator<Item = &Sighting> {
        let mut seen = std::collections::BTreeSet::new();
        self.0.iter().filter(move |it| seen.insert(&it.profiles))
    }

    fn takes(&self, next: &Sighting) -> bool {
        let first = self.first();
        let is_same = |seen: &Sighting| match (seen.cause.root, next.cause.root) {
            // Profiles that break different things are sealed into different regions.
            (
                Root::Sealed { region, from, goal },
                Root::Sealed { region: other, from: start, goal: end },
            ) => goal == end && (region == other || from == start),
            (Root::Unknown, Root::Unknown) => {
                (first.cell.x - next.cell.x).pow(2) + (first.cell.y - next.cell.y).pow(2)
                    <= NEAR_CELLS.pow(2)
            }
            (Root::Apart, _) => false,
            (root, other) => root == other,
        };
        first.kind == next.kind && self.0.iter().any(is_same)
    }
}

fn distinct(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    items.filter(|item| seen.insert(item.clone())).collect()
}
