//! The library's values in Godot's terms, and back.

pub(crate) mod arguments;
pub(crate) mod corner;
pub(crate) mod plans;
pub(crate) mod things;

use std::fmt::Debug;

use breachwork_agents::CommandId;
use breachwork_ids::Id;
use godot::prelude::*;

#[inline]
pub(crate) fn number(id: impl Id) -> i64 {
    id.to_number() as i64
}

/// None is 0.
pub(crate) fn maybe(id: Option<impl Id>) -> i64 {
    id.map_or(0, number)
}

pub(crate) fn numbers(ids: impl IntoIterator<Item = impl Id>) -> PackedInt64Array {
    ids.into_iter().map(number).collect()
}

/// It is never 0, which a refused order returns.
pub(crate) fn command(id: CommandId) -> i64 {
    id.to_bits() as i64 + 1
}

#[inline]
pub(crate) fn vector([x, y]: [f32; 2]) -> Vector2 {
    Vector2::new(x, y)
}

/// The name of an enum's variant, as Godot would spell it: `GiveUp` is `&"give_up"`.
pub(crate) fn name_of(variant: impl Debug) -> StringName {
    let mut name = String::new();
    for letter in format!("{variant:?}").chars().take_while(char::is_ascii_alphanumeric) {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    StringName::from(&name)
}

/// A dictionary with names for keys, so that a script can write `unit.health`.
macro_rules! record {
    ($($key:ident: $value:expr),* $(,)?) => {{
        let mut record = VarDictionary::new();
        $(record.set(stringify!($key), &$value.to_variant());)*
        record
    }};
}

pub(crate) use record;

pub(crate) type Records = Array<VarDictionary>;

pub(crate) fn records(each: impl Iterator<Item = VarDictionary>) -> Records {
    each.collect()
}
