//! Why a walker was held up, and what a designer can do about it.

mod survey;

use std::collections::BTreeSet;

use breachwork_agents::{Bounds, Cell};

use self::survey::{Obstacle, Reach, SIDES, Survey, squares_over};
use crate::phrases::counted;
use crate::scenario::{Kind, Level, Profile, Role};
use crate::siege::Siege;

/// A thick barrier is named by this many of its cells.
const MOST_CELLS: usize = 6;

/// What a fault comes down to. Sightings with one root are one finding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Root {
    /// A region with no way out.
    Sealed {
        /// Its first cell.
        region: Cell,
        /// Where the walker was in it.
        from: Cell,
        /// What it was sent to, unless that was a core.
        goal: Option<Cell>,
    },
    /// The gap at this cell is too narrow.
    Narrow(Cell),
    /// The patch of hidden cells that begins with this one.
    Hidden(Cell),
    /// Nothing on the map accounts for it.
    Unknown,
    /// It is a finding of its own.
    Apart,
}

/// A fault, explained.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    /// What it comes down to.
    pub root: Root,
    /// Why it happens.
    pub text: String,
    /// What would end it.
    pub remedy: String,
}

/// Where a walker was going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Aim {
    /// It marches on the core at this cell, or on any, and may break its way.
    Core(Option<Cell>),
    /// It walks to this cell, or to what stands on it.
    Walk(Cell),
}

/// A walker at the moment of a sighting.
pub(super) struct Witness<'a> {
    pub(super) siege: &'a Siege<'a>,
    pub(super) profile: &'a Profile,
    pub(super) at: Cell,
}

impl Witness<'_> {
    /// Why it snagged. `sequel` is the bot's own account.
    pub(super) fn snag(&self, sequel: &str) -> Cause {
        self.hidden_nearby().unwrap_or_else(|| Cause {
            root: Root::Unknown,
            text: format!(
                "held at {}, though the map has room for its {}: it {sequel}",
                self.at,
                counted(self.profile.mover.width().into(), "cell")
            ),
            remedy: format!("widen the way at {}, or keep events from building on it", self.at),
        })
    }

    /// Why it did not get there. `sequel` is the bot's own account.
    pub(super) fn dead_end(&self, aim: Aim, sequel: &str) -> Cause {
        let explained = self.barrier(aim, None).or_else(|| self.narrow_gap(aim));
        explained.or_else(|| self.hidden_nearby()).unwrap_or_else(|| Cause {
            root: Root::Unknown,
            text: format!("it had a way from {}, yet {sequel}", self.at),
            remedy: "look in the replay for an event that shuts, rebuilds or repairs what is on its way, and slow that down".to_owned(),
        })
    }

    /// What seals it in, if anything does, and if it cannot get `outside` either.
    pub(super) fn barrier(&self, aim: Aim, outside: Option<Cell>) -> Option<Cause> {
        let survey = self.survey(aim);
        let reach = survey.reach(self.at, 1);
        if reach.way.is_some() || outside.is_some_and(|it| reach.has(it)) {
            return None;
        }
        let barrier = survey.thinnest_barrier(self.at);
        let (cells, obstacles): (Vec<Cell>, BTreeSet<Obstacle>) = barrier.iter().copied().unzip();
        let (names, remedies): (Vec<_>, Vec<_>) =
            obstacles.iter().map(|&it| self.describe(it)).unzip();
        let goal = match aim {
            Aim::Core(_) => None,
            Aim::Walk(cell) => Some(cell),
        };
        let region = reach.first().unwrap_or(self.at);
        let mut text = format!(
            "cut off from {} by {}; the barrier is thinnest at {}",
            goal.map_or("the core".to_owned(), |it| it.to_string()),
            names.join(" and "),
            listed(&cells)?
        );
        text.extend(self.useless_link(&reach).map(|it| format!("; {it}")));
        let width = self.profile.mover.width();
        let wide = if width > 1 {
            format!(", {width} cells wide for `{}`", self.profile.name)
        } else {
            String::new()
        };
        let others = remedies.into_iter().flatten().filter(|_| obstacles.len() == 1);
        let mut remedy = format!("open a way at {}{wide}", listed(&cells)?);
        remedy.extend(others.map(|it| format!(", or {it}")));
        Some(Cause { root: Root::Sealed { region, from: self.at, goal }, text, remedy })
    }

    /// The widest way in, and where on it a wider body is held.
    fn narrow_gap(&self, aim: Aim) -> Option<Cause> {
        let (survey, width) = (self.survey(aim), self.profile.mover.width() as i32);
        let mut wider = survey.reach(self.at, width);
        for room in (1..width).rev() {
            if wider.way.is_some() {
                break;
            }
            let reach = survey.reach(self.at, room);
            if let Some(way) = &reach.way {
                let is_roomy = |&square: &Cell| squares_over(square, 2).any(|it| wider.has(it));
                let after = way.iter().rposition(is_roomy).map_or(0, |last| last + 1);
                let gap = way[after.min(way.len() - 1)];
                let (name, fitting) =
                    (&self.profile.name, room as f32 * self.level().cell_size / 2.0);
                return Some(Cause {
                    root: Root::Narrow(gap),
                    text: format!(
                        "it is {width} cells wide, and the widest way narrows to a gap of {} at {gap}",
                        counted(room as u64, "cell")
                    ),
                    remedy: format!(
                        "widen the gap at {gap}, and any after it, to {width} cells, or give `{name}` a radius of at most {fitting}"
                    ),
                });
            }
            wider = reach;
        }
        None
    }

    fn hidden_nearby(&self) -> Option<Cause> {
        let level = self.level();
        let is_hidden = |cell: &Cell| level.entry(*cell).role == Role::Hidden;
        let near = Bounds::from(self.at).grown(self.profile.mover.width() as i32 + 1).cells();
        let near = near.filter(|it| is_hidden(it) && !self.profile.stats.flying);
        let cell = near.min_by_key(|it| (it.x - self.at.x).pow(2) + (it.y - self.at.y).pow(2))?;
        let (mut patch, mut edge) = (BTreeSet::from([cell]), vec![cell]);
        while let Some(here) = edge.pop() {
            let beside = SIDES.map(|(dx, dy)| here.offset(dx, dy));
            edge.extend(beside.into_iter().filter(|it| is_hidden(it) && patch.insert(*it)));
        }
        Some(Cause {
            root: Root::Hidden(*patch.first()?),
            text: format!("blocked at {cell}, which the AI takes for open"),
            remedy: format!(
                "`{}` is hidden from the AI: draw rock or a structure at {cell}, so that it is told, or take the obstacle away",
                level.entry(cell).symbol
            ),
        })
    }

    /// What it is, and a way past it other than opening the cell.
    fn describe(&self, obstacle: Obstacle) -> (String, Option<String>) {
        let (legend, name) = (&self.level().legend, &self.profile.name);
        let symbol = |kind: Kind| format!("`{}`", legend[kind].symbol);
        let (what, remedy) = match obstacle {
            Obstacle::Rock => return ("rock".to_owned(), None),
            Obstacle::Unbreakable(Kind::CORE) => return ("a core".to_owned(), None),
            Obstacle::Hidden(kind) => {
                return (format!("{}, which the AI takes for open", symbol(kind)), None);
            }
            Obstacle::Ground(kind) => {
                let ground = legend.ground_name(&legend[kind]);
                (
                    format!("{} ({ground}), which it cannot cross", symbol(kind)),
                    format!("give `{name}` a terrain for that ground"),
                )
            }
            Obstacle::Unbreakable(kind) => (
                format!("{}, which cannot be broken", symbol(kind)),
                format!("give {} a finite health", symbol(kind)),
            ),
            Obstacle::Immune(kind, material) => {
                let material = &self.siege.scenario.materials.as_slice()[material];
                (
                    format!("{}, which it cannot harm", symbol(kind)),
                    format!("let `{name}` do damage to {material}"),
                )
            }
            Obstacle::Spared(kind) if self.profile.stats.reluctance.is_infinite() => (
                format!("{}, which it will not break", symbol(kind)),
                format!("give `{name}` a finite reluctance"),
            ),
            Obstacle::Spared(kind) => (
                format!("{}, which a walk does not break", symbol(kind)),
                "attack that first".to_owned(),
            ),
        };
        (what, Some(remedy))
    }

    /// A link that joins the region to the rest, and why it is of no use.
    fn useless_link(&self, region: &Reach) -> Option<String> {
        let level = self.level();
        let link = level.links.iter().find(|it| region.has(it.from) != region.has(it.to))?;
        let leads_out = region.has(link.from);
        let why = if !self.profile.locomotion.takes(link.kind) {
            "is of a kind that it does not take"
        } else if link.one_way && !leads_out {
            "leads only in"
        } else {
            "is blocked at its far end"
        };
        Some(format!(
            "the {} at {} {why}",
            level.kind_of(link),
            if leads_out { link.from } else { link.to }
        ))
    }

    fn survey(&self, aim: Aim) -> Survey<'_> {
        let (grid, planner) = (self.siege.horde().grid(), self.siege.horde().planner());
        let whole = |cell: Cell| {
            let standing =
                planner.structure_at(grid, cell).and_then(|it| grid.obstacle(it.id.obstacle()));
            standing.map_or(vec![cell], |it| it.cells().to_vec())
        };
        let goals = match aim {
            Aim::Core(None) => self.level().cores().flat_map(|it| it.cells).copied().collect(),
            Aim::Core(Some(cell)) | Aim::Walk(cell) => whole(cell).into_iter().collect(),
        };
        Survey::new(self.siege, self.profile, matches!(aim, Aim::Core(_)), goals)
    }

    fn level(&self) -> &Level {
        &self.siege.scenario.level
    }
}

fn listed(cells: &[Cell]) -> Option<String> {
    let shown: Vec<String> = cells.iter().take(MOST_CELLS).map(Cell::to_string).collect();
    let more = cells.len() - shown.len();
    let more = if more > 0 { format!(" and {more} more") } else { String::new() };
    (!cells.is_empty()).then(|| shown.join(", ") + &more)
}
