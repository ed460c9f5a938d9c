//! Works out hubs and links on demand.

use super::corridor::Corridor;
use super::hubs::hubs_of;
use super::regions::{Hub, Link, MOST_HUBS, Regions, SIDE, region_of};
use crate::clearance::bit_rows::BitRows;
use crate::search::Estimate;
use crate::search::weighted::{WeightedSearch, way_back};
use crate::{Bounds, Cell, Counters};

pub(in crate::search) struct Survey<'a> {
    pub(in crate::search) regions: &'a mut Regions,
    pub(in crate::search) fits: &'a BitRows,
    pub(in crate::search) search: WeightedSearch<'a>,
    pub(in crate::search) counters: &'a mut Counters,
}

impl Survey<'_> {
    /// Makes sure that the hub's links are known.
    pub(super) fn link_hub(&mut self, hub: u32) {
        let Hub { cell, linked, links } = &mut self.regions.hubs[hub as usize];
        if !std::mem::replace(linked, true) {
            let (cell, mut links) = (*cell, std::mem::take(links));
            self.link(cell, &mut links);
            links.retain(|link| link.hub != hub);
            self.regions.hubs[hub as usize].links = links;
        }
    }

    /// Lists the links from any cell, by one flood that stops at the last hub it can reach.
    pub(super) fn link(&mut self, from: Cell, links: &mut Vec<Link>) {
        let near = self.regions.around(region_of(from).into());
        let window = Bounds::new(
            [near.min.x * SIDE, near.min.y * SIDE],
            [near.max.x, near.max.y].map(|it| it * SIDE + SIDE - 1),
        );
        self.search.aim.estimate = Estimate { straight: 0, diagonal: 0 };
        self.search.begin(from);
        links.clear();
        for region in near.cells() {
            for hub in self.hubs_in(region) {
                links.extend(self.flood_to(hub, from, window));
            }
        }
    }

    fn flood_to(&mut self, hub: u32, from: Cell, window: Bounds) -> Option<Link> {
        let cell = self.regions.hubs[hub as usize].cell;
        if !self.search.nodes.is_closed(cell) {
            self.search.aim.target = cell;
            self.search.run(|next| window.contains(next), &mut { u64::MAX }, self.counters);
        }
        let nodes = &*self.search.nodes;
        nodes.is_closed(cell).then(|| {
            let blocks = way_back(nodes, cell).fold(0, |bits, it| bits | Corridor::bit(from, it));
            Link { hub, cost: nodes.at(cell).cost() as u32, blocks }
        })
    }

    fn hubs_in(&mut self, region: Cell) -> std::ops::Range<u32> {
        let index = self.regions.index(region);
        let (Regions { counts, hubs, .. }, first) = (&mut *self.regions, index * MOST_HUBS);
        let count = *counts[index].get_or_insert_with(|| {
            let terrain = |cell| self.search.weights.thousandths[self.search.nodes.index(cell)];
            let places = hubs_of(self.fits, region, terrain).zip(&mut hubs[first..]);
            places.fold(0, |count, (cell, hub)| {
                hub.cell = cell;
                count + 1
            })
        });
        first as u32..first as u32 + u32::from(count)
    }
}
