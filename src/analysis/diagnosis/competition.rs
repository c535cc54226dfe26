//! Pod sets that compete for room: with each other, or with the running pods that they evict.

use std::cmp::Reverse;
use std::sync::Arc;

use super::facts::Facts;
use crate::analysis::cause::{Competition, Competitor, Preemption, Victim};
use crate::analysis::{Cause, Issue};
use crate::scheduler::{CPU, Contention, GroupId, Lifetime, PodSetId, RunningPodId, Shortage, quantity};
use crate::syntax::order::Order;

pub fn issue(facts: Facts<'_, '_>, contention: &Contention) -> Issue {
    let snapshot = facts.snapshot;
    let scarce = match contention.shortage {
        Shortage::Amount { column, .. } | Shortage::Places { column, .. } => Some(column),
        _ => None,
    };
    let column = scarce.unwrap_or(CPU);
    let request = |pod_set: PodSetId| snapshot.groups[pod_set].requests.of(column);
    let mut members = contention.members.clone();
    members.order_by_key(|&pod_set| Reverse(i128::from(request(pod_set)) * i128::from(snapshot.wanted(pod_set))));
    let competitor = |&pod_set: &PodSetId| Competitor {
        workload: facts.owners[pod_set].workload.clone(),
        pods: snapshot.wanted(pod_set),
        request: quantity(column, request(pod_set)),
    };
    let competition = Competition {
        members: members.iter().map(competitor).collect(),
        shortage: contention.shortage.clone(),
        resource: scarce.map(|column| snapshot.columns.names[column]),
        node: contention.nodes.iter().next().map(|node| snapshot.nodes.all[node].clone()),
        nodes: contention.nodes.count(),
        is_gang: false,
    };
    let subjects = members.iter().map(|&pod_set| facts.owners[pod_set].workload.id);
    Issue::proven(subjects, Cause::Competition(Arc::new(competition)))
}

/// For a pod set that fits only by evicting running pods.
pub fn preemption(facts: Facts<'_, '_>, pod_set: PodSetId) -> Option<Issue> {
    let (snapshot, workload, result) =
        (facts.snapshot, facts.owners[pod_set].workload, &facts.solution.results[pod_set]);
    if result.victims.is_empty()
        || snapshot.pod_sets[pod_set].lifetime == Lifetime::Trial
        || result.nodes.len() < snapshot.wanted(pod_set) as usize
    {
        return None;
    }
    let victim = |&id: &RunningPodId| {
        let pod = &snapshot.running[id];
        let (priority, location) = (snapshot.priority(GroupId::Running(id)), pod.location.clone());
        Victim { namespace: pod.pod.namespace, name: pod.name.as_str().into(), priority, location }
    };
    let preemption = Preemption {
        priority: snapshot.priority(pod_set),
        location: workload.pod_field_or_name("priorityClassName"),
        victims: result.victims.iter().map(victim).collect(),
    };
    Some(Issue::proven([workload.id], Cause::Preemption(preemption)))
}
