//! Results, stored under the hash of everything that went into them.

use std::hash::{BuildHasher, Hash, RandomState};

use crate::syntax::RecentResults;

/// Keeps only the latest result for each key, so that editing a file again and again takes no more memory.
pub struct ResultCache<T> {
    pub is_enabled: bool,
    /// Random, so that nobody can prepare two inputs with the same hash.
    seed: RandomState,
    /// By the hash of the key: the hash of the content, and the result.
    results: RecentResults<(u64, T)>,
}

impl<T: Clone> ResultCache<T> {
    pub fn new(is_enabled: bool) -> Self {
        Self { is_enabled, seed: RandomState::new(), results: RecentResults::default() }
    }

    /// Calls `compute` unless a result with the same key and content is stored. Errors are not stored.
    ///
    /// `key` holds the inputs other than the content of files, such as their names. `content` returns `None` if it
    /// cannot tell all of the content, and the result is then not stored.
    pub fn get_or_compute<C: Hash, E>(
        &self,
        key: impl Hash,
        content: impl FnOnce() -> Option<C>,
        compute: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let Some(content) = (if self.is_enabled { content() } else { None }) else { return compute() };
        let (key, content) = (self.seed.hash_one(key), self.seed.hash_one(content));
        if let Some((_, result)) = self.results.get(key).filter(|(known, _)| *known == content) {
            return Ok(result);
        }
        let result = compute()?;
        self.results.insert(key, (content, result.clone()));
        Ok(result)
    }

    pub fn forget_unused(&self) {
        self.results.forget_unused();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The stored result if there is one, and otherwise `fresh`.
    fn get(cache: &ResultCache<u32>, name: &str, text: &str, fresh: u32) -> u32 {
        cache.get_or_compute(name, || Some(text), || Ok::<_, ()>(fresh)).unwrap()
    }

    #[test]
    fn a_result_is_reused_until_its_content_changes() {
        let cache = ResultCache::new(true);
        assert_eq!(get(&cache, "a", "old", 1), 1);
        assert_eq!(get(&cache, "b", "old", 2), 2);
        assert_eq!(get(&cache, "a", "old", 3), 1);
        assert_eq!(get(&cache, "a", "new", 4), 4);
        assert_eq!(get(&cache, "a", "old", 5), 5);
    }

    #[test]
    fn errors_and_results_of_unknown_content_are_not_stored() {
        let cache = ResultCache::new(true);
        assert_eq!(cache.get_or_compute("a", || Some(()), || Err(())), Err(()));
        assert_eq!(cache.get_or_compute("a", || None::<()>, || Ok::<_, ()>(1)), Ok(1));
        assert_eq!(cache.get_or_compute("a", || Some(()), || Ok::<_, ()>(2)), Ok(2));
    }
}
