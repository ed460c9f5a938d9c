//! A pass over Tiled's XML before the `tiled` crate sees it.
//!
//! That crate trusts its input: it allocates whatever sizes a file states, panics on a layer that
//! is short of tiles, and refuses a map for faults in parts that a siege never reads. This pass
//! checks the limits, with line numbers, and copies only the parts that matter.

use breachwork_nav::{Bounds, Grid};
use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};

use super::tile_data::Packing;
use crate::levels::drawing::check_size;
use crate::levels::ties::Tie;
use crate::{Error, Result};

/// Four layers of the largest map. The crate keeps 16 bytes for each.
const MAX_TILES: u64 = 4 * (Grid::MAX_SIDE as u64).pow(2);

/// The crate keeps a record for every tile that a tileset says it has.
const MAX_TILESET_TILES: u64 = 1 << 20;

/// The crate recurses into groups.
const MAX_DEPTH: usize = 64;

/// The crate keeps an infinite layer in squares of this side.
const CHUNK_SIDE: u64 = 16;

const UNUSED_ELEMENTS: [&[u8]; 5] =
    [b"wangsets", b"animation", b"imagelayer", b"editorsettings", b"terraintypes"];
const UNUSED_ATTRIBUTES: [&[u8]; 4] = [b"color", b"backgroundcolor", b"tintcolor", b"trans"];

/// The sizes met so far, in a map and the files that it refers to.
#[derive(Debug, Default)]
pub(super) struct Totals {
    tiles: u64,
    tileset_tiles: u64,
    chunks: Option<Bounds>,
}

/// The XML to hand to the crate. An error has its line noted.
pub(super) fn vet(text: &str, totals: &mut Totals) -> Result<Vec<u8>> {
    let mut reader = Reader::from_str(text);
    reader.expand_empty_elements(true);
    let mut pass =
        Pass { reader, writer: Writer::new(Vec::new()), totals, state: State::default() };
    loop {
        let start = pass.reader.buffer_position();
        match pass.step() {
            Ok(true) => {}
            Ok(false) => return Ok(pass.writer.into_inner()),
            Err(error) => {
                let before = &text[..text.floor_char_boundary(start)];
                let column = before.rsplit('\n').next().unwrap_or_default().chars().count();
                return Err(error.at(before.matches('\n').count(), column));
            }
        }
    }
}

struct Pass<'a> {
    reader: Reader<&'a [u8]>,
    writer: Writer<Vec<u8>>,
    totals: &'a mut Totals,
    state: State,
}

#[derive(Default)]
struct State {
    /// The names of the open elements.
    open: Vec<Vec<u8>>,
    /// The last start tag, until it is known whether anything lies inside it.
    unwritten: Option<BytesStart<'static>>,
    infinite: bool,
    has_tileset: bool,
    layer_tiles: u64,
    packing: Packing,
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this is not valid XML: {cause}"))
}

fn attribute(element: &BytesStart, name: &str) -> Result<String> {
    let Some(found) = element.try_get_attribute(name).map_err(malformed)? else {
        return Ok(String::new());
    };
    Ok(found.unescape_value().map_err(malformed)?.into_owned())
}

fn number<T: std::str::FromStr>(element: &BytesStart, name: &str) -> Result<T> {
    let text = attribute(element, name)?;
    text.parse().map_err(|_| {
        Error::new(format!("`{name}` must be a whole number in range, and is `{text}`"))
    })
}

fn size(element: &BytesStart) -> Result<(u64, u64)> {
    let (width, height) = (number(element, "width")?, number(element, "height")?);
    check_size(width, height).map(|()| (width, height))
}

impl Pass<'_> {
    /// Copies one event, and tells whether there are more.
    fn step(&mut self) -> Result<bool> {
        match self.reader.read_event().map_err(malformed)? {
            Event::Start(element) if self.is_unused(&element)? => {
                self.reader.read_to_end(element.name()).map_err(malformed)?;
            }
            Event::Start(element) => self.enter(&element)?,
            Event::Eof if self.state.open.is_empty() => return Ok(false),
            Event::Eof => return Err(malformed("the file ends too soon")),
            Event::Comment(_) => {}
            event => {
                if matches!(event, Event::End(_)) {
                    self.state.open.pop();
                }
                self.write(event)?;
            }
        }
        Ok(true)
    }

    /// Writes an element with nothing in it as `<tileset/>`: the crate takes the end tag of a
    /// reference to a tileset for the end of the map.
    fn write(&mut self, event: Event) -> Result<()> {
        match (self.state.unwritten.take(), event) {
            (start, Event::Text(text)) if text.trim_ascii().is_empty() => {
                self.state.unwritten = start
            }
            (Some(start), Event::End(_)) => {
                self.writer.write_event(Event::Empty(start)).map_err(malformed)?
            }
            (Some(start), event) => {
                self.writer.write_event(Event::Start(start)).map_err(malformed)?;
                self.write(event)?;
            }
            (None, Event::Start(start)) => self.state.unwritten = Some(start.into_owned()),
            (None, event) => self.writer.write_event(event).map_err(malformed)?,
        }
        Ok(())
    }

    fn is_inside(&self, name: &[u8]) -> bool {
        self.state.open.iter().any(|open| open == name)
    }

    fn is_unused(&self, element: &BytesStart) -> Result<bool> {
        Ok(match element.local_name().as_ref() {
            b"property" => {
                let name = attribute(element, "name")?.trim().to_lowercase();
                match attribute(element, "type")?.as_str() {
                    "color" => true,
                    "object" => attribute(element, "value")?.parse::<u32>().is_err(),
                    _ => !["health", "material"].iter().chain(&Tie::KEYS).any(|&it| it == name),
                }
            }
            // A tile's collision shapes, and an image that is embedded.
            b"objectgroup" => self.is_inside(b"tileset"),
            b"data" => !self.is_inside(b"layer"),
            name => UNUSED_ELEMENTS.contains(&name),
        })
    }

    fn enter(&mut self, element: &BytesStart) -> Result<()> {
        let name = element.local_name();
        let tiles = match name.as_ref() {
            b"data" => self.data(element)?,
            b"chunk" => Some(self.chunk(element)?),
            _ => self.check(element).map(|()| None)?,
        };
        let mut copy = element.to_owned();
        copy.clear_attributes();
        for attribute in element.attributes() {
            let attribute = attribute.map_err(malformed)?;
            let unused =
                UNUSED_ATTRIBUTES.contains(&attribute.key.as_ref()) || attribute.value.is_empty();
            if !unused || attribute.key.as_ref() == b"value" {
                let value = attribute.unescape_value().map_err(malformed)?;
                copy.push_attribute((
                    String::from_utf8_lossy(attribute.key.as_ref()).as_ref(),
                    value.as_ref(),
                ));
            }
        }
        // The crate does not read one element a tile, so those are handed over as CSV.
        if name.as_ref() == b"data" && self.state.packing.encoding.is_empty() {
            copy.push_attribute(("encoding", "csv"));
        }
        self.write(Event::Start(copy))?;
        let Some(tiles) = tiles else {
            self.state.open.push(name.as_ref().to_vec());
            return Ok(());
        };
        let data = self.read_tiles(element)?;
        self.state.packing.check(&data, tiles)?;
        self.write(Event::Text(BytesText::new(&data)))?;
        self.write(Event::End(element.to_end()))
    }

    fn check(&mut self, element: &BytesStart) -> Result<()> {
        match element.local_name().as_ref() {
            _ if self.state.open.len() > MAX_DEPTH => {
                Err(Error::new(format!("groups are nested past the limit of {MAX_DEPTH}")))
            }
            b"map" if self.state.open.is_empty() => self.map(element),
            b"layer" if !self.state.infinite => {
                let (width, height) = size(element)?;
                self.state.layer_tiles = width * height;
                self.count(width * height)
            }
            b"tileset" => self.tileset(element),
            b"object" if self.is_inside(b"template") => {
                if !attribute(element, "template")?.is_empty() {
                    Err(Error::new("a template cannot be made from a template"))
                } else if !self.state.has_tileset && !attribute(element, "gid")?.is_empty() {
                    Err(Error::new("this object is a tile, and its template has no tileset"))
                } else {
                    Ok(())
                }
            }
            _ => Ok(()),
        }
    }

    fn map(&mut self, element: &BytesStart) -> Result<()> {
        let orientation = attribute(element, "orientation")?;
        if ["hexagonal", "staggered"].contains(&orientation.as_str()) {
            return Err(Error::new(format!(
                "a {orientation} map cannot be read: cells must lie in a square grid"
            ))
            .help("use the orientation Orthogonal or Isometric"));
        }
        number::<std::num::NonZeroU32>(element, "tilewidth")?;
        number::<std::num::NonZeroU32>(element, "tileheight")?;
        self.state.infinite = attribute(element, "infinite")? == "1";
        if self.state.infinite { Ok(()) } else { size(element).map(drop) }
    }

    fn tileset(&mut self, element: &BytesStart) -> Result<()> {
        self.state.has_tileset = true;
        if attribute(element, "tilecount")?.is_empty() {
            return Ok(());
        }
        // The crate divides by the width when a tileset does not state its columns.
        if attribute(element, "columns")?.is_empty() {
            number::<std::num::NonZeroU16>(element, "tilewidth")?;
        }
        self.totals.tileset_tiles += u64::from(number::<u32>(element, "tilecount")?);
        if self.totals.tileset_tiles > MAX_TILESET_TILES {
            return Err(Error::new(format!(
                "the tilesets have more than the limit of {MAX_TILESET_TILES} tiles"
            )));
        }
        Ok(())
    }

    fn count(&mut self, tiles: u64) -> Result<()> {
        self.totals.tiles += tiles;
        if self.totals.tiles > MAX_TILES {
            return Err(Error::new(format!(
                "the layers have more than the limit of {MAX_TILES} cells in all"
            ))
            .help("delete the layers that are only decoration"));
        }
        Ok(())
    }

    /// How many tiles lie directly in the element. Those of an infinite map lie in chunks.
    fn data(&mut self, element: &BytesStart) -> Result<Option<u64>> {
        let (encoding, compression) =
            (attribute(element, "encoding")?, attribute(element, "compression")?);
        self.state.packing = Packing { encoding, compression };
        Ok((!self.state.infinite).then_some(self.state.layer_tiles))
    }

    fn chunk(&mut self, element: &BytesStart) -> Result<u64> {
        let (width, height) = size(element)?;
        self.count(width.next_multiple_of(CHUNK_SIDE) * height.next_multiple_of(CHUNK_SIDE))?;
        let corner: [i32; 2] = [number(element, "x")?, number(element, "y")?];
        if corner.iter().any(|value| value.unsigned_abs() > MAX_TILES as u32) {
            return Err(Error::new(format!(
                "a chunk lies past the limit of {MAX_TILES} cells from the origin"
            )));
        }
        let corner = Bounds::new(corner, corner);
        let all =
            *self.totals.chunks.insert(self.totals.chunks.map_or(corner, |all| all.union(corner)));
        // Chunks have empty margins, so the exact size is checked once the tiles are known.
        let apart = all.max.x.abs_diff(all.min.x).max(all.max.y.abs_diff(all.min.y));
        if apart > Grid::MAX_SIDE {
            let limit = Grid::MAX_SIDE;
            return Err(Error::new(format!(
                "tiles lie {apart} cells apart, and the limit is {limit} × {limit}"
            )));
        }
        Ok(width * height)
    }

    /// Reads to the end of `element`, and gives its tiles with no white space.
    fn read_tiles(&mut self, element: &BytesStart) -> Result<String> {
        let mut data = String::new();
        loop {
            match self.reader.read_event().map_err(malformed)? {
                Event::Text(text) => {
                    data.extend(text.unescape().map_err(malformed)?.split_whitespace())
                }
                Event::CData(text) => {
                    data.extend(String::from_utf8_lossy(&text).split_whitespace())
                }
                Event::Start(tile) if tile.name().as_ref() == b"tile" => {
                    let gid = attribute(&tile, "gid")?;
                    data.extend([if gid.is_empty() { "0" } else { &gid }, ","]);
                }
                Event::End(end) if end.name() == element.name() => break,
                Event::Eof => return Err(malformed("the file ends too soon")),
                _ => {}
            }
        }
        data.truncate(data.trim_end_matches(',').len());
        Ok(data)
    }
}
