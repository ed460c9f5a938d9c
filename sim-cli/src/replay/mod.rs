//! Replays and pictures of a run.
//!
//! The run itself is only measured. Once its length and its crowds are known, a copy of its start
//! is played again and recorded, as closely as the file's size allows. So recording cannot change a
//! result, and nothing has to be thrown away after it was worked out.

mod budget;
mod clusters;
mod driven;
mod flow;
mod ground;
mod ledger;
mod minds;
mod motion;
mod page;
mod recorder;
mod reel;
mod ways;

use std::io::Write;
use std::path::PathBuf;

use budget::Extent;
pub use driven::of_game;
use recorder::Recorder;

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
        Ok(Recording { start, extent: Extent::new(siege), page, still, animation })
    }
}

/// The files that a run is to leave.
#[derive(Debug)]
pub struct Recording<'a> {
    start: Option<Siege<'a>>,
    extent: Extent,
    page: Option<Replacement>,
    still: Option<(Replacement, Footfall)>,
    animation: Option<Replacement>,
}

impl Recording<'_> {
    /// Call it after each tick.
    pub fn measure(&mut self, siege: &Siege) {
        self.extent.add(siege);
        if let Some((_, footfall)) = &mut self.still {
            footfall.add(siege);
        }
    }

    /// Writes the files, given the siege as it ended.
    pub fn write(self, end: &Siege) -> Result<()> {
        if let Some((file, footfall)) = self.still {
            commit(file, &footfall.png(end)?)?;
        }
        let Some(mut siege) = self.start else { return Ok(()) };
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
            commit(file, recorder.finish(&siege).as_bytes())?;
        }
        animation.map_or(Ok(()), |(file, animation)| commit(file, &animation.finish()?))
    }
}

fn commit(mut file: Replacement, bytes: &[u8]) -> Result<()> {
    file.write_all(bytes).map_err(|cause| file.error(cause))?;
    file.commit()
}
