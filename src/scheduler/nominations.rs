//! Pods that go to the nodes for which an autoscaler meant them.

use super::ids::PodSetId;
use super::past_placements::{PastPlacements, PlacementRecall};
use super::pod_set::Slots;
use super::run::{Move, Run};
use super::tie_breaker::TieBreaker;

/// A pod may have to wait for one that comes later. What still waits after so many passes goes wherever it fits.
const MOST_PASSES: usize = 3;

impl Run<'_, '_> {
    /// As `settle`, but each pod first tries the nodes for which its pod set is nominated.
    pub fn settle_as_nominated(&mut self, order: &[PodSetId], past: Option<&PastPlacements>) -> Vec<Move> {
        let snapshot = self.snapshot;
        let mut moves = Vec::new();
        if order.iter().any(|&pod_set| !snapshot.pod_sets[pod_set].nominated.is_empty()) {
            for _ in 0..MOST_PASSES {
                for &pod_set in order {
                    self.fill_nominated(pod_set, &mut moves);
                }
            }
        }
        moves.extend(match past.map(|past| PlacementRecall::new(past, self)) {
            Some(mut recall) => self.settle_with(order, &mut |run, pod_set, moves| recall.fill(run, pod_set, moves)),
            None => self.settle(order, &mut TieBreaker::new(0)),
        });
        moves
    }

    /// The nominated nodes take turns, so that a spread among them holds at each step.
    pub fn fill_nominated(&mut self, pod_set: PodSetId, moves: &mut Vec<Move>) {
        let snapshot = self.snapshot;
        if self.is_complete(pod_set) {
            return;
        }
        if matches!(snapshot.pod_sets[pod_set].slots, Slots::Pinned(_)) {
            return self.fill(pod_set, &mut TieBreaker::new(0), moves);
        }
        let mut open = snapshot.pod_sets[pod_set].nominated.clone();
        for binding in self.state.bindings(snapshot, pod_set) {
            if let Ok(index) = open.binary_search_by_key(&binding.node, |&(node, _)| node) {
                open[index].1 = open[index].1.saturating_sub(1);
            }
        }
        open.retain(|&(node, pods)| pods > 0 && snapshot.prefilter(pod_set).eligible.contains(node));
        if open.is_empty() {
            return;
        }
        self.watch(&[pod_set]);
        let (mut slot, mut next) = (self.state.open_slot(pod_set, 0), 0);
        while slot < snapshot.wanted(pod_set) && self.view(pod_set).prefilter(slot).is_none() {
            let view = self.view(pod_set);
            let mut in_turn = (next..open.len()).chain(0..next);
            let Some(index) = in_turn.find(|&at| open[at].1 > 0 && view.passes(slot, open[at].0)) else { return };
            let step = Move::new(pod_set, slot, open[index].0);
            self.apply(&step);
            moves.push(step);
            open[index].1 -= 1;
            (slot, next) = (self.state.open_slot(pod_set, slot + 1), index + 1);
        }
    }
}
