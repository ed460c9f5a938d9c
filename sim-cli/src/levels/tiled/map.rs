//! A map as a flat list of layers, from the bottom up.

use breachwork_nav::{Bounds, Cell};

use super::library::{Library, Object};
use super::syntax::Element;
use super::tile_data::{Block, Totals};
use super::tileset::Tilesets;
use super::traits::Traits;
use super::view::View;
use crate::levels::drawing::check_size;
use crate::levels::names::Palette;
use crate::levels::outline::Point;
use crate::{Error, Result};

/// A layer, with what its groups add to it.
pub(super) struct Layer<'e> {
    pub element: &'e Element<'e>,
    pub traits: Traits,
    /// In pixels on the screen.
    pub offset: Point,
    pub blocks: Vec<Block<'e>>,
    /// In the file's order.
    pub objects: Vec<Object>,
}

pub(super) struct Map<'e> {
    pub view: View,
    pub library: Library,
    pub tilesets: Tilesets,
    pub layers: Vec<Layer<'e>>,
    /// In cells. An infinite map has none.
    size: Option<[u64; 2]>,
    totals: Totals,
}

impl<'e> Map<'e> {
    /// Its layers' names are offered to the palette, whether or not anything is drawn on them.
    pub(super) fn read(
        root: &'e Element<'e>,
        mut library: Library,
        palette: &mut Palette,
    ) -> Result<Self> {
        let view = View::of(root)?;
        let mut size = None;
        if !root.flag("infinite") {
            let [width, height] = *size.insert([root.required("width")?, root.required("height")?]);
            check_size(width, height).map_err(|error| root.blame(error))?;
        }
        let tilesets = library.tilesets_of(root)?;
        let (layers, totals) = Default::default();
        let mut map = Self { view, library, tilesets, layers, size, totals };
        map.add_layers(root, &Traits::default(), [0.0; 2], palette)?;
        Ok(map)
    }

    fn add_layers(
        &mut self,
        group: &'e Element<'e>,
        inherited: &Traits,
        [x, y]: Point,
        palette: &mut Palette,
    ) -> Result<()> {
        let is_layer = |it: &&Element| matches!(it.tag, "layer" | "objectgroup" | "group");
        for element in group.children.iter().filter(is_layer) {
            let traits = inherited.of_layer(element, &self.library.classes)?;
            palette.offer(traits.names.clone())?;
            let [right, down] = element.pair(["offsetx", "offsety"])?;
            let offset = [x + right, y + down];
            self.add_layers(element, &traits, offset, palette)?;
            let blocks = self.totals.blocks_of(element, self.size)?;
            let mut objects = Vec::new();
            for object in element.all("object") {
                let object = self.library.object(object, &self.tilesets)?;
                palette.offer(object.properties.names().collect())?;
                objects.push(object);
            }
            self.layers.push(Layer { element, traits, offset, blocks, objects });
        }
        Ok(())
    }

    /// Its top left cell and its size. An infinite map is cut down to all that is on it, named or not.
    pub(super) fn extent(&self) -> Result<(Cell, [u64; 2])> {
        if let Some(size) = self.size {
            return Ok((Cell::new(0, 0), size));
        }
        let mut all: Option<Bounds> = None;
        let mut include = |bounds: Bounds| all = Some(all.map_or(bounds, |all| all.union(bounds)));
        for layer in &self.layers {
            for block in &layer.blocks {
                for (cell, gid) in block.tiles()? {
                    let [x, y] = self.view.shift(self.tilesets.tile(gid).as_ref(), layer.offset);
                    include(cell.offset(x, y).into());
                }
            }
            let outlines =
                layer.objects.iter().filter_map(|it| self.view.outline(it, layer.offset));
            outlines.filter_map(|outline| outline.bounds()).for_each(&mut include);
        }
        let Bounds { min, max } = all.ok_or_else(|| Error::new("the map is empty"))?;
        Ok((min, [min.x.abs_diff(max.x), min.y.abs_diff(max.y)].map(|it| u64::from(it) + 1)))
    }
}

impl Layer<'_> {
    pub(super) fn name(&self) -> &str {
        self.element.string("name")
    }

    /// How to find one of its objects in the editor.
    pub(super) fn place_of(&self, object: &Object) -> String {
        format!("object {} in `{}`", object.id, self.name())
    }
}
