//! The crowd in DetourCrowd. That is C++, so it runs as a program of its own: `detour.cpp`.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::course::{Course, DT, NEIGHBOUR_RANGE, RADIUS, Runner, SPEED, in_pillar};

pub(super) const DIFFERENCES: &str = "is Debian's build, in its cheapest mode: separation, with \
    no avoidance and no mending of paths. It keeps a corridor for each agent on a mesh from Recast, \
    and its first searches are not timed";

/// Where Debian's `librecast-dev` has them.
const HEADERS: &str = "/usr/include/recastnavigation";

pub(super) struct Crowd {
    program: Child,
    answers: BufReader<ChildStdout>,
}

impl Crowd {
    /// `None` if Detour is not installed.
    pub(super) fn new(course: &Course) -> Result<Option<Self>> {
        if !Path::new(HEADERS).is_dir() {
            eprintln!("DetourCrowd is left out: install librecast-dev");
            return Ok(None);
        }
        let built = std::env::current_exe()?.with_file_name("detour");
        let mut compiler = Command::new("g++");
        compiler.args(["-O2", "-Wall", "-Wextra", "-Werror", "-isystem", HEADERS]);
        compiler.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/src/crowd/detour.cpp"));
        compiler.args(["-lDetourCrowd", "-lDetour", "-lRecast", "-o"]).arg(&built);
        ensure!(compiler.status().context("g++")?.success(), "detour.cpp does not build");

        let mut program =
            Command::new(built).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(program.stdout.take().context("it has no output")?);
        let mut crowd = Self { program, answers };
        crowd.ask(&format!("{} p", described(course)))?;
        Ok(Some(crowd))
    }

    fn ask(&mut self, words: &str) -> Result<String> {
        let input = self.program.stdin.as_mut().context("it has no input")?;
        input.write_all(format!("{words}\n").as_bytes())?;
        let mut answer = String::new();
        ensure!(self.answers.read_line(&mut answer)? > 0, "Detour has stopped");
        Ok(answer)
    }
}

fn described(course: &Course) -> String {
    let (width, height) = (course.grid.width() as usize, course.grid.height() as usize);
    let symbol = |cell| if in_pillar(cell) { '#' } else { '.' };
    let rows = (0..height).map(|y| (0..width).map(|x| symbol([x, y])).collect());
    let starts = course.starts.iter().map(|[x, y]| format!("{x} {y}"));
    let settings =
        format!("{width} {height} {} {RADIUS} {SPEED} {NEIGHBOUR_RANGE} {DT}", course.starts.len());
    Vec::from_iter([settings].into_iter().chain(rows).chain(starts)).join("\n")
}

impl Runner for Crowd {
    fn tick(&mut self) {
        self.ask("t").expect("Detour takes a step");
    }

    fn positions(&mut self) -> Vec<[f32; 2]> {
        let answer = self.ask("p").expect("Detour lists its agents");
        let numbers: Vec<f32> =
            answer.split_whitespace().map(|it| it.parse().expect("it is a number")).collect();
        numbers.as_chunks().0.to_vec()
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        // This closes its input, at which it ends.
        drop(self.program.wait());
    }
}
