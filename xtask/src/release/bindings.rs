//! The checks of the packages for other engines.

use std::ffi::OsString;
use std::process::ExitCode;

use super::{Result, Workspace, none_of};
use crate::{abi, engines};

pub(super) fn abi(workspace: &Workspace) -> Result {
    none_of(abi::faults(&workspace.root)?)
}

/// `cargo xtask engines`, with these flags.
pub(super) fn engines(workspace: &Workspace, flags: &[&str]) -> Result {
    let flags = Vec::from_iter(flags.iter().map(OsString::from));
    let passed = engines::run(&workspace.root, &flags)? == ExitCode::SUCCESS;
    none_of((!passed).then(|| "`cargo xtask engines` found the faults above".to_owned()))
}

pub(super) fn downloads(workspace: &Workspace) -> Result {
    engines::package(&workspace.root, &[]).map(drop)
}
