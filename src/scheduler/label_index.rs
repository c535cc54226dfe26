//! Finds the pods that a selector may match, without looking at the others.

use index_vec::Idx;
use rustc_hash::FxHashMap;

use crate::kube::{Labels, Operator, Selector, Sym};
use crate::syntax::order::Order;

pub struct LabelIndex<I> {
    count: usize,
    /// Each list is sorted.
    by_label: FxHashMap<(Sym, Sym), Vec<I>>,
}

impl<I> Default for LabelIndex<I> {
    fn default() -> Self {
        Self { count: 0, by_label: FxHashMap::default() }
    }
}

impl<I: Idx> LabelIndex<I> {
    /// Every id is added, in order.
    pub fn add(&mut self, id: I, labels: &Labels) {
        self.count += 1;
        for label in labels.iter() {
            self.by_label.entry(label).or_default().push(id);
        }
    }

    /// A sorted superset of those that match.
    pub fn candidates(&self, selector: &Selector) -> Vec<I> {
        let listed = selector.requirements.iter().filter(|requirement| requirement.operator == Operator::In);
        let lists = listed.map(|requirement| {
            requirement.values.iter().filter_map(|&value| self.by_label.get(&(requirement.key, value)))
        });
        let Some(shortest) = lists.min_by_key(|lists| lists.clone().map(Vec::len).sum::<usize>()) else {
            return (0..self.count).map(I::from_usize).collect();
        };
        let mut ids: Vec<I> = shortest.flatten().copied().collect();
        ids.order();
        ids.dedup();
        ids
    }
}
