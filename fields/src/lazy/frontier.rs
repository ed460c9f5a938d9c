//! Where a search may go on from: tiles with parked cells, and goals that it has not looked at.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use breachwork_nav::{Bounds, Cell};

use super::aim::Aim;
use super::country::Country;
use crate::solver::layer::Layer;
use crate::solver::tile::UNREACHED;
use crate::tiles::{SIDE, cells_in, cells_of, place, tiles_over};

/// Ranking this many tiles or cells is about as much work as settling one cell.
const RANKS_PER_CELL: u32 = 4;

/// Room for this many keeps the searches of a small map from allocating.
const USUAL_LEADS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Lead {
    Tile(Cell),
    /// An index into the sources.
    Source(u32),
}

/// Cells that may hold goals, none cheaper than the cost.
type Source = (Bounds, u32);

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Frontier {
    /// Every tile with parked cells, and some that have had them.
    tiles: Vec<Cell>,
    sources: Vec<Option<Source>>,
    /// Those that matter to the aim, by their order when they were added.
    ranked: BinaryHeap<Reverse<(u64, Lead)>>,
    /// The ranks that have not been paid for.
    ranks: u32,
}

impl Frontier {
    pub(super) fn start(&mut self, source: Option<Source>) {
        self.tiles.clear();
        self.sources.clear();
        self.ranked.clear();
        self.tiles.reserve(USUAL_LEADS);
        self.ranked.reserve(USUAL_LEADS);
        self.sources.push(source);
    }

    /// The cells of budget that its work has cost since this was last asked.
    pub(super) fn take_cost(&mut self) -> u32 {
        let cells = self.ranks / RANKS_PER_CELL;
        self.ranks %= RANKS_PER_CELL;
        cells
    }

    /// Lists the tiles in which cells have been parked, and ranks them if there is an aim.
    pub(super) fn take_news(&mut self, layer: &mut Layer, aim: Option<&Aim>) {
        while let Some(at) = layer.news.pop() {
            let tile = layer.tiles.make(at);
            tile.is_news = false;
            if !std::mem::replace(&mut tile.is_listed, true) {
                self.tiles.push(at);
            }
            aim.into_iter().for_each(|aim| self.add(layer, aim, Lead::Tile(at)));
        }
    }

    /// Drops what is spent. True if nothing is left, so that every way is known.
    pub(super) fn tidy(&mut self, layer: &mut Layer) -> bool {
        self.take_news(layer, None);
        self.ranked.clear();
        self.ranks += (self.tiles.len() + self.sources.len()) as u32;
        self.sources.retain(Option::is_some);
        self.tiles.retain(|&at| {
            let tile = layer.tiles.make(at);
            tile.is_listed = tile.least_parked != UNREACHED;
            tile.is_listed
        });
        self.tiles.is_empty() && self.sources.is_empty()
    }

    pub(super) fn rank(&mut self, layer: &mut Layer, aim: &Aim) {
        self.tidy(layer);
        (0..self.tiles.len()).for_each(|at| self.add(layer, aim, Lead::Tile(self.tiles[at])));
        (0..self.sources.len() as u32).for_each(|at| self.add(layer, aim, Lead::Source(at)));
    }

    fn add(&mut self, layer: &Layer, aim: &Aim, lead: Lead) {
        if let Some(order) = self.order(layer, aim, lead) {
            self.ranked.push(Reverse((order, lead)));
        }
    }

    /// `None` if it does not matter to the aim.
    fn order(&mut self, layer: &Layer, aim: &Aim, lead: Lead) -> Option<u64> {
        self.ranks += 1;
        let at = match lead {
            Lead::Tile(at) => at,
            Lead::Source(index) => {
                let (area, cost) = self.sources[index as usize]?;
                return Some(aim.rank(area, cost)).filter(|it| it.matters).map(|it| it.order);
            }
        };
        let tile = layer.tiles.get(at).filter(|tile| tile.least_parked != UNREACHED)?;
        if !aim.rank(cells_of(at), tile.least_parked).matters {
            return None;
        }
        // A cell that has lost its cost in a repair is still parked, and is dropped by a visit.
        let ranks = cells_in(at, &tile.parked).map(|it| aim.rank(it.into(), tile.cost(place(it))));
        let ranks = ranks.inspect(|_| self.ranks += 1).filter(|rank| rank.matters);
        let order = ranks.map(|rank| rank.order).min()?;
        Some(order + aim.stray(cells_of(at).min.offset(SIDE as i32 / 2, SIDE as i32 / 2)))
    }

    /// Takes the next lead that matters to the aim. `None` if there is none; else the tile to visit,
    /// unless the lead only had to be split.
    pub(super) fn next(
        &mut self,
        layer: &Layer,
        aim: &Aim,
        country: &mut impl Country,
        budget: &mut u32,
    ) -> Option<Option<Cell>> {
        let Reverse((order, lead)) = self.ranked.pop()?;
        // A tile that has been visited since may be back on the frontier, but further down.
        let now = self.order(layer, aim, lead);
        if now.is_none_or(|now| now > order) {
            self.ranked.extend(now.map(|now| Reverse((now, lead))));
            return Some(None);
        }
        let index = match lead {
            Lead::Tile(at) => return Some(Some(at)),
            Lead::Source(index) => index,
        };
        let (source, known) = (self.sources[index as usize].take(), self.sources.len() as u32);
        let tile = self.narrow(source?.0, country, budget);
        (known..self.sources.len() as u32).for_each(|at| self.add(layer, aim, Lead::Source(at)));
        Some(tile)
    }

    /// The same with no aim, for the sources alone.
    pub(super) fn next_source(
        &mut self,
        country: &mut impl Country,
        budget: &mut u32,
    ) -> Option<Option<Cell>> {
        self.ranked.clear();
        let source = self.sources.pop()?;
        Some(source.and_then(|(area, _)| self.narrow(area, country, budget)))
    }

    /// Takes any tile with parked cells off the list.
    pub(super) fn next_tile(&mut self, layer: &mut Layer) -> Option<Cell> {
        self.take_news(layer, None);
        self.tiles.pop().inspect(|&at| layer.tiles.make(at).is_listed = false)
    }

    /// The tile that a source lies in. One that lies in several is cut in two instead.
    fn narrow(
        &mut self,
        area: Bounds,
        country: &mut impl Country,
        budget: &mut u32,
    ) -> Option<Cell> {
        let Bounds { min, max } = tiles_over(area);
        if min == max {
            return Some(min);
        }
        let cut = cells_of(Cell::new(min.x.midpoint(max.x), min.y.midpoint(max.y))).max;
        let (mut first, mut second) = (area, area);
        if max.x - min.x >= max.y - min.y {
            (first.max.x, second.min.x) = (cut.x, cut.x + 1);
        } else {
            (first.max.y, second.min.y) = (cut.y, cut.y + 1);
        }
        self.sources.extend([first, second].map(|half| country.goals_within(half, budget)));
        None
    }

    pub(super) fn is_sound(&self, layer: &Layer) -> bool {
        let (map, sources) = (layer.bounds(), self.sources.len());
        let is_lost = |lead| matches!(lead, Lead::Source(index) if index as usize >= sources);
        self.tiles.iter().all(|&tile| layer.has_tile(tile))
            && self.sources.iter().flatten().all(|&(area, _)| map.union(area) == map)
            && !self.ranked.iter().any(|&Reverse((_, lead))| is_lost(lead))
    }
}
