//! `cargo xtask engines` and `cargo xtask package`: the bindings in `agents/engines`.

mod bevy;
mod binding;
mod bundle;
mod c;
pub(crate) mod demo;
mod games;
mod godot;
mod native;
mod rust;
mod unity;
mod web;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use serde_json::{Map, Value, json};

use self::binding::{Binding, Result, Site};
use self::games::{MOST_OVERHEAD, Player};
use crate::Outcome;

/// Rust is first, as the others are compared with it.
const BINDINGS: &[Binding] =
    &[rust::BINDING, c::BINDING, unity::BINDING, godot::BINDING, bevy::BINDING, web::BINDING];

/// A binding's name, and a way to find fault with it.
type Check = (&'static str, fn(&Site) -> Result);

/// The linters that build no Rust, of the bindings whose whole check is too slow for CI.
const LINTS: [Check; 3] = [
    (unity::BINDING.name, unity::lint),
    (godot::BINDING.name, godot::lint),
    (bevy::BINDING.name, bevy::lint),
];

const USAGE: &str =
    "usage: cargo xtask engines [--json] [--only A,B] [--check | --lint | --overhead]";

pub(crate) fn run(root: &Path, arguments: &[OsString]) -> Outcome {
    let (chosen, mut flags) = choose(arguments)?;
    let is_json = flags.extract_if(.., |flag| flag == "--json").count() > 0;
    let site = Site::at(root)?;
    let (found, faults) = match &flags[..] {
        [] => hashes(&mut players(&site, &chosen)?)?,
        [flag] if flag == "--overhead" => overheads(&mut players(&site, &chosen)?)?,
        [flag] if flag == "--check" => checks(&site, chosen.iter().map(|it| (it.name, it.check))),
        [flag] if flag == "--lint" => checks(&site, lints(&chosen)?),
        _ => return Err(USAGE.into()),
    };
    if is_json {
        println!("{}", Value::Object(found));
    } else {
        for (name, value) in found {
            println!("{name:8}{}", value.as_str().map_or(value.to_string(), String::from));
        }
    }
    faults.iter().for_each(|fault| eprintln!("error: {fault}"));
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub(crate) fn package(root: &Path, arguments: &[OsString]) -> Outcome {
    let (chosen, flags) = choose(arguments)?;
    let triple = match &flags[..] {
        [] => None,
        [flag, triple] if flag == "--target" && chosen.iter().all(|it| it.name == "c") => {
            Some(triple.clone())
        }
        _ => {
            return Err("usage: cargo xtask package [--only A,B | --only c --target TRIPLE]".into());
        }
    };
    let site = Site { triple, ..Site::at(root)? };
    let folder = site.root.join("target/packages");
    site.shell.create_dir(&folder)?;
    for binding in chosen {
        (binding.package)(&site, &folder)?;
    }
    site.shell.read_dir(&folder)?.iter().for_each(|path| println!("{}", path.display()));
    Ok(ExitCode::SUCCESS)
}

/// The bindings that `--only` names, or all; and the other arguments.
fn choose(arguments: &[OsString]) -> Result<(Vec<&'static Binding>, Vec<String>)> {
    let mut flags: Vec<String> = arguments.iter().map(|it| it.to_string_lossy().into()).collect();
    let Some(at) = flags.iter().position(|flag| flag == "--only") else {
        return Ok((BINDINGS.iter().collect(), flags));
    };
    let known = || Vec::from_iter(BINDINGS.iter().map(|it| it.name)).join(", ");
    let named = |name: &str| {
        let binding = BINDINGS.iter().find(|it| it.name == name.trim());
        binding.ok_or_else(|| format!("no binding is called `{name}`; there are {}", known()))
    };
    let names = flags.get(at + 1).ok_or_else(|| format!("--only takes some of {}", known()))?;
    let chosen = names.split(',').map(named).collect::<std::result::Result<_, _>>()?;
    flags.drain(at..at + 2);
    Ok((chosen, flags))
}

fn players(site: &Site, chosen: &[&Binding]) -> Result<Vec<Player>> {
    let others = chosen.iter().copied().filter(|it| it.name != rust::BINDING.name);
    [&rust::BINDING].into_iter().chain(others).map(|it| Ok((it.name, (it.player)(site)?))).collect()
}

/// A value for each binding, and what is wrong.
type Findings = (Map<String, Value>, Vec<String>);

fn hashes(players: &mut [Player]) -> Result<Findings> {
    let hashes = players.iter_mut().map(games::hash).collect::<Result<Vec<_>>>()?;
    let (mut found, mut faults) = Findings::default();
    for ((name, _), hash) in players.iter().zip(&hashes) {
        faults.extend((*hash != hashes[0]).then(|| format!("{name} has another hash than Rust")));
        found.insert((*name).into(), json!(hash));
    }
    Ok((found, faults))
}

fn overheads(players: &mut [Player]) -> Result<Findings> {
    let seconds = games::seconds(players)?;
    let (mut found, mut faults) = Findings::default();
    for ((name, _), taken) in players.iter().zip(&seconds) {
        let ratio = taken / seconds[0];
        eprintln!("{name} took {taken:.3} s");
        // WebAssembly is slower than native code, however thin the binding.
        if ratio > MOST_OVERHEAD && *name != web::BINDING.name {
            faults.push(format!("{name} takes {ratio:.3} times Rust's time, over {MOST_OVERHEAD}"));
        }
        found.insert((*name).into(), json!((ratio * 1000.0).round() / 1000.0));
    }
    Ok((found, faults))
}

fn lints(chosen: &[&Binding]) -> Result<Vec<Check>> {
    let is_chosen = |(name, _): &Check| chosen.iter().any(|it| it.name == *name);
    let lints = Vec::from_iter(LINTS.into_iter().filter(is_chosen));
    match lints.is_empty() {
        true => Err(format!("--lint is for {}", LINTS.map(|it| it.0).join(", ")).into()),
        false => Ok(lints),
    }
}

/// Goes on after a failure, so that one run shows all that is wrong.
fn checks(site: &Site, chosen: impl IntoIterator<Item = Check>) -> Findings {
    let (mut found, mut faults) = Findings::default();
    for (name, check) in chosen {
        let outcome = check(site);
        found.insert(name.into(), json!(if outcome.is_ok() { "ok" } else { "FAILED" }));
        faults.extend(outcome.err().map(|error| format!("{name}: {error}")));
    }
    (found, faults)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    fn player(name: &'static str, hash: &str, seconds: f64) -> Player {
        let mut program = Command::new("sh");
        program.args(["-c", &format!("echo hash {hash}; echo seconds {seconds}")]);
        (name, program)
    }

    #[test]
    fn another_hash_is_a_fault() {
        let players = &mut [player("rust", "1", 1.0), player("c", "1", 1.0), player("d", "2", 1.0)];
        let (found, faults) = hashes(players).unwrap();
        assert_eq!(Value::Object(found), json!({ "rust": "1", "c": "1", "d": "2" }));
        assert_eq!(faults, ["d has another hash than Rust"]);
    }

    #[test]
    fn linting_nothing_is_no_pass() {
        assert_eq!(lints(&[&c::BINDING, &godot::BINDING]).unwrap().len(), 1);
        assert!(lints(&[&c::BINDING]).is_err());
    }

    #[test]
    fn too_much_overhead_is_a_fault() {
        let players = &mut [player("rust", "1", 2.0), player("c", "1", 2.2), player("d", "1", 2.4)];
        assert_eq!(overheads(players).unwrap().1, ["d takes 1.200 times Rust's time, over 1.15"]);
    }
}
