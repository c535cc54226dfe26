//! Operators give their pods more labels than the table has, so an affinity to one of those proves nothing.

use super::cause::Obstacle;
use super::{Cause, Issue, Unknown, judge};
use crate::kube::{Labels, PodTerm, Requirement, Sym, Workload};

/// Labels whose keys end in one of these differ among the pods of one workload.
const VARYING_ENDINGS: [&str; 2] = ["-index", "/shard"];

pub fn qualify(issues: Vec<Issue>, workloads: &[Workload]) -> Vec<Issue> {
    let qualified = |issue: Issue| match open_label(&issue, workloads) {
        Some(key) => issue.assuming(Unknown::OperatorLabel(key)),
        None => issue,
    };
    issues.into_iter().map(qualified).collect()
}

/// A label that an operator's pod may have, and with which it would meet the affinity that the error is about.
fn open_label(issue: &Issue, workloads: &[Workload]) -> Option<Sym> {
    let Cause::Pending(pod) = &issue.cause else { return None };
    let is_affinity = |obstacle: &Obstacle| matches!(obstacle, Obstacle::PodAffinity { .. });
    if !judge(issue).is_error() || !pod.nearest.as_ref()?.obstacles.iter().all(is_affinity) {
        return None;
    }
    let mut operated = workloads.iter().filter(|workload| workload.made_by_operator && workload.replicas > 0);
    operated.find_map(|target| lacking_label(&pod.workload.pod.affinity.required, target))
}

fn lacking_label(terms: &[PodTerm], target: &Workload) -> Option<Sym> {
    let (labels, mut lacking) = (&target.pod.labels, None);
    for term in terms {
        if term.namespace_selector.is_none() && !term.namespaces.contains(&target.id.namespace) {
            return None;
        }
        let requirements = &term.selector.as_ref()?.requirements;
        let is_aimed_at = requirements.iter().any(|it| labels.get(it.key).is_some() && it.matches(labels));
        for unmet in requirements.iter().filter(|it| !it.matches(labels)) {
            if !may_be_met(unmet, labels, is_aimed_at) {
                return None;
            }
            lacking = Some(unmet.key);
        }
    }
    lacking
}

/// A key such as `app` is taken to be the user's own, unless the rest of the selector picks these pods.
fn may_be_met(requirement: &Requirement, labels: &Labels, is_aimed_at: bool) -> bool {
    let key = requirement.key.as_str();
    if labels.get(key).is_some() {
        return VARYING_ENDINGS.iter().any(|ending| key.ends_with(ending));
    }
    let Some((domain, _)) = key.split_once('/') else { return is_aimed_at };
    is_aimed_at || domain.ends_with("kubernetes.io") || labels.iter().any(|(own, _)| own.starts_with(domain))
}
