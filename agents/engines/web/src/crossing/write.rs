//! From Rust's values to JavaScript's.

use std::fmt::Debug;

use breachwork_agents::{
    Bounds, Cell, Faction, Goal, Ground, Kind, LinkId, LinkKind, LocomotionId, Material, ProfileId,
    QuarryId, StructureId, Target, UnitId,
};
use breachwork_ids::Id;
use js_sys::{Array, Object, Reflect};
use wasm_bindgen::JsValue;

pub(crate) trait Write {
    fn write(&self) -> JsValue;
}

/// A plain object: `object! { "eta": plan.eta }`.
macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {
        $crate::crossing::write::object_of(&[
            $(($key, $crate::crossing::write::Write::write(&$value))),*
        ])
    };
}
pub(crate) use object;

pub(crate) fn object_of(entries: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (key, value) in entries {
        // A new object refuses no key.
        let _ = Reflect::set(&object, &(*key).into(), value);
    }
    object.into()
}

/// The first object, with the keys of the second too.
pub(crate) fn joined(one: JsValue, other: JsValue) -> JsValue {
    Object::assign(&Object::from(one), &Object::from(other)).into()
}

pub(crate) fn list<T: Write>(items: impl IntoIterator<Item = T>) -> JsValue {
    items.into_iter().map(|it| it.write()).collect::<Array>().into()
}

/// The name of an enum's variant, as JavaScript spells names: `NoWay` is "noWay".
pub(crate) fn variant(value: &impl Debug) -> String {
    let mut name: String =
        format!("{value:?}").chars().take_while(char::is_ascii_alphabetic).collect();
    name[..1].make_ascii_lowercase();
    name
}

/// `writes! { A, B => |it| ... }` says how values of these types are written.
macro_rules! writes {
    ($($($type:ty),+ => |$it:ident| $body:expr;)*) => {$($(
        impl $crate::crossing::write::Write for $type {
            fn write(&self) -> wasm_bindgen::JsValue {
                let $it = self;
                $body
            }
        }
    )+)*};
}
pub(crate) use writes;

writes! {
    JsValue => |it| it.clone();
    bool, f32, f64, u8, i32, u32, &str => |it| (*it).into();
    String => |it| it.into();
    u64, usize => |it| (*it as f64).into();
    Faction, Material, Ground, Kind, LinkKind, LocomotionId => |it| it.index().write();
    UnitId, StructureId, QuarryId, LinkId, ProfileId, Target => |it| it.to_number().into();
    Goal => |it| match *it {
        Goal::AnyCore => JsValue::NULL,
        Goal::Structure(target) => object! { "kind": variant(it), "target": target },
        Goal::Place(cell) | Goal::InReachOf(cell) => object! { "kind": variant(it), "cell": cell },
        _ => it.to_number().into(),
    };
    Cell => |it| [it.x, it.y].write();
    Bounds => |it| object! { "min": it.min, "max": it.max };
}

impl<T: Write> Write for &T {
    fn write(&self) -> JsValue {
        T::write(self)
    }
}

impl<T: Write> Write for Option<T> {
    fn write(&self) -> JsValue {
        self.as_ref().map_or(JsValue::NULL, T::write)
    }
}

impl<T: Write> Write for Vec<T> {
    fn write(&self) -> JsValue {
        list(self)
    }
}

impl<T: Write, const N: usize> Write for [T; N] {
    fn write(&self) -> JsValue {
        list(self)
    }
}
