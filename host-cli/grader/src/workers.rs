//! Shares work among a fixed number of threads.
//!
//! Submissions are shared out first. A thread that finds none left helps with the cases of those
//! that are still running, so one slow submission does not leave the other cores idle.
//!
//! A thread that waits for its helpers takes no other work, as one of rayon's would. Otherwise a
//! finished submission could be kept from being stored by another student's slow cases.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicUsize};
use std::thread::{self, Scope};

pub struct Workers {
    idle: AtomicIsize,
}

impl Workers {
    /// The thread that first calls [`map`](Self::map) is one of the `count`.
    pub fn new(count: usize) -> Self {
        Self { idle: AtomicIsize::new(isize::try_from(count).unwrap_or(isize::MAX) - 1) }
    }

    /// The results of `work` for each index below `len`, in order. The work may call this itself.
    pub fn map<T: Send + Sync>(&self, len: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let results: Vec<_> = (0..len).map(|_| OnceLock::new()).collect();
        let (next, work) =
            (AtomicUsize::new(0), |index| _ = OnceLock::set(&results[index], work(index)));
        thread::scope(|scope| self.drain(scope, &next, len, &work));
        // This thread counted as idle while it waited for its helpers.
        self.idle.fetch_sub(1, Relaxed);
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    fn drain<'s>(
        &'s self,
        scope: &'s Scope<'s, '_>,
        next: &'s AtomicUsize,
        len: usize,
        work: &'s (impl Fn(usize) + Sync),
    ) {
        let recruit = || self.idle.fetch_update(Relaxed, Relaxed, |it| (it > 0).then(|| it - 1));
        while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(|&it| it < len) {
            if index + 1 < len && recruit().is_ok() {
                scope.spawn(move || self.drain(scope, next, len, work));
            }
            work(index);
        }
        self.idle.fetch_add(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn every_worker_joins_in_and_the_results_keep_their_order() {
        let (workers, together) = (Workers::new(3), Barrier::new(3));
        let nested = workers.map(1, |_| workers.map(6, |index| (together.wait(), index).1));
        assert_eq!(nested, [[0, 1, 2, 3, 4, 5]]);
        assert_eq!(workers.idle.into_inner(), 2);
    }
}
