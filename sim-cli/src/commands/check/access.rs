//! From where a unit can get at a core, given all the time in the world.

use std::collections::BTreeSet;

use breachwork_nav::{Bounds, Cell, Doors};

use crate::scenario::{Fire, Kind, Level, Profile, Role, Scenario, cleared_cells};

const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// Lines of fire are tried to at most this many cells of the cores' edges, evenly spread.
const MOST_AIMS: usize = 128;

/// All of a wave that decides whether it has a way in.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Attempt {
    /// In cells.
    pub width: i32,
    /// By kind and then material: whether such a cell can be entered, at once or when broken.
    enters: Vec<u16>,
    /// From the unit's centre to that of its target, in cells. It is 0 for melee.
    reach: i32,
    lobs: bool,
    doors: u32,
    goal: Option<Cell>,
    /// By kind: whether it cannot stand on that ground.
    barred: Vec<bool>,
    /// The far and near end of each way over a link of a kind that it takes, and that link's width.
    links: Vec<(Cell, Cell, i32)>,
}

impl Attempt {
    /// A unit of this profile, which either `breaks` what it can harm or breaks nothing.
    pub(super) fn new(level: &Level, profile: &Profile, goal: Option<Cell>, breaks: bool) -> Self {
        let stats = &profile.stats;
        let willing = breaks && stats.dps > 0.0 && stats.reluctance.is_finite();
        let harmed = profile
            .damage
            .iter()
            .enumerate()
            .filter(|&(_, &multiplier)| willing && multiplier > 0.0);
        let harmed = harmed.fold(0, |materials, (index, _)| materials | 1 << index);
        let enters = level.legend.entries().map(|(kind, entry)| match entry.role {
            _ if !profile.crosses(entry) => 0,
            Role::Floor => u16::MAX,
            Role::Structure(build) if build.doors.admit(profile.mover.doors()) => u16::MAX,
            Role::Structure(_) if kind != Kind::CORE => harmed,
            Role::Structure(_) | Role::Rock | Role::Hidden => 0,
        });
        let reach =
            if stats.range > 0.0 { (stats.range + stats.radius) / level.cell_size } else { 0.0 };
        let (width, lobs) = (profile.mover.width() as i32, stats.fire == Fire::Indirect);
        let taken = level.links.iter().filter(|it| profile.locomotion.takes(it.kind));
        let ways = taken.flat_map(|it| {
            let back = (!it.one_way).then_some((it.from, it.to, it.width as i32));
            back.into_iter().chain([(it.to, it.from, it.width as i32)])
        });
        let mut links: Vec<_> = ways.collect();
        links.sort_unstable();
        Self {
            barred: level.legend.entries().map(|(_, entry)| !profile.crosses(entry)).collect(),
            links,
            width,
            enters: enters.collect(),
            reach: (reach + 0.5) as i32,
            lobs,
            doors: profile.mover.doors().0,
            goal,
        }
    }
}

/// The squares, each named by its top left cell, from which an attempt succeeds.
pub(super) struct Access<'a> {
    level: &'a Level,
    attempt: &'a Attempt,
    /// The side of the largest square of enterable cells with its top left here.
    room: Vec<u8>,
    reached: Vec<bool>,
}

impl<'a> Access<'a> {
    pub(super) fn new(scenario: &'a Scenario, attempt: &'a Attempt) -> Self {
        let level = &scenario.level;
        let room: Vec<u8> = level
            .cells()
            .map(|(_, kind)| (attempt.enters[usize::from(kind.0)] != 0).into())
            .collect();
        let mut access = Self { level, attempt, reached: vec![false; room.len()], room };
        access.settle_structures(scenario);
        access.measure_room();
        access.flood(&access.plugged_ends(scenario));
        access
    }

    /// Whether a square that covers the cell has a way in.
    pub(super) fn serves(&self, cell: Cell) -> bool {
        self.squares_over(cell)
            .cells()
            .any(|square| self.index(square).is_some_and(|index| self.reached[index]))
    }

    fn squares_over(&self, cell: Cell) -> Bounds {
        Bounds::new(cell.offset(1 - self.attempt.width, 1 - self.attempt.width), cell)
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        self.level
            .bounds()
            .contains(cell)
            .then(|| cell.y as usize * self.level.width() as usize + cell.x as usize)
    }

    fn room(&self, cell: Cell) -> i32 {
        self.index(cell).map_or(0, |index| self.room[index].into())
    }

    /// An editor may give a structure its own health and material, and an event may remove it.
    fn settle_structures(&mut self, scenario: &Scenario) {
        let cleared = cleared_cells(self.level, &scenario.events);
        for structure in self.level.structures() {
            let (build, enters) =
                (structure.build, self.attempt.enters[usize::from(structure.kind.0)]);
            let door = build.doors.admit(Doors(self.attempt.doors));
            let falls = build.health.is_finite() && enters & (1 << build.material.0) != 0;
            let open = (door || falls || cleared.contains(&structure.cells[0]))
                && !self.attempt.barred[usize::from(structure.kind.0)];
            for &cell in structure.cells {
                if let Some(index) = self.index(cell) {
                    self.room[index] = open.into();
                }
            }
        }
    }

    /// The far ends of links on which something stands that stops the unit. It cannot break that from
    /// the near end.
    fn plugged_ends(&self, scenario: &Scenario) -> BTreeSet<Cell> {
        let (cleared, rest) = (cleared_cells(self.level, &scenario.events), self.attempt.width - 1);
        let stops = |cell: Cell| {
            let build = self.level.legend.build(self.level.kind(cell));
            build.is_some_and(|it| !it.doors.admit(Doors(self.attempt.doors)))
                && !cleared.contains(&cell)
        };
        let ends = self.attempt.links.iter().map(|it| it.0);
        ends.filter(|&end| Bounds::new(end, end.offset(rest, rest)).cells().any(stops)).collect()
    }

    fn measure_room(&mut self) {
        let width = self.level.width() as usize;
        for index in (0..self.room.len()).rev() {
            let cell = Cell::new((index % width) as i32, (index / width) as i32);
            let around = [(1, 0), (0, 1), (1, 1)].map(|(dx, dy)| self.room(cell.offset(dx, dy)));
            if self.room[index] > 0 {
                self.room[index] =
                    (1 + around[0].min(around[1]).min(around[2])).min(self.attempt.width) as u8;
            }
        }
    }

    /// A diagonal step needs all that it sweeps, so steps to the four sides reach everything.
    fn flood(&mut self, plugged: &BTreeSet<Cell>) {
        let mut frontier = Vec::new();
        for square in self.stands() {
            self.visit(square, &mut frontier);
        }
        while let Some(square) = frontier.pop() {
            for (dx, dy) in SIDES {
                self.visit(square.offset(dx, dy), &mut frontier);
            }
            let Attempt { links, width, .. } = self.attempt;
            let ending_here = links[links.partition_point(|it| it.0 < square)..]
                .iter()
                .take_while(|it| it.0 == square);
            for &(_, near, _) in
                ending_here.filter(|it| it.2 >= *width && !plugged.contains(&square))
            {
                self.visit(near, &mut frontier);
            }
        }
    }

    fn visit(&mut self, square: Cell, frontier: &mut Vec<Cell>) {
        let fits = self.index(square).filter(|_| self.room(square) == self.attempt.width);
        if fits.is_some_and(|index| !std::mem::replace(&mut self.reached[index], true)) {
            frontier.push(square);
        }
    }

    /// The squares from which a core can be struck, if the unit fits there.
    fn stands(&self) -> Vec<Cell> {
        let Attempt { goal, reach, width, lobs, .. } = *self.attempt;
        let cores =
            self.level.cores().filter(|core| goal.is_none_or(|goal| core.cells.contains(&goal)));
        let beside = |cell: Cell| SIDES.map(|(dx, dy)| cell.offset(dx, dy));
        let exposed =
            |&cell: &Cell| beside(cell).iter().any(|&near| self.level.kind(near) != Kind::CORE);
        let edge: Vec<Cell> = cores.flat_map(|core| core.cells).copied().filter(exposed).collect();
        let touching = edge
            .iter()
            .flat_map(|&cell| beside(cell))
            .flat_map(|near| self.squares_over(near).cells());
        let mut stands: Vec<Cell> = touching.filter(|&square| self.room(square) == width).collect();
        for &aim in edge.iter().step_by(edge.len().div_ceil(MOST_AIMS).max(1)) {
            let in_range =
                |from: &Cell| (from.x - aim.x).pow(2) + (from.y - aim.y).pow(2) <= reach.pow(2);
            let spots = Bounds::from(aim).grown(reach).cells().filter(in_range);
            let spots = spots.filter(|&from| lobs || self.has_line(from, aim));
            stands.extend(spots.map(|from| from.offset(-(width - 1) / 2, -(width - 1) / 2)));
        }
        stands
    }

    fn has_line(&self, from: Cell, to: Cell) -> bool {
        let is_low = |cell| match self.level.entry(cell).role {
            Role::Floor => true,
            Role::Structure(build) => build.low,
            Role::Rock | Role::Hidden => false,
        };
        let clear =
            |cell: Cell| self.room(cell) > 0 || self.level.kind(cell) == Kind::CORE || is_low(cell);
        let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
        let along = |step: i32, span: i32| (2 * step * span + steps).div_euclid(2 * steps);
        let at = |step| from.offset(along(step, to.x - from.x), along(step, to.y - from.y));
        (0..steps).map(|step| (at(step), at(step + 1))).all(|(here, next)| {
            clear(next) && (clear(Cell::new(here.x, next.y)) || clear(Cell::new(next.x, here.y)))
        })
    }
}
