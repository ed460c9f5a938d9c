//! `cargo xtask soak`: the long versions of the property tests, and an hour of game time.
//!
//! `cargo test` runs one program at a time and a test's cases in a row, so its slowest test leaves
//! every other core idle. Here all tests, and shares of their cases, are taken from one queue.

mod suite;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use rayon::prelude::*;

use self::suite::Test;
use crate::Outcome;

const USAGE: &str = "usage: cargo xtask soak [--seed N] [NAME], with N from 0 to 4294967295";

/// For each property test, unless `PROPTEST_CASES` says otherwise.
const CASES: u32 = 2000;

/// The cases of a test are run in this many shares. It is fixed, so that a seed means the same
/// cases on any machine.
const SHARES: u32 = 8;

/// What proptest prints for each case with `PROPTEST_VERBOSE=2`. It tells property tests from others.
const CASE_TRACE: &str = "proptest: Next test input";

#[derive(Debug, PartialEq)]
struct Soak {
    seed: u32,
    cases: u32,
    /// Only tests with this in their names are run.
    filter: String,
}

pub(crate) fn run(root: &Path, arguments: &[OsString]) -> Outcome {
    let cases = std::env::var("PROPTEST_CASES").map_or(Ok(CASES), |cases| cases.parse());
    let cases = cases.map_err(|_| "PROPTEST_CASES must be a whole number")?;
    let soak = Soak::asked_for(arguments, cases).ok_or(USAGE)?;
    println!("The seed is {}.", soak.seed);
    let failures = soak.play(root)?;
    failures.iter().for_each(|(_, output)| println!("\n{output}"));
    for (name, _) in &failures {
        println!("FAILED  PROPTEST_CASES={cases} cargo xtask soak --seed {} {name}", soak.seed);
    }
    println!("{} failed, with the seed {}.", failures.len(), soak.seed);
    Ok(if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Soak {
    fn asked_for(arguments: &[OsString], cases: u32) -> Option<Self> {
        let (mut seed, mut filter) = (None, None);
        let mut words = arguments.iter().map(|word| word.to_str());
        while let Some(word) = words.next() {
            match word? {
                "--seed" => seed = Some(words.next()??.parse().ok()?),
                name if name.starts_with('-') || filter.is_some() => return None,
                name => filter = Some(name.to_owned()),
            }
        }
        let seed = seed.unwrap_or_else(|| fastrand::u32(..));
        Some(Self { seed, cases, filter: filter.unwrap_or_default() })
    }

    /// The name of each test that fails, with the output of one failure.
    fn play(&self, root: &Path) -> Result<Vec<(String, String)>, Box<dyn std::error::Error>> {
        let [mut ordinary, mut long] = suite::build(root)?;
        ordinary.retain(|test| test.name.contains(&self.filter));
        long.retain(|test| test.name.contains(&self.filter) && test.name.starts_with("soak::"));
        if ordinary.is_empty() && long.is_empty() {
            return Err(format!("no test has `{}` in its name", self.filter).into());
        }
        // This runs each ordinary test whole, and one case of each property test.
        let trial = [self.variables(0, 1), vec![("PROPTEST_VERBOSE", "2".to_owned())]].concat();
        let tried: Vec<_> = ordinary.iter().par_bridge().map(|it| (it, it.run(&trial))).collect();
        let (properties, plain): (Vec<_>, Vec<_>) =
            tried.into_iter().partition(|(_, run)| run.output.contains(CASE_TRACE));
        if properties.is_empty() && self.filter.is_empty() {
            return Err(format!("no test printed `{CASE_TRACE}`: has proptest changed?").into());
        }
        println!("{} property tests, with {} cases each.", properties.len(), self.cases);

        let shares = |test| (0..SHARES).map(move |share| (test, Some(share)));
        let jobs = long.iter().map(|test| (test, None));
        let jobs = jobs.chain(properties.iter().flat_map(|&(test, _)| shares(test)));
        let soaked: Vec<_> =
            jobs.par_bridge().map(|(it, share)| (it, self.soak(it, share))).collect();
        let failed = plain.into_iter().chain(soaked).filter(|(_, run)| !run.passed);
        let mut failures: Vec<_> = failed.map(|(it, run)| (it.name.clone(), run.output)).collect();
        failures.sort();
        failures.dedup_by(|next, kept| next.0 == kept.0);
        Ok(failures)
    }

    /// Runs one share of a property test, or the whole of a long test, whose output is shown.
    fn soak(&self, test: &Test, share: Option<u32>) -> suite::Run {
        let start = Instant::now();
        let run = test.run(&self.variables(share.unwrap_or(0), self.cases.div_ceil(SHARES)));
        let (verdict, seconds) = (if run.passed { "ok" } else { "FAILED" }, start.elapsed());
        let detail = match share {
            Some(share) => format!(", share {} of {SHARES}", share + 1),
            None => format!("\n{}", run.output.trim()),
        };
        println!("{verdict:7}{:6.1} s  {}{detail}", seconds.as_secs_f32(), test.name);
        run
    }

    /// `proptest!` lets these override a test's own seed and count. No two soaks share a seed.
    fn variables(&self, share: u32, cases: u32) -> Vec<(&'static str, String)> {
        let seed = u64::from(self.seed) * u64::from(SHARES) + u64::from(share);
        vec![("PROPTEST_RNG_SEED", seed.to_string()), ("PROPTEST_CASES", cases.to_string())]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its property test notes each seed and count that it is given, and fails on one seed.
    const TOY: &str = r#"
        #[test] fn property() {
            let [seed, cases] = ["PROPTEST_RNG_SEED", "PROPTEST_CASES"].map(|it| std::env::var(it).unwrap());
            eprintln!("proptest: Next test input");
            std::fs::write(format!("seen/{seed}-{cases}"), "").unwrap();
            assert_ne!(seed, "27");
        }
        #[test] fn broken() { panic!() }
        #[test] fn sound() {}
        #[test] #[ignore] fn table() { panic!() }
        mod soak { #[test] #[ignore] fn hour() { panic!() } }
    "#;

    #[test]
    fn every_share_gets_its_seed_and_every_failure_is_reported() {
        let shell = xshell::Shell::new().unwrap();
        let folder = shell.create_temp_dir().unwrap();
        shell.change_dir(folder.path());
        let manifest = "package = { name = 'soak-toy', edition = '2024' }\n\
                        profile.soak.inherits = 'dev'\n[workspace]";
        shell.write_file("Cargo.toml", manifest).unwrap();
        shell.write_file("src/lib.rs", TOY).unwrap();
        shell.create_dir("seen").unwrap();
        let soak = Soak { seed: 3, cases: 2000, filter: String::new() };
        let failed = soak.play(folder.path()).unwrap().into_iter().map(|(name, _)| name);
        assert_eq!(failed.collect::<Vec<_>>(), ["broken", "property", "soak::hour"]);
        assert!((24..32).all(|seed| shell.path_exists(format!("seen/{seed}-250"))));
    }

    #[test]
    fn the_seed_is_given_or_drawn() {
        let asked = |line: &str| {
            Soak::asked_for(&line.split_whitespace().map(OsString::from).collect::<Vec<_>>(), 9)
        };
        assert_eq!(asked("jam --seed 7"), Some(Soak { seed: 7, cases: 9, filter: "jam".into() }));
        assert!(asked("") != asked("") || asked("") != asked(""));
        assert!(["--seed", "--seed x", "--sed 1", "a b"].iter().all(|line| asked(line).is_none()));
    }
}
