//! Kueue decides when a workload's pods are made, and adds to them. Only then does the scheduler see them.
//!
//! The paths that comments cite in this folder are in kubernetes-sigs/kueue, at v0.19.

mod admission;
mod batch;
mod decision;
mod domains;
mod flavors;
mod held_quota;
mod route;
mod suitability;
mod turns;

use rustc_hash::FxHashSet;

use self::admission::{Admission, Flavors};
use super::simulation::Scenario;
use super::{Cause, Issue, Outcome, Prediction, Unknown, Verdict, judge};
use crate::kube::{ObjectKey, ObjectStore, Workload};

pub fn are_used(workloads: &[Workload]) -> bool {
    workloads.iter().any(|workload| workload.pod.queue.is_some())
}

/// Calls `simulate` with the workloads that Kueue lets through, as it changes them.
pub fn after_admission<T>(scenario: &Scenario<'_>, simulate: impl FnOnce(&Scenario<'_>) -> T) -> T {
    if !are_used(scenario.workloads) {
        return simulate(scenario);
    }
    with(scenario, &admit(scenario, Flavors::InOrder), simulate)
}

/// `on_nodes` predicts what becomes of workloads that wait in no queue.
pub fn predict(scenario: &Scenario<'_>, on_nodes: fn(&Scenario<'_>) -> Prediction) -> Prediction {
    if !are_used(scenario.workloads) {
        return on_nodes(scenario);
    }
    let predict = |admission: &Admission| with(scenario, admission, |admitted| turns::predict(admitted, on_nodes));
    let admission = admit(scenario, Flavors::InOrder);
    let Prediction { mut outcomes, mut issues, growth } = predict(&admission);

    let is_flexible =
        |issue: &Issue| judge(issue).is_error() && issue.subjects.iter().any(|id| admission.flexible.contains(id));
    if issues.iter().any(is_flexible) {
        let at_best = predict(&admit(scenario, Flavors::Any));
        let failing: FxHashSet<ObjectKey> = at_best.errors().flat_map(|issue| &issue.subjects).copied().collect();
        for issue in &mut issues {
            if is_flexible(issue) && !issue.subjects.iter().any(|id| failing.contains(id)) {
                *issue = issue.clone().assuming(Unknown::FlavorChoice);
            }
        }
    }
    // Replicas that get no quota are still wanted. A Job that is admitted in part wants no more.
    for workload in admission.workloads.iter().filter(|workload| !workload.controller.finishes()) {
        if let Some(assignment) = &workload.pod.assignment
            && let Some(outcome) = Outcome::find_mut(&mut outcomes, workload.id)
        {
            outcome.desired = assignment.asked;
        }
    }
    outcomes.extend(admission.held.iter().map(|workload| Outcome::unplaced(workload, Verdict::Schedulable)));
    issues.extend(admission.issues);
    Prediction::new(outcomes, issues).with_growth(growth)
}

/// What the queues among the manifests refuse, where there is no inventory.
pub fn without_cluster(workloads: &[Workload], store: &ObjectStore) -> Vec<Issue> {
    if !are_used(workloads) {
        return Vec::new();
    }
    let mut issues = Admission::new(workloads, store, None, Flavors::InOrder).issues;
    issues.retain(|issue| !matches!(issue.cause, Cause::Undecided(_)));
    issues
}

fn admit(scenario: &Scenario<'_>, flavors: Flavors) -> Admission {
    Admission::new(scenario.workloads, scenario.store, Some(*scenario), flavors)
}

fn with<T>(scenario: &Scenario<'_>, admission: &Admission, call: impl FnOnce(&Scenario<'_>) -> T) -> T {
    let unsimulated = &[scenario.unsimulated, &admission.held].concat();
    call(&Scenario { workloads: &admission.workloads, unsimulated, ..*scenario })
}
