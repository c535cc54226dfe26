//! The issues of pod sets that are, or may be, left with a Pending pod.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::affinity::target_may_exist;
use super::facts::Facts;
use super::nearest::{Diagnosis, Failure};
use super::obstacles::pending_pod;
use super::unknowns::{self, OpenQuestion};
use crate::analysis::{Cause, Issue, Unknown, When};
use crate::scheduler::{Feasibility, Lifetime, PodSetId, Reason, Replay, View};
use crate::syntax::order::Order;
use crate::syntax::parallel::Parallel;

/// The most competing workloads that are marked beside a finding.
const MARKED_COMPETITORS: usize = 3;

enum PodSetResult {
    /// `waits_for` is the pod set without which its affinity can't be met.
    Issue {
        issue: Box<Issue>,
        waits_for: Option<PodSetId>,
    },
    Open(Vec<OpenQuestion>),
    /// It is at risk only from this pod set, which can't place all its pods.
    CrowdedBy(PodSetId),
    /// Another issue covers it.
    Covered,
}

pub fn issues<'a>(facts: Facts<'_, 'a>, pod_sets: &[PodSetId]) -> Vec<Issue> {
    let competing: BTreeSet<PodSetId> =
        facts.solution.contentions.iter().flat_map(|contention| contention.members.iter().copied()).collect();
    let result = |replay: &mut Replay<'_, 'a>, &pod_set: &PodSetId| match facts.solution.results[pod_set].feasibility {
        Feasibility::Fits => PodSetResult::Open(unknowns::of_placed(facts, pod_set)),
        Feasibility::TooMany => PodSetResult::Open(vec![OpenQuestion::TooManyPods]),
        Feasibility::AtRisk(_) if competing.contains(&pod_set) => PodSetResult::Covered,
        Feasibility::AtRisk(_) | Feasibility::Blocked | Feasibility::Outranked => {
            replay.stuck(pod_set, |view| diagnose(facts, view))
        }
    };
    let results: Vec<PodSetResult> =
        pod_sets.iter().par_map_init(|| Replay::new(facts.snapshot, facts.solution), result);

    let (mut own, mut waiting) = (BTreeMap::new(), BTreeMap::new());
    let mut open: BTreeMap<OpenQuestion, Vec<PodSetId>> = BTreeMap::new();
    let mut crowded: BTreeMap<PodSetId, Vec<PodSetId>> = BTreeMap::new();
    for (&pod_set, result) in pod_sets.iter().zip(results) {
        match result {
            PodSetResult::Issue { issue, waits_for } => {
                own.insert(pod_set, *issue);
                waiting.extend(waits_for.map(|other| (pod_set, other)));
            }
            PodSetResult::Open(questions) => {
                for question in questions {
                    open.entry(question).or_default().push(pod_set);
                }
            }
            PodSetResult::CrowdedBy(other) => crowded.entry(other).or_default().push(pod_set),
            PodSetResult::Covered => {}
        }
    }
    merge_cycles(&mut own, &waiting);
    let mut issues: Vec<Issue> = own.into_values().collect();
    issues.extend(open.into_iter().filter_map(|(question, pod_sets)| unknowns::issue(facts, question, &pod_sets)));
    issues.extend(crowded.into_iter().map(|(by, pod_sets)| crowded_out(facts, by, &pod_sets)));
    issues
}

fn diagnose<'a>(facts: Facts<'_, 'a>, view: View<'_, 'a>) -> PodSetResult {
    let (snapshot, pod_set) = (view.snapshot, view.pod_set);
    let (owner, slot) = (facts.owners[pod_set], view.state.open_slot(pod_set, 0));
    // Only some of so many pods are simulated, and a bound says that the rest can't all fit.
    if slot >= snapshot.wanted(pod_set) || view.feasible(slot).next().is_some() {
        let cause = Cause::TooManyReplicas { desired: owner.desired, count: owner.workload.count_field().location() };
        return PodSetResult::Issue { issue: Box::new(Issue::proven([owner.workload.id], cause)), waits_for: None };
    }
    let diagnosis = Diagnosis::new(facts, view, slot);
    let questions = unknowns::of_pending(&diagnosis);
    if !questions.is_empty() {
        return PodSetResult::Open(questions);
    }

    let is_blocked = |pod_set: PodSetId| matches!(facts.solution.results[pod_set].feasibility, Feasibility::Blocked);
    let is_outranked = matches!(facts.solution.results[pod_set].feasibility, Feasibility::Outranked);
    let makes_no_pods = snapshot.pod_sets[pod_set].lifetime == Lifetime::Trial;
    let competitors = if is_blocked(pod_set) { Vec::new() } else { competitors(&diagnosis) };
    let oversized = competitors.iter().copied().find(|&other| is_blocked(other));
    let mut pod = pending_pod(&diagnosis, false);
    pod.competitors =
        competitors.iter().take(MARKED_COMPETITORS).map(|&other| facts.neighbour(other).location).collect();
    pod.is_outranked = is_outranked;
    let issue = Issue::proven([owner.workload.id], Cause::Pending(Arc::new(pod)));
    let alone = |issue| PodSetResult::Issue { issue: Box::new(issue), waits_for: None };

    if makes_no_pods {
        // It is not to blame for a workload that takes all the room and is an error already.
        return if oversized.is_some() { PodSetResult::Covered } else { alone(issue.when(When::ScaledUpFromZero)) };
    }
    if target_may_exist(&diagnosis) {
        return alone(issue.assuming(Unknown::UnlistedPods));
    }
    if is_blocked(pod_set) || is_outranked {
        return PodSetResult::Issue { issue: Box::new(issue), waits_for: affinity_target(&diagnosis) };
    }
    // It may preempt or not, and the note on its PriorityClass says so.
    if diagnosis.pod().unknowns.priority {
        return PodSetResult::Covered;
    }
    match oversized {
        Some(other) => PodSetResult::CrowdedBy(other),
        None => alone(issue.in_some_order()),
    }
}

/// The other pod sets on the nearest nodes. The one with the most pods there comes first.
fn competitors(diagnosis: &Diagnosis<'_, '_>) -> Vec<PodSetId> {
    let view = diagnosis.view;
    let mut pods: BTreeMap<PodSetId, usize> = BTreeMap::new();
    for binding in diagnosis.nodes.iter().flat_map(|&node| view.state.newcomers(node)) {
        if let Some(other) = binding.group.pod_set()
            && other != view.pod_set
        {
            *pods.entry(other).or_default() += 1;
        }
    }
    let mut competitors: Vec<PodSetId> = pods.keys().copied().collect();
    competitors.order_by_key(|other| Reverse(pods[other]));
    competitors
}

fn crowded_out(facts: Facts<'_, '_>, by: PodSetId, pod_sets: &[PodSetId]) -> Issue {
    let (first, by) = (facts.owners[pod_sets[0]].workload, facts.owners[by].workload);
    let cause = Cause::CrowdedOut { name: first.object.name_location(), by: by.id, count: by.count_or_name() };
    Issue::proven(pod_sets.iter().map(|&pod_set| facts.owners[pod_set].workload.id), cause).in_some_order()
}

/// The other pod set that this one's affinity needs, if it places no pod for that reason.
fn affinity_target(diagnosis: &Diagnosis<'_, '_>) -> Option<PodSetId> {
    let (view, result) = (diagnosis.view, &diagnosis.facts.solution.results[diagnosis.view.pod_set]);
    let is_affinity = matches!(diagnosis.failures.first(), Some(Failure::Filter(Reason::PodAffinity(_))));
    if !is_affinity || !matches!(result.feasibility, Feasibility::Blocked) || !result.nodes.is_empty() {
        return None;
    }
    let targets = &view.prefilter.counters[*view.prefilter.pod_affinity.required.first()?];
    if targets.topology.labelled.is_clear() || !targets.groups.iter().all(|&(group, _)| group.pod_set().is_some()) {
        return None;
    }
    targets.pod_sets().next().filter(|&other| other != view.pod_set)
}

/// Workloads that each wait for the next, in a ring, have one cause and so get one issue.
fn merge_cycles(issues: &mut BTreeMap<PodSetId, Issue>, waits_for: &BTreeMap<PodSetId, PodSetId>) {
    for &start in waits_for.keys() {
        // A ring is found from its smallest member.
        let mut ring = vec![start];
        let mut next = waits_for.get(&start);
        while let Some(&member) = next
            && member > start
            && ring.len() <= waits_for.len()
        {
            ring.push(member);
            next = waits_for.get(&member);
        }
        if next != Some(&start) {
            continue;
        }
        let mut pods = Vec::new();
        for member in ring {
            if let Some(Issue { cause: Cause::Pending(pod), .. }) = issues.remove(&member) {
                pods.push(pod);
            }
        }
        let subjects: Vec<_> = pods.iter().map(|pod| pod.workload.id).collect();
        issues.insert(start, Issue::proven(subjects, Cause::AffinityCycle(pods)));
    }
}
