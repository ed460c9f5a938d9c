//! A compressed list of records that never outgrows its allowance.

use base64::Engine;
use breachwork_agents::Cell;
use flate2::Compression;
use serde::Serialize;

use super::packer::Packer;
use crate::Result;

/// The page inflates every reel when it opens, so this bounds its memory.
const MOST_INFLATED_BYTES: usize = 100_000_000;

/// A flush costs time and bytes, so this many wait for one while there is surely room.
const MOST_WAITING: usize = 64_000;

/// An empty last block, which ends a deflate stream at any flush.
const END_OF_STREAM: [u8; 2] = [3, 0];

/// Whole numbers, seven bits to a byte.
#[derive(Debug, Default)]
pub(super) struct Record(pub(super) Vec<u8>);

impl Record {
    #[inline]
    pub(super) fn number(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
    }

    pub(super) fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    #[inline]
    pub(super) fn signed(&mut self, value: i64) {
        self.number(((value << 1) ^ (value >> 63)) as u64);
    }

    /// From 1, up to the last that a script holds exactly; or 0 for infinity.
    pub(super) fn thousandths(&mut self, value: f32) {
        let count = ((f64::from(value) * 1000.0).round() as u64).min(1 << 52);
        self.number(if value.is_infinite() { 0 } else { count + 1 });
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.0.extend(bytes);
    }

    pub(super) fn cell(&mut self, cell: Cell) {
        self.number(cell.x as u64);
        self.number(cell.y as u64);
    }

    /// In eighths of a cell.
    pub(super) fn point(&mut self, point: [f32; 2]) {
        point.into_iter().for_each(|cells| self.number((cells * 8.0).round() as u64));
    }
}

#[derive(Debug)]
pub(super) struct Reel {
    packer: Packer,
    allowance: usize,
    /// The compressed length of the records that fitted.
    kept: usize,
    /// The records after those, and after the packer's batch. Compressing them together is twice as
    /// quick as one by one between ticks.
    waiting: Vec<u8>,
    inflated: usize,
    ticks: Vec<u64>,
    full_at: Option<u64>,
}

/// A reel as the page gets it.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Packed {
    data: String,
    /// The first tick that there was no room for.
    full_at: Option<u64>,
}

impl Reel {
    pub(super) fn new(allowance: usize) -> Self {
        Self::with_compression(allowance, Compression::new(2))
    }

    /// For records that have room to spare. It takes half the time, and about a tenth more bytes.
    pub(super) fn quick(allowance: usize) -> Self {
        Self::with_compression(allowance, Compression::fast())
    }

    fn with_compression(allowance: usize, level: Compression) -> Self {
        Self {
            packer: Packer::new(level),
            allowance,
            kept: 0,
            waiting: Vec::new(),
            inflated: 0,
            ticks: Vec::new(),
            full_at: None,
        }
    }

    /// Whether less than this share of its room is used.
    pub(super) fn is_within(&self, share: f64) -> bool {
        self.full_at.is_none()
            && self.kept as f64 <= self.allowance as f64 * share
            && self.inflated as f64 <= MOST_INFLATED_BYTES as f64 * share
    }

    pub(super) fn is_full(&self) -> bool {
        self.full_at.is_some()
    }

    pub(super) fn bytes(&self) -> usize {
        self.kept
    }

    pub(super) fn records(&self) -> usize {
        self.ticks.len()
    }

    /// Whether a multiple of `gap` has come since the last record, or there is none.
    pub(super) fn is_due(&self, gap: u64, tick: u64) -> bool {
        self.ticks.last().is_none_or(|last| tick / gap.max(1) > last / gap.max(1))
    }

    /// Adds a record. The first that does not fit closes the reel.
    pub(super) fn push(&mut self, tick: u64, record: &[u8]) -> Result<()> {
        if self.is_full() {
            return Ok(());
        }
        let mut head = Record::default();
        head.number(tick);
        head.count(record.len());
        let length = head.0.len() + record.len();
        self.inflated += length;
        let room = self.allowance.saturating_sub(self.kept) / 2;
        let may_wait = self.packer.in_hand() + self.waiting.len() + length < room
            && self.inflated <= MOST_INFLATED_BYTES;
        if !may_wait {
            self.keep_waiting()?;
        }
        self.waiting.extend(head.0);
        self.waiting.extend(record);
        if !may_wait {
            let compressed = self.packer.add(&std::mem::take(&mut self.waiting))?;
            if compressed > self.allowance || self.inflated > MOST_INFLATED_BYTES {
                self.full_at = Some(tick);
                return Ok(());
            }
            self.kept = compressed;
        } else if self.waiting.len() >= MOST_WAITING {
            self.kept = self.packer.begin(std::mem::take(&mut self.waiting))?;
        }
        self.ticks.push(tick);
        Ok(())
    }

    /// Compresses the records that wait.
    pub(super) fn keep_waiting(&mut self) -> Result<()> {
        if !self.is_full() {
            self.kept = self.packer.add(&std::mem::take(&mut self.waiting))?;
        }
        Ok(())
    }

    pub(super) fn pack(mut self) -> Result<Packed> {
        let data = base64::prelude::BASE64_STANDARD.encode(self.stream()?);
        Ok(Packed { data, full_at: self.full_at })
    }

    fn stream(&mut self) -> Result<Vec<u8>> {
        self.keep_waiting()?;
        Ok([&self.packer.stream()?[..self.kept], &END_OF_STREAM].concat())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    fn inflated(reel: &mut Reel) -> Vec<u8> {
        let (stream, mut bytes) = (reel.stream().unwrap(), Vec::new());
        flate2::read::DeflateDecoder::new(&stream[..]).read_to_end(&mut bytes).unwrap();
        bytes
    }

    #[test]
    fn a_reel_that_overflows_keeps_its_whole_records_and_says_when() {
        let noise: Vec<u8> =
            (0..5000u32).map(|it| (it.pow(2).wrapping_mul(it) >> 7) as u8).collect();
        let mut reel = Reel::new(100);
        for (tick, record) in [(1, &b"abc"[..]), (2, &noise), (3, b"d")] {
            reel.push(tick, record).unwrap();
        }
        assert_eq!((&inflated(&mut reel)[..], reel.full_at), (&b"\x01\x03abc"[..], Some(2)));
    }

    #[test]
    fn batches_keep_their_order_and_their_allowance() {
        for allowance in [3 * MOST_WAITING, 100 * MOST_WAITING] {
            let (mut reel, mut kept, mut state) = (Reel::new(allowance), Record::default(), 1_u32);
            for tick in 0..40 {
                let noise = std::iter::repeat_with(|| {
                    state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    (state >> 24) as u8
                });
                let record: Vec<u8> = noise.take(MOST_WAITING / 4).collect();
                reel.push(tick, &record).unwrap();
                if !reel.is_full() {
                    kept.number(tick);
                    kept.bytes(&record);
                }
            }
            assert!(inflated(&mut reel) == kept.0 && reel.bytes() <= allowance);
            assert_eq!(reel.is_full(), allowance < 10 * MOST_WAITING);
        }
    }
}
