//! The map, the settings and profiles. A key that is left out keeps the library's default.

use breachwork_agents::{
    Behaviour, Config, Fire, Grid, Hysteresis, Kind, LocomotionId, Material, Movement, NavError,
    PlannerConfig, Profile, QueueConfig, SteeringConfig, StuckConfig, Teamwork,
};
use wasm_bindgen::JsValue;

use super::read::{Fields, Read, Table, one_of};
use super::refusal::Result;
use super::write::{Write, joined, list, object, variant, writes};

/// Settings whose fields are public.
trait Record {
    fn fill(&mut self, fields: &mut Fields) -> Result<()>;
}

macro_rules! records {
    ($($type:ty { $($key:literal: $field:ident),* $(,)? })*) => {$(
        impl Record for $type {
            fn fill(&mut self, fields: &mut Fields) -> Result<()> {
                $(fields.set($key, &mut self.$field)?;)*
                Ok(())
            }
        }

        impl Write for $type {
            fn write(&self) -> JsValue {
                object! { $($key: self.$field),* }
            }
        }
    )*};
}

records! {
    Config {
        "planner": planner,
        "steering": steering,
        "routes": routes,
        "stuck": stuck,
        "movement": movement,
        "rethinkSeconds": rethink_seconds,
        "fieldBudgetCells": field_budget_cells,
        "heldUpShare": held_up_share,
        "ignoreSeconds": ignore_seconds,
        "nearestFirst": nearest_first,
        "combatEvents": combat_events,
        "longestStepSeconds": longest_step_seconds,
    }
    PlannerConfig { "teamwork": teamwork, "hysteresis": hysteresis, "refreshSeconds": refresh_seconds }
    Teamwork {
        "crews": crews,
        "crowdSize": crowd_size,
        "queueWeight": queue_weight,
        "queueMemorySeconds": queue_memory_seconds,
        "queueCapSeconds": queue_cap_seconds,
        "idleHands": idle_hands,
        "grudge": grudge,
        "grudgeMemorySeconds": grudge_memory_seconds,
        "spread": spread,
    }
    Hysteresis { "ratio": ratio, "marginSeconds": margin_seconds }
    StuckConfig {
        "pushingSeconds": pushing_seconds,
        "movingShare": moving_share,
        "stalledSeconds": stalled_seconds,
        "progressShare": progress_share,
    }
    Profile {
        "speed": speed,
        "radius": radius,
        "dps": dps,
        "range": range,
        "fire": fire,
        "reluctance": reluctance,
        "flying": flying,
        "faction": faction,
        "caution": caution,
    }
    Behaviour {
        "health": health,
        "attackInterval": attack_interval,
        "sight": sight,
        "lineOfSight": line_of_sight,
        "leashSeconds": leash_seconds,
        "hitsBack": hits_back,
        "alignment": alignment,
        "cohesion": cohesion,
        "targets": targets,
        "stance": stance,
        "minRange": min_range,
        "stepsBack": steps_back,
        "aid": aid,
        "hearsNoise": hears_noise,
        "alarmRange": alarm_range,
        "pillages": pillages,
    }
}

fn over_default<T: Record + Default>(value: &JsValue) -> Result<T> {
    let mut record = T::default();
    Fields::of(value, |fields| record.fill(fields)).map(|()| record)
}

macro_rules! read_over_default {
    ($($type:ty),*) => {$(
        impl Read for $type {
            fn read(value: &JsValue) -> Result<Self> {
                over_default(value)
            }
        }
    )*};
}
read_over_default!(Config, PlannerConfig, Hysteresis, StuckConfig);

impl Read for Teamwork {
    fn read(value: &JsValue) -> Result<Self> {
        match value.as_bool() {
            Some(true) => Ok(Self::default()),
            Some(false) => Ok(Self::none()),
            None => over_default(value),
        }
    }
}

impl Read for SteeringConfig {
    fn read(value: &JsValue) -> Result<Self> {
        Fields::of(value, |fields| {
            let it = fields.with("flockRange", Self::default(), Self::with_flock_range)?;
            let it = fields.with("maxSubsteps", it, Self::with_max_substeps)?;
            fields.with("simd", it, Self::with_simd)
        })
    }
}

impl Read for QueueConfig {
    fn read(value: &JsValue) -> Result<Self> {
        Fields::of(value, |fields| {
            let it = fields.with("repaths", Self::default(), Self::with_repaths)?;
            let it = fields.with("nodes", it, Self::with_nodes)?;
            fields.with("cachedRoutes", it, Self::with_cached_routes)
        })
    }
}

impl Read for Movement {
    fn read(value: &JsValue) -> Result<Self> {
        one_of(value, &[("horde", Self::Horde), ("host", Self::Host)])
    }
}

impl Read for Fire {
    fn read(value: &JsValue) -> Result<Self> {
        one_of(value, &[("direct", Self::Direct), ("indirect", Self::Indirect)])
    }
}

writes! {
    Movement, Fire => |it| variant(it).write();
    SteeringConfig => |it| object! {
        "flockRange": it.flock_range(), "maxSubsteps": it.max_substeps(), "simd": it.simd(),
    };
    QueueConfig => |it| object! {
        "repaths": it.repaths(), "nodes": it.nodes(), "cachedRoutes": u32::from(it.cached_routes()),
    };
}

impl Read for Grid {
    fn read(value: &JsValue) -> Result<Self> {
        Fields::of(value, |fields| {
            let mut grid = match fields.get::<Option<Vec<String>>>("rows")? {
                Some(rows) => Self::from_rows(&rows)?,
                None => Self::new(fields.get("width")?, fields.get("height")?)?,
            };
            if let Some(origin) = fields.get::<Option<[f32; 2]>>("origin")? {
                grid = grid.with_origin(origin)?;
            }
            Ok(match fields.get("cellSize")? {
                Some(cell_size) => grid.with_cell_size(cell_size)?,
                None => grid,
            })
        })
    }
}

/// A profile and its behaviour, which JavaScript writes as one object.
#[derive(Clone, Copy)]
pub(crate) struct Breed(pub(crate) Profile, pub(crate) Behaviour);

impl Breed {
    /// The same, but for the keys that are given.
    pub(crate) fn changed(mut self, value: &JsValue, grid: &Grid) -> Result<Self> {
        let changed = Fields::of(value, |fields| {
            self.0.fill(fields)?;
            self.1.fill(fields)?;
            if let Some(Table::<Material>(multipliers)) = fields.get("damage")? {
                multipliers.into_iter().for_each(|(it, by)| self.0.damage[it.index()] = by);
            }
            if let Some(kinds) = fields.get::<Option<Vec<Kind>>>("raids")? {
                self.0 = kinds.into_iter().fold(self.0.with_raids(0), Profile::with_raid_on);
            }
            if let Some(Table::<Kind, u8>(ranks)) = fields.get("raidRanks")? {
                ranks.into_iter().for_each(|(it, rank)| self.0.raid_ranks[it.index()] = rank);
            }
            if let Some(index) = fields.get::<Option<u32>>("locomotion")? {
                let mut all = grid.locomotions().map(|(id, _)| id).chain([LocomotionId::default()]);
                let known = all.find(|id| id.index() == index as usize);
                self.0.locomotion = known.ok_or(NavError::UnknownLocomotion)?;
            }
            Ok(self)
        });
        changed.map_err(|refusal| refusal.within("profile"))
    }
}

writes! {
    Breed => |it| {
        let raids = list((0..u32::BITS).filter(|kind| it.0.raids >> kind & 1 == 1));
        let rest = object! {
            "damage": it.0.damage, "raids": raids, "raidRanks": it.0.raid_ranks, "locomotion": it.0.locomotion,
        };
        joined(joined(it.0.write(), it.1.write()), rest)
    };
}
