//! Building the C ABI's libraries, which both the C and the Unity package hold.

use std::env::consts;
use std::path::{Path, PathBuf};

use xshell::cmd;

use super::binding::{Result, Site, run};
use crate::tools;

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What `--target` takes, each with its system and its processor. There is no linker here for
/// Windows or macOS, so those get the static library alone.
const TARGETS: [[&str; 3]; 3] = [
    ["aarch64-unknown-linux-gnu", "linux", "aarch64"],
    ["x86_64-pc-windows-msvc", "windows", "x86_64"],
    ["aarch64-apple-darwin", "macos", "aarch64"],
];

/// The libraries of one platform.
pub(super) struct Native {
    /// Such as `linux-x86_64`.
    pub(super) platform: String,
    /// The static library, and on Windows that by which a program imports the shared one.
    pub(super) linked: Vec<PathBuf>,
    pub(super) shared: Option<PathBuf>,
}

impl Native {
    /// For the site's target, in the `dev` or the `release` profile.
    pub(super) fn build(site: &Site, profile: &str) -> Result<Self> {
        let flags = ["--locked", "--package=breachwork-c", "--profile", profile];
        let folder = if profile == "dev" { "debug" } else { profile };
        let Some(triple) = &site.triple else {
            run(site.cargo("build").args(flags))?;
            return Ok(Self::found(&site.target.join(folder), consts::OS, consts::ARCH, true));
        };
        let known = || format!("--target takes {}", TARGETS.map(|it| it[0]).join(" or "));
        let [_, system, processor] = TARGETS.iter().find(|it| it[0] == triple).ok_or_else(known)?;
        let (bin, can_link) = (tools::install_cross_rust(&site.shell, triple)?, *system == "linux");
        let kinds = if can_link { "staticlib,cdylib" } else { "staticlib" };
        let build = cmd!(site.shell, "{bin}/cargo rustc --crate-type {kinds} --target {triple}");
        let build = build.args(flags).env("RUSTC", bin.join("rustc"));
        run(build.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc"))?;
        Ok(Self::found(&site.target.join(triple).join(folder), system, processor, can_link))
    }

    fn found(folder: &Path, system: &str, processor: &str, has_shared: bool) -> Self {
        let (archive, shared, import) = match system {
            "windows" => ("breachwork.lib", "breachwork.dll", Some("breachwork.dll.lib")),
            "macos" => ("libbreachwork.a", "libbreachwork.dylib", None),
            _ => ("libbreachwork.a", "libbreachwork.so", None),
        };
        let linked = [archive].into_iter().chain(import.filter(|_| has_shared));
        Self {
            platform: format!("{system}-{processor}"),
            linked: linked.map(|name| folder.join(name)).collect(),
            shared: has_shared.then(|| folder.join(shared)),
        }
    }
}
