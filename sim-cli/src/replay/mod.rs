//! Replays and pictures of a run.
//!
//! A run is recorded as it is played, and only ever read, so recording cannot change a result. One that
//! outgrows the file is played again from a copy of its start, once its length and its crowds are known,
//! and recorded as closely as the file's size allows.

mod budget;
mod congestion;
mod driven;
mod fields;
mod fights;
mod ground;
mod ledger;
mod motion;
mod notes;
mod packer;
mod page;
mod recorder;
mod reel;

use std::io::Write;
use std::path::PathBuf;

pub(crate) use budget::Extent;
pub use driven::of_game;
pub(crate) use recorder::Recorder;

use crate::Result;
use crate::picture::{Animation, Footfall, Format};
use crate::progress::Progress;
use crate::replace::Replacement;
use crate::siege::Siege;

/// The flags that ask for a replay or a picture.
#[derive(Debug, Default, PartialEq, clap::Args)]
pub struct Views {
    /// Write a page that plays the siege back and explains each unit; it works offline
    #[arg(long, value_name = "FILE.html", value_parser = crate::args::output_path)]
    pub(crate) replay: Option<PathBuf>,
    /// Draw the siege: a .png of where the units went, or an animated .gif
    #[arg(long, value_name = "FILE.png|FILE.gif", value_parser = crate::args::output_path)]
    pub(crate) picture: Option<PathBuf>,
}

impl Views {
    /// Call it before the first tick, so that a bad path is refused at once.
    pub fn begin<'a>(&self, siege: &Siege<'a>) -> Result<Recording<'a>> {
        let (mut still, mut animation) = (None, None);
        if let Some(path) = &self.picture {
            match Format::of(path)? {
                Format::Png => still = Some((Replacement::begin(path)?, Footfall::new(siege))),
                Format::Gif => animation = Some(Replacement::begin(path)?),
            }
        }
        let page = self.replay.as_deref().map(Replacement::begin).transpose()?;
        let start = (page.is_some() || animation.is_some()).then(|| siege.clone());
        let mut recorder = page.is_some().then(|| Recorder::hopeful(siege)).transpose()?;
        recorder.iter_mut().try_for_each(|recorder| recorder.record(siege))?;
        Ok(Recording { start, extent: Extent::new(siege), page, recorder, still, animation })
    }
}

/// The files that a run is to leave.
#[derive(Debug)]
pub struct Recording<'a> {
    start: Option<Siege<'a>>,
    extent: Extent,
    page: Option<Replacement>,
    /// `None` once the run has outgrown it.
    recorder: Option<Recorder>,
    still: Option<(Replacement, Footfall)>,
    animation: Option<Replacement>,
}

impl Recording<'_> {
    /// Call it after each tick.
    pub fn watch(&mut self, siege: &Siege) -> Result<()> {
        self.extent.add(siege);
        if let Some((_, footfall)) = &mut self.still {
            footfall.add(siege);
        }
        self.recorder.take_if(|recorder| recorder.is_cramped(siege.ticks()));
        self.recorder.iter_mut().try_for_each(|recorder| recorder.record(siege))
    }

    /// Writes the files, given the siege as it ended.
    pub fn write(mut self, end: &Siege) -> Result<()> {
        if let Some((file, footfall)) = self.still {
            commit(file, &footfall.png(end)?)?;
        }
        if let Some(recorder) = self.recorder.filter(|it| !it.is_too_thin(end, &self.extent))
            && let Some(file) = self.page.take()
        {
            commit(file, recorder.finish(end)?.as_bytes())?;
        }
        let is_needed = self.page.is_some() || self.animation.is_some();
        let Some(mut siege) = self.start.filter(|_| is_needed) else { return Ok(()) };
        let record = |file| Recorder::new(&siege, &self.extent).map(|it| (file, it));
        let mut page = self.page.map(record).transpose()?;
        let animate = |file| Animation::new(&siege, end.ticks()).map(|it| (file, it));
        let mut animation = self.animation.map(animate).transpose()?;
        let mut progress = Progress::new();
        loop {
            if let Some((_, recorder)) = &mut page {
                recorder.record(&siege)?;
            }
            if let Some((_, animation)) = &mut animation {
                animation.record(&siege)?;
            }
            if siege.ticks() >= end.ticks() {
                break;
            }
            siege.tick()?;
            progress.show(&siege);
        }
        if let Some((file, recorder)) = page {
            commit(file, recorder.finish(&siege)?.as_bytes())?;
        }
        animation.map_or(Ok(()), |(file, animation)| commit(file, &animation.finish()?))
    }
}

fn commit(mut file: Replacement, bytes: &[u8]) -> Result<()> {
    file.write_all(bytes).map_err(|cause| file.error(cause))?;
    file.commit()
}
