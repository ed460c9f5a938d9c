//! A value in postcard, with where each of its parts lies, and changes that keep it readable.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::ops::Range;

use breachwork_nav::StableHasher;
use fastrand::Rng;

use crate::save::encode;
use crate::save::work::walk::{Number, Part, Visitor, walk};

/// Puts these bytes in the place of those.
pub(super) type Splice = (Range<usize>, Vec<u8>);

#[derive(Default)]
pub(super) struct Anatomy {
    pub(super) bytes: Vec<u8>,
    /// Every type and field that has a number in it.
    pub(super) fields: BTreeSet<(&'static str, &'static str)>,
    /// By a hash of the path to them, so that those of one kind are together.
    spans: BTreeMap<u64, Vec<Span>>,
    /// The parts that the walk is in.
    open: Vec<(Part, u64, Span)>,
}

#[derive(Default)]
struct Span {
    bytes: Range<usize>,
    number: Option<Number>,
    items: Vec<Range<usize>>,
}

impl Anatomy {
    pub(super) fn of(value: &impl serde::Serialize) -> Self {
        let mut anatomy = Self::default();
        walk(value, &mut anatomy);
        assert!(anatomy.bytes == encode(value), "the walk is not in step with postcard");
        anatomy
    }

    /// Each kind of part is as likely as any other to be changed, however many there are of it.
    /// A part may be replaced by one of its kind from the donor.
    pub(super) fn forge(&self, donor: &Self, rng: &mut Rng) -> Vec<Splice> {
        let (path, kin) = rng.choice(&self.spans).unwrap();
        let span = rng.choice(kin).unwrap();
        let gift = donor.spans.get(path).and_then(|kin| rng.choice(kin));
        let new = match (span.number, gift.filter(|_| rng.u8(..3) == 0)) {
            (_, Some(gift)) => donor.bytes[gift.bytes.clone()].to_vec(),
            (Some(number), _) => bytes_of(other_than(number, rng)),
            _ if !span.items.is_empty() => self.other_list(&span.items, rng),
            _ if rng.bool() => self.bytes[rng.choice(kin).unwrap().bytes.clone()].to_vec(),
            // `None`, an empty list, or a variant with nothing in it.
            _ => vec![rng.u8(..4).saturating_sub(1)],
        };
        let changed = if rng.bool() { &kin[..] } else { std::slice::from_ref(span) };
        changed.iter().map(|it| (it.bytes.clone(), new.clone())).collect()
    }

    /// A splice that overlaps an earlier one is left out.
    pub(super) fn spliced(&self, splices: &[Splice]) -> Vec<u8> {
        let mut splices: Vec<_> = splices.iter().collect();
        splices.sort_by_key(|it| it.0.start);
        let (mut bytes, mut copied) = (Vec::new(), 0);
        for (old, new) in splices {
            if let Some(between) = self.bytes.get(copied..old.start) {
                bytes.extend_from_slice(between);
                bytes.extend_from_slice(new);
                copied = old.end;
            }
        }
        [&bytes, &self.bytes[copied..]].concat()
    }

    fn other_list(&self, items: &[Range<usize>], rng: &mut Rng) -> Vec<u8> {
        let (mut items, at) = (items.to_vec(), rng.usize(..items.len()));
        match rng.u8(..6) {
            0 => drop(items.remove(at)),
            1 => items.truncate(at),
            2 => items.push(items[at].clone()),
            3 => items.extend(vec![items[at].clone(); (10_000 / items[at].len().max(1)).min(70)]),
            4 => items.clear(),
            _ => rng.shuffle(&mut items),
        }
        let length = encode(&items.len());
        length.into_iter().chain(items.into_iter().flat_map(|it| self.bytes[it].to_vec())).collect()
    }

    fn path_to(&self, step: impl Hash) -> u64 {
        let mut hasher = StableHasher::with_seed(self.open.last().map_or(0, |it| it.1));
        step.hash(&mut hasher);
        hasher.finish()
    }
}

impl Visitor for Anatomy {
    fn enter(&mut self, part: Part) {
        // No tuple has more than a few parts. The rest of an array are all of one kind.
        let path = match part {
            Part::Named(owner, field) => {
                self.fields.insert((owner, field));
                self.path_to(field)
            }
            Part::Nth(place) => self.path_to(place.min(2)),
            Part::List(_) | Part::Item => self.path_to(3),
        };
        self.open.push((part, path, Span { bytes: self.bytes.len()..0, ..Span::default() }));
        if let Part::List(length) = part {
            self.bytes.extend(encode(&length));
        }
    }

    fn leave(&mut self) {
        let (part, path, mut span) = self.open.pop().unwrap();
        span.bytes.end = self.bytes.len();
        if let (Part::Item, Some((.., list))) = (part, self.open.last_mut()) {
            list.items.push(span.bytes.clone());
        }
        if span.number.is_none() {
            self.spans.entry(path).or_default().push(span);
        }
    }

    fn number(&mut self, number: Number) {
        let (start, is_variant) = (self.bytes.len(), matches!(number, Number::Variant(_)));
        self.bytes.extend(bytes_of(number));
        let span = Span { bytes: start..self.bytes.len(), number: Some(number), items: Vec::new() };
        self.spans.entry(self.path_to([4, is_variant.into()])).or_default().push(span);
        // A part that is just this number needs no span of its own.
        if let Some((.., around)) = self.open.last_mut().filter(|it| it.2.bytes.start == start) {
            around.number = Some(number).filter(|_| !is_variant);
        }
    }
}

fn bytes_of(number: Number) -> Vec<u8> {
    match number {
        Number::Variant(index) => encode(&index),
        Number::Unsigned(value, 0xff) | Number::Unsigned(value @ ..0x80, _) => vec![value as u8],
        Number::Unsigned(value, _) => encode(&value),
        Number::Signed(value, _) => encode(&value),
        Number::Single(value) => encode(&value),
        Number::Double(value) => encode(&value),
    }
}

/// One that is near it, or near the end of some range.
fn other_than(number: Number, rng: &mut Rng) -> Number {
    let mut float = |old: f64| {
        let near = [0.0, 1.0, old + 1.0, 2.0 * old, old / 2.0, 60.0 * rng.f64(), 150.0, 1e-42];
        let far = [1e-6, 1e4, 1e8, 3e9, 1e12, 1e20, f32::MAX.into(), f64::INFINITY, f64::NAN];
        *rng.choice(&[&near[..], &far].concat()).unwrap()
            * if rng.u8(..4) == 0 { -1.0 } else { 1.0 }
    };
    match number {
        Number::Single(old) => Number::Single(float(old.into()) as f32),
        Number::Double(old) => Number::Double(float(old)),
        Number::Variant(old) => Number::Variant(if rng.bool() { old ^ 1 } else { rng.u32(..8) }),
        Number::Unsigned(old, most) => {
            let (bit, small) = (1 << rng.u32(..most.count_ones()), rng.u128(..40));
            let near = [0, 1, old.wrapping_add(1), old.wrapping_sub(1), old ^ bit, small];
            let far =
                [most, most - 1, most / 2, most / 4 - most / 4096, bit, bit - 1, rng.u128(..)];
            Number::Unsigned(rng.choice([&near[..], &far].concat()).unwrap() & most, most)
        }
        Number::Signed(old, most) => {
            let values =
                [0, -1, old + 1, old - 1, rng.i64(-4..50), rng.i64(-150..150), most, !most];
            Number::Signed(rng.choice(values).unwrap().clamp(!most, most), most)
        }
    }
}
