//! What lies between a walker and its goal, on the map as it is at that moment.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use breachwork_agents::{Bounds, Cell, Grid};
use breachwork_nav::Link;

use crate::scenario::{Kind, Profile, Role};
use crate::siege::Siege;

/// A diagonal step needs all that it sweeps, so steps to the four sides reach everything.
pub(super) const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// Why a walker cannot enter a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Obstacle {
    Rock,
    /// The AI is not told of it.
    Hidden(Kind),
    /// It does not cross that ground.
    Ground(Kind),
    /// No one can break it.
    Unbreakable(Kind),
    /// It does no damage to that material.
    Immune(Kind, usize),
    /// Its mission, or its reluctance, lets it break nothing.
    Spared(Kind),
}

/// One walker's view of the map.
pub(super) struct Survey<'a> {
    siege: &'a Siege<'a>,
    profile: &'a Profile,
    breaks: bool,
    goals: BTreeSet<Cell>,
    /// By near end: the far end of each link of a kind that it takes, and that link's width.
    links: BTreeMap<Cell, Vec<(Cell, i32)>>,
    /// By cell: the side of the largest square with no obstacle that has its top left there.
    room: Vec<u8>,
}

/// How far a search got. A square is named by its top left cell.
pub(super) struct Reach<'a> {
    grid: &'a Grid,
    /// By square: the one that it was come to from, or itself at the start.
    before: Vec<Option<Cell>>,
    /// The squares from the start to the goal, if it came there.
    pub(super) way: Option<Vec<Cell>>,
}

impl Reach<'_> {
    pub(super) fn has(&self, square: Cell) -> bool {
        self.before_of(square).is_some()
    }

    /// The first square that it came to, in reading order.
    pub(super) fn first(&self) -> Option<Cell> {
        self.grid.bounds().cells().find(|&it| self.has(it))
    }

    fn before_of(&self, square: Cell) -> Option<Cell> {
        self.before[self.grid.index(square)?]
    }
}

impl<'a> Survey<'a> {
    pub(super) fn new(
        siege: &'a Siege<'a>,
        profile: &'a Profile,
        breaks: bool,
        goals: BTreeSet<Cell>,
    ) -> Self {
        let mut links = BTreeMap::<_, Vec<_>>::new();
        let taken =
            siege.scenario.level.links.iter().filter(|it| profile.locomotion.takes(it.kind));
        for &Link { from, to, one_way, width, .. } in taken {
            for (near, far) in [(from, to)].into_iter().chain((!one_way).then_some((to, from))) {
                links.entry(near).or_default().push((far, width as i32));
            }
        }
        let (grid, room) = (siege.horde().grid(), Vec::new());
        let mut survey = Self { siege, profile, breaks, goals, links, room };
        let cells: Vec<Cell> = grid.bounds().cells().collect();
        survey.room = cells.iter().map(|&cell| survey.obstacle(cell).is_none().into()).collect();
        for (index, cell) in cells.into_iter().enumerate().rev() {
            let [a, b, c] =
                [(1, 0), (0, 1), (1, 1)].map(|(dx, dy)| survey.room(cell.offset(dx, dy)));
            survey.room[index] *= a.min(b).min(c).saturating_add(1);
        }
        survey
    }

    fn obstacle(&self, cell: Cell) -> Option<Obstacle> {
        let (level, horde) = (&self.siege.scenario.level, self.siege.horde());
        let (entry, kind) = (level.entry(cell), level.kind(cell));
        match entry.role {
            _ if self.profile.stats.flying && level.bounds().contains(cell) => return None,
            Role::Rock => return Some(Obstacle::Rock),
            Role::Hidden => return Some(Obstacle::Hidden(kind)),
            _ if !self.profile.crosses(entry) => return Some(Obstacle::Ground(kind)),
            _ => {}
        }
        let standing =
            horde.planner().structure_at(horde.grid(), cell).filter(|_| !self.is_open(cell))?;
        let (kind, material, stats) =
            (Kind(standing.tag as u8), standing.material.index(), &self.profile.stats);
        if standing.core_of.is_some() || standing.health.is_infinite() {
            Some(Obstacle::Unbreakable(kind))
        } else if stats.dps * self.profile.damage[material] == 0.0 {
            Some(Obstacle::Immune(kind, material))
        } else {
            (!self.breaks || stats.reluctance.is_infinite()).then_some(Obstacle::Spared(kind))
        }
    }

    /// Where a body so many cells wide gets to from a cell, until it is at the goal.
    pub(super) fn reach(&self, from: Cell, width: i32) -> Reach<'a> {
        self.search(from, width, |square| (i32::from(self.room(square)) >= width).then_some(0))
    }

    /// The least that would have to be opened to let the slimmest body through.
    pub(super) fn thinnest_barrier(&self, from: Cell) -> Vec<(Cell, Obstacle)> {
        // What looks like a way was most likely meant as one, and rock least.
        let toll = |cell| match self.obstacle(cell) {
            _ if !self.siege.scenario.level.bounds().contains(cell) => None,
            None => Some(0),
            Some(Obstacle::Hidden(_)) => Some(1),
            Some(Obstacle::Rock) => Some(4),
            Some(_) => Some(3),
        };
        let way = self.search(from, 1, toll).way.unwrap_or_default();
        way.into_iter().filter_map(|cell| Some((cell, self.obstacle(cell)?))).collect()
    }

    fn room(&self, square: Cell) -> u8 {
        self.siege.horde().grid().index(square).map_or(0, |index| self.room[index])
    }

    /// Whether the slimmest body of this profile could stand there without breaking anything.
    fn is_open(&self, cell: Cell) -> bool {
        let (grid, own) = (self.siege.horde().grid(), self.profile.mover);
        let slim = breachwork_nav::Mover::default().with_doors(own.doors());
        grid.fits(slim.with_locomotion(own.locomotion()), cell)
    }

    /// Least toll first, and then fewest steps. A square with no toll cannot be entered.
    fn search(&self, from: Cell, width: i32, toll: impl Fn(Cell) -> Option<u32>) -> Reach<'a> {
        let beside = |cell: Cell| SIDES.map(|(dx, dy)| cell.offset(dx, dy));
        let touching = self.goals.iter().flat_map(|&cell| beside(cell).into_iter().chain([cell]));
        let ends: BTreeSet<Cell> = touching.flat_map(|cell| squares_over(cell, width)).collect();
        let starts =
            squares_over(from, width).filter_map(|it| Some(Reverse((toll(it)?, 0_u32, it, it))));
        let mut open: BinaryHeap<_> = starts.collect();
        let grid = self.siege.stage.horde.grid();
        let mut reach = Reach { grid, before: vec![None; self.room.len()], way: None };
        while let Some(Reverse((paid, steps, here, before))) = open.pop() {
            let Some(index) = grid.index(here).filter(|_| !reach.has(here)) else { continue };
            reach.before[index] = Some(before);
            if ends.contains(&here) {
                let back = |&square: &Cell| reach.before_of(square).filter(|&it| it != square);
                let back: Vec<Cell> = std::iter::successors(Some(here), back).collect();
                reach.way = Some(back.into_iter().rev().collect());
                break;
            }
            let linked = self.links.get(&here).into_iter().flatten();
            // What stands on the far end cannot be broken from the near one.
            let linked = linked.filter(|&&(far, room)| room >= width && self.is_open(far));
            let onward =
                beside(here).into_iter().chain(linked.map(|it| it.0)).filter(|&it| !reach.has(it));
            open.extend(
                onward
                    .filter_map(|next| Some(Reverse((paid + toll(next)?, steps + 1, next, here)))),
            );
        }
        reach
    }
}

/// The squares of this width that cover a cell.
pub(super) fn squares_over(cell: Cell, width: i32) -> impl Iterator<Item = Cell> {
    Bounds::new(cell.offset(1 - width, 1 - width), cell).cells()
}
