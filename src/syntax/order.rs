//! Stable sorts that share one copy of the algorithm.
//!
//! The standard library's is compiled again for each closure, and is over 10 kB of machine code each time.

use std::cmp::Ordering;

/// Each method gives the same order as the slice's `sort` method with the same ending.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = sorting_swaps(self.len(), &mut |one, other| compare(&self[one], &self[other]));
        apply(&swaps, self);
    }

    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if self.len() > 1 {
            let keys: Vec<K> = self.iter().map(key).collect();
            apply(&sorting_swaps(keys.len(), &mut |one, other| keys[one].cmp(&keys[other])), self);
        }
    }
}

/// For each place in turn, the place to swap it with. Empty if the items are in order already.
#[inline(never)]
fn sorting_swaps(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|place| compare(place - 1, place).is_le()) {
        return Vec::new();
    }
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    for place in 0..count {
        // An earlier swap may have moved the item on.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

fn apply<T>(swaps: &[usize], items: &mut [T]) {
    for (place, &source) in swaps.iter().enumerate() {
        items.swap(place, source);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn agrees_with_the_standard_stable_sort(items: Vec<(u8, u8)>) {
            let key = |item: &(u8, u8)| item.0 % 8;
            let (mut expected, mut by_key, mut by_cached_key) = (items.clone(), items.clone(), items);
            expected.sort_by_key(key);
            by_key.order_by_key(key);
            by_cached_key.order_by_cached_key(key);
            prop_assert_eq!(&by_key, &expected);
            prop_assert_eq!(&by_cached_key, &expected);
        }
    }
}
