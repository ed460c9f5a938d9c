//! Custom properties, and the defaults that a project's custom classes give them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::syntax::{Element, Source};
use crate::levels::names::Name;
use crate::{Error, Result};

/// Classes may hold classes, so a small project can describe very many members.
const MAX_MEMBERS: usize = 1 << 12;

/// What a property's value is good for, besides being a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Use {
    /// It is text, a number or a truth value, and may be a `health` or a link's `seconds`.
    Setting,
    /// It is the id of an object.
    Reference,
    Nothing,
}

#[derive(Clone, Debug)]
struct Property {
    /// `key=value`. The key of a class's member is `outer.inner`.
    name: Name,
    used_as: Use,
}

impl Property {
    fn new(key: &str, value: &str, used_as: Use) -> Self {
        Self { name: Name::property(key, value), used_as }
    }

    fn parts(&self) -> (&str, &str) {
        self.name.as_property().unwrap_or_default()
    }
}

/// A list has one property for each item, all with the same key.
#[derive(Clone, Debug, Default)]
pub(super) struct Properties(Vec<Property>);

impl Properties {
    /// These, and then those of `inherited` whose keys these lack.
    pub(super) fn over(&self, inherited: &Self) -> Self {
        let is_kept = self.spares();
        let kept = inherited.0.iter().filter(|it| is_kept(&it.name));
        Self(self.0.iter().chain(kept).cloned().collect())
    }

    /// Tells whether an inherited name still holds, which a property with one of these keys does not.
    pub(super) fn spares(&self) -> impl Fn(&Name) -> bool {
        let keys: BTreeSet<String> = self.0.iter().map(|it| it.parts().0.to_lowercase()).collect();
        move |name| name.as_property().is_none_or(|(key, _)| !keys.contains(&key.to_lowercase()))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = Name> {
        self.0.iter().map(|it| it.name.clone())
    }

    pub(super) fn setting(&self, wanted: &str) -> Option<String> {
        let mut settings = self.all(Use::Setting);
        settings.find(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|it| it.1.to_owned())
    }

    /// Keys and values.
    pub(super) fn all(&self, used_as: Use) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter(move |it| it.used_as == used_as).map(Property::parts)
    }
}

#[derive(Debug)]
struct Enum {
    values: Vec<String>,
    are_flags: bool,
}

/// A project's custom classes and enums, by name.
#[derive(Debug, Default)]
pub(super) struct Classes {
    defaults: BTreeMap<String, Properties>,
    enums: BTreeMap<String, Enum>,
    /// The defaults of a class that the project lacks.
    none: Properties,
}

impl Classes {
    /// Reads a project, or the custom types or object types that were exported from one.
    pub(super) fn read(path: &Path) -> Result<Self> {
        let tags = ["project", "objecttypes"];
        let (source, mut classes) = (Source::read(path)?, Self::default());
        let project = source.root(&tags)?;
        if project.child("layer").or(project.child("tileset")).is_some() {
            return Err(Error::new("this is a map, and not a Tiled project").in_file(path));
        }
        // Until Tiled 1.9, the defaults for objects were in a file of their own.
        if let Some(older) = project.file("objectTypesFile").filter(|it| it.is_file()) {
            classes.learn(&Source::read(&older)?.root(&tags)?)?;
        }
        classes.learn(&project)?;
        Ok(classes)
    }

    fn learn(&mut self, project: &Element) -> Result<()> {
        let (enums, mut waiting): (Vec<_>, Vec<_>) =
            project.all("objecttype").partition(|it| it.child("item").is_some());
        for it in enums {
            let values = it.all("item").map(|item| item.text.clone()).collect();
            let are_flags = it.flag("valuesAsFlags");
            self.enums.insert(it.string("name").to_owned(), Enum { values, are_flags });
        }
        // A class is read after those of its members. Tiled allows no ring of them.
        while !waiting.is_empty() {
            let unread: BTreeSet<&str> = waiting.iter().map(|it| it.string("name")).collect();
            let (ready, rest): (Vec<&Element>, Vec<_>) = waiting.iter().partition(|class| {
                class
                    .all("property")
                    .all(|it| type_of(it).is_empty() || !unread.contains(type_of(it)))
            });
            if ready.is_empty() {
                return Err(rest[0].blame(Error::new("this class is, or has, a member of itself")));
            }
            for class in ready {
                self.defaults.insert(class.string("name").to_owned(), self.properties_of(class)?);
            }
            waiting = rest;
        }
        Ok(())
    }

    /// The properties that things of a class have unless they say otherwise.
    pub(super) fn defaults(&self, class: &str) -> &Properties {
        self.defaults.get(class).unwrap_or(&self.none)
    }

    /// The properties that are written in an element.
    pub(super) fn properties_of(&self, element: &Element) -> Result<Properties> {
        let mut all = Vec::new();
        for property in element.all("property") {
            self.flatten(property, property.string("name"), &mut all)?;
        }
        Ok(Properties(all))
    }

    fn flatten(&self, property: &Element, key: &str, all: &mut Vec<Property>) -> Result<()> {
        let sort = property.string("type");
        if sort == "class" || property.child("property").is_some() {
            let members = self.properties_of(property)?.over(self.defaults(type_of(property)));
            if all.len() + members.0.len() > MAX_MEMBERS {
                let cause =
                    format!("these classes have more than the limit of {MAX_MEMBERS} members");
                return Err(property.blame(Error::new(cause)));
            }
            all.extend(members.0.iter().map(|member| {
                let (inner, value) = member.parts();
                Property::new(&format!("{key}.{inner}"), value, Use::Nothing)
            }));
        } else if sort == "list" || property.child("item").is_some() {
            let start = all.len();
            property.all("item").try_for_each(|item| self.flatten(item, key, all))?;
            all[start..].iter_mut().for_each(|item| item.used_as = Use::Nothing);
        } else {
            let value = property.get("value").or(property.get("default")).unwrap_or(&property.text);
            let used_as = match sort {
                "object" => Use::Reference,
                "color" | "file" => Use::Nothing,
                _ => Use::Setting,
            };
            all.push(Property::new(key, value, used_as));
            let labels = self.labels(property, value);
            all.extend(labels.into_iter().map(|label| Property::new(key, label, Use::Nothing)));
        }
        Ok(())
    }

    /// What the editor shows for an enum that is saved as a number, or as several flags.
    fn labels<'a>(&'a self, property: &Element, value: &'a str) -> Vec<&'a str> {
        let number = value.parse::<u32>().ok().filter(|_| property.string("type") == "int");
        match (self.enums.get(type_of(property)), number) {
            (Some(Enum { values, are_flags: true }), Some(bits)) => {
                let set = values.iter().zip(0..u32::BITS).filter(|(_, bit)| bits >> bit & 1 == 1);
                set.map(|(label, _)| label.as_str()).collect()
            }
            (Some(Enum { values, .. }), Some(index)) => {
                Vec::from_iter(values.get(index as usize).map(String::as_str))
            }
            _ if !type_of(property).is_empty() && value.contains(',') => value.split(',').collect(),
            _ => Vec::new(),
        }
    }
}

/// The name of a property's custom class or enum. Maps and projects spell the key differently.
fn type_of<'a>(property: &'a Element) -> &'a str {
    property.get("propertytype").unwrap_or(property.string("propertyType"))
}
