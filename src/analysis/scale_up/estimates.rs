//! Predictions for pools whose nodes are known only within a range, or as one of the cloud's choices.
//!
//! The inventory has the bottom of each range and the first of each choice. What fits there fits anyway, as far as
//! size goes. An error stays one only if the top of the ranges, and every other choice, gives an error too.

use rustc_hash::FxHashSet;

use super::verdicts::is_proof;
use crate::analysis::cause::{NoScaleUp, Obstacle, PoolProblem};
use crate::analysis::simulation::Scenario;
use crate::analysis::{Cause, Issue, Outcome, Prediction, Unknown, Verdict, judge};
use crate::cluster::Pool;
use crate::kube::{ObjectKey, Pod, Sym};
use crate::scheduler::scale_up::{CloudChoices, Estimate, EstimateKind, Variant};

/// Predicts as if the scenario's nodes and these pools were exact.
type Exact = fn(&Scenario<'_>, &[Pool]) -> Prediction;

pub fn predict(scenario: &Scenario<'_>, exact: Exact) -> Prediction {
    let pools = &scenario.inventory.pools;
    let listed = within_ranges(scenario, pools, exact);
    let Some(choices) = CloudChoices::new(pools, scenario.nodes, scenario.workloads, scenario.lost.is_empty()) else {
        return listed;
    };
    let on = |it: Variant| within_ranges(&Scenario { nodes: &it.nodes, ..*scenario }, &it.pools, exact);
    across_choices(scenario, &choices, listed, choices.variants().map(on).collect())
}

fn proven(prediction: &Prediction) -> FxHashSet<ObjectKey> {
    prediction.issues.iter().filter(|issue| is_proof(issue)).flat_map(|issue| &issue.subjects).copied().collect()
}

fn pods_of<'s>(scenario: &Scenario<'s>, issue: &Issue) -> Vec<&'s Pod> {
    issue.subjects.iter().filter_map(|&id| scenario.workload(id)).map(|workload| &*workload.pod).collect()
}

/// Takes the outcomes of these workloads from `other`.
fn take_outcomes(outcomes: &mut [Outcome], other: &Prediction, ids: &FxHashSet<ObjectKey>) {
    for outcome in outcomes.iter_mut().filter(|outcome| ids.contains(&outcome.id)) {
        if let Some(taken) = other.outcome(outcome.id) {
            outcome.clone_from(taken);
        }
    }
}

fn within_ranges(scenario: &Scenario<'_>, pools: &[Pool], exact: Exact) -> Prediction {
    let least = exact(scenario, pools);
    if pools.is_empty() || !least.issues.iter().any(is_proof) {
        return least;
    }
    let Some(top) = Variant::at_most(pools, scenario.nodes, scenario.workloads) else { return least };
    let most = exact(&Scenario { nodes: &top.nodes, ..*scenario }, &top.pools);
    let (failed, lasting) = (proven(&least), proven(&most));
    let at_top: FxHashSet<_> = most.issues.iter().filter(|issue| is_proof(issue)).map(Issue::key).collect();
    let (mut issues, mut answered) = (Vec::new(), FxHashSet::default());
    for mut issue in least.issues.iter().cloned() {
        if !is_proof(&issue) {
            issues.push(issue);
            continue;
        }
        let places_as_many =
            |&id: &ObjectKey| least.outcome(id).map(Outcome::placed) == most.outcome(id).map(Outcome::placed);
        let is_alike = at_top.contains(&issue.key()) && issue.subjects.iter().all(places_as_many);
        if is_alike && matches!(issue.cause, Cause::Pending(_)) {
            // Advice that goes by the bottom of a range is sure to work.
            issue.context.estimate = estimate_in_shortage(pools, &issue).map(Box::new);
            answered.extend(issue.subjects.iter().copied());
            issues.push(issue);
        } else if issue.subjects.iter().any(|id| !lasting.contains(id)) {
            let unknown =
                deciding_estimate(scenario, pools, &issue).map_or(Unknown::ScaleUp(Vec::new()), Unknown::Estimate);
            issues.push(issue.assuming(unknown));
        }
    }
    let is_needed = |id: &ObjectKey| failed.contains(id) && !answered.contains(id);
    let from_top: Vec<_> = most.issues.iter().filter(|it| is_proof(it) && it.subjects.iter().any(is_needed)).collect();
    let mut outcomes = least.outcomes;
    take_outcomes(&mut outcomes, &most, &from_top.iter().flat_map(|issue| &issue.subjects).copied().collect());
    issues.extend(from_top.into_iter().cloned());
    Prediction::new(outcomes, issues).with_growth(least.growth)
}

fn obstacles(issue: &Issue) -> impl Iterator<Item = &Obstacle> {
    let nearest = if let Cause::Pending(pod) = &issue.cause { pod.nearest.as_ref() } else { None };
    nearest.into_iter().flat_map(|nearest| &nearest.obstacles)
}

fn estimate_in_shortage(pools: &[Pool], issue: &Issue) -> Option<Estimate> {
    let Obstacle::ShortOf(short) = obstacles(issue).next()? else { return None };
    Estimate::for_node(pools, &short.node, short.name)
}

fn deciding_estimate(scenario: &Scenario<'_>, pools: &[Pool], issue: &Issue) -> Option<Estimate> {
    if let Some(NoScaleUp::NoPool(refusals)) = &issue.context.no_scale_up {
        for refusal in refusals {
            if let PoolProblem::MinValues { key, wanted, found } = refusal.problem {
                let kind = EstimateKind::MinValues { key, wanted, found };
                return Some(Estimate { pool: refusal.pool, kind, location: refusal.location.clone() });
            }
        }
    }
    let short: Option<Sym> = obstacles(issue).find_map(|obstacle| match obstacle {
        Obstacle::ShortOf(short) => Some(short.name),
        Obstacle::UnknownResource { name, .. } => Some(*name),
        _ => None,
    });
    pods_of(scenario, issue).into_iter().find_map(|pod| Estimate::for_pod(pools, pod, short))
}

fn across_choices(
    scenario: &Scenario<'_>,
    choices: &CloudChoices<'_>,
    listed: Prediction,
    others: Vec<Prediction>,
) -> Prediction {
    let bearing = |issue: &Issue| pods_of(scenario, issue).into_iter().find_map(|pod| choices.bearing_on(pod));
    let depending = |issue: Issue| {
        let estimate = bearing(&issue).unwrap_or_else(|| choices.first());
        issue.assuming(Unknown::Estimate(estimate))
    };
    let mut lasting = proven(&listed);
    for other in &others {
        lasting = &lasting & &proven(other);
    }
    // Each zone and each type has been tried, so no other combination helps a workload that never placed a pod.
    let never_placed =
        |&id: &ObjectKey| others.iter().chain([&listed]).all(|it| it.outcome(id).is_none_or(|it| it.placed() == 0));
    let stands = |issue: &Issue| {
        let is_covered =
            choices.are_exhaustive() || bearing(issue).is_none() || issue.subjects.iter().all(never_placed);
        is_covered && issue.subjects.iter().all(|id| lasting.contains(id))
    };
    let vetted =
        |issue: &Issue| if is_proof(issue) && !stands(issue) { depending(issue.clone()) } else { issue.clone() };
    let mut issues: Vec<Issue> = listed.issues.iter().map(vetted).collect();

    let is_trouble = |issue: &&Issue| judge(issue).verdict > Verdict::Schedulable;
    let mut troubled: FxHashSet<ObjectKey> =
        issues.iter().filter(is_trouble).flat_map(|it| &it.subjects).copied().collect();
    let mut outcomes = listed.outcomes;
    for other in &others {
        let is_new = |issue: &&Issue| issue.subjects.iter().any(|id| !troubled.contains(id));
        let new: Vec<&Issue> = other.issues.iter().filter(is_trouble).filter(is_new).collect();
        let ids = new.iter().flat_map(|issue| &issue.subjects).filter(|id| !troubled.contains(id)).copied().collect();
        take_outcomes(&mut outcomes, other, &ids);
        troubled.extend(ids);
        issues.extend(new.into_iter().cloned().map(depending));
    }
    Prediction::new(outcomes, issues).with_growth(listed.growth)
}
