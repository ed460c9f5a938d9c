//! The command line of `cargo xtask bench`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use peers::maps::Maps;
use peers::report::{self, Entry};
use peers::{GROUPS, commit, generated};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const PAGE: &str = "docs/performance.md";
const DEFAULT_MAPS: &str = "../shared/data/movingai";

/// The groups whose figures depend on the folder of maps.
const ON_MAPS: [&str; 2] = ["paths", "fields"];

/// Measures breachwork beside other libraries. A plain run of every group also rewrites the
/// figures in docs/performance.md.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// Run only this group
    #[arg(value_parser = PossibleValuesParser::new(GROUPS.iter().map(|group| group.0)))]
    group: Option<String>,
    /// Rewrite the figures of the groups that were run in docs/performance.md
    #[arg(long)]
    write: bool,
    /// Print the comparisons as JSON
    #[arg(long)]
    json: bool,
    /// A folder of Moving AI maps [default: ../shared/data/movingai, or else generated maps]
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let default = Some(Path::new(ROOT).join(DEFAULT_MAPS)).filter(|folder| folder.is_dir());
    let maps = options.maps.or(default).map_or_else(generated::maps, |it| Maps::load(&it))?;
    // Before the long work, so that an edit made meanwhile is not taken for what was measured.
    let commit = commit::measured(Path::new(ROOT));
    let mut entries = Vec::new();
    for &(name, run) in GROUPS {
        if options.group.as_ref().is_none_or(|group| group == name) {
            eprintln!("Measuring {name}");
            let rows = run(&maps).context(name)?;
            let measured: Vec<Entry> = rows.into_iter().map(|row| (name, row)).collect();
            if options.write || (options.group.is_none() && !options.json) {
                rewrite_page(name, &measured, &maps, &commit).context(PAGE)?;
                eprintln!("Rewrote its figures in {PAGE}, {commit}");
            }
            entries.extend(measured);
        }
    }
    if options.json {
        println!("{:#}", report::json(&entries));
    } else {
        print!("{}", report::table(&entries));
    }
    Ok(())
}

fn rewrite_page(group: &str, entries: &[Entry], maps: &Maps, commit: &str) -> Result<()> {
    let (table, hardware) = (report::table(entries), hardware()?);
    let maps =
        if ON_MAPS.contains(&group) { format!(" with {},", maps.source) } else { String::new() };
    let figures = format!("`cargo xtask bench {group}`{maps} on {hardware}, {commit}:\n\n{table}");
    let path = Path::new(ROOT).join(PAGE);
    Ok(fs::write(&path, report::with_figures(&fs::read_to_string(&path)?, group, &figures)?)?)
}

fn hardware() -> Result<String> {
    let mut system = sysinfo::System::new()?;
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    let processor = system.cpus().first().context("no processor is listed")?.brand().trim();
    let threads = std::thread::available_parallelism()?;
    let (os, arch) = (std::env::consts::OS, std::env::consts::ARCH);
    Ok(format!("{processor} ({threads} threads, {os}, {arch})"))
}
