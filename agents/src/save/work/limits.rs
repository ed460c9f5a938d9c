//! The range of each number of the work in progress that a step could not take at any value.
//!
//! One walk holds them all to this table, so that no part has to check its own. A range is as wide
//! as the arithmetic can bear, and far wider than any game comes to.

use std::ops::RangeInclusive;

use breachwork_nav::{Bounds, Grid, LinkKind, Mover, STRAIGHT_COST};
use breachwork_tactics::Body;
use serde::Serialize;

use super::walk::{Number, Part, Visitor, walk};
use crate::api::roster::MOST_BUFF;
use crate::world::World;
use crate::{Faction, Horde, Material};

#[derive(Clone, Copy, Debug)]
pub(in crate::save) enum Limit {
    Within(f64, f64),
    /// A coordinate of a cell, or of a point that is measured in cells.
    OnMap,
    /// The x and then the y of a position in the world.
    InWorld,
    /// The same, of a place in a formation.
    Offset,
    Profile,
}

use Limit::{InWorld, Offset, OnMap, Profile, Within};

const fn below(count: u64) -> Limit {
    Within(0.0, (count - 1) as f64)
}

const fn about_zero(most: f64) -> Limit {
    Within(-most, most)
}

/// Counts of 32 and of 64 bits, with room left to go on counting.
const COUNT: Limit = below(1 << 31);
const LONG_COUNT: Limit = below(1 << 62);

/// For every `f64`, which is a time in seconds unless the table says otherwise.
const TIME: Limit = about_zero(1e15);

/// A type by its bare name, some of its fields or variants, and the limit for the numbers that are
/// directly in those. The first row that fits holds, and an empty name or list fits all.
#[rustfmt::skip]
pub(in crate::save) const LIMITS: &[(&str, &[&str], Limit)] = &[
    // Indices and shifts.
    ("Faction", &[], below(Faction::COUNT as u64)),
    ("Kind", &[], below(u32::BITS as u64)),
    ("LinkKind", &[], below(LinkKind::COUNT as u64)),
    ("Material", &[], below(Material::COUNT as u64)),
    ("Mover", &["width"], Within(1.0, Mover::MAX_WIDTH as f64)),
    ("ProfileId", &[], Profile),
    ("Aside", &["rebuffs"], below(u8::BITS as u64)),

    // Places.
    ("Cell", &[], OnMap),
    ("", &["position", "point", "place", "post", "home", "centre", "scouts", "alone"], OnMap),
    ("Transit", &["from", "to"], OnMap),
    ("Stage", &["Leaving"], OnMap),
    ("Order", &["Move"], InWorld),
    ("Task", &["Move", "AttackMove", "Patrol", "GuardPlace"], InWorld),
    ("", &["destination", "leg"], InWorld),
    ("Formation", &["Offsets"], Offset),

    // What is counted up. The counters of fields are summed over every class.
    ("FieldCounters", &[], below(1 << 50)),
    ("Counters", &[], LONG_COUNT),
    ("PlannerWork", &[], LONG_COUNT),
    ("Revision", &[], LONG_COUNT),
    ("CommandId", &[], LONG_COUNT),
    ("Fields", &["steps"], LONG_COUNT),
    ("Cache", &["clock"], LONG_COUNT),
    ("Line", &["served"], LONG_COUNT),
    ("Foregone", &["nodes"], LONG_COUNT),
    ("SiegeField", &["credit"], LONG_COUNT),
    ("Crew", &["dps_parts"], Within(0.0, 1e36)),
    ("", &["setbacks", "sidesteps"], below(100)),
    ("Aim", &["visits"], COUNT),
    ("Aim", &["visits_left"], Within(1.0, u32::MAX as f64)),
    ("Census", &["living"], COUNT),
    ("Frontier", &["ranks"], COUNT),
    ("Group", &["sent", "following", "pins"], COUNT),
    ("Groups", &["turn"], COUNT),
    ("Members", &["units"], COUNT),
    ("Mission", &["holders"], Within(1.0, i32::MAX as f64)),
    ("Search", &["cursor"], COUNT),
    ("Sectors", &["tower_changes"], COUNT),
    ("Tiles", &["wiping"], COUNT),
    ("Track", &["dropped"], COUNT),
    ("Want", &["readers", "spare_cells"], COUNT),

    // Costs.
    ("", &["least_step"], Within(0.0, STRAIGHT_COST as f64)),
    ("Stay", &["futility"], COUNT),

    // Lengths, which loops run over and other numbers are clamped to.
    ("Anchors", &["radius"], Within(0.0, Body::MAX_RADIUS as f64)),
    ("Quarry", &["radius"], Within(0.0, Body::MAX_RADIUS as f64)),
    ("Site", &["radius"], Within(0.0, Body::MAX_RADIUS as f64)),
    ("Gate", &["direction", "room"], about_zero(4.0)),
    ("Gate", &["body_width"], Within(0.0, Mover::MAX_WIDTH as f64)),
    ("Group", &["radius"], Within(0.0, 1e8)),
    ("Extent", &[], Within(0.0, 1e8)),
    ("Mark", &["room"], Within(0.0, 1e9)),
    ("March", &["front", "speed", "shift"], about_zero(1e12)),
    ("Berth", &["Slot"], about_zero(1e12)),
    ("Shutting", &["warning_cells"], about_zero(1e6)),

    // What is handed on to the planner and the host.
    ("", &["heading", "facing"], about_zero(2.0)),
    ("Body", &["velocity", "desired", "pace"], about_zero(1e12)),
    ("Gait", &["wind_up"], about_zero(f32::MAX as f64)),
    ("Record", &["health"], Within(0.0, f64::INFINITY)),
    ("Record", &["power"], Within(0.0, MOST_BUFF as f64)),
    ("Rota", &["progress"], Within(0.0, 1.0)),
    ("Transit", &["seconds"], Within(0.0, f32::MAX as f64)),
    ("Census", &["since_seconds"], Within(0.0, 1e6)),
];

/// The row of [`LIMITS`] for this field.
pub(in crate::save) fn row_for(owner: &str, field: &str) -> Option<usize> {
    LIMITS.iter().position(|&(name, fields, _)| {
        (name.is_empty() || name == owner) && (fields.is_empty() || fields.contains(&field))
    })
}

/// Where any cell or point must be. Some are off the map by a reach, a margin or a rounding.
pub(super) fn surroundings(grid: &Grid) -> Bounds {
    const MARGIN_CELLS: i32 = 128;
    let side = grid.width().max(grid.height()) as i32;
    Bounds::new([0, 0], [side, side]).grown(side + MARGIN_CELLS)
}

/// Whether every number is within its limit, and no rectangle is inside out. The grid must be sound.
pub(super) fn hold(work: &impl Serialize, world: &World) -> bool {
    let Bounds { min, max } = surroundings(&world.grid);
    let mut check = Check {
        grid: &world.grid,
        near: min.x.into()..=max.x.into(),
        profiles: world.breeds.iter().count(),
        path: Vec::new(),
        known: [("", "", None); _],
        corner: [0.0; 2],
        holds: true,
    };
    walk(work, &mut check);
    check.holds
}

struct Check<'a> {
    grid: &'a Grid,
    near: RangeInclusive<f64>,
    profiles: usize,
    /// The parts that the walk is in, each with the limit that holds there.
    path: Vec<(Part, Option<Limit>)>,
    /// Fields that have been looked up, by where their names lie in memory. It only saves time.
    known: [(&'static str, &'static str, Option<Limit>); 509],
    /// The top left cell of the last rectangle.
    corner: [f64; 2],
    holds: bool,
}

impl Check<'_> {
    fn limit_of(&mut self, owner: &'static str, field: &'static str) -> Option<Limit> {
        let place = (owner.as_ptr().addr() ^ field.as_ptr().addr() << 3) % self.known.len();
        let known = &mut self.known[place];
        if !(std::ptr::eq(known.0, owner) && std::ptr::eq(known.1, field)) {
            *known = (owner, field, row_for(owner, field).map(|row| LIMITS[row].2));
        }
        known.2
    }

    fn allows(&self, part: Part, limit: Limit, value: f64) -> bool {
        let cell_size = f64::from(self.grid.cell_size());
        let origin = f64::from(self.grid.origin()[usize::from(part == Part::Nth(1))]);
        match limit {
            Within(least, most) => (least..=most).contains(&value),
            OnMap => self.near.contains(&value),
            InWorld => self.near.contains(&((value - origin) / cell_size)),
            Offset => value.abs() / cell_size <= f64::from(2.0 * Horde::MAX_WANDER_CELLS),
            Profile => value < self.profiles as f64,
        }
    }

    /// Only the rows that a chart has still to go over may be none.
    fn keeps_order(&mut self, value: f64) -> bool {
        let [.., (outer, _), (Part::Named("Bounds", corner), _), (Part::Named(_, axis), _)] =
            self.path[..]
        else {
            return true;
        };
        let least = &mut self.corner[usize::from(axis == "y")];
        if corner == "min" {
            *least = value;
        }
        value >= *least || outer == Part::Named("Stage", "Structures")
    }
}

impl Visitor for Check<'_> {
    #[inline]
    fn enter(&mut self, part: Part) {
        let limit = match part {
            Part::Named(owner, field) => self.limit_of(owner, field),
            _ => self.path.last().and_then(|it| it.1),
        };
        self.path.push((part, limit));
    }

    #[inline]
    fn leave(&mut self) {
        self.path.pop();
    }

    #[inline]
    fn number(&mut self, number: Number) {
        let Some(&(part, limit)) = self.path.last() else { return };
        let (value, limit) = match (number, limit) {
            (Number::Double(value), _) => (value, limit.unwrap_or(TIME)),
            (Number::Variant(_), _) | (_, None) => return,
            (Number::Unsigned(value, _), Some(limit)) => (value as f64, limit),
            (Number::Signed(value, _), Some(limit)) => (value as f64, limit),
            (Number::Single(value), Some(limit)) => (value.into(), limit),
        };
        self.holds &= self.allows(part, limit, value) && self.keeps_order(value);
    }
}
