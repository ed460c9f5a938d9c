//! Timing. Ours and the peer take turns, so that a busy machine slows both alike.

use std::hint::black_box;
use std::time::Instant;

/// The median seconds of each side, for the same work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Times {
    pub ours: f64,
    pub peer: f64,
}

impl Times {
    /// How many times faster ours is.
    pub fn ratio(self) -> f64 {
        self.peer / self.ours
    }

    /// The geometric mean of each side. Its ratio is the geometric mean of the ratios.
    pub fn geometric_mean(all: &[Self]) -> Self {
        let mean = |side: fn(&Self) -> f64| {
            let logarithms: f64 = all.iter().map(|times| libm::log(side(times))).sum();
            libm::exp(logarithms / all.len() as f64)
        };
        Self { ours: mean(|times| times.ours), peer: mean(|times| times.peer) }
    }

    /// The times for one of `count` items.
    #[must_use]
    pub fn per(self, count: usize) -> Self {
        Self { ours: self.ours / count as f64, peer: self.peer / count as f64 }
    }
}

/// Warms each side up once, then times them in turn for `rounds` rounds.
pub fn race<A, B>(
    rounds: usize,
    mut ours: impl FnMut() -> A,
    mut peer: impl FnMut() -> B,
) -> Times {
    let turns = (0..=rounds).map(|_| (seconds(&mut ours), seconds(&mut peer)));
    let (ours, peer) = turns.skip(1).unzip();
    Times { ours: median(ours), peer: median(peer) }
}

/// The time of one call, without that of dropping its result.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = black_box(work());
    start.elapsed().as_secs_f64()
}

/// The middle value, or NaN of none.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    match values.len() {
        0 => f64::NAN,
        count => values[(count - 1) / 2].midpoint(values[count / 2]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sides_take_turns_after_a_warm_up() {
        let order = std::cell::RefCell::new(String::new());
        race(2, || order.borrow_mut().push('o'), || order.borrow_mut().push('p'));
        assert_eq!(order.into_inner(), "opopop");
    }

    #[test]
    fn an_outlier_does_not_move_the_median() {
        assert_eq!(median(vec![900.0, 1.0, 2.0]), 2.0);
        assert_eq!(median(vec![900.0, 1.0, 2.0, 4.0]), 3.0);
    }
}
