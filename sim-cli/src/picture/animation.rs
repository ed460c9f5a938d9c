//! A siege as an animated GIF.

use std::collections::HashMap;

use super::canvas::Canvas;
use super::palette::{self, Colour};
use crate::siege::Siege;
use crate::{Error, Result};

/// The longer side, at most.
const PIXELS: u32 = 680;

/// With the delay, this plays any siege in ten seconds or less.
const MOST_FRAMES: u64 = 100;

/// How long a frame is shown, and the last one, in hundredths of a second.
const DELAY: u16 = 10;
const LAST_DELAY: u16 = 200;

/// The index that leaves a pixel as it was, which is what keeps the file small.
const UNCHANGED: u8 = u8::MAX;

pub(crate) struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    ground: Canvas,
    swatches: Vec<Colour>,
    nearest: HashMap<Colour, u8>,
    shown: Vec<u8>,
    first: u64,
    last: u64,
    frame_ticks: u64,
}

impl Animation {
    /// An animation from the siege as it is to the tick `last`.
    pub(crate) fn new(siege: &Siege, last: u64) -> Result<Self> {
        let ground = Canvas::new(&siege.scenario.level, PIXELS)?;
        let swatches = palette::swatches(&ground.symbols);
        let mut table = swatches.concat();
        table.resize(3 * 256, 0);
        let (width, height) = (ground.pixmap.width(), ground.pixmap.height());
        let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &table)
            .map_err(Error::new)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::new)?;
        let first = siege.ticks().max(1).min(last);
        let real_time = (u64::from(siege.scenario.tick_rate) * u64::from(DELAY)).div_ceil(100);
        let frame_ticks = (last - first).div_ceil(MOST_FRAMES).max(real_time);
        let (shown, nearest) = (vec![UNCHANGED; (width * height) as usize], HashMap::new());
        Ok(Self { encoder, ground, swatches, nearest, shown, first, last, frame_ticks })
    }

    /// Call it at the start, and after each tick.
    pub(crate) fn record(&mut self, siege: &Siege) -> Result<()> {
        let is_last = siege.ticks() == self.last;
        let played = siege.ticks().checked_sub(self.first);
        if !is_last && !played.is_some_and(|it| it.is_multiple_of(self.frame_ticks)) {
            return Ok(());
        }
        let mut canvas = self.ground.clone();
        canvas.rubble(siege);
        canvas.structures(siege.horde(), &siege.scenario.level);
        canvas.units(siege);
        canvas.clock(siege);
        let frame = gif::Frame {
            width: canvas.pixmap.width() as u16,
            height: canvas.pixmap.height() as u16,
            delay: if is_last { LAST_DELAY } else { DELAY },
            transparent: Some(UNCHANGED),
            buffer: self.changes(&canvas).into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(Error::new)
    }

    fn changes(&mut self, canvas: &Canvas) -> Vec<u8> {
        let (pixels, _) = canvas.pixmap.data().as_chunks::<4>();
        let mut indices = Vec::with_capacity(pixels.len());
        for run in pixels.chunk_by(|a, b| a == b) {
            let colour = [run[0][0], run[0][1], run[0][2]];
            let index =
                *self.nearest.entry(colour).or_insert_with(|| nearest(&self.swatches, colour));
            indices.extend(std::iter::repeat_n(index, run.len()));
        }
        let runs = indices.chunk_by_mut(|a, b| a == b);
        let mut rest = &mut self.shown[..];
        // A run that has changed anywhere is written whole, which compresses better than its pieces.
        for run in runs {
            let shown;
            (shown, rest) = rest.split_at_mut(run.len());
            if shown == run { run.fill(UNCHANGED) } else { shown.copy_from_slice(run) }
        }
        indices
    }

    pub(crate) fn finish(self) -> Result<Vec<u8>> {
        self.encoder.into_inner().map_err(Error::new)
    }
}

fn nearest(swatches: &[Colour], colour: Colour) -> u8 {
    let distance = |swatch: &Colour| -> u32 {
        swatch.iter().zip(colour).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
    };
    (0..swatches.len()).min_by_key(|&index| distance(&swatches[index])).unwrap_or(0) as u8
}
