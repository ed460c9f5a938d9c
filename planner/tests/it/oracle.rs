//! The slow and obvious ETA: a search over (square, set of pieces broken), in true seconds.
//! It reads the description of a base, and shares no rule with the planner or the grid.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use breachwork_nav::{Bounds, Cell};
use breachwork_planner::Profile;

use crate::random::{Base, LADDER, SWIMMING};

pub(crate) struct Oracle<'a> {
    pub(crate) base: &'a Base,
    pub(crate) profile: Profile,
}

/// How long a piece stays broken.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Broken {
    Never,
    WhileOverlapped,
    ForGood,
}

impl Oracle<'_> {
    pub(crate) fn fits(&self, at: Cell) -> bool {
        self.is_clear(self.body(at), 0)
    }

    /// The least time to stand beside the core.
    pub(crate) fn eta(&self, start: Cell, stays: Broken) -> Option<f64> {
        // The bits of floats that are not negative sort as their values do.
        let mut queue = BinaryHeap::from([Reverse((0_f64.to_bits(), start, 0_u32))]);
        let mut seen: BTreeMap<Cell, Vec<u32>> = BTreeMap::new();
        while let Some(Reverse((time, at, broken))) = queue.pop() {
            let (time, body) = (f64::from_bits(time), self.body(at));
            if share_an_edge(body, self.base.core) {
                return Some(time);
            }
            // To have been here sooner, with at least as much broken, is at least as good.
            let earlier = seen.entry(at).or_default();
            if earlier.iter().any(|&set| set & broken == broken) {
                continue;
            }
            earlier.push(broken);
            for to in Bounds::from(at).grown(1).cells().filter(|&to| to != at) {
                if self.is_clear(body.union(self.body(to)), broken) {
                    let kept =
                        if stays == Broken::ForGood { broken } else { broken & self.under(to) };
                    queue.push(Reverse(((time + self.walk(at, to)).to_bits(), to, kept)));
                }
            }
            for (to, seconds) in self.links_from(at).filter(|&(to, _)| self.fits(to)) {
                let kept = if stays == Broken::ForGood { broken } else { 0 };
                queue.push(Reverse(((time + seconds).to_bits(), to, kept)));
            }
            for (index, piece) in self.base.pieces.iter().enumerate() {
                let dps = self.profile.dps * self.profile.damage[piece.material.index()];
                let done = time + f64::from(piece.health) / f64::from(dps);
                if stays != Broken::Never
                    && broken >> index & 1 == 0
                    && done.is_finite()
                    && share_an_edge(body, piece.bounds)
                {
                    queue.push(Reverse((done.to_bits(), at, broken | 1 << index)));
                }
            }
        }
        None
    }

    fn swims(&self) -> bool {
        self.profile.locomotion.index() != 0
    }

    fn links_from(&self, at: Cell) -> impl Iterator<Item = (Cell, f64)> {
        let wide_enough = self.base.links.iter().filter(|it| it.width as i32 >= self.width());
        wide_enough.filter(|it| it.kind != LADDER || !self.swims()).filter_map(move |link| {
            let back = (link.to == at && !link.one_way).then_some(link.from);
            Some(((link.from == at).then_some(link.to).or(back)?, f64::from(link.seconds)))
        })
    }

    fn under(&self, at: Cell) -> u32 {
        let overlaps = self.base.pieces.iter().map(|piece| piece.bounds.overlaps(self.body(at)));
        overlaps.enumerate().map(|(index, overlaps)| u32::from(overlaps) << index).sum()
    }

    fn width(&self) -> i32 {
        (2.0 * self.profile.radius).ceil() as i32
    }

    fn body(&self, at: Cell) -> Bounds {
        Bounds::new(at, at.offset(self.width() - 1, self.width() - 1))
    }

    fn is_clear(&self, area: Bounds, broken: u32) -> bool {
        Base::MAP.intersection(area) == area
            && !area.overlaps(self.base.core)
            && !self.base.rocks.iter().any(|&rock| area.contains(rock))
            && (self.swims() || !self.base.water.iter().any(|&cell| area.contains(cell)))
            && self.base.pieces.iter().enumerate().all(|(index, piece)| {
                broken >> index & 1 == 1
                    || piece.door_for == Some(self.profile.faction)
                    || !piece.bounds.overlaps(area)
            })
    }

    fn walk(&self, from: Cell, to: Cell) -> f64 {
        let terrain = |at: Cell| {
            let centre = at.offset(self.width() / 2, self.width() / 2);
            if self.base.water.contains(&centre) {
                return f64::from(SWIMMING);
            }
            self.base.terrain.iter().rfind(|it| it.0 == centre).map_or(1.0, |it| f64::from(it.1))
        };
        let length = f64::from((to.x - from.x).abs() + (to.y - from.y).abs()).sqrt();
        length * (terrain(from) + terrain(to)) / 2.0 / f64::from(self.profile.speed)
    }
}

fn share_an_edge(body: Bounds, other: Bounds) -> bool {
    let stretched = |x: i32, y: i32| Bounds::new(body.min.offset(-x, -y), body.max.offset(x, y));
    stretched(1, 0).overlaps(other) || stretched(0, 1).overlaps(other)
}
