//! Results that are kept for as long as they are in use, by the hash of their inputs.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

/// A result outlasts so many rounds in which nothing asks for it, because an edit is often undone.
const ROUNDS_KEPT: u32 = 16;

/// Each result has the number of rounds since it was used.
pub struct RecentResults<T>(Mutex<FxHashMap<u64, (T, u32)>>);

impl<T> Default for RecentResults<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> fmt::Debug for RecentResults<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("RecentResults")
    }
}

impl<T: Clone> RecentResults<T> {
    pub fn get(&self, key: u64) -> Option<T> {
        let mut results = self.results();
        let (result, rounds_unused) = results.get_mut(&key)?;
        *rounds_unused = 0;
        Some(result.clone())
    }

    pub fn insert(&self, key: u64, result: T) {
        self.results().insert(key, (result, 0));
    }

    /// Ends a round.
    pub fn forget_unused(&self) {
        self.results().retain(|_, (_, rounds_unused)| {
            *rounds_unused += 1;
            *rounds_unused <= ROUNDS_KEPT
        });
    }

    fn results(&self) -> MutexGuard<'_, FxHashMap<u64, (T, u32)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_result_that_is_in_use_outlasts_many_rounds() {
        let (results, used, idle) = (RecentResults::default(), 1, 2);
        results.insert(used, "used");
        results.insert(idle, "idle");
        for _ in 0..=ROUNDS_KEPT {
            assert_eq!(results.get(used), Some("used"));
            results.forget_unused();
        }
        assert_eq!(results.get(idle), None);
    }
}
