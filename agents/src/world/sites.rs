//! Slots round cores and buildings, so that attackers surround them.

use breachwork_nav::{Bounds, Grid};
use breachwork_planner::{Attacker, Planner, StructureId};
use breachwork_tactics::{Anchors, Body, Slots};
use glam::Vec2;

use super::plain_view::{hull_of, is_in_plain_view};
use crate::contract::counters::Counters;
use crate::contract::ids::{ProfileId, UnitId};
use crate::units::rows::Row;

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

/// The slots of each structure and profile that has needed any, sorted by key.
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

    /// Drops the slots that were laid out for a kind of body, as that has changed.
    pub(crate) fn forget(&mut self, profile: ProfileId) {
        self.all.retain(|site| site.key.1 != profile);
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

    pub(crate) fn is_begun(&self, id: StructureId) -> bool {
        self.begun.get(id.index()) == Some(&Some(id))
    }

    pub(crate) fn release(&mut self, id: StructureId, profile: ProfileId, unit: UnitId) {
        if let Ok(place) = self.find(id, profile) {
            self.all[place].slots.release(unit.to_bits());
        }
    }

    /// Gives a melee unit the nearest free slot that it can walk round to, if its target has slots.
    pub(crate) fn claim(
        &mut self,
        grid: &Grid,
        planner: &Planner,
        attacker: &Attacker,
        unit: &mut Row,
        counters: &mut Counters,
    ) {
        let Some(id) = unit.mind.order.structure() else { return };
        let body = &*unit.body;
        let Some(site) = self.lay_out(grid, planner, (id, unit.mind.profile), attacker) else {
            return;
        };
        let holder = unit.record.id.to_bits();
        site.slots.release(holder);
        let claimed = site.slots.claim_where(holder, body.position, |slot| {
            counters.places_tried += 1;
            body.planted || can_walk_round(grid, site.bounds, attacker, body, slot.into())
        });
        unit.gait.has_slot = claimed.is_some();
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

    /// The site with this key, which is laid out if it is new. `None` if the structure has no slots.
    fn lay_out(
        &mut self,
        grid: &Grid,
        planner: &Planner,
        key: (StructureId, ProfileId),
        attacker: &Attacker,
    ) -> Option<&mut Site> {
        let obstacle = grid.obstacle(key.0.obstacle())?;
        let bounds = obstacle.bounds();
        let is_core = planner.structure(key.0).is_some_and(|it| it.core_of.is_some());
        let span = (bounds.max.x - bounds.min.x).max(bounds.max.y - bounds.min.y);
        // A crowd packs round a single piece of wall more tightly than slots would have it.
        if span == 0 && !is_core || span > WIDEST {
            return None;
        }
        let place = match self.find(key.0, key.1) {
            Ok(place) => place,
            Err(place) => {
                let cells = obstacle.cells().iter().copied();
                let slots = Slots::new(Anchors::for_hull(grid, cells, hull_of(attacker)).ok()?);
                self.all.insert(place, Site { key, bounds, radius: attacker.radius(), slots });
                place
            }
        };
        Some(&mut self.all[place])
    }

    fn find(&self, id: StructureId, profile: ProfileId) -> Result<usize, usize> {
        self.all.binary_search_by_key(&(id, profile), |site| site.key)
    }
}

/// Whether nothing stands in the body's way round the building's corners to the slot.
fn can_walk_round(
    grid: &Grid,
    bounds: Bounds,
    attacker: &Attacker,
    body: &Body,
    slot: Vec2,
) -> bool {
    let mut at = Vec2::from(body.position);
    for _corner in 0..4 {
        let next = way_round(bounds, body.radius, at, slot);
        if !is_in_plain_view(grid, attacker, at, next) {
            return false;
        }
        if next == slot {
            return true;
        }
        at = next;
    }
    false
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

#[cfg(feature = "serde")]
impl Sites {
    pub(crate) fn is_sound(&self) -> bool {
        self.all.iter().all(|site| site.slots.is_sound())
    }
}
