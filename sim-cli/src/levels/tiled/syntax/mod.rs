//! Tiled writes each of its files as XML or as JSON. Both are read into one tree, shaped as the XML is.

mod element;
mod json;
mod xml;

pub(super) use element::{Element, Source, whole};

use crate::{Error, Result};

impl Source {
    /// The outermost element, which must have one of these tags. JSON is taken to be the first.
    pub(super) fn root(&self, tags: &[&'static str]) -> Result<Element<'_>> {
        let root = match self.text.trim_start().starts_with(['{', '[']) {
            true => json::read(self, tags[0])?,
            false => xml::read(self)?,
        };
        if !tags.contains(&root.tag) {
            return Err(root.blame(Error::new(format!("this is not a Tiled {}", tags[0]))));
        }
        Ok(root)
    }
}
