//! Saving and loading a horde. docs/determinism.md has the format and its promises.

mod additions;
mod error;
#[cfg(test)]
mod forgery;
mod frame;
#[cfg(all(test, feature = "machines"))]
mod layout;
mod record;
mod restore;
mod runs;
mod settings;
mod targeting;
mod tasks;
mod v1;
mod v2;
mod work;

pub use error::LoadError;

use crate::Horde;
use frame::Parts;

/// Whose work in progress this is. The second half changes with the layout of the state, so that two
/// builds of one version are told apart too.
const RELEASE: &str = concat!(env!("CARGO_PKG_VERSION"), "+", include_str!("layout.txt"));

/// What a save holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The horde. It uses one thread until it is told otherwise.
    pub horde: Horde,
    /// The bytes that the host saved with it.
    pub host: Vec<u8>,
    /// Whether it goes on bit for bit. If not, it was built anew from the durable part: the same
    /// map, structures, units, orders and ids, with fields and routes still to be worked out.
    pub is_exact: bool,
}

impl Horde {
    /// The whole state, and any bytes of the host's own, under one checksum. It can be called
    /// between any two steps, and is also a dump that `sim-cli` can explain and run.
    ///
    /// ```
    /// use breachwork_agents::{Config, Grid, Horde, Profile};
    ///
    /// let mut horde = Horde::new(Grid::new(8, 8)?, Config::default())?;
    /// let grunt = horde.add_profile(Profile::default())?;
    /// let unit = horde.spawn(grunt, [0.5, 0.5])?;
    ///
    /// let loaded = Horde::load(&horde.save(b"gold: 12"))?;
    /// assert_eq!(loaded.horde.state_hash(), horde.state_hash());
    /// assert!(loaded.horde.unit(unit).is_some() && loaded.host == b"gold: 12");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("serialize", "snapshot"))]
    pub fn save(&self, host: &[u8]) -> Vec<u8> {
        let world = self.record();
        let (version, durable) = match self.record_additions(&world) {
            none if none == v2::Additions::default() => (v1::VERSION, encode(&world)),
            additions => (v2::VERSION, encode(&(world, additions))),
        };
        let work = encode(&work::Written::of(self));
        Parts { version, durable: &durable, host, release: release(), work: &work }.join()
    }

    /// Opens a save. One of this release goes on bit for bit, and one of another is built anew.
    ///
    /// Any bytes are safe, a stranger's too: they give an error, or a horde that works. The work in
    /// progress is checked, and if it is not sound, the horde is built anew as for another release.
    /// The host's own bytes are handed back unchecked.
    pub fn load(bytes: &[u8]) -> Result<Loaded, LoadError> {
        let parts = Parts::split(bytes)?;
        match (parts.release == release()).then(|| decode::<work::Read>(parts.work).ok()?.checked())
        {
            Some(Some(horde)) => Ok(Loaded { horde, host: parts.host.to_vec(), is_exact: true }),
            _ => rebuild(&parts),
        }
    }

    /// Opens a save as another release would: the horde is built anew, and nothing of its work in
    /// progress is read. Any bytes are safe here too.
    pub fn load_durable(bytes: &[u8]) -> Result<Loaded, LoadError> {
        rebuild(&Parts::split(bytes)?)
    }

    /// Whether these bytes begin as a save does. The first 8 are enough to tell.
    pub fn is_save(bytes: &[u8]) -> bool {
        bytes.starts_with(frame::MAGIC)
    }
}

fn release() -> &'static [u8] {
    RELEASE.trim_end().as_bytes()
}

fn rebuild(parts: &Parts) -> Result<Loaded, LoadError> {
    let (world, additions) = match parts.version {
        v1::VERSION => (decode(parts.durable)?, v2::Additions::default()),
        _ => decode(parts.durable)?,
    };
    let horde = Horde::restore(&world, &additions)?;
    Ok(Loaded { horde, host: parts.host.to_vec(), is_exact: false })
}

fn encode(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("postcard can write any plain data")
}

fn decode<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, LoadError> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        _ => Err(LoadError::Corrupt("a part cannot be read")),
    }
}
