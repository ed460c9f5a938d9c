//! `cargo xtask demo`: the browser game, as a folder of static files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::binding::{self, Result, Site};
use super::web;
use crate::Outcome;

const USAGE: &str = "usage: cargo xtask demo [--out FOLDER] [--serve]";

/// Every visitor downloads all of it.
const MOST_BYTES: u64 = 3_000_000;

pub(crate) fn run(root: &Path, arguments: &[OsString]) -> Outcome {
    let (out, is_served) = options(arguments)?;
    let site = Site::at(root)?;
    let usual = || site.root.join("target/demo");
    let out = site.shell.create_dir(std::path::absolute(out.unwrap_or_else(usual))?)?;
    web::build(&site)?;
    site.shell.change_dir(web::folder(&site));
    web::install(&site)?;

    // The folder may be the user's, so it is not emptied, and gets nothing of a failed build.
    let staging = site.shell.create_temp_dir()?;
    binding::run(site.shell.cmd("node").arg("game/build.js").arg(staging.path()))?;
    let files = site.shell.read_dir(staging.path())?;
    let bytes = files.iter().map(|it| Ok(it.metadata()?.len())).sum::<Result<u64>>()?;
    if bytes > MOST_BYTES {
        return Err(format!("the game has {bytes} bytes, over the limit of {MOST_BYTES}").into());
    }
    files.iter().try_for_each(|file| site.shell.copy_file(file, &out))?;
    println!("{}: {bytes} bytes, of at most {MOST_BYTES}", out.display());
    if is_served {
        binding::run(web::npm(&site, "exec -- vite preview --outDir").arg(&out))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The folder, and whether to serve it.
fn options(arguments: &[OsString]) -> Result<(Option<PathBuf>, bool)> {
    let (mut out, mut is_served, mut rest) = (None, false, arguments.iter());
    while let Some(flag) = rest.next() {
        match flag.to_str() {
            Some("--serve") => is_served = true,
            Some("--out") => {
                let folder = rest.next().filter(|it| !it.as_encoded_bytes().starts_with(b"--"));
                out = Some(folder.ok_or(USAGE)?.into());
            }
            _ => return Err(USAGE.into()),
        }
    }
    Ok((out, is_served))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn out_takes_a_folder_and_no_flag() {
        let read = |line: &str| options(&Vec::from_iter(line.split(' ').map(OsString::from))).ok();
        assert_eq!(read("--serve --out site"), Some((Some("site".into()), true)));
        assert_eq!([read("--out"), read("--out --serve"), read("site")], [None, None, None]);
    }
}
