//! Counts the tiles in a layer's data without keeping them.

use std::io::{self, Read};

use base64::Engine;

use crate::{Error, Result};

const BYTES_A_TILE: u64 = 4;

/// How a layer's tiles are written down. Both are empty for one XML element a tile.
#[derive(Debug, Default)]
pub(super) struct Packing {
    pub encoding: String,
    pub compression: String,
}

impl Packing {
    /// Refuses data that is not exactly `wanted` tiles. It unpacks no more than one beyond them.
    pub(super) fn check(&self, data: &str, wanted: u64) -> Result<()> {
        let count = match self.encoding.as_str() {
            "" | "csv" => count_numbers(data)?,
            "base64" => self.unpacked_bytes(data, (wanted + 1) * BYTES_A_TILE)? / BYTES_A_TILE,
            other => return Err(Error::new(format!("unknown encoding `{other}`"))),
        };
        match count {
            _ if count == wanted => Ok(()),
            _ if count > wanted => {
                Err(Error::new(format!("the layer has more than its {wanted} tiles")))
            }
            _ => Err(Error::new(format!("the layer has {count} of its {wanted} tiles"))),
        }
    }

    fn unpacked_bytes(&self, data: &str, most: u64) -> Result<u64> {
        let broken = |cause: &dyn std::fmt::Display| {
            Error::new(format!("the layer's data is damaged: {cause}"))
        };
        let packed =
            base64::prelude::BASE64_STANDARD.decode(data).map_err(|cause| broken(&cause))?;
        let packed = packed.as_slice();
        let reader: Box<dyn Read> = match self.compression.as_str() {
            "" => Box::new(packed),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
            "zstd" => Box::new(zstd::Decoder::with_buffer(packed).map_err(|cause| broken(&cause))?),
            other => return Err(Error::new(format!("unknown compression `{other}`"))),
        };
        io::copy(&mut reader.take(most), &mut io::sink()).map_err(|cause| broken(&cause))
    }
}

fn count_numbers(data: &str) -> Result<u64> {
    data.split_terminator(',').try_fold(0, |count, tile| match tile.parse::<u32>() {
        Ok(_) => Ok(count + 1),
        Err(_) => Err(Error::new(format!("tile {} of the layer is not a number", count + 1))),
    })
}
