//! A workload for which the cluster as listed is not enough, and what could help it.

use std::collections::BTreeSet;

use super::existing_nodes::ExistingNodes;
use super::label_choice::LabelRequirements;
use super::node_filters::PreparedPod;
use super::options::{ExpansionOption, FoundOptions, OptionSearch};
use super::pod_counts::PodCounts;
use super::pools::Pools;
use super::refusal::{NodeUnknown, PoolRefusal};
use crate::kube::{Controller, Node, ObjectKey, Workload};
use crate::scheduler::ids::PoolId;

/// Kubernetes supports no more nodes than this in a cluster.
pub const MOST_NEW_NODES: u32 = 5_000;
const MOST_MISSING_PODS: u32 = 50_000;

pub struct NodeNeed<'a> {
    pub workload: &'a Workload,
    pub(super) pod: PreparedPod,
    pub labels: LabelRequirements,
    pub counts: PodCounts,
    /// One of its pods waits, or may. Otherwise it has only a warning about more pods than it has now.
    pub is_short: bool,
    /// The most pods that it may ever want at once.
    pub peak: u32,
    pub options: Vec<ExpansionOption>,
    pub refusals: Vec<(PoolId, PoolRefusal)>,
    pub unknown: Option<NodeUnknown>,
    /// A node that would take its pod once that node has recovered.
    pub unavailable_node: Option<&'a Node>,
}

impl<'a> NodeNeed<'a> {
    /// `max_replicas` is that of its HorizontalPodAutoscaler.
    pub fn new(
        workload: &'a Workload,
        counts: PodCounts,
        is_short: bool,
        max_replicas: u32,
        pools: &Pools<'_>,
        existing: &ExistingNodes<'a>,
    ) -> Self {
        let (pod, labels) = (pools.empty_table.prepare(&workload.pod), LabelRequirements::new(&workload.pod));
        let (mut found, mut unavailable_node) = (FoundOptions::default(), None);
        if !counts.fails_prefilter {
            // A DaemonSet's pods follow nodes, and never cause one.
            if workload.controller != Controller::DaemonSet && workload.pod.node_name.is_none() {
                found = OptionSearch { pools, pod: &pod, per_node: counts.per_node }.run(&labels);
            }
            found.unknowns.extend(existing.unknown(&pod, &labels, counts.needs_zone));
            unavailable_node = existing.unavailable(&pod);
        }
        let FoundOptions { options, refusals, unknowns } = found;
        let unknown = unknowns.into_iter().min_by_key(|unknown| unknown.is_in_best_case);
        let peak = counts.wanted.max(max_replicas).max(1);
        Self { workload, pod, labels, counts, is_short, peak, options, refusals, unknown, unavailable_node }
    }

    pub fn id(&self) -> ObjectKey {
        self.workload.id
    }

    /// The pools that can add a node for it.
    pub fn pools(&self) -> BTreeSet<PoolId> {
        self.options.iter().map(|option| option.pool).collect()
    }

    /// Whether an existing node may be better for it than listed, or a new one better than is known.
    pub fn is_uncertain(&self) -> bool {
        self.unknown.is_some() || self.unavailable_node.is_some()
    }

    /// An empty node that suits its pod would take it, wherever the other pods are, if it is in the right domain.
    pub fn needs_only_room(&self) -> bool {
        self.counts.competes_only_for_nodes
    }

    /// Whether its spread constraints may count the node.
    pub fn may_count(&self, node: &Node) -> bool {
        self.pod.selects(node) || self.workload.pod.spread.iter().any(|it| it.hard && !it.honours_affinity)
    }

    pub fn is_expendable(&self) -> bool {
        self.refusals.iter().any(|&(_, refusal)| refusal == PoolRefusal::Expendable)
    }

    /// It wants more than can be simulated in good time.
    pub fn is_too_large(&self) -> bool {
        let each = self.options.iter().map(ExpansionOption::most_per_node).max().unwrap_or(u32::MAX);
        self.counts.missing > MOST_MISSING_PODS || self.counts.missing / each > MOST_NEW_NODES
    }

    /// Whether one of the nodes has the labels and the size for its pod, if it were empty.
    pub fn suits_any(&self, nodes: &[Node], pools: &Pools<'_>) -> bool {
        let mut table = pools.empty_table.clone();
        nodes.iter().filter(|node| self.pod.selects(node)).any(|node| {
            let id = table.add(node);
            table.room(&self.pod, id, &[]) > 0
        })
    }
}
