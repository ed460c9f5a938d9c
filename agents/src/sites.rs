//! Slots round cores and buildings, so that attackers surround them.

use breachwork_nav::{Bounds, Grid};
use breachwork_planner::{Planner, StructureId};
use breachwork_tactics::{Anchors, Slots};
use glam::Vec2;

use crate::routing::is_in_plain_view;
use crate::{Horde, ProfileId, UnitId};

/// The way round a building keeps this many radii, and half a cell, from it: clear of its strikers.
const BERTH_RADII: f32 = 3.0;

/// A wall that winds on for longer than this, in cells, is not something to surround.
const WIDEST: i32 = 32;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Site {
    key: (StructureId, ProfileId),
    bounds: Bounds,
    radius: f32,
    slots: Slots,
}

/// By rising key.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Sites {
    all: Vec<Site>,
    /// By structure index: the last structure there that anyone set upon.
    begun: Vec<Option<StructureId>>,
}

impl Sites {
    pub(crate) fn update(&mut self, grid: &Grid, planner: &Planner) {
        self.all.retain_mut(|site| {
            site.slots.update(grid);
            planner.structure(site.key.0).is_some()
        });
    }

    /// Spares the step in which the structure is first struck from allocating.
    pub(crate) fn make_room(&mut self, id: StructureId) {
        self.begun.resize(self.begun.len().max(id.index() + 1), None);
    }

    /// Notes that a structure is under attack, and says whether that is news.
    pub(crate) fn begin(&mut self, id: StructureId) -> bool {
        self.make_room(id);
        self.begun[id.index()].replace(id) != Some(id)
    }

    pub(crate) fn release(&mut self, id: StructureId, profile: ProfileId, unit: UnitId) {
        if let Ok(place) = self.find(id, profile) {
            self.all[place].slots.release(unit.to_bits());
        }
    }

    /// The next point on the way to the unit's slot, if it has one.
    pub(crate) fn way_to_slot(
        &self,
        id: StructureId,
        profile: ProfileId,
        unit: UnitId,
        from: [f32; 2],
    ) -> Option<Vec2> {
        let site = &self.all[self.find(id, profile).ok()?];
        Some(way_round(
            site.bounds,
            site.radius,
            from.into(),
            site.slots.position(unit.to_bits())?.into(),
        ))
    }

    /// Each slot's structure and point, and whether it is taken.
    pub(crate) fn slots(&self) -> impl Iterator<Item = (StructureId, [f32; 2], bool)> {
        self.all.iter().flat_map(|Site { key, slots, .. }| {
            let taken = |point| slots.holders().any(|holder| slots.position(holder) == Some(point));
            slots.anchors().points().map(move |point| (key.0, point, taken(point)))
        })
    }

    fn find(&self, id: StructureId, profile: ProfileId) -> Result<usize, usize> {
        self.all.binary_search_by_key(&(id, profile), |site| site.key)
    }
}

/// The slot itself once the body is on its side of the building, and until then the next corner.
fn way_round(bounds: Bounds, radius: f32, from: Vec2, slot: Vec2) -> Vec2 {
    let (min, max) = (Vec2::from(bounds.min.centre()) - 0.5, Vec2::from(bounds.max.centre()) + 0.5);
    let (centre, half) = (min.midpoint(max), (max - min) / 2.0);
    let side = |point: Vec2| {
        ((point - centre) / half)
            .to_array()
            .map(|at| if at.abs() > 1.0 { at.signum() } else { 0.0 })
    };
    let (mine, its) = (side(from), side(slot));
    let shared = (0..2).any(|axis| mine[axis] != 0.0 && mine[axis] == its[axis]);
    if shared || mine == [0.0; 2] || its == [0.0; 2] {
        return slot;
    }
    // Corners are taken in the direction in which the slot is nearer.
    let clockwise = if (from - centre).perp_dot(slot - centre) >= 0.0 { 1.0 } else { -1.0 };
    let turned = |it: Vec2| it + it.perp() * clockwise;
    let mine = Vec2::from(mine);
    let corner =
        if mine.x != 0.0 && mine.y != 0.0 { mine.perp() * clockwise } else { turned(mine) };
    centre + corner * (half + 0.5 + BERTH_RADII * radius)
}

impl Horde {
    /// Gives the unit the nearest free slot that it can walk round to, if its target has slots.
    pub(crate) fn claim_slot(&mut self, row: usize) {
        let (grid, mind, body) = (&self.grid, self.units.minds[row], self.units.bodies[row]);
        let melee = self.breeds[mind.profile.index()].attacker.is_melee() && !body.flying;
        let Some(id) = mind.order.structure().filter(|_| melee) else { return };
        let Some(obstacle) = grid.obstacle(id.obstacle()) else { return };
        let bounds = obstacle.bounds();
        let is_core = self.planner.structure(id).is_some_and(|it| it.core_of.is_some());
        let span = (bounds.max.x - bounds.min.x).max(bounds.max.y - bounds.min.y);
        // A crowd packs round a single piece of wall more tightly than slots would have it.
        if span == 0 && !is_core || span > WIDEST {
            return;
        }
        let place = match self.sites.find(id, mind.profile) {
            Ok(place) => place,
            Err(place) => {
                let cells = obstacle.cells().iter().copied();
                let Ok(anchors) = Anchors::new(grid, cells, body.radius, body.doors) else {
                    return;
                };
                let site = Site {
                    key: (id, mind.profile),
                    bounds,
                    radius: body.radius,
                    slots: Slots::new(anchors),
                };
                self.sites.all.insert(place, site);
                place
            }
        };
        let (slots, holder) =
            (&mut self.sites.all[place].slots, self.units.records[row].id.to_bits());
        slots.release(holder);
        let walkable = |slot: [f32; 2]| {
            let (mut at, slot) = (Vec2::from(body.position), Vec2::from(slot));
            for _corner in 0..4 {
                let next = way_round(bounds, body.radius, at, slot);
                if !is_in_plain_view(grid, &body, at, next) || next == slot {
                    return next == slot && is_in_plain_view(grid, &body, at, next);
                }
                at = next;
            }
            false
        };
        let claimed =
            slots.claim_where(holder, body.position, |slot| body.planted || walkable(slot));
        self.units.gaits[row].has_slot = claimed.is_some();
    }
}
