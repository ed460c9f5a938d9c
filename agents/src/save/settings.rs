//! Settings as names and numbers. One that a save lacks has its default, and one that this release
//! does not know is passed over. Their ranges are checked where they are used.

use super::error::LoadError;
use super::v1;
use crate::{Behaviour, Config, Faction, Fire, Layers, Movement, Profile, Stance};

/// A save holds each of these as its place in the list.
pub(super) const LAYERS: [Layers; 4] = [Layers::Both, Layers::Ground, Layers::Air, Layers::Neither];
pub(super) const STANCES: [Stance; 3] = [Stance::Aggressive, Stance::HoldGround, Stance::HoldFire];

pub(super) fn code_of<T: PartialEq>(list: &[T], value: T) -> u8 {
    list.iter().take_while(|&it| *it != value).count() as u8
}

/// A value that a save holds as a number.
trait Number: Copy {
    fn to_f64(self) -> f64;
    fn from_f64(value: f64) -> Option<Self>;
}

macro_rules! numbers {
    ($($type:ty: $to:expr, $from:expr;)*) => {$(
        impl Number for $type {
            fn to_f64(self) -> f64 {
                $to(self)
            }

            fn from_f64(value: f64) -> Option<Self> {
                $from(value).filter(|it: &Self| it.to_f64() == value)
            }
        }
    )*};
}

numbers! {
    f32: f64::from, |value| Some(value as f32);
    u16: f64::from, |value| Some(value as u16);
    u32: f64::from, |value| Some(value as u32);
    bool: f64::from, |value| Some(value == 1.0);
    Faction: |it: Faction| it.index() as f64, |value| Faction::new(value as usize);
    Fire: |it| f64::from(it == Fire::Indirect),
        |value| Some(if value == 1.0 { Fire::Indirect } else { Fire::Direct });
    Layers: |it| f64::from(code_of(&LAYERS, it)), |value| LAYERS.get(value as usize).copied();
    Stance: |it| f64::from(code_of(&STANCES, it)), |value| STANCES.get(value as usize).copied();
    Movement: |it| f64::from(it == Movement::Host),
        |value| Some(if value == 1.0 { Movement::Host } else { Movement::Horde });
}

pub(super) struct Setting<T> {
    name: &'static str,
    get: fn(&T) -> f64,
    set: fn(&mut T, f64) -> Option<()>,
}

/// Public fields by their paths, and after a semicolon those that have a getter and a `with_*`.
macro_rules! table {
    ($($first:ident $(.$rest:ident)*),* $(; $($part:ident.$get:ident / $with:ident),*)?) => {&[
        $(Setting {
            name: concat!(stringify!($first) $(, ".", stringify!($rest))*),
            get: |it| it.$first$(.$rest)*.to_f64(),
            set: |it, value| Number::from_f64(value).map(|value| it.$first$(.$rest)* = value),
        },)*
        $($(Setting {
            name: concat!(stringify!($part), ".", stringify!($get)),
            get: |it| it.$part.$get().to_f64(),
            set: |it, value| Number::from_f64(value).map(|value| it.$part = it.$part.$with(value)),
        },)*)?
    ]};
}

pub(super) const CONFIG: &[Setting<Config>] = table![
    planner.teamwork.crews, planner.teamwork.crowd_size, planner.teamwork.queue_weight,
    planner.teamwork.queue_memory_seconds, planner.teamwork.queue_cap_seconds,
    planner.teamwork.idle_hands, planner.teamwork.grudge, planner.teamwork.grudge_memory_seconds,
    planner.teamwork.spread, planner.hysteresis.ratio, planner.hysteresis.margin_seconds,
    planner.refresh_seconds,
    stuck.pushing_seconds, stuck.moving_share, stuck.stalled_seconds, stuck.progress_share,
    movement, rethink_seconds, field_budget_cells, held_up_share, ignore_seconds,
    longest_step_seconds, nearest_first, combat_events;
    steering.flock_range / with_flock_range, steering.max_substeps / with_max_substeps,
    steering.simd / with_simd,
    routes.repaths / with_repaths, routes.nodes / with_nodes,
    routes.cached_routes / with_cached_routes
];

pub(super) const PROFILE: &[Setting<Profile>] =
    table![speed, radius, dps, range, fire, reluctance, flying, faction, raids, caution];

pub(super) const BEHAVIOUR: &[Setting<Behaviour>] = table![
    health,
    attack_interval,
    sight,
    leash_seconds,
    hits_back,
    alignment,
    cohesion,
    line_of_sight,
    targets,
    stance,
    min_range,
    steps_back,
    aid,
    hears_noise,
    alarm_range,
    pillages
];

/// What the name of a structure's regeneration starts with. Its place among the obstacles follows.
/// It is kept among the horde's settings, where a release that knows nothing of it passes it over.
pub(super) const REGENERATION: &str = "regeneration.";

pub(super) fn write<T>(table: &[Setting<T>], value: &T) -> v1::Settings {
    table.iter().map(|setting| (setting.name.to_owned(), (setting.get)(value))).collect()
}

pub(super) fn read<T: Default>(table: &[Setting<T>], saved: &v1::Settings) -> Result<T, LoadError> {
    let mut value = T::default();
    for (name, number) in saved {
        if let Some(setting) = table.iter().find(|setting| setting.name == name) {
            (setting.set)(&mut value, *number)
                .ok_or(LoadError::Corrupt("a setting is of the wrong kind"))?;
        }
    }
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unsaved<T: Default + std::fmt::Debug>(table: &[Setting<T>]) -> Vec<String> {
        let text = format!("{:#?}", T::default());
        let fields = text.lines().filter(|line| !line.ends_with('{'));
        let names = fields.filter_map(|line| Some(line.trim().split_once(':')?.0));
        let is_saved = |name| table.iter().any(|it| it.name.rsplit('.').next() == Some(name));
        names.filter(|&name| !is_saved(name)).map(str::to_owned).collect()
    }

    #[test]
    fn every_setting_is_in_its_table() {
        assert_eq!(unsaved(CONFIG), [""; 0]);
        assert_eq!(unsaved(BEHAVIOUR), [""; 0]);
        assert_eq!(
            unsaved(PROFILE),
            ["locomotion", "damage", "raid_ranks"],
            "an id and two lists, which are saved apart"
        );
    }
}
