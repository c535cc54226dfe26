//! Work on all cores, with the results in the order of the input.
//!
//! rayon's iterators are compiled again for each closure, several times over. Here rayon sees only `dyn` closures.

use std::mem;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// Enough that the threads end at about the same time.
const BATCHES_PER_THREAD: usize = 32;

/// Only the closure runs in parallel. The iterator itself is drained first, so it should be cheap.
pub trait Parallel: Iterator<Item: Send> + Sized {
    fn par_map<R: Send>(self, work: impl Fn(Self::Item) -> R + Sync) -> Vec<R> {
        map(self.map(WorkSlot::Waiting).collect(), &|| (), &|(), item| work(item))
    }

    /// Each thread that takes part gets one state from `init`.
    fn par_map_init<S, R: Send>(
        self,
        init: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Self::Item) -> R + Sync,
    ) -> Vec<R> {
        map(self.map(WorkSlot::Waiting).collect(), &init, &work)
    }

    /// Does all the work, so that the error is always that of the first item that fails.
    fn par_try_map<R: Send, E: Send>(self, work: impl Fn(Self::Item) -> Result<R, E> + Sync) -> Result<Vec<R>, E> {
        self.par_map(work).into_iter().collect()
    }

    fn par_flat_map<I: IntoIterator<Item: Send>>(self, work: impl Fn(Self::Item) -> I + Sync) -> Vec<I::Item> {
        flat_map(self.collect(), &|item, results| results.extend(work(item)))
    }

    fn par_filter_map<R: Send>(self, work: impl Fn(Self::Item) -> Option<R> + Sync) -> Vec<R> {
        self.par_flat_map(work)
    }

    fn par_filter(self, keep: impl Fn(&Self::Item) -> bool + Sync) -> Vec<Self::Item> {
        self.par_flat_map(|item| keep(&item).then_some(item))
    }

    fn par_for_each(self, work: impl Fn(Self::Item) + Sync) {
        self.par_map(work);
    }
}

impl<I: Iterator<Item: Send>> Parallel for I {}

/// Runs both closures, at once if a thread is free.
pub fn join<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    let (mut one, mut other) = (None, None);
    run_both(Box::new(|| one = Some(first())), Box::new(|| other = Some(second())));
    one.zip(other).expect("both closures have run")
}

/// A result takes the place of its item, to save memory.
enum WorkSlot<T, R> {
    Waiting(T),
    Running,
    Done(R),
}

fn map<S, T: Send, R: Send>(
    mut slots: Vec<WorkSlot<T, R>>,
    init: &(dyn Fn() -> S + Sync),
    work: &(dyn Fn(&mut S, T) -> R + Sync),
) -> Vec<R> {
    let count = slots.len();
    let batches = Mutex::new(slots.chunks_mut(batch_size(count)));
    let next_batch = || batches.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(count, &|| {
        let mut state = None;
        while let Some(batch) = next_batch() {
            for slot in batch {
                if let WorkSlot::Waiting(item) = mem::replace(slot, WorkSlot::Running) {
                    *slot = WorkSlot::Done(work(state.get_or_insert_with(init), item));
                }
            }
        }
    });
    let result = |slot| match slot {
        WorkSlot::Done(result) => result,
        WorkSlot::Waiting(_) | WorkSlot::Running => unreachable!("every batch has run"),
    };
    slots.into_iter().map(result).collect()
}

/// `work` adds the results for one item to a list.
fn flat_map<T: Send, R: Send>(items: Vec<T>, work: &(dyn Fn(T, &mut Vec<R>) + Sync)) -> Vec<R> {
    let (count, size) = (items.len(), batch_size(items.len()));
    let mut lists: Vec<Vec<R>> = Vec::new();
    lists.resize_with(count.div_ceil(size), Vec::new);
    let waiting = Mutex::new((lists.iter_mut(), items.into_iter()));
    let next_batch = || {
        let (lists, items) = &mut *waiting.lock().unwrap_or_else(PoisonError::into_inner);
        Some((lists.next()?, Vec::from_iter(items.take(size))))
    };
    on_threads(count, &|| {
        while let Some((results, batch)) = next_batch() {
            for item in batch {
                work(item, results);
            }
        }
    });
    let mut all = Vec::with_capacity(lists.iter().map(Vec::len).sum());
    for mut results in lists {
        all.append(&mut results);
    }
    all
}

fn batch_size(items: usize) -> usize {
    items.div_ceil(rayon::current_num_threads() * BATCHES_PER_THREAD).max(1)
}

#[inline(never)]
fn on_threads(at_most: usize, work: &(dyn Fn() + Sync)) {
    (0..rayon::current_num_threads().min(at_most)).into_par_iter().for_each(|_| work());
}

#[inline(never)]
fn run_both(first: Box<dyn FnOnce() + Send + '_>, second: Box<dyn FnOnce() + Send + '_>) {
    rayon::join(first, second);
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::{Parallel, join};

    #[test]
    fn results_keep_the_order_of_the_items() {
        for count in [0, 1, 2, 63, 64, 65, 10_000] {
            let copies = |item: usize| vec![item; item % 3];
            assert_eq!((0..count).par_map(|item| item), Vec::from_iter(0..count));
            assert_eq!((0..count).par_flat_map(copies), Vec::from_iter((0..count).flat_map(copies)));
        }
        assert_eq!(join(|| 1, || "two"), (1, "two"));
    }

    #[test]
    fn the_first_error_is_returned() {
        assert_eq!((0..1000).par_try_map(|item| if item < 400 { Ok(item) } else { Err(item) }), Err(400));
    }

    #[test]
    fn each_thread_makes_at_most_one_state() {
        let states = AtomicUsize::new(0);
        (0..10_000).par_map_init(|| states.fetch_add(1, Ordering::Relaxed), |_, item| item);
        assert!(states.into_inner() <= rayon::current_num_threads());
    }
}
