//! A folder of a designer's files, and ways to read them.

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use sim_cli::scenario::{Override, Scenario};
use sim_cli::{Error, Result, terminal};
use tempfile::TempDir;

pub(crate) struct Desk(TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `sim-cli`, to be run in the folder.
    pub(crate) fn cli(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sim-cli"));
        command.current_dir(self.0.path()).args(args);
        command
    }

    /// What a command that succeeds prints with `--json`.
    pub(crate) fn json(&self, args: &[&str]) -> serde_json::Value {
        let done = self.cli(args).arg("--json").assert().success();
        serde_json::from_slice(&done.get_output().stdout).unwrap()
    }

    /// What a command that exits with `code` prints on stdout.
    pub(crate) fn text(&self, args: &[&str], code: i32) -> String {
        let done = self.cli(args).assert().code(code);
        String::from_utf8(done.get_output().stdout.clone()).unwrap()
    }

    /// What a command that is refused prints.
    pub(crate) fn refusal(&self, args: &[&str]) -> String {
        let done = self.cli(args).assert().code(2).stdout("");
        String::from_utf8(done.get_output().stderr.clone()).unwrap()
    }

    /// A scenario on a level file. `rest` follows the line that names the file.
    pub(crate) fn level(&self, file: &str, rest: &str) -> Result<Scenario> {
        let text = format!("format = 1\n[[waves]]\n[map]\nfile = '{file}'\n{rest}");
        Scenario::from_text(&text, &self.path("siege.toml"), &[])
    }
}

/// A scenario of one wave on a drawn map. `rest` starts on line 5, inside `[[waves]]`.
pub(crate) fn drawn(rows: &[&str], rest: &str) -> String {
    format!("format = 1\n[map]\nrows = \"{}\"\n[[waves]]\n{rest}\n", rows.join("\\n"))
}

pub(crate) fn load(text: &str, set: &[&str]) -> Result<Scenario> {
    let overrides: Vec<Override> = set.iter().map(|it| it.parse()).collect::<Result<_>>()?;
    Scenario::from_text(text, Path::new("siege.toml"), &overrides)
}

/// Asserts that the result is an error, and that what is shown of it has all of `words`.
#[track_caller]
pub(crate) fn refused(result: Result<Scenario>, words: &[&str]) -> Error {
    let Err(error) = result else { panic!("accepted, though {words:?} was expected") };
    let shown = terminal::render(&error, false);
    assert!(words.iter().all(|word| shown.contains(word)), "expected {words:?} in:\n{shown}");
    error
}

/// Each structure's symbol, number of cells, health and material.
pub(crate) fn structures(scenario: &Scenario) -> Vec<(char, usize, f32, &str)> {
    let (level, materials) = (&scenario.level, scenario.materials.as_slice());
    let described = level.structures().map(|it| {
        let material = materials[it.build.material.index()].as_str();
        (level.legend[it.kind].symbol, it.cells.len(), it.build.health, material)
    });
    described.collect()
}
