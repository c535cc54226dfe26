//! What keeps a gang from starting before any node is looked at: its PodGroup and its queue.

use super::limits::{Limits, Queues};
use super::members::{Members, refusal};
use crate::analysis::cause::GangProblem;
use crate::analysis::certainty::GangUnknown;
use crate::analysis::simulation::Scenario;
use crate::analysis::{Cause, Issue, Unknown};
use crate::kube::gangs::COSCHEDULING_LABEL;
use crate::kube::{Gang, GangScheduler, GangSource, GroupKind, Object, ObjectStore, RunningPod, Sym, operators};
use crate::syntax::order::Order;
use crate::syntax::suggest;
use crate::syntax::yaml::Field;

/// The fields that are modelled, or that decide only who goes first. Any other is an unknown.
const POD_GROUP_FIELDS: [&str; 12] = [
    "controllerRef",
    "disruptionMode",
    "minMember",
    "minResources",
    "podGroupTemplateRef",
    "podGroups",
    "priority",
    "priorityClassName",
    "queue",
    "scheduleTimeoutSeconds",
    "schedulingPolicy",
    "workloadRef",
];
const QUEUE_FIELDS: [&str; 7] =
    ["capability", "dequeueStrategy", "deserved", "guarantee", "priority", "reclaimable", "weight"];

pub fn issues(scenario: &Scenario<'_>, all: &[Members<'_>]) -> Vec<Issue> {
    let queues = queues(scenario.store);
    let limits = Limits::new(scenario, &queues);
    let (mut issues, mut admitted) = (Vec::new(), Vec::new());
    for members in all {
        let Some(gang) = members.gang else { continue };
        let problem = problem(scenario, gang, members, &queues).or_else(|| limits.excess(gang, members));
        if let Some(problem) = problem {
            issues.push(qualify(refusal(gang, members.ids(), problem), members, scenario));
            continue;
        }
        issues.extend(unknown(gang, &queues).map(|unknown| undecided(members, unknown)));
        issues.extend(limits.wait(gang, members));
        admitted.push(members);
    }
    issues.extend(limits.shared_excesses(&admitted));
    issues
}

/// Adds the unknowns that an issue of the whole gang rests on.
pub fn qualify(issue: Issue, members: &Members<'_>, scenario: &Scenario<'_>) -> Issue {
    let Some(gang) = members.gang else { return issue };
    if !members.is_enforced() {
        return issue.assuming(Unknown::Gang(GangUnknown::Coscheduling));
    }
    let may_join = |pod: &RunningPod| {
        let is_like_a_member = match gang.scheduler {
            GangScheduler::Coscheduling => pod.pod.labels.get(COSCHEDULING_LABEL) == Some(gang.id.name),
            _ => pod.pod.scheduler_name == members.workloads[0].pod.scheduler_name,
        };
        is_like_a_member && pod.pod.namespace == gang.id.namespace && !members.ids().any(|id| pod.belongs_to(id))
    };
    // A PodGroup that the cluster has already may have members that the manifests don't show.
    let is_live = scenario.store.live(gang.id).is_some() && matches!(gang.source, GangSource::PodGroup(_));
    let has_others = || scenario.running.iter().any(may_join);
    let is_open = match &issue.cause {
        Cause::Gang(refusal) => {
            matches!(refusal.problem, GangProblem::TooFewPods { .. })
                && (!scenario.store.is_manifest(gang.id) || has_others())
        }
        _ => has_others(),
    };
    let is_about_size = match &issue.cause {
        Cause::Gang(refusal) => matches!(refusal.problem, GangProblem::TooFewPods { .. }),
        _ => true,
    };
    if (is_live && is_open) || (is_about_size && has_unchecked_member(gang, scenario)) {
        return issue.assuming(Unknown::Gang(GangUnknown::OtherMembers));
    }
    issue
}

/// Whether a custom resource whose pods are not known names the PodGroup.
fn has_unchecked_member(gang: &Gang, scenario: &Scenario<'_>) -> bool {
    let is_member = |object: &Object| {
        let id = object.id(gang.id.namespace);
        operators::is_custom(object)
            && id.namespace == gang.id.namespace
            && names_group(object.at("spec"), gang.id.name)
            && operators::holds_pods(object)
            && !scenario.workloads.iter().any(|workload| workload.owner() == id)
    };
    matches!(gang.source, GangSource::PodGroup(_)) && scenario.store.objects().any(|object| is_member(object))
}

fn names_group(field: Field<'_>, name: Sym) -> bool {
    let is_reference = |key: &str, value: Field<'_>| name == value.text() && key.to_lowercase().contains("group");
    field.entries().any(|(key, value)| is_reference(key, value) || names_group(value, name))
        || field.items().any(|item| names_group(item, name))
}

fn queue_kind() -> GroupKind {
    GroupKind { group: "scheduling.volcano.sh".into(), kind: "Queue".into() }
}

/// A Queue has no namespace, but one among the manifests is stored under the target's.
fn queues(store: &ObjectStore) -> Queues<'_> {
    let mut all: Vec<_> = store.all_of(queue_kind()).collect();
    all.order_by_key(|&(id, _)| store.is_manifest(id));
    all.into_iter().map(|(id, queue)| (id.name, &**queue)).collect()
}

/// volcano-sh/volcano: pkg/webhooks/admission/jobs/validate/admit_job.go and pkg/scheduler/plugins/gang/gang.go.
fn problem(scenario: &Scenario<'_>, gang: &Gang, members: &Members<'_>, queues: &Queues<'_>) -> Option<GangProblem> {
    let store = scenario.store;
    if matches!(gang.source, GangSource::Unlisted) {
        return store.lists_all_of(gang.id.group_kind()).then_some(GangProblem::NoPodGroup);
    }
    if gang.pods < gang.least && gang.pods > 0 {
        return Some(GangProblem::TooFewPods { count: members.workloads[0].count_or_name() });
    }
    let (name, _) = gang.queue.as_ref()?;
    match queues.get(name).map(|queue| queue.at("status.state")) {
        Some(state) if matches!(state.text(), "Closed" | "Closing") => Some(GangProblem::ClosedQueue(state.location())),
        None if *name != "default" && store.lists_all_of(queue_kind()) => {
            let similar = suggest::nearest(name, queues.keys().map(Sym::as_str)).map(Sym::from);
            Some(GangProblem::NoQueue { similar })
        }
        _ => None,
    }
}

/// Volcano makes the queue `default` itself, with no limit.
fn unknown(gang: &Gang, queues: &Queues<'_>) -> Option<GangUnknown> {
    let field = match &gang.source {
        GangSource::Unlisted => return Some(GangUnknown::Unlisted("PodGroup", gang.id.name, gang.location.clone())),
        GangSource::PodGroup(group) => unmodelled(group.at("spec"), &POD_GROUP_FIELDS),
        GangSource::Controller => None,
    };
    field.or_else(|| {
        let (name, location) = gang.queue.as_ref()?;
        match queues.get(name) {
            Some(queue) => unmodelled(queue.at("spec"), &QUEUE_FIELDS),
            None if *name == "default" => None,
            None => Some(GangUnknown::Unlisted("Queue", *name, location.clone())),
        }
    })
}

fn unmodelled(spec: Field<'_>, known: &[&str]) -> Option<GangUnknown> {
    let is_harmless = |key: &str, value: Field<'_>| {
        known.contains(&key) || !value.is_set() || matches!((key, value.text()), ("parent", "root") | ("type", "kube"))
    };
    let (key, value) = spec.entries().find(|&(key, value)| !is_harmless(key, value))?;
    Some(GangUnknown::Field(key.into(), value.key_location()))
}

fn undecided(members: &Members<'_>, unknown: GangUnknown) -> Issue {
    Issue::undecided(members.workloads[0], members.ids().skip(1), Unknown::Gang(unknown))
}
