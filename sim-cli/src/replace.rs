//! Writing an output file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::TempPath;

use crate::{Error, Result, terminal};

/// A command knows a file of its own by a mark within this many bytes of its start.
const MARK_BYTES: u64 = 4096;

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

/// Where to write a file that the user did not name. That is `usual`, unless a file lies there
/// without the `mark` of what this command writes: then it is the same name with a number.
pub(crate) fn unclaimed(usual: &Path, mark: &str) -> PathBuf {
    let is_free = |path: &PathBuf| {
        let mut head = Vec::new();
        let mut read = || File::open(path)?.take(MARK_BYTES).read_to_end(&mut head);
        path.symlink_metadata().is_err()
            || path.is_file() && read().is_ok() && String::from_utf8_lossy(&head).contains(mark)
    };
    let numbered = |number: u64| {
        let mut name = usual.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}."));
        name.push(usual.extension().unwrap_or_default());
        usual.with_file_name(name)
    };
    let mut paths = std::iter::once(usual.to_owned()).chain((2..).map(numbered));
    let path = paths.find(is_free).unwrap_or_default();
    if path != usual {
        let (usual, path) = (usual.display(), path.display());
        terminal::warn(&format!("{usual} is another file, and is left as it is; writing {path}"));
    }
    path
}

/// The path of a file in a folder, which is made if need be.
pub(crate) fn file_in(folder: &Path, name: &str) -> Result<PathBuf> {
    let unmade =
        |cause| Error::new(format!("cannot make the folder {}: {cause}", folder.display()));
    fs::create_dir_all(folder).map(|()| folder.join(name)).map_err(unmade)
}

/// The way from the folder of one file to that of another, for the first to refer to the second.
pub(crate) fn way_between(from: &Path, to: &Path) -> Result<PathBuf> {
    let real = |file| folder_of(file).canonicalize().map_err(|it| Error::new(it).in_file(file));
    let (from, to) = (real(from)?, real(to)?);
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    Ok(up.chain(to.components().skip(shared)).collect())
}

fn folder_of(file: &Path) -> PathBuf {
    Path::new(".").join(file.parent().unwrap_or(Path::new("")))
}

/// A buffered writer whose bytes take the place of a file at [`Replacement::commit`]. Until then
/// they are in a file with no name, so however the process ends, it leaves only the old file.
#[derive(Debug)]
pub struct Replacement {
    path: PathBuf,
    writer: BufWriter<File>,
    /// False for a device or a pipe, which is written to directly and must not be renamed over.
    is_draft: bool,
}

impl Replacement {
    /// Starts the new file. Call it before long work, so that a bad path is refused at once.
    pub fn begin(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|cause| unwritable(path, cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
            let writer = BufWriter::new(File::options().write(true).open(path)?);
            return Ok(Self { path: path.to_owned(), writer, is_draft: false });
        }
        // A link stays a link: the file that it leads to is replaced.
        let path = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
        let writer = BufWriter::new(tempfile::tempfile_in(folder_of(&path))?);
        Ok(Self { path, writer, is_draft: true })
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
        if !self.is_draft {
            return Ok(());
        }
        let draft = self.name_draft().map_err(|cause| self.error(cause))?;
        rename(draft, &self.path).map_err(|failure| self.error(failure.error))
    }

    /// Gives the finished file a name beside the old one, since only a rename replaces it at once.
    fn name_draft(&self) -> io::Result<TempPath> {
        let mut file = self.writer.get_ref();
        file.sync_all()?;
        let name = |name: &Path| {
            #[cfg(target_os = "linux")]
            if link(file, name).is_ok() {
                return Ok(());
            }
            let mut copy = File::create_new(name)?;
            let copied = file.rewind().and_then(|()| io::copy(&mut file, &mut copy));
            copied.and_then(|_| copy.sync_all()).inspect_err(|_| drop(fs::remove_file(name)))
        };
        let draft =
            tempfile::Builder::new().prefix(".sim-cli-").make_in(folder_of(&self.path), name);
        let draft = draft?.into_temp_path();
        if let Ok(old) = fs::metadata(&self.path) {
            fs::set_permissions(&draft, old.permissions())?;
        }
        Ok(draft)
    }
}

/// Names a file without copying it. Not every file system can.
#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> rustix::io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    let open = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
    linkat(CWD, open, CWD, name, AtFlags::SYMLINK_FOLLOW)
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
