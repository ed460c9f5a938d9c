//! Chunks of bytes, each kept once. One leaf shares most of its rows with the last, and with those of
//! other fields.

use std::collections::HashMap;

use breachwork_agents::{Bounds, Cell};

use crate::replay::reel::Record;

#[derive(Debug, Default)]
pub(super) struct Shelf {
    /// It is never iterated.
    numbers: HashMap<Vec<u8>, u32>,
    /// Those that the page has not been given yet, each after its length, and how many they are.
    news: (Record, usize),
    scratch: Record,
}

impl Shelf {
    /// The chunk's number. They count from 0.
    pub(super) fn put(&mut self, chunk: &Record) -> u32 {
        if let Some(&number) = self.numbers.get(&chunk.0) {
            return number;
        }
        let number = self.numbers.len() as u32;
        self.numbers.insert(chunk.0.clone(), number);
        self.news.0.bytes(&chunk.0);
        self.news.1 += 1;
        number
    }

    /// A chunk of numbers, as pairs of a value and how often it comes in a row.
    pub(super) fn list(&mut self, values: &[u32]) -> u32 {
        let mut chunk = std::mem::take(&mut self.scratch);
        chunk.0.clear();
        for run in values.chunk_by(|a, b| a == b) {
            chunk.number(run[0].into());
            chunk.count(run.len());
        }
        let number = self.put(&chunk);
        self.scratch = chunk;
        number
    }

    /// A list with a list for each row of the map.
    pub(super) fn plane(&mut self, map: Bounds, value: impl Fn(Cell) -> u32) -> u32 {
        let (mut values, mut above, mut number) = (Vec::new(), Vec::new(), 0);
        let rows = (0..=map.max.y).map(|y| {
            values.clear();
            values.extend((0..map.max.x + 1).map(|x| value(Cell::new(x, y))));
            if values != above {
                number = self.list(&values);
                std::mem::swap(&mut values, &mut above);
            }
            number
        });
        let rows: Vec<u32> = rows.collect();
        self.list(&rows)
    }

    pub(super) fn take_news(&mut self) -> Record {
        let ((chunks, count), mut record) = (std::mem::take(&mut self.news), Record::default());
        record.count(count);
        record.0.extend(chunks.0);
        record
    }
}
