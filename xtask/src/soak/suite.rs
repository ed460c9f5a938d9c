//! The workspace's tests, each of which can be run in a process of its own.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_metadata::Message;

/// One test function.
#[derive(Clone, Debug)]
pub(super) struct Test {
    pub(super) name: String,
    program: PathBuf,
    /// The folder of its crate.
    folder: PathBuf,
}

/// How one run of a test went.
pub(super) struct Run {
    pub(super) passed: bool,
    pub(super) output: String,
}

/// Builds every test program. The first list is of the ordinary tests, and the second of the ignored.
pub(super) fn build(root: &Path) -> Result<[Vec<Test>; 2], Box<dyn Error>> {
    let built = Command::new(env!("CARGO"))
        .args(["test", "--profile", "soak", "--all-features", "--tests", "--no-run"])
        .arg("--message-format=json-render-diagnostics")
        .current_dir(root)
        .stderr(Stdio::inherit())
        .output()?;
    if !built.status.success() {
        return Err("the tests do not build".into());
    }
    let (mut ordinary, mut ignored) = (Vec::new(), Vec::new());
    for message in Message::parse_stream(&built.stdout[..]) {
        let Message::CompilerArtifact(artifact) = message? else { continue };
        let Some(program) = artifact.executable.filter(|_| artifact.profile.test) else { continue };
        let folder = artifact.manifest_path.with_file_name("");
        let left_out = names(program.as_ref(), &["--ignored"])?;
        for name in names(program.as_ref(), &[])? {
            let list = if left_out.contains(&name) { &mut ignored } else { &mut ordinary };
            list.push(Test { name, program: (&program).into(), folder: (&folder).into() });
        }
    }
    Ok([ordinary, ignored])
}

fn names(program: &Path, flags: &[&str]) -> std::io::Result<Vec<String>> {
    let listed = Command::new(program).args(["--list", "--format=terse"]).args(flags).output()?;
    let listed = String::from_utf8_lossy(&listed.stdout);
    Ok(listed.lines().filter_map(|line| line.strip_suffix(": test")).map(String::from).collect())
}

impl Test {
    /// Runs it as Cargo would, with these variables set.
    pub(super) fn run(&self, variables: &[(&str, String)]) -> Run {
        let done = Command::new(&self.program)
            .args(["--exact", &self.name, "--include-ignored", "--nocapture"])
            .current_dir(&self.folder)
            .env("CARGO_MANIFEST_DIR", &self.folder)
            .envs(variables.iter().cloned())
            .output();
        match done {
            Ok(done) => Run {
                passed: done.status.success(),
                output: String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned(),
            },
            Err(cause) => Run { passed: false, output: format!("it did not start: {cause}") },
        }
    }
}
