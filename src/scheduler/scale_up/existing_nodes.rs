//! How the nodes that exist may be better than the inventory lists them.

use rustc_hash::FxHashSet;

use super::label_choice::LabelRequirements;
use super::node_filters::{PreparedPod, ResourceTable};
use super::pools::Pools;
use super::refusal::{NodeUnknown, Unstated};
use crate::cluster::{is_autoscaler_taint, is_temporary};
use crate::kube::{HOSTNAME, Node, NodeTerm, Quantity, Sym, Taint, ZONE};
use crate::scheduler::filters::TaintToleration;
use crate::scheduler::ids::{ByNode, NodeId};

pub fn may_differ(node: &Node) -> bool {
    !node.source.open_labels.is_empty() || !node.source.open_resources.is_empty() || is_unavailable_for_now(node)
}

/// Whether the taint will go away. One that `what-if` has added stays.
fn is_lifted(node: &Node, taint: &Taint) -> bool {
    is_temporary(taint) && node.source.taints.iter().any(|(stated, _)| stated == taint)
}

/// Something keeps pods off the node for now, and something will repair or replace it.
fn is_unavailable_for_now(node: &Node) -> bool {
    let is_managed = node.pool.is_some() || node.taints.iter().any(is_autoscaler_taint);
    is_managed && (is_listed_as_cordoned(node) || temporary_taint(node).is_some())
}

fn is_listed_as_cordoned(node: &Node) -> bool {
    node.cordoned && node.source.cordon.is_some()
}

/// The taint that keeps pods off the node for now. `None` for a cordoned node, where the cordon is the better explanation.
pub fn temporary_taint(node: &Node) -> Option<Taint> {
    if is_listed_as_cordoned(node) {
        return None;
    }
    node.taints.iter().copied().find(|taint| taint.blocks_scheduling() && is_lifted(node, taint))
}

/// The node once it has recovered, and with plenty of each resource that is not stated.
pub fn at_best(node: &Node) -> Node {
    let mut best = node.clone();
    if is_unavailable_for_now(node) {
        best.cordoned &= node.source.cordon.is_none();
        best.taints.retain(|taint| !is_lifted(node, taint));
    }
    if let Some(allocatable) = &mut best.allocatable {
        node.source.open_resources.iter().for_each(|&name| allocatable.set(name.into(), Quantity::from_units(1 << 50)));
    }
    best
}

/// The nodes that may be better than listed. One stands for all the nodes of a pool that are alike.
pub struct ExistingNodes<'a> {
    /// Each as it is listed, and at its best.
    distinct: ByNode<(&'a Node, Node)>,
    at_best: ResourceTable,
    all: &'a [Node],
}

impl<'a> ExistingNodes<'a> {
    pub fn new(nodes: &'a [Node], pools: &Pools<'_>) -> Self {
        let mut existing = Self { distinct: ByNode::new(), at_best: pools.empty_table.clone(), all: nodes };
        let mut seen = FxHashSet::default();
        for node in nodes.iter().filter(|node| may_differ(node)) {
            let labels: Vec<_> = node.labels.iter().filter(|(key, _)| *key != HOSTNAME).collect();
            if !node.source.is_pool
                || seen.insert((node.pool, node.source.name.range(), labels, node.cordoned, &node.taints))
            {
                let best = at_best(node);
                existing.at_best.add(&best);
                existing.distinct.push((node, best));
            }
        }
        existing
    }

    /// The nodes that would take the pod at their best, if they had the right labels.
    fn suiting(&self, pod: &PreparedPod) -> impl Iterator<Item = &'a Node> {
        let suits = |(id, (_, best)): &(NodeId, &(&Node, Node))| {
            self.at_best.insufficient(pod, *id, &[]).next().is_none() && TaintToleration::passes(best, &pod.pod)
        };
        self.distinct.iter_enumerated().filter(suits).map(|(_, &(node, _))| node)
    }

    /// A node that would take the pod once it has recovered.
    pub(super) fn unavailable(&self, pod: &PreparedPod) -> Option<&'a Node> {
        self.suiting(pod).find(|node| !TaintToleration::passes(node, &pod.pod) && pod.selects(node))
    }

    /// Something unstated that could let a node take the pod. `needs_zone` says that a volume ties the pod to a zone.
    pub(super) fn unknown(
        &self,
        pod: &PreparedPod,
        wanted: &LabelRequirements,
        needs_zone: bool,
    ) -> Option<NodeUnknown> {
        let mut keys = Vec::from_iter(wanted.needed_keys.iter().copied());
        if needs_zone {
            keys.push(ZONE.into());
        }
        let unknowns = self.suiting(pod).filter_map(|node| {
            let assumed = wanted.terms.iter().filter_map(|term| assumed_label(node, term)).min()?;
            let is_open = |&key: &Sym| node.labels.get(key).is_none() && node.source.leaves_open(key);
            let label = assumed.or_else(|| keys.iter().copied().find(is_open));
            let requested = pod.requests.amounts.iter().map(|&(column, _)| self.at_best.columns.names[column]);
            let resource = requested.filter(|name| node.source.open_resources.contains(&name.as_str())).min();
            let unstated = label.map(Unstated::Label).or(resource.map(Unstated::Resource))?;
            Some(NodeUnknown {
                unstated,
                of: node.title(),
                location: node.source.name(),
                is_in_best_case: label.is_none(),
            })
        });
        // A pod that names a pool's node as this inventory does means that node.
        let is_named = |unknown: &NodeUnknown| {
            unknown.unstated == Unstated::Label(HOSTNAME.into()) && self.all.iter().any(|node| pod.selects(node))
        };
        unknowns.filter(|unknown| !is_named(unknown)).min_by_key(|unknown| unknown.is_in_best_case)
    }

    /// Whether some node may meet the term by a label that is not stated.
    pub fn relies_on_open_label(&self, term: &NodeTerm) -> bool {
        self.distinct.iter().any(|(node, _)| assumed_label(node, term).flatten().is_some())
    }
}

/// `None` if the node cannot meet the term; else the first unstated label, if any, that it would need.
fn assumed_label(node: &Node, term: &NodeTerm) -> Option<Option<Sym>> {
    let on_name = term.fields.iter().filter(|field| !field.accepts(Some(node.name))).map(|_| Sym::from(HOSTNAME));
    let on_labels = term.expressions.iter().filter(|requirement| !requirement.matches(&node.labels));
    let unmet: Vec<Sym> = on_labels.map(|requirement| requirement.key).chain(on_name).collect();
    if unmet.iter().all(|&key| node.source.leaves_open(key)) { Some(unmet.first().copied()) } else { None }
}
