//! What was broken in one run, in the other, and in both.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;

use crate::siege::Fall;

#[derive(Debug, Serialize)]
pub(super) struct Breaches<'a> {
    pub(super) only_a: Vec<&'a Fall>,
    pub(super) only_b: Vec<&'a Fall>,
    pub(super) both: Vec<Shared<'a>>,
}

#[derive(Debug, Serialize)]
pub(super) struct Shared<'a> {
    pub(super) cell: [i32; 2],
    pub(super) time_a: f64,
    pub(super) time_b: f64,
    #[serde(skip)]
    pub(super) fall: &'a Fall,
}

impl<'a> Breaches<'a> {
    /// Falls are paired by their cell, and in order where one is built on again.
    pub(super) fn new(a: &'a [Fall], b: &'a [Fall]) -> Self {
        let mut unpaired: BTreeMap<[i32; 2], VecDeque<&Fall>> = BTreeMap::new();
        b.iter().for_each(|fall| unpaired.entry(fall.cell).or_default().push_back(fall));
        let (mut only_a, mut both) = (Vec::new(), Vec::new());
        for fall in a {
            match unpaired.get_mut(&fall.cell).and_then(VecDeque::pop_front) {
                Some(other) => {
                    both.push(Shared {
                        cell: fall.cell,
                        time_a: fall.time,
                        time_b: other.time,
                        fall,
                    });
                }
                None => only_a.push(fall),
            }
        }
        let mut only_b: Vec<&Fall> = unpaired.into_values().flatten().collect();
        only_b.sort_by(|one, other| one.time.total_cmp(&other.time));
        Self { only_a, only_b, both }
    }
}
