//! What scripts pass in.

use breachwork_agents::{Faction, Formation, Ground, Kind, Layers, LinkKind, Material, Stance};
use breachwork_ids::Id;
use godot::builtin::AnyArray;
use godot::prelude::*;

use crate::refusal::{Refusal, Result};

#[inline]
pub(crate) fn id<T: Id>(number: i64) -> Result<T> {
    Ok(T::from_number(number as u64)?)
}

/// One id, or any array of them.
pub(crate) fn ids<T: Id>(given: &Variant) -> Result<Vec<T>> {
    // The type is tested first, because anything at all converts to a packed array.
    if given.get_type() == VariantType::PACKED_INT64_ARRAY {
        return given.to::<PackedInt64Array>().as_slice().iter().map(|&it| id(it)).collect();
    }
    each(given).iter().map(|it| id(it.try_to().map_err(|_| not(it, "an id"))?)).collect()
}

/// One number for each of `count` things, or one for all.
pub(crate) fn amounts(given: &Variant, count: usize) -> Result<Vec<f32>> {
    let one = |it: &Variant| it.try_to_relaxed::<f32>().map_err(|_| not(it, "a number"));
    let all = match given.get_type() {
        VariantType::PACKED_FLOAT32_ARRAY => given.to::<PackedFloat32Array>().to_vec(),
        VariantType::PACKED_FLOAT64_ARRAY | VariantType::ARRAY => {
            each(given).iter().map(one).collect::<Result<_>>()?
        }
        _ => vec![one(given)?; count],
    };
    same_length(all.len(), count).map(|()| all)
}

pub(crate) fn same_length(values: usize, ids: usize) -> Result {
    let fault = || Refusal::new(format!("there are {values} values for {ids} ids"));
    (values == ids).then_some(()).ok_or_else(fault)
}

/// The entries of an array, or else the value alone.
pub(crate) fn each(given: &Variant) -> Vec<Variant> {
    match given.get_type() {
        VariantType::ARRAY => given.to::<AnyArray>().iter_shared().collect(),
        VariantType::PACKED_FLOAT64_ARRAY => {
            given.to::<PackedFloat64Array>().to_var_array().iter_shared().collect()
        }
        _ => vec![given.clone()],
    }
}

pub(crate) fn not(given: &Variant, wanted: &str) -> Refusal {
    let kind = godot::global::type_string(given.get_type().ord().into());
    Refusal::new(format!("{given} ({kind}) is not {wanted}"))
}

/// A nullable argument that must be there.
pub(crate) fn present<T>(given: Option<T>, name: &str) -> Result<T> {
    given.ok_or_else(|| Refusal::new(format!("the {name} is null")))
}

pub(crate) fn count(given: i64, name: &str) -> Result<u32> {
    let fault = |_| Refusal::new(format!("{name} must be from 0 to {}, not {given}", u32::MAX));
    given.try_into().map_err(fault)
}

/// One of a few things that the game numbers itself.
pub(crate) trait Numbered: Sized {
    fn numbered(index: i64) -> Result<Self>;
}

macro_rules! numbered {
    ($($type:ident $noun:literal $count:expr),*) => {$(
        impl Numbered for $type {
            fn numbered(index: i64) -> Result<Self> {
                let fault = || format!("{} must be from 0 to {}, not {index}", $noun, $count - 1);
                index.try_into().ok().and_then(Self::new).ok_or_else(|| Refusal::new(fault()))
            }
        }
    )*};
}

numbered!(
    Faction "a faction" Faction::COUNT,
    Ground "a ground" Ground::COUNT,
    Material "a material" Material::COUNT,
    Kind "a kind" u32::BITS,
    LinkKind "a kind of link" LinkKind::COUNT
);

/// -1 is nobody.
impl Numbered for Option<Faction> {
    fn numbered(index: i64) -> Result<Self> {
        (index != -1).then(|| Faction::numbered(index)).transpose()
    }
}

/// An enum that scripts know by the constants of `Horde2D`, which count from 0.
pub(crate) trait Listed: Clone + PartialEq + 'static {
    const PREFIX: &str;
    const ALL: &[Self];

    fn constant(&self) -> i64 {
        Self::ALL.iter().position(|it| it == self).map_or(-1, |at| at as i64)
    }
}

impl Listed for Stance {
    const PREFIX: &str = "STANCE_";
    const ALL: &[Self] = &[Self::Aggressive, Self::HoldGround, Self::HoldFire];
}

impl Listed for Layers {
    const PREFIX: &str = "LAYERS_";
    const ALL: &[Self] = &[Self::Both, Self::Ground, Self::Air, Self::Neither];
}

impl Listed for Option<Formation> {
    const PREFIX: &str = "FORMATION_";
    const ALL: &[Self] = &[
        None,
        Some(Formation::Line),
        Some(Formation::Column),
        Some(Formation::Wedge),
        Some(Formation::Box),
    ];
}

impl<T: Listed> Numbered for T {
    fn numbered(index: i64) -> Result<Self> {
        let found = usize::try_from(index).ok().and_then(|at| T::ALL.get(at)).cloned();
        found.ok_or_else(|| Refusal::new(format!("{index} is none of the {} constants", T::PREFIX)))
    }
}

/// The things whose bits are set. Bits past the 32nd are ignored, so that -1 means all.
pub(crate) fn flagged<T: Numbered>(flags: i64) -> impl Iterator<Item = T> {
    (0..32).filter(move |bit| flags >> bit & 1 == 1).filter_map(|bit| T::numbered(bit).ok())
}
