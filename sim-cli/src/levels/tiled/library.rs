//! Objects, and the tilesets and templates that a map refers to. Each file is read once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::properties::{Classes, Properties};
use super::shape::Shape;
use super::syntax::{Element, Source};
use super::tileset::{self, Tile, Tileset, Tilesets};
use crate::levels::names::fold;
use crate::{Error, Result};

/// The most tiles in all of a map's tilesets.
pub(super) const MAX_TILESET_TILES: u32 = 1 << 20;

#[derive(Clone, Debug, Default)]
pub(super) struct Object {
    pub id: u32,
    pub name: Rc<str>,
    pub class: Rc<str>,
    pub shape: Shape,
    pub tile: Option<Tile>,
    /// Its own, and then its template's.
    pub properties: Properties,
}

impl Object {
    /// Its class or, if it has none, its tile's.
    pub(super) fn class_or_tiles(&self) -> &str {
        match &self.tile {
            Some(tile) if self.class.is_empty() => &tile.details().class,
            _ => &self.class,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Library {
    pub classes: Classes,
    /// Every tileset that has been read.
    pub tilesets: Vec<Rc<Tileset>>,
    tileset_files: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Rc<Object>>,
    /// By a tileset's folded name, the pictures of all those that have it.
    namesakes: BTreeMap<String, Vec<String>>,
    tiles: u64,
}

impl Library {
    pub(super) fn new(classes: Classes) -> Self {
        Self { classes, ..Self::default() }
    }

    /// Those of a map or a template.
    pub(super) fn tilesets_of(&mut self, owner: &Element) -> Result<Tilesets> {
        let mut tilesets = Tilesets::default();
        for element in owner.all("tileset") {
            let tileset = match element.file("source") {
                // The one that is built into Tiled, for its rules of automapping.
                Some(_) if element.string("source").starts_with(":/") => {
                    Rc::new(Tileset::default().called("automap"))
                }
                Some(path) => self.tileset_file(&path).map_err(|error| element.blame(error))?,
                None => self.tileset(element, None)?,
            };
            tilesets.0.insert(element.required("firstgid")?, tileset);
        }
        Ok(tilesets)
    }

    fn tileset_file(&mut self, path: &Path) -> Result<Rc<Tileset>> {
        let key = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(known) = self.tileset_files.get(&key) {
            return Ok(known.clone());
        }
        let tileset = self.tileset(&Source::read(path)?.root(&["tileset"])?, Some(path))?;
        self.tileset_files.insert(key, tileset.clone());
        Ok(tileset)
    }

    fn tileset(&mut self, element: &Element, file: Option<&Path>) -> Result<Rc<Tileset>> {
        let tileset = Tileset::read(element, &self.classes)?;
        self.tiles += tileset.count.map_or(tileset.details.len() as u64, u64::from);
        if self.tiles > MAX_TILESET_TILES.into() {
            return Err(element.blame(Error::new(format!(
                "the tilesets have more than the limit of {MAX_TILESET_TILES} tiles"
            ))));
        }
        let name = self.name_for(&tileset, file);
        let tileset = Rc::new(tileset.called(&name));
        self.tilesets.push(tileset.clone());
        Ok(tileset)
    }

    /// One with no name goes by its file's. Of those with one name and different pictures, the second
    /// is `name (2)`.
    fn name_for(&mut self, tileset: &Tileset, file: Option<&Path>) -> String {
        let stem =
            file.unwrap_or(Path::new(&tileset.image)).file_stem().unwrap_or("tileset".as_ref());
        let name =
            if tileset.name.is_empty() { stem.to_string_lossy() } else { (&tileset.name).into() };
        let pictures = self.namesakes.entry(fold(&name)).or_default();
        let known = pictures.iter().position(|it| !it.is_empty() && *it == tileset.image);
        let index = known.unwrap_or_else(|| {
            pictures.push(tileset.image.clone());
            pictures.len() - 1
        });
        if index == 0 { name.into_owned() } else { format!("{name} ({})", index + 1) }
    }

    pub(super) fn object(&mut self, element: &Element, tilesets: &Tilesets) -> Result<Object> {
        let template = element.file("template").map(|path| self.template(path));
        let template =
            template.transpose().map_err(|error| element.blame(error))?.unwrap_or_default();
        let tile = match element.get("gid").map(|text| (text, tileset::gid(text))) {
            None | Some((_, Some(0))) => template.tile.clone(),
            Some((text, gid)) => {
                let stray = || Error::new(format!("no tileset has this object's tile, `{text}`"));
                Some(gid.and_then(|gid| tilesets.tile(gid)).ok_or_else(|| element.blame(stray()))?)
            }
        };
        Ok(Object {
            id: element.whole("id")?.unwrap_or(0),
            name: element.get("name").map_or_else(|| template.name.clone(), Rc::from),
            class: element.class().map_or_else(|| template.class.clone(), Rc::from),
            shape: Shape::read(element, &template.shape)?,
            tile,
            properties: self.classes.properties_of(element)?.over(&template.properties),
        })
    }

    fn template(&mut self, path: PathBuf) -> Result<Rc<Object>> {
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let source = Source::read(&path)?;
        let root = source.root(&["template"])?;
        let object = root.child("object");
        let object = object.ok_or_else(|| root.blame(Error::new("this template has no object")))?;
        if object.get("template").is_some() {
            return Err(object.blame(Error::new("a template cannot be made from a template")));
        }
        let tilesets = self.tilesets_of(&root)?;
        let template = Rc::new(self.object(object, &tilesets)?);
        self.templates.insert(path, template.clone());
        Ok(template)
    }
}
