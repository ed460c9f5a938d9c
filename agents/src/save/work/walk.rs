//! Goes over every number in a value, as serde would write it, and says where in the value it is.

use serde::ser::{self, Serialize, Serializer};

/// A part of a value, within the part around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::save) enum Part {
    /// A type, and its field or variant. That of a newtype is "0".
    Named(&'static str, &'static str),
    /// One of a tuple or an array.
    Nth(usize),
    /// A list or a map, of this length.
    List(usize),
    /// One of its items or entries.
    Item,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::save) enum Number {
    /// Which variant follows. A `bool` and an `Option` have two.
    Variant(u32),
    /// With its type's greatest value.
    Unsigned(u128, u128),
    Signed(i64, i64),
    Single(f32),
    Double(f64),
}

pub(in crate::save) trait Visitor {
    fn enter(&mut self, part: Part);
    fn leave(&mut self);
    fn number(&mut self, number: Number);
}

pub(in crate::save) fn walk(value: &impl Serialize, visitor: &mut impl Visitor) {
    value.serialize(Walker::new(visitor, "")).expect("a walk refuses nothing");
}

struct Walker<'a, V> {
    visitor: &'a mut V,
    /// The type whose fields are being walked, and how many of them have been.
    owner: &'static str,
    count: usize,
}

type Error = std::fmt::Error;
type Done = Result<(), Error>;

impl<'a, V: Visitor> Walker<'a, V> {
    fn new(visitor: &'a mut V, owner: &'static str) -> Self {
        Self { visitor, owner, count: 0 }
    }

    fn within(&mut self, part: Part, value: &(impl Serialize + ?Sized)) -> Done {
        self.visitor.enter(part);
        value.serialize(Walker::new(self.visitor, ""))?;
        self.visitor.leave();
        Ok(())
    }

    fn next(&mut self, value: &(impl Serialize + ?Sized)) -> Done {
        self.count += 1;
        self.within(Part::Nth(self.count - 1), value)
    }

    fn variant(self, index: u32, owner: &'static str) -> Self {
        self.visitor.number(Number::Variant(index));
        Self { owner, ..self }
    }
}

macro_rules! numbers {
    ($($method:ident($value:ident: $type:ty) => $number:expr;)*) => {$(
        fn $method(self, $value: $type) -> Done {
            self.visitor.number($number);
            Ok(())
        }
    )*};
}

impl<V: Visitor> Serializer for Walker<'_, V> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    numbers! {
        serialize_bool(it: bool) => Number::Variant(it.into());
        serialize_char(it: char) => Number::Unsigned(it.into(), char::MAX.into());
        serialize_u8(it: u8) => Number::Unsigned(it.into(), u8::MAX.into());
        serialize_u16(it: u16) => Number::Unsigned(it.into(), u16::MAX.into());
        serialize_u32(it: u32) => Number::Unsigned(it.into(), u32::MAX.into());
        serialize_u64(it: u64) => Number::Unsigned(it.into(), u64::MAX.into());
        serialize_u128(it: u128) => Number::Unsigned(it, u128::MAX);
        serialize_i8(it: i8) => Number::Signed(it.into(), i8::MAX.into());
        serialize_i16(it: i16) => Number::Signed(it.into(), i16::MAX.into());
        serialize_i32(it: i32) => Number::Signed(it.into(), i32::MAX.into());
        serialize_i64(it: i64) => Number::Signed(it, i64::MAX);
        serialize_f32(it: f32) => Number::Single(it);
        serialize_f64(it: f64) => Number::Double(it);
    }

    fn serialize_str(self, text: &str) -> Done {
        self.collect_seq(text.bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Done {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Done {
        self.serialize_bool(false)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self.variant(1, ""))
    }

    fn serialize_unit(self) -> Done {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &str) -> Done {
        Ok(())
    }

    fn serialize_unit_variant(self, _: &str, index: u32, _: &str) -> Done {
        self.variant(index, "").serialize_unit()
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        mut self,
        name: &'static str,
        value: &T,
    ) -> Done {
        self.within(Part::Named(name, "0"), value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        value: &T,
    ) -> Done {
        self.variant(index, name).within(Part::Named(name, variant), value)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self, Error> {
        self.visitor.enter(Part::List(length.unwrap_or(0)));
        Ok(self)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Self, Error> {
        self.serialize_seq(length)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        index: u32,
        _: &str,
        _: usize,
    ) -> Result<Self, Error> {
        Ok(self.variant(index, ""))
    }

    fn serialize_struct(self, owner: &'static str, _: usize) -> Result<Self, Error> {
        Ok(Self { owner, ..self })
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        index: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self, Error> {
        Ok(self.variant(index, variant))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compounds {
    ($($trait:ident::$method:ident($self:ident, $value:ident $(, $name:ident)?) => $walk:expr;)*) => {$(
        impl<V: Visitor> ser::$trait for Walker<'_, V> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut $self, $($name: &'static str,)? $value: &T) -> Done {
                $walk
            }

            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeTuple::serialize_element(self, value) => self.next(value);
    SerializeTupleStruct::serialize_field(self, value) => self.next(value);
    SerializeTupleVariant::serialize_field(self, value) => self.next(value);
    SerializeStruct::serialize_field(self, value, name) => self.within(Part::Named(self.owner, name), value);
    SerializeStructVariant::serialize_field(self, value, name) => self.within(Part::Named(self.owner, name), value);
}

impl<V: Visitor> ser::SerializeSeq for Walker<'_, V> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.within(Part::Item, value)
    }

    fn end(self) -> Done {
        self.visitor.leave();
        Ok(())
    }
}

impl<V: Visitor> ser::SerializeMap for Walker<'_, V> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        self.visitor.enter(Part::Item);
        self.within(Part::Nth(0), key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.within(Part::Nth(1), value)?;
        self.visitor.leave();
        Ok(())
    }

    fn end(self) -> Done {
        self.visitor.leave();
        Ok(())
    }
}
