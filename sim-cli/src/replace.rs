//! Writing an output file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::{Error, Result};

/// Replaces the file at `path` with `bytes`.
pub fn replace_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    Replacement::begin(path)?.commit_with(bytes)
}

/// Refuses an output that is one of the inputs, or is named twice.
pub(crate) fn keep_apart<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    outputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let real = |path: &PathBuf| {
        let folder = Path::new(".").join(path.parent()?).canonicalize().ok();
        path.canonicalize().ok().or_else(|| Some(folder?.join(path.file_name()?)))
    };
    let mut taken: Vec<PathBuf> = inputs.into_iter().filter_map(real).collect();
    for output in outputs.into_iter().filter(|it| it.is_file() || !it.exists()) {
        if real(output).is_some_and(|place| taken.contains(&place)) {
            return Err(unwritable(output, "the command already reads or writes that file"));
        }
        taken.extend(real(output));
    }
    Ok(())
}

/// A buffered writer whose bytes take the place of a file at [`Replacement::commit`]. If it is
/// dropped before then, the old file stays as it was.
#[derive(Debug)]
pub struct Replacement {
    path: PathBuf,
    writer: BufWriter<File>,
    /// `None` for a device or a pipe, which is written to directly and must not be renamed over.
    draft: Option<TempPath>,
}

impl Replacement {
    /// Starts the new file. Call it before long work, so that a bad path is refused at once.
    pub fn begin(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|cause| unwritable(path, cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            let writer = BufWriter::new(File::options().write(true).open(path)?);
            return Ok(Self { path: path.to_owned(), writer, draft: None });
        }
        // A link stays a link: the file that it leads to is replaced.
        let path = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
        let folder = path.parent().unwrap_or(Path::new(""));
        let create = |draft: &Path| File::create_new(draft);
        let draft = tempfile::Builder::new().prefix(".sim-cli-").make_in(folder, create)?;
        let (file, draft) = draft.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { path, writer: BufWriter::new(file), draft: Some(draft) })
    }

    /// The error to give when a write has failed.
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        unwritable(&self.path, cause)
    }

    /// Puts the new file in place of the old.
    pub fn commit(self) -> Result<()> {
        self.finish(|draft, path| draft.persist(path))
    }

    /// Writes the rest of the new file, and puts it in place of the old.
    pub fn commit_with(mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.write_all(bytes.as_ref()).map_err(|cause| self.error(cause))?;
        self.commit()
    }

    /// Puts the new file in place, unless there is one already.
    pub fn commit_new(self) -> Result<()> {
        self.finish(|draft, path| draft.persist_noclobber(path))
    }

    fn finish(
        mut self,
        rename: impl FnOnce(TempPath, &Path) -> Result<(), tempfile::PathPersistError>,
    ) -> Result<()> {
        self.writer.flush().map_err(|cause| self.error(cause))?;
        let Some(draft) = self.draft.take() else { return Ok(()) };
        self.writer.get_ref().sync_all().map_err(|cause| self.error(cause))?;
        rename(draft, &self.path).map_err(|failure| self.error(failure.error))
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write {}: {cause}", path.display()))
}
