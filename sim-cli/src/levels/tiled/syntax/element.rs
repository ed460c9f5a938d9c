//! An element of a Tiled file, which knows its place there.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::levels::outline::Point;
use crate::{Error, Result, input};

/// Groups and custom classes are read by recursion.
const MAX_DEPTH: usize = 64;

/// A map, tileset, template or project file.
pub(crate) struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), text: input::read_text(path)? })
    }

    /// Blames the byte `at` of the text.
    pub(super) fn blame(&self, at: usize, error: Error) -> Error {
        error.in_span(&self.path, &self.text, at..at)
    }
}

pub(crate) struct Element<'a> {
    source: &'a Source,
    /// The byte at which it starts.
    at: usize,
    pub tag: &'static str,
    pub(super) attributes: Vec<(String, String)>,
    pub children: Vec<Element<'a>>,
    /// Tile data, the corners of a polygon, or a property's value.
    pub text: String,
}

impl<'a> Element<'a> {
    /// An empty element that lies inside `depth` others.
    pub(super) fn new(
        source: &'a Source,
        at: usize,
        tag: &'static str,
        depth: usize,
    ) -> Result<Self> {
        if depth > MAX_DEPTH {
            let cause = format!("groups or classes are nested past the limit of {MAX_DEPTH}");
            return Err(source.blame(at, Error::new(cause)));
        }
        let (attributes, children, text) = Default::default();
        Ok(Self { source, at, tag, attributes, children, text })
    }

    pub(crate) fn blame(&self, error: Error) -> Error {
        self.source.blame(self.at, error)
    }

    pub(crate) fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub(crate) fn child(&self, tag: &'static str) -> Option<&Self> {
        self.all(tag).next()
    }

    /// An attribute, unless it is absent or empty.
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name)?;
        Some(value.as_str()).filter(|value| !value.is_empty())
    }

    pub(crate) fn string(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    pub(crate) fn flag(&self, name: &str) -> bool {
        matches!(self.get(name), Some("1" | "true"))
    }

    /// That of a tile or an object. Tiled 1.9 alone calls it `class`.
    pub(crate) fn class(&self) -> Option<&str> {
        self.get("type").or(self.get("class"))
    }

    /// The file that an attribute names.
    pub(crate) fn file(&self, name: &str) -> Option<PathBuf> {
        let folder = self.source.path.parent().unwrap_or(Path::new(""));
        Some(folder.join(self.get(name)?.replace('\\', "/")))
    }

    pub(crate) fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.parsed(name, "a whole number in range", whole)
    }

    /// [`Element::whole`] for an attribute that must be there.
    pub(crate) fn required<T: FromStr>(&self, name: &str) -> Result<T> {
        let missing = || self.blame(Error::new(format!("this {} has no `{name}`", self.tag)));
        self.whole(name)?.ok_or_else(missing)
    }

    pub(crate) fn number(&self, name: &str) -> Result<Option<f64>> {
        self.parsed(name, "a number", number)
    }

    /// Two attributes, such as `x` and `y`. One that is absent is 0.
    pub(crate) fn pair(&self, [x, y]: [&str; 2]) -> Result<Point> {
        Ok([self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)])
    }

    /// The corners of a polygon or a polyline.
    pub(crate) fn points(&self) -> Result<Vec<Point>> {
        let point = |text: &str| {
            let point = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
            point.ok_or_else(|| self.blame(Error::new(format!("`{text}` is not a point"))))
        };
        self.get("points").unwrap_or(&self.text).split_whitespace().map(point).collect()
    }

    fn parsed<T>(&self, name: &str, what: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>> {
        let wrong =
            |text| self.blame(Error::new(format!("`{name}` must be {what}, and is `{text}`")));
        self.get(name).map(|text| parse(text).ok_or_else(|| wrong(text))).transpose()
    }
}

/// Programs that keep every number as a float write 16 as `16.0`.
pub(crate) fn whole<T: FromStr>(text: &str) -> Option<T> {
    let text = text.trim();
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse::<f32>().ok().filter(|number| number.is_finite()).map(f64::from)
}
