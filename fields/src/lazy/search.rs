//! One layer, and the search that fills it as far as it is wanted.

use breachwork_nav::{Bounds, Cell};

use super::aim::{Aim, MARGIN_CELLS, octile};
use super::country::Country;
use super::frontier::Frontier;
use super::pockets::Pockets;
use super::wants::{Demand, Want};
use crate::StepCost;
use crate::solver::flood::{self, Fence, Stop};
use crate::solver::layer::Layer;
use crate::solver::meter::Meter;
use crate::solver::queue::{Packed, Queue};
use crate::solver::tile::{NOWHERE, Proof, UNREACHED};
use crate::tiles::{Bits, cells_in, cells_of, place, tile_of};

/// Looking at this many wanted cells is about as much work as settling one.
const LOOKS_PER_CELL: u32 = 8;

/// Every want gets some way before any way is proved, so that nobody stands waiting meanwhile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Pass {
    Wipe,
    Reach,
    Prove,
    #[default]
    Done,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Visit {
    Prepare(Cell),
    Flood(Cell),
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Search {
    pub(super) layer: Layer,
    queue: Queue,
    frontier: Frontier,
    pub(super) pockets: Pockets,
    pub(super) pass: Pass,
    /// The want that is next in this pass.
    cursor: u32,
    aim: Option<Aim>,
    visit: Option<Visit>,
    /// Whether the wants have changed since the pass over them began.
    is_overtaken: bool,
    /// Whether every way is known.
    pub(super) is_exhausted: bool,
    /// Whether it has once been done.
    pub(super) is_proved: bool,
    /// Until then, the dearest way that has been proved.
    pub(super) proved_cost: u32,
    /// How many edits have changed it.
    era: u32,
    least_step: u32,
}

impl Search {
    pub(super) fn new(layer: Layer) -> Self {
        Self { layer, ..Self::default() }
    }

    pub(super) fn restart(&mut self) {
        (self.pass, self.aim, self.visit) = (Pass::Wipe, None, None);
        (self.is_exhausted, self.is_proved, self.proved_cost) = (false, false, 0);
        self.pockets.clear();
    }

    /// Has the wants gone over again, once any pass under way is over.
    pub(super) fn recheck(&mut self) {
        match self.pass {
            Pass::Done if self.is_exhausted => {}
            Pass::Done => {
                (self.pass, self.cursor) = (Pass::Reach, 0);
                self.pockets.doubt();
            }
            _ => self.is_overtaken = true,
        }
    }

    /// Forgets every proof, as an edit has changed costs.
    pub(super) fn doubt(&mut self) {
        (self.era, self.aim) = (self.era.wrapping_add(1), None);
        self.is_exhausted &= self.layer.news.is_empty();
        self.recheck();
    }

    pub(super) fn has_other_least_step(&self, costs: &impl StepCost) -> bool {
        self.least_step != costs.least_step()
    }

    /// Whether the cell's way is as good as it was asked to be, with this many cells to spare.
    #[inline]
    pub(super) fn proves(&self, cell: Cell, spare_cells: u32) -> bool {
        let Some(tile) = self.layer.tiles.get(tile_of(cell)) else { return false };
        tile.proof.is_some_and(|Proof { area, level, era }| {
            let aside = octile(cell.into(), area, self.least_step);
            let spare = u64::from(spare_cells) * u64::from(self.least_step);
            era == self.era && u64::from(tile.cost(place(cell))) + aside + spare <= u64::from(level)
        })
    }

    /// Works until the pass after `last` would begin. False if the budget ran out first.
    pub(super) fn work(
        &mut self,
        country: &mut impl Country,
        demand: Demand,
        last: Pass,
        meter: &mut Meter,
    ) -> bool {
        while self.pass <= last {
            if *meter.budget == 0 {
                return false;
            }
            match demand {
                _ if self.pass == Pass::Wipe => self.wipe(country, meter),
                Demand::Everywhere => self.spread(country, meter),
                Demand::At(wants) => self.pursue(country, wants, meter),
            }
            meter.pay_toward(self.frontier.take_cost());
        }
        true
    }

    fn wipe(&mut self, country: &mut impl Country, meter: &mut Meter) {
        if self.layer.tiles.wipe(meter.budget) {
            self.layer.goals.clear();
            self.layer.news.clear();
            self.queue.clear();
            self.frontier.start(country.goals_within(self.layer.bounds(), meter.budget));
            (self.pass, self.cursor, self.is_overtaken) = (Pass::Reach, 0, false);
            self.least_step = country.costs().least_step();
        }
    }

    /// One step of covering the whole map, which is a single flood once the goals are known.
    fn spread(&mut self, country: &mut impl Country, meter: &mut Meter) {
        self.aim = None;
        if let Some(Visit::Prepare(tile)) = self.visit {
            self.visit.take_if(|_| prepare(&mut self.layer, country, tile, meter));
        } else if let Some(tile) = self.frontier.next_source(country, meter.budget) {
            self.visit = tile.map(Visit::Prepare);
        } else if let Some(tile) = self.frontier.next_tile(&mut self.layer) {
            meter.pay();
            unpark(&mut self.layer, tile, |cost, cell| self.queue.seed(cost, cell));
        } else {
            let costs = country.costs();
            self.visit = None;
            match flood::run(&mut self.layer, &mut self.queue, &costs, Fence::Surveyed, meter) {
                Stop::Unsurveyed(tile) => self.visit = Some(Visit::Prepare(tile)),
                Stop::OutOfBudget => {}
                Stop::Dry => {
                    (self.pass, self.is_overtaken) = (Pass::Done, false);
                    (self.is_exhausted, self.is_proved) = (true, true);
                }
            }
        }
    }

    /// One step of covering the wants.
    fn pursue(&mut self, country: &mut impl Country, wants: &[Want], meter: &mut Meter) {
        if let Some(visit) = self.visit {
            return self.go_on(visit, country, meter);
        }
        let Some(aim) = self.aim else { return self.take_aim(country, wants, meter) };
        if let Some(tile) = self.frontier.next(&self.layer, &aim, country, meter.budget) {
            self.visit = tile.map(Visit::Prepare);
        } else {
            if let Some(tile) = self.layer.tiles.get_mut(aim.want.tile).filter(|_| aim.seeks_proof)
            {
                tile.proof = Some(Proof { area: aim.area, level: aim.level(), era: self.era });
                self.proved_cost = self.proved_cost.max(aim.level());
            }
            self.is_exhausted = aim.worst == UNREACHED;
            (self.aim, self.cursor) = (None, self.cursor + 1);
        }
    }

    fn take_aim(&mut self, country: &mut impl Country, wants: &[Want], meter: &mut Meter) {
        if self.pockets.check(&self.layer, country, meter) {
            return;
        }
        let Some(mut want) =
            wants.get(self.cursor as usize).copied().filter(|_| !self.is_exhausted)
        else {
            return self.end_pass();
        };
        self.pockets.strike_off(want.tile, &mut want.cells);
        meter.pay_toward(1 + want.readers.min(256) / LOOKS_PER_CELL);
        self.least_step = country.costs().least_step();
        let worst = self.worst(&want);
        let is_met = match self.pass {
            Pass::Reach => worst != UNREACHED,
            _ => want.cells().all(|cell| self.proves(cell, MARGIN_CELLS / 2 + want.spare_cells)),
        };
        if is_met || want.cells == Bits::default() {
            self.cursor += 1;
        } else {
            let by_hop = country.least_by_hop(want.bounds());
            let aim = self.aim.insert(Aim::new(
                want,
                worst,
                self.least_step,
                by_hop,
                self.pass == Pass::Prove,
            ));
            self.frontier.rank(&mut self.layer, aim);
        }
    }

    fn end_pass(&mut self) {
        self.cursor = 0;
        if self.pass == Pass::Reach {
            self.pass = Pass::Prove;
        } else {
            self.is_exhausted = self.frontier.tidy(&mut self.layer);
            (self.pass, self.is_proved) = (Pass::Done, true);
        }
    }

    /// Begins the passes again if the wants changed during the last.
    pub(super) fn catch_up(&mut self) {
        if self.pass == Pass::Done && std::mem::take(&mut self.is_overtaken) {
            self.recheck();
        }
    }

    fn worst(&self, want: &Want) -> u32 {
        let Some(tile) = self.layer.tiles.get(want.tile) else { return UNREACHED };
        want.cells().map(|cell| tile.cost(place(cell))).max().unwrap_or(0)
    }

    fn go_on(&mut self, visit: Visit, country: &mut impl Country, meter: &mut Meter) {
        let Self { layer, queue, .. } = self;
        let at = match visit {
            Visit::Flood(at) => at,
            Visit::Prepare(at) if prepare(layer, country, at, meter) => {
                queue.clear();
                queue.fit(self.least_step);
                queue.skip_to(layer.tiles.make(at).least_parked);
                unpark(layer, at, |cost, cell| queue.push(cost, cell));
                self.visit = Some(Visit::Flood(at));
                at
            }
            Visit::Prepare(_) => return,
        };
        if flood::run(layer, queue, &country.costs(), Fence::Tile(at), meter) != Stop::Dry {
            return;
        }
        self.visit = None;
        let Some(mut aim) = self.aim else { return };
        let is_near = at == aim.want.tile || self.layer.news.contains(&aim.want.tile);
        if aim.note_visit(if is_near { self.worst(&aim.want) } else { aim.worst }) {
            self.frontier.rank(&mut self.layer, &aim);
        }
        self.frontier.take_news(&mut self.layer, Some(&aim));
        let suspects = aim.is_suspect().then(|| aim.want.cells()).into_iter().flatten();
        let lost = suspects.filter(|&cell| self.layer.cost(cell).is_none()).min();
        let is_shut_in =
            lost.is_some_and(|cell| self.pockets.try_at(cell, &self.layer, country, meter));
        self.aim = (!is_shut_in).then_some(aim);
    }

    pub(super) fn is_sound(&self, map: Bounds) -> bool {
        let Self { layer, queue, .. } = self;
        let can_go_on = || match self.visit {
            Some(Visit::Flood(at)) => {
                layer.is_surveyed(cells_of(at).min) && queue.is_sound(|cell| tile_of(cell) == at)
            }
            Some(Visit::Prepare(at)) => layer.has_tile(at),
            None => true,
        };
        layer.is_sound(map)
            && queue.is_sound(|cell| map.contains(cell))
            && can_go_on()
            && self.frontier.is_sound(layer)
            && self.pockets.is_sound(map)
            && self.aim.is_none_or(|aim| aim.want.is_sound(map))
    }
}

/// Has a tile priced and surveyed, and parks its goals. False if the budget ran out first.
fn prepare(layer: &mut Layer, country: &mut impl Country, at: Cell, meter: &mut Meter) -> bool {
    if layer.is_surveyed(cells_of(at).min) {
        return true;
    }
    let known = layer.goals.len();
    if !country.prepare(at, &mut layer.goals, meter.budget) {
        return false;
    }
    layer.survey(&country.costs(), at);
    layer.goals[known..].sort_unstable();
    layer.tiles.make(at).goals = [known, layer.goals.len()].map(|index| index as u32);
    for index in known..layer.goals.len() {
        let (goal, tile) = (layer.goals[index], layer.tiles.make(at));
        if goal.cost < tile.cost(place(goal.cell)) {
            tile.write(place(goal.cell), goal.cost, NOWHERE);
            layer.park(goal.cell);
        }
    }
    true
}

fn unpark(layer: &mut Layer, at: Cell, mut queue: impl FnMut(u32, Packed)) {
    let tile = layer.tiles.make(at);
    tile.least_parked = UNREACHED;
    for cell in cells_in(at, &std::mem::take(&mut tile.parked)) {
        if tile.cost(place(cell)) != UNREACHED {
            queue(tile.cost(place(cell)), Packed::new(cell));
        }
    }
}
