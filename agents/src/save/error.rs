//! Why a save could not be opened.

use breachwork_nav::NavError;

use crate::HordeError;

/// Why a save could not be opened.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// It does not begin as a save does.
    #[error("this is not a breachwork save")]
    NotASave,
    /// Its end is missing.
    #[error("the save is cut short: it has {length} bytes, and needs {needed}")]
    #[non_exhaustive]
    Cut {
        /// How many bytes there are.
        length: u64,
        /// How many there should be or, if even the header is cut, the length of that.
        needed: u64,
    },
    /// It has been changed since it was written. The text says how that shows.
    #[error("the save is corrupt: {0}")]
    Corrupt(&'static str),
    /// A later release wrote it, in a format that this one does not know.
    #[error(
        "the save is of a newer format, {version}; this release opens up to {}",
        super::v2::VERSION
    )]
    #[non_exhaustive]
    Newer {
        /// Its format.
        version: u32,
    },
    /// Its checksum is right, but it holds what no horde could.
    #[error("the save is corrupt: {0}")]
    Invalid(HordeError),
}

impl From<HordeError> for LoadError {
    fn from(error: HordeError) -> Self {
        Self::Invalid(error)
    }
}

impl From<NavError> for LoadError {
    fn from(error: NavError) -> Self {
        Self::Invalid(error.into())
    }
}
