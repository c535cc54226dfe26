//! Jobs end, so the room that their pods hold proves nothing.
//!
//! The scheduler sees all pods at once. If it proves that room runs out, and there are Jobs, the prediction is made
//! again with running Jobs finished, and with each new Job as one pod that holds nothing against other workloads.
//! Only an error that is found both times is a proof.

use std::collections::BTreeSet;

use super::job_pods::is_of_job;
use super::simulation::Scenario;
use super::{Cause, Issue, Prediction, Unknown, Verdict, judge};
use crate::cluster::Inventory;
use crate::kube::violation::{Impact, ViolationReason};
use crate::kube::{ObjectKey, RunningPod, Workload};
use crate::scheduler::RunningPods;

/// The most jobs of operators that are each simulated alone, to see whether their parts fit together.
const MOST_GANGS: usize = 8;

type GangKey = (ObjectKey, u32);

/// `predict` is what gave `first` for the scenario.
pub fn qualify(scenario: &Scenario<'_>, first: Prediction, predict: fn(&Scenario<'_>) -> Prediction) -> Prediction {
    if !first.issues.iter().any(is_want_of_room) {
        return first;
    }
    let is_running_job = |pod: &&RunningPod| is_of_job(pod) && !pod.terminating && pod.node.is_some();
    let Some(running) = scenario.running.iter().find(is_running_job) else {
        return qualify_with(scenario.workloads, None, first, |workloads| {
            predict(&Scenario { workloads, ..*scenario })
        });
    };
    let inventory = &Inventory { pods: finished(&scenario.inventory.pods), ..scenario.inventory.clone() };
    let pods = finished(&scenario.running);
    let later = Scenario { inventory, running: RunningPods::new(&pods), ..*scenario };
    qualify_with(scenario.workloads, Some(running), first, |workloads| predict(&Scenario { workloads, ..later }))
}

/// `running` is one of the running pods that `predict` takes as finished.
pub fn qualify_with(
    workloads: &[Workload],
    running: Option<&RunningPod>,
    first: Prediction,
    predict: impl Fn(&[Workload]) -> Prediction,
) -> Prediction {
    let has_jobs = running.is_some() || workloads.iter().any(holds_room_for_a_while);
    if !has_jobs || !first.issues.iter().any(is_want_of_room) {
        return first;
    }
    let find = |&id: &ObjectKey| Workload::find(workloads, id);
    let members = |issue: &Issue| issue.subjects.iter().filter_map(find).collect::<Vec<_>>();
    let mut proofs = predict(&in_turn(workloads, None)).issues;
    let mut gangs: Vec<GangKey> = Vec::new();
    for issue in first.issues.iter().filter(|issue| is_want_of_room(issue) && issue.subjects.len() > 1) {
        for gang in members(issue).into_iter().filter_map(gang_of) {
            if gangs.len() < MOST_GANGS && !gangs.contains(&gang) {
                proofs.extend(predict(&in_turn(workloads, Some(&gang))).issues);
                gangs.push(gang);
            }
        }
    }
    proofs.retain(is_want_of_room);

    let proven: BTreeSet<_> = proofs.iter().map(identity).collect();
    let mut reported: BTreeSet<_> = first.issues.iter().filter(|it| is_want_of_room(it)).map(identity).collect();
    let (mut issues, mut spared) = (Vec::new(), BTreeSet::new());
    for issue in first.issues {
        if !is_want_of_room(&issue) || proven.contains(&identity(&issue)) {
            issues.push(issue);
            continue;
        }
        spared.extend(issue.subjects.iter().copied());
        let starts = !matches!(&issue.cause, Cause::Pending(pod) if pod.placed == 0);
        let unknown = match members(&issue).as_slice() {
            [job]
                if starts && job.least_at_once() < job.replicas && running.is_none_or(|pod| pod.belongs_to(job.id)) =>
            {
                Unknown::JobWaves
            }
            [_] => Unknown::JobEnd(running.map(|pod| pod.location.clone())),
            _ => Unknown::JobEnd(None),
        };
        issues.push(issue.assuming(unknown));
    }
    // Some of a group may not fit together even without its Jobs.
    proofs.retain(|proof| proof.subjects.iter().all(|id| spared.contains(id)) && reported.insert(identity(proof)));
    issues.extend(proofs);
    Prediction::new(first.outcomes, issues).with_growth(first.growth)
}

fn identity(issue: &Issue) -> (BTreeSet<ObjectKey>, Verdict) {
    (issue.subjects.iter().copied().collect(), judge(issue).verdict)
}

/// An error that the end of a pod might remove.
fn is_want_of_room(issue: &Issue) -> bool {
    let is_about_room = match &issue.cause {
        Cause::Violation(violation) => match &violation.reason {
            ViolationReason::QuotaExceeded(it) => it.entry.ends_with_pod && violation.impact != Impact::ClaimsRefused,
            ViolationReason::QuotaContended(it) => it.entry.ends_with_pod,
            _ => false,
        },
        Cause::Pending(_)
        | Cause::TooManyReplicas { .. }
        | Cause::Competition(_)
        | Cause::StuckRollout { .. }
        | Cause::PoolLimit { .. }
        | Cause::SharedPoolLimit(_) => true,
        _ => false,
    };
    is_about_room && judge(issue).is_error()
}

fn holds_room_for_a_while(workload: &Workload) -> bool {
    workload.controller.finishes() && (!workload.transient || workload.replicas > 1)
}

/// The parts of one custom resource, such as a master and its workers, or the Jobs of one PodGroup.
fn gang_of(workload: &Workload) -> Option<GangKey> {
    match &workload.gang {
        _ if workload.least_at_once() == 0 => None,
        Some(member) if member.is_enforced && member.gang.least > 1 => workload.gang_key(),
        _ => workload.stage_key(),
    }
}

/// The workloads as they must fit if Jobs take turns. With a `gang`, only its parts compete.
fn in_turn(workloads: &[Workload], gang: Option<&GangKey>) -> Vec<Workload> {
    let mut workloads = workloads.to_vec();
    for workload in &mut workloads {
        workload.replicas = workload.least_at_once().max(1).min(workload.replicas);
        workload.transient |= match gang {
            Some(gang) => gang_of(workload).as_ref() != Some(gang),
            None => workload.controller.finishes(),
        };
    }
    workloads
}

fn finished(pods: &[RunningPod]) -> Vec<RunningPod> {
    pods.iter().map(|pod| RunningPod { terminating: pod.terminating || is_of_job(pod), ..pod.clone() }).collect()
}
