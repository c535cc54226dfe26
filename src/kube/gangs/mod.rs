//! Finds the gang of each workload, and how many of its pods that gang needs.

mod membership;
mod together;

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use membership::COSCHEDULING_LABEL;

use self::membership::Membership;
use crate::kube::{Controller, Gang, GangMember, Labels, ObjectKey, ObjectStore, Pod, Version, Workload};
use crate::syntax::parallel::Parallel;

pub fn add_members(workloads: &mut [Workload], store: &ObjectStore, version: Version) {
    let mut gangs: BTreeMap<ObjectKey, (Membership, Vec<usize>)> = BTreeMap::new();
    let candidates = workloads.iter().enumerate().filter(|(_, it)| it.controller != Controller::DaemonSet);
    for (index, found) in candidates.par_filter_map(|(index, it)| Some((index, Membership::of(it, store, version)?))) {
        gangs.entry(found.gang.id).or_insert((found, Vec::new())).1.push(index);
    }
    for (Membership { gang, is_enforced }, indexes) in gangs.into_values() {
        let members: Vec<&Workload> = indexes.iter().map(|&index| &workloads[index]).collect();
        let pods = sum(members.iter().map(|member| member.replicas));
        let by_parts = sum(members.iter().map(|member| least_of_part(member).unwrap_or(member.replicas)));
        let least = if gang.least == Membership::ALL { by_parts } else { gang.least };
        let shares = shares(&members, least, pods, least >= by_parts);
        let gang = Arc::new(Gang { least, pods, ..gang });
        for (index, least) in indexes.into_iter().zip(shares) {
            workloads[index].gang = Some(GangMember { gang: Arc::clone(&gang), least, is_enforced });
        }
    }
}

/// The pods of each member without which the gang cannot reach `least`, even if all the others have a node.
///
/// Volcano holds each task to its own minimum only if the gang's covers them all: `CheckTaskReady` in
/// pkg/scheduler/api/job_info.go.
fn shares(members: &[&Workload], least: u32, pods: u32, parts_count: bool) -> Vec<u32> {
    let spare = pods.saturating_sub(least);
    // Pods that the scheduler can't tell apart stand in for each other, so together they can spare no more.
    let mut spare_by_pod: FxHashMap<Pod, u32> = FxHashMap::default();
    let share = |member: &&Workload| {
        let left = spare_by_pod.entry(as_scheduled(&member.pod)).or_insert(spare);
        let own = if parts_count { least_of_part(member).unwrap_or(0) } else { 0 };
        let spared = member.replicas.saturating_sub(own).min(*left);
        *left -= spared;
        member.replicas - spared
    };
    members.iter().map(share).collect()
}

/// The pod without its labels, unless its own constraints may select them.
pub fn as_scheduled(pod: &Pod) -> Pod {
    let mut pod = pod.clone();
    if pod.selectors_mut().next().is_none() {
        pod.labels = Labels::default();
    }
    pod
}

fn least_of_part(workload: &Workload) -> Option<u32> {
    workload.operated.as_ref()?.gang.as_ref()?.least_of_part
}

fn sum(counts: impl Iterator<Item = u32>) -> u32 {
    counts.fold(0, u32::saturating_add)
}
