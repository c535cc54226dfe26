//! Why a pod that the API server does not create would get no node either.
//!
//! Such a pod never reaches the scheduler, so its second mistake would show only once the first is fixed. One pod of
//! each such workload is tried on the empty cluster, and an obstacle counts if fixing the refusal can't remove it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cause::Obstacle;
use super::simulation::Scenario;
use super::{Cause, Issue, Prediction, Unknown, Verdict, judge, steps};
use crate::kube::violation::{ReferenceKind, ViolationReason};
use crate::kube::{Controller, ObjectKey, Pod, Workload};
use crate::scheduler::RunningPods;
use crate::syntax::order::Order;
use crate::syntax::yaml::Field;

/// `prediction` is that of `scenario`, with what admission found.
pub fn add(scenario: &Scenario<'_>, prediction: Prediction) -> Prediction {
    let mut issues_of: FxHashMap<ObjectKey, Vec<&Issue>> = FxHashMap::default();
    for issue in prediction.issues.iter().filter(|issue| judge(issue).verdict >= Verdict::Unknown) {
        issue.subjects.iter().for_each(|&id| issues_of.entry(id).or_default().push(issue));
    }
    let mut trials = Vec::new();
    for workload in scenario.workloads.iter().chain(scenario.rejected) {
        let makes_pods = workload.replicas > 0 && workload.controller != Controller::DaemonSet;
        if let Some(issues) = issues_of.get(&workload.id)
            && makes_pods
            && !workload.pod.unknowns.placement
            && issues.iter().all(|issue| is_from_api_server(issue))
            && prediction.outcome(workload.id).is_some_and(|it| it.placed() == 0 && it.verdict > Verdict::Unknown)
        {
            trials.push(Workload { replicas: 1, transient: true, gang: None, ..workload.clone() });
        }
    }
    // An unknown setting of a deploy tool could fix a selector, but seldom does, so the selector still gets a warning.
    let mut settings = FxHashMap::default();
    for workload in scenario.unsimulated.iter().filter(|it| it.replicas > 0 && !it.pod.unknowns.placement) {
        if let Some([issue]) = issues_of.get(&workload.id).map(Vec::as_slice)
            && let [setting @ Unknown::DeploySetting { .. }] = issue.certainty.unknowns()
            && workload.controller != Controller::DaemonSet
        {
            settings.insert(workload.id, setting.clone());
            trials.push(Workload { replicas: 1, transient: true, gang: None, ..workload.clone() });
        }
    }
    if trials.is_empty() {
        return prediction;
    }
    trials.order_by_key(|workload| workload.id);
    let store = &Arc::new(scenario.store.without("ResourceQuota"));
    let mut hidden = steps::predict(&Scenario {
        workloads: &trials,
        running: RunningPods::new(&[]),
        previous: &[],
        store,
        ..*scenario
    })
    .issues;
    hidden.retain(|issue| {
        let Cause::Pending(pod) = &issue.cause else { return false };
        let (Some(nearest), Some(known)) = (&pod.nearest, issues_of.get(&pod.workload.id)) else { return false };
        judge(issue).is_error()
            && !pod.is_outranked
            && nearest.obstacles.iter().all(|obstacle| outlasts(obstacle, &pod.workload, known))
    });
    let qualified = |issue: Issue| match issue.subject().and_then(|id| settings.get(&id)) {
        Some(setting) => issue.assuming(setting.clone()),
        None => issue,
    };
    let issues = prediction.issues.into_iter().chain(hidden.into_iter().map(qualified)).collect();
    Prediction::new(prediction.outcomes, issues).with_growth(prediction.growth)
}

fn is_from_api_server(issue: &Issue) -> bool {
    matches!(issue.cause, Cause::Violation(_) | Cause::Input(_) | Cause::RefusedUpdate(_))
}

/// Whether the obstacle stays, however the `known` issues are fixed.
fn outlasts(obstacle: &Obstacle, workload: &Workload, known: &[&Issue]) -> bool {
    let spec = workload.pod_spec();
    let resources = || Pod::container_fields(spec).map(|(container, _)| container.get("resources"));
    // What a misspelt field or a skipped plugin would add can only narrow the choice of nodes by label and name. It may
    // well add a toleration, though.
    let is_admitted = known.iter().all(|issue| passed_every_plugin(issue));
    let fields: Vec<Field<'_>> = match obstacle {
        Obstacle::Label(_) | Obstacle::NoSuchNode { .. } => {
            ["nodeSelector", "affinity", "nodeName"].map(|key| spec.get(key)).into()
        }
        _ if !is_admitted => return false,
        Obstacle::Taint { .. } => vec![spec.get("tolerations"), spec.get("nodeSelector"), spec.get("affinity")],
        Obstacle::MissingTopologyKey { .. } => vec![spec.get("affinity"), spec.get("topologySpreadConstraints")],
        Obstacle::ShortOf(_) | Obstacle::UnknownResource { .. } => resources().chain([spec.get("resources")]).collect(),
        Obstacle::Storage(_) => vec![spec.get("volumes"), workload.spec().get("volumeClaimTemplates")],
        _ => return false,
    };
    let is_about_fields = |issue: &&Issue| {
        let Cause::Violation(violation) = &issue.cause else { return false };
        let at = violation.location.span;
        violation.is_refusal()
            && fields.iter().any(|field| field.exists() && (field.span().contains(at) || field.key_span().contains(at)))
    };
    !known.iter().any(is_about_fields)
}

fn passed_every_plugin(issue: &Issue) -> bool {
    let Cause::Violation(violation) = &issue.cause else { return false };
    match &violation.reason {
        ViolationReason::Field(_) | ViolationReason::TerminatingNamespace { .. } => false,
        ViolationReason::MissingObject { reference, .. } | ViolationReason::UnlistedObject(reference) => {
            let is_missing_namespace = reference.kind == ReferenceKind::Namespace && violation.is_refusal();
            reference.kind != ReferenceKind::RuntimeClass && !is_missing_namespace
        }
        _ => true,
    }
}
