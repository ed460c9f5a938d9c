//! Sharing jobs among threads.

use crate::contract::counters::Tally;

/// Does `work` on every job, on up to `threads` threads, and sums what they count. Each thread takes
/// the next job when it is free, so a slow job holds no other up.
pub(crate) fn share<T>(
    threads: usize,
    jobs: impl Iterator<Item = T> + Send,
    work: impl Fn(T, &mut Tally) + Sync,
) -> Tally {
    match threads {
        #[cfg(feature = "rayon")]
        2.. => {
            let jobs = std::sync::Mutex::new(jobs);
            let next = || jobs.lock().ok()?.next();
            fork(threads.min(rayon::current_num_threads()), &|| {
                drain(std::iter::from_fn(next), &work)
            })
        }
        _ => drain(jobs, &work),
    }
}

fn drain<T>(jobs: impl Iterator<Item = T>, work: &impl Fn(T, &mut Tally)) -> Tally {
    let mut tally = Tally::default();
    jobs.for_each(|job| work(job, &mut tally));
    tally
}

#[cfg(feature = "rayon")]
fn fork(threads: usize, run: &(impl Fn() -> Tally + Sync)) -> Tally {
    let total = std::sync::Mutex::new(Tally::default());
    let help = || {
        let tally = run();
        total.lock().into_iter().for_each(|mut total| *total += tally);
    };
    rayon::in_place_scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| help()));
        help();
    });
    total.into_inner().unwrap_or_default()
}
