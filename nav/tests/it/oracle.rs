//! Plain Dijkstra over `Grid::can_step` and `Grid::step_cost`, and over the list of links.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use breachwork_nav::{Bounds, Cell, Direction, Grid, LinkId, Mover, Route, STRAIGHT_COST, Status};

use crate::world::{Question, SPEED};

pub(crate) struct Oracle {
    grid: Grid,
    question: Question,
    costs: Vec<Option<u64>>,
}

impl Oracle {
    pub(crate) fn new(grid: &Grid, question: Question) -> Self {
        Self::within(grid, question, grid.bounds())
    }

    pub(crate) fn within(grid: &Grid, question: Question, window: Bounds) -> Self {
        let grid = if question.easy { easy_ground(grid, question.mover) } else { grid.clone() };
        let mut open = BinaryHeap::new();
        if grid.fits(question.mover, question.start) {
            open.push(Reverse((0, question.start)));
        }
        let mut oracle = Self { costs: vec![None; grid.bounds().cells().count()], grid, question };
        while let Some(Reverse((cost, cell))) = open.pop() {
            let known = &mut oracle.costs[oracle.grid.index(cell).unwrap()];
            if known.is_none() {
                *known = Some(cost);
                for direction in Direction::ALL {
                    let next = cell.step(direction);
                    if window.contains(next) && oracle.cost(next).is_none() {
                        open.extend(
                            oracle.step(cell, direction).map(|it| Reverse((cost + it, next))),
                        );
                    }
                }
                let links = oracle.links(cell).into_iter().filter(|it| window.contains(it.1));
                open.extend(links.map(|(_, next, it)| Reverse((cost + it, next))));
            }
        }
        oracle
    }

    pub(crate) fn cost(&self, cell: Cell) -> Option<u64> {
        self.costs[self.grid.index(cell)?]
    }

    fn step(&self, from: Cell, direction: Direction) -> Option<u64> {
        let Question { mover, four, spot, .. } = self.question;
        let legal =
            !(four && direction.is_diagonal()) && self.grid.can_step(mover, from, direction);
        let spot = spot.filter(|(area, _)| area.overlaps(mover.square(from.step(direction))));
        let toll = spot.map_or(0, |(_, detour)| u32::from(detour) * STRAIGHT_COST);
        legal.then(|| u64::from(self.grid.step_cost(mover, from, direction) + toll))
    }

    /// Each link that can be taken from here, its far end and its cost.
    fn links(&self, from: Cell) -> Vec<(LinkId, Cell, u64)> {
        let Question { mover, spot, .. } = self.question;
        let mut ways = Vec::new();
        for (id, link) in self.grid.links() {
            let (_, locomotion) = self.grid.locomotions().nth(mover.locomotion().index()).unwrap();
            let forth = (link.from == from).then_some(link.to);
            let Some(to) = forth.or((link.to == from && !link.one_way).then_some(link.from)) else {
                continue;
            };
            if locomotion.takes(link.kind)
                && mover.width() <= link.width
                && self.grid.fits(mover, to)
            {
                let cells = spot.filter(|it| it.0.overlaps(mover.square(to))).map_or(0, |it| it.1);
                let cost = ((link.seconds * SPEED * STRAIGHT_COST as f32).round() as u32)
                    .clamp(1, 1 << 27);
                ways.push((id, to, u64::from(cost + u32::from(cells) * STRAIGHT_COST)));
            }
        }
        ways
    }

    /// Checks the status, the ends, each step and the sum. Returns the least cost to the end.
    pub(crate) fn check_walkable(&self, route: &Route) -> Option<u64> {
        let Question { start, goal, partial, .. } = self.question;
        let expected = match (self.cost(start), self.cost(goal)) {
            (None, _) => Status::StartBlocked,
            (_, Some(_)) => Status::Complete,
            _ if partial => Status::Partial,
            _ => Status::Unreachable,
        };
        assert_eq!(route.status(), expected, "{:?}", self.question);
        let cells: Vec<Cell> = route.cells().collect();
        assert_eq!(cells.first(), expected.has_route().then_some(&start));
        let end = *cells.last()?;
        let squared = |cell: Cell| (cell.x - goal.x).pow(2) + (cell.y - goal.y).pow(2);
        let reachable = self.grid.bounds().cells().filter(|&cell| self.cost(cell).is_some());
        assert_eq!(Some(squared(end)), reachable.map(squared).min());
        let mut crossings = route.crossings().peekable();
        let steps = cells.windows(2).map(|pair| {
            if let Some(taken) = crossings.next_if(|it| [it.from, it.to] == pair) {
                let mut open = self.links(pair[0]).into_iter();
                return open
                    .find(|it| (it.0, it.1) == (taken.link, pair[1]))
                    .expect("an open link")
                    .2;
            }
            let direction = Direction::ALL.into_iter().find(|&it| pair[0].step(it) == pair[1]);
            self.step(pair[0], direction.unwrap()).expect("a legal step")
        });
        assert_eq!(steps.sum::<u64>(), route.cost());
        self.cost(end)
    }

    pub(crate) fn check_shortest(&self, route: &Route) {
        let least = self.check_walkable(route).unwrap_or(0);
        assert_eq!(route.cost(), least, "{:?}", self.question);
    }
}

/// The same map with rock for every shut door and all rough ground.
fn easy_ground(grid: &Grid, mover: Mover) -> Grid {
    let mut easy = grid.clone();
    for (id, _) in grid.obstacles() {
        let obstacle = easy.remove_obstacle(id).unwrap();
        obstacle.cells().iter().for_each(|&cell| easy.set_rock(cell, !obstacle.is_open()).unwrap());
    }
    let rough = grid.bounds().cells().filter(|&cell| grid.terrain_for(mover, cell) > 1.0);
    rough.for_each(|cell| easy.set_rock(cell, true).unwrap());
    easy
}
