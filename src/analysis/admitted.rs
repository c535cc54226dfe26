//! A target's workloads, once the API server has had its say.

use std::cell::LazyCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::simulation::Scenario;
use super::violations::admission_context;
use super::{
    Issue, Outcome, PodIndexes, Prediction, Scene, Target, Verdict, finished_jobs, hidden_causes, judge, kubelet,
    lints, operated, operator_labels, partial_input, possible_changes, queues, steps, updates,
};
use crate::cluster::{self, Inventory};
use crate::kube::admission::{self, AdmissionContext, QuotaDemand};
use crate::kube::{
    Autoscaler, Autoscalers, ObjectKey, ObjectStore, RunningPod, Version, Workload, gangs, kueue, validation,
};
use crate::scheduler::storage;
use crate::scheduler::{PodIndex, RunningPods, SearchBudget};
use crate::syntax::order::Order;
use crate::syntax::parallel::Parallel;

pub struct Admitted<'t> {
    target: &'t Target,
    /// The target's, with the capacity that its manifests add.
    inventory: Option<Arc<Inventory>>,
    /// Of the inventory's pods. Without one, each simulation makes its own.
    pod_index: Option<Arc<PodIndex>>,
    /// The inventory's objects, with the manifests' on top.
    store: Arc<ObjectStore>,
    /// Those to be simulated, sorted by id.
    workloads: Vec<Workload>,
    previous: Vec<Workload>,
    unsimulated: Vec<Workload>,
    rejected: Vec<Workload>,
    issues: Vec<Issue>,
}

impl<'t> Admitted<'t> {
    pub fn new(target: &'t Target) -> Self {
        let inventory = target.inventory.as_deref();
        let mut store = inventory.map(|inventory| inventory.store.clone()).unwrap_or_default();
        store.apply_all(&target.objects, target.namespace);
        updates::add_old_states(&mut store, target);
        store.offered_definitions = Arc::clone(&target.offered_definitions);
        let mut workloads: Vec<Workload> = target.workloads.iter().par_map(Workload::clone);
        workloads.order_by_key(|workload| workload.id);
        storage::add_template_claims(&mut store, &workloads);
        take_autoscaled_counts(&mut workloads, &store, inventory.map_or(&[], |inventory| &inventory.pods));

        let version = inventory.and_then(|inventory| inventory.version);
        let context = admission_context(&store, inventory);
        let (issues, invalid) = validate_and_admit(target, &mut workloads, &context);
        let valid = workloads.iter_mut().filter(|workload| !invalid.contains(&workload.id));
        admission::add_topology_labels(&mut Vec::from_iter(valid), &context);
        let mut previous = target.previous.clone();
        previous.order_by_key(|workload| workload.id);
        admission::mutate(&mut Vec::from_iter(&mut previous), &context);
        admission::admit(&mut Vec::from_iter(&mut previous), &context);
        admission::add_evident_changes(&mut workloads, &previous, &context);

        // A workload whose refusal is not certain is simulated.
        let mut issues = possible_changes::qualify(partial_input::qualify(target, issues), &workloads);
        let (refused, mut undecided) =
            (with_verdict(&issues, Verdict::Rejected), with_verdict(&target.issues, Verdict::Unknown));
        let elsewhere = operated::managed_elsewhere(&workloads);
        undecided.extend(with_verdict(&elsewhere, Verdict::Unknown));
        issues.extend(elsewhere);
        let rejected = workloads.extract_if(.., |workload| refused.contains(&workload.id)).collect();
        let unsimulated = workloads
            .extract_if(.., |workload| workload.pod.unknowns.placement || undecided.contains(&workload.id))
            .collect();
        gangs::add_members(&mut workloads, &store, version.unwrap_or(Version::NEWEST));
        let grown = inventory.and_then(|it| cluster::with_manifests(it, &target.objects, &target.workloads, &store));
        let inventory = grown.map(Arc::new).or_else(|| target.inventory.clone());
        let store = Arc::new(store);
        Self { target, inventory, pod_index: None, store, workloads, previous, unsimulated, rejected, issues }
    }

    /// For one of many targets.
    pub fn sharing(target: &'t Target, indexes: &PodIndexes<'_>) -> Self {
        Self { pod_index: indexes.of(target), ..Self::new(target) }
    }

    /// `None` if the target has no inventory.
    pub fn scenario(&self) -> Option<Scenario<'_>> {
        let inventory = self.inventory.as_deref()?;
        Some(Scenario {
            inventory,
            nodes: &inventory.nodes,
            running: RunningPods::sharing(&inventory.pods, self.pod_index.as_ref()),
            store: &self.store,
            workloads: &self.workloads,
            previous: &self.previous,
            applies: true,
            lost: &[],
            nodes_before: &[],
            unsimulated: &self.unsimulated,
            rejected: &self.rejected,
            budget: SearchBudget::WHOLE,
            past_placements: self.target.earlier_work.as_ref().map(|work| &work.placements),
        })
    }

    /// `None` if the target has no inventory.
    pub fn scene(&self, prediction: &Prediction) -> Option<Scene> {
        Some(Scene::new(self.inventory.clone()?, &self.scenario()?, prediction))
    }

    /// What becomes of the target's workloads when they are applied.
    pub fn predict(&self) -> Prediction {
        match self.scenario() {
            _ if self.target.workloads.is_empty() => self.conclude(self.against_quotas(&[])),
            Some(scenario) => hidden_causes::add(&scenario, self.conclude(steps::predict(&scenario))),
            None => {
                let predict = |workloads: &[Workload]| self.against_quotas(workloads);
                self.conclude(finished_jobs::qualify_with(&self.workloads, None, predict(&self.workloads), predict))
            }
        }
    }

    /// With no inventory, or no workload, only the quotas can still be checked.
    fn against_quotas(&self, workloads: &[Workload]) -> Prediction {
        let demand = |workload| QuotaDemand { workload, desired: workload.replicas, replaced: Vec::new() };
        let demands: Vec<QuotaDemand<'_>> = workloads.iter().map(demand).collect();
        let violations =
            admission::charge_quotas(&demands, &admission_context(&self.store, self.target.inventory.as_deref()))
                .violations;
        Prediction {
            outcomes: workloads.iter().map(|workload| Outcome::unplaced(workload, Verdict::Unknown)).collect(),
            issues: violations
                .into_iter()
                .map(Issue::from)
                .chain(queues::without_cluster(workloads, &self.store))
                .collect(),
            growth: Vec::new(),
        }
    }

    /// Adds what admission found to what was simulated.
    pub fn conclude(&self, Prediction { mut outcomes, issues, growth }: Prediction) -> Prediction {
        let issues = operator_labels::qualify(operated::spare_drivers(issues), &self.workloads);
        let mut issues = possible_changes::qualify(partial_input::qualify(self.target, issues), &self.workloads);
        let left_out = self.unsimulated.iter().chain(&self.rejected);
        outcomes.extend(left_out.map(|workload| Outcome::unplaced(workload, Verdict::Unknown)));
        issues.extend(self.issues.iter().cloned());
        if self.inventory.is_some() {
            issues.extend(operated::unknowns(&self.workloads, &issues));
        }
        Prediction::new(outcomes, operated::merge_units(self.target.workloads.iter(), issues)).with_growth(growth)
    }
}

/// Returns the issues, and the ids of the objects that validation refuses.
///
/// No step here may read a second workload, because an editor skips those that have not changed.
fn validate_and_admit(
    target: &Target,
    workloads: &mut [Workload],
    context: &AdmissionContext<'_>,
) -> (Vec<Issue>, FxHashSet<ObjectKey>) {
    let (version, store, inventory) = (context.version, context.store, target.inventory.as_ref());
    let mut unchecked = target.earlier_work.as_ref().map(|work| work.among(inventory, store, target.namespace));
    unchecked.iter_mut().for_each(|unchecked| unchecked.recall(workloads, &target.applied));
    let is_due = |id: ObjectKey| unchecked.as_ref().is_none_or(|unchecked| unchecked.contains(id));
    let mut due: Vec<&mut Workload> = workloads.iter_mut().filter(|workload| is_due(workload.id)).collect();

    let mut issues = target.issues.clone();
    issues.extend(admission::mutate(&mut due, context).into_iter().map(Issue::from));
    kueue::add_requests(&mut due, store);
    let validate = |workload: &mut &mut Workload| validation::validate(workload, version, store);
    issues.extend(due.iter_mut().par_flat_map(validate).into_iter().map(Issue::from));
    let validate = |applied| validation::validate_object(applied, version, store);
    issues.extend(target.applied.iter().filter(|it| is_due(it.id)).par_flat_map(validate).into_iter().map(Issue::from));
    issues.extend(updates::refused(target, version, store, &issues, &is_due));

    let invalid = with_verdict(&issues, Verdict::Rejected);
    due.retain(|workload| !invalid.contains(&workload.id));
    let others: Vec<_> = target.applied.iter().filter(|applied| !invalid.contains(&applied.id)).collect();
    issues.extend(admission::admit_each(&mut due, &others, context).into_iter().map(Issue::from));
    if let Some(inventory) = inventory {
        issues.extend(due.iter().par_filter_map(|workload| kubelet::refusal(workload, inventory)));
    }
    issues.extend(workloads.iter().filter(|workload| is_due(workload.id)).par_flat_map(lints::warnings));
    if let Some(unchecked) = unchecked {
        unchecked.remember(workloads, &issues.iter().flat_map(|issue| &issue.subjects).copied().collect());
    }
    (issues, invalid)
}

/// Applying a manifest that states no count leaves the one that its autoscaler has set. KEDA raises a stated
/// count to its minimum.
fn take_autoscaled_counts(workloads: &mut [Workload], store: &ObjectStore, pods: &[RunningPod]) {
    let autoscalers = Autoscalers::read(store);
    let running = LazyCell::new(|| {
        let mut counts: FxHashMap<_, u32> = FxHashMap::default();
        for pod in pods.iter().filter(|pod| !pod.terminating) {
            for owner in pod.owners() {
                *counts.entry(owner).or_default() += 1;
            }
        }
        counts
    });
    for workload in workloads {
        let id = workload.id;
        let Some(Autoscaler { least, most, is_scaled_object, .. }) = autoscalers.of(workload) else { continue };
        if workload.count_field().is_set() {
            if is_scaled_object && (1..least.min(most)).contains(&workload.replicas) {
                (workload.replicas, workload.raised_to_minimum) = (least.min(most), true);
            }
            continue;
        }
        let stated = store.live(id).and_then(|live| u32::try_from(live.at("spec.replicas").int()?).ok());
        let counted = || running.get(&id).copied().unwrap_or(0);
        workload.replicas = stated.unwrap_or_else(counted).min(most).max(least);
    }
}

/// The workloads to which some issue gives the verdict.
fn with_verdict(issues: &[Issue], verdict: Verdict) -> FxHashSet<ObjectKey> {
    issues.iter().filter(|issue| judge(issue).verdict == verdict).flat_map(|issue| &issue.subjects).copied().collect()
}
