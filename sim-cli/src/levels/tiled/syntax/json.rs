//! Tiled's JSON: `.tmj`, `.tsj`, `.tj` and `.tiled-project`, and the `.json` of any version.
//!
//! Values are borrowed from the text unparsed, so that each knows its line, and a layer's millions of
//! tiles cost no more than they do in XML.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::element::{Element, Source};
use crate::levels::json;
use crate::{Error, Result};

/// The keys that hold an element or a list of them, and the tags that those have in XML.
const PARTS: [(&str, &str); 14] = [
    ("chunks", "chunk"),
    ("colors", "wangcolor"),
    ("layers", "layer"),
    ("members", "property"),
    ("object", "object"),
    ("objectgroup", "objectgroup"),
    ("objects", "object"),
    ("propertyTypes", "objecttype"),
    ("terrains", "terrain"),
    ("tileoffset", "tileoffset"),
    ("tileset", "tileset"),
    ("tilesets", "tileset"),
    ("wangsets", "wangset"),
    ("wangtiles", "wangtile"),
];

/// The keys of an object that say what shape it has, by being there and not `false`.
const SHAPES: [&str; 4] = ["capsule", "ellipse", "point", "text"];

type Fields<'a> = BTreeMap<String, &'a RawValue>;

#[derive(Deserialize)]
struct Corner {
    x: f64,
    y: f64,
}

pub(super) fn read<'a>(source: &'a Source, tag: &'static str) -> Result<Element<'a>> {
    let raw: &RawValue = json::parse(&source.path, &source.text, &format!("a Tiled {tag}"))?;
    let reader = Reader { source, depth: 0 };
    if tag != "project" || !is_list(raw) {
        return reader.element(raw, tag);
    }
    // Custom types that were exported from a project are a bare list.
    let mut root = reader.empty(raw, tag)?;
    root.children = reader.elements(raw, "objecttype")?;
    Ok(root)
}

fn is_list(raw: &RawValue) -> bool {
    raw.get().starts_with('[')
}

fn is_table(raw: &RawValue) -> bool {
    raw.get().starts_with('{')
}

/// What is between a list's brackets.
fn inside(raw: &RawValue) -> &str {
    &raw.get()[1..raw.get().len() - 1]
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    source: &'a Source,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn place(self, raw: &RawValue) -> usize {
        raw.get().as_ptr().addr() - self.source.text.as_ptr().addr()
    }

    fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }

    fn empty(self, raw: &RawValue, tag: &'static str) -> Result<Element<'a>> {
        Element::new(self.source, self.place(raw), tag, self.depth)
    }

    fn parse<T: Deserialize<'a>>(self, raw: &'a RawValue, what: &str) -> Result<T> {
        let wrong =
            |_| self.source.blame(self.place(raw), Error::new(format!("this must be {what}")));
        serde_json::from_str(raw.get()).map_err(wrong)
    }

    fn fields(self, raw: &'a RawValue) -> Result<Fields<'a>> {
        self.parse(raw, "an object, in braces")
    }

    fn items(self, raw: &'a RawValue) -> Result<Vec<&'a RawValue>> {
        if is_list(raw) { self.parse(raw, "a list") } else { Ok(vec![raw]) }
    }

    /// A string without its quotes, or any other value as it is written.
    fn text(self, raw: &'a RawValue) -> Result<String> {
        match raw.get() {
            "null" => Ok(String::new()),
            text if text.starts_with('"') => self.parse(raw, "valid text"),
            text => Ok(text.to_owned()),
        }
    }

    fn elements(self, raw: &'a RawValue, tag: &'static str) -> Result<Vec<Element<'a>>> {
        self.items(raw)?.into_iter().map(|item| self.element(item, tag)).collect()
    }

    fn element(self, raw: &'a RawValue, tag: &'static str) -> Result<Element<'a>> {
        let mut element = self.empty(raw, tag)?;
        for (key, value) in self.fields(raw)?.into_iter().filter(|it| it.1.get() != "null") {
            self.deeper().field(&mut element, key, value)?;
        }
        if tag == "layer" {
            element.tag = match element.string("type") {
                "objectgroup" => "objectgroup",
                "group" => "group",
                "imagelayer" => "imagelayer",
                _ => "layer",
            };
        }
        Ok(element)
    }

    fn field(self, element: &mut Element<'a>, key: String, raw: &'a RawValue) -> Result<()> {
        let children = &mut element.children;
        if let Some(&(_, tag)) = PARTS.iter().find(|(part, _)| *part == key) {
            children.extend(self.elements(raw, tag)?);
        } else if let Some(tag) = SHAPES.into_iter().find(|&shape| shape == key) {
            children.extend((raw.get() != "false").then_some(self.empty(raw, tag)?));
        } else if let Some(tag) = ["polygon", "polyline"].into_iter().find(|&shape| shape == key) {
            let corners: Vec<Corner> =
                self.parse(raw, "a list of points, each with `x` and `y`")?;
            let mut shape = self.empty(raw, tag)?;
            shape.text = corners.iter().map(|Corner { x, y }| format!("{x},{y} ")).collect();
            children.push(shape);
        } else {
            match key.as_str() {
                "properties" => children.extend(self.properties(raw)?),
                "tiles" | "tileproperties" => children.extend(self.tiles(raw, key == "tiles")?),
                "value" | "values" => self.value(element, raw)?,
                "data" => {
                    let mut data = self.empty(raw, "data")?;
                    data.text = if is_list(raw) { inside(raw).to_owned() } else { self.text(raw)? };
                    children.push(data);
                }
                _ if is_list(raw) => element.attributes.push((key, inside(raw).to_owned())),
                _ => element.attributes.push((key, self.text(raw)?)),
            }
        }
        Ok(())
    }

    /// Until Tiled 1.2, properties were a table by name. So are the members of a class.
    fn properties(self, raw: &'a RawValue) -> Result<Vec<Element<'a>>> {
        if is_list(raw) {
            return self.elements(raw, "property");
        }
        let property = |(name, raw)| {
            let mut property = self.empty(raw, "property")?;
            property.attributes.push(("name".to_owned(), name));
            self.deeper().value(&mut property, raw).map(|()| property)
        };
        self.fields(raw)?.into_iter().map(property).collect()
    }

    /// Gives a property its value, its members or its items.
    fn value(self, property: &mut Element<'a>, raw: &'a RawValue) -> Result<()> {
        if is_table(raw) {
            property.children.extend(self.properties(raw)?);
        } else if is_list(raw) {
            for raw in self.items(raw)? {
                let mut item = if is_table(raw) {
                    self.element(raw, "item")
                } else {
                    self.empty(raw, "item")
                }?;
                if !is_table(raw) {
                    item.text = self.text(raw)?;
                }
                property.children.push(item);
            }
        } else {
            property.text = self.text(raw)?;
        }
        Ok(())
    }

    /// Until Tiled 1.2, tiles were a table by id, and their properties were in a second such table.
    fn tiles(self, raw: &'a RawValue, are_whole: bool) -> Result<Vec<Element<'a>>> {
        if is_list(raw) {
            return self.elements(raw, "tile");
        }
        let tile = |(id, raw)| {
            let mut tile =
                if are_whole { self.element(raw, "tile") } else { self.empty(raw, "tile") }?;
            if !are_whole {
                tile.children = self.deeper().properties(raw)?;
            }
            tile.attributes.push(("id".to_owned(), id));
            Ok(tile)
        };
        self.fields(raw)?.into_iter().map(tile).collect()
    }
}
