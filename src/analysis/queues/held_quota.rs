//! Workloads that never end keep their quota, so they must fit in it together.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::batch::Batch;
use super::decision::{issue, unknown};
use super::flavors::Assigner;
use crate::analysis::cause::{QueueProblem, QuotaHeld};
use crate::analysis::{Issue, QueueQuestion};
use crate::kube::kueue::{FlavorQuota, cohort_field};
use crate::kube::{ObjectStore, Quantity, Sym};
use crate::syntax::Location;
use crate::syntax::order::Order;

/// A batch that would be admitted by itself, with what it takes of one resource.
type Demand<'b> = (&'b Batch<'b>, Assigner<'b>, Quantity);

pub fn issues<'b>(admitted: &[(&'b Batch<'b>, Assigner<'b>)], store: &ObjectStore) -> Vec<Issue> {
    if admitted.iter().all(|(batch, _)| batch.request.ends) {
        return Vec::new();
    }
    // Queues come before cohorts, and devices before other resources.
    let mut demands: BTreeMap<(bool, Sym, Reverse<Sym>), Vec<Demand<'b>>> = BTreeMap::new();
    for &(batch, assigner) in admitted {
        let queue = assigner.queue;
        let mut usage = crate::kube::Resources::default();
        batch.pod_sets.iter().for_each(|pods| usage.add(&pods.usage(assigner.settings)));
        let root = queue.cohort.and_then(|cohort| assigner.cohorts.ancestry(cohort).last());
        for (resource, amount) in usage.iter().filter(|&(name, amount)| queue.covers(name) && amount > Quantity::ZERO) {
            for (is_cohort, name) in [(false, queue.name)].into_iter().chain(root.map(|root| (true, root))) {
                let demand = (batch, assigner, amount.times(batch.replicas.into()));
                demands.entry((is_cohort, name, Reverse(resource))).or_default().push(demand);
            }
        }
    }
    let (mut issues, mut reported) = (Vec::new(), BTreeSet::new());
    for ((is_cohort, name, Reverse(resource)), demands) in demands {
        let assigner = demands[0].1;
        let Some((most, quota)) = in_queue(assigner, resource) else { continue };
        let (scope, most) = if is_cohort {
            (("cohort", name), in_cohort(assigner, store, name, resource))
        } else {
            (("ClusterQueue", name), most)
        };
        let held = QuotaHeld { scope, resource, most, quota, holders: Vec::new(), is_about_jobs: false };
        if let Some(issue) = shortage(held, demands)
            && !issue.subjects.iter().all(|id| reported.contains(id))
        {
            reported.extend(issue.subjects.iter().copied());
            issues.push(issue);
        }
    }
    issues
}

fn shortage(mut held: QuotaHeld, demands: Vec<Demand<'_>>) -> Option<Issue> {
    let (mut jobs, mut lasting): (Vec<_>, Vec<_>) = demands.into_iter().partition(|(batch, ..)| batch.request.ends);
    let total = lasting.iter().map(|&(.., amount)| amount).sum::<Quantity>();
    jobs.retain(|&(_, assigner, amount)| total + amount > held.most && !preempts(assigner));
    held.is_about_jobs = total <= held.most;
    if lasting.is_empty() || held.is_about_jobs && jobs.is_empty() || !held.is_about_jobs && lasting.len() < 2 {
        return None;
    }
    lasting.order_by_key(|&(.., amount)| Reverse(amount));
    let holder = |&(batch, _, amount): &Demand<'_>| (Arc::new(batch.parts[0].1.clone()), amount);
    held.holders = lasting.iter().map(holder).collect();
    let (is_about_jobs, subjects) = (held.is_about_jobs, if held.is_about_jobs { &jobs } else { &lasting });
    let (first, assigner, _) = subjects[0];
    let mut found = issue(first, QueueProblem::QuotaHeld(held));
    found.subjects = subjects.iter().flat_map(|(batch, ..)| batch.ids()).collect();
    if is_about_jobs && found.certainty.unknowns().is_empty() {
        found = found.in_some_order();
    }
    Some(match assigner.queue.cohort {
        Some(cohort) if !assigner.knows_cohorts => {
            let location = cohort_field(assigner.queue.object).1.location();
            found.assuming(unknown(QueueQuestion::CohortMembers, cohort, location))
        }
        _ => found,
    })
}

/// The most that the queue can use of the resource in all its flavors, and where the first quota is.
fn in_queue(assigner: Assigner<'_>, resource: Sym) -> Option<(Quantity, Location)> {
    let group = assigner.queue.groups.iter().find(|group| group.covered.contains(&resource))?;
    let (mut most, mut location) = (Quantity::ZERO, None);
    for key in group.flavors.iter().map(|flavor| (flavor.name, resource)) {
        let quota = assigner.queue.quotas.get(&key)?;
        most = most + assigner.most(key, quota)?;
        location.get_or_insert_with(|| quota.location.clone());
    }
    Some((most, location?))
}

/// All the nominal quota under a cohort that has no parent.
fn in_cohort(assigner: Assigner<'_>, store: &ObjectStore, root: Sym, resource: Sym) -> Quantity {
    let queues = store.all("ClusterQueue").map(|(_, queue)| (cohort_field(queue).1.name(), queue));
    let members = queues.chain(store.all("Cohort").map(|(id, cohort)| (Some(id.name), cohort)));
    let under_root =
        members.filter(|(cohort, _)| cohort.and_then(|it| assigner.cohorts.ancestry(it).last()) == Some(root));
    let quotas =
        under_root.flat_map(|(_, member)| FlavorQuota::read_all(member)).filter(|((_, name), _)| *name == resource);
    quotas.map(|(_, quota)| quota.nominal).sum()
}

fn preempts(assigner: Assigner<'_>) -> bool {
    let policy = |key| assigner.queue.object.at("spec.preemption").get(key).text();
    ["withinClusterQueue", "reclaimWithinCohort"].into_iter().any(|key| !matches!(policy(key), "" | "Never"))
}
