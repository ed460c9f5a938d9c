//! Making, saving and loading a horde.

use breachwork_agents as rust;

use super::config::Config;
use crate::api::vocabulary::Vec2;
use crate::boundary::{Code, Flag, Result};

/// A map, what is built on it, and the units that march, break and fight across it.
#[derive(Clone)]
pub(crate) struct Horde {
    pub(in crate::api) rust: rust::Horde,
    /// Of the last step.
    pub(in crate::api) report: rust::Report,
    /// What the save that it came from held besides.
    host: Vec<u8>,
    is_exact: bool,
}

/// When a body may step diagonally.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum Corners {
    /// Both of the straight steps beside it must be open, so no corner is cut.
    BothSidesOpen = 0,
    /// One of them is enough.
    OneSideOpen = 1,
}

/// The size of a map, and where it lies in the world.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Map {
    pub size: u32,
    /// In cells, from 1 to 4,096.
    pub width: u32,
    /// Likewise.
    pub height: u32,
    /// The world position of its top left corner.
    pub origin: Vec2,
    /// The side of a cell, in world units.
    pub cell_size: f32,
    /// When a body may step diagonally.
    pub corners: Code<Corners>,
}

impl Default for Map {
    fn default() -> Self {
        let (origin, corners) = Default::default();
        Self { size: 0, width: 0, height: 0, origin, cell_size: 1.0, corners }
    }
}

impl Horde {
    pub(in crate::api) fn on(grid: rust::Grid, map: &Map, config: &Config) -> Result<Self> {
        let corners = match map.corners.get()? {
            Corners::BothSidesOpen => breachwork_nav::Corners::BothSidesOpen,
            Corners::OneSideOpen => breachwork_nav::Corners::OneSideOpen,
        };
        let grid = grid.with_origin(map.origin)?.with_cell_size(map.cell_size)?;
        let rust = rust::Horde::new(grid.with_corners(corners), config.get()?)?;
        Ok(Self { rust, report: rust::Report::default(), host: Vec::new(), is_exact: true })
    }

    fn loaded(rust::Loaded { horde, host, is_exact, .. }: rust::Loaded) -> Self {
        Self { rust: horde, report: rust::Report::default(), host, is_exact }
    }
}

/// The release of the library, which may be later than that of the header.
pub(crate) fn version() -> Result<&'static str> {
    Ok(env!("CARGO_PKG_VERSION"))
}

/// A map at the origin, with cells one unit wide. Its width and height are still to be set.
pub(crate) fn map_default() -> Result<Map> {
    Ok(Map::default())
}

/// A horde of no units, on open ground.
pub(crate) fn horde_create(map: &Map, config: &Config) -> Result<Horde> {
    Horde::on(rust::Grid::new(map.width, map.height)?, map, config)
}

/// A horde on a map that is drawn in UTF-8, a line for each row. `#` is rock, and so is the end of a
/// short row. The drawing gives the width and the height.
pub(crate) fn horde_from_rows(rows: &str, map: &Map, config: &Config) -> Result<Horde> {
    let rows = Vec::from_iter(rows.trim_start_matches('\u{feff}').lines());
    Horde::on(rust::Grid::from_rows(&rows)?, map, config)
}

/// Opens a save. One of this release goes on bit for bit, and one of another is built anew. Any bytes
/// are safe: work in progress that fails its checks is dropped, and the horde is built anew.
pub(crate) fn horde_load(bytes: &[u8]) -> Result<Horde> {
    Ok(Horde::loaded(rust::Horde::load(bytes)?))
}

/// Opens a save as another release would. Every value is checked, so any bytes are safe.
pub(crate) fn horde_load_durable(bytes: &[u8]) -> Result<Horde> {
    Ok(Horde::loaded(rust::Horde::load_durable(bytes)?))
}

/// A copy that goes on as this one would, for rolling back or looking ahead.
pub(crate) fn horde_clone(horde: &Horde) -> Result<Horde> {
    Ok(horde.clone())
}

/// The whole state, and any bytes of the game's own, under one checksum. Asking for the count costs as
/// much as saving, so keep the buffer from one save to the next.
pub(crate) fn save(horde: &Horde, host: &[u8]) -> Result<Vec<u8>> {
    Ok(horde.rust.save(host))
}

/// Whether these bytes begin as a save does. The first 8 are enough to tell.
pub(crate) fn is_save(bytes: &[u8]) -> Result<Flag> {
    Ok(rust::Horde::is_save(bytes).into())
}

/// The game's own bytes, from the save that this horde was loaded from.
pub(crate) fn host_bytes(horde: &Horde) -> Result<impl ExactSizeIterator<Item = u8>> {
    Ok(horde.host.iter().copied())
}

/// False if it was built anew from a save, and so has the same things but does not go on bit for bit.
pub(crate) fn is_exact(horde: &Horde) -> Result<Flag> {
    Ok(horde.is_exact.into())
}

/// A number that tells whether two copies of a game agree. Within a release it is the same in every
/// engine, on every target and on any number of threads.
pub(crate) fn state_hash(horde: &Horde) -> Result<u64> {
    Ok(horde.rust.state_hash())
}

/// Its settings.
pub(crate) fn config(horde: &Horde) -> Result<Config> {
    Ok(horde.rust.config().into())
}

/// The size of its map, and where that lies.
pub(crate) fn map(horde: &Horde) -> Result<Map> {
    let grid = horde.rust.grid();
    let corners = match grid.corners() {
        breachwork_nav::Corners::OneSideOpen => Corners::OneSideOpen,
        _ => Corners::BothSidesOpen,
    };
    Ok(Map {
        size: 0,
        width: grid.width(),
        height: grid.height(),
        origin: grid.origin().into(),
        cell_size: grid.cell_size(),
        corners: corners.into(),
    })
}

/// Lets a step use this many threads, which never changes a result. It starts at 1, after a load too.
/// With more, the library starts a pool of threads that lasts as long as the process, and must then
/// not be unloaded.
pub(crate) fn set_threads(horde: &mut Horde, threads: u32) -> Result {
    horde.rust.set_threads(threads as usize);
    Ok(())
}
