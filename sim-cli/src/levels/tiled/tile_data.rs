//! The tiles of a layer. Their sizes are all checked first, and they are unpacked a block at a time.

use std::fmt::Display;
use std::io::Read;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use breachwork_nav::{Bounds, Cell, Grid};

use super::syntax::Element;
use super::tileset;
use crate::levels::drawing::check_size;
use crate::{Error, Result};

/// Four layers of the largest map.
const MAX_TILES: u64 = 4 * (Grid::MAX_SIDE as u64).pow(2);

const BYTES_A_TILE: usize = 4;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// A whole layer, or a chunk of an infinite one.
pub(super) struct Block<'e> {
    area: Bounds,
    /// The element that says how the tiles are written down.
    packing: &'e Element<'e>,
    data: &'e Element<'e>,
}

/// The sizes of the blocks met so far.
#[derive(Debug, Default)]
pub(super) struct Totals {
    tiles: u64,
    corners: Option<Bounds>,
}

impl Totals {
    /// `map` is the size of a map that is not infinite.
    pub(super) fn blocks_of<'e>(
        &mut self,
        layer: &'e Element<'e>,
        map: Option<[u64; 2]>,
    ) -> Result<Vec<Block<'e>>> {
        // XML has the encoding and the chunks in `data`, and JSON has them beside it.
        let data = layer.child("data");
        let packing = data.filter(|it| it.get("encoding").is_some()).unwrap_or(layer);
        let chunks = layer.all("chunk").chain(data.into_iter().flat_map(|it| it.all("chunk")));
        let mut blocks = Vec::new();
        for chunk in chunks {
            let area = self.area(chunk, [chunk.required("x")?, chunk.required("y")?], None)?;
            blocks.push(Block { area, packing, data: chunk.child("data").unwrap_or(chunk) });
        }
        let is_whole =
            |data: &&Element| blocks.is_empty() && !(map.is_none() && data.text.is_empty());
        if let Some(data) = data.filter(is_whole) {
            let corner = [layer.whole("x")?, layer.whole("y")?].map(Option::unwrap_or_default);
            blocks.push(Block { area: self.area(layer, corner, map)?, packing, data });
        }
        Ok(blocks)
    }

    /// A layer that does not give its size, as some generators leave it, has the `usual` one.
    fn area(
        &mut self,
        element: &Element,
        corner: [i32; 2],
        usual: Option<[u64; 2]>,
    ) -> Result<Bounds> {
        let size = match usual.filter(|_| element.get("width").or(element.get("height")).is_none())
        {
            Some(size) => size,
            None => [element.required("width")?, element.required("height")?],
        };
        self.add(corner, size).map_err(|error| element.blame(error))?;
        let corner = Cell::from(corner);
        Ok(Bounds::new(corner, corner.offset(size[0] as i32 - 1, size[1] as i32 - 1)))
    }

    fn add(&mut self, corner: [i32; 2], [width, height]: [u64; 2]) -> Result<()> {
        check_size(width, height)?;
        self.tiles += width * height;
        if self.tiles > MAX_TILES {
            let cause = format!("the layers have more than the limit of {MAX_TILES} cells in all");
            return Err(Error::new(cause).help("delete the layers that are only decoration"));
        }
        if corner.iter().any(|value| value.unsigned_abs() > MAX_TILES as u32) {
            let cause = format!("tiles lie past the limit of {MAX_TILES} cells from the origin");
            return Err(Error::new(cause));
        }
        let corner = Bounds::new(corner, corner);
        let all = *self.corners.insert(self.corners.map_or(corner, |all| all.union(corner)));
        // Chunks have empty margins, so the exact size is checked once the tiles are known.
        let (apart, limit) =
            (all.max.x.abs_diff(all.min.x).max(all.max.y.abs_diff(all.min.y)), Grid::MAX_SIDE);
        if apart > limit {
            let cause =
                format!("tiles lie {apart} cells apart, and the limit is {limit} × {limit}");
            return Err(Error::new(cause));
        }
        Ok(())
    }
}

impl Block<'_> {
    /// The cells that have a tile, each with its global id.
    pub(super) fn tiles(&self) -> Result<impl Iterator<Item = (Cell, u32)>> {
        let gids = self.gids().map_err(|error| self.data.blame(error))?;
        Ok(self.area.cells().zip(gids).filter(|&(_, gid)| tileset::bare(gid) != 0))
    }

    /// Refuses data that does not fill the block exactly. It unpacks no more than one tile beyond.
    fn gids(&self) -> Result<Vec<u32>> {
        let Bounds { min, max } = self.area;
        let wanted = (max.x - min.x + 1) as usize * (max.y - min.y + 1) as usize;
        let gids = match self.packing.string("encoding") {
            "" | "csv" => listed(&self.data.text, wanted + 1)?,
            "base64" => unpacked(&self.data.text, self.packing.string("compression"), wanted + 1)?,
            other => return Err(Error::new(format!("unknown encoding `{other}`"))),
        };
        match gids.len() {
            count if count == wanted => Ok(gids),
            count if count > wanted => {
                Err(Error::new(format!("the layer has more than its {wanted} tiles")))
            }
            count => Err(Error::new(format!("the layer has {count} of its {wanted} tiles"))),
        }
    }
}

fn listed(text: &str, most: usize) -> Result<Vec<u32>> {
    let text = text.trim_end_matches(|c: char| c == ',' || c.is_whitespace());
    let gid = |(index, text): (usize, &str)| {
        let wrong = || Error::new(format!("tile {} of the layer is not a number", index + 1));
        tileset::gid(text).ok_or_else(wrong)
    };
    text.split_terminator(',').take(most).enumerate().map(gid).collect()
}

fn unpacked(text: &str, compression: &str, most: usize) -> Result<Vec<u32>> {
    let broken = |cause: &dyn Display| Error::new(format!("the layer's data is damaged: {cause}"));
    let text: String = text.split_whitespace().collect();
    let packed = BASE64.decode(text).map_err(|cause| broken(&cause))?;
    let packed = packed.as_slice();
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => Box::new(zstd::Decoder::with_buffer(packed).map_err(|cause| broken(&cause))?),
        other => return Err(Error::new(format!("unknown compression `{other}`"))),
    };
    let mut bytes = Vec::new();
    let mut reader = reader.take((most * BYTES_A_TILE) as u64);
    reader.read_to_end(&mut bytes).map_err(|cause| broken(&cause))?;
    Ok(bytes.as_chunks::<BYTES_A_TILE>().0.iter().copied().map(u32::from_le_bytes).collect())
}
