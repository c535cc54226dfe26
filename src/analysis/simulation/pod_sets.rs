//! From workloads to the scheduler's pod sets.

use std::sync::Arc;

use super::deployed::{self, Deployed};
use super::{Scenario, revision};
use crate::analysis::Issue;
use crate::analysis::violations::admission_context;
use crate::kube::admission::{self, PodCharge, PodLimit, QuotaDemand, QuotaRoom};
use crate::kube::{Autoscaler, Autoscalers, Controller, Pod, Requirement, Workload};
use crate::scheduler::{
    ByPodSet, Lifetime, NodeAffinityFilter, NodeId, Nodes, PodSet, PodSetId, Slots, TaintToleration,
};
use crate::syntax::order::Order;
use crate::syntax::parallel::Parallel;

/// A workload in the simulation. Its pod set has the same index.
///
/// A spare pod set is not placed with the others. It answers a question of its own, such as whether a surge fits.
pub struct SimulatedWorkload<'a> {
    pub workload: &'a Workload,
    pub desired: u32,
    pub deployed: Deployed,
    pub quota: Option<QuotaRoom>,
    /// The spare pod set of its pods before the change, where the inventory lists none.
    pub earlier: Option<PodSetId>,
    /// The spare pod set of a DaemonSet's second pod on each node.
    pub surge: Option<PodSetId>,
    /// The spare pod set of the pods that its autoscaler may add.
    pub peak: Option<(PodSetId, Autoscaler<'a>)>,
}

pub struct PodSets<'a> {
    pub workloads: ByPodSet<SimulatedWorkload<'a>>,
    /// One for each workload, and then the spare ones.
    pub pod_sets: ByPodSet<PodSet>,
    /// For each pod set, the index of its workload.
    pub workload_of: ByPodSet<PodSetId>,
    /// What the quotas say.
    pub issues: Vec<Issue>,
    pub pod_limits: Vec<PodLimit>,
    /// For each workload, and then for those that another scheduler places.
    pub pod_charges: Vec<Vec<PodCharge>>,
}

impl<'a> PodSets<'a> {
    pub fn new(scenario: &Scenario<'a>, nodes: &Nodes<'_>, known: &dyn Fn(&Workload) -> bool) -> Self {
        let owned = deployed::owned(scenario);
        let (chosen, others): (Vec<_>, Vec<_>) =
            scenario.workloads.iter().zip(owned).partition(|(workload, _)| known(workload));
        let each = chosen.into_iter().par_map(|(workload, owned)| {
            let slots = all_slots(workload, nodes);
            let deployed = Deployed::new(scenario, nodes, workload, &owned, &slots);
            (SimulatedWorkload::new(workload, slots.count(), deployed), slots)
        });
        let (mut workloads, slots): (Vec<SimulatedWorkload<'a>>, Vec<Slots>) = each.into_iter().unzip();

        let replaced = |simulated: &SimulatedWorkload<'_>| {
            simulated.deployed.all().map(|index| &scenario.running[index]).collect()
        };
        let mut demands: Vec<_> = workloads
            .iter()
            .map(|simulated| QuotaDemand {
                workload: simulated.workload,
                desired: simulated.desired,
                replaced: replaced(simulated),
            })
            .collect();
        // A quota counts a pod whichever scheduler places it.
        for (workload, owned) in others.into_iter().filter(|(workload, _)| workload.controller != Controller::DaemonSet)
        {
            let replaced = owned.into_iter().map(|index| &scenario.running[index]).collect();
            demands.push(QuotaDemand { workload, desired: workload.replicas, replaced });
        }
        let context = admission_context(scenario.store, Some(scenario.inventory));
        let quotas = admission::charge_quotas_since(scenario.previous, &demands, &context);
        for (simulated, room) in workloads.iter_mut().zip(quotas.room) {
            simulated.quota = room;
        }
        let pod_sets =
            workloads.iter().zip(slots).par_map(|(simulated, slots)| simulated.pod_set(scenario, nodes, slots));
        let mut all = Self {
            workload_of: (0..workloads.len()).map(PodSetId::new).collect(),
            workloads: workloads.into(),
            pod_sets: ByPodSet::from_vec(pod_sets),
            issues: quotas.violations.into_iter().map(Issue::from).collect(),
            pod_limits: quotas.pod_limits,
            pod_charges: quotas.pod_charges,
        };
        if scenario.applies {
            let autoscalers = Autoscalers::read(scenario.store);
            for index in all.workloads.indices() {
                all.add_spares(scenario, nodes, index, autoscalers.of(all.workloads[index].workload));
            }
        }
        all
    }

    /// The pods that the scale-downs delete, if each makes its first choice.
    pub fn surplus(&self) -> Vec<usize> {
        self.workloads.iter().flat_map(|simulated| &simulated.deployed.surplus).copied().collect()
    }

    fn add_spares(
        &mut self,
        scenario: &Scenario<'a>,
        nodes: &Nodes<'_>,
        index: PodSetId,
        autoscaler: Option<Autoscaler<'a>>,
    ) {
        let simulated = &mut self.workloads[index];
        let (workload, pace) = (simulated.workload, simulated.workload.pace(simulated.desired));
        let mut spare = |pod: Option<&Pod>, slots| {
            let pod_set = &self.pod_sets[index];
            self.pod_sets.push(PodSet {
                name: pod_set.name,
                pod: pod.map_or_else(|| Arc::clone(&pod_set.pod), |pod| Arc::new(pod.clone())),
                slots,
                lifetime: Lifetime::Spare,
                selector: pod_set.selector.clone(),
                nominated: Vec::new(),
                gets_new_nodes: false,
            });
            self.workload_of.push(index)
        };
        let is_listed = simulated.is_listed(scenario);
        let previous = scenario
            .previous_of(workload)
            .filter(|previous| pace.is_some() && !is_listed && revision::is_edited(workload, previous));
        simulated.earlier = previous.map(|previous| {
            let mut slots = all_slots(previous, nodes);
            // Old pods that the new count has no place for go at once.
            match (&mut slots, all_slots(workload, nodes)) {
                (Slots::Any(count), _) => *count = simulated.desired.min(*count),
                (Slots::Pinned(old), Slots::Pinned(new)) => old.retain(|node| new.binary_search(node).is_ok()),
                (Slots::Numbered { ordinals, .. }, Slots::Numbered { ordinals: new, .. }) => {
                    *ordinals = ordinals.start.max(new.start)..ordinals.end.min(new.end)
                }
                _ => {}
            }
            spare(Some(&previous.pod), slots)
        });
        if workload.controller == Controller::DaemonSet && pace.is_some_and(|pace| pace.surge > 0) {
            simulated.surge = Some(spare(None, all_slots(workload, nodes)));
        }
        simulated.peak = autoscaler
            .filter(|autoscaler| autoscaler.most > simulated.desired && simulated.desired > 0)
            .map(|autoscaler| {
                let more = autoscaler.most - simulated.desired;
                let slots = match all_slots(workload, nodes) {
                    Slots::Numbered { ordinals, running, in_order } => {
                        Slots::Numbered { ordinals: ordinals.end..ordinals.end.saturating_add(more), running, in_order }
                    }
                    _ => Slots::Any(more),
                };
                (spare(None, slots), autoscaler)
            });
    }
}

fn all_slots(workload: &Workload, nodes: &Nodes<'_>) -> Slots {
    match workload.controller {
        Controller::DaemonSet => {
            // The controller reads the template, which admission has not touched.
            if workload.placeholders.is_empty()
                && let Some(mut template) = Workload::read(&workload.object, workload.id.namespace)
            {
                workload.pod.daemon_selector.iter().for_each(|(key, value)| template.pod.node_selector.set(key, value));
                return Slots::Pinned(daemon_nodes(&template.pod, nodes));
            }
            Slots::Pinned(daemon_nodes(&workload.pod, nodes))
        }
        Controller::StatefulSet => {
            let start = workload.spec().at("ordinals.start").int().unwrap_or(0).clamp(0, i32::MAX.into()) as u32;
            let in_order = workload.spec().get("podManagementPolicy").text() != "Parallel";
            Slots::Numbered { ordinals: start..start.saturating_add(workload.replicas), running: Vec::new(), in_order }
        }
        _ => Slots::Any(workload.replicas),
    }
}

fn daemon_nodes(pod: &Pod, nodes: &Nodes<'_>) -> Vec<NodeId> {
    let mut wanted = NodeAffinityFilter::matching(nodes, pod);
    wanted.intersect_with(&TaintToleration::new(nodes, &Pod { node_name: None, ..pod.clone() }).tolerated);
    wanted.iter().filter(|&node| pod.node_name.is_none_or(|name| name == nodes.all[node].name)).collect()
}

impl<'a> SimulatedWorkload<'a> {
    fn new(workload: &'a Workload, desired: u32, deployed: Deployed) -> Self {
        Self { workload, desired, deployed, quota: None, earlier: None, surge: None, peak: None }
    }

    /// The inventory lists its running pods in full.
    pub(super) fn is_listed(&self, scenario: &Scenario<'_>) -> bool {
        self.deployed.all().next().is_some() && !scenario.inventory.pods_are_partial
    }

    /// The pods that are still to be placed.
    fn pod_set(&self, scenario: &Scenario<'_>, nodes: &Nodes<'_>, all: Slots) -> PodSet {
        let workload = self.workload;
        let kept = || self.deployed.kept.iter().map(|&index| &scenario.running[index]);
        let mut pod = workload.pod.shared();
        if !self.deployed.held_back
            && let Some(running) = kept().next()
        {
            revision::take_revision(Arc::make_mut(&mut pod), &running.pod.labels);
        }
        let allowed = self.quota.as_ref().map_or(self.desired, |room| room.pods.min(self.desired));
        let new = allowed.saturating_sub(self.deployed.kept.len() as u32);
        let slots = match all {
            Slots::Any(_) => Slots::Any(new),
            Slots::Pinned(mut wanted) => {
                let taken: rustc_hash::FxHashSet<NodeId> = kept().filter_map(|pod| nodes.named(pod.node?)).collect();
                wanted.retain(|node| !taken.contains(node));
                wanted.truncate(new as usize);
                Slots::Pinned(wanted)
            }
            Slots::Numbered { ordinals, in_order, .. } => {
                let ordinals = ordinals.start..ordinals.start.saturating_add(allowed);
                let mut running: Vec<u32> =
                    kept().filter_map(|pod| pod.ordinal()).filter(|ordinal| ordinals.contains(ordinal)).collect();
                running.order();
                Slots::Numbered { ordinals, running, in_order }
            }
        };
        let (slots, lifetime) = match workload.controller {
            Controller::DaemonSet => (slots, Lifetime::Lasting),
            _ if self.desired == 0 => (Slots::Any(1), Lifetime::Trial),
            _ => (slots, if workload.transient { Lifetime::Brief } else { Lifetime::Lasting }),
        };
        let mut selector = if workload.controller == Controller::DaemonSet { None } else { workload.selector() };
        if let Some((selector, revision)) = selector.as_mut().zip(pod.labels.get("pod-template-hash")) {
            selector.requirements.push(Requirement::equal("pod-template-hash".into(), revision));
        }
        let name = workload.set_name();
        PodSet { name, pod, slots, lifetime, selector, nominated: Vec::new(), gets_new_nodes: false }
    }
}
