//! `--save-at`, `--save` and `--resume`.

use std::io::Write;
use std::path::PathBuf;

use super::watcher::Watcher;
use crate::phrases::seconds;
use crate::replace::Replacement;
use crate::scenario::Scenario;
use crate::siege::{Siege, read_save};
use crate::{Error, Result, terminal};

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(super) struct Saving {
    /// When to save, in seconds of game time; the run then goes on
    #[arg(long, value_name = "SECONDS", requires = "save", value_parser = crate::args::seconds, allow_hyphen_values = true)]
    save_at: Option<f64>,
    /// The file to save to
    #[arg(long, value_name = "FILE", requires = "save_at", value_parser = crate::args::output_path)]
    pub(super) save: Option<PathBuf>,
    /// Go on from a save of the same scenario
    #[arg(long, value_name = "FILE")]
    pub(super) resume: Option<PathBuf>,
}

impl Saving {
    pub(super) fn start<'a>(&self, scenario: &'a Scenario) -> Result<Siege<'a>> {
        let Some(path) = &self.resume else { return Siege::new(scenario) };
        Siege::resume(scenario, read_save(path)?).map_err(|error| error.in_file(path))
    }

    pub(super) fn watcher(&self, siege: &Siege) -> Result<Option<Box<dyn Watcher>>> {
        let (Some(at), Some(path)) = (self.save_at, &self.save) else { return Ok(None) };
        if at + f64::from(siege.dt()) < siege.time() {
            let cause = format!("the run resumes after that, at {}", seconds(siege.time()));
            return Err(Error::new(cause).in_flag("--save-at"));
        }
        let mut saver = Saver { at, file: Some(Replacement::begin(path)?) };
        saver.watch(siege)?;
        Ok(Some(Box::new(saver)))
    }
}

struct Saver {
    at: f64,
    /// `None` once it is written.
    file: Option<Replacement>,
}

impl Watcher for Saver {
    fn watch(&mut self, siege: &Siege) -> Result<()> {
        self.file.take_if(|_| siege.is_due(self.at)).map_or(Ok(()), |file| write(file, siege))
    }

    fn finish(self: Box<Self>, siege: &Siege) -> Result<()> {
        let Some(file) = self.file else { return Ok(()) };
        let end = seconds(siege.time());
        terminal::warn(&format!(
            "the run ended at {end}, before --save-at, and is saved as it ended"
        ));
        write(file, siege)
    }
}

fn write(mut file: Replacement, siege: &Siege) -> Result<()> {
    file.write_all(&siege.save()?).map_err(|cause| file.error(cause))?;
    file.commit()
}
