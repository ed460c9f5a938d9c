//! Pictures of a level, a siege and a plan, in the replay's light colours.

mod animation;
mod canvas;
mod digits;
mod footfall;
mod level;
mod palette;
mod plans;

use std::path::Path;

pub(crate) use animation::Animation;
pub(crate) use footfall::Footfall;
pub(crate) use level::write_level;
pub use plans::write_plans;

use crate::{Error, Result};

/// What a picture's file name asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Png,
    Gif,
}

impl Format {
    pub(crate) fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            _ => Err(Error::new(format!("--picture {} names no format", path.display()))
                .help("end the name with .png or, for `run`, .gif")),
        }
    }
}
