//! From JavaScript's values to Rust's.

use breachwork_agents::{
    Bounds, Cell, Faction, Goal, Ground, Kind, LinkId, LinkKind, Material, ProfileId, QuarryId,
    StructureId, Target, UnitId,
};
use breachwork_ids::Id;
use js_sys::{Array, ArrayBuffer, Map, Object, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};

use super::refusal::{Refusal, Result};

/// `Number.MAX_SAFE_INTEGER`.
const MOST_EXACT: f64 = ((1u64 << 53) - 1) as f64;

pub(crate) trait Read: Sized {
    fn read(value: &JsValue) -> Result<Self>;
}

/// Reads the argument of this name.
pub(crate) fn read<T: Read>(value: &JsValue, name: &str) -> Result<T> {
    T::read(value).map_err(|refusal| refusal.within(name))
}

/// An object's keys. One that nobody asks for is refused, as it is most likely misspelt.
pub(crate) struct Fields<'a> {
    object: &'a JsValue,
    known: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    /// Hands an object's keys to `take`. `undefined` is an object with none.
    pub(crate) fn of<T>(
        object: &'a JsValue,
        take: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let keys = keys(object)?;
        let mut fields = Self { object, known: Vec::new() };
        let taken = take(&mut fields)?;
        match keys.iter().find(|key| !fields.known.contains(&key.as_str())) {
            Some(key) => {
                let known = fields.known.join(", ");
                Err(Refusal::argument(format!("there is no key {key:?}; there are {known}")))
            }
            None => Ok(taken),
        }
    }

    pub(crate) fn get<T: Read>(&mut self, key: &'static str) -> Result<T> {
        self.known.push(key);
        read(&property(self.object, &key.into()), key)
    }

    /// Replaces `place` if the key is given.
    pub(crate) fn set<T: Read>(&mut self, key: &'static str, place: &mut T) -> Result<()> {
        self.get::<Option<T>>(key).map(|given| given.into_iter().for_each(|it| *place = it))
    }

    /// Applies a `with_*` method if the key is given.
    pub(crate) fn with<S, T: Read>(
        &mut self,
        key: &'static str,
        subject: S,
        with: impl FnOnce(S, T) -> S,
    ) -> Result<S> {
        Ok(match self.get(key)? {
            Some(given) => with(subject, given),
            None => subject,
        })
    }
}

fn keys(object: &JsValue) -> Result<Vec<String>> {
    if object.is_undefined() {
        return Ok(Vec::new());
    }
    // A map's entries are no keys, and would all be passed over in silence.
    if !object.is_object() || object.is_instance_of::<Map>() {
        return Err(Refusal::expected("a plain object", object));
    }
    Ok(Object::keys(object.unchecked_ref::<Object>())
        .iter()
        .filter_map(|it| it.as_string())
        .collect())
}

fn property(object: &JsValue, key: &JsValue) -> JsValue {
    if object.is_object() {
        Reflect::get(object, key).unwrap_or_default()
    } else {
        JsValue::UNDEFINED
    }
}

/// One of a few names.
pub(crate) fn one_of<T: Clone>(value: &JsValue, choices: &[(&str, T)]) -> Result<T> {
    let given = value.as_string();
    let chosen = choices.iter().find(|(name, _)| Some(*name) == given.as_deref());
    chosen.map(|(_, it)| it.clone()).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("{name:?}")).collect();
        Refusal::expected(format!("one of {}", names.join(", ")), value)
    })
}

/// Reads the keys that one kind of object has.
type Rest<T> = fn(&mut Fields) -> Result<T>;

/// An object whose `kind` says what else it has.
pub(crate) fn by_kind<T>(value: &JsValue, kinds: &[(&str, Rest<T>)]) -> Result<T> {
    Fields::of(value, |fields| {
        one_of(&fields.get("kind")?, kinds).map_err(|it| it.within("kind"))?(fields)
    })
}

fn whole(value: &JsValue, least: f64, most: f64) -> Result<f64> {
    let number = value.as_f64().filter(|it| it.fract() == 0.0 && (least..=most).contains(it));
    number.ok_or_else(|| Refusal::expected(format!("a whole number from {least} to {most}"), value))
}

impl Read for f32 {
    fn read(value: &JsValue) -> Result<Self> {
        value.as_f64().map(|it| it as f32).ok_or_else(|| Refusal::expected("a number", value))
    }
}

impl Read for bool {
    fn read(value: &JsValue) -> Result<Self> {
        value.as_bool().ok_or_else(|| Refusal::expected("true or false", value))
    }
}

impl Read for JsValue {
    fn read(value: &JsValue) -> Result<Self> {
        Ok(value.clone())
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Read for $type {
            fn read(value: &JsValue) -> Result<Self> {
                whole(value, Self::MIN as f64, MOST_EXACT.min(Self::MAX as f64)).map(|it| it as Self)
            }
        }
    )*};
}
whole_numbers!(u8, u16, i32, u32, u64);

macro_rules! small_numbers {
    ($($type:ty: $count:expr),*) => {$(
        impl Read for $type {
            fn read(value: &JsValue) -> Result<Self> {
                let index = whole(value, 0.0, ($count - 1) as f64)? as usize;
                Self::new(index).ok_or_else(|| Refusal::expected("a smaller number", value))
            }
        }
    )*};
}
small_numbers!(
    Faction: Faction::COUNT,
    Material: Material::COUNT,
    Ground: Ground::COUNT,
    LinkKind: LinkKind::COUNT,
    Kind: u32::BITS
);

fn id<T: Id>(value: &JsValue) -> Result<T> {
    let number = u64::try_from(value.clone());
    let number = number.map_err(|_| Refusal::expected("an id, which is a bigint", value))?;
    T::from_number(number).map_err(Refusal::argument)
}

macro_rules! ids {
    ($($type:ty),*) => {$(
        impl Read for $type {
            fn read(value: &JsValue) -> Result<Self> {
                id(value)
            }
        }
    )*};
}
ids!(UnitId, StructureId, QuarryId, LinkId, ProfileId, Target);

impl Read for Goal {
    fn read(value: &JsValue) -> Result<Self> {
        if !value.is_object() {
            return id(value);
        }
        by_kind(
            value,
            &[
                ("structure", |it| it.get("target").map(Self::Structure)),
                ("place", |it| it.get("cell").map(Self::Place)),
                ("inReachOf", |it| it.get("cell").map(Self::InReachOf)),
            ],
        )
    }
}

impl<T: Read> Read for Option<T> {
    fn read(value: &JsValue) -> Result<Self> {
        if value.is_null_or_undefined() { Ok(None) } else { T::read(value).map(Some) }
    }
}

/// An array or a typed array.
impl<T: Read> Read for Vec<T> {
    fn read(value: &JsValue) -> Result<Self> {
        if !Array::is_array(value) && !ArrayBuffer::is_view(value) {
            return Err(Refusal::expected("an array", value));
        }
        let item = |index: u32| {
            let item = Reflect::get_u32(value, index).unwrap_or_default();
            T::read(&item).map_err(|refusal| refusal.within(format!("[{index}]")))
        };
        (0..value.unchecked_ref::<Array>().length()).map(item).collect()
    }
}

impl<T: Read> Read for [T; 2] {
    fn read(value: &JsValue) -> Result<Self> {
        Vec::read(value)?.try_into().map_err(|_| Refusal::expected("[x, y]", value))
    }
}

impl Read for Cell {
    fn read(value: &JsValue) -> Result<Self> {
        <[i32; 2]>::read(value).map(Self::from)
    }
}

impl Read for Bounds {
    fn read(value: &JsValue) -> Result<Self> {
        Fields::of(value, |it| Ok(Self::new(it.get::<Cell>("min")?, it.get::<Cell>("max")?)))
    }
}

impl Read for String {
    fn read(value: &JsValue) -> Result<Self> {
        value.as_string().ok_or_else(|| Refusal::expected("a string", value))
    }
}

pub(crate) struct Bytes(pub(crate) Vec<u8>);

impl Read for Bytes {
    fn read(value: &JsValue) -> Result<Self> {
        let bytes = value.dyn_ref::<Uint8Array>().map(|it| Self(it.to_vec()));
        bytes.ok_or_else(|| Refusal::expected("a Uint8Array", value))
    }
}

/// An object or array whose keys are small numbers, such as `{ 2: 0.5 }`.
pub(crate) struct Table<K, V = f32>(pub(crate) Vec<(K, V)>);

impl<K: Read, V: Read> Read for Table<K, V> {
    fn read(value: &JsValue) -> Result<Self> {
        let entry = |key: String| {
            let index = key.parse::<f64>().map_or_else(|_| JsValue::from(&key), JsValue::from);
            let entry = K::read(&index).and_then(|it| Ok((it, V::read(&property(value, &index))?)));
            entry.map_err(|refusal| refusal.within(format!("[{key}]")))
        };
        keys(value)?.into_iter().map(entry).collect::<Result<_>>().map(Self)
    }
}
