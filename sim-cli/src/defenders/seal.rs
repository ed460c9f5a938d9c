//! The fewest pieces that leave no open way: a minimum cut between the cores and the spawns.
//!
//! No body passes between two cells that touch only at a corner, so straight steps and links are enough.

use std::collections::{BTreeMap, VecDeque};

use breachwork_agents::Cell;

use crate::scenario::{Kind, Level, Role, Scenario};
use crate::{Error, Result};

const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// The search gives up after this many visits to a cell, which take a few seconds.
const MOST_VISITS: usize = 200_000_000;

/// The open cells that seal every core off from every spawn, as near the cores as can be.
pub fn sealing_cells(scenario: &Scenario) -> Result<Vec<Cell>> {
    cut(Network::new(scenario), usize::MAX)
}

/// The same, but clear of the ground on which the waves appear where that can be. A wall round the
/// spawn itself lets a wave onto the map one unit at a time, which no game would allow.
pub(super) fn first_layer(scenario: &Scenario) -> Result<Vec<Cell>> {
    cut(Network::clear_of_spawns(scenario), usize::MAX).or_else(|_| sealing_cells(scenario))
}

/// The open cells clear of the spawns, if `most` are enough, that put one more wall on every way that could be broken
/// through the level's structures and the pieces in `built`.
pub(super) fn further_layer(scenario: &Scenario, built: &[Cell], most: usize) -> Option<Vec<Cell>> {
    let (level, mut network) = (&scenario.level, Network::clear_of_spawns(scenario));
    let breakable = level.structures().filter(|it| it.build.health.is_finite());
    for &cell in breakable.flat_map(|it| it.cells).chain(built) {
        let index = network.index(cell)?;
        network.ground[index] = Ground::Passage;
    }
    cut(network, most).ok().filter(|cells| !cells.is_empty())
}

fn cut(mut network: Network, most: usize) -> Result<Vec<Cell>> {
    let (mut visits, mut ways) = (0, 0);
    while let Some(end) = network.search(&mut visits) {
        ways += 1;
        if visits > MOST_VISITS || ways > most {
            return Err(Error::new("the base is too large and too open to seal"));
        }
        if !network.send_to(end) {
            return Err(Error::new("the base cannot be sealed: a spawn touches a core"));
        }
    }
    let is_cut = |index: usize| {
        network.reached_by[2 * index] != UNSEEN && network.reached_by[2 * index + 1] == UNSEEN
    };
    let cells = network.level.bounds().cells().enumerate();
    Ok(cells.filter(|&(index, _)| is_cut(index)).map(|(_, cell)| cell).collect())
}

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Closed,
    /// One way may pass, since one piece closes it.
    Floor,
    /// Open to some attacker, and not to be built on: a door or a core.
    Passage,
    Spawn,
}

const UNSEEN: u32 = u32::MAX;

/// Ways that share no floor cell. Node `2 × index` is a cell's entry, and the next is its exit.
struct Network<'a> {
    level: &'a Level,
    ground: Vec<Ground>,
    /// By cell: the ways through it, and those that leave it by each of [`STEPS`].
    through: Vec<u16>,
    leaving: Vec<[u16; 4]>,
    /// By the two nodes that a link joins, in either order: the ways that leave the first for the
    /// second. Only those from an exit count any.
    linked: BTreeMap<(usize, usize), u16>,
    /// By node: the node before it in the last search.
    reached_by: Vec<u32>,
}

impl<'a> Network<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        let level = &scenario.level;
        let attackers = || scenario.waves.iter().map(|wave| &scenario.profiles[wave.profile]);
        let movers = || attackers().map(|it| it.mover);
        let ground_of = |kind| match level.legend[kind].role {
            _ if kind == Kind::CORE || kind == Kind::SPAWN => Ground::Passage,
            Role::Floor if !attackers().any(|it| it.crosses(&level.legend[kind])) => Ground::Closed,
            Role::Floor => Ground::Floor,
            Role::Structure(it) if movers().any(|m| m.doors().admit(it.doors)) => Ground::Passage,
            _ => Ground::Closed,
        };
        let ground: Vec<Ground> = level.cells().map(|(_, kind)| ground_of(kind)).collect();
        let (through, leaving) = (vec![0; ground.len()], vec![[0; 4]; ground.len()]);
        let reached_by = vec![UNSEEN; 2 * ground.len()];
        let mut network =
            Self { level, ground, through, leaving, linked: BTreeMap::new(), reached_by };
        for link in level.links.iter().filter(|link| attackers().any(|it| it.takes(link))) {
            network.join(link.to, link.from);
            if !link.one_way {
                network.join(link.from, link.to);
            }
        }
        for &cell in scenario.waves.iter().flat_map(|wave| wave.at.cells(level)) {
            if let Some(index) = network.index(cell) {
                network.ground[index] = Ground::Spawn;
            }
        }
        network
    }

    /// No piece may stand within as many steps of a spawn as a square of all the attackers is wide.
    fn clear_of_spawns(scenario: &'a Scenario) -> Self {
        let mut network = Self::new(scenario);
        let is_spawn = |&index: &usize| network.ground[index] == Ground::Spawn;
        let mut edge: Vec<usize> = (0..network.ground.len()).filter(is_spawn).collect();
        for _ in 0..scenario.attackers().isqrt() {
            let sides = edge.iter().flat_map(|&index| (0..4).map(move |side| (index, side)));
            edge = sides.filter_map(|(index, side)| network.beside(index, side)).collect();
            edge.retain(|&index| {
                let is_floor = network.ground[index] == Ground::Floor;
                if is_floor {
                    network.ground[index] = Ground::Passage;
                }
                is_floor
            });
        }
        network
    }

    /// Lets a search, which runs from the cores, go from a link's far end to its near end.
    fn join(&mut self, far: Cell, near: Cell) {
        let Some((far, near)) = self.index(far).zip(self.index(near)) else { return };
        if (0..4).all(|side| self.beside(far, side) != Some(near)) {
            self.linked.extend([((2 * far + 1, 2 * near), 0), ((2 * near, 2 * far + 1), 0)]);
        }
    }

    /// As [`Network::onward`], over links.
    fn over_links(&self, node: usize) -> Vec<usize> {
        let others = self.linked.range((node, 0)..(node + 1, 0)).map(|(&(_, other), _)| other);
        let may_go = |&other: &usize| match node % 2 {
            1 => self.ground[other / 2] != Ground::Closed,
            _ => self.linked[&(other, node)] > 0,
        };
        others.filter(may_go).collect()
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let on_map = self.level.bounds().contains(cell);
        on_map.then(|| cell.y as usize * self.level.width() as usize + cell.x as usize)
    }

    fn beside(&self, index: usize, side: usize) -> Option<usize> {
        let (width, (dx, dy)) = (self.level.width() as usize, STEPS[side]);
        let cell = Cell::new((index % width) as i32 + dx, (index / width) as i32 + dy);
        self.index(cell).filter(|&it| self.ground[it] != Ground::Closed)
    }

    /// Looks for room for one more way, and returns the spawn's node at which it ends.
    fn search(&mut self, visits: &mut usize) -> Option<usize> {
        self.reached_by.fill(UNSEEN);
        let cores = self.level.cores().flat_map(|core| core.cells);
        let mut queue: VecDeque<usize> =
            cores.filter_map(|&cell| Some(2 * self.index(cell)? + 1)).collect();
        queue.iter().for_each(|&node| self.reached_by[node] = node as u32);
        while let Some(node) = queue.pop_front() {
            *visits += 1;
            if self.ground[node / 2] == Ground::Spawn {
                return Some(node);
            }
            for next in self.onward(node).into_iter().flatten().chain(self.over_links(node)) {
                if self.reached_by[next] == UNSEEN {
                    self.reached_by[next] = node as u32;
                    queue.push_back(next);
                }
            }
        }
        None
    }

    /// A search goes forward where there is room, or backward along a way, which reroutes it.
    fn onward(&self, node: usize) -> [Option<usize>; 5] {
        let (index, is_exit) = (node / 2, node % 2 == 1);
        let is_used = self.through[index] > 0;
        let crosses =
            if is_exit { is_used } else { !is_used || self.ground[index] != Ground::Floor };
        std::array::from_fn(|side| match side {
            4 => crosses.then_some(node ^ 1),
            _ if is_exit => self.beside(index, side).map(|next| 2 * next),
            _ => (self.beside(index, side).filter(|&from| self.leaving[from][side ^ 2] > 0))
                .map(|from| 2 * from + 1),
        })
    }

    /// Adds the way that the last search found. False if no piece could close it.
    fn send_to(&mut self, mut node: usize) -> bool {
        let mut has_floor = false;
        while self.reached_by[node] as usize != node {
            let before = self.reached_by[node] as usize;
            let (exit, entry) = if node % 2 == 1 { (node, before) } else { (before, node) };
            let side = (0..4).find(|&side| self.beside(exit / 2, side) == Some(entry / 2));
            let (count, is_forward) = match side {
                Some(side) => (&mut self.leaving[exit / 2][side], node == entry),
                None if exit / 2 != entry / 2 => {
                    (self.linked.entry((exit, entry)).or_default(), node == entry)
                }
                None => (&mut self.through[exit / 2], node == exit),
            };
            *count = if is_forward { count.saturating_add(1) } else { count.saturating_sub(1) };
            has_floor |= self.ground[node / 2] == Ground::Floor;
            node = before;
        }
        has_floor
    }
}
