//! Topology spread constraints that say `DoNotSchedule`.

use super::Reason;
use crate::kube::{Requirement, Selector, Spread};
use crate::scheduler::counter::{Counter, CurrentCounts};
use crate::scheduler::ids::{CounterId, NodeId, NodeSet};
use crate::scheduler::nodes::Topology;
use crate::scheduler::plugins::Filter;
use crate::scheduler::pod_set::Slots;
use crate::scheduler::prefilter_input::PreFilterInput;

/// The pod's constraints, hard and soft, or else the profile's defaults.
pub struct SpreadConstraints<'s> {
    pub all: Vec<Spread>,
    matching: &'s NodeSet,
    tolerated: &'s NodeSet,
}

impl<'s> SpreadConstraints<'s> {
    pub fn new(input: &PreFilterInput<'_, '_>, matching: &'s NodeSet, tolerated: &'s NodeSet) -> Self {
        let mut all = input.pod.spread.to_vec();
        if all.is_empty() {
            let services = input.services.iter().map(|(key, value)| Requirement::equal(key, value));
            let controller = input.pod_set.selector.iter().flat_map(|selector| selector.requirements.iter().cloned());
            let selector = Selector { requirements: services.chain(controller).collect() };
            if !selector.is_empty() {
                let defaults = input.profile.default_spread.iter();
                all.extend(defaults.map(|default| Spread { selector: Some(selector.clone()), ..default.clone() }));
            }
        }
        Self { all, matching, tolerated }
    }

    /// The nodes that have the label of every hard, or of every soft, constraint.
    pub fn labelled(&self, input: &PreFilterInput<'_, '_>, hard: bool) -> NodeSet {
        let mut nodes = input.nodes.every();
        for spread in self.all.iter().filter(|spread| spread.hard == hard) {
            nodes.intersect_with(&input.nodes.topology(spread.topology_key).labelled);
        }
        nodes
    }

    /// Those of `nodes` that the constraint's two policies let it count.
    pub fn included(&self, spread: &Spread, mut nodes: NodeSet) -> NodeSet {
        if spread.honours_affinity {
            nodes.intersect_with(self.matching);
        }
        if spread.honours_taints {
            nodes.intersect_with(self.tolerated);
        }
        nodes
    }

    /// An empty selector counts no pod, though it matches the incoming one.
    pub fn counter(input: &PreFilterInput<'_, '_>, spread: &Spread, topology: &std::sync::Arc<Topology>) -> Counter {
        let groups = input.groups;
        let selector = spread.selector.as_ref().filter(|selector| !selector.is_empty());
        let labelled = selector.into_iter().flat_map(|selector| groups.labelled(selector));
        let counted = labelled.filter(|&id| groups[id].pod.namespace == input.pod.namespace);
        Counter::new(topology, counted)
    }
}

#[derive(Hash)]
pub struct HardConstraint {
    pub spread: Spread,
    /// Its place in the pod's list. `None` for one of the profile's defaults.
    pub index: Option<usize>,
    pub counter: CounterId,
    /// The most by which a domain's count may exceed the least one, before the pod is added.
    pub slack: i64,
    /// There are fewer domains than `minDomains`, so the least count is taken to be 0.
    pub too_few_domains: bool,
}

#[derive(Hash)]
pub struct PodTopologySpread {
    pub constraints: Vec<HardConstraint>,
}

impl PodTopologySpread {
    pub fn new(input: &mut PreFilterInput<'_, '_>, all: &SpreadConstraints<'_>) -> Self {
        let mut constraints = Vec::new();
        let enabled = input.profile.has(Filter::PodTopologySpread);
        for (index, spread) in all.all.iter().enumerate().filter(|(_, spread)| spread.hard && enabled) {
            let topology = input.nodes.topology(spread.topology_key);
            let nodes = all.included(spread, all.labelled(input, true));
            let compared = topology.domains_of(&nodes);
            let too_few_domains = (compared.count() as i64) < spread.min_domains;
            let mut counter = Counter {
                nodes: Some(input.nodes.share(nodes)),
                compared: Some(compared),
                ..SpreadConstraints::counter(input, spread, topology)
            };
            // A DaemonSet's pod has affinity to its one node, and so is compared with no other.
            if matches!(input.pod_set.slots, Slots::Pinned(_)) && spread.honours_affinity {
                counter.groups.clear();
            }
            let own = spread.selector.as_ref().is_some_and(|selector| selector.matches(&input.pod.labels));
            constraints.push(HardConstraint {
                spread: spread.clone(),
                index: if input.pod.spread.is_empty() { None } else { Some(index) },
                counter: input.count(counter),
                slack: spread.max_skew - i64::from(own),
                too_few_domains,
            });
        }
        Self { constraints }
    }

    pub fn reasons<'a>(&'a self, tallies: CurrentCounts<'a>, node: NodeId) -> impl Iterator<Item = Reason> + 'a {
        self.constraints.iter().enumerate().filter_map(move |(index, constraint)| {
            let Some(count) = tallies.at(constraint.counter, node) else {
                return Some(Reason::SpreadLabelMissing(index));
            };
            let least = if constraint.too_few_domains { 0 } else { tallies.counts[constraint.counter].least };
            (count - least > constraint.slack).then_some(Reason::Skew(index))
        })
    }
}
