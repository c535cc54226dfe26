//! The nodes that come nearest to taking a pod, and what keeps it from them.

use rustc_hash::FxHashMap;

use super::facts::{Facts, PodSetOwner};
use super::labels::RequiredLabels;
use super::tolerations;
use crate::kube::{Node, Pod, Taint};
use crate::scheduler::{ColumnId, CounterId, GroupId, NodeId, Reason, View};
use crate::syntax::order::Order;

/// One constraint that a node does not meet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    /// By its index among the pod's `RequiredLabels`.
    Label(usize),
    Filter(Reason),
}

pub struct Diagnosis<'d, 'a> {
    pub facts: Facts<'d, 'a>,
    pub view: View<'d, 'a>,
    pub slot: u32,
    pub owner: PodSetOwner<'d>,
    /// Without these the pod would get one of `nodes`. The likeliest mistake comes first.
    pub failures: Vec<Failure>,
    pub nodes: Vec<NodeId>,
    pub labels: RequiredLabels,
    /// A volume, a device or an affinity term that alone keeps the pod from some other node.
    pub tie: Option<(Reason, NodeId)>,
}

// The distance to a node: how unlikely it is that the author meant the pod for it, given what fails there.
const TYPO: u32 = 1;
const CROWDED: u32 = 2;
const RESERVED: u32 = 3;
const UNFIT: u32 = 4;
const RULED_OUT: u32 = 5;
const NEVER_MEANT: u32 = 9;

impl<'d, 'a> Diagnosis<'d, 'a> {
    /// `slot` has no feasible node.
    pub fn new(facts: Facts<'d, 'a>, view: View<'d, 'a>, slot: u32) -> Self {
        let (nodes, pod_set) = (view.snapshot.nodes, view.prefilter.pod_set);
        let labels = RequiredLabels::new(&pod_set.pod, nodes);
        let only = pod_set.slots.pin(slot).or(pod_set.pod.node_name.and_then(|name| nodes.named(name)));
        let mut best: Option<(u32, Vec<(u32, Failure)>)> = None;
        let (mut nearest, mut tie) = (Vec::new(), None);
        let mut distances = FxHashMap::default();
        let (filters, mut reasons, mut failures) = (view.active_filters(), Vec::new(), Vec::new());
        for node in only.map_or(0..nodes.count(), |node| node.index()..node.index() + 1).map(NodeId::new) {
            failures.clear();
            for &filter in &filters {
                view.add_reasons(filter, slot, node, &mut reasons);
            }
            for reason in reasons.drain(..) {
                let distance = match reason {
                    Reason::NodeAffinity => {
                        for (index, is_typo) in labels.unmet(node) {
                            failures.push((if is_typo { TYPO } else { RULED_OUT }, Failure::Label(index)));
                        }
                        continue;
                    }
                    Reason::Taint(taint) if taint == Taint::cordon() && nodes.cordoned.contains(node) => continue,
                    // In `what-if`, the cordon is the very change that is asked about.
                    Reason::Cordoned if !facts.applies => NEVER_MEANT,
                    Reason::Insufficient(column) => shortage_distance(view, column, node, &mut distances),
                    _ => *distances.entry(reason.clone()).or_insert_with(|| distance(view, &reason)),
                };
                failures.push((distance, Failure::Filter(reason)));
            }
            if let [(_, Failure::Filter(reason @ (Reason::Storage(_) | Reason::PodAffinity(_))))] = failures.as_slice()
            {
                tie.get_or_insert_with(|| (reason.clone(), node));
            }
            failures.order_by_key(|&(distance, _)| distance);
            let total = failures.iter().map(|(distance, _)| distance).sum();
            match &best {
                Some((_, known)) if *known == failures => nearest.push(node),
                Some((least, _)) if *least <= total => {}
                _ => (best, nearest) = (Some((total, failures.clone())), vec![node]),
            }
        }
        let mut failures: Vec<Failure> = best.unwrap_or_default().1.into_iter().map(|(_, failure)| failure).collect();
        // Nothing else is known about a node that does not exist.
        if failures.first() == Some(&Failure::Filter(Reason::OtherNodeNamed)) {
            failures.truncate(1);
        }
        Self { facts, view, slot, owner: facts.owners[view.pod_set], failures, nodes: nearest, labels, tie }
    }

    pub fn pod(&self) -> &'a Pod {
        &self.view.prefilter.pod_set.pod
    }

    pub fn nearest(&self) -> impl Iterator<Item = &'a Node> + Clone {
        self.nodes.iter().map(|&node| &self.view.snapshot.nodes.all[node])
    }

    /// The first of the nearest nodes. There is one wherever there is a failure.
    pub fn node(&self) -> &'a Node {
        &self.view.snapshot.nodes.all[self.nodes[0]]
    }

    /// The workload's pods that have a node.
    pub fn placed(&self) -> u32 {
        self.owner.kept + self.view.state.placed(self.view.pod_set)
    }

    /// The first group, other than the pod's own workload, that a counter finds in the domain of a nearest node.
    pub fn neighbour(&self, counter: CounterId) -> Option<GroupId> {
        let (snapshot, counter) = (self.view.snapshot, &self.view.tallies.counters[counter]);
        let domain = counter.topology.domain(self.nodes[0]);
        let is_there = |&group: &GroupId| {
            self.view.state.bindings(snapshot, group).any(|binding| counter.topology.domain(binding.node) == domain)
        };
        counter.groups.iter().map(|&(group, _)| group).filter(|&group| !self.is_own(group)).find(is_there)
    }

    fn is_own(&self, group: GroupId) -> bool {
        let id = self.owner.workload.id;
        match group {
            GroupId::Running(pod) => self.view.snapshot.running[pod].belongs_to(id),
            GroupId::PodSet(pod_set) => self.facts.owners[pod_set].workload.id == id,
        }
    }
}

/// `known` remembers the distance to a node that has none of the resource.
fn shortage_distance(view: View<'_, '_>, column: ColumnId, node: NodeId, known: &mut FxHashMap<Reason, u32>) -> u32 {
    let capacity = &view.snapshot.columns.capacity[column];
    let where_none = || if capacity.iter().all(|&has| has == 0) { TYPO } else { NEVER_MEANT - 1 };
    match capacity[node] {
        0 => *known.entry(Reason::Insufficient(column)).or_insert_with(where_none),
        has if has < view.snapshot.groups[view.pod_set].requests.of(column) => UNFIT,
        _ => CROWDED,
    }
}

fn distance(view: View<'_, '_>, reason: &Reason) -> u32 {
    let (prefilter, tallies) = (view.prefilter, view.tallies);
    let on_no_node = |counter: CounterId| tallies.counters[counter].topology.labelled.is_clear();
    match reason {
        Reason::Taint(taint)
            if tolerations::near_miss(&prefilter.pod_set.pod, taint, view.snapshot.nodes).is_some() =>
        {
            TYPO
        }
        Reason::Taint(taint) if taint.key.starts_with("node-role.kubernetes.io/") => NEVER_MEANT,
        Reason::Taint(_) | Reason::Cordoned => RESERVED,
        Reason::Port(_)
        | Reason::Insufficient(_)
        | Reason::Skew(_)
        | Reason::PodAntiAffinity(_)
        | Reason::Repelled(_) => CROWDED,
        Reason::Storage(_) => UNFIT,
        Reason::SpreadLabelMissing(index) if on_no_node(prefilter.spread.constraints[*index].counter) => TYPO,
        Reason::PodAffinity(term) if tallies.counts[prefilter.pod_affinity.required[*term]].total == 0 => TYPO,
        Reason::OtherNodeNamed => 0,
        Reason::SpreadLabelMissing(_) | Reason::PodAffinity(_) | Reason::NodeAffinity | Reason::AddedAffinity => {
            RULED_OUT
        }
    }
}
