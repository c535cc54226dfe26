//! All or nothing: a gang whose minimum can't be placed starts no pod, and holds no room.
//!
//! The scheduler places pods one by one. A gang that falls short there is tried again with only its minimum, and with
//! no competitor. What is proven then is proven of the whole gang.

mod deadlock;
mod limits;
mod members;
mod refusals;
mod volcano;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use self::members::{Members, is_about_nodes, subjects};
use self::volcano::Predict;
use super::simulation::Scenario;
use super::{Cause, Issue, Outcome, Prediction, Unknown, Verdict, judge};
use crate::kube::{ObjectKey, Workload};
use crate::syntax::order::Order;

/// Gangs are tried alone until the workloads, nodes and pods of all those simulations add up to this.
const WORK_ON_GANGS: usize = 100_000;
const LEAST_TRIED: usize = 8;

pub fn are_used(workloads: &[Workload]) -> bool {
    workloads.iter().any(|workload| workload.gang_key().is_some())
}

/// `by_pod` predicts a scenario as if each pod were placed by itself.
pub fn predict(scenario: &Scenario<'_>, by_pod: Predict) -> Prediction {
    if !are_used(scenario.workloads) {
        return by_pod(scenario);
    }
    let all = Members::all(scenario.workloads);
    let predict = |workloads: &[Workload]| volcano::predict(&Scenario { workloads, ..*scenario }, by_pod);
    let mut prediction = predict(scenario.workloads);
    let mut found = refusals::issues(scenario, &all);
    let starting = try_alone(scenario, &all, &prediction, &mut found, predict);

    let holds_gang = |issue: &&Issue| judge(issue).is_error() && judge(issue).verdict >= Verdict::Unschedulable;
    let held = subjects(found.iter().filter(holds_gang));
    if !held.is_empty() {
        if held.len() < scenario.workloads.len() {
            let holding_nothing =
                |it: &Workload| Workload { transient: it.transient || held.contains(&it.id), ..it.clone() };
            prediction = predict(&scenario.workloads.iter().map(holding_nothing).collect::<Vec<_>>());
        }
        let is_moot = |issue: &Issue| is_about_nodes(issue) && issue.subjects.iter().all(|id| held.contains(id));
        // A gang that its queue refuses may have a second mistake, in a pod that fits nowhere.
        let explained = subjects(found.iter().filter(|issue| is_about_nodes(issue)));
        let is_second_mistake = |issue: &Issue| {
            matches!(&issue.cause, Cause::Pending(pod) if pod.placed == 0 && !explained.contains(&pod.workload.id))
                && judge(issue).is_error()
        };
        prediction.issues.retain(|issue| !is_moot(issue) || is_second_mistake(issue));
    }
    let failing = subjects(prediction.errors());
    found.retain(|issue| judge(issue).is_error() || !issue.subjects.iter().any(|id| failing.contains(id)));
    prediction.issues.retain(|issue| !takes_turns(issue, &starting));
    deadlock::mark(&mut prediction.issues);
    if scenario.applies {
        take_back_pods(&mut prediction, &all, &held);
    }
    prediction.issues.extend(found);
    prediction.rejudged()
}

/// Adds to `found` what keeps gangs from starting, and returns the members of the jobs that can start.
fn try_alone(
    scenario: &Scenario<'_>,
    all: &[Members<'_>],
    first: &Prediction,
    found: &mut Vec<Issue>,
    predict: impl Fn(&[Workload]) -> Prediction,
) -> FxHashSet<ObjectKey> {
    let (failing, refused) = (subjects(first.errors()), subjects(found.iter().filter(|it| judge(it).is_error())));
    let at_risk = subjects(first.issues.iter().filter(|issue| judge(issue).verdict >= Verdict::AtRisk));
    let is_doubtful = |members: &&Members<'_>| match members.gang {
        None => members.is_staged(),
        Some(gang) => {
            (members.any_in(&at_risk) || members.is_staged()) && !members.any_in(&refused) && gang.least <= gang.pods
        }
    };
    let mut doubtful: Vec<&Members<'_>> = all.iter().filter(is_doubtful).collect();
    doubtful.order_by_key(|members| !members.any_in(&failing));

    let size = scenario.workloads.len() + scenario.nodes.len() + scenario.running.len();
    let mut tries = (WORK_ON_GANGS / size).max(LEAST_TRIED);
    let (mut starting, mut shapes_that_start) = (FxHashSet::default(), FxHashSet::default());
    for members in doubtful {
        let shape = members.shape();
        if !shapes_that_start.contains(&shape) {
            let Some(left) = tries.checked_sub(1) else { continue };
            tries = left;
            let alone = predict(&members.alone(scenario.workloads));
            let fits = |it: &&Workload| alone.outcome(it.id).is_some_and(|it| it.verdict == Verdict::Schedulable);
            if !members.needed().all(|workload| fits(&workload)) {
                found.extend(proofs(members, &alone, scenario));
                continue;
            }
            shapes_that_start.insert(shape);
        }
        let waits_whole =
            |it: &&&Workload| it.controller.finishes() && it.gang.as_ref().is_some_and(|it| it.is_enforced);
        starting.extend(members.workloads.iter().filter(waits_whole).map(|workload| workload.id));
    }
    starting
}

/// Jobs that a gang scheduler starts whole only wait for each other to end.
fn takes_turns(issue: &Issue, starting: &FxHashSet<ObjectKey>) -> bool {
    let (Cause::Competition(found), [Unknown::JobEnd(None)]) = (&issue.cause, issue.certainty.unknowns()) else {
        return false;
    };
    let first = found.members[0].workload.gang_key();
    found.members.iter().any(|member| member.workload.gang_key() != first)
        && issue.subjects.iter().all(|id| starting.contains(id))
}

/// A gang that is short of its minimum has no pod on any node.
fn take_back_pods(prediction: &mut Prediction, all: &[Members<'_>], held: &FxHashSet<ObjectKey>) {
    for members in all.iter().filter(|members| members.is_enforced()) {
        let placed: u64 = members.ids().filter_map(|id| prediction.outcome(id)).map(|it| u64::from(it.placed())).sum();
        if members.any_in(held) || members.gang.is_some_and(|gang| placed < gang.least.into()) {
            for id in members.ids() {
                if let Some(outcome) = Outcome::find_mut(&mut prediction.outcomes, id) {
                    outcome.nodes.clear();
                }
            }
        }
    }
}

/// The errors of the members when they are `alone`, as errors of the whole gang.
fn proofs(members: &Members<'_>, alone: &Prediction, scenario: &Scenario<'_>) -> Vec<Issue> {
    let needed: FxHashSet<ObjectKey> = members.needed().map(|workload| workload.id).collect();
    let is_own = |issue: &&Issue| is_about_nodes(issue) && issue.subjects.iter().all(|id| needed.contains(id));
    let proofs = alone.errors().filter(is_own).cloned();
    let gang = match members.gang {
        Some(gang) if gang.least > 1 => gang,
        Some(_) => return Vec::new(),
        None => return proofs.filter(|issue| issue.subjects.len() > 1).collect(),
    };
    let of_gang = |mut issue: Issue| {
        if let Cause::Competition(competition) = &mut issue.cause {
            Arc::make_mut(competition).is_gang = true;
        }
        let others: Vec<ObjectKey> = members.ids().filter(|id| !issue.subjects.contains(id)).collect();
        issue.subjects.extend(others);
        issue.context.gang = Some(Arc::clone(gang));
        refusals::qualify(issue, members, scenario)
    };
    proofs.map(of_gang).collect()
}
