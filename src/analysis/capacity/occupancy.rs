//! Which pods are on which node, once the workloads are applied and the pools have grown.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use ustr::UstrMap;

use super::amounts::Amounts;
use super::state::{PodRole, Residents, WaitReason, Waiting};
use crate::analysis::simulation::{PlacedWorkload, Placement, Scenario, assign_node_totals};
use crate::analysis::{PoolGrowth, Prediction, Verdict, queues, steps};
use crate::cluster::compute_class;
use crate::kube::{Controller, ObjectKey, RunningPod, Sym, Workload};
use crate::scheduler::RunningPods;
use crate::syntax::order::Order;
use crate::syntax::parallel::Parallel;

#[derive(Default)]
pub struct Occupancy {
    /// By node. A workload may have several entries.
    pub pods: UstrMap<Vec<Residents>>,
    pub growth: Vec<PoolGrowth>,
    pub waiting: Vec<Waiting>,
}

impl Occupancy {
    /// The running pods, and nothing else. The workloads only give them their names.
    pub fn as_listed(scenario: &Scenario<'_>) -> Self {
        let assigned = assign_node_totals(scenario);
        let scenario =
            &Scenario { running: assigned.as_deref().map_or(scenario.running, RunningPods::new), ..*scenario };
        let stays: Vec<bool> = scenario.running.iter().map(|pod| !pod.terminating).collect();
        let mut occupancy = Self::default();
        occupancy.add_running(scenario, &stays);
        occupancy
    }

    pub fn once_applied(whole: &Scenario<'_>) -> Self {
        let assigned = assign_node_totals(whole);
        let with_totals = Scenario { running: assigned.as_deref().map_or(whole.running, RunningPods::new), ..*whole };
        let mut occupancy = queues::after_admission(&with_totals, |scenario| {
            let mut placement = scenario.place();
            let mut occupancy = Self::default();
            occupancy.add_running(scenario, &placement.stays);
            let mut prediction = None;
            if needs_prediction(scenario, &placement) {
                prediction = Some(steps::predict(whole));
            }
            if let Some(prediction) = &mut prediction {
                placement.workloads.iter_mut().for_each(|placed| follow(placed, prediction, &scenario.running));
                occupancy.growth = std::mem::take(&mut prediction.growth);
            }
            occupancy.add_placed(&placement);
            occupancy.add_preempted(scenario, &placement);
            occupancy.add_waiting(whole, scenario, &placement, prediction.as_ref());
            occupancy
        });
        occupancy.waiting.order_by_key(|waiting| (waiting.reason, waiting.workload));
        occupancy
    }

    fn add_running(&mut self, scenario: &Scenario<'_>, stays: &[bool]) {
        let mut owners: Vec<Option<ObjectKey>> = vec![None; stays.len()];
        for (workload, owned) in scenario.workloads.iter().zip(scenario.owned_pods()) {
            owned.into_iter().for_each(|index| owners[index] = Some(workload.id));
        }
        let resident = |(index, pod): (usize, &RunningPod)| {
            let workload = owners[index].or_else(|| pod.owners().last())?;
            let role = if is_daemon(pod) { PodRole::Daemon } else { PodRole::Lasting };
            Some((pod.node?, Residents { workload, count: 1, requested: Amounts::of_pod(&pod.pod.requests()), role }))
        };
        let staying = scenario.running.iter().enumerate().filter(|&(index, _)| stays[index]);
        for (node, pod) in staying.par_filter_map(resident) {
            self.pods.entry(node).or_default().push(pod);
        }
    }

    fn add_placed(&mut self, placement: &Placement<'_>) {
        let mut placed_daemons = FxHashSet::default();
        for PlacedWorkload { workload, new, .. } in &placement.workloads {
            let (each, role) = (Amounts::of_pod(&workload.pod.requests()), role_of(workload));
            for (&node, &count) in new {
                let pods = Residents { workload: workload.id, count, requested: each.times(count), role };
                self.pods.entry(node).or_default().push(pods);
                if role == PodRole::Daemon {
                    placed_daemons.insert((node, workload.id));
                }
            }
        }
        // A new node also runs the DaemonSets that only the inventory has.
        for added in self.growth.iter().flat_map(|growth| &growth.nodes) {
            let daemons = added.pods.iter().filter(|pods| pods.is_daemon);
            for pods in daemons.filter(|pods| !placed_daemons.contains(&(added.node.name, pods.workload))) {
                let (workload, count) = (pods.workload, pods.count);
                let requested = Amounts::of_pod(&pods.requests).times(count);
                let on_node = self.pods.entry(added.node.name).or_default();
                on_node.push(Residents { workload, count, requested, role: PodRole::Daemon });
            }
        }
    }

    fn add_preempted(&mut self, scenario: &Scenario<'_>, placement: &Placement<'_>) {
        let mut by_owner: BTreeMap<ObjectKey, Waiting> = BTreeMap::new();
        for pod in placement.preempted.iter().map(|&index| &scenario.running[index]) {
            if let Some(workload) = pod.owners().last()
                && pod.owner.is_some()
                && !is_daemon(pod)
                && scenario.workload(workload).is_none()
            {
                let first =
                    || Waiting { workload, location: pod.location.clone(), pods: 0, reason: WaitReason::Preempted };
                by_owner.entry(workload).or_insert_with(first).pods += 1;
            }
        }
        self.waiting.extend(by_owner.into_values());
    }

    /// `admitted` is `whole` without what a queue holds.
    fn add_waiting(
        &mut self,
        whole: &Scenario<'_>,
        admitted: &Scenario<'_>,
        placement: &Placement<'_>,
        prediction: Option<&Prediction>,
    ) {
        let mut add = |workload: &Workload, pods: u32, reason| {
            self.waiting.push(Waiting { workload: workload.id, location: workload.count_or_name(), pods, reason });
        };
        let has_provisioner = !whole.inventory.provisioners().is_empty();
        for placed in placement.workloads.iter().filter(|placed| placed.missing() > 0) {
            let outcome = prediction.and_then(|prediction| prediction.outcome(placed.workload.id));
            let may_get_nodes = outcome.is_some_and(|outcome| outcome.verdict == Verdict::Unknown)
                && (has_provisioner || has_compute_class(whole, placed.workload));
            let reason = if may_get_nodes { WaitReason::UnknownNodes } else { WaitReason::Pending };
            add(placed.workload, placed.missing(), reason);
        }
        let ids = |workloads: &[Workload]| workloads.iter().map(|it| it.id).collect::<FxHashSet<_>>();
        let placed: FxHashSet<_> = placement.workloads.iter().map(|placed| placed.workload.id).collect();
        let (rejected, left_out) = (ids(whole.rejected), ids(whole.unsimulated));
        let held = &ids(admitted.unsimulated) - &left_out;
        let others = admitted.workloads.iter().chain(admitted.unsimulated).chain(admitted.rejected);
        for workload in others.filter(|workload| !placed.contains(&workload.id)) {
            let reason = match workload.id {
                id if rejected.contains(&id) => WaitReason::Rejected,
                id if held.contains(&id) => WaitReason::Pending,
                _ => WaitReason::NotSimulated,
            };
            if workload.replicas > 0 || workload.controller == Controller::DaemonSet {
                add(workload, workload.replicas, reason);
            }
        }
    }
}

/// Whether more than the scheduler decides what becomes of the pods that found no node.
fn needs_prediction(scenario: &Scenario<'_>, placement: &Placement<'_>) -> bool {
    let inventory = scenario.inventory;
    let may_grow = inventory.pools.iter().any(|pool| pool.grows()) || !inventory.provisioners().is_empty();
    let mut short = placement.workloads.iter().filter(|placed| placed.missing() > 0).map(|placed| placed.workload);
    short.any(|workload| may_grow || workload.gang.is_some() || has_compute_class(scenario, workload))
}

fn has_compute_class(scenario: &Scenario<'_>, workload: &Workload) -> bool {
    !compute_class::provisioners(&workload.pod, scenario.inventory, scenario.store).is_empty()
}

/// Takes the nodes of the workload's new pods from the prediction.
fn follow(placed: &mut PlacedWorkload<'_>, prediction: &Prediction, running: &[RunningPod]) {
    let Some(outcome) = prediction.outcome(placed.workload.id) else { return };
    (placed.desired, placed.new) = (outcome.desired, outcome.nodes.clone());
    for node in placed.kept.iter().filter_map(|&index| running[index].node) {
        placed.new.entry(node).and_modify(|pods| *pods = pods.saturating_sub(1));
    }
    placed.new.retain(|_, pods| *pods > 0);
}

fn role_of(workload: &Workload) -> PodRole {
    match workload.controller {
        Controller::DaemonSet => PodRole::Daemon,
        _ if workload.transient => PodRole::Brief,
        controller if controller.finishes() => PodRole::Finishing,
        _ => PodRole::Lasting,
    }
}

fn is_daemon(pod: &RunningPod) -> bool {
    pod.owner.is_some_and(|owner| matches!(owner.kind.kind.as_str(), "DaemonSet" | "Node"))
}

/// The nodes on which the inventory lists a pod that would keep an autoscaler from removing them.
pub fn used_nodes(listed: &[RunningPod]) -> FxHashSet<Sym> {
    listed.iter().filter(|pod| !pod.terminating && !is_daemon(pod)).filter_map(|pod| pod.node).collect()
}
