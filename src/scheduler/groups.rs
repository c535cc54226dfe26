//! All pods, new and running, indexed by label.

use std::sync::Arc;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::amounts::{Columns, Requested};
use super::ids::{ByNode, ByPodSet, GroupId, HostId, IdSet, NodeId, PodSetId, RunningPodId};
use super::label_index::LabelIndex;
use super::nodes::Nodes;
use super::pod_set::PodSet;
use super::running::{PodIndex, RunningPods};
use super::running_requests::{Group, RunningRequests, class_value};
use super::terms::{TermEffect, TermIndex};
use crate::kube::{Labels, Lookup, NAMESPACE_NAME, ObjectStore, PodTerm, RunningPod, Selector, Sym};

/// Whether a term selects a pod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    No,
    /// It depends on the labels of a namespace that is not listed.
    Perhaps,
    Yes,
}

pub struct Groups<'a> {
    pub pod_sets: ByPodSet<Group>,
    pod_sets_by_label: LabelIndex<PodSetId>,
    pod_sets_by_host_port: FxHashMap<i64, Vec<PodSetId>>,
    pod_set_terms: TermIndex,

    running: &'a [RunningPod],
    index: Arc<PodIndex>,
    requests: Arc<RunningRequests>,
    /// The pods that have no node, although the index gives them one.
    pub(super) evicted: IdSet<RunningPodId>,
    node_of_host: IndexVec<HostId, Option<NodeId>>,
    host_of_node: ByNode<Option<HostId>>,

    /// Each namespace's labels, and whether they are known to be complete.
    namespaces: FxHashMap<Sym, (Labels, bool)>,
}

impl<G: Into<GroupId>> std::ops::Index<G> for Groups<'_> {
    type Output = Group;

    #[inline]
    fn index(&self, group: G) -> &Group {
        match group.into() {
            GroupId::PodSet(pod_set) => &self.pod_sets[pod_set],
            GroupId::Running(pod) => &self.requests.groups[pod],
        }
    }
}

impl<'a> Groups<'a> {
    pub fn new(
        pod_sets: &[PodSet],
        running: RunningPods<'a>,
        nodes: &Nodes<'_>,
        columns: &Columns,
        store: &ObjectStore,
    ) -> Self {
        let index = running.index();
        let priorities = index.priority_classes.iter().map(|&class| class_value(class, store)).collect();
        let count = |_: &_| Arc::new(RunningRequests::new(running.all, &index.on_host, columns, store));
        let new = Group::each(pod_sets.iter().map(|pod_set| &pod_set.pod), columns, store);
        let mut groups = Self {
            pod_sets: ByPodSet::from_vec(new),
            pod_sets_by_label: LabelIndex::default(),
            pod_sets_by_host_port: FxHashMap::default(),
            pod_set_terms: TermIndex::default(),
            running: running.all,
            requests: index.requests.get((columns.names.raw.clone(), priorities), count),
            evicted: IdSet::new(running.len(), running.evicted()),
            node_of_host: index_vec![None; index.on_host.len()],
            host_of_node: nodes.all.iter().map(|node| index.hosts.get(&node.name).copied()).collect(),
            namespaces: FxHashMap::default(),
            index,
        };
        // Of nodes with one name, the first gets the pods.
        for (node, host) in groups.host_of_node.iter_mut_enumerated() {
            if let Some(id) = *host
                && *groups.node_of_host[id].get_or_insert(node) != node
            {
                *host = None;
            }
        }
        for (id, group) in groups.pod_sets.iter_enumerated() {
            groups.pod_sets_by_label.add(id, &group.pod.labels);
            groups.pod_set_terms.add(id.into(), &group.pod);
            for port in &group.pod.host_ports {
                groups.pod_sets_by_host_port.entry(port.port).or_default().push(id);
            }
        }
        for name in pod_sets.iter().map(|pod_set| pod_set.pod.namespace).chain(groups.index.namespaces.iter().copied())
        {
            groups.namespaces.entry(name).or_insert_with(|| namespace_labels(name, store));
        }
        groups
    }

    pub fn ids(&self) -> impl Iterator<Item = GroupId> {
        self.pod_sets.indices().map(GroupId::PodSet).chain(self.requests.groups.indices().map(GroupId::Running))
    }

    pub(super) fn lowest_running_priority(&self) -> Option<i32> {
        self.requests.lowest_priority
    }

    /// A running pod's node, if the inventory lists that node.
    pub(super) fn node_of(&self, pod: RunningPodId) -> Option<NodeId> {
        if self.evicted.contains(pod) { None } else { self.node_of_host[self.index.host_of[pod]?] }
    }

    /// The node's running pods, with the evicted ones.
    pub(super) fn on_node(&self, node: NodeId) -> &[RunningPodId] {
        self.host_of_node[node].map_or(&[], |host| &self.index.on_host[host])
    }

    /// The same, in the order in which preemption spares them.
    pub(super) fn by_rank(&self, node: NodeId) -> &[RunningPodId] {
        self.host_of_node[node].map_or(&[], |host| self.requests.by_rank(host, &self.index.on_host[host], self.running))
    }

    /// What the running pods request of each node.
    pub(super) fn usage(&self, columns: &Columns) -> Requested {
        let mut usage = Requested::new(columns, self.host_of_node.len());
        for (node, host) in self.host_of_node.iter_enumerated() {
            if let Some(host) = *host {
                usage.add(&self.requests.totals[host], node, 1);
            }
        }
        for pod in self.evicted.iter() {
            if let Some(node) = self.index.host_of[pod].and_then(|host| self.node_of_host[host]) {
                usage.add(&self.requests.groups[pod].requests, node, -1);
            }
        }
        usage
    }

    /// The running pods that are being deleted.
    pub fn terminating(&self) -> impl Iterator<Item = GroupId> {
        self.index.terminating.iter().copied().map(GroupId::Running)
    }

    pub(super) fn with_host_port(&self, port: i64) -> impl Iterator<Item = GroupId> {
        let new = self.pod_sets_by_host_port.get(&port).into_iter().flatten().copied().map(GroupId::PodSet);
        new.chain(self.index.by_host_port.get(&port).into_iter().flatten().copied().map(GroupId::Running))
    }

    /// Each affinity term, with the groups that have it. Some of them may fail `is_present`.
    pub(super) fn terms(&self) -> impl Iterator<Item = (&PodTerm, &Vec<(GroupId, TermEffect)>)> {
        self.pod_set_terms.0.iter().chain(&self.index.terms.0)
    }

    /// It is a pod set, or a running pod that has a node.
    pub(super) fn is_present(&self, group: GroupId) -> bool {
        match group {
            GroupId::PodSet(_) => true,
            GroupId::Running(pod) => self.node_of(pod).is_some(),
        }
    }

    /// The pod sets that `selector` matches in any namespace, sorted.
    pub fn labelled_pod_sets(&self, selector: &Selector) -> Vec<PodSetId> {
        let mut pod_sets = self.pod_sets_by_label.candidates(selector);
        pod_sets.retain(|&pod_set| selector.matches(&self[pod_set].pod.labels));
        pod_sets
    }

    /// The pod sets and the running pods that `selector` matches in any namespace, sorted.
    pub fn labelled(&self, selector: &Selector) -> Vec<GroupId> {
        let running = self.index.by_label.candidates(selector).into_iter().map(GroupId::Running);
        let running = running.filter(|&group| self.is_present(group) && selector.matches(&self[group].pod.labels));
        self.labelled_pod_sets(selector).into_iter().map(GroupId::PodSet).chain(running).collect()
    }

    /// The groups that `term` selects at least as surely as `least`, sorted.
    pub fn selected(&self, term: &PodTerm, least: Match) -> Vec<GroupId> {
        let mut groups = term.selector.as_ref().map(|selector| self.labelled(selector)).unwrap_or_default();
        groups.retain(|&group| self.covers(term, self[group].pod.namespace) >= least);
        groups
    }

    /// Whether `term` looks for pods in the namespace.
    pub fn covers(&self, term: &PodTerm, namespace: Sym) -> Match {
        if term.namespaces.contains(&namespace) {
            return Match::Yes;
        }
        let Some((selector, (labels, known))) = term.namespace_selector.as_ref().zip(self.namespaces.get(&namespace))
        else {
            return Match::No;
        };
        let each = selector.requirements.iter().map(|requirement| {
            if !known && requirement.key != NAMESPACE_NAME {
                return Match::Perhaps;
            }
            if requirement.matches(labels) { Match::Yes } else { Match::No }
        });
        each.min().unwrap_or(Match::Yes)
    }
}

fn namespace_labels(name: Sym, store: &ObjectStore) -> (Labels, bool) {
    let lookup = store.get("Namespace", "", &name);
    let mut labels = lookup.found().map(|object| Labels::read(object.at("metadata.labels"))).unwrap_or_default();
    labels.set(NAMESPACE_NAME, name);
    (labels, !matches!(lookup, Lookup::Unknown))
}
