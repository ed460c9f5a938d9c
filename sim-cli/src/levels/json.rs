//! Reading an editor's JSON, with the line of any fault.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result, input};

/// `what` is what the file should be, such as "an LDtk file".
pub(super) fn load<T: DeserializeOwned>(path: &Path, what: &str) -> Result<T> {
    parse(path, &input::read_text(path)?, what)
}

pub(super) fn parse<'a, T: Deserialize<'a>>(path: &Path, text: &'a str, what: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| {
        Error::new(format!("this cannot be read as {what}: {cause}"))
            .at(cause.line().saturating_sub(1), cause.column().saturating_sub(1))
            .in_text(path, text)
    })
}
