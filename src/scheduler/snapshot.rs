//! Everything that stays the same while pods are placed.

use std::sync::OnceLock;

use index_vec::{IndexSlice, IndexVec};

use super::amounts::Columns;
use super::disruption_budgets::DisruptionBudgets;
use super::groups::Groups;
use super::ids::{ByPodSet, GroupId, PodSetId, RunningPodId};
use super::nodes::Nodes;
use super::pod_set::PodSet;
use super::prefilter::PreFilterState;
use super::prefilter_input::{PreFilterInput, incoming_terms, service_selectors};
use super::profile::Profiles;
use super::running::RunningPods;
use super::storage::{Storage, served_resources};
use crate::kube::{ObjectStore, RunningPod, Version};
use crate::syntax::parallel::Parallel;

pub struct Snapshot<'a> {
    pub nodes: &'a Nodes<'a>,
    pub pod_sets: &'a IndexSlice<PodSetId, [PodSet]>,
    pub running: &'a IndexSlice<RunningPodId, [RunningPod]>,
    pub store: &'a ObjectStore,

    pub columns: Columns,
    pub groups: Groups<'a>,
    pub storage: Storage<'a>,

    prefilters: ByPodSet<PreFilterState<'a>>,
    pub(super) lowest_priority: i32,
    budgets: OnceLock<DisruptionBudgets>,
}

impl<'a> Snapshot<'a> {
    pub fn new(
        nodes: &'a Nodes<'a>,
        running: RunningPods<'a>,
        pod_sets: &'a [PodSet],
        store: &'a ObjectStore,
        profiles: &'a Profiles,
        version: Version,
    ) -> Self {
        let requested =
            pod_sets.iter().flat_map(|pod_set| pod_set.pod.requests().iter().map(|(name, _)| name).collect::<Vec<_>>());
        let mut columns = Columns::new(&nodes.all.raw, requested.chain(profiles.scored_resources()));
        for name in served_resources(store, version) {
            columns.leave_open(name);
        }
        let groups = Groups::new(pod_sets, running, nodes, &columns, store);
        let storage = Storage::new(store, nodes, running.all);
        let inputs = incoming_terms(&groups).raw.into_iter().zip(service_selectors(&groups, store).raw).enumerate();
        let prefilters = inputs.par_map(|(id, (incoming, services))| {
            let pod_set = &pod_sets[id];
            let (pod, profile) = (&*pod_set.pod, profiles.or_kubelet(&pod_set.pod));
            let input = PreFilterInput {
                nodes,
                groups: &groups,
                columns: &columns,
                id: PodSetId::new(id),
                pod_set,
                pod,
                profile,
                services,
                incoming,
                counters: IndexVec::new(),
            };
            PreFilterState::new(input, &storage)
        });
        let priorities = groups.pod_sets.iter().map(|group| group.priority).chain(groups.lowest_running_priority());
        Self {
            prefilters: IndexVec::from_vec(prefilters),
            lowest_priority: priorities.min().unwrap_or(0),
            budgets: OnceLock::new(),
            nodes,
            pod_sets: IndexSlice::from_slice(pod_sets),
            running: IndexSlice::from_slice(running.all),
            store,
            columns,
            groups,
            storage,
        }
    }

    pub(super) fn budgets(&self) -> &DisruptionBudgets {
        self.budgets.get_or_init(|| DisruptionBudgets::new(self.store, &self.groups, self.pod_sets))
    }

    pub fn prefilter(&self, pod_set: PodSetId) -> &PreFilterState<'a> {
        &self.prefilters[pod_set]
    }

    pub fn wanted(&self, pod_set: PodSetId) -> u32 {
        self.pod_sets[pod_set].slots.count()
    }

    pub fn wanted_by(&self, pod_sets: &[PodSetId]) -> u64 {
        pod_sets.iter().map(|&pod_set| u64::from(self.wanted(pod_set))).sum()
    }

    /// Whether a search of every order covers all that could happen to the pod set.
    pub(super) fn is_exact(&self, pod_set: PodSetId) -> bool {
        !self.pod_sets[pod_set].pod.unknowns.priority && self.storage.is_exact(&self.prefilter(pod_set).needs)
    }

    pub fn priority(&self, group: impl Into<GroupId>) -> i32 {
        self.groups[group].priority
    }

    /// The pod set may evict pods whose priority is below this.
    pub fn evicts_below(&self, pod_set: PodSetId) -> i64 {
        let prefilter = self.prefilter(pod_set);
        if !prefilter.preempts || prefilter.eligible.is_clear() {
            i64::MIN
        } else if prefilter.pod_set.pod.unknowns.priority {
            i64::MAX
        } else {
            self.priority(pod_set).into()
        }
    }

    /// Some pod, new or running, has so low a priority that the pod set may evict it.
    pub fn may_evict(&self, pod_set: PodSetId) -> bool {
        self.evicts_below(pod_set) > self.lowest_priority.into()
    }

    /// `None` for a pod set.
    pub fn running_pod(&self, group: GroupId) -> Option<&'a RunningPod> {
        match group {
            GroupId::Running(pod) => Some(&self.running[pod]),
            GroupId::PodSet(_) => None,
        }
    }
}
