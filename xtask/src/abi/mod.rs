//! `cargo xtask abi`: from one definition of the C ABI, the code for Rust, C, C++ and C#.

mod c;
mod coverage;
mod cpp;
mod csharp;
mod exports;
mod model;
mod promise;
mod read;
mod surface;

use std::path::Path;
use std::process::ExitCode;

use xshell::{Shell, cmd};

use self::model::Abi;
use self::promise::Promise;
use crate::Outcome;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const NOTICE: &str = "Written by `cargo xtask abi` from agents/engines/c/src/api. Do not edit.";

const SOURCE: &str = "agents/engines/c/src";

/// The order of the files in a header. Any other comes last.
const ORDER: [&str; 6] =
    ["api/mod.rs", "/vocabulary.rs", "/horde.rs", "/world/", "/army/", "/frame/"];

/// Writes the files, and then judges the ABI.
pub(crate) fn write(root: &Path) -> Outcome {
    let shell = shell(root)?;
    for (path, text) in files(&definition(&shell)?, &promise(&shell)?) {
        if shell.read_file(&path).ok().as_ref() != Some(&text) {
            shell.write_file(&path, text)?;
            println!("Wrote {path}");
        }
    }
    let faults = faults(root)?;
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Files that are out of date, promises that are broken, and Rust that C lacks.
pub(crate) fn faults(root: &Path) -> Result<Vec<String>> {
    let shell = shell(root)?;
    let (abi, promise) = (definition(&shell)?, promise(&shell)?);
    let mut faults = Vec::new();
    for (path, text) in files(&abi, &promise) {
        let is_current = shell.read_file(&path).is_ok_and(|it| it.lines().eq(text.lines()));
        faults.extend((!is_current).then(|| format!("{path} is out of date")));
    }
    let list = promise::list(&abi);
    faults.extend(promise.broken(&list));
    let c = list.lines().filter_map(|line| line.split(':').next()).collect();
    let table = shell.read_file("agents/engines/c/coverage.txt")?;
    faults.extend(coverage::faults(&surface::names(&libraries(&shell)?), &c, &table));
    Ok(faults)
}

fn files(abi: &Abi, promise: &Promise) -> [(String, String); 7] {
    [
        ("c/src/exports.rs", exports::write(abi, promise)),
        ("c/abi.txt", promise::list(abi)),
        ("c/include/breachwork.h", c::write(abi)),
        ("c/include/breachwork.hpp", cpp::write(abi)),
        ("unity/Runtime/Values.g.cs", csharp::values(abi)),
        ("unity/Runtime/Native.g.cs", csharp::imports(abi)),
        ("unity/Runtime/Classes.g.cs", csharp::classes(abi)),
    ]
    .map(|(path, text)| (format!("agents/engines/{path}"), text))
}

fn shell(root: &Path) -> xshell::Result<Shell> {
    Shell::new().inspect(|shell| shell.change_dir(root))
}

fn parse(shell: &Shell, path: impl AsRef<Path>) -> Result<syn::File> {
    let parsed = syn::parse_file(&shell.read_file(&path)?);
    Ok(parsed.map_err(|error| format!("{}: {error}", path.as_ref().display()))?)
}

fn definition(shell: &Shell) -> Result<Abi> {
    let mut paths = listing(shell, &format!("{SOURCE}/api"))?;
    paths.sort_by_key(|path| ORDER.iter().position(|it| path.contains(it)).unwrap_or(ORDER.len()));
    let mut files = paths.iter().map(|path| parse(shell, path)).collect::<Result<Vec<_>>>()?;
    let mut status = parse(shell, format!("{SOURCE}/boundary/failure.rs"))?;
    status.items.retain(|item| matches!(item, syn::Item::Enum(_)));
    files.insert(1, status);
    read::abi(&files)
}

fn promise(shell: &Shell) -> Result<Promise> {
    let read = |path: String| shell.read_file(path);
    Ok(Promise(
        listing(shell, "xtask/frozen/abi")?.into_iter().map(read).collect::<xshell::Result<_>>()?,
    ))
}

fn libraries(shell: &Shell) -> Result<surface::Sources> {
    let library = |folder| {
        let mut paths = listing(shell, &format!("{folder}/src/*.rs"))?;
        paths.sort_by_key(|path| !path.ends_with("/src/lib.rs"));
        Ok((folder, paths.iter().map(|path| parse(shell, path)).collect::<Result<_>>()?))
    };
    ["nav", "fields", "tactics", "planner", "agents"].into_iter().map(library).collect()
}

/// The files that are or could be committed, in order of name.
fn listing(shell: &Shell, pattern: &str) -> Result<Vec<String>> {
    let listing =
        cmd!(shell, "git ls-files -z --cached --others --exclude-standard -- {pattern}").read()?;
    let mut paths = Vec::from_iter(listing.split_terminator('\0').map(String::from));
    paths.retain(|path| shell.path_exists(path));
    paths.sort();
    Ok(paths)
}

fn indent(text: &str) -> String {
    text.lines()
        .map(|line| if line.is_empty() { "\n".into() } else { format!("    {line}\n") })
        .collect()
}
