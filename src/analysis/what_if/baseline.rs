//! The cluster before the change, with the manifests applied.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::change::Changes;
use super::live_workloads::live_workloads;
use crate::analysis::simulation::{Scenario, Simulation};
use crate::analysis::{Issue, IssueKey, Outcome, Prediction, Verdict, finished_jobs, gangs, queues, scale_up, steps};
use crate::kube::{
    Autoscalers, Controller, Health, ObjectKey, ObjectStore, OwnerReference, RunningPod, Taint, Toleration, Workload,
};
use crate::scheduler::{GroupId, Lifetime};
use crate::syntax::order::Order;
use crate::syntax::{Error, suggest};

/// A workload, and its pods by their index.
#[derive(Clone)]
pub struct RunningWorkload {
    pub workload: Workload,
    pub pods: Vec<usize>,
    /// It is simulated again even if none of its pods has to move.
    pub changed: bool,
    /// It is a Pod with no controller, so nothing replaces it.
    pub is_bare: bool,
}

/// What becomes of a workload without the change.
#[derive(Clone, Copy)]
pub struct PriorOutcome {
    pub verdict: Verdict,
    pub desired: u32,
    pub placed: u32,
}

pub struct Baseline {
    pub pods: Vec<RunningPod>,
    /// How many of `pods` are the inventory's. The simulation has placed the rest.
    pub listed_pods: usize,
    /// Sorted by id.
    pub workloads: Vec<RunningWorkload>,
    pub outcomes: FxHashMap<ObjectKey, PriorOutcome>,
    /// The issues that `check` reports already.
    pub issues: FxHashSet<IssueKey>,
}

impl Baseline {
    /// `conclude` adds what admission found.
    pub fn new(scenario: &Scenario<'_>, conclude: impl FnOnce(Prediction) -> Prediction) -> Self {
        let (plain, (mut pods, mut workloads)) = queues::after_admission(scenario, |it| it.simulate(settle));
        let has_queues = queues::are_used(scenario.workloads);
        if has_queues {
            requeue(&mut workloads, scenario.workloads);
        }
        // Only a workload that is short can make a pool grow.
        let may_grow = plain.outcomes.iter().any(|outcome| outcome.pending() > 0)
            && (!scenario.inventory.pools.is_empty() || scale_up::may_add_nodes(scenario, &plain));
        let predicted = if gangs::are_used(scenario.workloads) || may_grow || has_queues {
            steps::predict(scenario)
        } else {
            finished_jobs::qualify(scenario, plain, |later| later.schedule())
        };
        let prior = |outcome: &Outcome| {
            (outcome.id, PriorOutcome { verdict: outcome.verdict, desired: outcome.desired, placed: outcome.placed() })
        };
        let mut outcomes: FxHashMap<ObjectKey, PriorOutcome> = predicted.outcomes.iter().map(prior).collect();
        // A workload that is refused today is no worse off elsewhere.
        let checked = conclude(predicted);
        for (id, prior) in checked.outcomes.iter().map(prior) {
            outcomes.entry(id).or_insert(prior);
        }

        let claimed: FxHashSet<usize> = workloads.iter().flat_map(|running| running.pods.iter().copied()).collect();
        let is_unclaimed = |&index: &usize| {
            !claimed.contains(&index)
                && pods[index].node.is_some()
                && pods[index].owner.is_some()
                && !pods[index].terminating
        };
        let unclaimed: Vec<usize> = (0..pods.len()).filter(is_unclaimed).collect();
        let declared: FxHashSet<ObjectKey> = workloads.iter().map(|running| running.workload.id).collect();
        // `kubectl describe` does not show what a pod tolerates, so no taint may prove anything.
        let mut keys = BTreeSet::new();
        if scenario.inventory.pods_are_partial {
            keys.extend(scenario.nodes.iter().flat_map(|node| &node.taints).map(|taint| taint.key));
            keys.remove(&Taint::cordon().key);
        }
        for (mut workload, members) in live_workloads(&mut pods, unclaimed.into_iter(), scenario.store)
            .into_iter()
            .filter(|(workload, _)| !declared.contains(&workload.id))
        {
            let tolerant = keys.iter().map(|&key| Toleration { key, value: None, effect: None, seconds: None });
            workload.pod.tolerations.extend(tolerant);
            let placed = members.len() as u32;
            outcomes.insert(
                workload.id,
                PriorOutcome { verdict: Verdict::Schedulable, desired: workload.replicas.max(placed), placed },
            );
            workloads.push(RunningWorkload { workload, pods: members, changed: false, is_bare: false });
        }
        workloads.order_by_key(|running| running.workload.id);
        let issues = checked.issues.iter().flat_map(Issue::keys).collect();
        Self { pods, listed_pods: scenario.running.len(), workloads, outcomes, issues }
    }

    pub fn is_simulated(&self, pod: usize) -> bool {
        pod >= self.listed_pods
    }

    /// Every workload starts again in another cluster, beside the pods that run there.
    pub fn move_to(&mut self, there: &Scenario<'_>) {
        let declared = there.workloads.iter().chain(there.unsimulated).chain(there.rejected);
        let declared: FxHashSet<ObjectKey> = declared.map(|workload| workload.id).collect();
        let undeclared = self
            .workloads
            .drain(..)
            .map(|running| running.workload)
            .filter(|workload| !declared.contains(&workload.id));
        let start = |workload| RunningWorkload { workload, pods: Vec::new(), changed: true, is_bare: false };
        self.workloads = undeclared.chain(there.workloads.iter().cloned()).map(start).collect();
        self.workloads.order_by_key(|running| running.workload.id);
        (self.pods, self.listed_pods) = (there.running.to_vec(), there.running.len());
        for (index, pod) in there.running.iter().enumerate().filter(|(_, pod)| pod.node.is_some()) {
            if let Some(owner) = pod.owners().find_map(|id| self.position(id)) {
                self.workloads[owner].pods.push(index);
            }
        }
    }

    /// The workload's index in `workloads`.
    pub fn position(&self, id: ObjectKey) -> Option<usize> {
        self.workloads.binary_search_by_key(&id, |running| running.workload.id).ok()
    }

    /// Sets the counts that the changes ask for, and returns the `--scale` arguments that name a workload here.
    pub fn scale<'c>(&mut self, changes: &'c Changes, store: &ObjectStore) -> Result<Vec<&'c str>, Error> {
        let autoscalers = if changes.peak { Autoscalers::read(store) } else { Autoscalers::default() };
        for running in &mut self.workloads {
            if let Some(most) = autoscalers.of(&running.workload).map(|autoscaler| autoscaler.most) {
                (running.workload.replicas, running.changed) = (most, true);
            }
        }
        let mut used = Vec::new();
        for text in &changes.scale {
            let malformed = || {
                Error::new(format!("{text} is no change of scale")).help("write KIND/NAME=N, such as Deployment/web=5")
            };
            let (name, count) = text.rsplit_once('=').filter(|(name, _)| name.contains('/')).ok_or_else(malformed)?;
            let count = count.parse::<i32>().ok().and_then(|count| u32::try_from(count).ok()).ok_or_else(malformed)?;
            for running in &mut self.workloads {
                let count = match running.workload.operated.as_ref().and_then(|operated| operated.pods_per_replica) {
                    _ if running.workload.id.is_named(name) => count,
                    Some(pods) if running.workload.owner().is_named(name) => count.saturating_mul(pods),
                    _ => continue,
                };
                if matches!(running.workload.id.kind.as_str(), "DaemonSet" | "Pod") {
                    return Err(Error::new(format!("{name} has no count to scale")));
                }
                (running.workload.replicas, running.changed) = (count, true);
                used.push(text.as_str());
            }
        }
        Ok(used)
    }

    /// The workload that a `--scale` argument was likely meant for.
    pub fn similar(&self, text: &str) -> Option<String> {
        let names: Vec<String> = self.workloads.iter().map(|running| running.workload.id.short()).collect();
        suggest::nearest(text.rsplit_once('=')?.0, names.iter().map(String::as_str)).map(str::to_owned)
    }
}

/// After a change, queued workloads are admitted again as they were declared, even those that are held back now.
fn requeue(running: &mut Vec<RunningWorkload>, declared: &[Workload]) {
    let simulated = running.len();
    for workload in declared.iter().filter(|workload| workload.pod.queue.is_some()).cloned() {
        match running[..simulated].binary_search_by_key(&workload.id, |running| running.workload.id) {
            Ok(index) => running[index].workload = workload,
            Err(_) => running.push(RunningWorkload { workload, pods: Vec::new(), changed: false, is_bare: false }),
        }
    }
}

/// The running pods once the simulation's have joined them, and whose they are.
fn settle(simulation: &Simulation<'_, '_>) -> (Vec<RunningPod>, Vec<RunningWorkload>) {
    let (snapshot, state) = (simulation.facts.snapshot, &simulation.facts.solution.state);
    let mut pods = simulation.scenario.running.to_vec();
    let gone = |index: usize| state.bindings(snapshot, GroupId::running(index)).next().is_none();
    for index in (0..pods.len()).filter(|&index| gone(index)) {
        pods[index].node = None;
    }
    let workloads = simulation.workloads.iter_enumerated().map(|(index, simulated)| {
        let (workload, pod_set) = (simulated.workload, &snapshot.pod_sets[index]);
        let (first, model, is_bare) = (pods.len(), Arc::clone(&pod_set.pod), workload.controller == Controller::Pod);
        pods.extend(state.bindings(snapshot, index).map(|binding| RunningPod {
            name: if is_bare {
                workload.id.name.as_str().into()
            } else {
                format!("{}-{}", workload.id.name, pod_set.slots.ordinal(binding.slot)).into()
            },
            node: Some(snapshot.nodes.all[binding.node].name),
            owner: if is_bare {
                None
            } else {
                Some(OwnerReference { kind: workload.id.group_kind(), name: workload.id.name })
            },
            terminating: false,
            health: Health::Ready,
            hardening: Default::default(),
            pod_group: None,
            pod: Arc::clone(&model),
            location: workload.object.name_location(),
        }));
        let pods = simulated.deployed.kept.iter().copied().chain(first..pods.len()).collect();
        RunningWorkload { workload: workload.clone(), pods, changed: pod_set.lifetime == Lifetime::Brief, is_bare }
    });
    let workloads = workloads.collect();
    (pods, workloads)
}
