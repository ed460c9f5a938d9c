//! A search for the layout of wall pieces that holds longest.

mod breeding;
mod site;

use fastrand::Rng;
use rayon::prelude::*;
use serde::Serialize;

pub use site::{Layout, Site, Tried};

use crate::Result;
use crate::defenders::{Ending, HoldOut};
use crate::progress::Count;
use crate::sample::Sample;

/// How long to search. It plays `population × generations` sieges.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Search {
    pub population: u32,
    pub generations: u32,
    pub seed: u64,
}

/// Where a search stood after one generation. Times are seconds held.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Generation {
    /// The sieges played so far.
    pub evaluations: u64,
    /// The best of them.
    pub best: f64,
    /// The mean of this generation's.
    pub mean: f64,
    /// How the best ended. If it held, `best` is the time limit.
    pub best_ending: Ending,
    /// This generation's, with those that held counted apart.
    pub sample: Sample,
}

/// What a search found.
#[derive(Clone, Debug)]
pub struct Found {
    /// The layout that held longest.
    pub best: Tried,
    /// How it got there.
    pub history: Vec<Generation>,
}

impl Search {
    /// The genetic algorithm: each generation is bred from the best layouts so far.
    pub fn evolve(self, site: &Site) -> Result<Found> {
        self.run(site, breeding::child)
    }

    /// The baseline: as many layouts, each drawn afresh.
    pub fn at_random(self, site: &Site) -> Result<Found> {
        self.run(site, |site, _, dice| breeding::scattered(site, dice))
    }

    /// Only the sieges are played in parallel, so the result is the same on any number of threads.
    fn run(self, site: &Site, next: fn(&Site, &[Tried], &mut Rng) -> Layout) -> Result<Found> {
        let size = self.population as usize;
        let count = Count::new(size * self.generations as usize, "sieges");
        let (mut dice, mut history) = (Rng::with_seed(self.seed), Vec::new());
        let mut ranked: Vec<Tried> = Vec::new();
        for generation in 1..=u64::from(self.generations) {
            let draw = |_| match ranked.is_empty() {
                true => breeding::scattered(site, &mut dice),
                false => next(site, &ranked, &mut dice),
            };
            let layouts: Vec<Layout> = (0..size).map(draw).collect();
            let played = layouts.into_par_iter().map(|it| site.play(it)).inspect(|_| count.step());
            let mut young = played.collect::<Result<Vec<Tried>>>()?;
            let mean = young.iter().map(|it| it.hold_out.seconds).sum::<f64>() / size as f64;
            let sample = young.iter().map(|it| it.hold_out.reading()).collect();
            // The young win ties, so that a population drifts across a plateau.
            young.append(&mut ranked);
            young.sort_by(|a, b| b.hold_out.seconds.total_cmp(&a.hold_out.seconds));
            young.dedup_by(|a, b| a.layout == b.layout);
            young.truncate(size);
            ranked = young;
            let HoldOut { seconds: best, ending: best_ending, .. } = ranked[0].hold_out;
            let evaluations = generation * size as u64;
            history.push(Generation { evaluations, best, mean, best_ending, sample });
        }
        Ok(Found { best: ranked.swap_remove(0), history })
    }
}
