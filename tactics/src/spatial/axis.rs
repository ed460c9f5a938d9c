//! Cuts one axis into strips that hold about as many points each, however the points lie.

/// Steps of the lookup table for each strip. More of them follow tighter clusters.
const STEPS_PER_STRIP: usize = 4;

/// Rising cuts: strip `i` holds the values from cut `i - 1` up to, but without, cut `i`.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Axis {
    cuts: Vec<f32>,
    /// For each even step along the axis, the cuts in earlier steps.
    cuts_before: Vec<u32>,
    origin: f32,
    scale: f32,
}

impl Axis {
    /// Cuts at the quantiles of a sorted sample, which is not empty.
    pub(super) fn rebuild(&mut self, sample: &[f32], strips: usize) {
        self.cuts.clear();
        self.cuts.reserve(strips);
        self.cuts.extend((1..strips).map(|strip| sample[strip * sample.len() / strips]));
        self.cuts.dedup();
        let steps = strips * STEPS_PER_STRIP;
        self.origin = self.cuts.first().copied().unwrap_or(0.0);
        let extent = self.cuts.last().map_or(0.0, |last| last - self.origin);
        self.scale = if extent > 0.0 { (steps as f32 / extent).min(f32::MAX) } else { 0.0 };
        self.cuts_before.clear();
        self.cuts_before.resize(steps + 2, 0);
        for index in 0..self.cuts.len() {
            let step = self.step(self.cuts[index]);
            self.cuts_before[step + 1] += 1;
        }
        for step in 1..self.cuts_before.len() {
            self.cuts_before[step] += self.cuts_before[step - 1];
        }
    }

    pub(super) fn strips(&self) -> usize {
        self.cuts.len() + 1
    }

    /// The strip that holds a value.
    #[inline]
    pub(super) fn strip(&self, value: f32) -> usize {
        let step = self.step(value);
        let (first, end) = (self.cuts_before[step] as usize, self.cuts_before[step + 1] as usize);
        if end - first > 1 {
            return first + self.cuts[first..end].partition_point(|&cut| cut <= value);
        }
        first + usize::from(self.cuts.get(first).is_some_and(|&cut| cut <= value))
    }

    /// How far a value is from everything before a strip.
    #[inline]
    pub(super) fn gap_before(&self, strip: usize, value: f32) -> Option<f32> {
        self.cuts.get(strip.wrapping_sub(1)).map(|cut| value - cut)
    }

    /// How far a value is from everything after a strip.
    #[inline]
    pub(super) fn gap_after(&self, strip: usize, value: f32) -> Option<f32> {
        self.cuts.get(strip).map(|cut| cut - value)
    }

    /// It never falls as the value rises, which is all that [`Axis::strip`] needs of it.
    #[inline]
    fn step(&self, value: f32) -> usize {
        (((value - self.origin) * self.scale) as u32 as usize).min(self.cuts_before.len() - 2)
    }
}
