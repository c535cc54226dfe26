//! Preferred node affinity and PreferNoSchedule taints: both add up weights that only the node decides.

use crate::kube::Effect;
use crate::scheduler::ids::{NodeId, NodeSet};
use crate::scheduler::plugins::MAX_SCORE;
use crate::scheduler::prefilter_input::PreFilterInput;

#[derive(Hash)]
pub struct NodeWeights(Vec<(i64, NodeSet)>);

impl NodeWeights {
    pub fn of_affinity(input: &PreFilterInput<'_, '_>) -> Self {
        let preferred = input.pod.node_affinity.preferred.iter().chain(&input.profile.added_affinity.preferred);
        Self(preferred.map(|liked| (liked.weight, input.nodes.in_term(&liked.term))).collect())
    }

    pub fn of_taints(input: &PreFilterInput<'_, '_>) -> Self {
        let soft = input.nodes.taints.iter().filter(|(taint, _)| taint.effect == Effect::PreferNoSchedule);
        Self(soft.filter(|(taint, _)| !input.pod.tolerates(taint)).map(|(_, nodes)| (1, nodes.clone())).collect())
    }

    pub fn sum(&self, node: NodeId) -> i64 {
        self.0.iter().filter(|(_, nodes)| nodes.contains(node)).map(|(weight, _)| weight).sum()
    }

    /// As shares of the highest sum. `None` if there are no weights.
    pub fn normalized(&self, nodes: &[NodeId]) -> Option<Vec<i64>> {
        if self.0.is_empty() {
            return None;
        }
        let sums: Vec<i64> = nodes.iter().map(|&node| self.sum(node)).collect();
        let highest = sums.iter().copied().max().unwrap_or(0).max(1);
        Some(sums.into_iter().map(|sum| MAX_SCORE * sum / highest).collect())
    }
}
