//! A deflate stream that takes in a batch of bytes on another thread, while the run goes on.

use std::io::{self, Write};
use std::thread::{Builder, JoinHandle};

use flate2::Compression;
use flate2::write::DeflateEncoder;

use crate::{Error, Result};

type Encoder = DeflateEncoder<Vec<u8>>;

#[derive(Debug)]
pub(super) struct Packer {
    level: Compression,
    /// It is large, so it is made only when there is something to compress.
    encoder: Option<Encoder>,
    /// The thread that has the encoder meanwhile, and the length of its batch.
    batch: Option<(JoinHandle<io::Result<Encoder>>, usize)>,
}

impl Packer {
    pub(super) fn new(level: Compression) -> Self {
        Self { level, encoder: None, batch: None }
    }

    /// The length of the last batch, until it is waited for. So no file depends on how quick a thread is.
    pub(super) fn in_hand(&self) -> usize {
        self.batch.as_ref().map_or(0, |batch| batch.1)
    }

    /// The stream, once all that it has been given is in.
    pub(super) fn stream(&mut self) -> Result<&[u8]> {
        if let Some((thread, _)) = self.batch.take() {
            let done = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            self.encoder = Some(done.map_err(Error::new)?);
        }
        Ok(self.encoder.as_ref().map_or(&[], |it| it.get_ref()))
    }

    /// Takes these in at once, and returns the length of the stream.
    pub(super) fn add(&mut self, bytes: &[u8]) -> Result<usize> {
        if !bytes.is_empty() {
            self.encoder = Some(flushed(self.take_encoder()?, bytes).map_err(Error::new)?);
        }
        Ok(self.stream()?.len())
    }

    /// Sets about these, and returns the length of the stream before them.
    pub(super) fn begin(&mut self, bytes: Vec<u8>) -> Result<usize> {
        let encoder = self.take_encoder()?;
        let (before, length) = (encoder.get_ref().len(), bytes.len());
        let thread = Builder::new().spawn(move || flushed(encoder, &bytes)).map_err(Error::new)?;
        self.batch = Some((thread, length));
        Ok(before)
    }

    fn take_encoder(&mut self) -> Result<Encoder> {
        self.stream()?;
        Ok(self.encoder.take().unwrap_or_else(|| Encoder::new(Vec::new(), self.level)))
    }
}

fn flushed(mut encoder: Encoder, bytes: &[u8]) -> io::Result<Encoder> {
    encoder.write_all(bytes)?;
    encoder.flush()?;
    Ok(encoder)
}
