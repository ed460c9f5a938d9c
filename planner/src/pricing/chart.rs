//! Charting the country for one field: its steps, tolls, prices and endings, a tile at a time.

use breachwork_fields::parts::{Country, Page, SIDE, Steps, TILE_CELLS, cells_of, place};
use breachwork_fields::{Goal, IMPASSABLE, StepCost};
use breachwork_nav::{Bounds, Cell, Grid, Occupant};

use super::pricer::Pricer;
use super::prices::Prices;
use super::queues::Queues;
use super::siege_cost::SiegeCost;
use super::tolls::Tolling;
use crate::base::goal::Mark;
use crate::base::prizes::Prizes;
use crate::{Attacker, PlannerWork, Prize, Teamwork};

// A budget counts cells settled. Other work is weighed by the time that it takes beside one.

/// Pricing a structure costs this, and as much again for each of its cells.
const PRICE_CELLS: u32 = 3;
/// Trying a square as an ending, besides one for each cell that its lines of fire cross.
const ENDING_CELLS: u32 = 3;
/// This many looks at a cell, a sector or a row of a tower's fire cost one.
const LOOKS_PER_CELL: u32 = 4;

/// How far the work on one tile has come.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Stage {
    /// On this one of the tile and its neighbours.
    Tolls(u32),
    /// The rows of cells that are still to be gone over for structures.
    Structures(Bounds),
    /// On this mark, and this one of its squares.
    Endings(u32, u32),
}

/// All that has been worked out for one buffer of a field.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Chart {
    pub(crate) steps: Steps,
    pub(crate) prices: Prices,
    task: Option<(Cell, Stage)>,
    /// The prizes near the task's tile, and the cheapest ending so far on each square of it.
    marks: Vec<Mark>,
    endings: Vec<u32>,
}

impl Chart {
    #[inline]
    pub(crate) fn costs<'a>(&'a self, grid: &'a Grid, attacker: &'a Attacker) -> SiegeCost<'a> {
        let steps = (!attacker.profile.flying).then_some(&self.steps);
        SiegeCost { grid, attacker, steps, prices: &self.prices }
    }

    /// Forgets all but the terms. False if the budget ran out first.
    pub(crate) fn wipe(&mut self, budget: &mut u32) -> bool {
        self.task = None;
        self.steps.wipe(budget) && self.prices.wipe(budget)
    }

    /// Works out again what these edits have changed: the steps of those squares, and the prices of
    /// the structures that have come or gone within its reach.
    pub(crate) fn take_in(
        &mut self,
        pricer: &Pricer,
        structures: &[u32],
        changed: &[Bounds],
        budget: &mut u32,
        work: &mut PlannerWork,
    ) {
        let tiles = self.steps.mend(pricer.grid, pricer.attacker.mover, changed, budget);
        work.step_map_cells += u64::from(tiles) * (SIDE * SIDE) as u64;
        let Prices { terms, ledger, tolled, .. } = &mut self.prices;
        for index in structures.iter().map(|&index| index as usize) {
            let is_in_reach = pricer.base.by_index(index).is_some_and(|standing| {
                let ground = standing.bounds.grown(pricer.attacker.ground_cells());
                tolled.among(ground).any(|tile| tolled.get(tile).is_some())
            });
            if is_in_reach || ledger.get(index).is_some() {
                ledger.set(terms.price(pricer, index));
                pay_for_price(pricer, index, budget, work);
            }
        }
    }

    pub(crate) fn is_sound(&self, map: Bounds) -> bool {
        let has_endings = self.endings.len() == if self.marks.is_empty() { 0 } else { SIDE * SIDE };
        let can_go_on = match self.task {
            Some((_, Stage::Tolls(next))) => next <= 9,
            Some((_, Stage::Structures(_))) => has_endings,
            Some((_, Stage::Endings(mark, _))) => has_endings && mark as usize <= self.marks.len(),
            None => true,
        };
        can_go_on && self.steps.is_sound(map) && self.prices.is_sound(map)
    }
}

pub(super) fn pay_for_price(
    pricer: &Pricer,
    index: usize,
    budget: &mut u32,
    work: &mut PlannerWork,
) {
    let obstacle = pricer.base.by_index(index).and_then(|it| pricer.grid.obstacle(it.id.0));
    let cells = obstacle.map_or(0, |it| it.cells().len() as u32);
    *budget = budget.saturating_sub(PRICE_CELLS * (1 + cells));
    work.structures_priced += 1;
}

/// How things stand, as far as charting depends on it.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) pricer: Pricer<'a>,
    pub(crate) prizes: Prizes<'a>,
    /// `None` for those who meet no queues.
    pub(crate) queues: Option<(&'a Queues, &'a Teamwork)>,
}

/// The tolls of one tile.
pub(super) struct TileTolls {
    pub(super) all: Option<Page<u16>>,
    fire: Option<Page<u16>>,
    tower_change: u32,
    has_queues: bool,
}

impl Scene<'_> {
    /// Fire is taken from `known`, where no tower near has changed since.
    pub(super) fn tolls(
        &self,
        prices: &Prices,
        known: &Prices,
        tile: Cell,
        budget: &mut u32,
        work: &mut PlannerWork,
    ) -> TileTolls {
        let mut tolling = Tolling { pricer: &self.pricer, tile, tolls: None, looks: 0 };
        let tower_change = if prices.fears_fire() { tolling.last_tower_change() } else { 0 };
        let fire = match known.tolled.get(tile) {
            _ if tower_change == 0 => None,
            Some(&then) if then == tower_change => known.fire.get(tile).copied(),
            _ => tolling.fire(),
        };
        tolling.tolls = fire;
        let has_queues = self.queues.is_some_and(|it| tolling.add_queues(it.0, it.1));
        tolling.add_areas(&prices.terms.areas);
        work.cells_tolled += u64::from(tolling.looks);
        let cells = tolling.tolls.map_or(1, |_| TILE_CELLS) + tolling.looks / LOOKS_PER_CELL;
        *budget = budget.saturating_sub(cells);
        TileTolls { all: tolling.tolls, fire, tower_change, has_queues }
    }
}

/// A chart, with all that it takes to add to it.
pub(crate) struct Charting<'a> {
    pub(crate) chart: &'a mut Chart,
    /// Those of the field's other buffer.
    pub(crate) known: &'a Prices,
    pub(crate) scene: Scene<'a>,
    pub(crate) work: &'a mut PlannerWork,
}

impl Country for Charting<'_> {
    #[inline]
    fn costs(&self) -> impl StepCost {
        self.chart.costs(self.scene.pricer.grid, self.scene.pricer.attacker)
    }

    fn goals_within(&mut self, area: Bounds, budget: &mut u32) -> Option<(Bounds, u32)> {
        let mut looks = 0;
        let ground = self.scene.prizes.ground_within(area, &mut looks);
        *budget = budget.saturating_sub(1 + looks / LOOKS_PER_CELL);
        ground
    }

    fn may_enter(&self, square: Cell) -> bool {
        let Pricer { grid, attacker, .. } = self.scene.pricer;
        let may_clear = |cell| match grid.occupant(cell) {
            _ if grid.bars(attacker.mover, cell) => false,
            Occupant::Obstacle(id) if !grid.is_open(cell, attacker.mover.doors()) => {
                self.scene.pricer.may_pass(id.index())
            }
            _ => true,
        };
        attacker.profile.flying || attacker.mover.square(square).cells().all(may_clear)
    }

    fn prepare(&mut self, tile: Cell, goals: &mut Vec<Goal>, budget: &mut u32) -> bool {
        let begun = self.chart.task.take().filter(|&(at, _)| at == tile);
        let mut stage = begun.map_or(Stage::Tolls(0), |(_, stage)| stage);
        while *budget > 0 {
            stage = match stage {
                Stage::Tolls(9) => Stage::Structures(self.look_round(tile, budget)),
                Stage::Tolls(next) => {
                    // Which squares are plain, and the fire on one who breaks in, depend on these too.
                    self.toll(tile.offset(next as i32 % 3 - 1, next as i32 / 3 - 1), budget);
                    Stage::Tolls(next + 1)
                }
                Stage::Structures(rows) if rows.is_empty() => Stage::Endings(0, 0),
                Stage::Structures(Bounds { min, max }) => {
                    self.price_row(Bounds::new(min, [max.x, min.y]), budget);
                    Stage::Structures(Bounds::new(min.offset(0, 1), max))
                }
                Stage::Endings(mark, _) if mark as usize == self.chart.marks.len() => {
                    let endings = cells_of(tile).cells().zip(self.chart.endings.drain(..));
                    let endings = endings.filter(|&(_, cost)| cost != IMPASSABLE);
                    goals.extend(endings.map(|(cell, cost)| Goal::new(cell, cost)));
                    return true;
                }
                Stage::Endings(mark, square) => self.try_endings(tile, mark, square, budget),
            };
        }
        self.chart.task = Some((tile, stage));
        false
    }
}

impl Charting<'_> {
    fn toll(&mut self, tile: Cell, budget: &mut u32) {
        let prices = &mut self.chart.prices;
        if prices.tolled.get(tile).is_some()
            || !cells_of(tile).overlaps(self.scene.pricer.grid.bounds())
        {
            return;
        }
        let tolls = self.scene.tolls(prices, self.known, tile, budget, self.work);
        *prices.tolled.make(tile) = tolls.tower_change;
        prices.has_queues |= tolls.has_queues;
        tolls.all.into_iter().for_each(|page| *prices.tolls.make(tile) = page);
        tolls.fire.into_iter().for_each(|page| *prices.fire.make(tile) = page);
    }

    /// Works out the tile's steps and lists the prizes near it. Returns the cells whose structures a
    /// step into it may break, or a line of fire from it may meet.
    fn look_round(&mut self, tile: Cell, budget: &mut u32) -> Bounds {
        let (Pricer { grid, attacker, .. }, squares) = (self.scene.pricer, cells_of(tile));
        let Chart { steps, marks, endings, .. } = &mut *self.chart;
        marks.clear();
        marks.extend(self.scene.prizes.near(squares));
        endings.clear();
        endings.resize(if marks.is_empty() { 0 } else { SIDE * SIDE }, IMPASSABLE);
        *budget = budget.saturating_sub(TILE_CELLS + marks.len() as u32);
        let nowhere = Bounds::new([0, 0], [-1, -1]);
        if attacker.profile.flying {
            return nowhere;
        }
        self.work.step_map_cells += (SIDE * SIDE) as u64;
        let has_obstacles = steps.make(grid, attacker.mover, tile).has_obstacles;
        let width = attacker.mover.width() as i32;
        let swept = Bounds::new(squares.min.offset(-1, -1), squares.max.offset(width, width));
        let prizes = marks.iter().map(|mark| mark.bounds).reduce(Bounds::union);
        match prizes.filter(|_| !attacker.is_melee() && attacker.needs_line()) {
            Some(prizes) => {
                swept.union(prizes.intersection(squares.grown(attacker.ground_cells())))
            }
            None if has_obstacles => swept,
            None => nowhere,
        }
    }

    fn price_row(&mut self, row: Bounds, budget: &mut u32) {
        *budget = budget.saturating_sub((row.max.x - row.min.x) as u32 / (4 * LOOKS_PER_CELL));
        for cell in row.cells() {
            if let Occupant::Obstacle(id) = self.scene.pricer.grid.occupant(cell) {
                self.price(id.index(), budget);
            }
        }
    }

    fn price(&mut self, index: usize, budget: &mut u32) {
        let Prices { terms, ledger, .. } = &mut self.chart.prices;
        if ledger.get(index).is_none() {
            ledger.set(terms.price(&self.scene.pricer, index));
            pay_for_price(&self.scene.pricer, index, budget, self.work);
        }
    }

    /// Tries the tile's squares as places to strike one mark from, starting with this one.
    fn try_endings(&mut self, tile: Cell, index: u32, first: u32, budget: &mut u32) -> Stage {
        let (Pricer { grid, attacker, .. }, mark) =
            (self.scene.pricer, self.chart.marks[index as usize]);
        if let Prize::Structure(id) = mark.prize
            && self.chart.prices.terms.weighs_stays
        {
            self.price(id.index(), budget);
        }
        let Chart { steps, prices, endings, .. } = &mut *self.chart;
        let steps = (!attacker.profile.flying).then_some(&*steps);
        let costs = SiegeCost { grid, attacker, steps, prices };
        let ground =
            costs.ground_of(&mark).intersection(cells_of(tile)).intersection(grid.bounds());
        for (number, cell) in (0..).zip(ground.cells()).skip(first as usize) {
            let (best, crossed) = (&mut endings[place(cell)], Default::default());
            if *best <= mark.handicap {
                continue;
            } else if *budget == 0 {
                return Stage::Endings(index, number);
            }
            let ending = costs.tolled_ending(&mark, self.scene.prizes, cell, &crossed);
            *best = ending.map_or(*best, |ending| ending.cost().min(*best));
            *budget = budget.saturating_sub(ENDING_CELLS + crossed.get());
            self.work.endings_tried += 1;
            self.work.line_cells += u64::from(crossed.get());
        }
        *budget = budget.saturating_sub(TILE_CELLS);
        Stage::Endings(index + 1, 0)
    }
}
