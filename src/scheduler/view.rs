//! The cluster as one pod set sees it at one moment: the filters, run against a state.

use index_vec::IndexSlice;

use super::counter::{CurrentCounts, DomainCounts, Tally};
use super::filters::{Reason, TaintToleration};
use super::ids::{ColumnId, CounterId, GroupId, NodeId, PodSetId};
use super::plugins::Filter;
use super::prefilter::PreFilterState;
use super::snapshot::Snapshot;
use super::state::State;
use super::storage::{Held, Refusal};

#[derive(Clone, Copy)]
pub struct View<'v, 'a> {
    pub snapshot: &'v Snapshot<'a>,
    pub state: &'v State,
    pub pod_set: PodSetId,
    pub prefilter: &'v PreFilterState<'a>,
    pub tallies: CurrentCounts<'v>,
}

/// The pod set's counters, counted afresh.
pub fn tally(snapshot: &Snapshot<'_>, state: &State, pod_set: PodSetId) -> Tally {
    let nodes_of = |group: GroupId| state.bindings(snapshot, group).map(|binding| binding.node);
    snapshot.prefilter(pod_set).counters.iter().map(|counter| counter.tally(nodes_of)).collect()
}

impl<'v, 'a> View<'v, 'a> {
    /// `counts` are from `tally`, and up to date.
    pub fn new(
        snapshot: &'v Snapshot<'a>,
        state: &'v State,
        pod_set: PodSetId,
        counts: &'v IndexSlice<CounterId, [DomainCounts]>,
    ) -> Self {
        let prefilter = snapshot.prefilter(pod_set);
        Self { snapshot, state, pod_set, prefilter, tallies: CurrentCounts { counters: &prefilter.counters, counts } }
    }

    /// The slots whose pods exist and have no node. Of pods that are all alike, only the first.
    pub fn waiting(self) -> impl Iterator<Item = u32> {
        let next = move |&slot: &u32| {
            if self.prefilter.slots_overtake() { Some(self.state.open_slot(self.pod_set, slot + 1)) } else { None }
        };
        let open = std::iter::successors(Some(self.state.open_slot(self.pod_set, 0)), next);
        open.take_while(move |&slot| slot < self.snapshot.wanted(self.pod_set))
    }

    /// What is left of a resource on the node.
    #[inline]
    pub fn free(self, column: ColumnId, node: NodeId) -> i64 {
        self.snapshot.columns.free(&self.state.usage, column, node)
    }

    /// How many more of the pods the node has resources for.
    pub fn room(self, node: NodeId) -> u64 {
        self.prefilter.resources.room(&self.snapshot.columns, &self.state.usage, node)
    }

    fn storage_filters(self) -> impl Iterator<Item = Filter> {
        self.prefilter.needs.filters.iter().copied()
    }

    /// What keeps the pod from every node at once.
    pub fn prefilter(self, slot: u32) -> Option<Refusal> {
        self.prefilter_with(slot, &self.state.held)
    }

    pub(super) fn prefilter_with(self, slot: u32, held: &Held) -> Option<Refusal> {
        let storage = &self.snapshot.storage;
        self.storage_filters().find_map(|filter| storage.prefilter(filter, self.prefilter.replica(slot), held))
    }

    /// The eligible nodes for the slot, beginning at `start` and wrapping around.
    pub fn candidates(self, slot: u32, start: NodeId) -> impl Iterator<Item = NodeId> {
        let (eligible, pin) = (&self.prefilter.eligible, self.prefilter.pod_set.slots.pin(slot));
        let [first, second] = match pin {
            Some(node) => [node.index()..node.index() + 1, 0..0],
            None => [start.index()..eligible.len(), 0..start.index()],
        };
        first.chain(second).map(NodeId::new).filter(|&node| eligible.contains(node))
    }

    /// Whether an eligible node passes the remaining filters.
    #[inline]
    pub fn passes(self, slot: u32, node: NodeId) -> bool {
        self.prefilter.resources.passes(&self.snapshot.columns, &self.state.usage, node)
            && (self.prefilter.filter_counters().is_empty() || self.passes_topology_filters(node))
            && (self.prefilter.needs.is_empty() || self.passes_storage_filters(slot, node, &self.state.held))
    }

    pub(super) fn passes_topology_filters(&self, node: NodeId) -> bool {
        let (prefilter, tallies) = (self.prefilter, self.tallies);
        prefilter.ports.reasons(tallies, node).next().is_none()
            && prefilter.spread.reasons(tallies, node).next().is_none()
            && prefilter.pod_affinity.unmet(tallies, node).next().is_none()
            && prefilter.pod_affinity.conflicts(tallies, node).next().is_none()
    }

    pub(super) fn passes_storage_filters(&self, slot: u32, node: NodeId, held: &Held) -> bool {
        let storage = &self.snapshot.storage;
        self.storage_filters().all(|filter| storage.filter(filter, self.prefilter.replica(slot), held, node).is_none())
    }

    /// The nodes that would take the pod now.
    pub fn feasible(self, slot: u32) -> impl Iterator<Item = NodeId> {
        self.feasible_from(slot, NodeId::new(0))
    }

    fn feasible_from(self, slot: u32, start: NodeId) -> impl Iterator<Item = NodeId> {
        let is_open = self.prefilter(slot).is_none();
        let candidates = if is_open { Some(self.candidates(slot, start)) } else { None };
        candidates.into_iter().flatten().filter(move |&node| self.passes(slot, node))
    }

    /// The first `enough` of those from `start` on. Most of a large check is spent here, so each column is looked up once.
    pub fn first_feasible(self, slot: u32, start: NodeId, enough: usize) -> Vec<NodeId> {
        let Self { snapshot, state, prefilter, .. } = self;
        if !prefilter.needs.is_empty() || prefilter.pod_set.slots.pin(slot).is_some() {
            return self.feasible_from(slot, start).take(enough).collect();
        }
        let (has_room, is_alone) =
            (prefilter.resources.test(&snapshot.columns, &state.usage), prefilter.filter_counters().is_empty());
        let mut found = Vec::with_capacity(enough.min(prefilter.eligible.len()));
        for range in [start.index()..prefilter.eligible.len(), 0..start.index()] {
            for node in range.map(NodeId::new) {
                if found.len() == enough {
                    return found;
                }
                if prefilter.eligible.contains(node)
                    && has_room(node)
                    && (is_alone || self.passes_topology_filters(node))
                {
                    found.push(node);
                }
            }
        }
        found
    }

    /// Every reason for which one filter rejects the node.
    pub fn reasons(self, filter: Filter, slot: u32, node: NodeId) -> Vec<Reason> {
        let mut reasons = Vec::new();
        self.add_reasons(filter, slot, node, &mut reasons);
        reasons
    }

    /// The same, without allocating.
    pub fn add_reasons(&self, filter: Filter, slot: u32, node: NodeId, reasons: &mut Vec<Reason>) {
        let Self { snapshot, state, prefilter, tallies, .. } = *self;
        let (pod, host) = (&prefilter.pod_set.pod, &snapshot.nodes.all[node]);
        match filter {
            Filter::NodeUnschedulable => {
                if host.cordoned && !prefilter.taints.tolerates_cordon {
                    reasons.push(Reason::Cordoned);
                }
            }
            Filter::NodeName => {
                if pod.node_name.is_some_and(|name| name != host.name) {
                    reasons.push(Reason::OtherNodeNamed);
                }
            }
            Filter::TaintToleration => reasons.extend(TaintToleration::untolerated(host, pod).map(Reason::Taint)),
            Filter::NodeAffinity => prefilter.node_affinity.add_reasons(node, reasons),
            Filter::NodePorts => reasons.extend(prefilter.ports.reasons(tallies, node)),
            Filter::NodeResourcesFit => {
                reasons.extend(prefilter.resources.reasons(&snapshot.columns, &state.usage, node))
            }
            Filter::PodTopologySpread => reasons.extend(prefilter.spread.reasons(tallies, node)),
            Filter::InterPodAffinity => {
                reasons.extend(prefilter.pod_affinity.unmet(tallies, node));
                reasons.extend(prefilter.pod_affinity.conflicts(tallies, node));
            }
            _ if prefilter.needs.is_empty() => {}
            _ => {
                let (replica, held) = (prefilter.replica(slot), &state.held);
                let mut refusal = snapshot.storage.prefilter(filter, replica, held);
                if refusal.is_none() && self.prefilter(slot).is_none() {
                    refusal = snapshot.storage.filter(filter, replica, held, node);
                }
                reasons.extend(refusal.map(Reason::Storage));
            }
        }
    }

    /// The profile's filters, without those that can't reject any node for this pod set.
    pub fn active_filters(self) -> Vec<Filter> {
        let (prefilter, nodes) = (self.prefilter, self.snapshot.nodes);
        let is_active = |filter: &Filter| match filter {
            Filter::NodeUnschedulable => !nodes.cordoned.is_clear(),
            Filter::NodeName => prefilter.pod_set.pod.node_name.is_some(),
            Filter::TaintToleration => !prefilter.taints.tolerated.is_full(),
            Filter::NodeAffinity => !prefilter.eligible.is_full(),
            Filter::NodePorts => !prefilter.ports.counters.is_empty(),
            Filter::NodeResourcesFit => true,
            Filter::PodTopologySpread => !prefilter.spread.constraints.is_empty(),
            Filter::InterPodAffinity => !prefilter.filter_counters().is_empty(),
            _ => !prefilter.needs.is_empty(),
        };
        prefilter.profile.filters.iter().copied().filter(is_active).collect()
    }

    /// Every reason for which any filter rejects the node, in the filters' order.
    pub fn all_reasons(self, slot: u32, node: NodeId) -> Vec<Reason> {
        let mut reasons = Vec::new();
        for &filter in &self.prefilter.profile.filters {
            self.add_reasons(filter, slot, node, &mut reasons);
        }
        reasons
    }
}
