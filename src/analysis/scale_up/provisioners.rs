//! Failures that a new node may cure, where something can add nodes and the inventory does not state its limits.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::new_node::NewNode;
use super::verdicts::is_about_more_pods;
use crate::analysis::cause::{Blocker, NoScaleUp, Obstacle, PendingPod};
use crate::analysis::simulation::Scenario;
use crate::analysis::{Cause, Issue, Prediction, Unknown, Verdict, judge};
use crate::cluster::platform::RecognisedPlatform;
use crate::cluster::{Provisioner, ProvisionerKind, compute_class};
use crate::kube::Workload;
use crate::syntax::order::Order;

/// A lack of room becomes one note for each provisioner, since it is what an autoscaler is for. Any other failure
/// keeps its explanation, and rests on the provisioner.
pub fn qualify(scenario: &Scenario<'_>, prediction: Prediction) -> Prediction {
    let provisioners = scenario.inventory.provisioners();
    let (mut issues, mut undecided) = (Vec::new(), FxHashSet::default());
    let mut waiting: BTreeMap<ProvisionerKind, (Provisioner, Vec<&Workload>)> = BTreeMap::new();
    for mut issue in prediction.issues {
        let (pod, workloads) = without_node(scenario, &issue);
        let helper = |&workload: &&Workload| {
            let classes = compute_class::provisioners(&workload.pod, scenario.inventory, scenario.store);
            let helps = |it: &&Provisioner| NewNode { scenario, kind: it.kind }.may_take(workload, pod);
            classes.iter().chain(&provisioners).find(helps).cloned()
        };
        let Some(provisioner) = workloads.iter().find_map(helper) else {
            if workloads.iter().any(|workload| may_have_empty_pool(scenario, workload, pod)) && judge(&issue).is_error()
            {
                issue.context.no_scale_up = Some(NoScaleUp::NoAutoscaler);
            }
            issues.push(issue);
            continue;
        };
        let is_routine = pod.is_none_or(|pod| is_routine(pod, provisioner.kind));
        if !is_about_more_pods(&issue) {
            undecided.extend(issue.subjects.iter().copied());
            if is_routine {
                waiting
                    .entry(provisioner.kind)
                    .or_insert_with(|| (provisioner.clone(), Vec::new()))
                    .1
                    .extend(workloads);
            }
        }
        if !is_routine {
            issue.context.no_scale_up = None;
            issues.push(issue.assuming(Unknown::Provisioner(provisioner)));
        }
    }
    for (provisioner, mut workloads) in waiting.into_values() {
        workloads.order_by_key(|workload| workload.id);
        workloads.dedup_by_key(|workload| workload.id);
        let Some((first, others)) = workloads.split_first() else { continue };
        issues.push(Issue::undecided(first, others.iter().map(|other| other.id), Unknown::Provisioner(provisioner)));
    }
    if undecided.is_empty() {
        return Prediction { issues, ..prediction };
    }
    let mut prediction = Prediction::new(prediction.outcomes, issues).with_growth(prediction.growth);
    for outcome in prediction.outcomes.iter_mut().filter(|outcome| undecided.contains(&outcome.id)) {
        outcome.scheduler_message = None;
    }
    prediction
}

/// The workloads that the issue says get no node, and the pod that waits if it names one.
fn without_node<'a, 'i>(scenario: &Scenario<'a>, issue: &'i Issue) -> (Option<&'i PendingPod>, Vec<&'a Workload>) {
    let blocker = match &issue.cause {
        Cause::StuckRollout { blocker, .. } | Cause::NextRolloutStuck { blocker, .. } => Some(blocker),
        Cause::AutoscalerLimit(limit) => Some(&limit.blocker),
        _ => None,
    };
    let pod = match (&issue.cause, blocker) {
        (Cause::Pending(pod), _) | (_, Some(Blocker::Nodes(pod))) => Some(&**pod),
        (Cause::TooManyReplicas { .. } | Cause::CrowdedOut { .. } | Cause::Competition(_), _) => None,
        (Cause::PoolLimit { .. } | Cause::SharedPoolLimit(_), _) => None,
        _ => return (None, Vec::new()),
    };
    (pod, issue.subjects.iter().filter_map(|&id| scenario.workload(id)).collect())
}

/// Nothing suggests a mistake: the pod only finds the nodes full, or is not expected to suit them.
fn is_routine(pod: &PendingPod, kind: ProvisionerKind) -> bool {
    let is_routine = |obstacle: &Obstacle| match obstacle {
        Obstacle::ShortOf(short) => short.requested <= short.allocatable || kind.is_serverless(),
        Obstacle::Label(label) => label.suggestion.is_none() && kind.is_serverless(),
        Obstacle::UnknownResource { similar, .. } => similar.is_none() && kind.is_serverless(),
        Obstacle::Taint { .. } | Obstacle::MissingTopologyKey { .. } | Obstacle::Storage(_) => kind.is_serverless(),
        _ => true,
    };
    kind == ProvisionerKind::Fargate || pod.nearest.iter().flat_map(|nearest| &nearest.obstacles).all(is_routine)
}

/// A list of a managed cluster's nodes does not show a pool that has none, nor that a pool can grow.
fn may_have_empty_pool(scenario: &Scenario<'_>, workload: &Workload, pod: Option<&PendingPod>) -> bool {
    let inventory = scenario.inventory;
    inventory.platform.as_ref().and_then(RecognisedPlatform::service).is_some()
        && inventory.autoscaling.pools_without_limits.is_none()
        && !inventory.pools.iter().any(|pool| pool.grows())
        && NewNode { scenario, kind: ProvisionerKind::ClusterAutoscaler }.may_take(workload, pod)
}

/// Whether `qualify` may change a verdict.
pub fn may_add_nodes(scenario: &Scenario<'_>, prediction: &Prediction) -> bool {
    let has_class = |workload: &Workload| {
        prediction.outcome(workload.id).is_some_and(|outcome| outcome.verdict > Verdict::Unknown)
            && !compute_class::provisioners(&workload.pod, scenario.inventory, scenario.store).is_empty()
    };
    !scenario.inventory.provisioners().is_empty() || scenario.workloads.iter().any(has_class)
}
