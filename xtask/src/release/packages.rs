//! The crates as a registry would get them.

use std::path::{Path, PathBuf};

use cargo_metadata::Package;
use xshell::cmd;

use super::{Result, Workspace, none_of};

const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// crates.io refuses more of either.
const MOST_KEYWORDS: usize = 5;
const MOST_BYTES: u64 = 10 << 20;

pub(super) fn check(workspace: &Workspace) -> Result {
    let (shell, mut faults) = (&workspace.shell, Vec::new());
    let scratch = shell.create_temp_dir()?;
    for (package, folder) in unpack(workspace, scratch.path())? {
        let mut lacking = lacking_metadata(package);
        let text = |name| shell.read_file(folder.join(name)).unwrap_or_default();
        lacking.extend(text("README.md").trim().is_empty().then_some("README.md"));
        for licence in LICENCES {
            lacking.extend((text(licence) != shell.read_file(licence)?).then_some(licence));
        }
        faults.extend(lacking.iter().map(|what| format!("{} lacks {what}", package.name)));
        if archive(workspace, package).metadata()?.len() > MOST_BYTES {
            faults.push(format!("{} is too large for crates.io", package.name));
        }
    }
    none_of(faults)
}

/// Packages every published crate, and unpacks each in `into`. They are not built here, since
/// installing sim-cli from them builds them all.
pub(super) fn unpack<'a>(
    workspace: &'a Workspace,
    into: &Path,
) -> Result<Vec<(&'a Package, PathBuf)>> {
    let flags = workspace.published.iter().flat_map(|package| ["-p", package.name.as_str()]);
    workspace.cargo("package --quiet --locked --no-verify --allow-dirty").args(flags).run()?;
    let unpack = |package: &'a Package| {
        let archive = archive(workspace, package);
        cmd!(workspace.shell, "tar -xzf {archive} -C {into}").quiet().run()?;
        Ok((package, into.join(format!("{}-{}", package.name, package.version))))
    };
    workspace.published.iter().map(unpack).collect()
}

fn archive(workspace: &Workspace, package: &Package) -> PathBuf {
    workspace.target.join(format!("package/{}-{}.crate", package.name, package.version))
}

fn lacking_metadata(package: &Package) -> Vec<&'static str> {
    let fields = [
        ("a description", package.description.is_some()),
        ("a license", package.license.is_some()),
        ("a rust-version", package.rust_version.is_some()),
        ("categories", !package.categories.is_empty()),
        ("one to five keywords", (1..=MOST_KEYWORDS).contains(&package.keywords.len())),
    ];
    fields.into_iter().filter(|(_, present)| !present).map(|(name, _)| name).collect()
}
