//! Holds the release tag to the layout of the state.
//!
//! A deserializer with no input walks the types, and notes every name and shape that it is asked for.
//! `serde-reflection` cannot do this: it knows a type by its bare name, and the crates share names.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::value::{Error, U32Deserializer};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Visitor};

/// Each walk takes the next variant of every enum that it meets. This many reach all that are nested.
const WALKS: usize = 256;

#[derive(Default)]
struct Walker {
    path: String,
    shapes: BTreeSet<String>,
    visits: BTreeMap<String, u32>,
}

impl Walker {
    fn within<T>(&mut self, step: &str, walk: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.path.len();
        self.path += &format!("/{step}");
        self.shapes.insert(self.path.clone());
        let value = walk(self);
        self.path.truncate(length);
        value
    }

    fn items<'de, V: Visitor<'de>>(
        &mut self,
        step: &str,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.within(step, |walker| visitor.visit_seq(Items(walker, 0..count)))
    }
}

macro_rules! plain {
    ($($method:ident => $visit:ident($($value:expr)?),)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.within(stringify!($method), |_| visitor.$visit($($value)?))
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Walker {
    type Error = Error;

    plain! {
        deserialize_any => visit_unit(), deserialize_bool => visit_bool(true),
        deserialize_u8 => visit_u8(1), deserialize_i8 => visit_u8(1),
        deserialize_u16 => visit_u8(1), deserialize_i16 => visit_u8(1),
        deserialize_u32 => visit_u8(1), deserialize_i32 => visit_u8(1),
        deserialize_u64 => visit_u8(1), deserialize_i64 => visit_u8(1),
        deserialize_u128 => visit_u8(1), deserialize_i128 => visit_u8(1),
        deserialize_f32 => visit_u8(1), deserialize_f64 => visit_u8(1),
    }

    serde::forward_to_deserialize_any! {
        char str string bytes byte_buf unit unit_struct identifier ignored_any
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.within("option", |walker| visitor.visit_some(walker))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.items(name, 1, visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        // A target cache is a list that insists on its length.
        let is_cache = std::any::type_name::<V::Value>().contains("Target, f32");
        self.items("list", if is_cache { crate::units::threats::WEIGHED } else { 1 }, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.items("tuple", count, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &str,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.items(name, count, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.within("map", |walker| visitor.visit_map(Items(walker, 0..2)))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.items(&fields.join(","), fields.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let visits = self.visits.entry(self.path.clone()).or_default();
        let index = *visits % variants.len() as u32;
        *visits += 1;
        let step = format!("{index}={}", variants[index as usize]);
        self.within(&step, |walker| visitor.visit_enum(Variant(walker, index)))
    }
}

struct Items<'a>(&'a mut Walker, std::ops::Range<usize>);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        let place = self.1.next();
        place.map(|place| self.0.within(&place.to_string(), |it| seed.deserialize(it))).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        Ok(self.next_key_seed(seed)?.unwrap())
    }
}

struct Variant<'a>(&'a mut Walker, u32);

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Error> {
        Ok((seed.deserialize(U32Deserializer::<Error>::new(self.1))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self.0)
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Error> {
        self.0.deserialize_tuple(count, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.0.deserialize_struct("", fields, visitor)
    }
}

fn layout_of<T: for<'de> Deserialize<'de>>() -> String {
    let (mut walker, mut sum) = (Walker::default(), crc32fast::Hasher::new());
    (0..WALKS).for_each(|_| drop(T::deserialize(&mut walker).unwrap()));
    walker.shapes.iter().for_each(|shape| sum.update(shape.as_bytes()));
    format!("{:08x}", sum.finalize())
}

#[test]
fn the_release_tag_follows_the_layout() {
    let layout = layout_of::<(super::work::Read, crate::machines::Guards)>();
    assert!(
        include_str!("layout.txt").trim_end() == layout,
        "the layout is now {layout}: put that in src/save/layout.txt, or run `cargo xtask cross --pin`"
    );
}

#[test]
fn a_change_deep_in_a_type_changes_its_layout() {
    type Deep<T> = Vec<Option<Result<u8, Result<(), [T; 2]>>>>;
    assert_ne!(layout_of::<Deep<u16>>(), layout_of::<Deep<u32>>());
}
