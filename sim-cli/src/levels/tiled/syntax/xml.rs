//! Tiled's XML: `.tmx`, `.tsx` and `.tx`.

use std::fmt::Display;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::element::{Element, Source};
use crate::{Error, Result};

/// The elements that are read. Any other is passed over with all that is in it, as Tiled advises.
const TAGS: [&str; 26] = [
    "capsule",
    "chunk",
    "data",
    "ellipse",
    "group",
    "image",
    "item",
    "layer",
    "map",
    "object",
    "objectgroup",
    "objecttype",
    "objecttypes",
    "point",
    "polygon",
    "polyline",
    "property",
    "template",
    "terrain",
    "text",
    "tile",
    "tileoffset",
    "tileset",
    "wangcolor",
    "wangset",
    "wangtile",
];

/// These only hold a list, whose items are given to the element round them.
const LISTS: [&str; 3] = ["properties", "terraintypes", "wangsets"];

fn malformed(cause: impl Display) -> Error {
    Error::new(format!("this is not valid XML: {cause}"))
}

pub(super) fn read(source: &Source) -> Result<Element<'_>> {
    let mut reader = Reader::from_str(&source.text);
    reader.expand_empty_elements(true);
    let mut tree = Tree { source, reader, open: Vec::new() };
    loop {
        let at = tree.reader.buffer_position();
        if let Some(root) = tree.step(at).map_err(|error| source.blame(at, error))? {
            return Ok(root);
        }
    }
}

struct Tree<'a> {
    source: &'a Source,
    reader: Reader<&'a [u8]>,
    /// The elements whose ends are still to come, the outermost first.
    open: Vec<Element<'a>>,
}

impl<'a> Tree<'a> {
    /// Takes in one event, and gives the outermost element once that has ended.
    fn step(&mut self, at: usize) -> Result<Option<Element<'a>>> {
        let is_list = |name: &[u8]| LISTS.iter().any(|list| list.as_bytes() == name);
        match self.reader.read_event().map_err(malformed)? {
            Event::Start(start) if !is_list(start.local_name().as_ref()) => {
                self.enter(&start, at)?
            }
            Event::End(end) if !is_list(end.local_name().as_ref()) => {
                match (self.open.pop(), self.open.last_mut()) {
                    (Some(element), Some(parent)) => parent.children.push(element),
                    (root, _) => return Ok(root),
                }
            }
            Event::Text(text) if !text.trim_ascii().is_empty() => {
                self.write(&text.unescape().map_err(malformed)?);
            }
            Event::CData(text) => self.write(&String::from_utf8_lossy(&text)),
            Event::Eof if self.open.is_empty() => {
                return Err(Error::new("this is not a Tiled file"));
            }
            Event::Eof => return Err(malformed("the file ends too soon")),
            _ => {}
        }
        Ok(None)
    }

    fn write(&mut self, text: &str) {
        if let Some(element) = self.open.last_mut() {
            element.text.push_str(text);
        }
    }

    fn enter(&mut self, start: &BytesStart, at: usize) -> Result<()> {
        let tag = TAGS.into_iter().find(|tag| tag.as_bytes() == start.local_name().as_ref());
        let parent = self.open.last().map(|parent| parent.tag);
        let Some(tag) = tag.filter(|_| parent != Some("image")) else { return self.skip(start) };
        let mut element = Element::new(self.source, at, tag, self.open.len())?;
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(malformed)?;
            let key = String::from_utf8_lossy(attribute.key.as_ref()).into_owned();
            element.attributes.push((key, attribute.unescape_value().map_err(malformed)?.into()));
        }
        if tag == "tile" && matches!(parent, Some("data" | "chunk")) {
            // There may be millions, so they are kept as the CSV that says the same.
            self.write(element.get("gid").unwrap_or("0"));
            self.write(",");
            return self.skip(start);
        }
        self.open.push(element);
        Ok(())
    }

    fn skip(&mut self, start: &BytesStart) -> Result<()> {
        self.reader.read_to_end(start.name()).map(drop).map_err(malformed)
    }
}
