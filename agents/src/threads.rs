//! Sharing jobs among threads.

use crate::contract::counters::Tally;

/// Does `work` on every job, on up to `threads` threads, and sums what they count. Each thread takes
/// the next job when it is free, so a slow job holds no other up. As in steering, the caller works
/// from the front and the next thread from the back, so each mostly has the rows that it had before.
pub(crate) fn share<T>(
    threads: usize,
    jobs: impl DoubleEndedIterator<Item = T> + Send,
    work: impl Fn(T, &mut Tally) + Sync,
) -> Tally {
    match threads {
        #[cfg(feature = "rayon")]
        2.. => {
            let jobs = std::sync::Mutex::new(jobs);
            fork(threads.min(rayon::current_num_threads()), &|number| {
                let next = || {
                    if number % 2 == 1 {
                        jobs.lock().ok()?.next_back()
                    } else {
                        jobs.lock().ok()?.next()
                    }
                };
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
fn fork(threads: usize, run: &(impl Fn(usize) -> Tally + Sync)) -> Tally {
    let total = std::sync::Mutex::new(Tally::default());
    let help = &|number| {
        let tally = run(number);
        total.lock().into_iter().for_each(|mut total| *total += tally);
    };
    rayon::in_place_scope(|scope| {
        (1..threads).for_each(|number| scope.spawn(move |_| help(number)));
        help(0);
    });
    total.into_inner().unwrap_or_default()
}
