//! A name, and when two are the same.

use std::rc::Rc;

/// What a tile is called that was given shapes in Tiled's collision editor.
pub(crate) const COLLISION_SHAPES: &str = "has collision shapes";

/// Larger whole numbers would run together.
const EXACT_IN_F32: f32 = (1 << f32::MANTISSA_DIGITS) as f32;

/// Where a name comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Sort {
    /// A thing's class, name, tag, value or colour.
    Own,
    /// The name or class of its layer, or of a group round that.
    Layer,
    /// That it is a tile with collision shapes.
    Collision,
    /// A custom property or a field, as `key=value`.
    Property,
    /// A tile, as `tileset:id`.
    Tile,
}

/// How a thing is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    /// As a value in each of its cells: a field, a pixel, a character or an IntGrid value.
    Values,
    Tiles,
    /// As an object or an entity that is no line.
    Object,
    Line,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name {
    /// As the file spells it. This is a user's text.
    pub text: Rc<str>,
    pub sort: Sort,
}

impl Name {
    pub(crate) fn new(sort: Sort, text: &str) -> Self {
        Self { text: text.trim().into(), sort }
    }

    pub(crate) fn property(key: &str, value: &str) -> Self {
        Self::new(Sort::Property, &format!("{}={}", key.trim(), value.trim()))
    }

    pub(crate) fn tile(tileset: &str, id: u32) -> Self {
        Self::new(Sort::Tile, &format!("{}:{id}", tileset.trim()))
    }

    /// The key and the value, if this is a property.
    pub(crate) fn as_property(&self) -> Option<(&str, &str)> {
        self.text.split_once('=').filter(|_| self.sort == Sort::Property)
    }

    /// The tileset and the id, if this is a tile.
    pub(super) fn as_tile(&self) -> Option<(&str, u32)> {
        let (tileset, id) = self.text.rsplit_once(':').filter(|_| self.sort == Sort::Tile)?;
        Some((tileset, id.parse().ok()?))
    }
}

/// A name without what does not count: case, the width of characters, how a whole number is
/// written, and spaces at the ends or round a property's `=`.
pub(crate) fn fold(name: &str) -> String {
    let name = narrow(name);
    match name.split_once('=') {
        Some((key, value)) => format!("{}={}", fold_part(key), fold_part(value)),
        None => fold_part(&name),
    }
}

fn fold_part(name: &str) -> String {
    let name = name.trim();
    // 1,000 and 1.000 are each a thousand somewhere, so they match only as written.
    let grouped = name.rsplit_once(['.', ',']).is_some_and(|(_, digits)| digits.len() == 3);
    match name.replace(',', ".").parse::<f32>() {
        Ok(number) if !grouped && number.fract() == 0.0 && number.abs() < EXACT_IN_F32 => {
            (number as i32).to_string()
        }
        _ => name.to_lowercase(),
    }
}

/// The text with ASCII in place of the full-width forms that East Asian keyboards type.
pub(crate) fn narrow(text: &str) -> String {
    let ascii = |c: char| match c {
        '！'..='～' => char::from(b'!' + (u32::from(c) - u32::from('！')) as u8),
        _ => c,
    };
    text.chars().map(ascii).collect()
}
