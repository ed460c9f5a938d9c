//! What a thing is called and made of. It inherits from its class, its tile, its layer and their groups.

use super::library::Object;
use super::properties::{Classes, Properties};
use super::syntax::Element;
use super::tileset::Tile;
use crate::Result;
use crate::levels::drawing;
use crate::levels::names::{Name, Sort};

#[derive(Clone, Default)]
pub(super) struct Traits {
    /// The most particular first.
    pub names: Vec<Name>,
    health: Option<String>,
    material: Option<String>,
}

impl Traits {
    /// Puts names in front. `properties` are among them, and replace inherited ones with their keys.
    fn refined(self, names: impl IntoIterator<Item = Name>, properties: &Properties) -> Self {
        let inherited = self.names.into_iter().filter(properties.spares());
        Self {
            names: names.into_iter().chain(inherited).collect(),
            health: properties.setting("health").or(self.health),
            material: properties.setting("material").or(self.material),
        }
    }

    fn with_defaults(&self, class: &str, classes: &Classes) -> Self {
        let defaults = classes.defaults(class);
        self.clone().refined(defaults.names(), defaults)
    }

    fn with_tile(self, tile: &Tile) -> Self {
        let id = std::iter::once(Name::tile(&tile.tileset.name, tile.id));
        self.refined(id.chain(tile.details().names()), &tile.details().properties)
    }

    pub(super) fn of_layer(&self, layer: &Element, classes: &Classes) -> Result<Self> {
        let (class, properties) = (layer.string("class"), classes.properties_of(layer)?);
        let names = [layer.string("name"), class].map(|it| Name::new(Sort::Layer, it));
        let names = names.into_iter().chain(properties.names());
        Ok(self.with_defaults(class, classes).refined(names, &properties))
    }

    pub(super) fn of_tile(&self, tile: &Tile, classes: &Classes) -> Self {
        self.with_defaults(&tile.details().class, classes).with_tile(tile)
    }

    pub(super) fn of_object(&self, object: &Object, classes: &Classes) -> Self {
        let mut traits = self.with_defaults(object.class_or_tiles(), classes);
        if let Some(tile) = &object.tile {
            traits = traits.with_tile(tile);
        }
        let names = [&object.class, &object.name].map(|it| Name::new(Sort::Own, it));
        traits.refined(names.into_iter().chain(object.properties.names()), &object.properties)
    }

    /// How a structure with these traits differs from its legend entry.
    pub(super) fn structure(&self, is_whole: bool) -> Result<drawing::Object> {
        drawing::Object::new(is_whole, self.health.as_deref(), self.material.as_deref())
    }
}
