//! Places a pod set as an earlier simulation did, if all that the filters and the scores would read is the same.
//!
//! An editor simulates after each keystroke, and few keystrokes move a pod.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::counter::Counter;
use super::ids::{ByPodSet, NodeId, PodSetId};
use super::placement::SCORED_PODS;
use super::prefilter::PreFilterState;
use super::run::{Move, Run};
use super::snapshot::Snapshot;
use super::tie_breaker::TieBreaker;
use crate::syntax::RecentResults;
use crate::syntax::parallel::Parallel;

/// Each pod's slot and node, and where the next search begins.
pub type PastPlacements = RecentResults<(Arc<[(u32, NodeId)]>, NodeId)>;

/// Follows one run from move to move.
pub struct PlacementRecall<'p> {
    past: &'p PastPlacements,
    /// A hash of the nodes, and of what is requested on each.
    cluster: u64,
    /// For each pod set, a hash of what no other pod changes. `None` if it is not to be remembered.
    fixed: ByPodSet<Option<u64>>,
}

impl<'p> PlacementRecall<'p> {
    pub fn new(past: &'p PastPlacements, run: &Run<'_, '_>) -> Self {
        let (snapshot, usage, mut hasher) = (run.snapshot, &run.state.usage, DefaultHasher::new());
        snapshot.nodes.all.iter().for_each(|node| (node.name, &node.labels).hash(&mut hasher));
        (&snapshot.columns.capacity, &usage.used, &usage.scored).hash(&mut hasher);
        let fixed = snapshot.pod_sets.indices().par_map(|pod_set| fixed_inputs(snapshot, pod_set));
        Self { past, cluster: hasher.finish(), fixed: fixed.into() }
    }

    /// `Run::fill`, in which the first of equal nodes wins.
    pub fn fill(&mut self, run: &mut Run<'_, '_>, pod_set: PodSetId, moves: &mut Vec<Move>) {
        let (first, key) = (moves.len(), self.key(run, pod_set));
        if let Some((pods, cursor)) = key.and_then(|key| self.past.get(key)) {
            run.watch(&[]);
            moves.extend(pods.iter().map(|&(slot, node)| Move::new(pod_set, slot, node)));
            moves[first..].iter().for_each(|step| run.apply(step));
            run.state.cursor = cursor;
        } else {
            run.fill(pod_set, &mut TieBreaker::new(0), moves);
            // Preemption reads much more than the key covers.
            if let Some(key) = key
                && run.is_complete(pod_set)
                && moves[first..].iter().all(|step| step.victims.is_empty())
            {
                self.past.insert(
                    key,
                    (moves[first..].iter().map(|step| (step.slot, step.node)).collect(), run.state.cursor),
                );
            }
        }
        if moves.len() > first {
            let (groups, mut hasher) = (&run.snapshot.groups, DefaultHasher::new());
            (self.cluster, &groups[pod_set].requests).hash(&mut hasher);
            for step in &moves[first..] {
                (step.node, step.victims.len()).hash(&mut hasher);
                step.victims.iter().for_each(|victim| (victim.node, &groups[victim.group].requests).hash(&mut hasher));
            }
            self.cluster = hasher.finish();
        }
    }

    /// It has no ids of pods, because those all shift when a workload comes or goes.
    fn key(&self, run: &Run<'_, '_>, pod_set: PodSetId) -> Option<u64> {
        let (snapshot, state, mut hasher) = (run.snapshot, &run.state, DefaultHasher::new());
        if state.placed(pod_set) > 0 {
            return None;
        }
        (self.fixed[pod_set]?, self.cluster, state.cursor).hash(&mut hasher);
        for (index, counter) in snapshot.prefilter(pod_set).counters.iter_enumerated() {
            for &(group, weight) in &counter.groups {
                state.bindings(snapshot, group).for_each(|binding| (index, binding.node, weight).hash(&mut hasher));
            }
        }
        Some(hasher.finish())
    }
}

fn fixed_inputs(snapshot: &Snapshot<'_>, pod_set: PodSetId) -> Option<u64> {
    // No `..`, so that a new field cannot be forgotten. `eligible` stands for `node_affinity` and `taints`.
    let PreFilterState {
        pod_set: wanted,
        profile,
        counters,
        filtering,
        node_affinity: _,
        taints: _,
        ports,
        resources,
        spread,
        pod_affinity,
        needs,
        scoring,
        eligible,
        preempts: _,
    } = snapshot.prefilter(pod_set);
    if !needs.is_empty() || wanted.slots.count() > SCORED_PODS {
        return None;
    }
    let mut hasher = DefaultHasher::new();
    (&wanted.slots, &snapshot.groups[pod_set].requests).hash(&mut hasher);
    (&profile.scores, &profile.strategy, profile.nodes_to_find(snapshot.nodes.count())).hash(&mut hasher);
    (filtering, ports, resources, spread, pod_affinity, scoring, eligible).hash(&mut hasher);
    for counter @ Counter { topology, groups: _, nodes, compared } in counters {
        (topology.key, nodes, compared, counter.weight(pod_set.into())).hash(&mut hasher);
    }
    Some(hasher.finish())
}
