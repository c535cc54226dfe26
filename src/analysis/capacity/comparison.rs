//! One cluster before and after a change.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::changes::{self, AtRevision, WorkloadChange};
use super::occupancy::Occupancy;
use super::pools::ClusterState;
use super::pricing::{self, ConfiguredPrices, Pricing};
use super::state::{PoolState, Waiting};
use crate::analysis::simulation::Scenario;
use crate::analysis::what_if::live_workloads;
use crate::cluster::Price;
use crate::kube::{Autoscalers, ObjectKey, RunningPod, Sym, Workload};
use crate::scheduler::RunningPods;
use crate::syntax::order::Order;
use crate::syntax::parallel;

#[derive(Clone, Debug)]
pub struct ClusterChanges {
    /// With the replica counts of the manifests.
    pub stated: ClusterChange,
    /// With each workload at its autoscaler's maximum. `None` if no workload has more pods then.
    pub peak: Option<ClusterChange>,
}

#[derive(Clone, Debug)]
pub struct ClusterChange {
    /// Sorted by name.
    pub pools: Vec<PoolChange>,
    /// The largest change comes first.
    pub workloads: Vec<WorkloadChange>,
    pub waiting_before: Vec<Waiting>,
    pub waiting_after: Vec<Waiting>,
}

/// A pool that exists at only one of the two moments has no nodes at the other.
#[derive(Clone, Debug)]
pub struct PoolChange {
    pub name: Sym,
    pub before: PoolState,
    pub after: PoolState,
}

/// Without `before`, the comparison is with the inventory as it is listed.
pub fn compare(
    before: Option<&Scenario<'_>>,
    after: &Scenario<'_>,
    configured: &ConfiguredPrices,
    with_peak: bool,
) -> ClusterChanges {
    let borrowed = before.map(|before| pricing::to_borrow(before.inventory, after.inventory)).unwrap_or_default();
    let running = before.and_then(|before| without_removed(before, after));
    let after = &Scenario { running: running.as_deref().map_or(after.running, RunningPods::new), ..*after };
    let state = |scenario: &Scenario<'_>, occupancy| {
        ClusterState::new(occupancy, Pricing { configured, inventory: scenario.inventory, borrowed: &borrowed })
    };
    let applied = |scenario: &Scenario<'_>| state(scenario, Occupancy::once_applied(scenario));
    let (was, is) =
        parallel::join(|| before.map_or_else(|| state(after, Occupancy::as_listed(after)), applied), || applied(after));
    let stated = ClusterChange::new(
        AtRevision { scenario: before, state: &was },
        AtRevision { scenario: Some(after), state: &is },
        false,
    );
    if !with_peak {
        return ClusterChanges { stated, peak: None };
    }

    let (old, new) = (before.and_then(at_maximum), at_maximum(after));
    let old = before.zip(old.as_deref()).map(|(before, workloads)| Scenario { workloads, ..*before });
    let new = new.as_deref().map(|workloads| Scenario { workloads, ..*after });
    if old.is_none() && new.is_none() {
        return ClusterChanges { stated, peak: None };
    }
    let (was, is) = parallel::join(|| old.as_ref().map_or(was, applied), || new.as_ref().map_or(is, applied));
    let before = AtRevision { scenario: old.as_ref().or(before), state: &was };
    let after = AtRevision { scenario: Some(new.as_ref().unwrap_or(after)), state: &is };
    ClusterChanges { stated, peak: Some(ClusterChange::new(before, after, true)) }
}

/// The running pods without those of the workloads that the change removes. `None` if there are none of those.
pub(super) fn without_removed(before: &Scenario<'_>, after: &Scenario<'_>) -> Option<Vec<RunningPod>> {
    let declared = declared(after);
    let removed: Vec<Workload> = before.workloads.iter().filter(|it| !declared.contains(&it.id)).cloned().collect();
    if removed.is_empty() {
        return None;
    }
    let gone: FxHashSet<usize> =
        Scenario { workloads: &removed, ..*after }.owned_pods().into_iter().flatten().collect();
    Some(after.running.iter().enumerate().filter(|(at, _)| !gone.contains(at)).map(|(_, pod)| pod.clone()).collect())
}

/// `None` if every workload has its most pods already.
fn at_maximum(scenario: &Scenario<'_>) -> Option<Vec<Workload>> {
    let autoscalers = Autoscalers::read(scenario.store);
    let most = |workload: &Workload| autoscalers.of(workload).map_or(0, |it| it.most).max(workload.replicas);
    let live = only_running(scenario, &autoscalers);
    let all = || scenario.workloads.iter().chain(&live);
    if all().all(|workload| most(workload) == workload.replicas) {
        return None;
    }
    let mut scaled: Vec<_> = all().map(|workload| Workload { replicas: most(workload), ..workload.clone() }).collect();
    scaled.order_by_key(|workload| workload.id);
    Some(scaled)
}

/// The workloads with an autoscaler that the inventory has, and no manifest.
fn only_running(scenario: &Scenario<'_>, autoscalers: &Autoscalers<'_>) -> Vec<Workload> {
    let declared = declared(scenario);
    let is_scaled = |pod: &&RunningPod| {
        pod.node.is_some()
            && !pod.terminating
            && pod.owners().any(|id| autoscalers.scales(id) && !declared.contains(&id))
    };
    let mut pods: Vec<RunningPod> = scenario.running.iter().filter(is_scaled).cloned().collect();
    let indexes = 0..pods.len();
    live_workloads(&mut pods, indexes, scenario.store).into_iter().map(|(workload, _)| workload).collect()
}

fn declared(scenario: &Scenario<'_>) -> FxHashSet<ObjectKey> {
    [scenario.workloads, scenario.unsimulated, scenario.rejected].into_iter().flatten().map(|it| it.id).collect()
}

impl ClusterChange {
    fn new(before: AtRevision<'_>, after: AtRevision<'_>, is_peak: bool) -> Self {
        let names: BTreeSet<Sym> = before.state.pools.keys().chain(after.state.pools.keys()).copied().collect();
        let pool = |name: Sym| {
            let [before, after] = [before, after].map(|side| side.state.pools.get(&name).cloned().unwrap_or_default());
            PoolChange::new(name, before, after)
        };
        Self {
            pools: names.into_iter().map(pool).collect(),
            workloads: changes::between(before, after, is_peak),
            waiting_before: before.state.waiting.clone(),
            waiting_after: after.state.waiting.clone(),
        }
    }

    /// The cost before and after of the pools that have both. `None` if there are none, or they have no nodes and
    /// others do.
    pub fn hourly(&self) -> Option<(Price, Price)> {
        let priced = || self.pools.iter().filter_map(|pool| Some((pool, pool.hourly()?)));
        if priced().next().is_none() || self.unpriced().next().is_some() && priced().all(|(it, _)| it.is_empty()) {
            return None;
        }
        Some((priced().map(|(_, it)| it.0).sum(), priced().map(|(_, it)| it.1).sum()))
    }

    /// The pools with nodes that `hourly` leaves out.
    pub fn unpriced(&self) -> impl Iterator<Item = &PoolChange> {
        self.pools.iter().filter(|pool| pool.hourly().is_none() && !pool.is_empty())
    }

    /// Whether nodes, cost, requests or waiting pods differ. Pods that only trade places are no change.
    pub fn has_changed(&self) -> bool {
        let waiting = |all: &[Waiting]| all.iter().map(|it| (it.workload, it.pods, it.reason)).collect::<Vec<_>>();
        let size = |it: &PoolState| (it.count, it.hourly, it.allocatable);
        !self.workloads.is_empty()
            || self.pools.iter().any(|pool| size(&pool.before) != size(&pool.after))
            || waiting(&self.waiting_before) != waiting(&self.waiting_after)
    }
}

impl PoolChange {
    fn new(name: Sym, mut before: PoolState, mut after: PoolState) -> Self {
        // A pool with no nodes costs 0, but beside an unknown cost that would read as a known price.
        let nothing_like = |other: &PoolState| other.hourly.map(|_| Price::ZERO);
        if before.nodes.is_empty() && (!after.nodes.is_empty() || before.hourly.is_none()) {
            before.hourly = nothing_like(&after);
        }
        if after.nodes.is_empty() && (!before.nodes.is_empty() || after.hourly.is_none()) {
            after.hourly = nothing_like(&before);
        }
        Self { name, before, after }
    }

    pub fn hourly(&self) -> Option<(Price, Price)> {
        self.before.hourly.zip(self.after.hourly)
    }

    /// How many more of its nodes serve only Jobs.
    pub fn more_brief_nodes(&self) -> i64 {
        let brief = |state: &PoolState| state.present().filter(|node| node.is_brief()).count() as i64;
        brief(&self.after) - brief(&self.before)
    }

    /// It has no node at either moment.
    pub fn is_empty(&self) -> bool {
        self.before.count == 0 && self.after.count == 0
    }
}
