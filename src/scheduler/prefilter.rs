//! What the plugins work out once for each pod set: upstream's PreFilter and PreScore.

use std::sync::Arc;

use index_vec::IndexVec;

use super::counter::Counter;
use super::ids::{CounterId, IdSet, NodeSet, PodSetId};
use super::nodes::Topology;
use super::plugins::Filter;
use super::pod_set::{PodSet, Slots};
use super::prefilter_input::PreFilterInput;
use super::profile::Profile;
use super::storage::{Claimant, Needs, Replica, Storage};
use super::{filters, scores};
use crate::kube::{HOSTNAME, Pod};

pub struct PreFilterState<'a> {
    pub pod_set: &'a PodSet,
    pub profile: &'a Profile,
    pub counters: IndexVec<CounterId, Counter>,
    /// The filters' counters come first, and the scores' after them.
    pub(super) filtering: usize,
    pub node_affinity: filters::NodeAffinityFilter,
    pub taints: filters::TaintToleration,
    pub ports: filters::NodePorts,
    pub resources: filters::NodeResourcesFit,
    pub spread: filters::PodTopologySpread,
    pub pod_affinity: filters::InterPodAffinity,
    pub needs: Needs,
    pub scoring: scores::Scoring,
    /// The nodes that pass every filter that no other pod can change.
    pub eligible: Arc<NodeSet>,
    pub preempts: bool,
}

impl<'a> PreFilterState<'a> {
    pub(super) fn new(mut input: PreFilterInput<'_, 'a>, storage: &Storage<'_>) -> Self {
        let PreFilterInput { nodes, id, pod_set, pod, profile, .. } = input;
        let node_affinity = filters::NodeAffinityFilter::new(&input);
        let taints = filters::TaintToleration::new(nodes, pod);
        let constraints = filters::SpreadConstraints::new(&input, &node_affinity.own, &taints.tolerated);
        let ports = filters::NodePorts::new(&mut input);
        let spread = filters::PodTopologySpread::new(&mut input, &constraints);
        let pod_affinity = filters::InterPodAffinity::new(&mut input);
        let filtering = input.counters.len();
        let scoring = scores::Scoring::new(&mut input, &constraints);

        let mut eligible = match &pod_set.slots {
            Slots::Pinned(pinned) => IdSet::new(nodes.count(), pinned.iter().copied()),
            Slots::Any(_) | Slots::Numbered { .. } => nodes.every(),
        };
        for filter in &profile.filters {
            match filter {
                Filter::NodeUnschedulable if !taints.tolerates_cordon => eligible.difference_with(&nodes.cordoned),
                Filter::NodeName if pod.node_name.is_some() => {
                    let named = pod.node_name.and_then(|name| nodes.named(name));
                    eligible.intersect_with(&IdSet::new(nodes.count(), named));
                }
                Filter::TaintToleration => eligible.intersect_with(&taints.tolerated),
                Filter::NodeAffinity => node_affinity.narrow(&mut eligible),
                _ => {}
            }
        }
        let storage_filters: Vec<Filter> = profile.filters.iter().copied().filter(|it| it.is_of_storage()).collect();
        let needs = if pod.volumes.is_empty() && pod.device_claims.is_empty() || storage_filters.is_empty() {
            Needs::default()
        } else {
            let mut allowed = NodeSet::clone(&node_affinity.own);
            allowed.intersect_with(&taints.tolerated);
            if !taints.tolerates_cordon {
                allowed.difference_with(&nodes.cordoned);
            }

            storage.prepare(Claimant { id, owner: pod_set.name, pod, allowed: &allowed }, storage_filters)
        };
        let mut resources = filters::NodeResourcesFit::new(profile, input.columns, &input.groups[id].requests);
        if let Some(node) = pod.node_name.and_then(|name| nodes.named(name)) {
            resources.ignore_missing(input.columns, &nodes.all[node]);
        }
        Self {
            pod_set,
            profile,
            resources,
            counters: input.counters,
            filtering,
            node_affinity,
            taints,
            ports,
            spread,
            pod_affinity,
            needs,
            scoring,
            eligible: nodes.share(eligible),
            // A kubelet makes room only for critical pods.
            preempts: if pod.node_name.is_some() {
                pod.priority >= Pod::CRITICAL
            } else {
                pod.preempts && profile.preempts
            },
        }
    }

    pub fn replica(&self, slot: u32) -> Replica<'_> {
        Replica { needs: &self.needs, ordinal: self.pod_set.slots.ordinal(slot) }
    }

    pub fn filter_counters(&self) -> &[Counter] {
        &self.counters.raw[..self.filtering]
    }

    /// A pod of one slot may fit where that of another does not.
    pub fn slots_differ(&self) -> bool {
        matches!(self.pod_set.slots, Slots::Pinned(_)) || self.needs.differs_by_ordinal()
    }

    /// A later slot can get a node while an earlier one has none.
    pub fn slots_overtake(&self) -> bool {
        self.slots_differ() && !matches!(self.pod_set.slots, Slots::Numbered { in_order: true, .. })
    }

    /// The counters in whose domains a pod can make this one schedulable, by affinity or by evening out a skew.
    pub fn helping_counters(&self) -> impl Iterator<Item = &Counter> {
        let spread = self.spread.constraints.iter().map(|constraint| constraint.counter);
        self.pod_affinity.required.iter().copied().chain(spread).map(|counter| &self.counters[counter])
    }

    /// A host port or anti-affinity keeps two of its pods off any one node.
    pub fn is_one_per_node(&self, own: PodSetId) -> bool {
        let mut terms = self.pod_set.pod.anti_affinity.required.iter().zip(&self.pod_affinity.forbidden);
        !self.ports.counters.is_empty()
            || terms.any(|(term, &counter)| term.topology_key == HOSTNAME && self.counters[counter].counts(own))
    }

    /// The topologies in whose domains a pod of `other` keeps this one out.
    pub fn topologies_excluding(&self, other: PodSetId) -> impl Iterator<Item = &Topology> {
        let counters = self.excluding_counters().map(|counter| &self.counters[counter]);
        counters.filter(move |counter| counter.counts(other)).map(|counter| &*counter.topology)
    }

    /// The counters in whose domains any pod keeps this one out.
    pub fn excluding_counters(&self) -> impl Iterator<Item = CounterId> {
        let ports = self.ports.counters.iter().map(|&(_, counter)| counter);
        let repelled = self.pod_affinity.repelled.iter().map(|&(_, counter)| counter);
        ports.chain(self.pod_affinity.forbidden.iter().copied()).chain(repelled)
    }
}
