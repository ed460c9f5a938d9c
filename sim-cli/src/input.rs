//! Reading a user's file, up to the limit on its size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Error, Result};

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// The bytes of a file.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |cause| Error::new(format!("cannot read {}: {cause}", path.display()));
    let too_large = || {
        let (path, limit) = (path.display(), MAX_FILE_BYTES >> 20);
        Error::new(format!("{path} is larger than the limit of {limit} MiB"))
    };
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    // A pipe has no length to go by.
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// The text of a file: UTF-8, or UTF-16 with a byte-order mark. Every line ends in `\n`.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_bytes(path)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
        None => Ok(text),
        Some(at) => Err(Error::new("this is not UTF-8 text")
            .help("save the file with the encoding UTF-8")
            .in_span(path, &text, at..at)),
    }
}
