//! One order of events: each pod goes where the scheduler would put it.

use rustc_hash::FxHashMap;

use super::ids::PodSetId;
use super::pod_set::Slots;
use super::run::{Move, Run};
use super::tie_breaker::TieBreaker;

/// A pod set's pods past this many take the next node that fits, unscored.
pub const SCORED_PODS: u32 = 1_000;
/// No pod set gets more pods than this: 5,000 nodes hold 550,000.
const MOST_PODS: u32 = 600_000;
/// Once a run has placed this many, a pod set gets only its scored pods.
const MOST_PODS_OF_ALL: usize = 1_200_000;
/// A StatefulSet's ordinals are tried until this many have failed.
const MOST_FAILED_ORDINALS: u32 = 256;

/// Places in a list of moves.
#[derive(Default)]
struct LatestMoves {
    of_pod_set: FxHashMap<PodSetId, usize>,
    eviction: Option<usize>,
}

impl LatestMoves {
    fn note(&mut self, moves: &[Move], first: usize) {
        for (at, step) in moves.iter().enumerate().skip(first) {
            self.of_pod_set.insert(step.pod_set, at);
            if !step.victims.is_empty() {
                self.eviction = Some(at);
            }
        }
    }
}

impl Run<'_, '_> {
    /// One scheduling cycle for a watched pod set.
    pub fn schedule(&mut self, pod_set: PodSetId, slot: u32, ties: &mut TieBreaker) -> Option<Move> {
        let mut score_cache = std::mem::take(&mut self.score_cache);
        let (view, nodes) = (self.view(pod_set), self.snapshot.nodes.count());
        let scored = self.state.placed(pod_set) < SCORED_PODS;
        let enough = if scored { view.prefilter.profile.nodes_to_find(nodes) } else { 1 };
        let feasible = view.first_feasible(slot, self.state.cursor, enough);
        let next_start = feasible.get(enough - 1).map(|last| (*last + 1) % nodes);
        let best = score_cache.best(view, feasible);
        self.score_cache = score_cache;
        if let Some(&node) = best.get(ties.below(best.len())) {
            self.state.cursor = next_start.unwrap_or(self.state.cursor);
            return Some(Move::new(pod_set, slot, node));
        }
        let ways = self.best_preemptions(pod_set, slot, if scored { (nodes / 10).max(100) } else { 1 });
        let step = ways.get(ties.below(ways.len()))?.clone();
        if !scored {
            self.state.cursor = step.node;
        }
        Some(step)
    }

    /// Places as many of the pod set's pods as it can, and adds the moves to `moves`. Watches the pod set.
    pub fn fill(&mut self, pod_set: PodSetId, ties: &mut TieBreaker, moves: &mut Vec<Move>) {
        self.watch(&[pod_set]);
        let (prefilter, wanted) = (self.snapshot.prefilter(pod_set), self.snapshot.wanted(pod_set));
        let allowed = if moves.len() < MOST_PODS_OF_ALL { MOST_PODS } else { SCORED_PODS };
        let mut failures_left = match prefilter.pod_set.slots {
            Slots::Pinned(_) => wanted,
            _ if prefilter.slots_overtake() => MOST_FAILED_ORDINALS,
            _ => 1,
        };
        let mut slot = self.state.open_slot(pod_set, 0);
        while slot < wanted && failures_left > 0 && self.state.placed(pod_set) < allowed {
            match self.schedule(pod_set, slot, ties) {
                Some(step) => {
                    self.apply(&step);
                    moves.push(step);
                }
                None => failures_left -= 1,
            }
            slot = self.state.open_slot(pod_set, slot + 1);
        }
    }

    /// Whether all the pod set's pods get a node, if each takes the next one that fits and evicts only if it must.
    pub(super) fn fits_in_turn(&mut self, pod_set: PodSetId) -> bool {
        self.watch(&[pod_set]);
        while !self.is_complete(pod_set) && self.state.placed(pod_set) < SCORED_PODS {
            let slot = self.state.open_slot(pod_set, 0);
            let node = self.view(pod_set).first_feasible(slot, self.state.cursor, 1).pop();
            let step = node.map(|node| Move::new(pod_set, slot, node));
            let Some(step) = step.or_else(|| self.best_preemptions(pod_set, slot, 1).pop()) else { break };
            self.state.cursor = step.node;
            self.apply(&step);
        }
        self.is_complete(pod_set)
    }

    /// Fills the pod sets in turn, and again while that helps: a pod may wait for one that comes later.
    pub fn settle(&mut self, order: &[PodSetId], ties: &mut TieBreaker) -> Vec<Move> {
        self.settle_with(order, &mut |run, pod_set, moves| run.fill(pod_set, ties, moves))
    }

    pub(super) fn settle_with(
        &mut self,
        order: &[PodSetId],
        fill: &mut dyn FnMut(&mut Self, PodSetId, &mut Vec<Move>),
    ) -> Vec<Move> {
        let (mut moves, mut latest) = (Vec::new(), LatestMoves::default());
        let mut tried_at = vec![None; order.len()];
        loop {
            let before = moves.len();
            for (&pod_set, tried_at) in order.iter().zip(&mut tried_at) {
                if !self.is_complete(pod_set) && tried_at.is_none_or(|at| self.may_help(pod_set, &latest, at)) {
                    let first = moves.len();
                    fill(self, pod_set, &mut moves);
                    latest.note(&moves, first);
                    *tried_at = Some(moves.len() - usize::from(self.helps_itself_later(pod_set, &moves)));
                }
            }
            if moves.len() == before {
                return moves;
            }
        }
    }

    /// Whether a pod that found no node after so many moves may find one now.
    fn may_help(&self, pod_set: PodSetId, latest: &LatestMoves, tried_at: usize) -> bool {
        let prefilter = self.snapshot.prefilter(pod_set);
        let mut helpers = prefilter.helping_counters().flat_map(|counter| counter.pod_sets());
        let has_moved = |helper| latest.of_pod_set.get(&helper).is_some_and(|&at| at >= tried_at);
        !prefilter.eligible.is_clear() && (latest.eviction >= Some(tried_at) || helpers.any(has_moved))
    }

    /// The pod set's last move may have made room for a slot of its own that was passed over.
    fn helps_itself_later(&self, pod_set: PodSetId, moves: &[Move]) -> bool {
        self.snapshot.prefilter(pod_set).slots_overtake() && moves.last().is_some_and(|step| step.pod_set == pod_set)
    }
}
