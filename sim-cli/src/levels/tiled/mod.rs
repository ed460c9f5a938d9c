//! A Tiled map.

mod layers;
mod shapes;
mod tile_data;
mod vet;

use std::io::Cursor;
use std::path::Path;

use super::drawing::Drawing;
use super::palette::Palette;
use crate::{Error, Result, input};

pub(super) fn read(path: &Path, palette: &mut Palette) -> Result<Drawing> {
    let map = tiled::Loader::with_reader(Files::default()).load_tmx_map(path).map_err(|cause| {
        let own = match &cause {
            tiled::Error::ResourceLoadingError { err, .. } => err.downcast_ref::<Error>(),
            _ => None,
        };
        let foreign =
            || Error::new(format!("this cannot be read as a Tiled map: {cause}")).in_file(path);
        own.cloned().unwrap_or_else(foreign)
    })?;
    layers::draw(&map, palette).map_err(|error| error.in_file(path))
}

/// Gives the `tiled` crate a map, its tilesets and its templates, each decoded and vetted.
#[derive(Default)]
struct Files(vet::Totals);

impl tiled::ResourceReader for Files {
    type Resource = Cursor<Vec<u8>>;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource> {
        let text = input::read_text(path)?;
        vet::vet(&text, &mut self.0).map(Cursor::new).map_err(|error| error.in_text(path, &text))
    }
}
